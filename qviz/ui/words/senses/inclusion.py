"""Is one word a kind of another in the user's text? It is if its state lies within the other's."""

from typing import NamedTuple

import numpy as np

from qviz.engine import SLIGHT, Usages, WordModel, every_measure, heaviest, heaviest_neighbours
from qviz.ui.drawing.bars import Bar, Panel, bars, brief
from qviz.ui.drawing.labels import quoted
from qviz.ui.shell import components, controls, prose
from qviz.workspace.workspace import Workspace

_USAGES = 5
_WORDS = 3


class Way(NamedTuple):
    """How one word lies within the other."""

    inclusion: float
    hyponymy: float
    usages: list[tuple[str, float, float]]  # a label, then the inner and outer word's probability


def show(workspace: Workspace) -> None:
    model, (w, v) = workspace.model(), workspace.words()
    if w == v:
        return prose.finding("These are one word; name two.")
    forth, back = workspace.remember(("ways", w, v, model.phases), lambda: both_ways(model, w, v))
    panels = [_panel(forth, w, v), _panel(back, v, w)]
    top = max(max(sizes) for way in (forth, back) for _, *sizes in way.usages)
    with components.figure("inclusion"):
        prose.finding(_verdict(forth, back, quoted(w), quoted(v)))
        components.picture(bars(panels, "Inclusion each way", width=420, top=top), "inclusion")
        prose.aside(
            "Each row is a [[usage]]. The dashed outline is the room that the outer word has for "
            "it, and the bar is how much the inner word needs. If every bar has some room, the "
            "bars are shrunk until they fit. A bar with no outline can never fit."
        )
    if not forth.hyponymy and controls.is_shown("advice"):
        prose.aside(
            "It would be a yes if the text said of *{v}* all that it says of *{w}*: each "
            "[[document]] about *{w}* once more, with *{v}* in its place."
            + (" That also needs [[λ]] = 0." if model.overlap else ""),
            w=w,
            v=v,
        )


def _verdict(forth: Way, back: Way, w: str, v: str) -> str:
    if forth.hyponymy:
        return (
            f"Yes, in this text: {v} does all that {w} does. Shrunk to {brief(forth.hyponymy)}, "
            f"the whole of {w} fits inside. That number is their hyponymy."
        )
    if back.hyponymy:
        return f"No, in this text it is the other way round: all of {v} fits inside {w}."
    outside = brief(1 - forth.inclusion) if forth.inclusion else "all"
    return f"qviz can't tell from this text: {outside} of {w} lies where {v} never goes."


def _panel(way: Way, inner: str, outer: str) -> Panel:
    rows = []
    for label, needed, room in way.usages:
        shrunk = needed * (way.hyponymy or 1)
        size = brief(needed) + (f" → {brief(shrunk)}" if 0 < shrunk < needed - SLIGHT else "")
        rows.append(Bar(label, shrunk, room, note=f"{size} in {brief(room)}"))
    return Panel(f"Does {inner} fit inside {outer}?", rows)


def both_ways(model: WordModel, word: str, other: str) -> tuple[Way, Way]:
    forth, back, _ = every_measure(model.density(word), model.density(other))
    result = model.compare(word, other, "eigen", _USAGES)
    first, second, grid = result.first, result.second, result.contributions
    return (
        Way(forth.inclusion, forth.hyponymy, _within(first, second, grid, forth.inclusion)),
        Way(back.inclusion, back.hyponymy, _within(second, first, grid.T, back.inclusion)),
    )


def _within(
    inner: Usages, outer: Usages, grid: np.ndarray, inclusion: float
) -> list[tuple[str, float, float]]:
    """A row for each eigenvector u of σ, with ⟨u|ρ|u⟩ and ⟨u|σ|u⟩; and one for ρ outside σ."""
    along = grid[:, : len(outer)] / outer.probabilities  # a cell is p·q·|⟨u|u′⟩|²
    names = heaviest_neighbours(outer, _WORDS)
    rows = [
        (", ".join(name), float(share), float(q))
        for name, share, q in zip(names, along.sum(axis=0), outer.probabilities, strict=True)
    ]
    if not outer.complete:
        rest, room = float(inclusion - along.sum()), float(1 - outer.probabilities.sum())
        rows.append(("all others", rest if rest > SLIGHT else 0, room))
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
        rows.append((label, 1 - inclusion, 0))
    return rows
