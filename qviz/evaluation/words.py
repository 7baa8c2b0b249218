"""Finding thousands of typed words in a corpus at once."""

from collections.abc import Iterable

import numpy as np

from qviz.corpus.store import Corpus

MISSING = -1


def word_numbers(corpus: Corpus, typed: Iterable[str]) -> dict[str, int]:
    """What `Corpus.find_word` finds for each lower-case spelling, in one pass; else MISSING."""
    graph = corpus.graph
    found = {word: graph.word_ids.get(word, MISSING) for word in typed}
    absent = {word: at for at, word in enumerate(w for w in found if found[w] == MISSING)}
    if not absent:
        return found
    spelling = np.array([absent.get(text.lower(), MISSING) for text in corpus.strings], np.int32)
    seen: list[list[int]] = [[] for _ in absent]
    is_wanted = spelling != MISSING
    tokens = np.flatnonzero(is_wanted[corpus.form] | is_wanted[corpus.lemma])
    by_form, by_lemma = spelling[corpus.form[tokens]], spelling[corpus.lemma[tokens]]
    which = np.concatenate([by_form, np.where(by_lemma == by_form, MISSING, by_lemma)])
    size = len(graph.words) + 1
    keys = which * np.int64(size) + np.tile(graph.word_of[tokens], 2) + 1
    keys, counts = np.unique(keys[which != MISSING], return_counts=True)
    for key in keys[np.argsort(-counts, kind="stable")].tolist():
        seen[key // size].append(key % size - 1)
    for word, at in absent.items():
        endings = () if seen[at] else (("s", ""), ("es", ""), ("ies", "y"))
        stems = [graph.word_ids.get(word.removesuffix(old) + new, MISSING) for old, new in endings]
        found[word] = next((each for each in seen[at] + stems if each != MISSING), MISSING)
    return found


def pair_numbers(corpus: Corpus, pairs: Iterable[tuple[str, ...]]) -> np.ndarray:
    pairs = list(pairs)
    found = word_numbers(corpus, (word for pair in pairs for word in pair))
    return np.array([[found[word] for word in pair] for pair in pairs], np.int64)
