"""The documented face of the space, which checks the arguments."""

from collections.abc import Collection
from typing import Any

import numpy as np

from qviz.corpus.languages import PIPELINES, code_of, main_language, require_english
from qviz.corpus.segment import checked_text, one_sentence
from qviz.corpus.sentence import Sentence
from qviz.corpus.store import parse_sentences
from qviz.engine.core.rounding import ROUNDING, heaviest
from qviz.engine.meanings.roles import RolePhases
from qviz.engine.meanings.sentence import Terms
from qviz.engine.mixtures import kets_of_array
from qviz.engine.state import Density
from qviz.english.vectors import WordVectors, english_vectors
from qviz.errors import QvizError
from qviz.support.checks import require_count


class Meanings:
    """Words and sentences as states in one space: that of the English vectors, or of your own.

    With no `language`, sentences are parsed in that of the vectors' words.
    """

    def __init__(self, vectors: Any = None, language: str | None = None) -> None:
        self.vectors = english_vectors() if vectors is None else WordVectors.of(vectors)
        guess = "en" if vectors is None else main_language(self.vectors.words[:1000])
        self._is_guessed = language is None
        self.language = code_of(language or (guess if guess in PIPELINES else "en"))
        if vectors is None and self.language != "en":
            raise QvizError("The word vectors that come with qviz are English; give your own.")

    def __repr__(self) -> str:
        return f"<Meanings: {len(self.vectors):,} words in {self.vectors.dimensions} dimensions>"

    def terms(self, sentence: str | Sentence) -> Terms:
        """A sentence's words, with their amplitudes and roles."""
        if not isinstance(sentence, Sentence):
            text = one_sentence(checked_text(sentence), self.language)
            if self._is_guessed and self.language == "en":
                require_english([text])
            [sentence] = parse_sentences([text], language=self.language)
        return Terms.of(sentence, self.vectors)

    def sentence(
        self, sentence: str | Sentence, phases: RolePhases = None, decoherence: float = 0.0
    ) -> Density:
        """The state of a sentence, a phrase or a word. Roles not named keep their phases."""
        return self.terms(sentence).state(phases, decoherence)

    def nearest(
        self, state: Density | np.ndarray, count: int = 5, without: Collection[str] = ()
    ) -> list[tuple[str, float]]:
        """The words v with the largest ⟨v|ρ|v⟩, for a state, or for a ket or ρ as an array."""
        require_count("The number of words", count)
        scores = self.vectors.expectations(self._kets(state))
        left_out = self.vectors.numbers([without] if isinstance(without, str) else without)
        scores[left_out[left_out >= 0]] = 0
        found = [at for at in heaviest(scores, count).tolist() if scores[at] > ROUNDING]
        return [(self.vectors.words[at], min(float(scores[at]), 1.0)) for at in found]

    def _kets(self, state: Density | np.ndarray) -> np.ndarray:
        """Rows whose mixture is the state: shape (kets, d)."""
        if isinstance(state, Density):
            if getattr(state.kets.terms.space, "source", None) is not self.vectors:
                raise QvizError("This state is not of this space; make it with the same vectors.")
            return state.kets.vectors  # type: ignore[attr-defined]
        kets, size = kets_of_array(state, None).amplitudes.toarray(), self.vectors.dimensions
        if kets.shape[1] != size:
            raise QvizError(f"This array has {kets.shape[1]} axes; give one with {size}.")
        return kets / np.linalg.norm(kets)
