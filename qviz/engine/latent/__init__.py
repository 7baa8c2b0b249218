"""Density matrices over LSA vectors, which joins the two papers. docs/results.md has the method."""

# ruff: noqa: F401

from qviz.engine.latent.cooccurrence import link_counts, window_counts
from qviz.engine.latent.model import LatentModel, prepare
from qviz.engine.latent.vectors import lsa_vectors, vocabulary_size, word_vectors
