"""The count matrix, its spectrum, and what a lower rank does to the words."""

import numpy as np
import streamlit as st

from qviz.engine import entropy, notation
from qviz.ui.drawing.bars import Panel, bars
from qviz.ui.drawing.labels import quoted
from qviz.ui.drawing.table import table
from qviz.ui.sentences.lsa import counting
from qviz.ui.sentences.lsa.counting import Counted
from qviz.ui.shell import components, controls, prose
from qviz.workspace.workspace import Workspace

_WORDS_LISTED = 1_000


def show(workspace: Workspace) -> None:
    prose.say(
        "[[LSA]] counts each word in each sentence, and keeps only the strongest directions of "
        "that table A. Aerts and Czachor point out that AA†, over its [[trace]], is a [[density "
        "matrix]]: a [[mixture]] of the sentences. To lower the [[rank]] is to drop its small "
        "[[eigenvalue|eigenvalues]]."
    )
    counted = counting.count(workspace)
    lsa, rank = counted.lsa, counted.rank
    left, middle, right = st.columns(3, gap="medium")
    for column, name, matrix in (
        (left, "A", lsa.matrix),
        (right, f"A at rank {rank}", lsa.reduced(rank)),
    ):
        with column, components.figure("counts", name):
            prose.heading("{name}", level=3, name=name)
            values = matrix[np.ix_(counted.rows, counted.columns)]
            description = (
                f"{name}: words by sentences, from {values.min():.2f} to {values.max():.2f}."
            )
            picture = table(values, counted.words, counted.sentences, description, cell=(44, 21))
            components.picture(picture, "count matrix" if column is left else "reduced matrix")
    with middle:
        prose.heading("Its spectrum", level=3)
        panel = Panel(
            "Eigenvalues of AA† / Tr AA†", counting.spectrum(lsa.eigenvalues, lsa.kept(rank))
        )
        components.picture(bars([panel], "The spectrum", width=320), "spectrum")
        singular = [notation.decimal(value) for value in lsa.singular_values[:5]]
        prose.statistics(
            [
                ("Trace kept", f"{lsa.eigenvalues[: lsa.kept(rank)].sum():.1%}"),
                ("[[Entropy]]", f"{notation.decimal(entropy(lsa.eigenvalues), digits=3)} bits"),
            ]
        )
        prose.aside(
            "[[Singular values]]: {all}.",
            all=", ".join([*singular, "…"] if lsa.rank > 5 else singular),
        )
        prose.aside(
            "Notice the zeros of A fill in as the rank falls: a word gets credit in sentences that "
            "resemble its own. Some cells turn negative, so they are counts no longer."
        )
    named = zip(counted.sentences, counted.columns, strict=True)
    key = " ".join(f"{name}: {quoted(lsa.sentences[at], 110)}" for name, at in named)
    prose.aside("{key}", key=key)
    _show_cosines(counted)


def _show_cosines(counted: Counted) -> None:
    lsa, rank, words = counted.lsa, counted.rank, counted.words
    cosines = lsa.cosines(words, rank)
    low, high = np.unravel_index(cosines.argmin(), cosines.shape)
    lowest = f"{words[low]} and {words[high]}, {notation.decimal(cosines.min(), digits=3)}"
    left, right = st.columns([5, 2], gap="medium")
    with left, components.figure("cosines"):
        prose.heading("[[cosine|Cosines]] between words, at rank {rank}", level=3, rank=rank)
        description = f"Cosines between {len(words)} words. The lowest is between {lowest}."
        components.picture(table(cosines, words, words, description, cell=(39, 21)), "cosines")
    with right:
        listed = list(dict.fromkeys([*words, *lsa.words[:_WORDS_LISTED]]))
        first = controls.choice("One word", "lsa.first", listed)
        second = controls.choice("Another", "lsa.second", listed, default=words[:2][-1])
        ranks = {f"At rank {rank}": rank, "With all directions": None}
        prose.statistics(
            (name, notation.decimal(lsa.cosine(first, second, each), digits=6))
            for name, each in ranks.items()
        )
        if cosines.min() < 0:
            prose.aside(
                "Counts never give a negative cosine, but a reduced matrix can: {lowest}. The "
                "paper links these to antonyms; here they only mark words of different sentences.",
                lowest=lowest,
            )
        else:
            prose.aside(
                "No cosine here is negative. Only a rank between 1 and the full one can give that."
            )
        if not cosines.diagonal().all():
            prose.aside("A word whose whole row is 0 has no direction; its cosines are shown as 0.")
        if counted.is_example:
            prose.aside(
                "The paper uses rank 1, where all rows are parallel and every cosine is exactly "
                "1. Its 0.999985 for *how* and *much* comes from cutting its numbers off at two "
                "decimals."
            )
