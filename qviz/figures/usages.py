"""A word's usages as people read them: their names, and a heatmap's rows sense by sense."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import diags_array

from qviz.engine import (
    Sense,
    Usages,
    WordModel,
    heaviest,
    heaviest_neighbours,
    multiplied_out,
)
from qviz.english.sketches import sketch_owner
from qviz.figures.labels import eigen_names, ket_name

USAGES_SHOWN = 6
_WORDS_IN_NAME = 3
_LEAST_ROWS_A_SENSE = 2


class UsageName(NamedTuple):
    name: str
    words: tuple[str, ...]  # that describe it


class Bracket(NamedTuple):
    """A run of a heatmap's rows that are typical of one sense."""

    label: str
    rows: list[int]  # in `multiplied_out` of the word's kets


def is_sketched(model: WordModel, word: str) -> bool:
    """Sketches stand after the text, so the word's last document tells."""
    graph = model.corpus.graph
    links = graph.source[graph.links_of(graph.word_ids[word])]
    return bool(len(links)) and bool(
        sketch_owner(model.corpus, int(model.corpus.document_of(links[-1])))
    )


def _has_many_documents(model: WordModel, word: str) -> bool:
    return len(np.unique(model.occurrences(word).documents)) > USAGES_SHOWN


def goes_by_sense(model: WordModel, word: str) -> bool:
    """Whether its documents are senses already, or too many to show."""
    return is_sketched(model, word) or _has_many_documents(model, word)


def default_breakdown(model: WordModel, words: tuple[str, str]) -> str:
    """A sketch's documents are its senses, so beside one a few typed documents stay apart."""
    is_large = any(_has_many_documents(model, word) for word in words)
    return "sense" if is_large or all(is_sketched(model, word) for word in words) else "document"


def sense_label(sense: Sense) -> str:
    return ", ".join(sense.label) or "no other words"


def sense_names(model: WordModel, word: str, kets: np.ndarray) -> list[UsageName]:
    """Of the senses that these kets of ρ belong to."""
    senses, kind = model.senses_of(word), "sketch sense" if is_sketched(model, word) else "sense"
    places = model.sense_of_kets(word)[kets].tolist()
    return [UsageName(f"{kind} {at + 1}", senses[at].label) for at in places]


def usage_names(model: WordModel, word: str, usages: Usages, by: str) -> list[UsageName]:
    """One for each row or column of the grid, the remainder's too."""
    firsts = np.unique(usages.usage_of, return_index=True)[1]
    kets = usages.coefficients.indices[usages.coefficients.indptr[firsts]]
    if by == "sense":
        names = sense_names(model, word, kets)
    else:
        titles = eigen_names(usages.probabilities)
        if by == "document":
            titles = [ket_name(model, word, ket) for ket in kets]
        names = list(map(UsageName, titles, heaviest_neighbours(usages, _WORDS_IN_NAME)))
    return names if usages.complete else [*names, UsageName("all others", ())]


def rows_by_sense(model: WordModel, word: str, limit: int) -> list[Bracket]:
    """Up to `limit` rows, each in the sense that uses it most. They depend on no phase.

    Within a bracket the most typical row is first: it stands in many of that sense's documents and
    in few others. A word that does not go by sense has no brackets.
    """
    if not goes_by_sense(model, word):
        return []
    found, senses = model.occurrences(word), model.senses_of(word)
    rows, by_subtree = multiplied_out(found.bare)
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
        # In the latent model a neighbour has a row in two clusters, and one of them says it all.
        by_words: dict[object, int] = {}
        for row in heaviest(scores, 2 * limit).tolist():
            words = rows.words(row)
            if scores[row]:
                by_words.setdefault(words if model.has_slots else frozenset(words), row)
        ranked.append(list(by_words.values()))
    # The senses take turns, so that a small one is seen too.
    turns = sorted((turn, at) for at, each in enumerate(ranked) for turn in range(len(each)))
    counts = np.bincount([at for _, at in turns[:limit]], minlength=len(ranked))
    return [
        Bracket(sense_label(senses[at]), each[:count])
        for at, each, count in zip(shown, ranked, counts, strict=True)
    ]
