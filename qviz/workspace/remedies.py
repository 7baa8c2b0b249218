"""One-click changes that lead out of a dead end. Each is tried before it is offered."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from qviz.corpus.collapse import word_of
from qviz.corpus.sentence import Sentence
from qviz.engine import WordModel, notation
from qviz.english.sketches import english
from qviz.errors import QvizError
from qviz.workspace.additions import additions
from qviz.workspace.provenance import english_only
from qviz.workspace.view import MAX_TYPED_CHARACTERS, Documents, View

# Trying a change of text means building the model again, which must not hold up typing.
_MAX_TOKENS_TRIED = 5_000

Goal = Callable[[WordModel], bool]


class Remedy(NamedTuple):
    label: str
    change: Callable[[View], View]


OPEN_EXAMPLE = Remedy(
    "Open the paper's example",
    View.of_sample("jaguar").in_place_of,
)


ROLES_APART = Remedy(
    "Keep subject and object apart",
    lambda view: replace(view.with_clusters("subject-object"), words_chosen=True),
)


def if_it_works(view: View, model: WordModel, remedy: Remedy, goal: Goal) -> Iterator[Remedy]:
    changed = remedy.change(view)
    same_text = changed.documents is view.documents and changed.sketches == view.sketches
    try:
        if goal(changed.make_model(model.corpus if same_text else None)):
            yield remedy
    except QvizError:
        return


def set_overlap(value: float) -> Remedy:
    verb = "Let words overlap" if value else "Make words orthogonal"
    label = f"{verb} (λ = {notation.real(value)})"
    return Remedy(label, lambda view: replace(view, overlap=value, words_chosen=True))


def lower_overlap(view: View, model: WordModel, goal: Goal) -> Iterator[Remedy]:
    lower = (set_overlap(value) for value in (0.5, 0.0) if value < view.overlap)
    working = (each for remedy in lower for each in if_it_works(view, model, remedy, goal))
    yield from itertools.islice(working, 1)


def add_sketch(view: View, model: WordModel, words: Iterable[str], goal: Goal) -> Iterator[Remedy]:
    """The sketch of the first of these words that is enough."""
    is_quick = len(model.corpus.form) <= _MAX_TOKENS_TRIED and model.has_slots
    if not (is_quick and view.takes_sketches) or english_only(model.corpus):
        return
    for word in words:
        if word in english() and word not in view.sketches:
            remedy = Remedy(f"Add the sketch of {word}", partial(View.with_sketch, word=word))
            if any(if_it_works(view, model, remedy, goal)):
                yield remedy
                return


def add_sentences(view: View, model: WordModel, goal: Goal) -> Iterator[Remedy]:
    if not _can_edit(view, model):
        return
    # Only sentences with either word can matter, so a few of them rule out most candidates.
    excerpt = replace(view, documents=_about(view), vocabulary_size=10**6, min_relation_count=1)
    for sentences in additions(model, view.words):
        remedy = _adding(sentences)
        if sentences and any(if_it_works(excerpt, model, remedy, goal)):
            yield from if_it_works(view, model, remedy, goal)
            return


def split_into_documents(view: View, model: WordModel, goal: Goal) -> Iterator[Remedy]:
    def split(view: View) -> View:
        documents = tuple((sentence,) for document in view.documents or () for sentence in document)
        text = "\n\n".join(document[0].text for document in documents)
        return replace(view, text=text, documents=documents, words_chosen=True)

    if _can_edit(view, model):
        yield from if_it_works(view, model, Remedy("Make each sentence a document", split), goal)


def restore_defaults(view: View, model: WordModel, goal: Goal) -> Iterator[Remedy]:
    def restore(view: View) -> View:
        view = replace(view, vocabulary_size=View.vocabulary_size, min_relation_count=1)
        return view.with_clusters("paper")

    settings = (view.preset, view.vocabulary_size, view.min_relation_count)
    if view.is_adjustable and settings != ("paper", View.vocabulary_size, 1):
        remedy = Remedy("Use the paper's clusters and vocabulary", restore)
        yield from if_it_works(view, model, remedy, goal)


def turn_to(label: str, phases: tuple[float, ...]) -> Remedy:
    return Remedy(label, lambda view: view.with_phases(phases))


def compare_instead(words: tuple[str, str]) -> Remedy:
    return Remedy(f"Compare {words[0]} and {words[1]}", lambda view: view.with_words(words))


def _can_edit(view: View, model: WordModel) -> bool:
    has_room = len(view.text) < MAX_TYPED_CHARACTERS - 1_000
    return (
        not (view.file or view.sketches)
        and has_room
        and len(model.corpus.form) <= _MAX_TOKENS_TRIED
    )


def _about(view: View) -> Documents:
    def mentions(sentence: Sentence) -> bool:
        return any(word_of(token) in view.words for token in sentence.tokens)

    return tuple(tuple(filter(mentions, document)) for document in view.documents or ())


def _adding(sentences: tuple[Sentence, ...]) -> Remedy:
    texts = [sentence.text for sentence in sentences]

    def add(view: View) -> View:
        added = tuple((each,) for each in sentences) if view.line_documents else (sentences,)
        return replace(
            view,
            text=view.text.rstrip() + "\n\n" + "\n".join(texts),
            documents=(*(view.documents or ()), *added),
            words_chosen=True,
        )

    return Remedy(f"Add “{' '.join(texts)}”", add)
