"""Reading CoNLL-U by column, against reading it by line and against the `conllu` package."""

import math
import random

import conllu as reference
import pytest

from qviz import QvizError
from qviz.corpus.formats import conllu
from qviz.corpus.reading import read_contents
from qviz.support.resources import ROOT
from tests.test_reading import CLEAN, DOCUMENTS, VARIANTS

TOWN = (ROOT / "sample_corpora" / "town-and-country.conllu").read_text(encoding="utf-8")
FIELDS = ["", "_", " ", "0", "1", "2", "9", "01", "1-2", "NOUN", "CONJ", "-PRON-", "’", '"', "NA"]
FIELDS += ["a b", " x ", "e\u0301", "#", "\t", "\n", "\n\n", "SpaceAfter=No", "NSUBJ", "\\"]
LINES = [
    "",
    " ",
    "# newdoc id = x",
    "#newpar",
    "# title = ‘T’",
    "\ufeff# newdoc",
    "2.1" + "\t_" * 9,
    *(f"{span}\tim" + "\t_" * 8 for span in ("1-2", "2-3", "3-9")),
]


@pytest.fixture(autouse=True)
def always_by_column(monkeypatch):
    monkeypatch.setattr(conllu, "COLUMNS_FROM", 0)


def outcome(text):
    try:
        return list(read_contents(text, "a.conllu").documents())
    except QvizError as error:
        return str(error)


def test_agrees_with_the_conllu_package():
    ours = conllu._by_column(TOWN).corpus
    assert [[token[:5] for token in sentence.tokens] for sentence in ours.sentences()] == [
        [(t["form"], t["lemma"], t["upos"], t["head"], t["deprel"].lower()) for t in sentence]
        for sentence in reference.parse(TOWN)
    ]


@pytest.mark.parametrize("name", [name for name in VARIANTS if isinstance(VARIANTS[name], str)])
def test_variants(name):
    assert list(read_contents(VARIANTS[name], "a.conllu").documents()) == DOCUMENTS


def test_random_edits_give_the_same_documents_or_the_same_message(monkeypatch):
    chance, by_column = random.Random(0), 0
    for _ in range(600):
        lines = [line.split("\t") for line in CLEAN.split("\n")]
        for _ in range(chance.randint(1, 2)):
            at = chance.randrange(len(lines))
            if chance.random() < 0.7:
                lines[at][chance.randrange(len(lines[at]))] = chance.choice(FIELDS)
            else:
                lines[at : at + chance.randint(0, 1)] = [[chance.choice(LINES)]]
        text = "\n".join(map("\t".join, lines))
        with monkeypatch.context() as patch:
            patch.setattr(conllu, "COLUMNS_FROM", math.inf)
            slow = outcome(text)
        assert outcome(text) == slow
        by_column += conllu._by_column(text) is not None
    assert by_column > 100
