"""Density matrices over LSA vectors, which joins the two papers. docs/results.md has the method."""

from qviz.engine.latent.cooccurrence import link_counts, unit_rows, window_counts
from qviz.engine.latent.model import LatentModel, prepare
from qviz.engine.latent.vectors import lsa_vectors, vocabulary_size, word_vectors

__all__ = [
    "LatentModel",
    "link_counts",
    "lsa_vectors",
    "prepare",
    "unit_rows",
    "vocabulary_size",
    "window_counts",
    "word_vectors",
]
