"""The paper's equations, transcribed literally on the whole |V|^K space."""

from functools import reduce

import numpy as np


def slot_vector(model, words):
    size = len(model.vocabulary)
    if not words:
        return np.ones(size) / np.sqrt(size)
    return sum(np.eye(size)[model.vocabulary.index(word)] for word in words)


def row_vector(model, words):
    return reduce(np.kron, [slot_vector(model, [word] if word else []) for word in words])


def ket_vector(model, ket):
    zero = np.zeros(len(model.vocabulary) ** len(model.clusters))
    return sum((amplitude * row_vector(model, words) for amplitude, words in ket.terms()), zero)


def subtree_ket(model, subtree):
    """Equation 14."""
    pairs = zip(model.phases, subtree.neighbours, strict=True)
    alpha = sum(np.exp(1j * theta) for theta, words in pairs if words)
    return alpha * reduce(np.kron, [slot_vector(model, words) for words in subtree.neighbours])


def document_kets(model, word):
    kets = {}
    for subtree in model.subtrees(word):
        if any(subtree.neighbours):
            kets[subtree.document] = kets.get(subtree.document, 0) + subtree_ket(model, subtree)
    return list(kets.values())


def density(model, word):
    """Equation 15, summed over documents and normalised."""
    rho = sum(np.outer(ket, ket.conj()) for ket in document_kets(model, word))
    return rho / np.trace(rho).real


def matrix_of(model, rho):
    """One of the engine's density matrices, written out."""
    kets = [ket_vector(model, rho.kets[index]) for index in range(len(rho.kets))]
    return sum(np.outer(ket, ket.conj()) for ket in kets)


def operator_of(model, cells):
    kets, bras = (np.array([row_vector(model, row) for row in s]) for s in (cells.kets, cells.bras))
    return kets.T @ cells.values @ bras


def slotwise_similarity(model, first, second):
    """Equation 16 by equation 11, one pair of subtrees at a time: for spaces too big to build."""

    def overlap(s, t):
        slots = zip(s.neighbours, t.neighbours, strict=True)
        factors = [slot_vector(model, a) @ slot_vector(model, b) for a, b in slots]
        return np.conj(s.alpha) * t.alpha * np.prod(factors)

    def gram(left, right):
        sums = {}
        for s in model.subtrees(left):
            for t in model.subtrees(right):
                pair = (s.document, t.document)
                sums[pair] = sums.get(pair, 0) + overlap(s, t)
        return sums

    def z(word):
        return sum(value.real for (d, e), value in gram(word, word).items() if d == e)

    return sum(abs(value) ** 2 for value in gram(first, second).values()) / z(first) / z(second)
