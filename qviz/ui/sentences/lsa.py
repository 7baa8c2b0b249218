"""Latent semantic analysis (LSA): a table of counts, and what a lower rank does to it."""

from functools import partial

import numpy as np
import streamlit as st

from qviz.engine import entropy, heaviest, notation
from qviz.engine.word_order import LSA, WEIGHTINGS
from qviz.support.caching import Cache
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import quoted
from qviz.ui.drawing.table import table
from qviz.ui.shell import components, controls, examples, prose
from qviz.ui.words.common import fold
from qviz.workspace.workspace import Workspace

_WORDS_SHOWN, _SENTENCES_SHOWN, _EIGENVALUES_SHOWN = 17, 6, 8
_WORDS_LISTED = 1_000
_VIEWS = {"counts": "The table A", "partners": "Its superpartners"}
_CELLS = {"raw": "Raw counts", "entropy": "Entropy-weighted"}
_tables = Cache(64)  # a class looks at the same example
_SUPERCHARGE = (
    r"Q = \begin{pmatrix} 0 & A \\ A^\dagger & 0 \end{pmatrix} \quad",
    r"Q^2 = \begin{pmatrix} AA^\dagger & 0 \\ 0 & A^\dagger A \end{pmatrix}",
)


def show(workspace: Workspace) -> None:
    with prose.together(keeps_gap=True):
        prose.heading("What is left of a table of counts when you simplify it?", level=1)
        prose.say(
            "[[LSA]] counts each word in each sentence, and keeps only the strongest directions of "
            "that table. **Drag the [[rank]]** to choose how many."
        )
    source = examples.source(workspace)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = controls.choice("Show", "lsa.view", [*_VIEWS], names=_VIEWS.get, segments=True)
        slider = st.container()
        weighting = controls.choice(
            "Cells",
            "lsa.weighting",
            WEIGHTINGS,
            names=_CELLS.get,
            width=180,
            help="Entropy weighting shrinks words that are spread evenly over the sentences.",
        )
        start = "as" if source.example else ""  # as in the paper's table
        omit = controls.text("Words left out", "lsa.omit", start, width=150)
    corpus = source.workspace.sentences()
    lsa = source.workspace.remember(("lsa", weighting, omit), lambda: LSA(corpus, weighting, omit))
    with slider:
        rank = controls.number(
            "Rank: directions kept", "lsa.rank", 1, lsa.rank, min(2, lsa.rank), slider=True
        )
    words = _show_tables(lsa, rank, view)
    is_asked = bool({"lsa.first", "lsa.second"} & {*workspace.view.options})
    question = "Which words are alike at this rank?"
    if place := fold(question, "lsa.cosines", is_open=is_asked):
        with place:
            _show_cosines(lsa, rank, words, bool(source.example))


def _show_tables(lsa: LSA, rank: int, view: str) -> list[str]:
    """Two matrices, with their spectrum between them. Returns the words that there is room for."""
    sizes = lsa.matrix**2
    columns = np.sort(heaviest(sizes.sum(axis=0), _SENTENCES_SHOWN))
    rows = np.sort(heaviest(sizes[:, columns].sum(axis=1), _WORDS_SHOWN))
    words, sentences = [lsa.words[at] for at in rows], [f"s{at + 1}" for at in columns]
    if view == "partners":
        of_words, of_sentences = lsa.superpartners(rank)
        tables = {
            "Words: AA†": (of_words[np.ix_(rows, rows)], words, words, (19, 19)),
            "Sentences: A†A": (of_sentences[np.ix_(columns, columns)], sentences, sentences, (46, 34)),
        }  # fmt: skip
    else:
        tables = {
            name: (matrix[np.ix_(rows, columns)], words, sentences, (44, 21))
            for name, matrix in {"A": lsa.matrix, f"A at rank {rank}": lsa.reduced(rank)}.items()
        }
    left, middle, right = st.columns(3, gap="medium")
    for side, (name, (values, down, across, cell)) in enumerate(tables.items()):
        with (left, right)[side], components.figure("counts", side):
            prose.heading(name, level=3)
            description = f"{name}, with values from {values.min():.2f} to {values.max():.2f}."
            draw = partial(table, values, down, across, description, cell=cell)
            picture = _tables.get((name, values.tobytes(), *down, *across), draw)
            components.picture(picture, f"{view} matrix {side + 1}")
    with middle:
        _show_spectrum(lsa, rank)
        with prose.together(keeps_gap=True):
            _explain_spectrum(lsa, rank, view)
        if view == "partners":
            prose.formula(_SUPERCHARGE)
    key = [f"s{at + 1}: {quoted(lsa.sentences[at], 110)}" for at in columns]
    if (len(rows), len(columns)) != lsa.matrix.shape:
        key.append(
            f"Only the heaviest of the {len(lsa.words):,} words and {len(lsa.sentences):,} "
            "sentences are drawn. Every number comes from the whole table."
        )
    prose.aside("{key}", key=" ".join(key))
    return words


def _show_spectrum(lsa: LSA, rank: int) -> None:
    values, kept = lsa.eigenvalues, lsa.kept(rank)
    rows = [
        Bar(str(at + 1), value, faint=at >= kept, note=f"{value:.3f}{' dropped' * (at >= kept)}")
        for at, value in enumerate(values[:_EIGENVALUES_SHOWN])
    ]
    if len(rest := values[_EIGENVALUES_SHOWN:]):
        rows.append(Bar(f"{len(rest)} more", rest.sum(), faint=kept <= _EIGENVALUES_SHOWN))
    prose.heading("The strength of each direction", level=3)
    panel = Panel("Eigenvalues of AA† / Tr AA†", rows)
    components.picture(bars([panel], "The spectrum", width=320), "spectrum")


def _explain_spectrum(lsa: LSA, rank: int, view: str) -> None:
    values, kept = lsa.eigenvalues, lsa.kept(rank)
    bits = f"{notation.decimal(entropy(values), digits=3)} bits"
    prose.statistics([("[[Trace]] kept", f"{values[:kept].sum():.1%}"), ("[[Entropy]]", bits)])
    if lsa.rank == 1:
        prose.finding("This table has only one direction; add a different sentence.")
    if kept > rank:
        prose.finding(f"Equal eigenvalues are kept together, so {kept} directions are kept.")
    if view == "partners":
        prose.aside(
            "AA† relates words to words, and A†A sentences to sentences. Each is drawn at this "
            "rank, divided by its trace; − marks a negative cell. They have the same "
            "non-zero [[eigenvalue|eigenvalues]], so simplifying the words also simplifies the sentences. "
            "Physicists call such a pair [[superpartners]]. The [[supercharge]] Q joins them:"
        )
        return
    singular = [notation.decimal(value) for value in lsa.singular_values[:5]]
    prose.aside(
        "As the rank falls, the zeros of A fill in: a word gets credit in sentences that resemble "
        "its own. Aerts and Czachor point out that AA†, divided by its trace, is a [[density "
        "matrix]], so a lower rank drops its small [[eigenvalue|eigenvalues]]. The [[singular "
        "values]] of A are {singular}.",
        singular=", ".join([*singular, "…"] if lsa.rank > 5 else singular),
    )


def _show_cosines(lsa: LSA, rank: int, words: list[str], is_example: bool) -> None:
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
                "Counts never give a negative cosine, but a reduced table can: {lowest}. The "
                "paper links these to antonyms; here they only mark words of different sentences.",
                lowest=lowest,
            )
        if not cosines.diagonal().all():
            prose.aside("A word whose whole row is 0 has no direction; its cosines are shown as 0.")
        if is_example:
            prose.aside(
                "The paper leaves out *as*, and uses rank 1, where every cosine is exactly 1. It "
                "gets 0.999985 for *how* and *much* by cutting its numbers off at two decimals."
            )
