"""A student's answer sheet, as the browser keeps it and as it is handed in.

It holds what the student said and did, and no marks: those are worked out against the lesson.
Work on a lesson file is kept with the version of the file that it was done on.
"""

import json
import zlib
from collections.abc import Collection

import msgspec
from msgspec import Struct

from qviz.errors import QvizError
from qviz.lessons.outline import folded, outline
from qviz.workspace.view import LessonPlace

FORMAT = 1
MAX_MEGABYTES = 2


def spelt(wanted: str, known: Collection[str]) -> str | None:
    """The one of `known` that is `wanted`, exactly if possible and otherwise once folded."""
    if wanted in known:
        return wanted
    return next((each for each in known if folded(each) == folded(wanted)), None)


class Work(Struct, omit_defaults=True):
    """On one version of a lesson. Steps go by name and choices by their text."""

    title: str = ""
    file: str = ""  # these two only for a lesson that is not built in
    source: str = ""
    predictions: dict[str, str] = {}
    answers: dict[str, str] = {}
    solution: str = ""  # the view, packed as in a link
    saw_solution: bool = False  # ours, before there was one of the student's

    @property
    def is_empty(self) -> bool:
        return not (self.predictions or self.answers or self.solution or self.saw_solution)

    @property
    def place(self) -> LessonPlace:
        return LessonPlace(self.file, self.source, 0)

    def add(self, other: "Work") -> None:
        self.predictions = other.predictions | self.predictions
        for step, theirs in other.answers.items():
            self.answers[step] = joined(self.answers.get(step, ""), theirs)
        if not self.solution:
            self.solution = other.solution
            self.saw_solution |= other.saw_solution


def joined(ours: str, theirs: str) -> str:
    """Two answers to one step. Both are kept, unless one holds the other."""
    return ours if theirs in ours else theirs if ours in theirs else f"{ours}\n\n{theirs}"


class Sheet(Struct):
    qviz_sheet: int = FORMAT
    name: str = ""
    lessons: dict[str, Work] = {}  # the one that was last worked on comes last

    def add(self, other: "Sheet") -> None:
        if len({folded(self.name), folded(other.name)} - {""}) > 1:
            raise QvizError(
                f"This sheet is {other.name[:60]}'s, and the work here is {self.name[:60]}'s; "
                "download that if you need it, then start a new sheet."
            )
        self.name = other.name or self.name
        for key, work in other.lessons.items():
            key = _key(work.place) if work.source else key
            self.lessons.setdefault(key, work).add(work)

    def versions(self, place: LessonPlace, title: str) -> dict[str, Work]:
        """The work on a lesson, in every version of its file."""
        if not place.source:
            return {key: work for key, work in self.lessons.items() if key == place.name}
        return {
            key: work
            for key, work in self.lessons.items()
            if work.source and _is_version_of(work, place, title)
        }

    def begin(self, place: LessonPlace, title: str) -> Work:
        """The work on this version, ready to write in. Other versions with no work are removed."""
        for key, work in self.versions(place, title).items():
            if work.is_empty:
                del self.lessons[key]
        new = Work(title, place.name if place.source else "", place.source)
        work = self.lessons[_key(place)] = self.lessons.pop(_key(place), new)
        return work


def _is_version_of(work: Work, place: LessonPlace, title: str) -> bool:
    """Two lessons can share a title, so the file name, goals and questions are compared too."""
    before, now = outline(work.source), outline(place.source)
    kept = sum(bool(now.asking(question)) for question in before.questions.values())
    is_akin = work.file == place.name or before.goals == now.goals
    if folded(work.title) == folded(title):
        return is_akin or kept > 0
    fewer, more = sorted([len(before.questions), len(now.questions)])
    return kept > 0 and (kept >= more or (is_akin and 2 * kept >= fewer))


def _key(place: LessonPlace) -> str:
    return f"file {zlib.crc32(place.source.encode()):08x}" if place.source else place.name


def write_sheet(sheet: Sheet) -> bytes:
    return msgspec.json.format(msgspec.json.encode(sheet)) + b"\n"


def read_sheet(data: bytes, file: str) -> Sheet:
    is_meant_as_one = file.lower().endswith(".json") or b"qviz_sheet" in data
    fault = "is damaged, or is not an answer sheet" if is_meant_as_one else "is not an answer sheet"
    unreadable = QvizError(f"{file} {fault}; download the sheet from the Lessons page.")
    if len(data) > MAX_MEGABYTES * 2**20:
        raise unreadable
    try:
        fields = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=dict)
        if (version := fields["qviz_sheet"]) <= FORMAT:
            return msgspec.convert(fields, Sheet)
    except (msgspec.DecodeError, UnicodeError, KeyError, TypeError, RecursionError):
        raise unreadable from None
    raise QvizError(f"{file} has format {version}, from a newer qviz; update qviz to open it.")
