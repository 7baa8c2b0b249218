"""Which pairs of words are worth comparing."""

import itertools

import numpy as np

from qviz.corpus.relations import RELATION_IDS
from qviz.corpus.store import Corpus
from qviz.engine import WordModel, heaviest
from qviz.errors import QvizError

PAIRS_SUGGESTED = 8
_VISIBLE = 0.05  # of a similarity's highest value; a dial that moves it less seems dead
_LARGE_TEXT = 100_000  # tokens; beyond it, the words that are quickly paired all round are obscure
_CONJOINED_OCCURRENCES = 500
_CONJOINED_WORDS = 2_000
_WORDS_TRIED = 12


def moving_pairs(model: WordModel) -> list[tuple[str, str]]:
    """Words of one part of speech whose similarity the phases visibly move. Nouns come first."""
    corpus = model.corpus
    pairs = _conjoined_nouns(corpus) if len(corpus.form) > _LARGE_TEXT else []
    if not pairs:
        kinds = {word: _kind(corpus, word) for word in model.pairable_words()}
        pairs = [(a, b) for a, b in itertools.combinations(kinds, 2) if kinds[a] == kinds[b]]
    found = model.sensitive_pairs(len(pairs), pairs) if pairs else []
    moving = [words for words, low, high in found if high - low > _VISIBLE * high]
    return sorted(moving, key=lambda words: _kind(corpus, words[0]) != "NOUN")[:PAIRS_SUGGESTED]


def plain_pair(model: WordModel) -> tuple[str, str]:
    """For a text in which nothing moves: its most frequent nouns that have a state."""
    corpus = model.corpus
    ranked = sorted(
        corpus.graph.words[:_WORDS_TRIED],
        key=lambda word: (not has_state(model, word), _kind(corpus, word) != "NOUN"),
    )[:2]
    return ranked[0], ranked[-1]


def has_state(model: WordModel, word: str) -> bool:
    try:
        return bool(model.channels(word).norm(model.phases))
    except QvizError:
        return False


def _kind(corpus: Corpus, word: str) -> str:
    return corpus.pos_of(word).replace("PROPN", "NOUN")


def _conjoined_nouns(corpus: Corpus) -> list[tuple[str, str]]:
    """Common nouns of middling frequency that "and" joins most often, as "lions and tigers"."""
    graph = corpus.graph
    first = int((graph.counts > _CONJOINED_OCCURRENCES).sum())
    end = min(first + _CONJOINED_WORDS, len(graph.words))
    links = slice(*graph.link_starts[[first, end]])
    joins = graph.relation[links] == RELATION_IDS["conj:other"]
    tokens = np.column_stack([graph.source[links][joins], graph.target[links][joins]])
    words = graph.word_of[tokens]
    nouns = [tag for tag in np.unique(corpus.pos[tokens]) if corpus.strings[tag] == "NOUN"]
    kept = np.isin(corpus.pos[tokens], nouns).all(axis=1) & (words[:, 0] < words[:, 1])
    pairs, times = np.unique(words[kept & (words[:, 1] < end)], axis=0, return_counts=True)
    return [(graph.words[a], graph.words[b]) for a, b in pairs[heaviest(times, PAIRS_SUGGESTED)]]
