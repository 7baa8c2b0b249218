"""Small words for core.js: their subtrees, and the overlaps that the engine computed.

The browser knows no rule for how words overlap. It multiplies these tables, slot by slot.
"""

import base64
import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from qviz.engine import TIE, Model, Subtree, WordModel

MAX_SUBTREES = 60  # a word. Up to this size every figure follows every dial.
_MOST_LINKS = 50 * MAX_SUBTREES  # more, and it is not worth counting the subtrees
_PROBE = 0.37  # a λ at which the tables are checked


class Product(NamedTuple):
    """|slot_1⟩ ⊗ … ⊗ |slot_K⟩ in a subtree of `word`."""

    word: str
    neighbours: tuple[tuple[str, ...], ...]
    document: int = 0


def few_subtrees(model: WordModel, word: str) -> list[Subtree] | None:
    """The word's subtrees that fill a slot, or None if the browser cannot take them."""
    graph = model.corpus.graph
    links = graph.links_of(graph.word_ids[word])
    if not model.has_slots or links.stop - links.start > _MOST_LINKS:
        return None
    tokens = model.occurrences(word).tokens
    return model.subtrees_at(tokens) if len(tokens) <= MAX_SUBTREES else None


def core(
    model: WordModel, words: Sequence[str], extra: Sequence[Product] = ()
) -> dict[str, Any] | None:
    """The subtrees of each word, and for each slot how its contents overlap at λ = 0 and at λ = 1.

    `extra` products are sent as one more word. Returns None if a word is too frequent, or if
    `Space.overlaps` has been changed to a rule that is not linear in λ.
    """
    groups: list[Sequence[Subtree | Product]] = []
    for word in words:
        if (subtrees := few_subtrees(model, word)) is None:
            return None
        groups.append(subtrees)
    places: list[dict[tuple[str, ...], int]] = [{} for _ in model.clusters]

    def sent(subtree: Subtree | Product) -> dict[str, Any]:
        contents = [
            known.setdefault(held or ("", subtree.word), len(known))
            for known, held in zip(places, subtree.neighbours, strict=True)
        ]
        filled = [slot for slot, held in enumerate(subtree.neighbours) if held]
        return {"document": subtree.document, "filled": filled, "contents": contents}

    subtrees_sent = [[*map(sent, group)] for group in (*groups, extra) if group]
    space, top = model.space, 0.0
    if isinstance(model, Model) and model.can_overlap:  # else λ stays at 0
        space, top = replace(space, vectors=model.word_vectors), 1.0
    contents = [each for known in places for each in known]
    at = {
        share: _table(model, replace(space, overlap=share), contents)
        for share in {0.0, top, top * _PROBE, model.overlap}
    }
    errors = ((1 - share) * at[0] + share * at[top] - table for share, table in at.items())
    if max(abs(error).max() for error in errors) > TIE:
        return None
    ends = itertools.accumulate(map(len, places), initial=0)
    slots = [slice(*span) for span in itertools.pairwise(ends)]
    tables = [[packed(at[share][slot, slot]) for share in (0, top)] for slot in slots]
    return {"words": subtrees_sent, "tables": tables}


def _table(model: WordModel, space: Any, contents: list[tuple[str, ...]]) -> np.ndarray:
    """⟨a|b⟩ for every two contents of a slot. ("", w) is the empty slot of the word w."""
    held = [(at, word, bool(each[0])) for at, each in enumerate(contents) for word in each if word]
    rows, words, is_filled = zip(*held, strict=True)
    numbers = np.array([model.corpus.graph.word_ids[word] for word in words])
    symbols, columns = np.unique(
        np.where(is_filled, numbers, space.empty_slots(numbers)), return_inverse=True
    )
    counts = np.zeros((len(contents), len(symbols)))
    np.add.at(counts, (rows, columns), 1)
    return counts @ space.overlaps(symbols, symbols) @ counts.T


def packed(table: np.ndarray) -> str:
    """The lower triangle of a symmetric table, as doubles in base 64."""
    return base64.b64encode(table[np.tri(len(table), dtype=bool)].astype("<f8").tobytes()).decode()
