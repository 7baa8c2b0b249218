"""Decoherence, words that overlap, the other measures, and states of one's own."""

from math import pi
from unittest import mock

import numpy as np
import pytest
import qutip
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import qviz
from qviz import Density, LatentModel, Model, QvizError
from qviz.engine.core.space import Space
from qviz.english.sketches import english
from qviz.support.allowance import Allowance, allowing
from tests import dense
from tests.corpora import (
    CAT,
    FAST_CAT,
    OLD_DOG,
    ROUTES,
    corpus_of,
    random_corpus,
    random_model,
    random_phases,
    routed,
)

seeds = st.integers(0, 10**6)
VECTORS = {
    "cat": (1, 0),
    "dog": (0.8, 0.6),
    "run": (0, 1),
    "walk": (0.6, 0.8),
    "fast": (0.28, 0.96),
    "old": (0.96, 0.28),
}
OLD_DOG_WALKS = OLD_DOG.replace("runs=run", "walks=walk")


def close(actual, expected, tolerance=1e-9):
    assert_allclose(actual, expected, rtol=0, atol=tolerance)


def measures(rho, sigma):
    names = ("similarity", "fidelity", "trace_distance", "inclusion", "hyponymy")
    return [getattr(rho, name)(sigma) for name in names]


@pytest.mark.parametrize("route", ROUTES)
def test_reference_decoherence(jaguar, route):
    model = routed(route, corpus_of([CAT, FAST_CAT], [OLD_DOG]), decoherence=0.5)
    values = [model.with_phases((0, theta, 0)).similarity("cat", "dog") for theta in (0, pi / 2)]
    close(values, [0.033930, 0.058018], 5e-7)
    model = routed(route, jaguar, decoherence=0.5)
    close([model.density(word).purity for word in ("jaguar", "elephant")], [25 / 49, 2 / 3])
    assert model.compare("jaguar", "elephant").contributions.shape == (2, 1)


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("theta", "values"), [(0, [0, 0.030337, 0.277219]), (pi / 2, [0, 0.034447, 0.291301])]
)
def test_reference_overlap(route, theta, values):
    model = routed(
        route, corpus_of([CAT, FAST_CAT], [OLD_DOG_WALKS]), (0, theta, 0), vectors=VECTORS
    )
    close(
        [model.with_options(overlap=x).similarity("cat", "dog") for x in (0, 0.5, 1)], values, 5e-7
    )


def test_where_words_overlap_a_word_outside_the_text_can_be_observed():
    model = Model(corpus_of([CAT]), overlap=1, vectors=VECTORS)
    close(model.density("cat").measure("verbs", "walk").probability, 0.8**2)
    with pytest.raises(QvizError, match="cannot be observed"):
        model.density("cat").measure("verbs", "fly")


def test_english_words_overlap_by_default():
    verbs = {"cat": "run", "dog": "walk", "tax": "rise"}
    model = Model(
        corpus_of(*([f"{w}/NOUN/2/nsubj {v}/VERB/0/root"] for w, v in verbs.items())), overlap=1
    )
    assert model.similarity("cat", "dog") > 2 * model.similarity("cat", "tax") > 0


@pytest.mark.parametrize("route", ROUTES)
def test_reference_measures(jaguar, route):
    model = routed(route, jaguar)
    close(
        measures(*map(model.density, ("jaguar", "elephant"))),
        [1 / 21, 1 / 21, 0.956692, 1 / 21, 0],
        5e-7,
    )
    said = [("dog", v) for v in ("bark", "run")] + [
        ("animal", v) for v in ("bark", "run", "purr", "fly")
    ]
    model = routed(route, corpus_of(*([f"{w}/NOUN/2/nsubj {v}/VERB/0/root"] for w, v in said)))
    dog, animal = model.density("dog"), model.density("animal")
    close(measures(dog, animal), [1 / 4, 1 / 2, 1 / 2, 1, 1 / 2])
    close(measures(animal, dog), [1 / 4, 1 / 2, 1 / 2, 1 / 2, 0])
    assert measures(animal, animal)[1:] == [1, 0, 1, 1]


def check_against_qutip(rho, sigma, a, b):
    ours, twins = measures(rho, sigma), (qutip.Qobj(a), qutip.Qobj(b))
    close(ours[0], np.trace(a @ b))
    close(ours[1], qutip.fidelity(*twins) ** 2, 1e-6)
    close(ours[2], qutip.tracedist(*twins), 1e-6)
    close(ours[3], np.trace(b @ np.linalg.pinv(b, 1e-11, hermitian=True) @ a), 1e-6)
    assert np.linalg.eigvalsh(b - ours[4] * a)[0] > -1e-9
    assert np.linalg.eigvalsh(b - (ours[4] + 1e-3) * a)[0] < -1e-12


@pytest.mark.filterwarnings("ignore:Matrix is singular")
@given(seeds, st.sampled_from(list(ROUTES)), st.sampled_from([0, 0.5]), st.sampled_from([0, 0.4]))
def test_measures_agree_with_dense_algebra_and_qutip(seed, route, overlap, decoherence):
    model = random_model(seed, route, "both-2", overlap, decoherence)
    rho, sigma = model.density("w0"), model.density("w1")
    a, b = dense.density(model, "w0"), dense.density(model, "w1")
    check_against_qutip(rho, sigma, a, b)
    check_against_qutip(rho, Density.mix([rho, sigma], [1, 3]), a, (a + 3 * b) / 4)
    first, second, again = model.matrices("w0", "w1", rho)
    close(again, first)
    close(np.trace(first @ second @ first @ first @ second), np.trace(a @ b @ a @ a @ b))


@pytest.mark.filterwarnings("ignore:Matrix is singular")
@pytest.mark.parametrize("documents", [3, 150])
@pytest.mark.parametrize("seed", range(3))
def test_the_latent_model_has_the_same_measures(seed, documents):
    model = LatentModel(random_corpus(seed, 12, documents, 12), random_phases(seed, 5))
    rho, sigma = model.density("w0"), model.density("w1")
    a, b = model.matrices("w0", "w1")
    check_against_qutip(rho, sigma, a, b)
    check_against_qutip(rho, Density.mix([rho, sigma]), a, (a + b) / 2)


@pytest.mark.parametrize("kind", [Model, LatentModel])
def test_decoherence_leads_to_separate_subtrees(kind):
    corpus = random_corpus(1, words=8, documents=6)
    together, apart = kind(corpus), kind(corpus, separate_subtrees=True)
    half = kind(corpus, decoherence=0.5)
    states = [model.density("w0") for model in (half, together, apart)]
    a, b, c = (
        state.z * matrix for state, matrix in zip(states, half.matrices(*states), strict=True)
    )
    close(a, (b + c) / 2)
    close(half.compare("w0", "w1").contributions.sum(), half.similarity("w0", "w1"))
    close(dict(half.nearest("w0", by="trace"))["w1"], half.similarity("w0", "w1"), 1e-6)
    close(
        kind(corpus, decoherence=1).compare("w0", "w1").contributions,
        apart.compare("w0", "w1").contributions,
    )


def test_a_state_from_an_array():
    matrix = np.array([[2, 1j], [-1j, 2]])
    rho, ket = (
        Density.from_array(matrix, ["up", "down"]),
        Density.from_array([1, 0], ["up", "down"]),
    )
    close(rho.cells().values, matrix / 4)
    assert rho.cells().kets == [("up",), ("down",)]
    close(
        [*rho.eigenvalues, rho.similarity(ket), rho.measure(0, "down").probability],
        [0.75, 0.25, 0.5, 0.5],
    )


ROUNDINGS = {
    "three decimals": lambda matrix: matrix.round(3),
    "six decimals": lambda matrix: matrix.round(6),
    "as printed": lambda matrix: matrix.round(8),
    "single precision": lambda matrix: matrix.astype(np.complex64),
    "three decimals, single": lambda matrix: matrix.round(3).astype(np.complex64),
}


@pytest.mark.parametrize("rounded", ROUNDINGS.values(), ids=ROUNDINGS)
@pytest.mark.parametrize("size", [2, 3, 4, 8, 20])
def test_rounding_in_an_array_is_no_support(size, rounded):
    for seed in range(20):
        numbers = np.random.default_rng(seed).normal(size=(size, size, 2)) @ [1, seed % 2 * 1j]
        axes, half = np.linalg.qr(numbers)[0], size // 2
        rho, sigma = (
            Density.from_array(rounded(part @ part.conj().T / part.shape[1]))
            for part in (axes[:, :half], axes[:, half:])
        )
        assert [len(rho.eigenvalues), len(sigma.eigenvalues)] == [half, size - half]
        assert rho.inclusion(sigma) < 1e-3


@pytest.mark.parametrize(
    ("matrix", "least"),
    [
        (np.diag([0.999, 0.001]), 0.001),
        (np.diag([1 - 1e-9, 1e-9]), 1e-9),
        ([[0.5, 0.499], [0.499, 0.5]], 0.001),
        ([[0.5, 0.4], [0.4, 0.5]], 0.1),
        ([[0.002, 0.001], [0.001, 0.002]], 0.25),
        (np.eye(3) * 1e-200, 1 / 3),
    ],
)
def test_a_small_eigenvalue_that_was_meant_is_kept(matrix, least):
    assert Density.from_array(matrix).eigenvalues[-1] == pytest.approx(least)


def test_a_ket_in_any_of_its_usual_forms():
    ket = np.array([0.6, 0.8j])
    column = qutip.Qobj(ket)
    for form in (ket[:, None], ket[None], column, column.dag(), column.proj(), column.to("csr")):
        close(Density.from_array(form).cells().values, np.outer(ket, ket.conj()))


def test_many_words_are_written_out_from_one_table_of_overlaps():
    model = Model(qviz.sketches(*english().words[300:380], exact=True))
    words = model.corpus.sketched_words
    with mock.patch.object(Space, "overlaps", autospec=True, side_effect=Space.overlaps) as rule:
        matrices = model.matrices(*words)
    assert rule.call_count < 10 * len(words)
    close(np.trace(matrices[3] @ matrices[70]), model.similarity(words[3], words[70]))
    with allowing(Allowance(side=len(matrices[0]))), pytest.raises(QvizError, match="memory"):
        model.matrices(*words)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        ([[1, 2], [0, 1]], "conjugate"),
        ([[1, 2], [2, 1]], "negative"),
        ([[1, 0, 0], [0, 1, 0]], "square"),
        ([0, 0], "not all 0"),
    ],
)
def test_an_array_that_is_no_state_says_why(array, cause):
    with pytest.raises(QvizError, match=cause):
        Density.from_array(array)


@pytest.mark.parametrize("route", ROUTES)
def test_a_rule_of_ones_own_for_alpha(route):
    def rule(subtree):
        return subtree.alpha * (1j if "fast" in subtree.neighbours[1] else 1)

    model = routed(route, corpus_of([CAT, FAST_CAT], [OLD_DOG]), (0, 0, 0), alpha=rule)
    assert [subtree.alpha for subtree in model.subtrees("cat")] == [1, 2j]
    expected = dense.slotwise_similarity(model, "cat", "dog")
    assert abs(expected - 0.029460) > 0.01
    close([model.similarity("cat", "dog"), dict(model.nearest("cat", by="trace"))["dog"]], expected)
    with pytest.raises(QvizError, match="your own rule"):
        model.polynomial("cat", "dog")
