"""What most tells two sentences apart, or makes them alike. The browser words it for the dials."""

import itertools

import numpy as np

from qviz.engine import heaviest
from qviz.engine.meanings import ROLES, Terms
from qviz.figures.panel import Data

_ALIKE = 0.4  # two words with a smaller cosine are no partners
_NOT = ROLES.index("not")

Cell = tuple[int, int]


def reason(first: Terms, second: Terms) -> Data:
    """Its `kind`, and the `cells` of the grid that it is about: a term of each sentence."""
    ours, theirs = first.turns, second.turns
    partners = _partners(first, second)
    moved = [(i, j) for i, j in partners if (ours[i, :_NOT] != theirs[j, :_NOT]).any()]
    swaps = [
        [(i, j), (k, m)]
        for (i, j), (k, m) in itertools.combinations(moved, 2)
        if (ours[i] == theirs[m]).all() and (ours[k] == theirs[j]).all()
    ]
    negated = [(i, j) for i, j in partners if ours[i, _NOT] != theirs[j, _NOT]]
    replaced = [(i, j) for i, j in partners if first.words[i] != second.words[j]]
    is_whole = len(partners) == len(ours) == len(theirs)
    found = {
        "swapped": swaps[0] if swaps else [],
        "negated": negated[:1],
        "moved": moved[:1],
        "same": partners * (is_whole and not replaced),
        "alike": replaced[:1] * is_whole,
        "shared": partners[:3],
    }
    kind = next((kind for kind, cells in found.items() if cells), "unrelated")
    return {"kind": kind, "cells": found.get(kind, [])}


def _partners(first: Terms, second: Terms) -> list[Cell]:
    """Each word with its like in the other sentence, if it has one; the weightiest pairs first."""
    cosines = first.cosines(second)
    same_role = (first.turns[:, None] == second.turns).all(axis=2)
    found: list[Cell] = []
    for cell in heaviest((cosines.round(6) + 1e-3 * same_role).ravel()).tolist():
        i, j = divmod(cell, len(second.terms))
        if cosines[i, j] > _ALIKE and all(i != k and j != m for k, m in found):
            found.append((i, j))
    weights = np.outer(first.amplitudes, second.amplitudes) * cosines
    return sorted(found, key=lambda cell: -round(weights[cell], 1))
