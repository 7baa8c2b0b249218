"""Aerts & Czachor: LSA as quantum theory, and sentences in Fock space."""

from qviz.engine.word_order.fock import WEIGHTS, Fock, Overlap
from qviz.engine.word_order.lsa import LSA, WEIGHTINGS, ngrams, words_of

__all__ = ["LSA", "WEIGHTINGS", "WEIGHTS", "Fock", "Overlap", "ngrams", "words_of"]
