"""One-click changes that lead out of a dead end. Each is tried before it is offered."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from qviz.engine import WordModel, notation
from qviz.english.sketches import english
from qviz.errors import QvizError
from qviz.ui.drawing.labels import listed
from qviz.workspace import building
from qviz.workspace.view import MAX_TYPED_CHARACTERS, View

# Trying another text means building its model, which must not hold up typing.
_MAX_TOKENS_TRIED = 30_000

Goal = Callable[[WordModel], bool]


class Remedy(NamedTuple):
    label: str
    change: Callable[[View], View]


def working(view: View, model: WordModel, offers: Iterable[Remedy], goal: Goal) -> list[Remedy]:
    """Those of the offers that change the view so that its model reaches the goal."""
    found = []
    for remedy in offers:
        changed = remedy.change(view)
        is_same_text = changed.documents is view.documents and changed.sketches == view.sketches
        if is_same_text or len(model.corpus.form) <= _MAX_TOKENS_TRIED:
            with suppress(QvizError):
                if goal(building.model_of(changed, model.corpus if is_same_text else None)):
                    found.append(remedy)
    return found


def add_sketches(
    view: View, words: Iterable[str], overlap: float | None = None
) -> Iterator[Remedy]:
    """One remedy, if any of the words has a sketch to add. With no `overlap`, λ becomes 1."""
    new = [w for w in dict.fromkeys(words) if w in english() and w not in view.sketches]

    def add(view: View) -> View:
        sketches = tuple(dict.fromkeys([*view.sketches, *new]))
        return replace(view, sketches=sketches, overlap=overlap, words_chosen=True)

    if new and view.takes_sketches:
        yield Remedy(f"Add the sketch{'es' * (len(new) > 1)} of {listed(new)}", add)


def set_overlap(value: float) -> Remedy:
    verb = "Let words overlap" if value else "Make words orthogonal"
    label = f"{verb} (λ = {notation.real(value)})"
    return Remedy(label, lambda view: replace(view, overlap=value, words_chosen=True))


def other_settings(view: View, model: WordModel) -> Iterator[Remedy]:
    def restore(view: View) -> View:
        view = replace(view, vocabulary_size=None, min_relation_count=1, words_chosen=True)
        return view.with_clusters("paper")

    if not view.is_adjustable:
        return
    if view.has_vectors:
        yield set_overlap(0.5 if model.overlap == 1 else 1.0)
    if (view.preset, view.vocabulary_size, view.min_relation_count) != ("paper", None, 1):
        yield Remedy("Use the paper's clusters and vocabulary", restore)


def split_into_documents(view: View) -> Iterator[Remedy]:
    documents = tuple((sentence,) for document in view.documents or () for sentence in document)
    text = "\n\n".join(sentence.text for (sentence,) in documents)

    def split(view: View) -> View:
        return replace(view, text=text, documents=documents, words_chosen=True)

    if not view.file and len(text) <= MAX_TYPED_CHARACTERS:
        yield Remedy("Make each sentence a document", split)


def turn_to(label: str, phases: tuple[float, ...]) -> Remedy:
    return Remedy(label, lambda view: view.with_phases(phases))


def compare_instead(words: tuple[str, str]) -> Remedy:
    return Remedy(f"Compare {words[0]} and {words[1]}", lambda view: view.with_words(words))
