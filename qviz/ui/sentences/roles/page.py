"""Two sentences as superpositions of their words, with a dial for each role."""

import streamlit as st

from qviz.engine.meanings import Meanings, Terms
from qviz.evaluation.recorded import recorded
from qviz.ui.drawing.labels import listed, quoted
from qviz.ui.sentences import pair
from qviz.ui.sentences.roles import data as roles
from qviz.ui.sentences.roles import ratings
from qviz.ui.shell import live, prose
from qviz.workspace.workspace import Workspace

_WORDS_NAMED = 6


def show(workspace: Workspace) -> None:
    with live.steady("rule"):
        prose.say(
            "**Who did what?** Type two sentences. Each is a [[superposition]] of its words, and "
            "each word is turned by the [[phase]] of its role. **Drag a dial**, and watch."
        )
    texts = pair.boxes()
    row = st.container(horizontal=True, vertical_alignment="center", key="steady sentence tools")
    with row:
        pair.offer_examples(workspace, texts)
    phases, decoherence = pair.dials()
    values = roles.values(phases, decoherence)
    dials = live.plain_frame("dials", ["dials"], roles.dials())
    live.show_any_dials(dials, values, {"phases": pair.PHASES, "decoherence": pair.DECOHERENCE})

    sentences = [workspace.parse(text) for text in texts]
    with row:
        pair.offer_rewrites(workspace, *sentences)
        pair.correction_switch()
    with live.steady("correction"):
        pair.offer_correction(workspace, sentences, "en")
    first, second = (Meanings().terms(sentence) for sentence in sentences)
    data = roles.pair(first, second)
    frames = [live.plain_frame(name, each, data) for name, each in roles.FRAMES.items()]
    live.show(frames[0])
    with live.steady("missing"):
        _name_missing(first, second)
    live.show(frames[1])
    ratings.show(workspace)
    with live.steady("limits"):
        _say_limits()


def _name_missing(first: Terms, second: Terms) -> None:
    missing = [quoted(word, 24) for word in dict.fromkeys([*first.missing, *second.missing])]
    if missing:
        names = listed(missing[:_WORDS_NAMED] + ["others"] * (len(missing) > _WORDS_NAMED))
        prose.finding(
            f"There is no vector for {names}. A word with none is like nothing but itself."
        )


def _say_limits() -> None:
    prose.heading("What this shows, and what it does not", level=3)
    order, topic = recorded().steps["order"], recorded().steps["topic"]
    assert order.phases
    assert topic.phases
    prose.say(
        "The rule is ours: neither paper gives a sentence a state. How alike two words are comes "
        "from ordinary word vectors. The phases add one thing: they bind each word to its role. On "
        "STS3k, which was built to test word order and on which we chose the phases, they take the "
        f"agreement with people from {order.plain.value:.2f} to {order.phases.score.value:.2f}. A classical "
        f"model with a slot for each role does as well ({order.rival.score.value:.2f}). On the STS "
        "Benchmark, whose raters mostly judge the topic, the phases lower it from "
        f"{topic.plain.value:.2f} to {topic.phases.score.value:.2f}."
    )
    prose.aside(
        "Swapping two like words changes little. *Not* turns a word; it does not reverse its "
        "meaning. Opposites such as *won* and *lost* have like vectors. Prepositions and tense "
        "are left out, so *on the mat* equals *under the mat*; so are *all*, *some* and *must*. A "
        "word has its role, but not its verb: two joined clauses can trade objects unheard."
    )
