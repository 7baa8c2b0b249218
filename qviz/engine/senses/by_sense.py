"""A state, seen by its senses: broken down into them, or reweighed by a sentence."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import diags_array

from qviz.corpus.sentence import Sentence
from qviz.corpus.store import Corpus, Document
from qviz.engine.composition import InContext
from qviz.engine.senses.finding import Sense, sense_fits
from qviz.english.vectors import WordVectors, english_vectors, topic_scales

VECTORS_KEY = "latent-vectors-1"  # in `corpus.derived`

_OWN_VECTORS_FROM = 5_000_000  # tokens; from less English, the shipped vectors are better


def sense_vectors(corpus: Corpus) -> WordVectors:
    """The best that there are for telling senses apart. With none, only shared words count."""
    is_english, graph = corpus.language == "en", corpus.graph
    has_own = corpus.built and VECTORS_KEY in corpus.derived
    if has_own and (not is_english or len(corpus.form) >= _OWN_VECTORS_FROM):
        own = corpus.derived[VECTORS_KEY][:, :-1]
        frequencies = graph.counts[: len(own)] / len(corpus.form)
        return WordVectors(graph.words[: len(own)], own, frequencies, topic_scales(own.shape[1]))
    return english_vectors() if is_english else WordVectors([""], np.zeros((1, 256)), np.zeros(1))


def sense_of(documents: np.ndarray, senses: Sequence[Sense]) -> np.ndarray:
    """The place among the senses of each of these documents."""
    places = np.zeros(max(max(sense.documents) for sense in senses) + 1, int)
    for at, sense in enumerate(senses):
        places[sense.documents] = at
    return places[documents]


def reweighed(
    words: list[InContext],
    sentence: Sentence,
    senses_of: Callable[[str], list[Sense]],
    vectors: WordVectors,
) -> list[InContext]:
    """ρ → Σ f_s p_s ρ_s, normalised, where f_s is how well the whole sentence fits the sense s."""
    corpus, result = Corpus.of([Document([sentence])]), []
    for word in words:
        if (rho := word.state) is not None and len(senses := senses_of(word.word)) > 1:
            fits = sense_fits(senses, corpus, word.position, vectors)
            weights = fits[sense_of(rho.documents, senses)]
            scale = diags_array(np.sqrt(weights / (weights @ rho.kets.squared_norms)))
            state = replace(rho, kets=rho.kets.with_amplitudes(scale @ rho.kets.amplitudes))
            word = replace(word, state=state, fits=tuple(fits.tolist()))
        result.append(word)
    return result
