"""Two words and their nearest neighbours as a graph."""

from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from qviz.engine import Density, WordModel, notation
from qviz.figures import svg
from qviz.figures.labels import shortened
from qviz.figures.palette import ACCENT

_MARGIN = np.array([52, 24])


def worth_showing(
    model: WordModel, rho: Density, nearest: Sequence[tuple[str, float]]
) -> list[tuple[str, float]]:
    """Without the words that only an empty slot links to this one. The paper's overlaps them all."""
    if not model.has_slots or model.space.overlap:
        return list(nearest)
    numbers, own = model.corpus.graph.word_ids, np.zeros_like(model.neighbour_counts(rho.word))
    for slot in range(len(model.clusters)):
        own[[numbers[word] for word in rho.neighbours(slot)], slot] = 1
    return [(word, score) for word, score in nearest if (own * model.neighbour_counts(word)).any()]


def network(nearest: Mapping[str, Sequence[tuple[str, float]]]) -> str:
    """A click on a neighbour picks that word."""
    graph = nx.Graph()
    graph.add_nodes_from(nearest)
    for word, neighbours in nearest.items():
        graph.add_weighted_edges_from(((word, *each) for each in neighbours), weight="score")
    # Unconnected parts would drift apart without end, so every two words have a distance.
    steps = dict(nx.shortest_path_length(graph))
    distances = {a: {b: steps[a].get(b, 3) ** 0.8 for b in graph} for a in graph}
    layout = (
        nx.kamada_kawai_layout(graph, dist=distances)
        if len(graph) > 2
        else nx.circular_layout(graph)
    )
    points = np.array(list(layout.values()))
    points = (points - points.mean(axis=0)) @ np.linalg.svd(points - points.mean(axis=0))[2].T
    spans = np.maximum(abs(points).max(axis=0), 0.3)
    points /= spans
    shapes = (points, np.array([640, 400])), (points[:, ::-1], np.array([svg.NARROW, 480]))
    return svg.fitting(
        *(
            _drawn(
                graph,
                nearest,
                dict(zip(layout, size / 2 + at * (size / 2 - _MARGIN), strict=True)),
                size,
            )
            for at, size in shapes
        )
    )


def _drawn(
    graph: nx.Graph,
    nearest: Mapping[str, Sequence[tuple[str, float]]],
    place: Mapping[str, np.ndarray],
    size: np.ndarray,
) -> str:
    strongest = max((score for *_, score in graph.edges(data="score")), default=1)
    parts = []
    for a, b, score in graph.edges(data="score"):
        (x1, y1), (x2, y2) = place[a], place[b]
        line = {"x1": x1, "y1": y1, "x2": x2, "y2": y2, "stroke_width": 1 + 6 * score / strongest}
        parts.append(svg.element("line", stroke=ACCENT, opacity=0.4, **line))
    for a, b, score in graph.edges(data="score"):
        x, y = 0.4 * place[a] + 0.6 * place[b]
        parts.append(svg.text(x, y + 4, notation.decimal(score, digits=2), size=12))
    for word, (x, y) in place.items():
        label, central = shortened(word, 16), word in nearest
        width = 8.5 * len(label) + 20
        pill = svg.element(
            "rect",
            **{"x": x - width / 2, "y": y - 14, "width": width, "height": 28, "rx": 14},
            stroke=ACCENT,
            stroke_width=3 if central else 1,
            style="fill:var(--st-secondary-background-color)",
        )
        node = [pill, svg.text(x, y + 5, label, size=15, font_weight=700 if central else None)]
        parts += node if central else [svg.button(f"Compare with {word}", word, *node)]
    description = " ".join(
        f"Nearest to {word}: {', '.join(each for each, _ in neighbours) or 'none'}."
        for word, neighbours in nearest.items()
    )
    return svg.picture(size[0], size[1], description, *parts)
