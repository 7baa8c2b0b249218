"""A student's answer sheet, as the browser keeps it and as it is handed in.

It holds what the student said and did, and no marks: those are worked out against the lesson.
"""

import json
import zlib

import msgspec
from msgspec import Struct

from qviz.errors import QvizError
from qviz.lessons.lesson import Lesson, Step
from qviz.workspace.view import LessonPlace

FORMAT = 1
MAX_MEGABYTES = 2


class Work(Struct, omit_defaults=True):
    """On one lesson. Steps go by name and choices by their text, so a lesson may be rearranged."""

    title: str = ""
    file: str = ""  # these two only for a lesson that is not built in
    source: str = ""
    predictions: dict[str, str] = {}
    answers: dict[str, str] = {}
    solution: str = ""  # the view, packed as in a link
    saw_solution: bool = False  # ours, before there was one of the student's

    def has_done(self, step: Step) -> bool:
        has_written = not step.write or bool(self.answers.get(step.name, "").strip())
        return has_written and self.predictions.get(step.name) in step.choices

    def add(self, other: "Work") -> None:
        """Nothing written is lost: two different answers to one step are both kept."""
        self.predictions = other.predictions | self.predictions
        for step, theirs in other.answers.items():
            ours = self.answers.get(step, "")
            if theirs not in ours:
                self.answers[step] = theirs if ours in theirs else f"{ours}\n\n{theirs}"
        self.solution = self.solution or other.solution
        self.saw_solution = self.saw_solution or other.saw_solution


class Sheet(Struct):
    qviz_sheet: int = FORMAT
    name: str = ""
    lessons: dict[str, Work] = {}  # by `lesson_key`

    def add(self, other: "Sheet") -> None:
        if len({" ".join(each.name.casefold().split()) for each in (self, other)} - {""}) > 1:
            raise QvizError(
                f"This sheet is {other.name[:60]}'s, and the work here is {self.name[:60]}'s; "
                "download that if you need it, then start a new sheet."
            )
        self.name = other.name or self.name
        for key, work in other.lessons.items():
            self.lessons.setdefault(key, work).add(work)


def lesson_key(place: LessonPlace, lesson: Lesson) -> str:
    """A lecturer may rename a file, or give two lessons one title, but hardly one challenge too."""
    if not place.source:
        return place.name
    goals = " ".join(" ".join(goal) for goal in lesson.challenge.goals)
    return f"{lesson.title} {zlib.crc32(goals.encode()):08x}"


def write_sheet(sheet: Sheet) -> bytes:
    return msgspec.json.format(msgspec.json.encode(sheet)) + b"\n"


def read_sheet(data: bytes, file: str) -> Sheet:
    damaged = QvizError(
        f"{file} is damaged, or is not an answer sheet; download it again from the Lessons page."
    )
    if len(data) > MAX_MEGABYTES * 2**20:
        raise damaged
    try:
        fields = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=dict)
        if (version := fields["qviz_sheet"]) <= FORMAT:
            return msgspec.convert(fields, Sheet)
    except (msgspec.DecodeError, UnicodeError, KeyError, TypeError, RecursionError):
        raise damaged from None
    raise QvizError(f"{file} has format {version}, from a newer qviz; update qviz to open it.")
