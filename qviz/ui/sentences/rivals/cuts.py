"""A sentence with a place to cut between each two words."""

from collections.abc import Sequence

from qviz.ui.drawing import svg
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.palette import ACCENT

_GAP, _LINE = 34, 52


def cuts(pieces: Sequence[Sequence[str]]) -> str:
    """A click between two words picks how many words stand before that place."""
    return svg.fitting(*(_wrapped(pieces, room) for room in (980, 640, svg.NARROW)))


def _wrapped(pieces: Sequence[Sequence[str]], room: int) -> str:
    words = [(word, at == 0) for piece in pieces for at, word in enumerate(piece)]
    parts, x, y, widest = [], 0, 4, 0
    for number, (word, starts) in enumerate(words):
        shown = shortened(word, 20)
        width = 10 * len(shown) + 24
        if x + width + _GAP > room:
            x, y = 0, y + _LINE
        if number:
            name = f"{'Join' if starts else 'Cut between'} {words[number - 1][0]} and {word}"
            shade = {"fill": ACCENT, "fill_opacity": 0 if starts else 0.25}
            gap = svg.element("rect", x=x, y=y, width=_GAP, height=40, **shade)
            sign = svg.text(x + _GAP / 2, y + 27, "|" if starts else "⊗", size=20)
            parts.append(svg.button(name, str(number), gap, sign, pressed=starts))
            x += _GAP
        parts.append(
            svg.element("rect", x=x, y=y, width=width, height=40, fill=ACCENT, opacity=0.25)
        )
        parts.append(svg.text(x + width / 2, y + 26, shown, size=18))
        x += width
        widest = max(widest, x)
    written = " | ".join(" ".join(piece) for piece in pieces)
    return svg.picture(widest + 2, y + 44, f"The sentence, cut as {written}", *parts)
