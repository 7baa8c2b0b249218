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
from qviz.engine import Density, probe_phases
from qviz.engine.fast import contraction, kets
from qviz.engine.model import CORE_WORDS
from qviz.support.allowance import Allowance, allowing
from tests import dense
from tests.corpora import ROUTES, corpus_of, random_model, routed


def close(actual, expected):
    assert_allclose(actual, expected, rtol=0, atol=1e-9)


def dogs(verbs, copies=1):
    return corpus_of(*([f"dog/NOUN/2/nsubj {verb}/VERB/0/root"] for verb in verbs * copies))


def test_a_toy_similarity_builds_both_states_in_the_core(jaguar):
    model, files = Model(jaguar), set()
    with mock.patch("qviz.engine.model.Density", wraps=Density) as built:
        sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
        try:
            model.similarity("jaguar", "elephant")
        finally:
            sys.setprofile(None)
    engine = Path(qviz.engine.__file__).parent
    assert {f.relative_to(engine).parts[0] for f in files if engine in f.parents} == {
        "model.py",
        "core",
    }
    assert [call.args[0] for call in built.call_args_list] == ["jaguar", "elephant"]


def test_the_core_is_an_evening_of_reading():
    files = (Path(qviz.engine.__file__).parent / "core").glob("*.py")
    assert sum(len(file.read_text().splitlines()) for file in files) <= 700


def test_the_overlap_of_two_slots_is_changed_in_one_place(jaguar, monkeypatch):
    def orthogonal(self, bras, kets):
        return 1.0 * (bras[:, None] == kets)

    monkeypatch.setattr("qviz.engine.core.space.Space.overlaps", orthogonal)
    model = Model(jaguar)
    rho = model.density("jaguar")
    assert rho.cross_share == 0
    close(rho.measure("nouns", "my").probability, 2 / 7)
    close(rho.outcomes("nouns")["my"], 2 / 7)
    assert model.similarity("buy", "like") == model.polynomial("buy", "like")(model.phases) > 0
    assert model.polynomial("nice", "jaguar").is_zero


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
        mock.patch.multiple(kets, DENSE_SPECTRUM=small, _OVERLAPS_AT_ONCE=3_000, _KETS_AT_ONCE=40),
    ):
        close(everything(model("fast")), expected)


@pytest.mark.parametrize("extra", [0, 1])
def test_nothing_changes_at_the_size_that_chooses_the_route(extra):
    verbs = [f"v{n % 7}" for n in range(CORE_WORDS // 2 + extra)]
    model = Model(dogs(verbs))
    assert isinstance(model.density("dog").kets, kets.SparseKets) == bool(extra)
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
