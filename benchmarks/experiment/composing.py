"""Ways to score two clauses. Each returns a score for every item, NaN where it has none."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from benchmarks.experiment.phrases import Clause
from qviz.corpus.store import Corpus
from qviz.engine import Density, Model, WordModel
from qviz.engine.latent.vectors import LSA_DIMENSIONS, WINDOW, window_counts, window_view
from qviz.engine.word_order import Fock, ngrams
from qviz.english.vectors import unit
from qviz.errors import QvizError

Items = Sequence[tuple[Clause, Clause]]


def verb_alone(model: WordModel, items: Items) -> np.ndarray:
    """The likeness of the two verbs, as `measured` would give with no dependents."""

    @cache
    def likeness(first: str, second: str) -> float:
        with contextlib.suppress(QvizError):
            return model.density(first).likeness(model.density(second))
        return np.nan

    return np.array([likeness(first.verb, second.verb) for first, second in items])


class _RemembersNearest(Model):
    """A noun has no dependents here, so its state is that of the corpus, whatever its clause."""

    @cached_property
    def _nearest_words(self) -> Callable[[str, int], list[tuple[str, float]]]:
        return cache(self.nearest)

    def nearest_to(self, rho: Density, count: int = 10) -> list[tuple[str, float]]:
        return self._nearest_words(rho.word, count)


def measured(model: WordModel, items: Items) -> np.ndarray:
    """Each verb is measured by its nouns."""
    model = _RemembersNearest(model.corpus, model.phases, **model.options)
    scores = np.full(len(items), np.nan)
    for at in sorted(range(len(items)), key=lambda at: items[at][0].verb):
        with contextlib.suppress(QvizError):
            one, other = (model.compose(c.sentence) for c in items[at])
            scores[at] = one.likeness(other)
    return scores


def added(vectors: Mapping[str, np.ndarray], items: Items, verb_only: bool = False) -> np.ndarray:
    """The cosine of the sums of the words' vectors."""
    scores = np.full(len(items), np.nan)
    for at, item in enumerate(items):
        if all(clause.verb in vectors for clause in item):
            words = ([clause.verb] if verb_only else clause.words for clause in item)
            a, b = (np.sum([vectors[w] for w in each if w in vectors], axis=0) for each in words)
            scores[at] = a @ b / np.sqrt((a @ a) * (b @ b))
    return scores


def in_fock_space(vectors: Mapping[str, np.ndarray], items: Items, cartesian: bool) -> np.ndarray:
    """Each clause is the sum of all its n-grams: tensors of words, or new words of their own."""
    states = ([Fock.ngrams(clause.words) for clause in item] for item in items)
    return np.array([a.overlap(b, vectors, cartesian=cartesian).cosine for a, b in states])


def runs_of(items: Items) -> list[tuple[str, ...]]:
    clauses = (clause.words for item in items for clause in item)
    return sorted({run for words in clauses for n in (1, 2, 3) for run in ngrams(words, n)})


def run_vectors(corpus: Corpus, runs: Sequence[tuple[str, ...]]) -> dict[str, np.ndarray]:
    """The `lsa` vector of each run of words that the corpus has, under "its words"."""
    counts, ids = window_counts(corpus), corpus.graph.word_ids
    size, long = counts.shape[0], [run for run in runs if len(run) > 1]
    counts = vstack([counts, run_counts(corpus, long, counts.shape[1])], format="csr")
    vectors = unit(window_view(counts)[:, :LSA_DIMENSIONS])
    lines = {run[0]: ids[run[0]] for run in runs if len(run) == 1 and ids.get(run[0], size) < size}
    lines |= {" ".join(run): line for line, run in enumerate(long, size)}
    return {name: vectors[line] for name, line in lines.items() if vectors[line].any()}


def run_counts(corpus: Corpus, runs: Sequence[tuple[str, ...]], columns: int) -> csr_array:
    """The window around each run of content words within a sentence, as if it were one word."""
    graph, reach = corpus.graph, len(WINDOW)
    content = np.flatnonzero(graph.word_of >= 0)
    counts = np.zeros((len(runs), columns), np.float32)
    for line, run in zip(counts, runs, strict=True):
        if not all(word in graph.word_ids for word in run):
            continue
        numbers = [graph.word_ids[word] for word in run]
        starts = np.searchsorted(content, graph.tokens_of(numbers[0]))
        tokens = content[starts[starts + len(run) <= len(content), None] + np.arange(len(run))]
        tokens = tokens[(graph.word_of[tokens] == numbers).all(axis=1)]
        tokens = tokens[corpus.sentence_of(tokens[:, 0]) == corpus.sentence_of(tokens[:, -1]), :1]
        places = (
            np.searchsorted(content, tokens)
            + np.r_[-1 : -reach - 1 : -1, len(run) : len(run) + reach]
        )
        near = content[np.clip(places, 0, len(content) - 1)]
        kept = (places >= 0) & (places < len(content)) & (graph.word_of[near] < columns)
        kept &= corpus.document_of(near) == corpus.document_of(tokens)
        np.add.at(line, graph.word_of[near[kept]], np.tile(WINDOW * 2, (len(near), 1))[kept])
    return csr_array(counts)
