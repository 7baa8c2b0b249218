"""LSA and Fock space: the second paper's figures, then dense tensors on random sentences."""

import random
from functools import reduce

import numpy as np
import pytest
from numpy.testing import assert_allclose

from qviz import LSA, Fock, QvizError
from qviz.engine.word_order import lsa as lsa_module
from qviz.samples import samples

SWAP = ("Mary hit John", "John hit Mary")


@pytest.fixture(scope="module")
def woodchuck():
    return LSA(samples()["woodchuck"].corpus, omit=["as"])


def close(actual, expected, tolerance=1e-10):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def random_sentences(seed, count=6):
    chance = random.Random(seed)
    return [" ".join(chance.choices("abcdefg", k=chance.randint(2, 5))) for _ in range(count)]


def test_the_woodchuck_matrix(woodchuck):
    assert woodchuck.matrix.shape == (16, 4)
    assert woodchuck.words[:5] == ["how", "much", "wood", "would", "a"]
    close(woodchuck.matrix[woodchuck.row_of["could"]], [1, 2, 1, 1])
    close(woodchuck.singular_values, [8.387491, 2.521256, 1.791067, 1.041798], 1e-6)
    with_as = LSA(samples()["woodchuck"].corpus)
    close(with_as.singular_values, [8.499096, 2.529310, 2.042729, 1.481626], 1e-6)


def test_how_and_much(woodchuck):
    close([woodchuck.cosine("how", "much", r) for r in (None, 2, 1)], [0.707107, 0.975638, 1], 1e-6)
    assert woodchuck.cosine("how", "35", 2) < 0
    # The paper's rows come from factors that are cut off after two decimals, and are cut off too.
    u, s, v = (np.floor(abs(each) * 100) / 100 for each in np.linalg.svd(woodchuck.matrix))
    how, much = np.floor(np.outer(u[:2, 0], s[0] * v[0]) * 100) / 100
    close([how, much], [[0.26, 0.33, 0.08, 0.24], [0.61, 0.78, 0.19, 0.56]])
    close(how @ much / np.linalg.norm(how) / np.linalg.norm(much), 0.999985, 1e-6)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("weighting", ["raw", "entropy"])
def test_lsa_agrees_with_the_svd(seed, weighting):
    lsa = LSA(random_sentences(seed), weighting)
    u, s, v = np.linalg.svd(lsa.matrix, full_matrices=False)
    close(lsa.singular_values, s[s > 1e-7])
    close(lsa.reduced(), lsa.matrix)
    rank = lsa.kept(2)
    close(lsa.reduced(2), u[:, :rank] * s[:rank] @ v[:rank])
    words, sentences = lsa.superpartners()
    for partner in (words, sentences):
        close(np.linalg.eigvalsh(partner)[::-1][: lsa.rank], lsa.eigenvalues)
        close(np.trace(partner), 1)
    squared, n = np.linalg.matrix_power(lsa.supercharge(), 2) / lsa.trace, len(words)
    close(squared[:n, :n], words)
    close(squared[n:, n:], sentences)
    close(squared[:n, n:], 0)


def test_entropy_weights():
    lsa = LSA(["a b b c", "a b", "a", "a b"], "entropy")
    close(lsa.matrix[:, 0], [0, 2 * (1 - 1.5 / 2), 1])
    assert lsa.cosine("a", "b") == 0


def test_a_rank_keeps_equal_singular_values_together():
    lsa = LSA(["a b", "c d", "e"])
    assert [lsa.kept(rank) for rank in (1, 2, 3, 9)] == [2, 2, 3, 3]
    close(lsa.reduced(1), lsa.matrix * [1, 1, 0])


@pytest.mark.parametrize("rank", range(1, 5))
def test_fock_lsa_does_not_depend_on_the_order_of_the_lines(rank):
    lines = ["Mary hit John", "Mary sings", "John sleeps", "Sue hit Tom", "Sue runs", "Tom eats"]
    first, second = Fock.ngrams("Mary hit John"), Fock.ngrams("Tom hit Mary")
    cosines = [
        first.overlap(second, LSA(np.roll(lines, shift).tolist()).vectors(rank)).cosine
        for shift in range(len(lines))
    ]
    close(cosines, cosines[0])


def test_vectors_may_have_capitals():
    vectors = {"Mary": [1, 0], "MARY": [0, 1], "John": [0, 1], "john": [0.6, 0.8]}
    close(Fock.bag("Mary").overlap(Fock.bag("John"), vectors).cosine, 0.6)


def test_the_three_forms_of_the_rose():
    forms = [
        Fock.bag("Rose is a rose is a rose is a rose"),
        Fock.cut("Rose | is a rose | is a rose | is a rose"),
        Fock.cut("Rose | is | a rose | is | a rose | is | a rose"),
    ]
    assert list(map(repr, forms)) == [
        "4|rose⟩ + 3|is⟩ + 3|a⟩",
        "|rose⟩ ⊕ 3|is⟩|a⟩|rose⟩",
        "(|rose⟩ + 3|is⟩) ⊕ 3|a⟩|rose⟩",
    ]


@pytest.mark.parametrize(("make", "cosine"), [(Fock.bag, 1), (Fock.cut, 0), (Fock.ngrams, 0.5)])
def test_mary_hit_john(make, cosine):
    close(make(SWAP[0]).overlap(make(SWAP[1])).cosine, cosine)


def test_fock_lsa_needs_a_text_that_tells_the_names_apart():
    first, second = map(Fock.ngrams, SWAP)
    alone = LSA([*SWAP, "Mary did hit John", "John did not hit Mary"])
    for rank in range(1, alone.rank + 1):
        close(first.overlap(second, alone.vectors(rank)).cosine, 1)
    assert first.overlap(second, LSA(samples()["mary-and-john"].corpus).vectors(3)).cosine < 0.95


def test_only_fock_lsa_compares_runs_that_the_text_lacks():
    corpus = samples()["mary-and-john"].corpus
    first, second = Fock.ngrams("Mary hit John"), Fock.ngrams("Sue hit Bill")
    cartesian = first.overlap(second, LSA(corpus, orders=3).vectors(3), cartesian=True)
    assert cartesian.by_order[2] == 0 < first.overlap(second, LSA(corpus).vectors(3)).by_order[2]
    assert cartesian.unknown == ("sue hit", "hit bill", "sue hit bill")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", ["orthogonal", "fock", "cartesian"])
def test_overlaps_agree_with_dense_tensors(seed, kind):
    chance, texts = np.random.default_rng(seed), random_sentences(seed)
    weights, vectors = chance.random(4).tolist(), dict(zip("abcdefg", np.eye(7), strict=True))
    if kind == "fock":
        vectors = {word: chance.normal(size=3) + 1j * chance.normal(size=3) for word in vectors}
    if kind == "cartesian":
        vectors = LSA(texts, orders=3).vectors()

    def part(text, n):
        words = text.split()
        runs = [words[at : at + n] for at in range(len(words) - n + 1)] if n else [[]]
        runs = [[" ".join(run)] if run and kind == "cartesian" else run for run in runs]
        units = [[vectors[w] / np.linalg.norm(vectors[w]) for w in run] for run in runs]
        return weights[n] * sum(reduce(np.kron, run, np.ones(1)) for run in units)

    def inner(a, b):
        return np.array([np.sum(np.conj(part(a, n)) * part(b, n)).real for n in range(4)])

    a, b = texts[:2]
    result = Fock.ngrams(a, weights).overlap(
        Fock.ngrams(b, weights),
        None if kind == "orthogonal" else vectors,
        cartesian=kind == "cartesian",
    )
    expected = inner(a, b) / np.sqrt(inner(a, a).sum() * inner(b, b).sum())
    close([result.by_order.get(n, 0) for n in range(4)], expected)
    close(result.cosine, expected.sum())


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: LSA(["a b"], "tf-idf"), "no weighting"),
        (lambda: LSA(["..."]), "No words"),
        (lambda: LSA(["a b", "b a"], "entropy"), "spread evenly"),
        (lambda: LSA(["a"] * (lsa_module.MAX_SENTENCES + 1)), "full count matrix"),
        (lambda: LSA(["a b"]).reduced(0), "rank"),
        (lambda: LSA(["wood"]).cosine("woods", "wood"), "try wood"),
        (lambda: Fock.cut(" | "), "0 words"),
        (lambda: Fock.ngrams("a b", (0, 0, 0, 1)), "weight 0"),
        (lambda: Fock.ngrams("a b", (0, float("nan"))), "A weight"),
        (lambda: Fock.bag("a b").overlap(Fock.bag("a"), {"a": [1], "b": [-1]}), "cancel"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(QvizError, match=message):
        mistake()
