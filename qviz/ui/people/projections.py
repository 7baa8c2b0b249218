"""Pictures of incompatible measurements: an interference fringe, and lines in a plane."""

import cmath
import math

import numpy as np

from qviz.engine import notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.palette import ACCENT, cluster_css, phase_colour

_LEFT, _WIDTH, _TOP, _HEIGHT = 46, 320, 48, 140


def fringe(direct: np.ndarray, classical: np.ndarray, at: int, slot: int) -> str:
    """Two probabilities at each whole degree from 0 to 360, with a mark at one of them."""
    highest = max(direct.max(), classical.max()) or 1.0
    x = _LEFT + np.linspace(0, _WIDTH, len(direct))
    solid, dashed = (_TOP + _HEIGHT * (1 - curve / highest) for curve in (direct, classical))
    bottom, colour = _TOP + _HEIGHT, f"color:{cluster_css(slot)}"

    def line(d: str, **attributes: object) -> str:
        return svg.element("path", d=d, fill="none", stroke="currentColor", **attributes)

    def curve(y: np.ndarray) -> str:
        return "M" + "L".join(f"{a:.1f} {b:.1f}" for a, b in zip(x[::4], y[::4], strict=True))

    parts = [
        line(f"M{_LEFT} {_TOP}V{bottom}h{_WIDTH}", opacity=0.4),
        line(f"{curve(solid)}M{_LEFT} 10h24", stroke_width=2.5, style=colour),
        line(f"{curve(dashed)}M{_LEFT} 28h24", stroke_dasharray="5 4", stroke_width=1.5),
        svg.text(_LEFT + 30, 14, "P(B), asked directly", size=13, text_anchor="start"),
        svg.text(_LEFT + 30, 32, "after an unread look at the word", size=13, text_anchor="start"),
        line(f"M{x[at]:.1f} {solid[at]:.1f}V{dashed[at]:.1f}", stroke_width=2),
        svg.element("circle", cx=x[at], cy=solid[at], r=5, fill="currentColor", style=colour),
        svg.text(
            _LEFT - 6, _TOP + 5, notation.decimal(highest, digits=2), size=12, text_anchor="end"
        ),
        svg.text(_LEFT - 6, bottom + 4, "0", size=12, text_anchor="end"),
        *(svg.text(x[turn], bottom + 17, f"{turn}°", size=12) for turn in range(0, 361, 90)),
        svg.text(_LEFT + _WIDTH / 2, bottom + 35, "phase between B's two words", size=13),
    ]
    description = (
        f"As the phase turns, P(B) runs from {direct.min():.3g} to {direct.max():.3g}; after an "
        f"unread measurement, from {classical.min():.3g} to {classical.max():.3g}."
    )
    return svg.picture(_LEFT + _WIDTH + 18, bottom + 42, description, *parts)


def plane(to_chair: float, to_furniture: float) -> str:
    """A car seat's arrow, projected onto furniture by way of chair, and directly."""
    radius, centre = 250, complex(190, 290)
    chair, furniture = (cmath.exp(1j * angle) for angle in (to_chair, to_chair + to_furniture))
    on_chair = chair * math.cos(to_chair)
    by_chair = furniture * math.cos(to_chair) * math.cos(to_furniture)
    direct = furniture * furniture.real
    other = phase_colour(math.pi)

    def at(point: complex) -> tuple[float, float]:
        place = centre + radius * point.conjugate()
        return place.real, place.imag

    def line(*points: complex, stroke: str = "currentColor", **attributes: object) -> str:
        d = "M" + "L".join("{:.1f} {:.1f}".format(*at(point)) for point in points)
        return svg.element("path", d=d, fill="none", stroke=stroke, **attributes)

    def label(point: complex, name: str, lift: int) -> str:
        x, y = at(point)
        return svg.text(x, y + lift, name, size=17, font_weight=700)

    x, y = at(direct)
    parts = [
        line(0, chair, opacity=0.5),
        line(furniture * min(furniture.real, 0), furniture, opacity=0.5),
        line(0, 1, stroke_width=3),
        line(0.96 + 0.025j, 1, 0.96 - 0.025j, stroke_width=3),
        line(1, on_chair, by_chair, stroke=ACCENT, stroke_width=2.5),
        line(1, direct, stroke=other, stroke_width=2.5, stroke_dasharray="6 4"),
        svg.element("rect", x=x - 5, y=y - 5, width=10, height=10, fill=other),
        svg.element("circle", cx=at(by_chair)[0], cy=at(by_chair)[1], r=6, fill=ACCENT),
        label(1, "car seat", 24),
        label(chair * 1.08, "chair", 2),
        label(furniture * 1.08, "furniture", 2 - 16 * (to_furniture < 0.2 and to_chair < 1.2)),
        svg.text(370, 18, "● by way of chair", size=16, text_anchor="start"),
        svg.text(370, 38, "■ directly (dashed)", size=16, text_anchor="start"),
    ]
    description = (
        f"Three lines in a plane. The shadow on furniture has length {abs(by_chair):.2f} "
        f"by way of chair, and {abs(direct):.2f} directly."
    )
    # Past a right angle, the direct shadow falls below the car seat's line.
    height = 325 + radius * max(-direct.imag, 0)
    return svg.picture(520, height, description, *parts)
