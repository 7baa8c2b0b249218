"""How a sentence changes the shares of a word's senses, with the Born rule's sum term by term."""

import numpy as np

from qviz.engine import heaviest, notation
from qviz.engine.meanings import Reading
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import listed, quoted
from qviz.ui.shell import components, prose
from qviz.ui.words import common

_FIT = "\u2060".join("|⟨c|s⟩|²")  # joined, or a line could break at a bar
_GIVERS = 3
_TOLD = 0.2  # a word that gave less than this share of the largest part goes unnamed


def show(reading: Reading) -> None:
    with components.figure("making"):
        prose.finding(_verdict(reading))
        show_shares(reading.before.word, reading.labels, reading.shares, reading.priors)
    if place := common.fold("How are the new shares worked out?", "bench.why"):
        with place, components.figure("making", "sum"):
            prose.aside(
                "The other words add up to one [[ket]] |c⟩, in which rarer words count for more. "
                "Each sense's old share is multiplied by how well it fits that ket, and then "
                "divided by the total P = Tr(ρ |c⟩⟨c|). That is the [[Born rule]], and Bayes's rule "
                "too. The fits come from the word vectors, so no phase changes them."
            )
            _show_sum(reading)


def _verdict(reading: Reading) -> str:
    word, label = quoted(reading.before.word), quoted(_joined(reading.labels[reading.sense]))
    if not reading.context:
        return f"The sentence has no other word with a vector, so {word} stays as it was."
    if not reading.fits:
        return (
            f"No known sense of {word} fits this sentence. It may mean one that is missing here, "
            "or say too little, so the new shares are no guide."
        )
    givers = listed([quoted(each) for each in _givers(reading, reading.sense)])
    if len(reading.labels) == 1:
        return f"{word} has one known sense, {label}, and {givers} fit it. Nothing can move."
    return f"Here {word} most likely has the sense {label}, because of {givers}."


def show_shares(
    word: str, labels: list[tuple[str, ...]], shares: np.ndarray, priors: np.ndarray | None = None
) -> None:
    rows = [Bar(_joined(each), p, note=f"{p:.2f}") for each, p in zip(labels, shares, strict=True)]
    if priors is not None:
        rows = [
            bar._replace(before=prior, note=f"{prior:.2f} → {bar.note}")
            for bar, prior in zip(rows, priors, strict=True)
        ]
    components.picture(
        bars([Panel(f"Senses of {word}", rows)], "Shares", width=640), "sense shares"
    )


def _show_sum(reading: Reading) -> None:
    rows = [
        (
            _joined(label[:1]),
            f"{prior:.2f} × {_small(overlap**2)} = {_small(term)}",
            ", ".join(f"{word} {part:.2f}" for word, part in _givers(reading, at).items()),
        )
        for at, (label, prior, overlap, term) in enumerate(
            zip(reading.labels, reading.priors, reading.overlaps, reading.terms, strict=True)
        )
    ]
    rows.append(("All", f"P = {_small(reading.probability)}", ""))
    prose.table(["Sense", f"Share × fit {_FIT}", "Words that gave ⟨c|s⟩"], rows)


def _givers(reading: Reading, sense: int) -> dict[str, float]:
    """The words that added most to this sense's overlap with the sentence."""
    parts = dict.fromkeys(reading.context, 0.0)
    for word, part in zip(reading.context, reading.parts[sense].tolist(), strict=True):
        parts[word] += part
    words, sizes = list(parts), np.array(list(parts.values()))
    least = max(_TOLD * sizes.max(initial=0), 0.005)
    return {words[at]: sizes[at] for at in heaviest(sizes, _GIVERS) if sizes[at] >= least}


def _small(value: float) -> str:
    return notation.decimal(round(value, 4), digits=3)


def _joined(label: tuple[str, ...]) -> str:
    return ", ".join(label) or "no other words"
