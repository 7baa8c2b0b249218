"""What the live panel needs in order to evaluate two words at any phases. Its size is bounded.

The shape is typed for the browser in qviz/ui/web/live/maths.js.
"""

import hashlib
import json
from typing import Any

import numpy as np

from qviz.engine.clusters import PAPER_PHASES
from qviz.engine.counts import Counts
from qviz.engine.kets import heaviest
from qviz.engine.model import Model
from qviz.engine.phases import alphas
from qviz.engine.polynomial import probe_phases
from qviz.figures.labels import document_name, sentence_around, shortened
from qviz.figures.palette import CLUSTER_COLOURS, PHASE_COLOURS

MAX_ROWS = 40
MAX_PATTERNS = 32
_PAIRS = 4
_SOURCES_PER_ROW = 4
_PARTS_SEARCHED = 300


def panel_content(model: Model, words: tuple[str, str]) -> dict[str, Any]:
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
        "isLatent": model.name == "latent",
        "phaseColours": PHASE_COLOURS,
    }
    return content | {"stamp": hashlib.sha256(json.dumps(content).encode()).hexdigest()}


def _slots(patterns: np.ndarray) -> list[list[int]]:
    return [np.flatnonzero(pattern).tolist() for pattern in patterns]


def _word(model: Model, word: str, sentences: dict[int, str]) -> dict[str, Any]:
    counts = model.counts(word)
    patterns, _ = counts.patterns
    ranked = heaviest(counts.row_weights * counts.space.is_telling(counts.rows), MAX_ROWS)
    shown = np.sort(ranked)
    columns, subtrees = counts.by_usage[:, shown], counts.by_subtree[:, shown].tocsc()
    rows = []
    for column, row in enumerate(shown):
        # Sentences of the documents that hold most of these rows explain most of the cells.
        members = subtrees.indices[subtrees.indptr[column] : subtrees.indptr[column + 1]]
        members = members[
            heaviest(np.diff(columns.indptr)[counts.usage_of[members]], _SOURCES_PER_ROW)
        ]
        places = model.corpus.sentence_of(counts.tokens[members]).tolist()
        for place, token in zip(places, counts.tokens[members].tolist(), strict=True):
            if place not in sentences:
                sentences[place] = shortened(sentence_around(model.corpus, token), 140)
        rows.append(
            {
                "words": counts.space.words(counts.rows[row]),
                "rank": ranked.tolist().index(row),
                "sources": list(zip(counts.usage_of[members].tolist(), places, strict=True)),
            }
        )
    return {
        "word": word,
        "channels": _slots(counts.channels),
        "norm": counts.norm.matrix.ravel().tolist(),
        "diagonal": (counts.mixing.T * counts.row_weights @ counts.mixing).ravel().tolist(),
        "patterns": _slots(patterns[:MAX_PATTERNS]),
        "patternCount": len(patterns),
        "filled": patterns.any(axis=0).tolist(),
        "rows": rows,
        "rowCount": len(counts.rows),
        "counts": (columns.T @ columns).toarray().ravel().tolist(),
    }


def _heaviest_usages(counts: Counts) -> tuple[np.ndarray, np.ndarray]:
    """Usages, and the positions of their parts χ_Dc."""
    width = len(counts.channels)
    usages = heaviest((counts.by_usage**2).sum(axis=1), _PARTS_SEARCHED // width)
    return usages, (usages[:, None] * width + np.arange(width)).ravel()


def _pairs(model: Model, words: tuple[str, str]) -> list[dict[str, Any]]:
    """The pairs of documents that add most on average over the phases, each with its G^kl."""
    sides = [model.counts(word) for word in words]
    (ours, our_parts), (theirs, their_parts) = map(_heaviest_usages, sides)
    overlaps = sides[0].parts.select(our_parts).overlaps(sides[1].parts.select(their_parts)).real
    overlaps = overlaps.reshape(len(ours), len(sides[0].channels), len(theirs), -1).swapaxes(1, 2)
    first, second = (alphas(side.channels, probe_phases(len(model.clusters), 12)) for side in sides)
    products = (first.conj()[:, :, None] * second[:, None, :]).reshape(len(first), -1)
    overlaps = overlaps.reshape(len(ours) * len(theirs), -1)
    weights = (abs(overlaps @ products.T) ** 2).sum(axis=1)
    return [
        {
            "names": [
                document_name(model, words[0], ours[pair // len(theirs)]),
                document_name(model, words[1], theirs[pair % len(theirs)]),
            ],
            "overlaps": overlaps[pair].tolist(),
        }
        for pair in heaviest(weights, _PAIRS)
        if weights[pair] > 0
    ]
