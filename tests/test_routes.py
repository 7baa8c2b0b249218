"""The fast routes against the core, and the costs that they are there to bound."""

import sys
import tracemalloc
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import qviz
from qviz import Model, QvizError
from qviz.engine import WordModel, probe_phases
from qviz.engine.core.clusters import PAPER_CLUSTERS, PAPER_PHASES, relation_slots
from qviz.engine.core.density import DensityMatrix, Occurrences, trace
from qviz.engine.core.space import Space
from qviz.engine.core.subtrees import neighbours
from qviz.engine.fast import contraction, kets
from qviz.support.allowance import Allowance, allowing
from tests import dense
from tests.corpora import ROUTES, corpus_of, random_model, routed


def close(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-9)


def dogs(verbs, copies=1):
    return corpus_of(*([f"dog/NOUN/2/nsubj {verb}/VERB/0/root"] for verb in verbs * copies))


def test_rare_words_take_the_core_however_long_the_text():
    model, files = Model(dogs([f"v{n % 20}" for n in range(20 * Model.core_subtrees)])), set()
    sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
    try:
        assert model.similarity("v1", "v2") == pytest.approx(1)
    finally:
        sys.setprofile(None)
    engine = Path(qviz.engine.__file__).parent
    used = {file.relative_to(engine).parts[0] for file in files if engine in file.parents}
    assert used == {"model.py", "core"}


def test_the_core_alone_reaches_the_papers_number(jaguar):
    graph, slot_of = jaguar.graph, relation_slots(jaguar.graph, PAPER_CLUSTERS)
    space = Space(graph.words, len(graph.words), PAPER_CLUSTERS)

    def rho(word):
        links = graph.links_of(graph.word_ids[word])
        found = Occurrences.of(jaguar, neighbours(graph, links, slot_of, space.size), space)
        return DensityMatrix.of(word, found.document_kets(found.subtree_kets(PAPER_PHASES)))

    close([rho("jaguar").z, trace(rho("jaguar"), rho("elephant"))], [7, 1 / 21])


def empty_slot_apart(self, bras, kets):
    return 1.0 * (bras[:, None] == kets)


def two_words_alike(self, bras, kets, usual=Space.overlaps):
    return usual(self, bras, kets) + 0.5 * (bras[:, None] + kets == 5) * (bras[:, None] * kets == 6)


def longer_kets(self, bras, kets, usual=Space.overlaps):
    return usual(self, bras, kets) + 0.5


@pytest.mark.parametrize("rule", [empty_slot_apart, two_words_alike, longer_kets])
def test_a_changed_rule_reaches_every_number(rule, monkeypatch):
    def numbers(route):
        return everything(random_model(3, route, words=6, documents=25))

    before = numbers("fast")
    monkeypatch.setattr(Space, "overlaps", rule)
    close(numbers("fast"), numbers("core"))
    assert abs(numbers("fast")[0] - before[0]) > 1e-4
    rho = random_model(3, "fast", words=6, documents=25).density("w0")
    close(
        rho.outcomes(0)["w2"],
        rho.measure(0, "w2").probability * (1.5 if rule is longer_kets else 1),
    )


def test_a_changed_rule_is_refused_by_name_where_it_cannot_apply(jaguar, monkeypatch):
    monkeypatch.setattr(Space, "overlaps", two_words_alike)
    model = Model(dogs([f"v{n}" for n in range(100)]))
    with allowing(Allowance(side=90)), pytest.raises(QvizError, match=r"Space\.overlaps"):
        model.similarity("dog", "dog")
    with pytest.raises(QvizError, match=r"Space\.overlaps"):
        qviz.total_probability(Model(jaguar).density("jaguar"), "verbs", None)


def everything(model):
    rho, sigma = model.density("w0"), model.density("w1")
    leading, seen = rho.usages("eigen", 2), rho.measure(0, {"w1": 1, None: 1j}).state
    groups = [state.grouped(state.documents % 3) for state in (rho, sigma)]
    return [
        model.similarity("w0", "w1"),
        *model.polynomial("w0", "w1")(probe_phases(len(model.clusters), 3)),
        rho.purity,
        rho.z,
        *rho.eigenvalues,
        rho.fidelity(sigma),
        rho.trace_distance(sigma),
        *leading.kets.overlaps(rho.kets).ravel(),
        *model.compare("w0", "w1", "document", 3).contributions.ravel(),
        *model.compare("w0", "w1", "eigen", 3).contributions.ravel(),
        *groups[0].kets.traces(groups[1].kets, groups[0].usage_of, groups[1].usage_of).ravel(),
        *(score for by in ("trace", "likeness") for _, score in model.nearest("w0", by=by)),
        *(each.high for each in model.sensitive_pairs()),
        *rho.outcomes(0).values(),
        *rho.reduced(0).eigenvalues,
        seen.similarity(sigma),
    ]


@given(
    st.integers(0, 10**6),
    st.sampled_from(["paper", "fine"]),
    st.sampled_from([0, 0, 0.6]),
    st.sampled_from([0, 0, 0.3, 1]),
    st.sampled_from([0, 20, 500]),
)
@settings(max_examples=15)
def test_the_routes_agree(seed, preset, overlap, decoherence, small):
    def model(route):
        return random_model(seed, route, preset, overlap, decoherence, words=6, documents=25)

    expected = everything(model("core"))
    with (
        mock.patch.multiple(
            contraction, DIRECT_OVERLAPS=small, MEETINGS_PER_PAIR=small, _PRODUCTS_AT_ONCE=3_000
        ),
        mock.patch.multiple(kets, DENSE_SPECTRUM=small, _OVERLAPS_AT_ONCE=3_000, _TERMS_AT_ONCE=40),
    ):
        close(everything(model("fast")), expected)


@pytest.mark.parametrize("overlap", [0, 0.6])
def test_a_rare_word_meets_a_frequent_one(overlap):
    def model(route):
        return random_model(1, route, overlap=overlap, words=6, documents=25)

    expected, mixed = everything(model("core")), model("core")
    with mock.patch.object(mixed, "core_subtrees", 0):
        mixed.occurrences("w1")
    assert type(mixed.density("w0").kets) is not type(mixed.density("w1").kets)
    close(everything(mixed), expected)


@pytest.mark.parametrize("extra", [0, 1])
def test_nothing_changes_at_the_size_that_chooses_the_route(extra):
    verbs = [f"v{n % 7}" for n in range(Model.core_subtrees + extra)]
    model = Model(dogs(verbs))
    assert isinstance(model.density("dog").kets, kets.LongKets) == bool(extra)
    shares = np.unique(verbs, return_counts=True)[1] / len(verbs)
    close(model.similarity("dog", "dog"), shares @ shares)
    close(model.density("dog").eigenvalues, sorted(shares, reverse=True))


def test_a_breakdown_with_tied_eigenvalues_adds_up():
    grid = Model(dogs(["bark", "run", "eat"], 167)).compare("dog", "dog", "eigen", 6)
    close(grid.contributions, np.eye(3) / 9)


@pytest.mark.parametrize("repeated", [0, 3])
def test_tied_eigenvectors_of_a_frequent_word_follow_the_documents(repeated):
    verbs = [f"v{n}" for n in range(600)]
    model = Model(dogs(verbs + verbs[100 : 100 + repeated]))
    grid = model.compare("dog", "dog", "eigen", 6)
    close(grid.contributions.sum(), model.similarity("dog", "dog"))
    close(grid.first.kets.overlaps(grid.first.kets), np.diag(grid.first.probabilities))
    assert (abs(grid.first.coefficients.toarray()) > 0.1).argmax(axis=1).tolist() == [
        *range(100, 100 + repeated),
        *range(6 - repeated),
    ]


def peak(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kinds", [3, 10**6])
def test_memory_follows_the_text_and_not_its_square(kinds):
    def work(count):
        corpus = corpus_of(
            *(
                [
                    f"a{n % kinds}/ADJ/2/amod dog/NOUN/3/nsubj run/VERB/0/root",
                    "cat/NOUN/2/nsubj run/VERB/0/root",
                ]
                for n in range(count)
            )
        )
        model = Model(corpus, (0, 0, 0))
        return peak(
            lambda: (
                model.nearest("run", min_frequency=1),
                model.nearest("dog"),
                model.compare("dog", "cat", "eigen", 6),
            )
        )

    assert work(6_000) < 12 * work(600)


def test_the_entropy_of_many_like_documents_needs_no_large_matrix():
    with allowing(Allowance(side=10)):
        close(Model(dogs(["bark", "run"], 2_000)).density("dog").entropy, 1)


@pytest.mark.parametrize("route", ROUTES)
def test_long_lists_of_neighbours_are_never_multiplied_out(route):
    labels = ("nsubj", "dobj", "amod", "advmod", "compound", "nummod", "obl", "xcomp")
    spec = "cat/NOUN/0/root " + " ".join(f"n{n}/NOUN/1/{x}" for x in labels for n in range(20))
    model = routed(route, corpus_of([spec], ["cat/NOUN/0/root n1/NOUN/1/dobj"]), clusters="fine")
    rho = model.density("cat")
    assert rho.purity == pytest.approx(dense.slotwise_similarity(model, "cat", "cat"))
    assert rho.measure("subjects", "n3").probability == pytest.approx(1 / 20)
    assert model.nearest("cat")
    assert repr(rho).startswith("ρ_cat = ")
    assert "rho" in rho._repr_latex_()
    assert model.subtrees("cat")[0]._repr_latex_() is None
    with pytest.raises(QvizError, match="multiplies out to 25,600,000,000 rows"):
        rho.cells(5)


def test_what_is_too_large_is_refused_by_its_limit():
    model = Model(dogs([f"v{n}" for n in range(700)]))
    rho = model.density("dog")
    asks = (lambda: rho.entropy, lambda: rho.fidelity(rho), lambda: model.matrices("dog"))
    with allowing(Allowance(side=650)):
        for ask in (
            *asks,
            lambda: model.with_options(overlap=1, vectors={"dog": [1]}).density("dog"),
        ):
            with pytest.raises(QvizError, match="650"):
                ask()


def test_long_work_can_be_stopped():
    def stop():
        raise TimeoutError

    rho = Model(dogs([f"v{n}" for n in range(700)])).density("dog")
    with allowing(Allowance(between_steps=stop)), pytest.raises(TimeoutError):
        rho.usages("eigen", 3)


@pytest.mark.parametrize("kind", [Model, qviz.LatentModel])
def test_copies_at_other_phases_share_nothing_that_depends_on_them(jaguar, kind):
    model = kind(jaguar)
    turned = model.with_phases(model.phases)
    assert turned.occurrences("jaguar") is model.occurrences("jaguar")
    assert turned.density("jaguar") is not model.density("jaguar")


@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 0.6]),
    st.sampled_from([0, 0.3, 1]),
    st.sampled_from(
        [PAPER_PHASES, (0, np.pi, 0), (0, np.pi, np.pi), (0, 2 * np.pi / 3, -2 * np.pi / 3)]
    ),
)
def test_a_word_has_a_state_if_its_density_can_be_made(seed, overlap, decoherence, phases):
    model = random_model(seed, "core", "paper", overlap, decoherence, words=9).with_phases(phases)
    for word in model.corpus.graph.words:
        assert model.has_state(word) == WordModel.has_state(model, word)


def test_a_word_that_is_alone_or_has_cancelled_out_has_no_state():
    text = ["old/ADJ/2/amod dog/NOUN/3/nsubj run/VERB/0/root", "cat/NOUN/0/root"]
    model = Model(corpus_of(text), (0, np.pi, 0))
    words = ["dog", "cat", "unknown", "run", "Old"]
    assert [*map(model.has_state, words)] == [False, False, False, True, True]
    assert model.with_phases((0, 0, 0)).has_state("dog")


@given(st.integers(0, 10**6), st.sampled_from([0, 0.6]), st.sampled_from([0, 0.3]))
@settings(max_examples=15)
def test_small_dense_matrices_and_batched_phases_change_no_number(seed, overlap, decoherence):
    def numbers():
        model = random_model(seed, "core", "paper", overlap, decoherence)
        rho, sigma = model.density("w0"), model.density("w1")
        ranges = [each[1:] for each in model.sensitive_pairs()]
        return [*rho.kets.overlaps(sigma.kets).ravel(), *np.ravel(ranges)]

    with (
        mock.patch("qviz.engine.core.kets.SMALL_MATRIX", 0),
        mock.patch("qviz.engine.fast.pairs._OVERLAPS_AT_ONCE", 0),
    ):
        expected = numbers()
    close(numbers(), expected)
