"""Quantum semantics: sentences, kets and density matrices."""

from qviz.corpus.reading import parse, read
from qviz.corpus.store import Corpus
from qviz.engine.density import Density
from qviz.engine.model import Model
from qviz.errors import QvizError

__all__ = ["Corpus", "Density", "Model", "QvizError", "parse", "read"]
