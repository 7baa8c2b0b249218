"""What most tells two sentences apart, or makes them alike. The browser words it for the dials."""

import itertools

import numpy as np

from qviz.corpus.sentence import word_set
from qviz.engine import heaviest
from qviz.engine.meanings import ROLES, Terms
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.panel import Data

_ALIKE = 0.4  # two words with a smaller cosine are no partners
_NOT = ROLES.index("not")
_GRAMMAR = word_set("a an the be do have by to of that which who 's")  # a paraphrase may add these

Cell = tuple[int, int]


def reason(first: Terms, second: Terms) -> Data:
    """Its `kind`, and the `cells` of the grid that it is about: a term of each sentence."""
    ours, theirs = first.turns, second.turns
    partners = _partners(first, second)
    moved = [(i, j) for i, j in partners if (ours[i, :_NOT] != theirs[j, :_NOT]).any()]
    moved.sort(key=lambda cell: not _leads(first, cell[0]))  # the noun, before what hangs on it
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
    regrouped = [(i, j) for i, j in partners if _governor(first, i) != _governor(second, j)]
    shifts = {tuple(theirs[j] - ours[i]) for i, j in partners}
    is_shifted = len(shifts) == 1 and (moved or negated) and not (lone_rows or lone_columns)
    left_out = sorted(_silent(first) ^ _silent(second))
    found = {
        "shifted": partners if is_shifted else [],
        "swapped": swaps[0] if swaps else [],
        "negated": negated[:1],
        "moved": moved[:1],
        "unknown first": [(i, 0) for i in lone_rows if first.words[i] in first.missing][:1],
        "unknown second": [(0, j) for j in lone_columns if second.words[j] in second.missing][:1],
        "unlike": [*zip(lone_rows, lone_columns, strict=False)][:1],
        "only first": [(i, 0) for i in lone_rows[:1]],
        "only second": [(0, j) for j in lone_columns[:1]],
        "alike": replaced[:1],
        "prepositions": reworded[:1],
        "rearranged": [(i, j) for i, j in partners if _leads(first, i) != _leads(second, j)][:2],
        "regrouped": regrouped[:1],
        "left out": partners if left_out else [],
        "same": partners,
    }
    kind = next(kind for kind, cells in found.items() if cells)
    if not (partners or kind.startswith("unknown")):
        kind = "unrelated"
    return {
        "kind": kind,
        "cells": found.get(kind, []),
        "inPlace": len(partners) - len(moved),
        "leftOut": [shortened(word, 18) for word in left_out[:2]],
    }


def telling_roles(first: Terms, second: Terms) -> list[int]:
    """The two roles for the landscape: those in which like words differ, and then those in use."""
    ours, theirs = first.turns, second.turns
    differs = sum((ours[i] != theirs[j] for i, j in _partners(first, second)), 0 * ours[0]) > 0
    is_used = ours.any(axis=0) | theirs.any(axis=0)
    return sorted(heaviest(2.0 * differs + is_used)[:2].tolist())


def _silent(terms: Terms) -> set[str]:
    """The words that leave no trace, such as "all", "must" and "off"."""
    heard = {at for term in terms.terms for at in (term.position, *term.negations)}
    tokens = (token for at, token in enumerate(terms.sentence.tokens) if at not in heard)
    return {token.lemma.lower() for token in tokens if token.pos != "PUNCT"} - _GRAMMAR


def _governor(terms: Terms, at: int) -> str:
    """The word whose subject, object or other a term is."""
    link = terms.terms[at].link
    return terms.sentence.tokens[link.head].lemma.lower() if link else ""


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
