"""A word's usages as people read them: their names, and a heatmap's rows sense by sense."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import diags_array

from qviz.engine import (
    LABEL_WORDS,
    NO_SLOT,
    Sense,
    Usages,
    WordModel,
    alphas,
    dense_if_small,
    heaviest,
    heaviest_neighbours,
    multiplied_out,
)
from qviz.ui.drawing.labels import eigen_names, ket_name

USAGES_SHOWN = 6
_SPARE_ROWS = 12  # whose words can stand in for those of a label that cancel out
_LEAST_ROWS_A_SENSE = 2

# Words that could describe a usage, the best first, each with the filled slots of the rows that hold it.
Label = list[tuple[str, list[list[int]]]]

_rows: "WeakKeyDictionary[Any, Any]" = WeakKeyDictionary()


class UsageName(NamedTuple):
    name: str
    words: tuple[str, ...]  # that describe it


class Bracket(NamedTuple):
    """A run of a heatmap's rows that are typical of one sense."""

    sense: Sense
    rows: list[int]  # in `subtree_rows`


class Links(NamedTuple):
    """One entry for each link that fills a slot of a subtree."""

    token: np.ndarray  # of the subtree
    target: np.ndarray  # the neighbour's token
    word: np.ndarray  # the neighbour's number
    relation: np.ndarray
    slot: np.ndarray


def slot_links(model: WordModel, word: str, tokens: np.ndarray) -> Links:
    """The links from these tokens of the word to neighbours in V."""
    graph = model.corpus.graph
    span = graph.links_of(graph.word_ids[word])
    own = np.flatnonzero(np.isin(graph.source[span], tokens)) + span.start
    target, relation = graph.target[own], graph.relation[own]
    links = Links(
        graph.source[own], target, graph.word_of[target], relation, model.slot_of[relation]
    )
    kept = (links.slot != NO_SLOT) & (links.word < len(model.vocabulary))
    return Links(*(column[kept] for column in links))


def subtree_rows(model: WordModel, word: str) -> Any:
    """The word's rows, and each subtree's weight on each, with α left out: (subtrees, rows)."""
    found = model.occurrences(word)
    if found not in _rows:
        _rows[found] = multiplied_out(found.bare)
    return _rows[found]


def is_sketched(model: WordModel, word: str) -> bool:
    """Whether the word has its sketch. Sketches follow the text, so its last document shows it."""
    graph = model.corpus.graph
    last = graph.source[graph.links_of(graph.word_ids[word])][-1:]
    return any(model.corpus.sketch_owner(each) for each in model.corpus.document_of(last))


def are_written(model: WordModel, documents: np.ndarray) -> np.ndarray:
    """For each document, whether it has real sentences, which a sketch has not."""
    return np.array([not model.corpus.sketch_owner(each) for each in documents.tolist()], bool)


def _has_many_documents(model: WordModel, word: str) -> bool:
    return len(np.unique(model.occurrences(word).documents)) > USAGES_SHOWN


def goes_by_sense(model: WordModel, word: str) -> bool:
    """Whether its documents are senses already, or too many to show."""
    return is_sketched(model, word) or _has_many_documents(model, word)


def default_breakdown(model: WordModel, words: tuple[str, str]) -> str:
    """By "sense" if both words are sketches or either has many documents; else by "document"."""
    is_large = any(_has_many_documents(model, word) for word in words)
    return "sense" if is_large or all(is_sketched(model, word) for word in words) else "document"


def label_of(model: WordModel, word: str, words: Sequence[str], subtrees: np.ndarray) -> Label:
    """`words`, and then the heaviest neighbours of these subtrees. It holds at any phases."""
    rows, by_subtree = subtree_rows(model, word)
    weights = abs(dense_if_small(by_subtree)[subtrees]).sum(axis=0) * rows.are_neighbours
    held = rows.take(np.flatnonzero(weights))
    spare = (
        each for row in heaviest(weights[weights > 0], _SPARE_ROWS) for each in held.words(row)
    )
    bits = [2**slot for slot in reversed(range(len(model.clusters)))]
    codes = held.filled @ bits  # numbers are quicker to compare than rows of booleans
    label: Label = []
    for each in dict.fromkeys([*words, *filter(None, spare)]):
        is_holder = (held.symbols == model.corpus.graph.word_ids.get(each, np.nan)).any(axis=1)
        patterns = sorted({*codes[is_holder].tolist()})
        label.append(
            (each, [[at for at, bit in enumerate(bits) if code & bit] for code in patterns])
        )
        # One arrow cannot cancel, so such words are always there.
        if sum(min(map(len, slots), default=1) == 1 for _, slots in label) == LABEL_WORDS:
            break
    return label


def label_at(label: Label, phases: Sequence[float]) -> str:
    """The first words of a label that have not cancelled out, as captions.js has it."""

    def is_left(patterns: list[list[int]]) -> bool:
        filled = np.array([[slot in slots for slot in range(len(phases))] for slots in patterns])
        return not patterns or bool(alphas(filled, tuple(phases)).any())

    left = [word for word, patterns in label if is_left(patterns)]
    return ", ".join(left[:LABEL_WORDS]) or "cancelled out" * bool(label)


def label_of_sense(model: WordModel, word: str, sense: Sense) -> Label:
    subtrees = np.flatnonzero(np.isin(model.occurrences(word).documents, sense.documents))
    return label_of(model, word, sense.label, subtrees)


def sense_name(model: WordModel, word: str, sense: Sense) -> str:
    """Such as "loan, money, credit", without words that have cancelled out at the model's phases."""
    return label_at(label_of_sense(model, word, sense), model.phases)


def sense_names(model: WordModel, word: str, kets: np.ndarray) -> list[UsageName]:
    """The name of the sense that each of these kets of ρ belongs to."""
    senses, kind = model.senses_of(word), "sketch sense" if is_sketched(model, word) else "sense"
    places = model.sense_of_kets(word)[kets].tolist()
    return [UsageName(f"{kind} {at + 1}", senses[at].label) for at in places]


def usage_names(model: WordModel, word: str, usages: Usages, by: str) -> list[UsageName]:
    """A name for each of a word's rows or columns in the grid, with the remainder last."""
    firsts = np.unique(usages.usage_of, return_index=True)[1]
    kets = usages.coefficients.indices[usages.coefficients.indptr[firsts]]
    if by == "sense":
        names = sense_names(model, word, kets)
    else:
        titles = eigen_names(usages.probabilities)
        if by == "document":
            titles = [ket_name(model, word, ket) for ket in kets]
        names = list(map(UsageName, titles, heaviest_neighbours(usages, LABEL_WORDS)))
    return names if usages.complete else [*names, UsageName("all others", ())]


def rows_by_sense(model: WordModel, word: str, limit: int) -> list[Bracket]:
    """Up to `limit` rows, each in the sense that uses it most. They depend on no phase.

    Within a bracket the most typical row is first: it stands in many of that sense's documents and
    in few others. A word that does not go by sense has no brackets.
    """
    if not goes_by_sense(model, word):
        return []
    found, senses = model.occurrences(word), model.senses_of(word)
    rows, by_subtree = subtree_rows(model, word)
    present = (found.sums @ abs(by_subtree)).sign() @ diags_array(rows.are_neighbours * 1.0)
    places = model.sense_of_kets(word)
    uses = np.array([present[places == at].sum(axis=0) for at in range(len(senses))])
    # Of rows that are used equally, one with two neighbours says more, and the phases move it.
    typical = uses**2 / uses.sum(axis=0).clip(1) * (1 + rows.filled.sum(axis=1) / 4)
    typical *= uses.argmax(axis=0) == np.arange(len(senses))[:, None]
    shown = [at for at, scores in enumerate(typical) if scores.any()]
    shown = shown[: max(limit // _LEAST_ROWS_A_SENSE, 1)]
    ranked = []
    for scores in typical[shown]:
        by_words: dict[object, int] = {}
        for row in heaviest(scores, 2 * limit).tolist():
            if scores[row]:
                by_words.setdefault(rows.identity(row), row)
        ranked.append(list(by_words.values()))
    # The senses take turns, so that a small one is seen too.
    turns = sorted((turn, at) for at, each in enumerate(ranked) for turn in range(len(each)))
    counts = np.bincount([at for _, at in turns[:limit]], minlength=len(ranked))
    return [
        Bracket(senses[at], each[:count])
        for at, each, count in zip(shown, ranked, counts, strict=True)
    ]
