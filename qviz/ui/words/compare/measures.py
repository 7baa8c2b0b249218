"""Other ways to compare, and how far each word lies within the other, for measures.js."""

import numpy as np

from qviz.engine import SLIGHT, Usages, WordModel, every_measure, heaviest, heaviest_neighbours
from qviz.ui.drawing.panel import Data, dials

_USAGES = 5
_WORDS = 3


def measures(model: WordModel, words: tuple[str, str]) -> Data:
    rho, sigma = map(model.density, words)
    forth, back, itself = every_measure(rho, sigma)
    result = model.compare(*words, "eigen", _USAGES)
    return {
        "words": words,
        "at": dials(model),
        "columns": [each._asdict() for each in (forth, back, itself)],
        "within": [
            _within(result.first, result.second, result.contributions, forth.inclusion),
            _within(result.second, result.first, result.contributions.T, back.inclusion),
        ],
    }


def _within(inner: Usages, outer: Usages, grid: np.ndarray, inclusion: float) -> list[Data]:
    """A bar for each eigenvector u of σ, with ⟨u|ρ|u⟩ and ⟨u|σ|u⟩; and one for ρ outside σ."""
    along = grid[:, : len(outer)] / outer.probabilities  # a cell is p·q·|⟨u|u′⟩|²
    names = heaviest_neighbours(outer, _WORDS)
    bars = [
        {"label": ", ".join(name), "inner": float(share), "outer": float(q)}
        for name, share, q in zip(names, along.sum(axis=0), outer.probabilities, strict=True)
    ]
    if not outer.complete:
        rest, room = float(inclusion - along.sum()), float(1 - outer.probabilities.sum())
        bars.append({"label": "all others", "inner": rest if rest > SLIGHT else 0, "outer": room})
    if inclusion < 1:
        left_out = inner.probabilities - along[: len(inner)].sum(axis=1)
        neighbours = heaviest_neighbours(inner, 2 * _WORDS)
        own = (
            word
            for at in heaviest(left_out)
            if left_out[at] > SLIGHT
            for word in neighbours[at]
            if not any(word in name for name in names)
        )
        label = ", ".join([*dict.fromkeys(own)][:_WORDS]) or "other blends of these"
        bars.append({"label": label, "inner": 1 - inclusion, "outer": 0})
    return bars
