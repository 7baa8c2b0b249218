"""Checking a sentence's parse, and correcting it."""

import streamlit as st

from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.sentence import PARTS_OF_SPEECH, Sentence
from qviz.figures.labels import shortened
from qviz.figures.tree import tree
from qviz.ui import components, controls, prose, session
from qviz.workspace.workspace import Workspace

_SENTENCES_LISTED = 500
_WORDS_AT_ONCE = 12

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


def offer_corrections(workspace: Workspace, index: int, key: str) -> None:
    """Beside a tree: reread the line the other way, or go to its parse."""

    def inspect() -> None:
        workspace.view = workspace.view.with_options(
            {"kets.section": "parses", "kets.sentence": index + 1}
        )

    if _is_editable(workspace):
        with st.container(horizontal=True):
            _offer_rereading(workspace, workspace.corpus().sentence(index), key)
            st.button(
                "Correct the parse",
                key=f"inspect {key}",
                type="tertiary",
                icon=":material/edit:",
                on_click=inspect,
            )


def _is_editable(workspace: Workspace) -> bool:
    return not workspace.corpus().built and controls.is_shown("text")


def _offer_rereading(workspace: Workspace, sentence: Sentence, key: str) -> None:
    st.button(
        "Read as a phrase" if sentence.has_verb else "No verb: read as a sentence",
        key=f"reread {key}",
        type="tertiary",
        icon=":material/refresh:",
        on_click=session.attempt(
            workspace.reread, sentence.text, "phrase" if sentence.has_verb else "sentence"
        ),
    )


def show(workspace: Workspace) -> None:
    corpus, corrections = workspace.corpus(), workspace.view.corrections
    prose.heading("Parses")
    prose.say(
        "The parser can be wrong, and every ket rests on it. In the tree, prepositions and “is” "
        "are folded away; the table has the parse as it was given. A correction stays with its "
        "sentence while you edit the others."
    )

    def name(number: int) -> str:
        sentence = corpus.sentence(number - 1)
        marks = " (no verb)" * (not sentence.has_verb) + " (corrected)" * (
            sentence.text in corrections
        )
        return f"{number}. {shortened(sentence.text, 90)}{marks}"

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
    if _is_editable(workspace):
        with st.container(horizontal=True):
            _offer_rereading(workspace, sentence, "parse")
            if sentence.text in corrections:
                forget = session.attempt(workspace.reread, sentence.text, "auto")
                st.button(
                    "Undo my corrections", type="tertiary", icon=":material/undo:", on_click=forget
                )
        _editor(workspace, sentence)
    components.download(
        "All parses as CoNLL-U", lambda: write_conllu(corpus.documents()), "parses.conllu", "conllu"
    )


def _editor(workspace: Workspace, sentence: Sentence) -> None:
    tokens = sentence.tokens
    pages = -(-len(tokens) // _WORDS_AT_ONCE)
    page = controls.number(f"Part of the sentence, of {pages}", "kets.part", 1, pages, 1, width=220)
    shown = range(len(tokens))[(page - 1) * _WORDS_AT_ONCE :][:_WORDS_AT_ONCE]
    heads = ["0. (none: the root)", *(f"{n}. {token.form}" for n, token in enumerate(tokens, 1))]
    fields = {"lemma": "Lemma", "pos": "Part of speech", "head": "Head", "relation": "Relation"}

    def key(at: int, field: str) -> str:
        return f"{field} {at} {hash(sentence)}"

    def apply() -> None:
        corrected = list(tokens)
        for at in shown:
            lemma, pos, head, relation = (st.session_state[key(at, field)] for field in fields)
            corrected[at] = tokens[at]._replace(
                lemma=" ".join(lemma.split()),
                pos=pos,
                head=head,
                relation="".join((relation or "dep").lower().split()),
            )
        workspace.correct(corrected)

    with st.form("parse editor"):
        widths = [2, 3, 3, 4, 5]
        for column, title in zip(
            st.columns(widths), ["Word", "[[Lemma]]", *list(fields.values())[1:]], strict=True
        ):
            with column:
                prose.aside(title)
        for at in shown:
            token, columns = tokens[at], st.columns(widths, vertical_alignment="center")
            with columns[0]:
                prose.say("**{word}**", word=heads[at + 1])
            label = {field: f"{title} of word {at + 1}" for field, title in fields.items()}
            relations = list({**_RELATIONS, token.relation: ""})
            columns[1].text_input(
                label["lemma"], token.lemma, 100, key(at, "lemma"), label_visibility="collapsed"
            )
            for column, field, choices, value, names in (
                (columns[2], "pos", PARTS_OF_SPEECH, PARTS_OF_SPEECH.index(token.pos), str),
                (columns[3], "head", range(len(heads)), token.head, heads.__getitem__),
                (columns[4], "relation", relations, relations.index(token.relation), _described),
            ):
                column.selectbox(
                    label[field],
                    choices,
                    value,
                    names,
                    key(at, field),
                    label_visibility="collapsed",
                    accept_new_options=field == "relation",
                )
        session.show_problem("parse editor")
        st.form_submit_button(
            "Use this parse", type="primary", on_click=session.attempt(apply, place="parse editor")
        )


def _described(relation: str) -> str:
    return f"{relation} ({_RELATIONS[relation]})" if relation in _RELATIONS else relation
