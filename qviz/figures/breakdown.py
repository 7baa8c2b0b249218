"""The similarity usage by usage, for the live list, the grid and the terms of a cell."""

from collections.abc import Iterable

import numpy as np

from qviz.engine import ROUNDING, Comparison, Usages, WordModel
from qviz.figures.labels import what_met
from qviz.figures.overlaps import MAX_SUBTREES
from qviz.figures.panel import Data, dials
from qviz.figures.sentences import written_slots
from qviz.figures.terms import Opened
from qviz.figures.usages import usage_names


def breakdown(
    model: WordModel,
    words: tuple[str, str],
    by: str,
    result: Comparison,
    chosen: tuple[int, int] | None = None,
    listed: tuple[Iterable[int], Iterable[int]] = ((), ()),
) -> Data:
    """Each usage names its subtrees: for a frequent word, only those `listed` in other figures."""
    sides = result.first, result.second
    return {
        "at": dials(model),
        "by": by,
        "words": words,
        "usages": [_usages(model, *each, by) for each in zip(words, sides, listed, strict=True)],
        "isCut": [not usages.complete for usages in sides],
        "probabilities": [
            [*usages.probabilities.tolist(), 1 - float(usages.probabilities.sum())]
            for usages in sides
        ],
        "contributions": result.contributions.tolist(),
        "chosen": chosen,
    }


def _usages(
    model: WordModel, word: str, usages: Usages, listed: Iterable[int], by: str
) -> list[Data]:
    sums = model.occurrences(word).sums
    count = sums.shape[1]
    among = np.arange(count) if count <= MAX_SUBTREES else np.array(sorted(listed), int)
    weights = abs(usages.coefficients @ sums[:, among])
    held = [weights[usages.usage_of == at].sum(axis=0) > ROUNDING for at in range(len(usages))]
    held.append(~np.any(held, axis=0))
    names = usage_names(model, word, usages, by)
    return [
        {"name": name, "about": ", ".join(about), "subtrees": among[subtrees].tolist()}
        for (name, about), subtrees in zip(names, held, strict=False)
    ]


def terms(model: WordModel, words: tuple[str, str], behind: Opened) -> Data:
    """The strongest pairs of subtrees in the chosen cell."""
    # Words that overlap meet by degrees. The kets alone would not show how strongly.
    by_degrees = model.has_slots and model.space.overlap
    starts, pairs = model.corpus.sentence_starts, []
    for first, second, _ in behind.terms:
        places = [
            int(np.searchsorted(model.occurrences(word).tokens, starts[s.sentence] + s.position))
            for word, s in zip(words, (first, second), strict=True)
        ]
        met = what_met(model, first, second) if by_degrees else ""
        slots = [written_slots(first), written_slots(second)]
        pairs.append({"subtrees": places, "slots": slots, "met": met})
    values, amplitude = np.array([term.value for term in behind.terms]), behind.amplitude
    return {
        "pairs": pairs,
        "pairCount": behind.pair_count,
        "values": {"re": values.real.tolist(), "im": values.imag.tolist()},
        "amplitude": None if amplitude is None else [amplitude.real, amplitude.imag],
    }
