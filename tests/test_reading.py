"""Files as people save them."""

import bz2
import gzip

import pytest

import qviz
from qviz import QvizError
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.sentence import Sentence
from tests.corpora import CAT, OLD_DOG, corpus_of

CAFE = "Zoë/PROPN/3/poss 's/PART/1/case café/NOUN/4/nsubj opens=open/VERB/0/root"
DOCUMENTS = list(corpus_of([CAT, CAFE], [OLD_DOG]).documents())
ZOE, *REST = DOCUMENTS[0].sentences[1].tokens
DOCUMENTS[0].sentences[1] = Sentence((ZOE._replace(space_after=False), *REST))
CLEAN = write_conllu(DOCUMENTS)


def read(tmp_path, contents, name="corpus.conllu"):
    path = tmp_path / name
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return qviz.read(path)


VARIANTS = {
    "clean": CLEAN,
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows-1252": CLEAN.replace("'", "’").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    "spaces": CLEAN.replace("\t", "    "),
    "padded": CLEAN.replace("\n", "\t\n"),
    "no blank lines": CLEAN.replace("\n\n", "\n").rstrip(),
    "ranges and empty nodes": CLEAN.replace("\t_\tSpaceAfter=No", "\t_\t_")
    .replace("1\tZoë", "1-2\tZoë's" + "\t_" * 8 + "\n1\tZoë")
    .replace("3\tcafé", "2.1\tgap" + "\t_" * 8 + "\n3\tcafé"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_conllu_variants_give_the_clean_result(tmp_path, variant):
    assert list(read(tmp_path, VARIANTS[variant]).documents()) == DOCUMENTS


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a.conllu.gz", gzip.compress), ("a.conllu.bz2", bz2.compress), ("a.txt", bytes)],
)
def test_compressed_or_misnamed_conllu(tmp_path, name, pack):
    assert list(read(tmp_path, pack(CLEAN.encode()), name).documents()) == DOCUMENTS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_text_variants_give_the_clean_result(tmp_path, encoding):
    clean = "Zoë's café doesn't open.\n\nThe \"old\" dog runs.\n"
    saved = "Zoë’s café doesn’t open.\r\n\r\nThe “old” dog runs.\r\n".encode(encoding)
    assert list(read(tmp_path, saved, "a.txt").documents()) == list(qviz.parse(clean).documents())


def test_a_file_without_documents_says_how_it_was_divided(tmp_path):
    corpus = read(tmp_path, CLEAN.replace("# newdoc\n", ""))
    assert corpus.document_count == 3
    assert "each sentence is a document" in corpus.notes[0]
    corpus = read(tmp_path, CLEAN.replace("# newdoc", "# newpar"))
    assert corpus.document_count == 2
    assert "each paragraph is a document" in corpus.notes[0]


def test_a_folder_prefers_a_parse_to_its_text(tmp_path):
    (tmp_path / "a.txt").write_text("Other words.")
    for name in ("a.conllu", "b.conllu"):
        (tmp_path / name).write_text(CLEAN)
    assert list(qviz.read(tmp_path).documents()) == DOCUMENTS * 2


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (CLEAN.replace("\tNOUN\t_", "\tNOUN", 1), "corpus.conllu, line 5: .*10 columns"),
        (CLEAN.replace("NOUN", "N", 1), "line 5: “N”.*part of speech"),
        (CLEAN.replace("3\tnsubj", "_\t_", 1), "line 5: .*parse the file first"),
        (CLEAN.replace("3\tnsubj", "9\tnsubj", 1), "line 4: The head of “cat” is 9"),
        (CLEAN.replace("3\tnsubj", "1\tnsubj", 1), "line 4: The heads form a cycle"),
        (CLEAN.replace("2\tcat", "5\tcat", 1), "line 5: .*number 2"),
        ("# only a comment\n", "no sentences"),
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, contents, message):
    with pytest.raises(QvizError, match=message):
        read(tmp_path, contents)


def test_missing_damaged_and_empty_inputs(tmp_path):
    for attempt, message in [
        (lambda: qviz.read(tmp_path), "has no .txt"),
        (lambda: qviz.read(tmp_path / "absent.txt"), "No such file"),
        (lambda: read(tmp_path, gzip.compress(CLEAN.encode())[:-9], "a.conllu.gz"), "cut short"),
        (lambda: qviz.parse(" \n"), "There is no text"),
    ]:
        with pytest.raises(QvizError, match=message):
            attempt()
