"""Complex numbers as arrows and colours."""

import sys
from collections.abc import Sequence

import numpy as np

from qviz.figures import svg
from qviz.figures.palette import phase_colour

_WIDTH, _HEIGHT, _MARGIN = 260, 170, 22


def head_to_tail(terms: Sequence[complex]) -> str:
    points = np.concatenate([[0], np.cumsum(terms)]).conj()  # y runs down the page
    corner = complex(points.real.min(), points.imag.min())
    extent = complex(points.real.max(), points.imag.max()) - corner
    scale = 1 / max(
        extent.real / (_WIDTH - 2 * _MARGIN),
        extent.imag / (_HEIGHT - 2 * _MARGIN),
        sys.float_info.min,
    )
    points = (points - corner - extent / 2) * scale + complex(_WIDTH, _HEIGHT) / 2
    parts = []
    for number, term in enumerate(terms, 1):
        start, end = points[number - 1], points[number]
        parts.append(_arrow(start, end, phase_colour(float(np.angle(term))), 5))
        if abs(end - start) > 14:
            beside = (start + end) / 2 - 13j * (end - start) / abs(end - start)
            parts.append(svg.text(beside.real, beside.imag + 4, str(number), size=12))
    parts.append(_arrow(points[0], points[-1], "currentColor", 1.4, dashes="4 3"))
    description = f"{len(terms)} terms as arrows, head to tail. The dashed arrow is their sum."
    return svg.picture(_WIDTH, _HEIGHT, description, *parts)


def phase_wheel() -> str:
    """The legend of the heatmaps' colours."""
    centre, parts = complex(70, 48), []
    for turn in np.arange(24) * np.pi / 12:
        a, b = (centre + 24 * np.exp(-1j * (turn + side * np.pi / 23)) for side in (-1, 1))
        path = f"M{a.real:.1f} {a.imag:.1f}L{b.real:.1f} {b.imag:.1f}"
        parts.append(svg.element("path", d=path, stroke=phase_colour(turn), stroke_width=13))
    for label, offset in (("+1", 46), ("+i", -37j), ("−1", -46), ("−i", 39j)):
        parts.append(svg.text((centre + offset).real, (centre + offset).imag + 4, label, size=13))
    description = "Positive is blue, +i pale green, negative amber and −i plum."
    return svg.picture(140, 96, description, *parts)


def _arrow(
    start: complex, end: complex, colour: str, width: float, dashes: str | None = None
) -> str:
    if abs(end - start) < 1:
        return ""
    back = (start - end) / abs(end - start) * min(7 + width, abs(end - start))
    neck, barbs = end + back, [end + back * (1 + side * 0.5j) for side in (1, -1)]
    return svg.element(
        "g",
        svg.element(
            "path",
            d=f"M{start.real:.1f} {start.imag:.1f}L{neck.real:.1f} {neck.imag:.1f}",
            stroke=colour,
            stroke_width=width,
            stroke_dasharray=dashes,
        ),
        svg.element(
            "polygon",
            points=" ".join(f"{p.real:.1f},{p.imag:.1f}" for p in (end, *barbs)),
            fill=colour,
        ),
    )
