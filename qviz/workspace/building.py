"""The one path from a view to its numbers: parse the text, add any sketches, make the model.

`Workspace` takes the same steps, and caches each.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from qviz.corpus.segment import split_documents
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.engine import MODELS, VOCABULARY_SIZE, WordModel
from qviz.english.sketches import sketches
from qviz.errors import QvizError
from qviz.samples import known_parses
from qviz.support.allowance import Progress
from qviz.workspace.parses import parse_documents
from qviz.workspace.view import MAX_TYPED_CHARACTERS, View


def parsed(
    view: View,
    given: Mapping[str, Sentence] | None = None,
    known: Mapping[str, Sentence] | None = None,
    progress: Progress | None = None,
    check: Callable[[list[str]], None] | None = None,
) -> View:
    """The view with its text parsed. The other arguments are those of `parse_documents`."""
    if view.documents is not None:
        return view
    if len(view.text) > MAX_TYPED_CHARACTERS:
        raise QvizError(
            f"The box takes {MAX_TYPED_CHARACTERS:,} characters and this text has "
            f"{len(view.text):,}; shorten it, or upload it as a file."
        )
    texts = split_documents(view.text, line_documents=view.line_documents, language=view.language)
    known = {**(known_parses() if view.language == "en" else {}), **(known or {})}
    given = {**view.given_parses(), **(given or {}), **view.corrections}
    documents = parse_documents(texts, view.language, known, given, progress, check)
    return replace(view, documents=documents)


def text_of(view: View) -> Corpus | None:
    """The open file or the typed text, without sketches. None if the box is empty."""
    if view.file:
        return view.file.corpus
    documents = parsed(view).documents
    return Corpus.of(map(Document, documents), view.language) if documents else None


def corpus_of(view: View, text: Corpus | None = None) -> Corpus:
    """The text, followed by the view's sketches. Pass `text` if you have it already."""
    text = text or text_of(view)
    if view.sketches and view.takes_sketches:
        return sketches(*view.sketches, beside=text, exact=True)
    if text is None:
        raise QvizError("There is no text; type a sentence or two, or pick a sample.")
    return text


def model_of(view: View, corpus: Corpus | None = None) -> WordModel:
    return MODELS[view.model](corpus or corpus_of(view), view.phases, **model_options(view))


def model_options(view: View) -> dict[str, Any]:
    """The arguments of the view's model, other than the corpus and the phases."""
    names = ["decoherence"]
    if view.is_adjustable:
        names += ["clusters", "vocabulary_size", "min_relation_count"]
        names += ["overlap"] if view.has_vectors else []
    chosen = {name: getattr(view, name) for name in names}
    chosen["senses"] = view.option("sense.counts", dict[str, int]()) or None
    return {name: value for name, value in chosen.items() if value is not None}


def pinned(view: View) -> View:
    """The view with λ and the size of V written out, as if the user had chosen them."""
    overlap, size = _defaults(view)
    return replace(
        view,
        overlap=overlap if view.overlap is None else view.overlap,
        vocabulary_size=view.vocabulary_size or size,
        settings_of="",
    )


def unpinned(view: View) -> View:
    """The reverse: λ and the size of V become None where they only repeat the default."""
    overlap, size = _defaults(view)
    most = view.vocabulary_size or size
    is_default = most >= size if view.has_sketches else most == size
    return replace(
        view,
        overlap=None if view.overlap == overlap else view.overlap,
        vocabulary_size=None if is_default else most,
    )


def _defaults(view: View) -> tuple[float, int]:
    """λ and the size of V, where the user has chosen neither. Sketches need all their words."""
    if not view.has_sketches:
        return 0.0, VOCABULARY_SIZE
    return 1.0, len(corpus_of(replace(view, documents=view.documents or ())).graph.words)
