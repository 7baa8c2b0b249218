"""Six models behind one interface."""

from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.counts import Counts
from qviz.engine.density import Density
from qviz.engine.latent import LatentModel
from qviz.engine.latent.counts import LatentCounts, polynomial_of
from qviz.engine.latent.space import LatentSpace, mixture
from qviz.engine.model import Model
from qviz.engine.polynomial import Polynomial
from qviz.errors import QvizError
from qviz.evaluation import rivals
from qviz.evaluation.blocks import paired
from qviz.progress import Progress

MODELS = {
    "paper": "the paper's density matrices",
    "sds": "simple distributional space",
    "dm": "distributional memory",
    "nlm": "word2vec, standing in for the neural language model",
    "lsa": "positive PMI and SVD",
    "latent": "density matrices over LSA vectors",
}
_PAIRS_AT_ONCE = 2_000
_BYTES_PER_CELL = 150  # of a word's counts, with all that a comparison caches on them


class Scorer(Protocol):
    name: str
    corpus: Corpus

    def similarities(self, numbers: np.ndarray, progress: Progress | None = None) -> np.ndarray:
        """For pairs of word numbers, shape (n, 2); NaN where a pair cannot be scored."""


def available_models() -> list[str]:
    return [name for name in MODELS if name != "nlm" or find_spec("gensim")]


def make_scorer(name: str, corpus: Corpus, **options: Any) -> Scorer:
    """The options are those of `Model`. A rival is trained when it is first used."""
    if name not in MODELS:
        raise QvizError(f"There is no model “{name}”; use {', '.join(MODELS)}.")
    if not corpus.graph.words:
        raise QvizError("The corpus has only stop words; choose one with nouns and verbs.")
    if name in ("paper", "latent"):
        return DensityScorer((Model if name == "paper" else LatentModel)(corpus, **options))
    if options:
        raise QvizError(
            f"The model {name} has fixed settings; phases, clusters and the vocabulary can be "
            "chosen for paper and latent."
        )
    return VectorScorer(name, corpus, getattr(rivals, name))


class VectorScorer:
    """The cosine of two word vectors."""

    def __init__(
        self, name: str, corpus: Corpus, train: Callable[[Corpus, Progress | None], rivals.Vectors]
    ) -> None:
        self.name, self.corpus, self._train = name, corpus, train
        self._vectors: rivals.Vectors | None = None

    def vectors(self, progress: Progress | None = None) -> rivals.Vectors:
        if self._vectors is None:
            if progress:
                progress(0, 1)
            self._vectors = self._train(self.corpus, progress)
        return self._vectors

    def similarities(self, numbers: np.ndarray, progress: Progress | None = None) -> np.ndarray:
        vectors, scores = self.vectors(progress), np.full(len(numbers), np.nan)
        known = np.flatnonzero(((numbers >= 0) & (numbers < vectors.shape[0])).all(axis=1))
        for start in range(0, len(known), _PAIRS_AT_ONCE):
            some = known[start : start + _PAIRS_AT_ONCE]
            a, b = (vectors[words].astype(float) for words in numbers[some].T)
            lengths = np.sqrt((a * a).sum(axis=1) * (b * b).sum(axis=1))
            scores[some] = (a * b).sum(axis=1) / np.where(lengths > 0, lengths, np.nan)
        if progress:
            progress(1, 1)
        return scores


class DensityScorer:
    """Tr(ρ_w ρ_v) under a `Model` or a `LatentModel`, at its phases."""

    def __init__(self, model: Model) -> None:
        self.name, self.corpus, self.model = model.name, model.corpus, model

    def similarities(self, numbers: np.ndarray, progress: Progress | None = None) -> np.ndarray:
        scores = np.full(len(numbers), np.nan)
        if isinstance(self.model, LatentModel):
            for index, rho, sigma in paired(numbers, self._packed, lambda m: m.nbytes, progress):
                scores[index] = np.vdot(rho, sigma).real
        else:
            for index, one, other in paired(numbers, self._density, _density_size, progress):
                scores[index] = one.similarity(other)
        return scores

    def polynomials(
        self, numbers: np.ndarray, progress: Progress | None = None
    ) -> Iterator[tuple[int, Polynomial]]:
        """The index of each pair that has a similarity, and that as a function of the phases."""
        space = self.model.lexicon.space
        width = space.vectors.shape[1] if isinstance(space, LatentSpace) else 0

        def size(counts: Counts) -> int:
            written = 8 * width * len(counts.documents) * len(counts.channels)
            return _BYTES_PER_CELL * counts.by_subtree.nnz + written

        for index, first, second in paired(numbers, self._counts, size, progress):
            if isinstance(first, LatentCounts) and isinstance(second, LatentCounts):
                yield index, polynomial_of(first, second)
            else:
                yield index, Polynomial.of(first, second)

    def _counts(self, word: int) -> Counts | None:
        try:
            return self.model.lexicon.counts(self.corpus.graph.words[word])
        except QvizError:
            return None

    def _density(self, word: int) -> Density | None:
        try:
            return self.model.density(self.corpus.graph.words[word])
        except QvizError:
            return None

    def _packed(self, word: int) -> np.ndarray | None:
        """Half of ρ, scaled so that the trace of a product is a dot product."""
        assert isinstance(self.model, LatentModel)
        kets = self.model.lexicon.quick_kets(word, self.model.phases)
        if not len(kets):
            return None
        rho = mixture(kets)
        return np.append(rho.diagonal(), 2**0.5 * rho[np.tri(len(rho), k=-1, dtype=bool)])


def _density_size(rho: Density) -> int:
    return 2 * (rho.kets.amplitudes.data.nbytes + rho.kets.rows.nbytes)
