"""AA† and A†A, which share a spectrum, and the supercharge that joins them."""

import numpy as np
import streamlit as st

from qviz.engine import DENSE_SPECTRUM, ROUNDING, TIE
from qviz.ui.drawing.bars import Panel, bars
from qviz.ui.drawing.labels import counted as how_many
from qviz.ui.drawing.table import table
from qviz.ui.sentences.lsa import counting
from qviz.ui.sentences.lsa.counting import Counted
from qviz.ui.shell import components, prose
from qviz.workspace.workspace import Workspace

_SMALL = (19, 17)


def show(workspace: Workspace) -> None:
    prose.say(
        "The table A of words in sentences gives two [[density matrix|density matrices]]: AA† "
        "relates words to words, and A†A sentences to sentences. They differ in size, yet have "
        "the same non-zero [[eigenvalue|eigenvalues]]. Physicists call such a pair "
        "[[superpartners]]."
    )
    counted = counting.count(workspace)
    lsa, rank = counted.lsa, counted.rank
    of_words, of_sentences = lsa.superpartners(rank)
    left, middle, right = st.columns([5, 4, 4], gap="medium")
    for column, name, matrix, shown, labels, cell in (
        (left, "Words: AA†", of_words, counted.rows, counted.words, _SMALL),
        (right, "Sentences: A†A", of_sentences, counted.columns, counted.sentences, (46, 34)),
    ):
        with column:
            prose.heading("{name}", level=3, name=name)
            heaviest = labels[matrix.diagonal()[shown].argmax()]
            description = (
                f"{name}, over its trace. Its heaviest diagonal cell is that of {heaviest}."
            )
            components.picture(
                table(matrix[np.ix_(shown, shown)], labels, labels, description, cell=cell), name
            )
    with middle:
        prose.heading("One spectrum", level=3)
        panels = []
        for name, matrix in (("AA†", of_words), ("A†A", of_sentences)):
            # Each is solved on its own where that is quick, so that the match is found, not drawn.
            if len(matrix) <= DENSE_SPECTRUM or matrix is of_sentences:
                values = np.linalg.eigvalsh(matrix)[::-1]
                values = values[values > ROUNDING]
                zeros = f"{name}, with {how_many(len(matrix) - len(values), 'zero')} left out"
                panels.append(Panel(zeros, counting.spectrum(values, lsa.kept(rank))))
        components.picture(bars(panels, "Eigenvalues", across=1, width=300), "shared spectrum")
        prose.aside(
            "Notice that the bars match at every rank: to simplify the words is to simplify the "
            "sentences. Stronger colour is larger, and − marks a negative one; hover for its value."
        )
    _show_supercharge(counted)


def _show_supercharge(counted: Counted) -> None:
    prose.heading("The [[supercharge]]", level=3)
    prose.formula(
        [
            r"Q = \begin{pmatrix} 0 & A \\ A^\dagger & 0 \end{pmatrix} \qquad",
            r"Q^2 = \begin{pmatrix} AA^\dagger & 0 \\ 0 & A^\dagger A \end{pmatrix}",
        ]
    )
    prose.aside(
        "Q sends a word to its sentences, and a sentence to its words. Notice that Q fills only "
        "the blocks off the diagonal; applied twice it comes home, and the two partners appear."
    )
    shown = np.append(counted.rows, len(counted.lsa.words) + counted.columns)
    q = counted.lsa.supercharge(counted.rank)[shown]
    squared = q @ q.T
    squared[abs(squared) < TIE * squared.max()] = 0
    labels = counted.words + counted.sentences
    for column, name, matrix, blocks in zip(
        st.columns(2), ("Q", "Q²"), (q[:, shown], squared), ("off", "on"), strict=True
    ):
        with column:
            prose.say("**{name}**", name=name)
            description = f"{name}, on words and then sentences: two blocks {blocks} the diagonal."
            picture = table(
                matrix, labels, labels, description, cell=_SMALL, divide=len(counted.rows)
            )
            components.picture(picture, f"supercharge {name}")
