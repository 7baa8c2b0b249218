"""Each word of a new sentence, by the user's own text: measured by its neighbours, or read by sense."""

import streamlit as st

from qviz.corpus.sentence import Sentence
from qviz.engine import InContext, WordModel
from qviz.english.sketches import english
from qviz.ui.drawing.bars import bars
from qviz.ui.drawing.labels import quoted
from qviz.ui.drawing.tree import tree
from qviz.ui.shell import components, controls, examples, prose
from qviz.ui.shell.examples import Source
from qviz.ui.words import common
from qviz.ui.words.kets import parses
from qviz.ui.words.senses import page as workbench
from qviz.ui.words.senses import reading
from qviz.workspace.workspace import Workspace

_EXAMPLES = ("The heavy crane lifts a boat.", "We watch the crane.", "She folds a crane.")
_SAMPLE = "three-senses"
_SKETCHES_OFFERED = 3


def show(workspace: Workspace) -> None:
    if word := _only_sketched(workspace):
        return workbench.show_sentence(workspace, ("sentence.text", "sentence.word"), word)
    prose.say(
        "A sentence tells us which sense of a word is meant. Here the senses are those of your "
        "text, and the [[usage|usages]] that fit the sentence gain weight."
    )
    source = examples.source(workspace)
    common.show_toolbar(source)
    model = source.model
    own = common.sentences_with(model, source.workspace.words()[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = controls.text(
            "A sentence", "sentence.text", next(iter(_EXAMPLES if source.example else own))
        )
        breadth = common.breadth("sentence.soft", model) if model.has_slots else 0
    if source.example:
        examples.presets(workspace, "Try", {text: {"sentence.text": text} for text in _EXAMPLES})
    sentence = workspace.parse(typed, model.corpus.language, own)
    with st.container():
        if controls.is_shown("text") and controls.switch("Correct the parse", "context.correct"):
            components.picture(tree(model, sentence), "parse")
            parses.correction(workspace, sentence, model.corpus.language, aside=True)
    common.require_quick(model, sentence, breadth)
    words = common.computed(
        source, (sentence, breadth), lambda: model.in_context(sentence, breadth)
    )
    # A word that the text lacks still tells of the others' senses, through its vector.
    is_read = any(word.reading for word in words)
    common.show_caveats([word for word in words if word.state or not is_read])
    if model.corpus.language == "en":
        _offer_sketches(workspace, sentence, [word.word for word in words if not word.state])
    if known := sorted((word for word in words if word.state), key=_change, reverse=True):
        _show_words(source, known)


def _only_sketched(workspace: Workspace) -> str | None:
    """The first word, if all that is known of it is its sketch."""
    view = workspace.view
    if not view.has_sketches or controls.option("sentence.source", "") == _SAMPLE:
        return None
    word, text = workspace.words()[0], None if view.is_all_sketches else workspace.text()
    return None if text and word in text.graph.word_ids else word


def _offer_sketches(workspace: Workspace, sentence: Sentence, lacking: list[str]) -> None:
    bench = {workbench.BUILD: "sentence"}
    offers = {
        f"Read {quoted(word)} by its sketch": bench
        | {workbench.SENTENCE: sentence.text, workbench.WORD: word}
        for word in workbench.most_moved(sentence, [word for word in lacking if word in english()])
    }
    if offers:
        shown = dict(list(offers.items())[:_SKETCHES_OFFERED])
        examples.presets(workspace, "Not in your text:", shown)


def _show_words(source: Source, known: list[InContext]) -> None:
    """A choice among the words, and the chosen one's reading and state."""
    model, names = source.model, [word.word for word in known]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = controls.choice("The word", "sentence.word", [*dict.fromkeys(names)], width=200)
        if not model.words_are_orthogonal:
            common.sense_count(source, name)
    word = known[names.index(name)]
    assert word.state is not None
    if word.reading:
        reading.show(word.reading)
    else:
        with components.figure("making"):
            _show_measuring(model, [each for each in known if not each.reading])
    common.show_matrix(source, word.state, "state in the sentence", f"ρ of {name} in this sentence")


def _show_measuring(model: WordModel, words: list[InContext]) -> None:
    panels = [common.usage_panel(model, word) for word in words]
    components.picture(bars(panels, "Each word's usages", across=2, width=510), "usage shares")
    if not model.has_slots:
        return prose.aside("A word with one [[sense]] has nothing to choose between.")
    prose.aside(
        "Each word's neighbours [[soft measurement|measure it softly]]. Dashed outlines are the "
        "shares in the whole text; bars, in this sentence. A word with one usage has nothing to "
        "choose between."
    )
    common.show_steps(model, words)
    prose.aside(
        "In a short text, any two neighbours of one word look alike just because they share it. "
        "That blunts the measurement: switch meaning off to see the sharp one. In the matrix, the "
        "rows that fit the sentence are the largest, and an [[empty slot]] that was measured has "
        "spread over the words that pass."
    )


def _change(word: InContext) -> float:
    """How much weight has moved from one usage to another."""
    before, after = (rho.shares if rho else {} for rho in (word.before, word.state))
    return round(sum(abs(share - after.get(at, 0)) for at, share in before.items()), 9)
