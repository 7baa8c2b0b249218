"""A challenge in the form that web/goals.js checks, if dials alone can solve it."""

from dataclasses import replace

from qviz.engine import SLIGHT
from qviz.figures import overlaps, panel
from qviz.figures.panel import Data
from qviz.lessons.challenge import KEPT, Challenge
from qviz.lessons.quantities import Scene
from qviz.lessons.setups import in_force
from qviz.workspace.view import View

DIALS = ("phases", "overlap", "decoherence")
_UNMOVED = ("vocabulary", "documents", "filled", "cosine")  # by any dial
_MOST_SUBTREES = 16  # at any γ they make no more kets than web/live/eigen.js takes apart


def turned(start: View, end: View) -> list[str]:
    """The dials that lead from one view to the other; none if that takes more than dials."""
    start, end = in_force(start), in_force(end)
    dials = {name: getattr(end, name) for name in DIALS}
    if replace(start, **dials) != end:
        return []
    return [name for name in DIALS if getattr(start, name) != dials[name]]


def goals(challenge: Challenge) -> Data | None:
    view, solution = challenge.view, challenge.solution
    scene, dials, found = Scene(view), turned(view, solution), []
    if not dials:
        return None
    for goal in challenge.goals:
        sides = [_term(scene, side, dials) for side in (goal.left, goal.right)]
        if None in sides:
            return None
        found.append({"says": goal.in_words(scene), "comparison": goal.comparison, "sides": sides})
    moved: Data = {"phases": (), "overlap": -1.0, "decoherence": -1.0}
    kept = [
        {"dial": dial, "complaint": complaint}
        for read, complaint in map(KEPT.__getitem__, challenge.keep)
        for dial in DIALS
        if read(replace(view, **{dial: moved[dial]})) != read(view)
    ]
    return {"goals": found, "kept": kept, "slight": SLIGHT}


def _term(scene: Scene, expression: str, dials: list[str]) -> Data | None:
    name, arguments = scene.call(expression) if "(" in expression else ("", [])
    if not name or name in _UNMOVED:
        return {"name": name, "value": scene.value(expression)}
    if name not in ("alpha", "similarity", "purity", "entropy", "eigenvalue"):
        return None
    model, word = scene.model, scene.model.corpus.find_word(arguments[0])
    if name == "alpha":
        filled = list(model.subtrees(word)[int(arguments[1]) - 1].filled)
        return {"name": name, "filled": filled} if model.has_slots else None
    words = [word, model.corpus.find_word(arguments[1]) if name == "similarity" else word]
    small = overlaps.core(model, words)
    if name in ("similarity", "purity"):
        follows = small or dials == ["phases"]
        return {"name": name, "content": panel.content(model, words, small)} if follows else None
    if not small or len(small["words"][0]) > _MOST_SUBTREES:
        return None
    place = int(arguments[1]) - 1 if name == "eigenvalue" else None
    return {"name": name, "word": word, "core": small, "place": place}
