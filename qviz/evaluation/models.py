"""Seven models of a corpus, each as a scorer of word pairs."""

from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from typing import Any, Protocol

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine import MODELS as DENSITY_MODELS
from qviz.engine import Polynomial, WordModel
from qviz.errors import QvizError
from qviz.evaluation import ranking, rivals
from qviz.evaluation.blocks import paired
from qviz.support.allowance import Progress

MODELS = {
    "paper": "the paper's density matrices",
    "sds": "simple distributional space",
    "dm": "distributional memory",
    "cw": "Collobert and Weston's ranking network",
    "nlm": "word2vec",
    "lsa": "positive PMI and SVD",
    "latent": "density matrices over LSA vectors",
}
_PAIRS_AT_ONCE = 2_000


class Scorer(Protocol):
    @property
    def name(self) -> str: ...

    def similarities(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> np.ndarray:
        """One for each pair; NaN where a pair cannot be scored."""


def available_models() -> list[str]:
    return [name for name in MODELS if name != "nlm" or find_spec("gensim")]


def make_scorer(name: str, corpus: Corpus, **options: Any) -> Scorer:
    """The options are those of `Model`. A rival is trained when it is first used."""
    if name not in MODELS:
        raise QvizError(f"There is no model “{name}”; use {', '.join(MODELS)}.")
    if not corpus.graph.words:
        raise QvizError("The corpus has only stop words; choose one with nouns and verbs.")
    if name in DENSITY_MODELS:
        return DensityScorer(DENSITY_MODELS[name](corpus, **options))
    if options:
        raise QvizError(
            f"The model {name} has fixed settings; phases, clusters and the vocabulary can be "
            f"chosen for {' and '.join(DENSITY_MODELS)}."
        )
    return VectorScorer(name, corpus, ranking.cw if name == "cw" else getattr(rivals, name))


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

    def similarities(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> np.ndarray:
        numbers = self.corpus.lookup.pair_numbers(pairs)
        vectors, scores = self.vectors(progress), np.full(len(pairs), np.nan)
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
    """Tr(ρ_w ρ_v) at a model's phases."""

    def __init__(self, model: WordModel) -> None:
        self.name, self.model = model.name, model

    def similarities(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> np.ndarray:
        scores = np.full(len(pairs), np.nan)
        for index, rho, sigma in paired(self.model.corpus, pairs, self.model.comparable, progress):
            scores[index] = rho.similarity(sigma)
        return scores

    def polynomials(
        self, pairs: Sequence[tuple[str, str]], progress: Progress | None = None
    ) -> Iterator[tuple[int, Polynomial]]:
        """The index of each pair that has a similarity, and that as a function of the phases."""
        for index, first, second in paired(self.model.corpus, pairs, self.model.channels, progress):
            yield index, first.polynomial(second)
