"""Density matrices over LSA vectors, which joins the two papers. docs/results.md has the method."""

from qviz.engine.latent.model import LatentModel, prepare
from qviz.engine.latent.senses import Sense

__all__ = ["LatentModel", "Sense", "prepare"]
