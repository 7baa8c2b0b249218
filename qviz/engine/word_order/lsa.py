"""Latent semantic analysis as quantum theory (Aerts & Czachor, equations 1-3)."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from qviz.corpus.store import Corpus
from qviz.engine.core.density import eigenvectors
from qviz.engine.core.rounding import TIE, ties, without_noise
from qviz.english.vectors import unit
from qviz.errors import QvizError
from qviz.support.checks import keywords_checked, require_choice, require_count, require_kind

MAX_SENTENCES = 600
MAX_CELLS = 6_000_000
MAX_SQUARE = 3_000  # the side of AA† or of the supercharge
WEIGHTINGS = ("raw", "entropy")


def words_of(text: str) -> tuple[str, ...]:
    """Lower-cased surface forms, with no stop list and no punctuation."""
    require_kind(text, str, "a word or a sentence, as text")
    return tuple(re.findall(r"\w+(?:['-]\w+)*", text.lower().replace("’", "'")))


def ngrams(words: Sequence[str], order: int) -> list[tuple[str, ...]]:
    return [tuple(words[at : at + order]) for at in range(len(words) - order + 1)]


@keywords_checked
class LSA:
    """The word-by-sentence matrix A, and its singular value decomposition.

    With `orders` above 1 it is Cartesian LSA: each run of up to that many words is a new word.

    >>> LSA(["Dogs bark.", "Dogs bite."]).eigenvalues.round(2)
    array([0.75, 0.25])
    """

    def __init__(
        self,
        text: Corpus | Iterable[str],
        weighting: str = "raw",
        omit: Iterable[str] = (),
        orders: int = 1,
    ) -> None:
        require_choice("weighting", weighting, WEIGHTINGS)
        require_count("The number of orders", orders)
        require_kind(text, (Corpus, Iterable), "a corpus, or a list of sentences")
        require_kind(omit, Iterable, "a list of words to leave out")
        if isinstance(text, Corpus):
            _require_few(text.sentence_count)
            text = [sentence.text for sentence in text.sentences()]
        self.sentences = re.split(r"(?<=[.!?])\s+|\n+", text) if isinstance(text, str) else [*text]
        _require_few(len(self.sentences))
        left_out = {
            word for each in ([omit] if isinstance(omit, str) else omit) for word in words_of(each)
        }
        kept = ([w for w in words_of(each) if w not in left_out] for each in self.sentences)
        columns = [
            Counter(
                " ".join(run)
                for n in range(min(orders, len(words)))
                for run in ngrams(words, n + 1)
            )
            for words in kept
        ]
        self.words = list(dict.fromkeys(word for column in columns for word in column))
        if not self.words:
            raise QvizError("No words are left to count; add a sentence, or leave out fewer words.")
        if len(self.words) * len(columns) > MAX_CELLS:
            raise QvizError(
                f"The count matrix would have {len(self.words):,} × {len(columns):,} cells, and "
                f"the limit is {MAX_CELLS:,}; use a shorter text."
            )
        self.row_of = {word: row for row, word in enumerate(self.words)}
        self.counts = np.zeros((len(self.words), len(columns)))
        for at, column in enumerate(columns):
            self.counts[[self.row_of[word] for word in column], at] = list(column.values())
        weights = entropy_weights(self.counts) if weighting == "entropy" else 1.0
        self.matrix = self.counts * np.reshape(weights, (-1, 1))
        if not self.matrix.any():
            raise QvizError(
                "Every word is spread evenly over the sentences, so entropy weighting leaves "
                "nothing; use raw counts, or add a different sentence."
            )
        self.trace = float((self.matrix**2).sum())

    @cached_property
    def _eigen(self) -> tuple[np.ndarray, np.ndarray]:
        # Equation 2: AA† mixes the sentences' kets, just as a word's ρ mixes its documents'.
        gram = self.matrix.T @ self.matrix / self.trace
        return eigenvectors(gram, None, np.eye(len(gram)))

    @property
    def eigenvalues(self) -> np.ndarray:
        """The non-zero eigenvalues of AA† (and of A†A), descending and scaled to sum to 1."""
        return self._eigen[0]

    @property
    def singular_values(self) -> np.ndarray:
        return np.sqrt(self.eigenvalues * self.trace)

    @property
    def rank(self) -> int:
        return len(self.eigenvalues)

    def _axes(self, rank: int | None) -> np.ndarray:
        return self._eigen[1][: self.rank if rank is None else self.kept(rank)]

    def kept(self, rank: int) -> int:
        """How many directions a reduction to this rank keeps. Tied singular values are all kept."""
        require_count("The rank", rank)
        return next((tie.stop for tie in ties(self.eigenvalues) if rank <= tie.stop), self.rank)

    def coordinates(self, rank: int | None = None) -> np.ndarray:
        """Each word along the leading singular directions. Shape (words, `kept(rank)`)."""
        return _without_noise(self.matrix @ self._axes(rank).T)

    def reduced(self, rank: int | None = None) -> np.ndarray:
        """The paper's A₁: A with all but its largest singular values set to 0."""
        return _without_noise(self.coordinates(rank) @ self._axes(rank))

    def vectors(self, rank: int | None = None) -> dict[str, np.ndarray]:
        """Each word's vector, after reducing the matrix to this rank."""
        return dict(zip(self.words, self.coordinates(rank), strict=True))

    def cosines(self, words: Sequence[str], rank: int | None = None) -> np.ndarray:
        """The cosines between these words' rows of the reduced matrix; 0 for a row of zeros."""
        require_kind(words, Iterable, "a list of words")
        units = unit(self.coordinates(rank)[[self._row(word) for word in words]])
        return _without_noise(np.clip(units @ units.T, -1, 1))

    def cosine(self, first: str, second: str, rank: int | None = None) -> float:
        """The cosine of two words, after reducing the matrix to this rank."""
        return float(self.cosines([first, second], rank)[0, 1])

    def _row(self, word: str) -> int:
        if (wanted := " ".join(words_of(word))) in self.row_of:
            return self.row_of[wanted]
        close = difflib.get_close_matches(wanted[:40], self.words, n=3) or self.words[:3]
        raise QvizError(f"“{word[:40]}” has no row in the matrix; try {' or '.join(close)}.")

    def superpartners(self, rank: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """AA† and A†A over their trace: a density matrix of words, and one of sentences."""
        a = self._small(rank)
        a = a / np.linalg.norm(a)
        return _without_noise(a @ a.T), _without_noise(a.T @ a)

    def supercharge(self, rank: int | None = None) -> np.ndarray:
        """Q = [[0, A], [A†, 0]], whose square is AA† ⊕ A†A."""
        a = self._small(rank)
        return np.block([[np.zeros((len(a),) * 2), a], [a.T, np.zeros((len(a.T),) * 2)]])

    def _small(self, rank: int | None) -> np.ndarray:
        if sum(self.matrix.shape) > MAX_SQUARE:
            raise QvizError(
                f"This matrix would have {sum(self.matrix.shape):,} rows and as many columns, and "
                f"the limit is {MAX_SQUARE:,}; use a shorter text."
            )
        return self.matrix if rank is None else self.reduced(rank)


def entropy_weights(counts: np.ndarray) -> np.ndarray:
    """A weight for each word, 1 − H/log n: 1 if it is in one sentence, 0 if evenly in all n."""
    p = counts / counts.sum(axis=1, keepdims=True)
    entropy = -(p * np.log(np.where(p > 0, p, 1))).sum(axis=1)
    weights = 1 - entropy / np.log(max(counts.shape[1], 2))
    return without_noise(weights)


def _require_few(sentences: int) -> None:
    if sentences > MAX_SENTENCES:
        raise QvizError(
            f"The full count matrix has a column for each sentence, at most {MAX_SENTENCES:,}, "
            f"and this text has {sentences:,}; use a shorter text."
        )


def _without_noise(values: np.ndarray) -> np.ndarray:
    return np.where(abs(values) > TIE * abs(values).max(initial=0), values, 0.0)
