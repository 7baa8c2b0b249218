"""Prepares a corpus for sketching: corrects its lemmas, and makes compact word vectors."""

import unicodedata
from dataclasses import replace

import numpy as np

from qviz.corpus.graph import Graph
from qviz.corpus.parsing import pipeline
from qviz.corpus.parsing.lexicon import lexicon_of
from qviz.corpus.store import Corpus
from qviz.engine.latent import word_vectors
from qviz.english.file import packed_strings
from qviz.english.vectors import packed_coordinates, topic_scales

DIMENSIONS = 320
# All words share one extra coordinate of this size. Without it, a product of three slots' overlaps
# would be tiny. A larger one would blur the senses.
SHARED = 0.55
# Uses as a name count for less, since an encyclopedia has more names than everyday text.
_NAME_WEIGHT = 0.15


def has_tag(corpus: Corpus, *tags: str) -> np.ndarray:
    """For each token, whether it is one of these parts of speech."""
    return np.array([string in tags for string in corpus.strings])[corpus.pos]


def is_name(corpus: Corpus) -> np.ndarray:
    """For each token, whether it is a proper noun, by its tag or else by its capital."""
    capital = np.array([string[:1].isupper() for string in corpus.strings])[corpus.form]
    capital[corpus.sentence_starts[:-1]] = False
    nouns = has_tag(corpus, "NOUN")
    capitals_tell = 2 * np.count_nonzero(capital & nouns) < np.count_nonzero(nouns)  # not in German
    return has_tag(corpus, "PROPN") | (capital & nouns & capitals_tell)


def commonest(corpus: Corpus, among: np.ndarray, most: int) -> np.ndarray:
    """The `most` words of `among` that are most used as ordinary words, in their given order."""
    graph = corpus.graph
    as_name = np.bincount(graph.word_of[is_name(corpus)] + 1, minlength=len(graph.words) + 1)[1:]
    uses = graph.counts - (1 - _NAME_WEIGHT) * as_name
    return among[np.sort(np.argsort(-uses[among], kind="stable")[:most])]


def vector_arrays(corpus: Corpus, most: int) -> dict[str, np.ndarray]:
    graph, vectors = corpus.graph, word_vectors(corpus)[:, :-1]
    typable = list(map(_is_typable, graph.words[: len(vectors)]))
    kept = commonest(corpus, np.flatnonzero(np.logical_and(typable, vectors.any(axis=1))), most)
    width = min(DIMENSIONS, vectors.shape[1] // 2 * 2)
    return {
        "words": packed_strings([graph.words[number] for number in kept]),
        "counts": graph.counts[kept].astype(np.uint32),
        "tokens": np.array(len(corpus.form)),
        "coordinates": packed_coordinates(vectors[kept, :width]),
        "scales": topic_scales(width),
        "shared": np.array(SHARED),
    }


def _is_typable(word: str) -> bool:
    """Whether this is a word or a short number, rather than a piece of a formula or markup."""
    kinds = {unicodedata.category(letter)[0] for letter in word if letter not in "-.'’& "}
    return kinds <= set("LMN") and ("L" in kinds or (word.isdecimal() and len(word) <= 4))


def as_typed(corpus: Corpus) -> Corpus:
    """Correct an English corpus's lemmas as for typed text: spaCy gives *specie* and *lense*."""
    lexicon = lexicon_of(pipeline.load()) if corpus.language == "en" else None
    if lexicon is None:
        return corpus
    graph, strings = corpus.graph, corpus.strings
    words, word_of = dict(graph.word_ids), graph.word_of.copy()
    for tag in ("NOUN", "VERB"):
        tokens = np.flatnonzero(has_tag(corpus, tag) & (word_of >= 0))
        keys = corpus.form[tokens].astype(np.int64) * len(graph.words) + word_of[tokens]
        distinct, which = np.unique(keys, return_inverse=True)
        forms, given = np.divmod(distinct, len(graph.words))
        lemmas = (
            lexicon.lemma(strings[form].lower(), tag, graph.words[word])
            for form, word in zip(forms.tolist(), given.tolist(), strict=True)
        )
        word_of[tokens] = np.array([words.setdefault(w, len(words)) for w in lemmas], int)[which]
    if (word_of == graph.word_of).all():
        return corpus
    respelt = replace(corpus, derived={})  # its vectors are those of the old words
    respelt.language = corpus.language
    respelt.graph = Graph.indexed(list(words), word_of, graph.source, graph.target, graph.relation)
    return respelt
