"""A word in a sentence, by the Born rule.

A word with senses |s⟩ is ρ = Σ p_s |s⟩⟨s|, and the sentence's other words add up to a ket |c⟩. Then
P = Tr(ρ |c⟩⟨c|) = Σ p_s |⟨c|s⟩|², and each sense's new share is its term of that sum, over P.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import diags_array

from qviz.corpus.collapse import word_of
from qviz.corpus.sentence import Sentence
from qviz.engine.core.rounding import ROUNDING
from qviz.engine.state import Density

LEAST_FIT = 0.16  # of ⟨c|s⟩; below it, the likeliest sense is wrong about as often as right
_TELLING = 1e-4  # a word with this relative frequency has half the weight of a rare one


def context_words(sentence: Sentence, *spellings: str) -> list[str]:
    """The sentence's content words, leaving out any with one of these spellings."""
    words = ((word_of(token), token.form.lower()) for token in sentence.tokens)
    return [word for word, form in words if word and not {word, form} & {*spellings}]


def context_terms(vectors: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Each word's term of the unit ket |c⟩; all 0 if there is no such ket. Shape (words, d)."""
    terms = vectors * np.sqrt(_TELLING / (_TELLING + frequencies))[:, None]
    length = np.linalg.norm(terms.sum(axis=0))
    return terms / length if length > ROUNDING else 0 * terms


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """How a sentence changes the shares of a word's senses. Arrays have one entry a sense."""

    before: Density
    sense_of: np.ndarray  # for each ket of that state
    labels: list[tuple[str, ...]]
    context: list[str]  # the words of |c⟩
    parts: np.ndarray  # (senses, context): what each of those words adds to ⟨c|s⟩

    @cached_property
    def priors(self) -> np.ndarray:
        """Each sense's share p_s before the sentence is read."""
        return np.bincount(self.sense_of, self.before.kets.squared_norms, len(self.labels))

    @property
    def overlaps(self) -> np.ndarray:
        """Each sense's overlap ⟨c|s⟩ with the sentence's other words."""
        return self.parts.sum(axis=1)

    @property
    def terms(self) -> np.ndarray:
        """p_s |⟨c|s⟩|²: the per-usage breakdown of the trace."""
        return self.priors * self.overlaps**2

    @property
    def probability(self) -> float:
        return float(self.terms.sum())

    @property
    def shares(self) -> np.ndarray:
        """Each sense's new share. If the sentence overlaps no sense, the shares are unchanged."""
        return self.terms / self.probability if self.probability > ROUNDING else self.priors

    @property
    def sense(self) -> int:
        """The index of the likeliest sense."""
        return int(self.shares.round(12).argmax())

    @property
    def fits(self) -> bool:
        """Whether the sentence supports the likeliest sense. If not, it may use an unknown one."""
        return bool(self.overlaps[self.sense] >= LEAST_FIT)

    @cached_property
    def state(self) -> Density:
        """The same senses, with their new shares."""
        kets, priors = self.before.kets, self.priors
        growth = np.divide(self.shares, priors, out=np.zeros(len(priors)), where=priors > 0)
        scaled = diags_array(np.sqrt(growth[self.sense_of])) @ kets.amplitudes
        return replace(self.before, kets=kets.with_amplitudes(scaled))

    def __repr__(self) -> str:
        lines = [f"“{self.before.word}”: P = {self.probability:.3g}"]
        for label, prior, share in zip(self.labels, self.priors, self.shares, strict=True):
            lines.append(f"{prior:.2f} → {share:.2f}  {', '.join(label)}")
        return "\n".join(lines if self.fits else [*lines, "No known sense fits."])
