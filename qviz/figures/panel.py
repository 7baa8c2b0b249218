"""What the live panel needs in order to evaluate two words at any phases. Its size is bounded.

The shape is typed for the browser in qviz/ui/web/live/maths.js.
"""

import hashlib
import json
from typing import Any

import numpy as np

from qviz.engine import (
    PAPER_PHASES,
    WordModel,
    alphas,
    heaviest,
    multiplied_out,
    picks,
    probe_phases,
)
from qviz.figures.labels import ket_name, sentence_around, shortened
from qviz.figures.palette import CLUSTER_COLOURS, PHASE_COLOURS

MAX_ROWS = 40
MAX_PATTERNS = 32
_PAIRS = 4
_SOURCES_PER_ROW = 4
_PARTS_SEARCHED = 300


def panel_content(model: WordModel, words: tuple[str, str]) -> dict[str, Any]:
    polynomial, sentences = model.polynomial(*words), dict[int, str]()
    tensor = np.triu(polynomial.tensor) + np.triu(polynomial.tensor, 1)  # it is symmetric
    left, right = np.nonzero(tensor)
    content = {
        "clusters": [
            {"name": cluster.name, "colours": CLUSTER_COLOURS[slot], "effective": effective}
            for slot, (cluster, effective) in enumerate(
                zip(model.clusters, polynomial.effective, strict=True)
            )
        ],
        "words": [_word(model, word, sentences) for word in words],
        "tensor": {
            "left": left.tolist(),
            "right": right.tolist(),
            "value": tensor[left, right].tolist(),
        },
        "pairs": _pairs(model, words),
        "sentences": sentences,
        "paperPhases": PAPER_PHASES if len(model.clusters) == len(PAPER_PHASES) else None,
        "isLatent": not model.has_slots,
        "phaseColours": PHASE_COLOURS,
    }
    return content | {"stamp": hashlib.sha256(json.dumps(content).encode()).hexdigest()}


def _slots(patterns: np.ndarray) -> list[list[int]]:
    return [np.flatnonzero(pattern).tolist() for pattern in patterns]


def _word(model: WordModel, word: str, sentences: dict[int, str]) -> dict[str, Any]:
    found, channels = model.occurrences(word), model.channels(word)
    all_rows, by_subtree = multiplied_out(found.bare)
    by_ket, ket_of = found.sums @ by_subtree, found.ket_of
    weights, mixing = (by_ket**2).sum(axis=0), channels.coefficients(all_rows.filled)
    ranked = heaviest(weights * all_rows.are_neighbours, MAX_ROWS)
    shown = np.sort(ranked)
    columns, subtrees = by_ket[:, shown], by_subtree[:, shown].tocsc()
    rows = []
    for column, row in enumerate(shown):
        # Sentences of the documents that hold most of these rows explain most of the cells.
        members = subtrees.indices[subtrees.indptr[column] : subtrees.indptr[column + 1]]
        members = members[heaviest(np.diff(columns.indptr)[ket_of[members]], _SOURCES_PER_ROW)]
        places = model.corpus.sentence_of(found.tokens[members]).tolist()
        for place, token in zip(places, found.tokens[members].tolist(), strict=True):
            if place not in sentences:
                sentences[place] = shortened(sentence_around(model.corpus, token), 140)
        rows.append(
            {
                "words": all_rows.words(row),
                "rank": ranked.tolist().index(row),
                "sources": list(zip(ket_of[members].tolist(), places, strict=True)),
            }
        )
    return {
        "word": word,
        "channels": _slots(channels.basis),
        "norm": channels.norm.matrix.ravel().tolist(),
        "diagonal": (mixing.T * weights @ mixing).ravel().tolist(),
        "patterns": _slots(channels.patterns[:MAX_PATTERNS]),
        "patternCount": len(channels.patterns),
        "filled": channels.patterns.any(axis=0).tolist(),
        "rows": rows,
        "rowCount": len(all_rows),
        "counts": (columns.T @ columns).toarray().ravel().tolist(),
    }


def _heaviest_kets(model: WordModel, word: str) -> tuple[np.ndarray, Any]:
    """Some of ρ's kets, and their parts χ_Dc."""
    found, channels = model.occurrences(word), model.channels(word)
    width = len(channels.basis)
    kets = heaviest(
        ((found.sums @ found.bare.amplitudes) ** 2).sum(axis=1), _PARTS_SEARCHED // width
    )
    positions = (kets[:, None] * width + np.arange(width)).ravel()
    return kets, channels.parts.combine(picks(positions, len(channels.parts)))


def _pairs(model: WordModel, words: tuple[str, str]) -> list[dict[str, Any]]:
    """The pairs of documents that add most on average over the phases, each with its G^kl."""
    (ours, our_parts), (theirs, their_parts) = (_heaviest_kets(model, word) for word in words)
    first, second = (
        alphas(model.channels(word).basis, probe_phases(len(model.clusters))) for word in words
    )
    overlaps = our_parts.overlaps(their_parts).real
    overlaps = overlaps.reshape(len(ours), first.shape[1], len(theirs), -1).swapaxes(1, 2)
    products = (first.conj()[:, :, None] * second[:, None, :]).reshape(len(first), -1)
    overlaps = overlaps.reshape(len(ours) * len(theirs), -1)
    weights = (abs(overlaps @ products.T) ** 2).sum(axis=1)
    return [
        {
            "names": [
                ket_name(model, words[0], ours[pair // len(theirs)]),
                ket_name(model, words[1], theirs[pair % len(theirs)]),
            ],
            "overlaps": overlaps[pair].tolist(),
        }
        for pair in heaviest(weights, _PAIRS)
        if weights[pair] > 0
    ]
