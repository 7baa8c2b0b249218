"""Checking a sentence's parse, and correcting it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from qviz.corpus.collapse import label_named
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.sentence import PARTS_OF_SPEECH, Sentence, Token
from qviz.corpus.store import Corpus
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.tree import tree
from qviz.ui.shell import components, controls, prose, session
from qviz.workspace.options import WordEdit, checksum
from qviz.workspace.workspace import Workspace

_SENTENCES_LISTED = 500
_WORDS_AT_ONCE = 12
_HEADINGS = ["Word", "[[Lemma]]", "Part of speech", "Head", "Relation"]
_WIDTHS = [2, 3, 3, 4, 5]

# spaCy's labels. Any other, such as UD's, can be typed.
_RELATIONS = {
    "root": "top of the tree",
    "nsubj": "subject",
    "dobj": "direct object",
    "dative": "indirect object",
    "amod": "adjective",
    "advmod": "adverb",
    "compound": "first noun of a compound",
    "nummod": "number",
    "poss": "possessor",
    "det": "determiner",
    "prep": "preposition",
    "pobj": "object of a preposition",
    "acomp": "adjective after a verb",
    "attr": "noun after “be”",
    "conj": "conjunct",
    "cc": "“and”, “or”",
    "neg": "negation",
    "aux": "auxiliary",
    "nsubjpass": "subject of a passive",
    "auxpass": "passive auxiliary",
    "agent": "“by” of a passive",
    "appos": "second name for a noun",
    "relcl": "relative clause",
    "xcomp": "complement without a subject",
    "ccomp": "complement clause",
    "advcl": "adverbial clause",
    "npadvmod": "time or measure phrase",
    "punct": "punctuation",
}


def is_editable(workspace: Workspace) -> bool:
    is_fixed = workspace.corpus().built or workspace.view.is_all_sketches
    return not is_fixed and controls.is_shown("text") and not session.visit().focus


def show(workspace: Workspace) -> None:
    corpus, view = workspace.sentences(), workspace.view
    corrections = {} if view.file else view.corrections
    prose.say(
        "The parser can make mistakes, and every ket depends on it. **Choose a sentence, change "
        "its table, and press *Use this parse*.** The tree leaves out prepositions and “is”, but "
        "the table has every word. Your correction is kept while you edit other sentences."
    )
    _follow_sentence(workspace, corpus)

    def name(number: int) -> str:
        sentence = corpus.sentence(number - 1)
        label = f"{number}. {shortened(sentence.text, 90)}"
        if not sentence.has_verb:
            label += " (no verb)"
        return f"{label} (corrected)" if sentence.text in corrections else label

    count = corpus.sentence_count
    if count <= _SENTENCES_LISTED:
        number = controls.choice("Sentence", "kets.sentence", range(1, count + 1), names=name)
    else:
        number = controls.number(f"Sentence, of {count:,}", "kets.sentence", 1, count, 1, width=220)
    sentence = corpus.sentence(number - 1)
    components.picture(tree(workspace.model(), sentence), "parse")
    if corpus.built:
        prose.aside("A built corpus is read-only: correct its sources, and build it again.")
        return
    if is_editable(workspace):
        correction(workspace, sentence, corpus.language)
    components.download(
        "All parses as CoNLL-U",
        lambda: write_conllu(corpus.documents(), corpus.language),
        "parses.conllu",
        "conllu",
    )


def _follow_sentence(workspace: Workspace, corpus: Corpus) -> None:
    """Keeps the editor on its sentence when sentences are added or deleted above it."""
    numbers = range(1, corpus.sentence_count + 1)
    asked = workspace.view.option("kets.sentence", 1)
    shown, *texts = st.session_state.get("sentence in the editor", [None])
    # The sentence as it was chosen, and as it was last shown: the user may be retyping it.
    texts = texts if shown == asked else []
    nearby = range(asked - _SENTENCES_LISTED, asked + _SENTENCES_LISTED)
    nearby_first = sorted((n for n in nearby if n in numbers), key=lambda n: abs(n - asked))
    found = (n for text in texts for n in nearby_first if corpus.sentence(n - 1).text == text)
    number = next(found, asked)
    if number != asked:
        workspace.set_option("kets.sentence", number)
    if number in numbers:
        text = corpus.sentence(number - 1).text
        st.session_state["sentence in the editor"] = [number, *(texts[:1] or [text]), text]


def correction(
    workspace: Workspace, sentence: Sentence, language: str, *, aside: bool = False
) -> None:
    """The controls that change one parse. `aside` is true for a sentence outside the main text."""
    with st.container(horizontal=True, vertical_alignment="center"):
        if language == "en":
            reading = "phrase" if sentence.has_verb else "sentence"
            st.button(
                "Read as a phrase" if sentence.has_verb else "No verb: read as a sentence",
                type="tertiary",
                icon=":material/refresh:",
                on_click=session.attempt(workspace.reread, sentence.text, reading, aside=aside),
            )
        else:
            prose.aside("Reading a line again, as a sentence or a phrase, works only for English.")
        if sentence.text in workspace.view.corrections and (aside or not workspace.view.file):
            st.button(
                "Forget my corrections",
                type="tertiary",
                icon=":material/undo:",
                on_click=session.attempt(
                    workspace.reread, sentence.text, "auto", language, aside=aside
                ),
            )
    _editor(workspace, sentence, aside)


def _editor(workspace: Workspace, sentence: Sentence, aside: bool) -> None:
    """Edits are saved in the view until they are used, as a half-edited parse may be invalid."""
    number = checksum(sentence)

    def edits() -> list[WordEdit]:
        return workspace.view.option("kets.edits", [])

    def edited() -> list[Token]:
        tokens = list(sentence.tokens)
        for edit in edits():
            if edit.sentence == number and _fits(edit, len(tokens)):
                change: dict[str, Any] = {edit.field: edit.value}
                tokens[edit.word] = tokens[edit.word]._replace(**change)
        return tokens

    def note(at: int, field: Any, value: str | int | None) -> None:
        if field == "lemma":
            value = " ".join(str(value).split())
        elif field == "relation":
            value = label_named(str(value or "dep"), _RELATIONS)
        others = [edit for edit in edits() if edit[:3] != (number, at, field)]
        workspace.set_option("kets.edits", [*others, (number, at, field, value)])

    def discard() -> None:
        workspace.set_option("kets.edits", [edit for edit in edits() if edit.sentence != number])

    def apply() -> None:
        workspace.correct(edited(), aside=aside)
        discard()

    tokens = edited()
    pages = math.ceil(len(tokens) / _WORDS_AT_ONCE)
    page = controls.number(f"Part of the sentence, of {pages}", "kets.part", 1, pages, 1, width=220)
    with st.container(border=True):
        # Above the table, where a long sentence cannot push it out of sight.
        with st.container(horizontal=True, vertical_alignment="center"):
            use = session.attempt(apply, place="parse editor")
            st.button("Use this parse", type="primary", on_click=use)
            if tuple(tokens) != sentence.tokens:
                st.button("Discard the edits", type="tertiary", on_click=session.attempt(discard))
                prose.aside("Your edits are not in use yet.")
        session.show_problem("parse editor")
        for column, title in zip(st.columns(_WIDTHS), _HEADINGS, strict=True):
            with column:
                prose.aside(title)
        for at in range(len(tokens))[(page - 1) * _WORDS_AT_ONCE :][:_WORDS_AT_ONCE]:
            _edit_word(tokens, at, partial(note, at))


def _fits(edit: WordEdit, length: int) -> bool:
    allowed = {"pos": PARTS_OF_SPEECH, "head": range(length + 1)}.get(edit.field)
    is_allowed = edit.value in allowed if allowed else isinstance(edit.value, str)
    return edit.word < length and is_allowed


def _edit_word(tokens: list[Token], at: int, note: Callable[[str, Any], None]) -> None:
    token, columns = tokens[at], st.columns(_WIDTHS, vertical_alignment="center")
    heads = ["0. (none: the root)", *(f"{n}. {each.form}" for n, each in enumerate(tokens, 1))]
    with columns[0]:
        prose.say("**{word}**", word=heads[at + 1])
    controls.bound(
        columns[1].text_input,
        f"Lemma of word {at + 1}",
        token.lemma,
        partial(note, "lemma"),
        max_chars=100,
        label_visibility="collapsed",
    )
    for column, title, field, choices, names in (
        (columns[2], "Part of speech", "pos", PARTS_OF_SPEECH, str),
        (columns[3], "Head", "head", range(len(heads)), heads.__getitem__),
        (columns[4], "Relation", "relation", list({**_RELATIONS, token.relation: ""}), _described),
    ):
        controls.select(
            column.selectbox,
            f"{title} of word {at + 1}",
            choices,
            getattr(token, field),
            partial(note, field),
            names=names,
            label_visibility="collapsed",
            place="parse editor",
            accept_new_options=field == "relation",
        )


def _described(relation: str) -> str:
    return f"{relation} ({_RELATIONS[relation]})" if relation in _RELATIONS else relation
