"""Each word of a new sentence, measured by its neighbours there."""

import streamlit as st

from qviz.engine import InContext
from qviz.figures.bars import bars
from qviz.ui import components, controls, examples, prose, session
from qviz.ui.pages.context import common
from qviz.workspace.snippet import parsed
from qviz.workspace.workspace import Workspace

_EXAMPLES = ("The heavy crane lifts a boat.", "We watch the crane.", "She folds a crane.")


def show(workspace: Workspace) -> None:
    prose.say(
        "A sentence tells us which sense of a word is meant. Here each word's neighbours [[soft "
        "measurement|measure it softly]], and the [[usage|usages]] that fit them gain weight."
    )
    source = common.source(workspace, "sentence", ["three-senses"], needs_slots=False)
    model = source.workspace.model()
    first = source.workspace.words()[0]
    own = common.sentences_with(model, first)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = controls.text(
            "A sentence", "sentence.text", next(iter(_EXAMPLES if source.example else own))
        )
        breadth = common.breadth("sentence.soft", model) if model.has_slots else 0
    if source.example:
        examples.presets(workspace, "Try", {text: {"sentence.text": text} for text in _EXAMPLES})
    sentence = common.parsed(workspace, model, typed, own)
    common.require_quick(model, sentence, breadth)
    words = common.computed(
        source, (sentence, breadth), lambda: model.in_context(sentence, breadth)
    )
    by_vectors = not model.has_slots or model.space.overlap
    # A word that the text lacks still tells of the others' senses, through its vector.
    common.show_caveats([word for word in words if word.state or not by_vectors])
    session.in_python(
        source.workspace,
        f"sentence = {parsed(sentence)}",
        f"for word in model.in_context(sentence, breadth={breadth}):",
        "    print(word.word, word.state and word.state.shares)",
    )
    known = sorted((word for word in words if word.state), key=_change, reverse=True)
    if not known:
        if by_vectors:
            prose.finding(f"No word of this sentence has a state; use “{first}” in it.")
        return
    panels = [common.usage_panel(model, word) for word in known]
    components.picture(bars(panels, "Each word's usages", across=2, width=510), "usage shares")
    prose.aside(
        "A usage is a [[sense]], or a [[document]] with its main neighbours. Dashed outlines are the "
        "shares in the whole text; bars, in this sentence. The word that changes most comes "
        "first. A word with one usage has nothing to choose between."
    )
    left, right = st.columns([2, 3], gap="medium")
    with right:
        common.show_steps(model, words)
        if any(word.fits for word in known):
            prose.aside(
                "The whole sentence also reweighs each word's senses, by how close its word vectors "
                "lie to theirs. So a word that is no direct neighbour counts too."
            )
        if model.has_slots:
            _explain_measuring()
    with left:
        names = [word.word for word in known]
        name = controls.choice(
            "The state, in this sentence, of", "sentence.word", [*dict.fromkeys(names)]
        )
        state = known[names.index(name)].state
        assert state is not None
        common.show_matrix(source, state, "state in the sentence", f"ρ of {name} in this sentence")


def _explain_measuring() -> None:
    prose.aside(
        "In a short text, any two neighbours of one word look alike just because they share "
        "it. That blunts the measurement: switch meaning off to see the sharp one."
    )
    prose.aside(
        "In the matrix, notice that rows which fit the sentence are the largest, and that an "
        "[[empty slot]] that was measured has spread over the words that pass."
    )


def _change(word: InContext) -> float:
    """How much weight has moved from one usage to another."""
    before, after = (rho.shares if rho else {} for rho in (word.before, word.state))
    return round(sum(abs(share - after.get(at, 0)) for at, share in before.items()), 9)
