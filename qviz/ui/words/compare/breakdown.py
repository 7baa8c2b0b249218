"""The similarity usage by usage, for the live list, the grid and the terms of a cell."""

from collections.abc import Iterable

import numpy as np

from qviz.engine import (
    LABEL_WORDS,
    ROUNDING,
    Comparison,
    Opened,
    Usages,
    WordModel,
    heaviest,
    members,
)
from qviz.ui.drawing.labels import document_name, what_met, written_slots
from qviz.ui.drawing.overlaps import MAX_SUBTREES
from qviz.ui.drawing.panel import Data, dials
from qviz.ui.drawing.usages import label_of, subtree_rows, usage_names


def breakdown(
    model: WordModel,
    words: tuple[str, str],
    by: str,
    result: Comparison,
    chosen: tuple[int, int] | None = None,
    listed: tuple[Iterable[int], Iterable[int]] = ((), ()),
) -> Data:
    """The grid of contributions, with a name, a label and the subtrees of each usage.

    Of a frequent word's subtrees only the `listed` ones are sent, which other figures show.
    """
    sides = result.first, result.second
    return {
        "at": dials(model),
        "by": by,
        "words": words,
        "usages": [_usages(model, *each, by) for each in zip(words, sides, listed, strict=True)],
        "isCut": [not usages.complete for usages in sides],
        "contributions": result.contributions.tolist(),
        "chosen": chosen,
    }


def by_document(model: WordModel, words: tuple[str, str]) -> Data:
    """The `breakdown` of small words without its grid, which the browser works out.

    The model's phases must all be 0, and γ below 1.
    """
    return {
        "at": dials(model),
        "by": "document",
        "words": words,
        "usages": [_documents(model, word) for word in words],
        "isCut": [False, False],
        "contributions": None,
        "chosen": None,
    }


def _documents(model: WordModel, word: str) -> list[Data]:
    documents, (rows, by_subtree) = model.occurrences(word).documents, subtree_rows(model, word)
    psi, usages = by_subtree.toarray() * rows.filled.sum(axis=1), []  # α counts the filled slots
    for document in dict.fromkeys(documents.tolist()):
        own = np.flatnonzero(documents == document)
        phi = psi[own].sum(axis=0)
        best = (each for row in heaviest(phi) if phi[row] for each in rows.words(row) if each)
        label = label_of(model, word, [*dict.fromkeys(best)][:LABEL_WORDS], own)
        name = document_name(model.corpus, document)
        usages.append({"name": name, "label": label, "subtrees": own.tolist()})
    return usages


def _usages(
    model: WordModel, word: str, usages: Usages, listed: Iterable[int], by: str
) -> list[Data]:
    sums = model.occurrences(word).sums
    weights = members(usages.usage_of) @ abs(usages.coefficients @ sums) > ROUNDING
    held = [*weights.toarray()]
    held.append(~np.any(held, axis=0))
    count = sums.shape[1]
    among = np.arange(count) if count <= MAX_SUBTREES else np.array(sorted(listed), int)
    return [
        {
            "name": name,
            "label": label_of(model, word, about, np.flatnonzero(own)) if about else [],
            "subtrees": among[own[among]].tolist(),
        }
        for (name, about), own in zip(usage_names(model, word, usages, by), held, strict=False)
    ]


def terms(model: WordModel, words: tuple[str, str], behind: Opened) -> Data:
    """The strongest pairs of subtrees in the chosen cell."""
    starts, pairs = model.corpus.sentence_starts, []
    for first, second, _ in behind.terms:
        places = [
            int(np.searchsorted(model.occurrences(word).tokens, starts[s.sentence] + s.position))
            for word, s in zip(words, (first, second), strict=True)
        ]
        # Words that overlap meet by degrees. The kets alone would not show how strongly.
        met = what_met(model, first, second) if model.overlap else ""
        slots = [written_slots(first), written_slots(second)]
        pairs.append({"subtrees": places, "slots": slots, "met": met})
    values, amplitude = np.array([term.value for term in behind.terms]), behind.amplitude
    return {
        "pairs": pairs,
        "pairCount": behind.pair_count,
        "values": {"re": values.real.tolist(), "im": values.imag.tolist()},
        "amplitude": None if amplitude is None else [amplitude.real, amplitude.imag],
    }
