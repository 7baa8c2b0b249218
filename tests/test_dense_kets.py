"""Sums of word vectors, against the same states as plain arrays."""

import numpy as np
import pytest

from qviz import Density
from qviz.engine.dense import VectorKets

SOURCE = object()
AXES = ["x", "y", "z", "blick", "wug"]
VECTORS = {"dog": [1, 0, 0], "puppy": [0.8, 0.6, 0], "cat": [0, 0.6, 0.8]}


def both_ways(words, amplitudes):
    vectors = np.array([VECTORS.get(word, [0, 0, 0]) for word in words], float)
    kets = amplitudes @ np.hstack([vectors, np.array(words)[:, None] == AXES[3:]])
    state = Density.of("ours", VectorKets.of(SOURCE, words, vectors, amplitudes))
    return state, Density.from_array(kets.T @ kets.conj(), AXES)


@pytest.mark.parametrize("seed", range(12))
def test_every_measure_is_that_of_the_written_matrix(seed):
    chance = np.random.default_rng(seed)
    states = []
    for count in chance.integers(1, 9, 2):
        words = chance.choice([*VECTORS, *AXES[3 : 3 + seed % 3]], 4).tolist()
        states.append(both_ways(words, chance.normal(size=(count, 4, 2)) @ [1, 1j]))
    (rho, plain_rho), (sigma, plain_sigma) = states
    rho, plain_rho = Density.mix([rho, sigma]), Density.mix([plain_rho, plain_sigma])
    assert rho.eigenvalues == pytest.approx(plain_rho.eigenvalues)
    for measure in (Density.similarity, Density.likeness, Density.fidelity, Density.inclusion):
        assert measure(rho, sigma) == pytest.approx(measure(plain_rho, plain_sigma))


def test_a_repeated_word_is_one_row():
    rho, _ = both_ways(["dog", "wug", "dog"], np.array([[1, 1j, 1]]))
    assert rho.cells().kets == [("dog",), ("wug",)]
    assert rho.cells().values == pytest.approx(np.array([[4, -2j], [2j, 1]]) / 5)
    assert "|wug⟩" in repr(rho)
