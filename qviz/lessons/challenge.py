"""A lesson's closing challenge, and the check of it."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from qviz.engine import SLIGHT, notation
from qviz.errors import QvizError
from qviz.lessons.focus import Focus
from qviz.lessons.quantities import Scene, written
from qviz.lessons.setups import in_force
from qviz.workspace.sections import uses_text
from qviz.workspace.view import Documents, View

_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "=": lambda value, target: abs(value - target) <= SLIGHT,
    "<": lambda value, target: value < target - SLIGHT,
    ">": lambda value, target: value > target + SLIGHT,
}
_MUST_BE = {"=": "must be", "<": "must be below", ">": "must be above"}


def _documents(view: View) -> Documents:
    """Those that the model reads: an open file's, or else the text's. A served corpus has none."""
    if not view.file:
        return view.documents or ()
    documents = () if view.file.is_served else view.file.corpus.documents()
    return tuple(tuple(document.sentences) for document in documents)


def _text(view: View) -> object:
    served = view.file.name if view.file and view.file.is_served else None
    return served, _documents(view), set(view.sketches)


def _sentences(view: View) -> object:
    trees = (
        [(token.lemma, token.head, token.relation) for token in sentence.tokens]
        for document in _documents(view)
        for sentence in document
    )
    return sorted(trees), set(view.sketches)


def _pair(view: View) -> object:
    texts = (view.option(key, "") for key in ("sentences.first", "sentences.second"))
    return [(text, view.corrections.get(text)) for text in texts]


def _word(view: View) -> object:
    """The word that the page is about. The workbench has a box of its own for it."""
    return view.words[0] if uses_text(view) else view.option("bench.word", "").strip().lower()


# What a challenge can forbid changing: how to read it off a view, and what to say.
KEPT: dict[str, tuple[Callable[[View], object], str]] = {
    "text": (_text, "Leave the text as it was."),
    "sentences": (_sentences, "Keep the same sentences; you may move them."),
    "pair": (_pair, "Leave the two sentences as they were."),
    "word": (_word, "Leave the first word as it was."),
    "build": (
        lambda view: view.option("bench.build", ""),
        "Use the same tool that the challenge started with.",
    ),
    "phases": (
        lambda view: (view.phases, Scene(view).role_dials()[0]),
        "Leave the phases as they were.",
    ),
    "clusters": (
        operator.attrgetter(
            *("clusters", "vocabulary_size", "min_relation_count"),
            *("model", "overlap", "decoherence"),
        ),
        "Leave the clusters, the vocabulary and the model's other settings as they were.",
    ),
}


def _told_apart(value: float, target: float) -> tuple[str, str]:
    """Both as they are usually written, or with as many digits as show that they differ."""
    digits = 3
    while abs(value - target) > SLIGHT and f"{value:.{digits}g}" == f"{target:.{digits}g}":
        digits += 1
    if digits == 3 and (abs(value - target) <= SLIGHT or written(value) != written(target)):
        return written(value), written(target)
    return notation.decimal(value, digits=digits), notation.decimal(target, digits=digits)


class Goal(NamedTuple):
    left: str
    comparison: str
    right: str

    @classmethod
    def parse(cls, text: str) -> "Goal":
        match = re.fullmatch(r"([^<=>]+)([<=>])([^<=>]+)", text)
        if not match:
            raise QvizError(
                f"“{text[:60]}” is not a goal; write one like purity(jaguar) = 1/2, with =, < or >."
            )
        return cls(match[1].strip(), match[2], match[3].strip())

    def measure(self, scene: Scene) -> tuple[bool, str]:
        value, target = scene.value(self.left), scene.value(self.right)
        is_met = _COMPARISONS[self.comparison](value, target)
        now, against = _told_apart(value, target)
        now += f" against {against}" if "(" in self.right else ""
        return is_met, f"{'✓' if is_met else '✗'} {self.in_words(scene)} (now {now})."

    def in_words(self, scene: Scene) -> str:
        left, right = map(scene.in_words, (self.left, self.right))
        return f"{left[0].upper()}{left[1:]} {_MUST_BE[self.comparison]} {right}"


class Verdict(NamedTuple):
    passed: bool
    lines: list[str]


@dataclass(frozen=True)
class Challenge:
    say: str
    hint: str
    explain: str
    goals: list[Goal]
    keep: list[str]
    view: View
    solution: View
    focus: Focus

    def replayed(self, solution: View, earlier: "Challenge") -> View:
        """Apply the changes that a student made in an earlier version to this version's start."""

        def changes(now: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in now.items() if value != before.get(name)}

        now, before, start = map(in_force, (solution, earlier.view, self.view))
        options = {**start.options, **changes(now.options, before.options)}
        return replace(replace(start, **changes(vars(now), vars(before))), options=options)

    def check(self, scene: Scene) -> Verdict:
        now, start = in_force(scene.view), in_force(self.view)
        results = [
            (False, f"✗ {complaint}")
            for read, complaint in map(KEPT.__getitem__, self.keep)
            if read(now) != read(start)
        ]
        for goal in self.goals:
            try:
                results.append(goal.measure(scene))
            except QvizError as error:
                results.append((False, f"✗ {error}"))
        return Verdict(
            all(is_met for is_met, _ in results), list(dict.fromkeys(line for _, line in results))
        )
