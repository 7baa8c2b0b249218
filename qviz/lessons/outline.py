"""What a lesson file asks, for comparing its versions. No number is worked out, so this also
reads an old version that no longer opens."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from qviz.errors import QvizError
from qviz.lessons.markup import plain
from qviz.lessons.source import Table

# What tells apart steps that ask the same question. The title counts only when nothing else does.
_DETAILS = (("say", "task"), ("choices", "answer", "write", "setup", "then"), ("name",))


def folded(text: str) -> str:
    """Text for comparing: without its case, spacing, emphasis, hyphens and final stop."""
    words = unicodedata.normalize("NFKC", plain(text)).casefold()
    return " ".join(re.sub(r"(?<=[a-z]{2})-(?=[a-z]{2})", " ", words).split()).rstrip(".!? ")


def step_names(steps: list[Table]) -> list[str]:
    """As in answer sheets: each step's `id`, or else its title, with a number if it is repeated."""
    names, repeats = list[str](), Counter[str]()
    for step in steps:
        name = wanted = step.get("id", str, step.get("title", str)).strip()
        while name in names:
            repeats[wanted] += 1
            name = f"{wanted} ({repeats[wanted] + 1})"
        names.append(name)
    return names


class Question(NamedTuple):
    wordings: set[str]  # the present one and any earlier ones, folded
    step: dict[str, Any]  # as typed, with its name


class Outline(NamedTuple):
    goals: list[str]
    questions: dict[str, Question]  # by the step's name

    def asking(self, question: Question) -> list[dict[str, Any]]:
        return [each.step for each in self.questions.values() if each.wordings & question.wordings]


@lru_cache(maxsize=64)
def outline(source: str) -> Outline:
    try:
        top = Table.parse(source, "")
        goals = [goal.replace(" ", "") for goal in top.table("challenge").texts("goals")]
        steps, questions = top.tables("step"), {}
        for name, step in zip(step_names(steps), steps, strict=True):
            wordings = {*map(folded, [step.get("question", str), *step.texts("was", [])])}
            questions[name] = Question(wordings, step.values | {"name": name})
    except QvizError:
        return Outline([], {})
    return Outline(goals, questions)


def same_step(name: str, before: Outline, now: Outline) -> str | None:
    """The name that a step has now. It must be the only one like it in both versions."""
    if not (asked := before.questions.get(name)):
        return None
    old, new = before.asking(asked), now.asking(asked)
    for keys in _DETAILS:
        if any(_differ(keys, step, steps[0]) for steps in (old, new) for step in steps):
            old = [step for step in old if not _differ(keys, step, asked.step)]
            new = [step for step in new if not _differ(keys, step, asked.step)]
    return new[0]["name"] if len(old) == len(new) == 1 else None


def _differ(keys: tuple[str, ...], step: dict[str, Any], other: dict[str, Any]) -> bool:
    return any(step.get(key) != other.get(key) for key in keys)
