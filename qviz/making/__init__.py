"""Makes word vectors, sketches and kinds of nouns from a corpus."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from qviz.corpus.relations import RELATIONS
from qviz.corpus.store import Corpus
from qviz.english.file import packed_strings
from qviz.english.vectors import unpacked_vectors
from qviz.errors import QvizError
from qviz.making.sketching import SketchedSense, Sketcher
from qviz.making.vectors import as_typed, commonest, has_tag, is_name, vector_arrays
from qviz.support.allowance import Progress

VECTORS, SKETCHES = 45_000, 35_000


def sketch_arrays(
    corpus: Corpus,
    vectors: int = VECTORS,
    sketches: int = SKETCHES,
    progress: Progress | None = None,
) -> dict[str, np.ndarray]:
    """The arrays of a sketch file. `vectors` and `sketches` limit how many words get each."""
    corpus = as_typed(corpus)
    arrays = vector_arrays(corpus, vectors)
    sketcher, graph = Sketcher(corpus, unpacked_vectors(arrays)), corpus.graph
    chosen = words_to_sketch(corpus, sketcher.vectors, sketches)
    found = {}
    for done, number in enumerate(chosen.tolist(), 1):
        if senses := sketcher.sketch(graph.words[number]):
            found[graph.words[number]] = senses
        if progress:
            progress(done, len(chosen))
    if not found:
        raise QvizError("No word of this corpus has neighbours to sketch it by; use more text.")
    return arrays | _packed(found) | {"language": packed_strings([corpus.language])}


def words_to_sketch(corpus: Corpus, among: Iterable[str], most: int) -> np.ndarray:
    """Choose the commonest words, leaving out numerals and names that are plurals (*Tigers*)."""
    graph = corpus.graph
    ordinary = np.flatnonzero((graph.word_of >= 0) & ~is_name(corpus))
    word_spelt = np.array([graph.word_ids.get(string.lower(), -1) for string in corpus.strings])
    spelt, meant = word_spelt[corpus.form[ordinary]], graph.word_of[ordinary]
    itself, another = (
        np.bincount(spelt[which] + 1, minlength=len(graph.words) + 1)[1:]
        for which in (spelt == meant, (spelt != meant) & has_tag(corpus, "NOUN")[ordinary])
    )
    numbers = np.array([graph.word_ids[word] for word in among if not word.isdecimal()], int)
    return commonest(corpus, numbers[another[numbers] <= 10 * itself[numbers]], most)


def _packed(sketches: dict[str, list[SketchedSense]]) -> dict[str, np.ndarray]:
    senses = [sense for senses in sketches.values() for sense in senses]
    phrases = [phrase for sense in senses for phrase in sense.phrases]
    tokens = [token for phrase in phrases for token in phrase.tokens]
    strings: defaultdict[str, int] = defaultdict(itertools.count().__next__)
    labels = [strings[token.relation] for token in tokens]  # first, so that each fits a byte
    commonest_first = Counter(token[:3] for token in tokens).most_common()
    numbers = {kind: number for number, (kind, _) in enumerate(commonest_first)}
    kinds = [[strings[string] for string in kind] for kind in numbers]
    return {
        "sketched": packed_strings(list(sketches)),
        "labels": packed_strings([", ".join(sense.label) for sense in senses]),
        "strings": packed_strings(list(strings)),
        "relations": packed_strings(list(RELATIONS)),
        "senses": np.array([len(senses) for senses in sketches.values()], np.uint8),
        "phrases": np.array([len(sense.phrases) for sense in senses], np.uint8),
        "lengths": np.array([len(phrase.tokens) for phrase in phrases], np.uint8),
        "kinds": np.array(kinds, np.uint32),
        "kind": np.array([numbers[token[:3]] for token in tokens], np.uint32),
        "head": np.array([token.head for token in tokens], np.uint8),
        "label": np.array(labels, np.uint8),
        "link": np.array([link for phrase in phrases for link in phrase.links], np.uint8),
    }
