"""Two states side by side, each read back as words. readback.js draws them."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from qviz.corpus.lookup import stems
from qviz.engine import Density
from qviz.engine.meanings import Meanings
from qviz.english.words import is_fit_to_offer
from qviz.ui.drawing.palette import CLUSTER_COLOURS, PHASE_COLOURS
from qviz.ui.shell import live, prose
from qviz.ui.words import common

Data = dict[str, Any]

NEAREST = 6
_EIGENVALUES, _WORDS_EACH = 3, 3
_SPARE = 20  # words to ask for, besides those shown, since some are not fit to offer
_IN_THE_PLANE = 600  # a word scores at most its weight in the plane, so lighter ones cannot lead


def nearest(
    space: Meanings, state: Density | np.ndarray, count: int, typed: Collection[str]
) -> list[tuple[str, float]]:
    """The words v with the largest ⟨v|ρ|v⟩, but for `typed`, their forms, and words unfit to offer."""
    found = space.nearest(state, count + _SPARE, typed)
    return [(w, p) for w, p in found if is_fit_to_offer(w) and not {*stems(w)} & {*typed}][:count]


def of_state(rho: Density, title: str, rows: Sequence[str], typed: Collection[str]) -> Data:
    """The cells ⟨v|ρ|w⟩ between the words `rows`, the leading eigenvalues, and the nearest words."""
    space = Meanings()
    matrix, basis = space.matrix(rho).real, space.vectors.of_words(rows)
    usages = rho.eigen_usages(_EIGENVALUES)
    kets = usages.kets.vectors  # type: ignore[attr-defined]
    labels = [list(dict(nearest(space, ket, _WORDS_EACH, typed))) for ket in kets]
    return {
        "title": title,
        "rows": list(rows),
        "cells": (basis @ matrix @ basis.T).ravel().tolist(),
        "spectrum": list(zip(labels, usages.probabilities.tolist(), strict=True)),
        "nearest": nearest(space, rho, NEAREST, typed),
    }


@lru_cache(maxsize=32)
def of_plane(first: str, second: str) -> Data:
    """Words by their coordinates in the plane of two, where the first word is (1, 0)."""
    space = Meanings()
    a, b = space.vectors.of_words([first, second])
    across = b - (a @ b) * a
    basis = np.array([a, across / np.linalg.norm(across)])
    words = list(dict(nearest(space, basis.T @ basis, _IN_THE_PLANE, (first, second))))
    return {
        "words": [first, second],
        "cosine": float(a @ b),
        "near": words,
        "places": (space.vectors.of_words(words) @ basis.T).round(5).tolist(),
    }


def show_states(states: Mapping[str, Density], rows: Sequence[str], typed: Collection[str]) -> None:
    if not (place := common.fold("What do the two states look like?", "bench.states")):
        return
    with place:
        shown = [of_state(rho, title, rows, typed) for title, rho in states.items()]
        live.show(_frame({"states": shown}))
        prose.aside(
            "A cell of ρ is ⟨row|ρ|column⟩ for two real words, so words that go together fill a "
            "block. Each [[eigenvalue]] is labelled with the words nearest to its [[eigenvector]]. "
            "The nearness of a word v is ⟨v|ρ|v⟩. Words that you typed are left out."
        )


def show_blend(plane: Data, share: float, phase: float) -> None:
    """The second word's dial and slider, and both states. The slider's share travels as γ."""
    dial = {"name": plane["words"][1], "meaning": "Its phase", "colours": CLUSTER_COLOURS[0]}
    data = {"bench": {"words": plane["words"]}, "clusters": [dial], "offered": {}}
    controls = live.plain_frame("blender", ["blender"], data)
    controls["hidden"] = [part for part in controls["hidden"] if not part.startswith("needless")]
    values = {"phases": [phase], "overlap": 0.0, "decoherence": share}
    live.show_any_dials(controls, values, {"phases": "bench.phases", "decoherence": "bench.share"})
    live.show(_frame({"plane": plane}))


def _frame(bench: Data) -> Data:
    return live.plain_frame(
        "readback", ["readback"], {"bench": bench, "phaseColours": PHASE_COLOURS}
    )
