"""Grouping a word's documents into senses."""

import itertools

import numpy as np
import pytest

import qviz
from qviz.engine import senses as finding
from qviz.engine.senses import find_senses
from qviz.english.sketches import sketches
from qviz.english.vectors import english_vectors, unit
from tests.corpora import corpus_of
from tests.topics import TOPICS, topical_corpus

BANKS = (
    "The bank refused my loan.\n\nReeds cover the muddy bank of the river.\n\n"
    "A commercial bank lends money.\n\nThe stream flooded its steep bank.\n\n"
    "The bank raised its interest rates."
)
TOPIC_VECTORS = {f"{t}{n}": np.eye(6)[at] for at, t in enumerate(TOPICS) for n in range(20)}


def tokens(corpus, word):
    return corpus.graph.tokens_of(corpus.graph.word_ids[word])


def senses_of(corpus, word, count=None, vectors=None):
    return find_senses(corpus, tokens(corpus, word), vectors or english_vectors(), count)


@pytest.mark.parametrize("count", [None, 2])
def test_typed_sentences_fall_into_labelled_senses(count):
    money, river = senses_of(qviz.parse(BANKS), "bank", count)
    assert (money.documents, river.documents) == ([0, 2, 4], [1, 3])
    assert {"loan", "money"} & set(money.label)
    assert {"river", "stream"} & set(river.label)
    assert sorted(money.typical) == money.documents


def test_a_word_with_one_sense_keeps_one():
    text = "The doctor examined the patient.\n\nA doctor treats the disease.\n\nThe hospital has a doctor."
    assert [sense.documents for sense in senses_of(qviz.parse(text), "doctor")] == [[0, 1, 2]]


@pytest.mark.parametrize("sample", [10, 500])
@pytest.mark.parametrize("count", [None, 2])
def test_documents_outside_the_sample_join_their_sense(monkeypatch, sample, count):
    monkeypatch.setattr(finding, "SAMPLE", sample)
    corpus = topical_corpus()
    documents = np.unique(corpus.document_of(tokens(corpus, "bank")))
    found = senses_of(corpus, "bank", count, TOPIC_VECTORS)
    assert {sense.label[0][:5]: sense.documents for sense in found} == {
        topic: documents[documents % 6 == at].tolist() for at, topic in enumerate(TOPICS[:2])
    }


def test_words_without_vectors_group_by_what_they_share():
    frames = [
        "zorp/NOUN/2/nsubj {}/VERB/0/root {}/NOUN/2/dobj".format(*w)
        for w in (("qa", "qb"), ("qc", "qd"))
    ]
    corpus = corpus_of(*([frame] for frame in frames * 2))
    assert [sense.documents for sense in senses_of(corpus, "zorp")] == [[0, 2], [1, 3]]


@pytest.mark.parametrize("spec", ["cat/NOUN/0/root", "cat/NOUN/2/nsubj run/VERB/0/root"])
def test_identical_documents_are_one_sense_or_as_many_as_are_asked_for(spec):
    corpus = corpus_of(*[[spec]] * 4)
    assert len(senses_of(corpus, "cat")) == 1
    groups = [sense.documents for sense in senses_of(corpus, "cat", 3)]
    assert len(groups) == 3
    assert all(groups)
    assert sorted(itertools.chain(*groups)) == [0, 1, 2, 3]


@pytest.mark.parametrize("count", [0, -1, 6, 1.5, "2", True])
def test_a_count_that_cannot_be_met_is_refused(count):
    with pytest.raises(qviz.QvizError, match="senses"):
        senses_of(qviz.parse(BANKS), "bank", count)


@pytest.mark.parametrize("seed", range(5))
def test_k_means_finds_the_tightest_of_all_groupings(seed):
    random = np.random.RandomState(seed)
    points = unit(np.eye(12)[np.arange(8) % 3] + 0.2 * random.normal(size=(8, 12)))

    def tightness(groups):
        return sum(np.linalg.norm(points[np.equal(groups, g)].sum(axis=0)) for g in range(3))

    best = max(map(tightness, itertools.product(range(3), repeat=8)))
    assert tightness(finding.k_means(points, 3)) == pytest.approx(best)


@pytest.mark.parametrize(
    ("word", "text", "sign"),
    [
        ("bank", "The bank refused my loan.", "loan"),
        ("bank", "We fished from the muddy bank.", "river"),
        ("mouse", "Click the wireless mouse.", "keyboard"),
        ("mouse", "The cat caught a grey mouse.", "rat"),
    ],
)
def test_a_sentence_chooses_among_a_sketchs_senses(word, text, sign):
    typed = qviz.parse(text)
    found = senses_of(sketches(word), word)
    [read] = (each for each in qviz.Model(sketches(word)).in_context(text) if each.word == word)
    assert sum(read.state.shares[s.documents[0]] for s in found if sign in s.label) > 0.7
    [joined] = (s for s in senses_of(sketches(word, beside=typed), word) if 0 in s.documents)
    assert sign in joined.label
