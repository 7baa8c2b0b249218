"""Aerts & Czachor: LSA as quantum theory, and sentences in Fock space."""

# ruff: noqa: F401
from qviz.engine.word_order.fock import WEIGHTS, Fock, Overlap
from qviz.engine.word_order.lsa import LSA, WEIGHTINGS, ngrams, words_of
