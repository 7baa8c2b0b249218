"""The shortcuts in the figures' data for small words, against the route that any word can take."""

from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qviz.ui.drawing import overlaps
from qviz.ui.drawing.usages import USAGES_SHOWN
from qviz.ui.words.compare.breakdown import breakdown, by_document
from qviz.ui.words.overview.chain import chain
from tests.corpora import random_model

WORDS = ("w0", "w1")
models = st.builds(
    random_model,
    st.integers(0, 10**6),
    st.just("core"),
    st.sampled_from(["paper", "fine"]),
    st.sampled_from([0, 0.6]),
    st.sampled_from([0, 0.3]),
    words=st.sampled_from([4, 9]),
)


@given(models)
def test_usages_by_document_are_those_of_the_comparison(model):
    aligned = model.with_phases([0.0] * len(model.clusters))
    expected = breakdown(aligned, WORDS, "document", aligned.compare(*WORDS, limit=USAGES_SHOWN))
    assert by_document(aligned, WORDS) == expected | {"contributions": None}


@given(models)
@settings(max_examples=15)
def test_dense_and_sparse_matrices_give_the_same_figures(model):
    def figures():
        fresh = model.with_options()
        data = chain(fresh, WORDS, overlaps.core(fresh, WORDS))
        words = data["content"]["words"]
        diagonals = [x for word in words for end in word.pop("diagonal") for x in end]
        return data, diagonals

    with mock.patch("qviz.engine.core.kets.SMALL_MATRIX", 0):
        expected, diagonals = figures()
    assert figures() == (expected, pytest.approx(diagonals))
