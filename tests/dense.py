"""The equations, transcribed literally on the whole space of all combinations."""

from functools import reduce

import numpy as np

from qviz.engine import Ket


def meanings(model):
    """A unit vector for each word. One that has none gets a direction of its own."""
    words, known = model.corpus.graph.words, model.space.vectors
    lacking = [word for word in words if word not in known]
    width = len(next(iter(known.values())))
    axes = np.eye(width + len(lacking))
    units = {w: known[w] / np.linalg.norm(known[w]) @ axes[:width] for w in words if w in known}
    return units | dict(zip(lacking, axes[width:], strict=True))


def slot_vector(model, words, owner="w0"):
    size, overlap = len(model.vocabulary), model.overlap
    paper = np.ones(size) / np.sqrt(size)
    if words:
        paper = sum(np.eye(size)[model.vocabulary.index(word)] for word in words)
    if not overlap:
        return paper
    meaning = sum(meanings(model)[word] for word in words or [owner])
    return np.append(np.sqrt(1 - overlap) * paper, np.sqrt(overlap) * meaning)


def row_vector(model, words, owner="w0"):
    return reduce(np.kron, [slot_vector(model, [word] if word else [], owner) for word in words])


def ket_vector(model, ket, owner="w0"):
    zero = 0 * row_vector(model, [None] * len(model.clusters), owner)
    return sum((a * row_vector(model, words, owner) for a, words in ket.terms()), zero)


def ket_vectors(model, kets, owner="w0"):
    """A list of the engine's kets, written out."""
    return np.array([ket_vector(model, Ket.among(kets, at), owner) for at in range(len(kets))])


def subtree_ket(model, subtree):
    """Equation 14."""
    pairs = zip(model.phases, subtree.neighbours, strict=True)
    alpha = sum(np.exp(1j * theta) for theta, words in pairs if words)
    slots = [slot_vector(model, words, subtree.word) for words in subtree.neighbours]
    return alpha * reduce(np.kron, slots)


def document_kets(model, word):
    kets = {}
    for subtree in model.subtrees(word):
        if any(subtree.neighbours):
            kets[subtree.document] = kets.get(subtree.document, 0) + subtree_ket(model, subtree)
    return list(kets.values())


def density(model, word):
    """Equation 15, summed over documents and normalised, with its cross terms faded."""
    together = mixture(document_kets(model, word))
    apart = mixture([subtree_ket(model, subtree) for subtree in model.subtrees(word)])
    rho = (1 - model.decoherence) * together + model.decoherence * apart
    return rho / np.trace(rho).real


def mixture(kets):
    return np.transpose(kets) @ np.conj(kets)


def matrix_of(model, rho):
    """One of the engine's density matrices, written out."""
    return mixture(ket_vectors(model, rho.kets, rho.word))


def operator_of(model, cells, owners=("w0", "w0")):
    kets, bras = (
        np.array([row_vector(model, row, owner) for row in rows])
        for rows, owner in zip((cells.kets, cells.bras), owners, strict=True)
    )
    return kets.T @ cells.values @ bras


def slotwise_similarity(model, first, second):
    """Equation 16 by equation 11, one pair of subtrees at a time: for spaces too big to build."""

    def overlap(s, t):
        slots = zip(s.neighbours, t.neighbours, strict=True)
        factors = [slot_vector(model, a, s.word) @ slot_vector(model, b, t.word) for a, b in slots]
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
