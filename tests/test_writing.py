"""Every command writes over nothing but its own work, and a failed write loses nothing."""

import csv
import errno
import os
import shutil
from pathlib import Path

import pytest

from qviz.cli import main
from qviz.corpus.formats import archive
from tests.topics import topical_corpus

DATA = Path(__file__).parent / "data"


@pytest.fixture(params=["mark", "sketch", "build", "export"])
def command(request, tmp_path):
    """A command's arguments, and the file that it writes."""
    folder, corpus = tmp_path / "out", tmp_path / "topics.qviz"
    folder.mkdir()
    archive.save(topical_corpus(), corpus)
    (tmp_path / "a.conllu").write_text("1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\n")
    lesson = ["--lesson", DATA / "lesson-format-2.toml"]
    name, arguments = {
        "mark": ("marks.csv", [DATA / "sheet-format-1.json", *lesson, "-o", folder / "marks.csv"]),
        "sketch": ("my.npz", [corpus, "--sketches", 2, "-o", folder / "my.npz"]),
        "build": ("my.qviz", [tmp_path / "a.conllu", "-o", folder / "my.qviz"]),
        "export": ("lesson-format-2.html", [folder, *lesson]),
    }[request.param]
    return [request.param, *map(str, arguments)], folder / name


def test_a_file_that_qviz_did_not_write_is_left_alone(command, capsys):
    arguments, file = command
    file.write_text("file,name\nmy,own\n")
    assert main(arguments) == 1
    assert f"{file} was edited, or qviz did not write it" in capsys.readouterr().err
    assert file.read_text() == "file,name\nmy,own\n"
    assert list(file.parent.iterdir()) == [file]


def test_a_failed_write_loses_nothing_and_the_next_one_works(command, monkeypatch, capsys):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    arguments, file = command
    assert main(arguments) == 0
    file.chmod(0o600)
    before = {each: each.read_bytes() for each in file.parent.iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert main(arguments) == 1
    assert "No space left" in capsys.readouterr().err
    assert {each: each.read_bytes() for each in file.parent.iterdir()} == before
    assert main(arguments) == 0
    assert file.stat().st_mode & 0o777 == 0o600


def test_marks_that_the_lecturer_has_written_in_are_kept(tmp_path):
    shutil.copy(DATA / "sheet-format-1.json", tmp_path)
    marks, link = tmp_path / "marks.csv", tmp_path / "link.csv"
    link.symlink_to(marks)
    arguments = ["mark", str(tmp_path), "--lesson", "phases", "-o", str(link)]
    assert main(arguments) == main(arguments) == 0
    assert link.is_symlink()
    headings, row = csv.reader(marks.read_text("utf-8-sig").splitlines())
    assert len(headings) == len(row)
    marks.write_bytes(edited := marks.read_bytes().replace(b"Not marked", b"Well done"))
    assert main(arguments) == 1
    assert marks.read_bytes() == edited
