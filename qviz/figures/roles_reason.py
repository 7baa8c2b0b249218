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
    lone_rows = _unpartnered(first, {i for i, _ in partners})
    lone_columns = _unpartnered(second, {j for _, j in partners})
    reworded = [(i, j) for i, j in partners if _preposition(first, i) != _preposition(second, j)]
    found = {
        "swapped": swaps[0] if swaps else [],
        "negated": negated[:1],
        "moved": moved[:1],
        "unlike": [*zip(lone_rows, lone_columns, strict=False)][:1],
        "only first": [(i, 0) for i in lone_rows[:1]],
        "only second": [(0, j) for j in lone_columns[:1]],
        "alike": replaced[:1],
        "prepositions": reworded[:1],
        "rearranged": [(i, j) for i, j in partners if _leads(first, i) != _leads(second, j)][:2],
        "same": partners,
    }
    kind = next(kind for kind, cells in found.items() if cells) if partners else "unrelated"
    return {"kind": kind, "cells": found.get(kind, []), "inPlace": len(partners) - len(moved)}


def _unpartnered(terms: Terms, partnered: set[int]) -> list[int]:
    return [at for at in heaviest(terms.amplitudes).tolist() if at not in partnered]


def _preposition(terms: Terms, at: int) -> str:
    """That of a term; not the "by" of a passive or the "to" of a receiver, which give a role."""
    tokens = terms.sentence.tokens
    head = tokens[tokens[terms.terms[at].position].head - 1]
    return head.lemma.lower() if head.relation == "prep" else ""


def _leads(terms: Terms, at: int) -> bool:
    """Whether a term has its role itself, and does not just turn with the word that has it."""
    term = terms.terms[at]
    return term.link is None or term.link.dependent == term.position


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
