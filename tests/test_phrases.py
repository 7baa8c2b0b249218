"""Scoring clauses against ML2008 and GS2011, beside literal versions."""

import numpy as np
import pytest
from scipy.stats import spearmanr

from benchmarks.experiment import composing
from benchmarks.experiment.phrases import Clause, read_phrases
from qviz import Model, QvizError
from qviz.engine.latent.vectors import WINDOW
from tests.corpora import random_corpus

RATINGS = """participant verb noun landmark input hilo
p1 glow fire burn 7 high
p1 glow fire beam 2 low
p2 glow fire burn 6 high
p2 glow face beam 5 high
"""


def test_ratings_are_grouped_into_items_and_correlated_one_by_one(tmp_path):
    (file := tmp_path / "ml.txt").write_bytes(RATINGS.replace("\n", "\r\r\n").encode())
    judged, scores = read_phrases(file), np.array([0.9, 0.5, 0.1])
    assert judged.items[1] == (Clause("fire", "glow"), Clause("fire", "beam"))
    expected = spearmanr([7, 2, 6, 5], [0.9, 0.5, 0.9, 0.1]).statistic
    assert judged.spearman(scores).value == pytest.approx(expected)
    file.write_text(RATINGS + "p3 glow\n")
    with pytest.raises(QvizError, match=r"Line 6 of ml\.txt"):
        read_phrases(file)


@pytest.mark.parametrize("seed", range(5))
def test_the_windows_around_runs_of_words(seed):
    corpus = random_corpus(seed, words=3, length=9)
    graph, runs = corpus.graph, [("w0", "w1"), ("w1", "w0", "w0"), ("w0", "absent")]
    content = np.flatnonzero(graph.word_of >= 0)
    words = [graph.words[word] for word in graph.word_of[content]]
    sentences, documents = corpus.sentence_of(content), corpus.document_of(content)
    expected = np.zeros((len(runs), 2))
    for line, run in zip(expected, runs, strict=True):
        for first in range(len(words)):
            last = first + len(run) - 1
            if tuple(words[first : last + 1]) != run or sentences[first] != sentences[last]:
                continue
            for at, word in enumerate(graph.word_of[content]):
                distance = max(first - at, at - last)
                if 1 <= distance <= len(WINDOW) and documents[at] == documents[first] and word < 2:
                    line[word] += 1 / distance
    assert expected.any()
    assert composing.run_counts(corpus, runs, 2).toarray() == pytest.approx(expected, rel=1e-5)


def test_measuring_with_remembered_neighbours_is_plain_composition():
    model = Model(random_corpus(4, words=6, documents=6, length=7))
    items = [(Clause("w2", "w0", "w3"), Clause("w2", "w1", "w3")), (Clause("w4", "w1"),) * 2]
    expected = [model.compose(a.sentence).likeness(model.compose(b.sentence)) for a, b in items]
    assert 0 < expected[0] < 1
    assert composing.measured(model, items) == pytest.approx(expected)


def test_addition_and_the_two_kinds_of_fock_space():
    vectors = dict(zip(["cat", "run", "walk"], np.array([[1, 0], [0, 1], [0.6, 0.8]]), strict=True))
    items = [(Clause("cat", "run"), Clause("cat", "walk"))]
    assert composing.added(vectors, items, verb_only=True) == pytest.approx([0.8])
    assert composing.added(vectors, items) == pytest.approx([2.4 / (2 * 3.2) ** 0.5])
    lengths = (3 * 4.2) ** 0.5  # each clause has its two words, and one pair of length 1
    assert composing.in_fock_space(vectors, items, False) == pytest.approx([3.2 / lengths])
    assert composing.in_fock_space(vectors, items, True) == pytest.approx([2.4 / lengths])
