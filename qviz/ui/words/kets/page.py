"""A closer look at the Overview's first column: each sentence's tree beside its ket."""

import itertools

import numpy as np
import streamlit as st

from qviz.engine import Ket, Subtree, WordModel
from qviz.ui.drawing import dirac
from qviz.ui.drawing.labels import counted, listed
from qviz.ui.drawing.panel import Data
from qviz.ui.drawing.tree import negated_neighbours, tree
from qviz.ui.drawing.usages import label_at, label_of
from qviz.ui.shell import components, controls, live, prose
from qviz.ui.words import common, toolbar
from qviz.ui.words.advice import findings
from qviz.ui.words.kets import clusters, parses
from qviz.workspace.workspace import Workspace

_SUBTREES_PER_PAGE = 5
_TERMS_SHOWN = 6


def show(workspace: Workspace) -> None:
    tabs = {"kets": "See the kets", "parses": "Correct a parse"}
    if controls.is_shown("clusters"):
        tabs["clusters"] = "Edit clusters"
    with common.top_line():
        prose.heading("How do sentences become kets?", level=1)
        part = common.tabs("kets.section", tabs)
    toolbar.show(workspace)
    {"kets": _show_kets, "parses": parses.show, "clusters": clusters.show}[part](workspace)


def _show_kets(workspace: Workspace) -> None:
    model, word = workspace.model(), workspace.words()[0]
    tokens = model.corpus.own_tokens(model.corpus.graph.word_ids[word])
    with live.steady("introduction"):
        prose.say(model.wording.kets, word=word)
        prose.cluster_key(cluster.name for cluster in model.clusters)
    pages = -(-len(tokens) // _SUBTREES_PER_PAGE)
    label = f"Page 1 to {pages:,} ({counted(len(tokens), 'subtree')})"
    start = (controls.number(label, "kets.page", 1, pages, 1, width=220) - 1) * _SUBTREES_PER_PAGE
    shown = tokens[start : start + _SUBTREES_PER_PAGE]
    subtrees = list(enumerate(model.subtrees_at(shown), start + 1))

    for document, group in itertools.groupby(subtrees, lambda each: each[1].document):
        with components.figure("kets", document).container(border=True):
            _show_heading(model, word, document)
            for number, subtree in group:
                _show_subtree(workspace, subtree, number, number - start)
            if model.decoherence < 1:
                _show_sum(workspace, word, document, tokens)
    findings.show_observations(workspace, "cancelled")
    if model.overlap:
        prose.aside(
            "At [[λ]] above 0 each neighbour brings its word vector, and an [[empty slot]] holds "
            "the word's own vector, if it has one."
        )
    if place := common.fold("Next: how do these kets make a matrix?", "kets.mixture"):
        with place, components.figure("mixture"):
            _show_mixture(model, word)


def _show_heading(model: WordModel, word: str, document: int) -> None:
    title, heading = model.corpus.titles[document], "Document {n}: {title}"
    if label := model.corpus.sketch_label(document):
        subtrees = np.flatnonzero(model.occurrences(word).documents == document)
        title = label_at(label_of(model, word, label, subtrees), model.phases)
        heading = "Document {n}, from the [[sketch]]: {title}"
    with live.steady(f"document {document}"):
        prose.heading(heading if title else "Document {n}", level=3, n=document + 1, title=title)


def _show_subtree(workspace: Workspace, subtree: Subtree, number: int, place: int) -> None:
    model = workspace.model()
    sentence = model.corpus.sentence(subtree.sentence)
    is_short = len(sentence.tokens) <= 10 and not workspace.view.presenting
    left, right = st.columns(2, vertical_alignment="center") if is_short else (st.container(),) * 2
    with left, live.steady(f"tree {place}"):
        components.picture(tree(model, sentence, subtree.position), f"tree {place}")
    with right, st.container(gap="xsmall"):
        formula = _subtree_ket(model, subtree, number)
        live.show(live.frame(workspace, "ket", ["formula"], formula=formula), f"ket {place}")
        if not subtree.filled:
            prose.finding("No slot is filled, so α = 0: this subtree adds nothing.")
        elif not subtree.alpha:
            names = listed([model.clusters[slot].name for slot in subtree.filled])
            prose.finding(
                f"At these phases the arrows of {names} cancel, so this subtree adds nothing."
            )
        if subtree.is_product and (negated := negated_neighbours(sentence, subtree.position)):
            prose.finding(
                f"A limit of the model: “not” modifies only “{negated[0]}”, so this ket is the "
                "same as it would be without the negation."
            )
        parses.offer_corrections(workspace, subtree.sentence, f"subtree {place}")


def _show_sum(workspace: Workspace, word: str, document: int, tokens: np.ndarray) -> None:
    model = workspace.model()
    numbers = np.flatnonzero(model.corpus.document_of(tokens) == document) + 1
    formula = _document_ket(model, word, document, numbers.tolist())
    with live.steady(f"sum {document}"):
        prose.aside("The kets of one document add up. Their sum is a [[superposition]]:")
        live.show(live.frame(workspace, "sum", ["formula"], formula=formula), f"sum {document}")


def _show_mixture(model: WordModel, word: str) -> None:
    prose.say(
        "Kets of different documents are not added. Each is multiplied by its own [[bra]], and "
        "these products form a [[mixture]]: the [[density matrix]] ρ. Dividing by Z, the sum of "
        "the kets' squared lengths, makes the [[trace]] 1. The *Matrices* page draws the result."
    )
    if model.decoherence == 1:
        prose.aside("At γ = 1, every subtree counts as a document of its own.")
    for pieces in dirac.mixture(model, model.density(word), _TERMS_SHOWN):
        prose.formula(pieces)


def _subtree_ket(model: WordModel, subtree: Subtree, number: int) -> Data:
    names = [[("ψ", number)]]
    if not subtree.filled:
        return _formula(names, Ket.zero(model.space))
    if subtree.is_product:
        terms = [{"weight": 1, "slots": subtree.neighbours}]
        return {"names": names, "terms": terms, "more": 0, "showsAlpha": True}
    found = model.occurrences(subtree.word)
    token = model.corpus.sentence_starts[subtree.sentence] + subtree.position
    return _formula(names, Ket.among(found.bare, np.flatnonzero(found.tokens == token)))


def _document_ket(model: WordModel, word: str, document: int, numbers: list[int]) -> Data:
    """|φ_D⟩ = |ψ_1⟩ + |ψ_2⟩ + …, multiplied out. `numbers` are the subscripts of the ψ."""
    parts = [("ψ", number) for number in numbers]
    parts = parts if len(parts) <= 4 else [parts[0], ("…", 0), parts[-1]]
    found = model.occurrences(word)
    here = np.flatnonzero(found.documents == document)
    ket = Ket.among(found.bare, here) if len(here) else Ket.zero(model.space)
    return _formula([[("φ", document + 1)], parts], ket)


def _formula(names: list[list[tuple[str, int]]], bare: Ket) -> Data:
    """Data for formula.js. Each term's weight is real, and the browser multiplies it by α."""
    terms = [
        {"weight": weight.real, "slots": [[word] if word else [] for word in words]}
        for weight, words in bare.terms(_TERMS_SHOWN)
    ]
    more = len(bare.rows) - len(terms)
    return {"names": names, "terms": terms, "more": more, "showsAlpha": False}
