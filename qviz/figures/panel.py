"""What the live figures need in order to follow the dials. Its size does not grow with the corpus.

The shapes are typed for the browser in qviz/ui/web/live/.
"""

import base64
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from qviz.engine import PAPER_PHASES, Cluster, WordModel, heaviest, members, multiplied_out
from qviz.errors import QvizError
from qviz.figures.labels import cluster_meaning, example
from qviz.figures.palette import CLUSTER_COLOURS, PHASE_COLOURS
from qviz.figures.usages import rows_by_sense

Data = dict[str, Any]

MAX_ROWS = 40
# Up to these sizes the browser gets the subtrees themselves, and every figure follows every dial.
MAX_SUBTREES = 60  # a word
MAX_NEIGHBOURS = 250  # both words, counting each neighbour once
_MOST_LINKS = 50 * MAX_SUBTREES  # more, and it is not worth finding out
_SOURCES_PER_ROW = 4


def colours(clusters: Sequence[Cluster]) -> Data:
    """Every figure needs these."""
    coloured = zip(clusters, CLUSTER_COLOURS, strict=False)
    return {
        "clusters": [
            {"name": cluster.name, "meaning": cluster_meaning(cluster), "colours": pair}
            for cluster, pair in coloured
        ],
        "phaseColours": PHASE_COLOURS,
    }


def dials(model: WordModel) -> Data:
    overlap = model.space.overlap if model.has_slots else 0.0
    return {"phases": model.phases, "overlap": overlap, "decoherence": model.decoherence}


def offered(model: WordModel) -> Data:
    """What the dials offer for this model."""
    has_vectors = model.corpus.language == "en" or model.options.get("vectors") is not None
    return {
        "paperPhases": PAPER_PHASES if len(model.clusters) == len(PAPER_PHASES) else None,
        "overlap": model.has_slots and has_vectors,
    }


def core(model: WordModel, words: Sequence[str]) -> Data | None:
    """The words' subtrees and the cosines of their neighbours, if there are few enough."""
    graph = model.corpus.graph
    links = np.diff(graph.link_starts)[[graph.word_ids[word] for word in words]]
    if not model.has_slots or links.max() > _MOST_LINKS:
        return None
    found = [model.occurrences(word) for word in words]
    if any(len(each.tokens) > MAX_SUBTREES for each in found):
        return None
    places = {word: place for place, word in enumerate(dict.fromkeys(words))}

    def slot(neighbours: Sequence[str], word: str) -> list[int]:
        return [places.setdefault(each, len(places)) for each in neighbours] or [~places[word]]

    subtrees = [
        [
            {"document": each.document, "slots": [slot(n, word) for n in each.neighbours]}
            for each in model.subtrees_at(occurrences.tokens)
        ]
        for word, occurrences in zip(words, found, strict=True)
    ]
    if len(places) > MAX_NEIGHBOURS:
        return None
    triangle = np.empty(0)
    with suppress(QvizError):  # no vectors, so no λ
        numbers = np.array([graph.word_ids[word] for word in places])
        cosines = model.with_options(overlap=1.0).space.overlaps(numbers, numbers)
        triangle = cosines[np.tril_indices(len(numbers))]
    packed = base64.b64encode(triangle.astype("<f8").tobytes()).decode()
    return {"size": model.space.size, "cosines": packed, "words": subtrees}


def content(model: WordModel, words: Sequence[str], small: Data | None, side: int = 0) -> Data:
    """The rows of each word's ρ; and for a pair with no `core`, its polynomial in the phases."""
    data: Data = {
        "words": [_word(model, word, small) | {"side": at} for at, word in enumerate(words, side)],
        "core": small,
        "at": None if small else dials(model) | {"phases": None},
    }
    if len(words) == 2 and not small:
        tensor = model.polynomial(*words).tensor
        tensor = np.triu(tensor) + np.triu(tensor, 1)  # it is symmetric
        left, right = np.nonzero(tensor)
        value = tensor[left, right].tolist()
        data["tensor"] = {"left": left.tolist(), "right": right.tolist(), "value": value}
    return data


def idle(model: WordModel, words: tuple[str, str]) -> list[str]:
    """For each cluster whose dial cannot move the similarity, a note that says so."""
    is_used = np.vstack([model.channels(word).patterns for word in words]).any(axis=0)
    notes = np.where(
        is_used & (len(model.clusters) > 1), "no effect on the similarity", "no effect"
    )
    return np.where(model.polynomial(*words).effective, "", notes).tolist()


def _word(model: WordModel, word: str, small: Data | None) -> Data:
    found, channels = model.occurrences(word), model.channels(word)
    all_rows, by_subtree = multiplied_out(found.bare)
    document_of = np.unique(found.documents, return_inverse=True)[1]
    ends = (members(document_of) @ by_subtree, by_subtree)  # ρ's kets at γ = 0 and at γ = 1
    weights = [(kets**2).sum(axis=0) for kets in ends]
    if brackets := rows_by_sense(model, word, MAX_ROWS):
        placed = [(row, turn, label) for label, rows in brackets for turn, row in enumerate(rows)]
    else:
        ranked = heaviest(weights[0] * all_rows.are_neighbours, MAX_ROWS).tolist()
        placed = sorted((row, rank, "") for rank, row in enumerate(ranked))
    shown = np.array([row for row, _, _ in placed])
    columns, holders = [kets[:, shown] for kets in ends], by_subtree[:, shown].tocsc()
    rows = []
    for column, (row, rank, sense) in enumerate(placed):
        sources = holders.indices[holders.indptr[column] : holders.indptr[column + 1]]
        if not small:  # the documents that hold most of these rows explain most of the cells
            fullness = np.diff(columns[0].indptr)[document_of[sources]]
            sources = sources[heaviest(fullness, _SOURCES_PER_ROW)]
        rows.append(
            {
                "words": all_rows.words(row),
                "rank": rank,
                "sense": sense,
                "sources": sources.tolist(),
            }
        )
    mixing = channels.coefficients(all_rows.filled)
    return {
        "word": word,
        "channels": [np.flatnonzero(pattern).tolist() for pattern in channels.basis],
        "norm": [] if small else channels.norm.matrix.ravel().tolist(),
        "diagonal": [(mixing.T * each @ mixing).ravel().tolist() for each in weights],
        "rows": rows,
        "rowCount": len(all_rows),
        "counts": [(each.T @ each).toarray().ravel().tolist() for each in columns],
        "sources": {
            subtree: {
                "document": int(found.documents[subtree]),
                "text": example(model.corpus, found.tokens[subtree], 140),
            }
            for subtree in {subtree for row in rows for subtree in row["sources"]}
        },
    }
