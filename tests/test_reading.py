"""Files as people save them."""

import base64
import bz2
import gzip
import random
from pathlib import Path

import pytest

import qviz
from qviz import QvizError
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.formats.files import decode
from qviz.corpus.parser import parse_sentences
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


def rows(*lines):
    return "\n".join(line.replace(" ", "\t") for line in lines) + "\n\n"


def test_penn_tags_in_either_column():
    words = [
        ("The the", "DET DT", "2 det"),
        ("dogs dog", "NOUN NNS", "5 nsubj"),
        ("do do", "AUX VBP", "5 aux"),
        ("n't not", "PART RB", "5 neg"),
        ("want want", "VERB VB", "0 root"),
        ("to to", "PART TO", "8 mark"),
        ("be be", "AUX VB", "8 cop"),
        ("wet wet", "ADJ JJ", "5 xcomp"),
    ]

    def tagged(columns):
        lines = (
            f"{at} {word} {columns.format(*tags.split())} _ {arc} _ _"
            for at, (word, tags, arc) in enumerate(words, 1)
        )
        return list(qviz.from_conllu(rows(*lines)).sentences())

    assert tagged("_ {1}") == tagged("{1} {1}") == tagged("{1} _") == tagged("{0} _")


def test_udpipes_paragraphs_are_documents(tmp_path):
    udpipe = "# newdoc\n" + CLEAN.replace("# newdoc", "# newpar")
    assert list(read(tmp_path, udpipe).documents()) == DOCUMENTS


def test_spacy_conlls_raw_line_breaks():
    first = rows("1 Dogs dog NOUN NNS _ 3 nsubj _ _", "2 \n \n SPACE _SP _ 1 dep _ SpaceAfter=No")
    first = first.rstrip("\n") + "\n"
    first += rows("3 bark bark VERB VBP _ 0 ROOT _ _", "4 \n\n \n\n SPACE _SP _ 3 dep _ _")
    second = rows("1 Cats cat NOUN NNS _ 0 ROOT _ _")
    corpus = qviz.from_conllu(f"# text = Dogs\nbark\n\n\n{first}{second}{second}")
    assert [[s.text for s in each.sentences] for each in corpus.documents()] == [
        ["Dogs bark"],
        ["Cats", "Cats"],
    ]
    assert [token.head for token in corpus.sentence(0).tokens] == [2, 0]


IM_HAUS = "# newdoc\n# sent_id = 1-1\n# text = (im Haus)\n" + rows(
    "1 ( ( PUNCT _ _ 4 punct _ SpaceAfter=No",
    "2-3 im _ _ _ _ _ _ _ _",
    "2 in in ADP _ _ 4 case _ _",
    "3 dem der DET _ _ 4 det _ _",
    "4 Haus Haus NOUN _ _ 0 root _ SpaceAfter=No",
    "5 ) ) PUNCT _ _ 4 punct _ _",
)


@pytest.mark.parametrize("copies", [1, 400])  # by line, and by column
def test_a_multiword_token_is_shown_and_exported_as_it_was_written(copies):
    documents = list(qviz.from_conllu(IM_HAUS * copies).documents())
    assert write_conllu(documents[-1:]) == IM_HAUS


def test_short_windows_text_with_many_quotation_marks(tmp_path):
    corpus = read(tmp_path, "“Hi,” I said. “No.”".encode("cp1252"), "a.txt")
    assert [each.text for each in corpus.sentences()] == ['"Hi," I said.', '"No."']


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.rtf", r"{\rtf1\ansi Dogs bark.}", "a.rtf is an RTF document"),
        ("a.txt", "%PDF-1.4\n1 0 obj", "a.txt is a PDF"),
        ("a.docx", b"PK\x03\x04\x14\0", "a.docx is an Office document"),
        ("a.txt", "... !!! ---", "a.txt holds no sentences"),
    ],
)
def test_what_is_not_plain_text_is_refused_by_name(tmp_path, name, contents, message):
    with pytest.raises(QvizError, match=message):
        read(tmp_path, contents, name)


@pytest.mark.parametrize(
    ("function", "argument", "message"),
    [
        (qviz.parse, __file__, "name of a file; open it with qviz.read"),
        (qviz.parse, ["Dogs bark."], "one string, not a list; join"),
        (qviz.parse, None, "one string"),
        (qviz.parse, Path("a.txt"), "qviz.read"),
        (qviz.parse, b"Dogs bark.", "one string"),
        (qviz.from_conllu, Path("a.conllu"), "qviz.read"),
        (qviz.read, ["a.txt"], "one file or folder, not a list"),
        (qviz.read, None, "one file or folder"),
        (qviz.read, "Dogs bark. " * 99, "qviz.parse"),
        (qviz.read, "Dogs bark.\nCats purr.", "qviz.parse"),
        (qviz.read, "a\0.txt", "null"),
        (qviz.read, "", "empty"),
        (parse_sentences, "dogs bark", "a list of sentences"),
        (parse_sentences, [["dogs bark"]], "a list of sentences"),
    ],
    ids=lambda value: getattr(value, "__name__", repr(value)[:20]),
)
def test_an_argument_of_the_wrong_kind(function, argument, message):
    with pytest.raises(QvizError, match=message):
        function(argument)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_among_much_ascii(encoding):
    noise = base64.urlsafe_b64encode(random.Random(0).randbytes(3000)).decode()
    for text in (f'{{"name": "Zoë", "link": "{noise}"}}', f"{noise} café", "é"):
        assert decode(text.encode(encoding), "a.txt") == text


@pytest.mark.parametrize(
    ("name", "contents", "kind"),
    [
        ("a.txt", "<html><body><p>The dog barks.</p></body></html>", "a web page"),
        ("a.txt", "Dogs\n<div>The dog barks.</div>", "a web page"),
        ("a.htm", "The dog barks.", "a web page"),
        ("a.txt", '<?xml version="1.0"?><s>Dogs bark.</s>', "XML"),
        ("a.csv", "x,y\n1,2.5\n3,4e-2\n", "a table"),
        ("a.txt", "Results\nx;y\n1,5;2\n3;4\n", "a table"),
        ("a.txt", "1.5 2.5\n3 4\n", "a table"),
        ("a.txt", "dog\tcat\t7.5\ncar\tbus\t6\n", "a table"),
        ("a.csv", 'id,text\n1,"The old dog barks at night."\n', "a table"),
    ],
)
def test_a_web_page_or_a_table_is_refused_by_name(name, contents, kind, tmp_path, no_parser):
    (tmp_path / name).write_text(contents)
    with pytest.raises(QvizError, match=f"{name} is {kind}"):
        qviz.read(tmp_path / name)


def test_sentences_with_numbers_are_no_table(tmp_path):
    (tmp_path / "a.csv").write_text(
        "1,500 dogs bark.\nCats purr, and mice squeak.\nIf 1 < 2, run.\n"
    )
    assert qviz.read(tmp_path / "a.csv").sentence_count == 3


def test_conllu_plus_is_read_by_its_header(no_parser):
    header = "# global.columns = ID UPOS FORM DEPREL HEAD PARSEME:MWE\n"
    body = "1\tNOUN\tDogs\tnsubj\t2\t*\n2\tVERB\tbark\troot\t0\t*\n"
    tokens = qviz.from_conllu(header + body).sentence(0).tokens
    assert [token[:5] for token in tokens] == [
        ("Dogs", "Dogs", "NOUN", 2, "nsubj"),
        ("bark", "bark", "VERB", 0, "root"),
    ]
    with pytest.raises(QvizError, match="CoNLL-U Plus with no HEAD column"):
        qviz.from_conllu(header.replace("HEAD", "NER") + body)
    with pytest.raises(QvizError, match="line 4: The header names 6 columns, and this line has 2"):
        qviz.from_conllu(header + body + "3\tPUNCT\n")
