"""The latent model, whose density matrices are built from LSA vectors (docs/mathematics.md)."""

# ruff: noqa: F401

from qviz.engine.latent.cooccurrence import link_counts, window_counts
from qviz.engine.latent.model import LatentModel, prepare
from qviz.engine.latent.vectors import lsa_vectors, vocabulary_size, word_vectors
