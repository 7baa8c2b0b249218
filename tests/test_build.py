"""`qviz build`, against reading the same files in one go."""

import bz2
import gzip
import json
import lzma
import os
import re
from types import SimpleNamespace

import pytest

import qviz
from qviz import QvizError
from qviz.cli import main
from qviz.commands.build import Meter
from qviz.corpus.building import jobs
from qviz.corpus.building.build import build, work_folder
from qviz.corpus.formats import files, pieces
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.graph import Graph
from tests.corpora import random_corpus
from tests.test_archive import assert_same_graph

CONLLU = write_conllu(random_corpus(0, words=9, documents=30).documents())
PARAGRAPHS = [
    "Zoë feeds the old horse. The horse kicks the stable door. Nobody mends the door.",
    "The baker sells warm bread.",
    "A river floods the valley. The farmers leave their houses. The water ruins the harvest. "
    "The mayor calls the soldiers. The soldiers build a bridge. The children watch the boats.",
]
TEXT = "\n\n".join(PARAGRAPHS) + "\n"


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(pieces, "CONLLU_CHARACTERS", 500)
    monkeypatch.setattr(pieces, "TEXT_CHARACTERS", 50)


def written(path, contents):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


def built(tmp_path, *inputs, processes=1, **options):
    build(inputs, tmp_path / "out.qviz", processes=processes, **options)
    assert not work_folder(tmp_path / "out.qviz").exists()
    return qviz.read(tmp_path / "out.qviz")


def texts(corpus):
    return [" ".join(s.text for s in document.sentences) for document in corpus.documents()]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.conllu", CONLLU),
        ("a.conllu.gz", gzip.compress(CONLLU.encode())),
        ("a.conllu.bz2", bz2.compress(CONLLU.encode())),
        ("a.conllu.xz", lzma.compress(CONLLU.encode())),
        ("utf-16.conllu", CONLLU.replace("\n", "\r\n").encode("utf-16")),
        ("misnamed.txt", CONLLU.encode("utf-8-sig")),
        ("no-blank-lines.conllu", CONLLU.replace("\n\n", "\n")),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_conllu_in_pieces_is_the_whole(tmp_path, name, contents):
    corpus = built(tmp_path, written(tmp_path / name, contents))
    assert write_conllu(corpus.documents()) == CONLLU
    assert_same_graph(corpus.graph, Graph.of(corpus.sentences()))


def test_several_processes_write_the_same_bytes(tmp_path):
    source = written(tmp_path / "a.conllu", CONLLU)
    built(tmp_path, source)
    alone = (tmp_path / "out.qviz").read_bytes()
    built(tmp_path, source, processes=2)
    assert (tmp_path / "out.qviz").read_bytes() == alone


def test_paragraphs_stand_in_for_missing_documents(tmp_path):
    corpus = built(tmp_path, written(tmp_path / "a.conllu", CONLLU.replace("newdoc", "newpar")))
    assert write_conllu(corpus.documents()) == CONLLU
    assert corpus.notes[0].startswith("a.conllu has no “# newdoc” lines")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_text_in_pieces_is_the_whole(tmp_path, encoding):
    corpus = built(tmp_path, written(tmp_path / "a.txt", TEXT.encode(encoding)))
    assert list(corpus.documents()) == list(qviz.parse(TEXT).documents())


def test_each_line_can_be_a_document(tmp_path):
    source = written(tmp_path / "a.txt", "\n".join(PARAGRAPHS))
    assert texts(built(tmp_path, source, line_documents=True)) == PARAGRAPHS
    assert "one document" in built(tmp_path, source).notes[0]


def test_a_record_is_one_document(tmp_path):
    records = [{"title": "All", "text": TEXT}, {"text": ""}, {"id": 7, "text": PARAGRAPHS[1]}]
    source = written(tmp_path / "a.jsonl", "\n\n".join(map(json.dumps, records)))
    for corpus in (built(tmp_path, source), qviz.read(source)):
        assert texts(corpus) == [" ".join(PARAGRAPHS), PARAGRAPHS[1]]
        assert corpus.titles == ["All", "7"]


def test_a_folder_of_every_kind(tmp_path):
    folder = tmp_path / "in"
    written(folder / "a.txt", PARAGRAPHS[1])
    written(folder / "b.txt", "")
    written(folder / "c.conllu", CONLLU)
    written(folder / "d.jsonl.gz", gzip.compress(json.dumps({"text": PARAGRAPHS[0]}).encode()))
    written(folder / "e.png", b"\x89PNG\0")
    corpus = built(tmp_path, folder, folder / "a.txt")
    assert corpus.document_count == 32
    assert [texts(corpus)[0], texts(corpus)[-1]] == [PARAGRAPHS[1], PARAGRAPHS[0]]
    assert corpus.notes == ("Files with no sentences: 1; the first is b.txt.",)


@pytest.mark.parametrize("long", ["the dog, " * 120, "x" * 1200, "cannot " * 200])
def test_an_over_long_sentence_is_cut_and_reported(tmp_path, monkeypatch, long):
    monkeypatch.setattr(pieces, "TEXT_CHARACTERS", 5000)
    text = f"{PARAGRAPHS[1]}\n\n{long}\n\n{PARAGRAPHS[0]}"
    corpus = built(tmp_path, written(tmp_path / "a.txt", text))
    assert texts(corpus)[::2] == [PARAGRAPHS[1], PARAGRAPHS[0]]
    assert texts(corpus)[1].replace(" ", "") == long.replace(" ", "")
    assert re.match(r"Sentences too long.*: 1; the first is .* in a\.txt", corpus.notes[0])


def test_a_named_pipeline_is_used(tmp_path):
    import spacy

    spacy.util.fix_random_seed(0)
    untrained = spacy.blank("de")
    untrained.add_pipe("parser").add_label("nsubj")
    untrained.initialize()
    untrained.to_disk(tmp_path / "german")
    source = written(tmp_path / "a.txt", "Der Hund bellt.")
    tokens = built(tmp_path, source, parser=str(tmp_path / "german")).sentence(0).tokens
    assert [token.form for token in tokens] == ["Der", "Hund", "bellt", "."]
    assert {token.pos for token in tokens} == {"X"}  # it has no tagger
    with pytest.raises(QvizError, match="“xx_absent” cannot be loaded"):
        built(tmp_path, source, parser="xx_absent")


def test_unknown_labels_are_reported(tmp_path):
    foreign = re.sub(r"\t[a-z]+(\t_\t_)$", r"\tzz\1", CONLLU, flags=re.MULTILINE)
    assert "does not know" in built(tmp_path, written(tmp_path / "a.conllu", foreign)).notes[0]


def interrupted(tmp_path, source):
    def stop(done, total, reused):
        if len(list(work_folder(tmp_path / "out.qviz").glob("*.json"))) == 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        built(tmp_path, source, progress=stop)
    assert not (tmp_path / "out.qviz").exists()


def resumed(tmp_path, source, monkeypatch):
    """The corpus, and for each job whether it was kept; the others, and only they, were read."""
    kept, read, original = [], [], jobs._read
    monkeypatch.setattr(jobs, "_read", lambda *job: read.append(job) or original(*job))
    corpus = built(tmp_path, source, progress=lambda done, total, reused: kept.append(reused))
    assert len(read) == kept.count(False)
    return write_conllu(corpus.documents()), kept


def test_an_interrupted_build_carries_on(tmp_path, monkeypatch):
    source = written(tmp_path / "a.conllu", CONLLU)
    interrupted(tmp_path, source)
    result, kept = resumed(tmp_path, source, monkeypatch)
    assert result == CONLLU
    assert kept[:6] == [True] * 5 + [False]


def test_a_change_is_noticed_even_with_the_same_size_and_date(tmp_path, monkeypatch):
    source = written(tmp_path / "a.conllu", CONLLU)
    interrupted(tmp_path, source)
    changed, before = CONLLU.replace("\tNOUN\t", "\tVERB\t", 1), source.stat()
    os.utime(written(source, changed), ns=(before.st_atime_ns, before.st_mtime_ns))
    result, kept = resumed(tmp_path, source, monkeypatch)
    assert result == changed
    assert kept[:5] == [False] + [True] * 4


@pytest.mark.parametrize("suffix", ["json", "qviz"])
def test_damaged_work_is_done_again(tmp_path, monkeypatch, suffix):
    source = written(tmp_path / "a.conllu", CONLLU)
    interrupted(tmp_path, source)
    part = next(work_folder(tmp_path / "out.qviz").glob(f"*.{suffix}"))
    part.write_bytes(part.read_bytes()[:-2])
    result, kept = resumed(tmp_path, source, monkeypatch)
    assert (result, sum(kept)) == (CONLLU, 4)


def test_pieces_are_bounded_whatever_the_text(tmp_path):
    for text in (TEXT * 9, TEXT.replace("\n", " ") * 9, "word " * 500, "x" * 999):
        with files.streamed(written(tmp_path / "a.txt", text)) as (stream, _):
            found = [piece.text for piece in pieces.pieces_of(stream, "a.txt")]
        assert "".join(found).strip() == text.strip()
        assert max(map(len, found)) <= 2 * pieces.TEXT_CHARACTERS


@pytest.mark.parametrize("sample", range(60, 66))
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_sample_for_the_encoding_may_end_anywhere(tmp_path, monkeypatch, sample, encoding):
    monkeypatch.setattr(files, "SAMPLE_BYTES", sample // 2 * 2)
    text = "a" * (sample % 2) + "Собаки громко лают на улице. " * 9
    with files.streamed(written(tmp_path / "a.txt", text.encode(encoding))) as (stream, _):
        assert stream.read() == text


def test_a_late_fault_names_its_line(tmp_path):
    lines = CONLLU.splitlines()
    lines[-2] = lines[-2].replace("\t_", "", 1)
    with pytest.raises(QvizError, match=rf"a\.conllu, line {len(lines) - 1}: .*10 columns"):
        built(tmp_path, written(tmp_path / "a.conllu", "\n".join(lines)))


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.jsonl", '{"text": ""}\n{"body": "Dogs bark."}', "line 2: .*no “text” field"),
        ("a.jsonl", '{"text": ["Dogs bark."]}', "line 1: .*no “text” field"),
        ("a.jsonl", '{"text": "Dogs ba', "line 1: .*not a whole JSON object"),
        ("a.json", '[\n{"text": "Dogs bark."}\n]', "line 1: .*one on each line"),
        ("a.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        ("a.txt", " \n", "holds no sentences"),
        ("a.conllu.gz", gzip.compress(CONLLU.encode())[:-9], "cut short"),
        ("a.qviz", "", "built already"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_bad_inputs_name_the_cause(tmp_path, name, contents, message):
    with pytest.raises(QvizError, match=message):
        built(tmp_path, written(tmp_path / name, contents))
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_nothing_but_a_corpus_file_is_overwritten(tmp_path):
    source, other = written(tmp_path / "in" / "a.conllu", CONLLU), written(tmp_path / "b.txt", "b")
    os.link(source, tmp_path / "link.qviz")
    for output, message in [
        (source, "one of the inputs"),
        (tmp_path / "link.qviz", "one of the inputs"),
        (other, "qviz did not write it"),
        (written(tmp_path / "notes.qviz", "my notes"), "qviz did not write it"),
        (tmp_path, "is a folder"),
        (tmp_path / "absent" / "a.qviz", "no folder"),
    ]:
        with pytest.raises(QvizError, match=message):
            build([source.parent], output)
    assert (source.read_text(), other.read_text()) == (CONLLU, "b")


def test_a_second_build_to_one_output_is_refused_and_the_first_finishes(tmp_path):
    source, refusals = written(tmp_path / "a.conllu", CONLLU), []

    def second(*_):
        with pytest.raises(QvizError, match="Another build") as refusal:
            built(tmp_path, source)
        refusals.append(refusal)

    assert write_conllu(built(tmp_path, source, progress=second).documents()) == CONLLU
    assert refusals


def test_windows_gets_at_most_61_workers(tmp_path, monkeypatch):
    def pool(processes, *_):
        raise QvizError(f"{processes} workers")

    monkeypatch.setattr("qviz.corpus.building.build.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("qviz.corpus.building.build.ProcessPoolExecutor", pool)
    with pytest.raises(QvizError, match="61 workers"):
        built(tmp_path, written(tmp_path / "a.conllu", CONLLU), processes=128)


def test_time_left_leaves_out_what_was_kept(monkeypatch, capsys):
    clock = iter([0, 20, 50])
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: next(clock))
        meter = Meter()
        meter(50, 100, True)
        meter(60, 100, False)
    assert capsys.readouterr().err.splitlines()[-1] == "Reading: 60%, about 0:02:00 left"


def test_the_command(tmp_path, capsys):
    source, output = written(tmp_path / "a.conllu", CONLLU), str(tmp_path / "out.qviz")
    assert main(["build", str(source), "-o", output, "--jobs", "1"]) == 0
    assert "30 documents" in capsys.readouterr().out
    assert main(["build", str(tmp_path / "absent.txt"), "-o", output]) == 1
    assert "no file or folder" in capsys.readouterr().err
    assert qviz.read(output).document_count == 30
