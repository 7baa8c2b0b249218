"""A Python script that repeats a view. Every string in it is written by `repr`."""

from collections.abc import Sequence

from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.engine import MODELS
from qviz.english.sketches import english
from qviz.workspace import building
from qviz.workspace.view import View

_MAX_EMBEDDED_TOKENS = 50_000


def snippet(view: View, lines: Sequence[str]) -> str:
    """A page's lines, after those that make its `corpus`, its `model` and its words `w` and `v`."""
    start = ["import qviz", "", *_corpus(view), *_model(view), f"w, v = {view.words!r}"]
    return "\n".join([*start, "", *lines, ""])


def parsed(sentence: Sentence) -> str:
    """An expression for a sentence with this very parse."""
    return f"qviz.from_conllu({write_conllu([Document([sentence])])!r}).sentence(0)"


def _corpus(view: View) -> list[str]:
    text = None if view.is_all_sketches else building.text_of(view)
    lines = _text(view, text) if text else []
    if view.overlap or view.has_sketches:
        lines.append(f"# Made with version {view.english_version} of qviz's English words.")
    if view.has_sketches:
        arguments = [*map(repr, view.sketches), *(["beside=corpus"] if text else [])]
        if any(english().find_word(word) != word for word in view.sketches):
            arguments.append("exact=True")
        lines.append(f"corpus = qviz.sketches({', '.join(arguments)})")
    return lines


def _text(view: View, corpus: Corpus) -> list[str]:
    if view.file and (view.file.is_served or len(corpus.form) > _MAX_EMBEDDED_TOKENS):
        arguments = f"{view.file.name!r}, language={corpus.language!r}"
        return [f"corpus = qviz.read({arguments})  # the script needs this file"]
    conllu = write_conllu(corpus.documents(), corpus.language).splitlines(keepends=True)
    return [
        "# The text comes with its parse, so the numbers do not depend on a parser.",
        "corpus = qviz.from_conllu(",
        *(f"    {line!r}" for line in conllu if not line.startswith("# sent_id")),
        ")",
    ]


def _model(view: View) -> list[str]:
    options = {"phases": view.phases, **building.model_options(view)}
    if "clusters" in options:
        options["clusters"] = view.preset or dict(view.clusters)
    return [
        f"model = qviz.{MODELS[view.model].__name__}(",
        "    corpus,",
        *(f"    {name}={value!r}," for name, value in options.items()),
        ")",
    ]
