"""`qviz mark`: a folder of answer sheets to one table."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from qviz.corpus.formats.files import as_path, read_text
from qviz.errors import QvizError
from qviz.figures.exports import spreadsheet
from qviz.lessons import marks_file
from qviz.lessons.lesson import Lesson, course, lesson_at
from qviz.lessons.marking import Row, mark
from qviz.lessons.sheet import MAX_MEGABYTES, Sheet, read_sheet
from qviz.support.writing import require_writable, writing
from qviz.workspace.view import LessonPlace

LESSON_HELP = (
    f"a lesson file, or a built-in lesson's name; may be repeated (default: {', '.join(course())})"
)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="qviz mark", description="Check answer sheets, and write a CSV row for each."
    )
    parser.add_argument(
        "folder", help="of answer sheets, which may be in folders of their own; or one sheet"
    )
    parser.add_argument("--lesson", action="append", help=LESSON_HELP)
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument(
        "--address", default="http://localhost:8501", help="for links (default: %(default)s)"
    )
    options = parser.parse_args(arguments)
    output = options.output and as_path(options.output)
    if output and output.suffix.lower() != ".csv":
        raise QvizError(f"The marks are CSV, and {output} is not; end its name in .csv.")
    if output:
        require_writable(output, marks_file.is_unedited)

    files, lessons = (
        _sheets_in(as_path(options.folder)),
        read_lessons(options.lesson or [*course()]),
    )
    headings = ["file", *mark(Sheet(), lessons, "")]
    rows = [
        {"file": name, **_row(file, name, lessons, options.address)} for name, file in files.items()
    ]
    for student, count in Counter(row.get("name") for row in rows).items():
        if student and count > 1:
            print(f"{count} sheets have the name {student!r}; each has a row.", file=sys.stderr)
    cells = [[row.get(heading, "") for heading in headings] for row in rows]
    if output:
        with writing(output, marks_file.is_unedited) as file:
            file.write(marks_file.sealed(headings, cells))
    else:
        sys.stdout.buffer.write(spreadsheet(headings, cells))


def _sheets_in(folder: Path) -> dict[str, Path]:
    """Whatever was handed in, so that a wrong file is named too. Lessons and marks may lie there."""
    if folder.is_file():
        return {folder.name: folder}
    files = {
        file.relative_to(folder).as_posix(): file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and file.suffix.lower() not in (".toml", ".csv")
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    }
    if not files:
        raise QvizError(f"{folder} is not a folder with answer sheets; name the one that has them.")
    return files


def read_lessons(names: list[str]) -> dict[LessonPlace, Lesson]:
    places = (
        LessonPlace(name, "", 0)
        if name in course()
        else LessonPlace(as_path(name).name, read_text(as_path(name)), 0)
        for name in names
    )
    lessons = {place: lesson_at(place) for place in places}
    titles = Counter(lesson.title for lesson in lessons.values())
    for lesson in lessons.values():
        if titles[lesson.title] > 1:
            raise QvizError(f"Two lessons are called “{lesson.title}”; name one at a time.")
        for slip in lesson.slips:
            print(slip, file=sys.stderr)
    return lessons


def _row(file: Path, name: str, lessons: dict[LessonPlace, Lesson], address: str) -> Row:
    try:
        with file.open("rb") as stream:
            return mark(read_sheet(stream.read(MAX_MEGABYTES * 2**20 + 1), name), lessons, address)
    except (QvizError, OSError) as error:
        print(error, file=sys.stderr)
        return {"notes": str(error)}
