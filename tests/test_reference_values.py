"""The worked examples of the paper, and a second one that needs w∅ to overlap with words."""

from cmath import exp
from math import pi, sqrt

import pytest
from pytest import approx  # noqa: PT013

from qviz import Model
from tests.corpora import CAT, FAST_CAT, OLD_DOG, corpus_of


def test_vocabulary(jaguar):
    assert Model(jaguar).vocabulary == (
        *("jaguar", "two", "angry", "elephant", "see"),
        *("buy", "like", "my", "new", "nice", "run"),
    )


def test_subtrees(jaguar):
    subtrees = Model(jaguar).subtrees("jaguar")
    assert [(s.document, s.neighbours) for s in subtrees] == [
        (0, (("see",), ("angry",), ("two",))),
        (1, (("buy",), ("nice", "new"), ())),
        (1, (("like",), (), ("my",))),
    ]
    assert [s.alpha for s in subtrees] == approx([exp(1j * pi / 4), sqrt(2), sqrt(2) * 1j])


def test_densities(jaguar):
    model = Model(jaguar)
    rho = model.density("jaguar")
    assert (rho.z, model.density("elephant").z) == approx((7, 3))
    assert rho.eigenvalues == approx([6 / 7, 1 / 7])
    assert rho.purity == approx(37 / 49)
    assert rho.entropy == approx(0.591673, abs=1e-6)
    assert model.similarity("jaguar", "jaguar") == approx(37 / 49)


@pytest.mark.parametrize(
    ("word", "ket", "bra", "value"),
    [
        ("jaguar", ("like", None, "my"), ("buy", "nice", None), 2j / 7),
        ("elephant", ("run", None, "two"), ("see", "angry", "two"), (1 + 1j) / 3),
    ],
)
def test_rows_are_kets_and_columns_are_bras(jaguar, word, ket, bra, value):
    cells = Model(jaguar).density(word).cells()
    assert cells.values[cells.kets.index(ket), cells.bras.index(bra)] == approx(value)


@pytest.mark.parametrize(
    ("phases", "value"),
    [
        (None, 1 / 21),
        ((0, 0, 0), 27 / 91),
        ((0, pi, 0), 1 / 25),
        ((0, 0, pi), 1 / 9),
        ((0, 2 * pi / 3, 4 * pi / 3), 0),
    ],
)
def test_similarity(jaguar, phases, value):
    assert Model(jaguar, phases).similarity("jaguar", "elephant") == approx(value, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("cats", "phases", "value"),
    [
        ([[CAT, FAST_CAT]], (0, 0, 0), 0.029460),
        ([[CAT, FAST_CAT]], (0, pi / 2, 0), 0.051355),
        ([[CAT], [FAST_CAT]], (0, 0, 0), 1 / 25),
        ([[CAT], [FAST_CAT]], (0, pi / 2, 0), 1 / 15),
    ],
)
def test_an_empty_slot_overlaps_every_word(cats, phases, value):
    model = Model(corpus_of(*cats, [OLD_DOG]), phases)
    assert model.similarity("cat", "dog") == approx(value, abs=5e-7)


def test_cross_terms_share_of_the_trace():
    model = Model(corpus_of([CAT, FAST_CAT], [OLD_DOG]), (0, 0, 0))
    assert 1 - model.density("cat").cells().values.trace() == approx(0.263499, abs=5e-7)


def test_separate_subtrees_act_as_separate_documents():
    model = Model(corpus_of([CAT, FAST_CAT], [OLD_DOG]), (0, 0, 0), separate_subtrees=True)
    assert model.similarity("cat", "dog") == approx(1 / 25)
