"""Two words and their nearest neighbours as a graph."""

from collections.abc import Mapping, Sequence

import numpy as np

from qviz.engine import Density, WordModel, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.palette import ACCENT

_WIDTH, _ROW, _PILL = 360, 34, 150


def worth_showing(
    model: WordModel, rho: Density, nearest: Sequence[tuple[str, float]]
) -> list[tuple[str, float]]:
    """The nearest words that share a neighbour with ρ, where words are orthogonal; else all.

    An empty slot overlaps every word a little, which alone makes no two words alike.
    """
    if not model.words_are_orthogonal:
        return list(nearest)
    numbers, own = model.corpus.graph.word_ids, np.zeros_like(model.neighbour_counts(rho.word))
    for slot in range(len(model.clusters)):
        own[[numbers[word] for word in rho.neighbours(slot)], slot] = 1
    return [(word, score) for word, score in nearest if (own * model.neighbour_counts(word)).any()]


def network(nearest: Mapping[str, Sequence[tuple[str, float]]]) -> str:
    """The words on top, and a row for each neighbour, which a click picks. Shared ones are joined to both."""
    scores = [dict(each) for each in nearest.values()]
    strongest = max(score for each in scores for score in each.values())
    first, second = scores[0], scores[-1]
    rows = sorted(
        {**first, **second}, key=lambda w: ((w in second) - (w in first), -(first | second)[w])
    )
    parts: list[str] = []
    for side, (word, found) in enumerate(zip(nearest, scores, strict=True)):
        inward = 1 - 2 * side
        trunk, tip = _WIDTH / 2 - inward * (_WIDTH / 2 - 24), _WIDTH / 2 - inward * _PILL / 2
        for neighbour, score in found.items():
            y = (rows.index(neighbour) + 1.75) * _ROW
            path = f"M{trunk} {_ROW - 3}V{y - 12}q0 12 {12 * inward} 12H{tip}"
            look = {"stroke": ACCENT, "stroke_width": 1 + 5 * score / strongest, "opacity": 0.45}
            parts.append(svg.element("path", d=path, fill="none", **look))
            written = notation.decimal(score, digits=2)
            parts.append(svg.text(tip - 32 * inward, y - 7, written, size=12))
        parts += _pill(word, trunk + inward * (_PILL / 2 - 22), _ROW / 2, is_bold=True)
    for row, word in enumerate(rows):
        pill = _pill(word, _WIDTH / 2, (row + 1.75) * _ROW, is_bold=word in nearest)
        parts += pill if word in nearest else [svg.button(f"Compare with {word}", word, *pill)]
    description = " ".join(
        f"Nearest to {word}: {', '.join(found) or 'none'}."
        for word, found in zip(nearest, scores, strict=True)
    )
    return svg.picture(_WIDTH, (len(rows) + 1.3) * _ROW, description, *parts)


def _pill(word: str, x: float, y: float, *, is_bold: bool) -> list[str]:
    box = {"x": x - _PILL / 2, "y": y - 14, "width": _PILL, "height": 28, "rx": 14}
    fill = "fill:var(--st-secondary-background-color)"
    return [
        svg.element("rect", **box, stroke=ACCENT, stroke_width=1 + is_bold, style=fill),
        svg.text(x, y + 5, shortened(word, 16), size=15, font_weight=700 if is_bold else None),
    ]
