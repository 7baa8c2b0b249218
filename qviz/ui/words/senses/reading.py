"""The Born rule's sum, term by term: for a sketched word, and for a word of the user's text."""

import numpy as np
import streamlit as st

from qviz.engine import heaviest, notation
from qviz.engine.meanings import Reading
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import listed, quoted
from qviz.ui.shell import components, prose, session

_FIT = "\u2060".join("|⟨c|s⟩|²")  # joined, or a line could break at a bar
_GIVERS = 3
_TOLD = 0.2  # a word that gave less than this share of the largest part goes unnamed


def show(reading: Reading) -> None:
    with components.figure("making"):
        prose.finding(_verdict(reading))
        with show_shares(reading.before.word, reading.labels, reading.shares, reading.priors):
            _show_sum(reading)
    prose.aside(
        "The other words add up to one [[ket]] |c⟩, the rarer ones counting for more. Each sense's "
        "new share is its term of P = Tr(ρ |c⟩⟨c|), divided by P. That is the Born rule: the "
        "sentence [[measurement|measures]] a copy of the word that is in the same sense. It is "
        "Bayes's rule too. "
        "The fits come from the word vectors, and no phase changes them."
    )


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
) -> st.delta_generator.DeltaGenerator:
    """A bar for each sense. Returns a container beside them, or below them in a presentation."""
    rows = [Bar(_joined(each), p, note=f"{p:.2f}") for each, p in zip(labels, shares, strict=True)]
    if priors is not None:
        rows = [
            bar._replace(before=prior, note=f"{prior:.2f} → {bar.note}")
            for bar, prior in zip(rows, priors, strict=True)
        ]
    is_wide = session.workspace().view.presenting
    here, beside = (st.container(), st.container()) if is_wide else st.columns([4, 5], gap="medium")
    with here:
        picture = bars([Panel(f"Senses of {word}", rows)], "Shares", width=580 if is_wide else 420)
        components.picture(picture, "sense shares")
    return beside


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
