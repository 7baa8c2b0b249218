"""The latent model, against its definition written out one neighbour at a time."""

import math
from collections import Counter

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

import qviz
from qviz.corpus.formats import archive
from qviz.engine.behind_a_cell import opened
from qviz.engine.fast.channels import Channels
from qviz.engine.latent import cooccurrence, prepare, search
from qviz.engine.latent.vectors import word_vectors
from qviz.engine.latent.weights import OWN_WEIGHT, REACH
from qviz.support.resources import ROOT
from tests.corpora import corpus_of, random_corpus, random_phases
from tests.topics import TOPICS, topical_corpus


def literal_kets(model, word):
    corpus, graph = model.corpus, model.corpus.graph
    vector = dict(zip(graph.words, word_vectors(corpus).astype(float), strict=False))
    chance = {v: graph.counts[graph.word_ids[v]] ** 0.75 for v in vector}
    paper = qviz.Model(corpus, clusters=dict(model.clusters[:-2]), vocabulary_size=10**6)
    entries = []
    for subtree in paper.subtrees(word):
        start, end = corpus.sentence_starts[subtree.sentence : subtree.sentence + 2]
        near = [at for at in range(start, end) if abs(at - start - subtree.position) <= REACH]
        window = [graph.words[graph.word_of[at]] for at in near if graph.word_of[at] >= 0]
        for k, words in enumerate([*subtree.neighbours, window]):
            entries += [(subtree.document, k, v) for v in words if v != word and v in vector]
    counts, totals = Counter(e[1:] for e in entries), Counter(e[1] for e in entries)
    turn, kets = np.exp(1j * np.array(model.phases)), []
    for document in dict.fromkeys(subtree.document for subtree in paper.subtrees(word)):
        plain = turned = np.zeros(word_vectors(corpus).shape[1])
        for k, v in (entry[1:] for entry in entries if entry[0] == document):
            pmi = math.log(counts[k, v] / totals[k] / (chance[v] / sum(chance.values())))
            term = max(pmi, 0) / counts[k, v] ** 0.5 * vector[v]
            plain, turned = plain + term, turned + turn[k] * term
        own = OWN_WEIGHT * turn[-1] * vector[word] if word in vector else 0
        kets.append(own + turned / (np.linalg.norm(plain) or 1))
    return np.array(kets)


def literal_density(model, word):
    rho = sum(np.outer(ket, ket.conj()) for ket in literal_kets(model, word))
    return rho / np.trace(rho).real


@pytest.fixture(scope="module")
def topical():
    return qviz.LatentModel(topical_corpus())


@pytest.mark.parametrize("documents", [3, 150])  # fewer and more than there are dimensions
@pytest.mark.parametrize("clusters", ["paper", "fine"])
@pytest.mark.parametrize("seed", range(3))
def test_every_path_gives_the_literal_trace(seed, clusters, documents):
    corpus = random_corpus(seed, words=12, documents=documents, length=12)
    model = qviz.LatentModel(corpus, clusters=clusters)
    for turned in (model, model.with_phases(random_phases(seed, len(model.clusters)))):
        rho, sigma = literal_density(turned, "w0"), literal_density(turned, "w1")
        trace = pytest.approx(np.trace(rho @ sigma).real, rel=1e-5)
        state = turned.density("w0")
        assert np.allclose(turned.matrices("w0")[0], rho, atol=1e-6)
        assert turned.similarity("w0", "w1") == trace
        assert model.polynomial("w0", "w1")(turned.phases) == trace
        assert state.similarity(turned.density("w1")) == trace
        assert dict(turned.nearest("w0", 20, by="trace"))["w1"] == trace
        values = np.linalg.eigvalsh(rho)[::-1][: len(state.eigenvalues)]
        assert state.eigenvalues == pytest.approx(values, abs=1e-6)
        eigen = state.usages("eigen")
        assert np.allclose(eigen.kets.overlaps(eigen.kets), np.diag(eigen.probabilities))
        for by, limit in [("document", None), ("document", 2), ("eigen", None), ("eigen", 2)]:
            total = turned.compare("w0", "w1", by, limit).contributions.sum()
            assert total == pytest.approx(turned.similarity("w0", "w1"), rel=1e-9)
        assert len(turned.polynomial("w0", "w1").effective) == len(model.clusters)


def test_the_pages_calls_agree_with_each_other():
    corpus = random_corpus(1, words=12, documents=6, length=8)
    model = qviz.LatentModel(corpus, random_phases(1, 5))
    rho, sigma, vectors = model.density("w0"), model.density("w1"), word_vectors(corpus)

    def written(words):
        return vectors[[model.vocabulary.index(next(filter(None, row))) for row in words]]

    cells = rho.cells()
    assert np.allclose(written(cells.kets).T @ cells.values @ written(cells.bras), rho.kets.matrix)
    cells = rho.product(sigma)
    product = written(cells.kets).T @ cells.values @ written(cells.bras)
    assert np.allclose(product, rho.kets.matrix @ sigma.kets.matrix)

    sums = dict.fromkeys(rho.documents.tolist(), 0)
    for subtree in model.subtrees("w0"):
        amplitudes, rows = zip(*subtree.ket.terms(), strict=True)
        sums[subtree.document] += np.array(amplitudes) @ written(rows)
    assert np.allclose(list(sums.values()), literal_kets(model, "w0"), atol=1e-5)

    grid = model.compare("w0", "w1")
    _, _, terms, _, amplitude, *_ = opened(model, ("w0", "w1"), grid, (0, 0), 1, 1000)
    assert sum(term.value for term in terms) == pytest.approx(amplitude)
    assert abs(amplitude) ** 2 == pytest.approx(grid.contributions[0, 0])
    assert 0 < model.count_cosine("w0", "w1") <= 1
    assert model.sensitive_pairs(2)[0].high > 0
    assert repr(rho).startswith("ρ_w0")


def test_channels_written_out_give_the_general_sums(topical):
    bank, river = (Channels(topical.occurrences(word)) for word in ("bank", "river0"))
    general, ours = bank.polynomial(river), topical.polynomial("bank", "river0")
    assert np.allclose(ours.tensor, general.tensor)
    assert np.allclose(ours.norms[0].matrix, general.norms[0].matrix)


def test_words_that_never_share_a_neighbour_can_be_alike(topical):
    assert topical.similarity("river0", "river1") > 2 * topical.similarity("river0", "money1")


def test_eigen_usages_tell_the_senses_apart(topical):
    sense = topical.axes("bank", words=4)[1]
    ends = [{word.rstrip("0123456789") for word in end} for end in (sense.words, sense.opposite)]
    assert sorted(map(sorted, ends)) == [["money"], ["river"]]


@pytest.mark.parametrize("by", ["likeness", "trace"])
@pytest.mark.parametrize("phases", [(0,) * 5, (0, 0, 0, 0, math.pi), random_phases(0, 5)])
def test_the_shortlist_finds_the_exact_nearest_words(topical, phases, by, monkeypatch):
    model, words = topical.with_phases(phases), [f"{topic}1" for topic in TOPICS]
    quick = [dict(model.nearest(word, 5, by=by)) for word in words]
    monkeypatch.setattr(search, "EXHAUSTIVE", 10**6)
    exact = [dict(model.nearest(word, 5, by=by)) for word in words]
    assert sum(len(a.items() & b.items()) for a, b in zip(quick, exact, strict=True)) >= 28


def test_a_word_without_a_vector_has_a_state_from_its_neighbours(monkeypatch):
    monkeypatch.setattr("qviz.engine.latent.vectors._MAX_WORDS", 8)
    model = qviz.LatentModel(random_corpus(0, words=12, documents=20), random_phases(0, 5))
    rare = model.corpus.graph.words[-1]
    assert np.allclose(model.matrices(rare)[0], literal_density(model, rare), atol=1e-6)
    assert model.axes(rare)
    assert model.nearest(rare)


def test_a_script_on_many_threads_gets_the_vectors_of_the_app_on_one():
    town, found = ROOT / "sample_corpora" / "town-and-country.conllu", []
    for threads in (1, 2):
        with threadpool_limits(threads):
            found.append(word_vectors(qviz.read(town)))
    np.testing.assert_array_equal(*found)


def test_prepared_arrays_are_seeded_and_saved(tmp_path):
    first, second = random_corpus(0, words=30, documents=20), random_corpus(0, 30, 20)
    prepare(first)
    archive.save(first, tmp_path / "saved.qviz")
    prepare(second)
    saved = qviz.read(tmp_path / "saved.qviz").derived
    assert saved.keys() == second.derived.keys()
    assert all(np.array_equal(saved[name], second.derived[name]) for name in saved)


@pytest.mark.parametrize(
    "specs",
    [["the/DET/0/root"], ["cat/NOUN/0/root"], ["cat/NOUN/0/root", "dog/NOUN/0/root"]],
)
def test_a_corpus_with_no_neighbours_builds_and_is_refused_in_words(specs):
    corpus = corpus_of(*([spec] for spec in specs))
    prepare(corpus)
    with pytest.raises(qviz.QvizError, match=r"add (more text|a sentence)"):
        qviz.LatentModel(corpus).density("cat")


def test_toy_text_works_and_partial_traces_say_why_not(jaguar):
    model = qviz.LatentModel(jaguar)
    assert 0 < model.similarity("jaguar", "elephant") < 1
    assert not model.has_slots
    with pytest.raises(qviz.QvizError, match="one shared space"):
        model.density("jaguar").negativity("verbs")
    with pytest.raises(qviz.QvizError, match="different models"):
        model.density("jaguar").similarity(qviz.Model(jaguar).density("jaguar"))
    with pytest.raises(qviz.QvizError, match="there are 5"):
        qviz.LatentModel(jaguar, (0, 0, 0))


def test_window_counts_are_the_literal_ones(monkeypatch):
    monkeypatch.setattr(cooccurrence, "_ENTRIES_AT_ONCE", 50)
    corpus = random_corpus(0, words=9, documents=8)
    literal, words = np.zeros((9, 9)), corpus.graph.word_of
    documents = corpus.document_of(np.arange(len(words)))
    for i, j in np.ndindex(len(words), len(words)):
        if 0 < abs(i - j) <= 2 and documents[i] == documents[j]:
            literal[words[i], words[j]] += 1 / abs(i - j)
    counts = cooccurrence.window_counts(corpus, 8, 6, (1, 0.5))
    assert np.allclose(counts.toarray(), literal[:8, :6])

    literal = literal[:8, :6]
    context = literal.sum(axis=0) ** 0.75
    ratio = literal / literal.sum(axis=1, keepdims=True) / (context / context.sum())
    weights = cooccurrence.positive_pmi(counts)
    assert np.allclose(weights.toarray(), np.log(np.maximum(ratio, 1)), atol=1e-6)
    values = np.linalg.svd(weights.toarray(), compute_uv=False)
    assert cooccurrence.truncated_svd(weights, 3)[0] == pytest.approx(values[:3], rel=1e-4)
