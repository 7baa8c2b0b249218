"""A sentence as a dependency tree, with the arcs that reach one word's ket in colour."""

from typing import NamedTuple

import numpy as np

from qviz.corpus.collapse import Link, collapse, stop_class, word_of
from qviz.corpus.relations import MEANINGS, RELATION_IDS, directed
from qviz.corpus.sentence import Sentence
from qviz.engine import NO_SLOT, WordModel
from qviz.figures import svg
from qviz.figures.labels import shortened
from qviz.figures.palette import cluster_css

_LEVEL_HEIGHT = 27


class Arc(NamedTuple):
    link: Link
    label: str
    slot: int | None  # None if the arc is ignored
    reason: str


def arcs(model: WordModel, sentence: Sentence, target: int | None) -> list[Arc]:
    """Each link with what becomes of it in the subtree of the word at `target`."""
    links = [link for link in collapse(sentence.tokens) if link.label != "punct"]
    return [_judged(model, sentence, link, target) for link in links]


def _judged(model: WordModel, sentence: Sentence, link: Link, target: int | None) -> Arc:
    def ignored(reason: str) -> Arc:
        return Arc(link, link.label, None, f"Ignored: {reason}.")

    tokens, graph = sentence.tokens, model.corpus.graph
    for end in (link.dependent, link.head):
        if word_of(tokens[end]) is None:
            kind = stop_class(tokens[end])
            return ignored(f"“{tokens[end].form}” is a stop word, as every {kind} is")
    if link.label not in MEANINGS:
        return ignored(f"{link.label} is a purely grammatical link")
    if target is None:
        return Arc(link, link.label, None, f"{link.label}: {MEANINGS[link.label]}.")
    if target not in (link.head, link.dependent):
        return ignored(f"it does not touch “{tokens[target].form}”")
    neighbour = tokens[link.head + link.dependent - target]
    relation, word = (
        directed(link.label, target == link.dependent, neighbour.pos),
        word_of(neighbour),
    )
    slot = int(model.slot_of[RELATION_IDS[relation]])
    if slot == NO_SLOT:
        rare = any(relation in cluster.relations for cluster in model.clusters)
        return ignored(f"{relation} is {'below the minimum count' if rare else 'in no cluster'}")
    if graph.word_ids.get(word or "", np.inf) >= len(model.vocabulary):
        return ignored(f"“{word}” is not among the {len(model.vocabulary):,} words of V")
    reason = (
        f"{relation} ({MEANINGS[link.label]}) puts “{word}” in slot {slot + 1}, "
        f"{model.clusters[slot].name}."
    )
    return Arc(link, f"{relation.partition(':')[0]} · {slot + 1}", slot, reason)


def negated_neighbours(sentence: Sentence, target: int) -> list[str]:
    """The target's neighbours that a "not" applies to, which its own ket knows nothing of."""
    links = collapse(sentence.tokens)
    neighbours = {link.head + link.dependent - target for link in links if target in link[:2]}
    negated = (link.head for link in links if link.label == "neg" and target not in link[:2])
    return [sentence.tokens[at].form for at in negated if at in neighbours]


def tree(model: WordModel, sentence: Sentence, target: int | None = None) -> str:
    """With no target, every arc between two words is drawn plainly."""
    tokens, judged = sentence.tokens, arcs(model, sentence, target)
    forms = [shortened(token.form, 22) for token in tokens]
    widths = np.array(
        [
            20 if token.pos == "PUNCT" else max(66, 9 * max(len(form), len(token.lemma[:22])) + 16)
            for token, form in zip(tokens, forms, strict=True)
        ]
    )
    centres = widths.cumsum() - widths / 2
    levels = _levels([arc.link for arc in judged], len(tokens))
    base = max(levels, default=0) * _LEVEL_HEIGHT + 14

    parts = []
    for arc, level in sorted(zip(judged, levels, strict=True), key=lambda x: x[0].slot is not None):
        start, end = centres[arc.link.head], centres[arc.link.dependent]
        start += np.sign(end - start) * max(16 - 4 * level, 4)
        solid = arc.slot is not None or not arc.reason.startswith("Ignored")
        parts.append(_arc(arc, start, end, base, base - level * _LEVEL_HEIGHT + 4, solid))
    for at, (token, form, x) in enumerate(zip(tokens, forms, centres, strict=True)):
        word = word_of(token)
        if at == target:
            box = {
                "x": x - widths[at] / 2 + 3,
                "y": base + 3,
                "width": widths[at] - 6,
                "height": 23,
            }
            parts.append(
                svg.element("rect", **box, rx=6, fill="currentColor", opacity=0.1, id="target")
            )
        weight = 700 if at == target else None
        parts.append(
            svg.text(x, base + 20, form, size=16, font_weight=weight, opacity=1 if word else 0.7)
        )
        if token.pos != "PUNCT":
            parts.append(svg.text(x, base + 39, token.pos.lower(), size=11, opacity=0.7))
            if word and word != token.form.lower():
                parts.append(
                    svg.text(x, base + 54, shortened(word, 22), size=12, font_style="italic")
                )
    kept = " ".join(arc.reason for arc in judged if arc.slot is not None)
    return svg.picture(widths.sum(), base + 60, f"The tree of “{sentence.text}” {kept}", *parts)


def _levels(links: list[Link], length: int) -> list[int]:
    """How high each arc stands: above every shorter one that it overlaps."""
    heights, levels = np.zeros(length, int), [0] * len(links)
    spans = [sorted(link[:2]) for link in links]
    for index in sorted(range(len(links)), key=lambda i: spans[i][1] - spans[i][0]):
        covered = slice(*spans[index])
        heights[covered] = levels[index] = int(heights[covered].max()) + 1
    return levels


def _arc(arc: Arc, start: float, end: float, base: float, top: float, solid: bool) -> str:
    bend = 10 * np.sign(end - start)
    path = (
        f"M{start:.0f} {base}V{top + 10}q0 -10 {bend:.0f} -10H{end - bend:.0f}"
        f"q{bend:.0f} 0 {bend:.0f} 10V{base - 4}"
    )
    counted = arc.slot is not None
    return svg.element(
        "g",
        svg.element("title", arc.reason),
        svg.element("path", d=path, fill="none", stroke="transparent", stroke_width=14),
        svg.element(
            "path",
            d=path,
            fill="none",
            stroke="currentColor",
            stroke_width=2.2 if counted else 1.2,
            stroke_dasharray=None if solid else "2 4",
        ),
        svg.element("path", d=f"M{end:.0f} {base + 1}l-4 -8h8z", fill="currentColor"),
        svg.text(
            (start + end) / 2, top - 4, arc.label, size=12, font_weight=600 if counted else None
        ),
        style="opacity:0.7" if arc.slot is None else f"color:{cluster_css(arc.slot)}",
    )
