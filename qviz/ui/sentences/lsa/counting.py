"""The count matrix and its controls, which the two sections on LSA share."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from qviz.engine import heaviest
from qviz.engine.word_order import LSA, WEIGHTINGS
from qviz.ui.drawing.bars import Bar
from qviz.ui.shell import controls, examples, prose
from qviz.workspace.workspace import Workspace

_WORDS_SHOWN = 17
_SENTENCES_SHOWN = 6
_EIGENVALUES_SHOWN = 8


class Counted(NamedTuple):
    lsa: LSA
    rank: int
    is_example: bool
    rows: np.ndarray  # the words that there is room to draw
    columns: np.ndarray  # the same of the sentences

    @property
    def words(self) -> list[str]:
        return [self.lsa.words[row] for row in self.rows]

    @property
    def sentences(self) -> list[str]:
        return [f"s{column + 1}" for column in self.columns]


def count(workspace: Workspace) -> Counted:
    """Shows the controls and what there is no room for, and returns the matrix that they choose."""
    source = examples.source(workspace)
    names = {"raw": "Raw counts", "entropy": "Entropy-weighted"}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        weighting = controls.choice(
            "Cells",
            "lsa.weighting",
            WEIGHTINGS,
            names=names.__getitem__,
            segments=True,
            help="Entropy weighting shrinks words that are spread evenly over the sentences.",
        )
        omit = controls.text(
            "Words left out",
            "lsa.omit",
            "as" if source.example else "",
            width=170,
            help="The paper's woodchuck matrix has no row for “as”.",
        )
        corpus = source.workspace.sentences()
        lsa = source.workspace.remember(
            ("lsa", weighting, omit), lambda: LSA(corpus, weighting, omit)
        )
        rank = controls.number(
            "Rank: directions kept", "lsa.rank", 1, lsa.rank, min(2, lsa.rank), slider=True
        )
    sizes = lsa.matrix**2
    columns = np.sort(heaviest(sizes.sum(axis=0), _SENTENCES_SHOWN))
    rows = np.sort(heaviest(sizes[:, columns].sum(axis=1), _WORDS_SHOWN))
    counted = Counted(lsa, rank, bool(source.example), rows, columns)
    _show_limits(counted)
    return counted


def spectrum(values: np.ndarray, rank: int) -> list[Bar]:
    """A bar for each eigenvalue, faint where the rank drops it."""
    bars = []
    for at, value in enumerate(values[:_EIGENVALUES_SHOWN]):
        note = f"{value:.3f} dropped" if at >= rank else f"{value:.3f}"
        bars.append(Bar(str(at + 1), value, faint=at >= rank, note=note))
    if len(rest := values[_EIGENVALUES_SHOWN:]):
        bars.append(Bar(f"{len(rest)} more", rest.sum(), faint=rank <= _EIGENVALUES_SHOWN))
    return bars


def _show_limits(counted: Counted) -> None:
    words, sentences = counted.lsa.matrix.shape
    with st.container(gap="xsmall"):
        if (len(counted.rows), len(counted.columns)) != (words, sentences):
            prose.aside(
                "There is room for {c} of the {sentences} sentences and {r} of the {words} words, "
                "so the heaviest are drawn. Every number comes from the whole matrix.",
                c=len(counted.columns),
                r=len(counted.rows),
                sentences=sentences,
                words=f"{words:,}",
            )
        if counted.lsa.rank == 1:
            prose.finding("This matrix has one direction only; add a different sentence.")
        if (kept := counted.lsa.kept(counted.rank)) > counted.rank:
            prose.finding(
                f"This rank falls among equal eigenvalues, which stay together; so {kept} "
                "directions are kept."
            )
