"""Laws and slow transcriptions, on seeded random corpora."""

import numpy as np
import pytest
import qutip
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from qviz import Corpus, Model, QvizError
from qviz.engine import probe_phases
from qviz.engine.behind_a_cell import opened
from tests import dense
from tests.corpora import ROUTES, random_model

SMALL_PRESETS = ("paper", "heads", "dependents-2", "both-1", "both-2", "both-3")


seeds, routes = st.integers(0, 10**6), st.sampled_from(list(ROUTES))
dials = st.sampled_from([0, 0, 0.4, 1])  # of λ and of γ
models = st.builds(random_model, seeds, routes, st.sampled_from(SMALL_PRESETS), dials, dials)


def close(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-10)


@given(models)
def test_rho_is_a_density_matrix(model):
    rho = dense.operator_of(model, model.density("w0").cells())
    close(rho, rho.conj().T)
    close(np.trace(rho), 1)
    assert np.linalg.eigvalsh(rho).min() > -1e-12


@given(models)
def test_agrees_with_the_dense_equations(model):
    rho, sigma = dense.density(model, "w0"), dense.density(model, "w1")
    ours = model.density("w0")
    close(dense.operator_of(model, ours.cells()), rho)
    close(model.similarity("w0", "w1"), np.trace(rho @ sigma))
    close(ours.purity, np.trace(rho @ rho))
    close(ours.eigenvalues, np.linalg.eigvalsh(rho)[::-1][: len(ours.eigenvalues)])
    close(ours.eigenvalues.sum(), 1)
    close(dense.operator_of(model, ours.product(model.density("w1")), ("w0", "w1")), rho @ sigma)
    for subtree in model.subtrees("w0"):
        close(dense.ket_vector(model, subtree.ket), dense.subtree_ket(model, subtree))


@given(st.builds(random_model, seeds, routes, st.sampled_from(SMALL_PRESETS)))
def test_agrees_with_qutip(model):
    rho, sigma = (
        sum(qutip.Qobj(ket).proj() for ket in dense.document_kets(model, word))
        for word in ("w0", "w1")
    )
    rho, sigma = rho / rho.tr(), sigma / sigma.tr()
    close(model.similarity("w0", "w1"), (rho * sigma).tr())
    close(model.density("w0").purity, rho.purity())
    close(model.density("w0").entropy, qutip.entropy_vn(rho, base=2))


@given(seeds, routes, st.sampled_from(["fine", "subject-object"]))
def test_many_clusters_agree_with_slot_by_slot_overlaps(seed, route, preset):
    model = random_model(seed, route, preset, length=9)
    expected = dense.slotwise_similarity(model, "w0", "w1")
    assert model.similarity("w0", "w1") == pytest.approx(expected, rel=1e-10)


@given(models, st.floats(-7, 7))
def test_symmetric_and_unchanged_by_a_common_phase(model, shift):
    value = model.similarity("w0", "w1")
    close(model.similarity("w1", "w0"), value)
    close(
        model.with_phases([theta + shift for theta in model.phases]).similarity("w0", "w1"), value
    )


@given(seeds, st.permutations(range(4)))
def test_unchanged_by_document_order(seed, order):
    model = random_model(seed)
    documents = list(model.corpus.documents())
    shuffled = Model(Corpus.of(documents[index] for index in order), model.phases)
    close(shuffled.similarity("w0", "w1"), model.similarity("w0", "w1"))
    close(shuffled.density("w0").eigenvalues, model.density("w0").eigenvalues)


@given(models, st.sampled_from(["document", "eigen"]), st.sampled_from([None, 1, 2]))
def test_breakdowns_add_up(model, by, limit):
    grid = model.compare("w0", "w1", by, limit)
    close(grid.contributions.sum(), model.similarity("w0", "w1"))
    u, v = (
        dense.mixture(dense.ket_vectors(model, side.kets, word)[side.usage_of == 0])
        for side, word in ((grid.first, "w0"), (grid.second, "w1"))
    )
    close(np.trace(u), grid.first.probabilities[0])
    close(grid.contributions[0, 0], np.trace(u @ v))
    _, _, terms, _, amplitude, *_ = opened(model, ("w0", "w1"), grid, (0, 0), 1, 10_000)
    assert (amplitude is None) == (by == "document" and 0 < model.decoherence < 1)
    if amplitude is not None:
        close(sum(term.value for term in terms), amplitude)
        close(abs(amplitude) ** 2, grid.contributions[0, 0])


@given(models)
def test_a_remainder_keeps_totals_true(model):
    rho, sigma = model.density("w0"), model.density("w1")
    cells = rho.cells(limit=2)
    close(np.trace(cells.values) + cells.remainder, np.trace(rho.cells().values))
    product = rho.product(sigma, limit=2)
    close(
        np.trace(dense.operator_of(model, product, ("w0", "w1"))) + product.remainder,
        rho.similarity(sigma),
    )
    whole, cut = model.compare("w0", "w1"), model.compare("w0", "w1", limit=1)
    row = whole.first.probabilities.argmax()
    close(cut.contributions[0].sum(), whole.contributions[row].sum())


@given(models)
def test_eigen_usages_are_eigenvectors(model):
    rho, usages = dense.density(model, "w0"), model.density("w0").usages("eigen")
    vectors = dense.ket_vectors(model, usages.kets) / usages.probabilities[:, None] ** 0.5
    close(vectors.conj() @ vectors.T, np.eye(len(usages)))
    close(rho @ vectors.T, vectors.T * usages.probabilities)


@given(models, st.sampled_from(["trace", "likeness"]))
def test_nearest_words_agree_with_one_comparison_at_a_time(model, by):
    expected = {}
    for word in set(model.vocabulary) - {"w0"}:
        try:
            purities = model.density(word).purity * model.density("w0").purity
        except QvizError:
            continue
        if score := model.similarity("w0", word):
            expected[word] = score / purities**0.5 if by == "likeness" else score
    found = model.nearest("w0", by=by)
    assert dict(found) == pytest.approx(expected, abs=1e-10)
    close([score for _, score in found], sorted(expected.values(), reverse=True))


@given(models)
def test_sensitive_pairs_report_ranges_that_the_model_gives(model):
    probes = probe_phases(len(model.clusters))
    found = model.sensitive_pairs(among=[("w0", "w0"), ("w0", "w1"), ("w1", "w1")])
    assert len(found) == 2 + (not model.polynomial("w0", "w1").is_zero)
    for words, low, high in found + model.sensitive_pairs():
        values = [model.with_phases(phases).similarity(*words) for phases in probes]
        close((low, high), (min(values), max(values)))
