"""Two words and their nearest neighbours as a graph."""

from collections.abc import Mapping, Sequence

import numpy as np

from qviz.engine import Density, WordModel, notation
from qviz.ui.drawing import svg
from qviz.ui.drawing.labels import shortened
from qviz.ui.drawing.palette import ACCENT

_WIDE, _ROW, _PILL = 720, 34, 140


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
    """The two words at the sides, each joined to its nearest words. A click picks one of those."""
    import networkx as nx

    # The two words are nodes 0 and 1, since each can also be among the other's nearest.
    words, graph = list(nearest), nx.Graph()
    graph.add_nodes_from(range(len(words)))
    for side, found in enumerate(nearest.values()):
        graph.add_weighted_edges_from((side, word, score) for word, score in found)
    rows = sorted(
        (node for node in graph if isinstance(node, str)),
        key=lambda word: (np.mean(list(graph[word])), -graph.degree(word, "weight")),
    )
    layers = dict(enumerate([[0], rows, [1]][: len(words) + 1]))
    places = nx.multipartite_layout(graph, layers)
    height = max(len(rows) * _ROW, _PILL + 4)
    spread = (len(rows) - 1) * _ROW / (np.ptp([y for _, y in places.values()]) or 1)
    ys = {node: float(height / 2 + spread * y) for node, (_, y) in places.items()}
    strongest = max(score for *_, score in graph.edges.data("weight"))
    description = " ".join(
        f"Nearest to {word}: {', '.join(graph[side]) or 'none'}." for side, word in enumerate(words)
    )

    def drawn(width: int) -> str:
        parts: list[str] = []
        is_upright = width < _WIDE  # a phone has room for the two words only on their sides
        for side, word in enumerate(words):
            outward = 2 * side - 1
            x = width / 2 + outward * (width / 2 - (16 if is_upright else _PILL / 2 + 2))
            start = x - outward * (14 if is_upright else _PILL / 2)
            tip = width / 2 + outward * _PILL / 2
            bend = tip + outward * 44
            for _, neighbour, score in graph.edges(side, "weight"):
                y, middle = ys[neighbour], (start + bend) / 2
                path = f"M{start} {ys[side]}C{middle} {ys[side]} {middle} {y} {bend} {y}H{tip}"
                look = {"stroke": ACCENT, "stroke_width": 1 + 5 * score / strongest}
                parts.append(svg.element("path", d=path, fill="none", opacity=0.45, **look))
                written = notation.decimal(score, digits=2)
                parts.append(svg.text((tip + bend) / 2, y - 6, written, size=12))
            turn = f"rotate({90 * outward * is_upright} {x} {ys[side]})"
            parts.append(svg.element("g", *_pill(word, x, ys[side], is_bold=True), transform=turn))
        for word in rows:
            pill = _pill(word, width / 2, ys[word], is_bold=word in nearest)
            parts += pill if word in nearest else [svg.button(f"Compare with {word}", word, *pill)]
        return svg.picture(width, height, description, *parts)

    return svg.fitting(drawn(_WIDE), drawn(svg.NARROW))


def _pill(word: str, x: float, y: float, *, is_bold: bool) -> list[str]:
    box = {"x": x - _PILL / 2, "y": y - 14, "width": _PILL, "height": 28, "rx": 14}
    fill = "fill:var(--st-secondary-background-color)"
    return [
        svg.element("rect", **box, stroke=ACCENT, stroke_width=1 + is_bold, style=fill),
        svg.text(x, y + 5, shortened(word, 16), size=15, font_weight=700 if is_bold else None),
    ]
