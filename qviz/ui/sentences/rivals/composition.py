"""Two phrases, each composed from its leaves up, and compared."""

from functools import partial

import streamlit as st

from qviz.corpus.sentence import Sentence
from qviz.engine import BREADTH, SLIGHT, Phrase, WordModel, compose, notation
from qviz.errors import QvizError
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.drawing.labels import listed, quoted
from qviz.ui.drawing.tree import arcs, tree
from qviz.ui.sentences import pair
from qviz.ui.shell import components, controls, examples, prose, session
from qviz.ui.shell.examples import Source
from qviz.ui.words import common
from qviz.workspace.suggestions import is_large
from qviz.workspace.workspace import Workspace

_EXAMPLES = {
    "dog-bites-man": ["dog bites man", "man bites dog"],
    "pet-fish": ["pet fish", "sea fish"],
}


def own_pair(source: Source) -> list[str]:
    """The two phrases to start on, for a view that names none."""
    return _EXAMPLES.get(source.example or "") or (2 * list(_own(source)))[:2]


def _own(source: Source) -> dict[str, Sentence]:
    first, second = (common.sentences_with(source.model, word) for word in source.workspace.words())
    return first | second


def likeness(workspace: Workspace, source: Source, texts: list[str]) -> float:
    """Only where the text has every word: unknown ones would all look the same."""
    first, second = _composed(source, _parsed(workspace, source, texts))
    words = dict.fromkeys(each.word for each in (*first.words, *second.words))
    if unknown := [quoted(word, 24) for word in words if not source.workspace.has(word)]:
        raise QvizError(f"the text below lacks {listed(unknown[:4])}, so it cannot tell.")
    return first.likeness(second)


def _parsed(workspace: Workspace, source: Source, texts: list[str]) -> list[Sentence]:
    language, own = source.model.corpus.language, _own(source)
    return [workspace.parse(text, language, own) for text in texts]


def _settings(model: WordModel) -> tuple[int, bool]:
    """How many like words pass beside a neighbour, and whether the phrase counts as a usage."""
    is_soft = controls.option("compose.soft", not is_large(model))
    return BREADTH if is_soft else 0, controls.option("compose.count", True)


def _composed(source: Source, sentences: list[Sentence]) -> list[Phrase]:
    model = source.model
    (breadth, counted), phrases = _settings(model), []
    for sentence in sentences:
        common.require_quick(model, sentence, breadth)
        work = partial(compose, model, sentence, breadth, count_phrase=counted)
        phrases.append(common.computed(source, ("compose", sentence, breadth, counted), work))
    return phrases


def show(workspace: Workspace, source: Source, texts: list[str]) -> None:
    prose.say(
        "A phrase's state is that of its [[head]], once its dependents have "
        "[[soft measurement|measured it softly]], from the leaves of the tree up. The paper only "
        "sketches this; the rule is ours."
    )
    if phrases_to_try := _EXAMPLES.get(source.example or ""):
        options = dict(zip(pair.KEYS, phrases_to_try, strict=True))
        examples.presets(workspace, "Try", {", ".join(phrases_to_try): options})
    common.show_toolbar(source)
    model = source.model
    with st.container(horizontal=True):
        common.breadth("compose.soft", model)
        controls.switch(
            "The phrase counts as a usage",
            "compose.count",
            default=True,
            help="A measurement only picks among the usages that a word has. With this on, the "
            "phrase first joins them as one more, so it can say something new.",
        )
        pair.correction_switch()
    sentences, (_breadth, _counted) = _parsed(workspace, source, texts), _settings(model)
    with st.container():
        pair.offer_correction(workspace, sentences, model.corpus.language)
    phrases = _composed(source, sentences)
    likeness = phrases[0].likeness(phrases[1])
    prose.heading(
        "{first} and {second}: [[likeness]] {value}",
        level=3,
        first=quoted(texts[0], 40),
        second=quoted(texts[1], 40),
        value=notation.exact_and_decimal(likeness),
    )
    with st.container():
        _explain(source, sentences, likeness)
        common.show_caveats([word for phrase in phrases for word in phrase.words])
    with st.container():
        if source.example == "pet-fish":
            _show_typicality(source, texts[0], phrases[0])
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            _show_phrase(model, sentences[side], phrases[side], side)
    prose.aside(
        "The bars are the head's usages, named by [[document]]: dashed before the dependents "
        "measured it, filled after. Notice how much goes to *the phrase itself* when the text has "
        "nothing like it. A dependent never seen with this head still lets similar words pass."
    )
    if source.example != "pet-fish":
        _show_typicality(source, texts[0], phrases[0])


def _explain(source: Source, sentences: list[Sentence], likeness: float) -> None:
    workspace = source.workspace
    roles = {"nsubj", "dobj"}
    pooled = any(roles <= set(relations) for relations in workspace.view.clusters.values())
    bags = [sorted(token.lemma.lower() for token in each.tokens) for each in sentences]
    if bags[0] != bags[1] or sentences[0] == sentences[1]:
        return
    if likeness < 1 - SLIGHT:
        prose.aside(
            "The same words, yet different states: they fill different [[slot|slots]]. The paper's "
            "three clusters put subject and object in one slot, and cannot tell who does what."
        )
    elif pooled:

        def part() -> None:
            workspace.view = workspace.view.with_clusters("subject-object")

        prose.finding(
            "Subjects and objects share a cluster here, so swapping them changes nothing."
        )
        if not source.borrowed:
            st.button("Put subject and object apart", on_click=session.attempt(part))


def _show_phrase(model: WordModel, sentence: Sentence, phrase: Phrase, side: int) -> None:
    head = phrase.head
    # The tree knows only the relations that the text has; where it would disagree, it stays plain.
    drawn = {arc.slot for arc in arcs(model, sentence, head.position)} - {None}
    agrees = drawn == {step.slot for step in head.steps}
    components.picture(
        tree(model, sentence, head.position if agrees else None), f"phrase {side + 1}"
    )
    panel = common.usage_panel(model, head)._replace(title=f"Usages of {head.word}")
    components.picture(bars([panel], "The head's usages", width=510), f"head {side + 1}")
    common.show_steps(model, phrase.words)
    if phrase.ignored:
        prose.aside(
            "No relation in a cluster leads from the head down to {words}, so it has no effect.",
            words=listed([quoted(word) for word in phrase.ignored]),
        )


def _show_typicality(source: Source, text: str, phrase: Phrase) -> None:
    model = source.model
    parts = {word.word: word.before for word in phrase.words if word.before}
    others = [word for word in model.vocabulary if word not in parts and source.workspace.has(word)]
    if len(parts) < 2 or not others:
        return
    left, right = st.columns(2, gap="medium")
    with right:
        start = "guppy" if source.example == "pet-fish" else source.workspace.words()[1]
        probe = common.word_choice(
            "How typical is", "compose.probe", others, start, others.__contains__
        )
    try:
        rho = model.density(probe)
    except QvizError:
        with right:
            prose.aside("“{word}” has no state here; choose another word.", word=probe)
        return
    scores = {word: rho.likeness(state) for word, state in parts.items()}
    whole = rho.likeness(phrase.state)
    with left:
        rows = [*(Bar(word, s, faint=True) for word, s in scores.items()), Bar(text, whole)]
        panel = Panel(f"Likeness of {probe} with", rows)
        components.picture(bars([panel], "Typicality", width=510), "typicality")
    with right:
        prose.aside(
            "*{word}* is closer to the phrase than to any of its words: the [[guppy effect]]. The "
            "model gives it only if the text lets the phrase pick out or add neighbours that "
            "*{word}* has too. No phases need to cancel for it."
            if whole > max(scores.values()) + SLIGHT
            else "*{word}* is no closer to the phrase than to its words: no [[guppy effect]].",
            word=probe,
        )
