"""Views as older links and lessons stored them, brought up to today's."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from qviz.engine import VOCABULARY_SIZE
from qviz.workspace import building
from qviz.workspace.sections import KIND_FIGURES, OWN_TEXT, SECTIONS, asking_for_kinds
from qviz.workspace.view import View

# For each former page, today's section for each of its own. The first was the default.
FORMER_PAGES = {
    "interference": {"": "overview"},
    "density": {"": "matrices"},
    "context": {
        "measure": "measure",
        "entangle": "measure",
        "bench": "senses",
        "sentence": "senses",
        "compose": "rivals",
        "order": "order",
        "car-seat": "car-seat",
    },
    "sentences": {
        "roles": "roles",
        "rivals": "rivals",
        "cut": "rivals",
        "lsa": "lsa",
        "partners": "lsa",
    },
    "word-order": {"lsa": "lsa", "partners": "lsa", "fock": "rivals", "cut": "rivals"},
    "evaluate": {"results": "results", "score": "try", "phases": "try"},
}

_RULES = ("fock", "compose")
# Each rule had a text and two boxes of its own. Now they share these.
_SHARED = {"source": "rivals.source", "first": "sentences.first", "second": "sentences.second"}

# Each old option's key today.
MOVED = {f"{rule}.{name}": key for rule in _RULES for name, key in _SHARED.items()}
MOVED["entangle.source"] = "measure.source"
MOVED |= {"sentence.text": "bench.sentence", "sentence.source": "senses.source"}

# Options that no section has any more. A stored lesson may still name them.
RETIRED = {"entangle.source", "measure.nearest"}
RETIRED |= {"sentence.text", "sentence.source", "compare.kind", "compare.product"}


# A challenge stands one past the last step, so it moves when a built-in lesson gains a step.
_MOVED_STEPS = {("kets", 3): 4, ("hyponymy", 3): 5, ("senses", 4): 5}


def from_format_2(view: View) -> View:
    """Formats 1 and 2 did not tell a chosen λ or V from one that the source implied."""
    size = view.vocabulary_size or VOCABULARY_SIZE
    view = building.unpinned(replace(view, overlap=view.overlap or 0.0, vocabulary_size=size))
    if (place := view.lesson) and not place.source:
        step = _MOVED_STEPS.get((place.name, place.step), place.step)
        view = replace(view, lesson=place._replace(step=step))
    return view


def on_todays_pages(view: View) -> View:
    """The view on the section that took its page's place. A view of today stays as it is."""
    section = _former_section(view)
    view = _on_senses(view) if section == "sentence" else _on_compare(view)
    page = FORMER_PAGES[view.page][section] if view.page in FORMER_PAGES else view.page
    stale = [f"{name}.section" for name in FORMER_PAGES]
    options = {key: value for key, value in view.options.items() if key not in stale}
    if section == "entangle":
        options |= _on_entanglement(view)
    options = {key: value for key, value in options.items() if key not in RETIRED}
    view = replace(view, page=page if page in SECTIONS else View.page, options=options)
    return _on_rival_rules(view, section)


def _former_section(view: View) -> str:
    sections = list(FORMER_PAGES.get(view.page, [""]))
    if (chosen := view.options.get(f"{view.page}.section")) in sections:
        return chosen
    is_large = view.is_all_sketches or (view.file and view.file.corpus.built)
    return "score" if view.page == "evaluate" and is_large else sections[0]


def with_figures(view: View, figures: Collection[str]) -> View:
    """A lesson's step on Compare that shows only kinds is treated like a link with that fold open."""
    if view.page != "compare" or not figures:
        return view
    return view.with_options({"compare.kind": all(name in KIND_FIGURES for name in figures)})


def _on_compare(view: View) -> View:
    """The question of kinds moved to Senses, and the product joined the terms."""
    if view.options.get("compare.product") is True:
        view = view.with_options({"compare.terms": True})
    is_asked = view.page == "compare" and view.options.get("compare.kind") is True
    return asking_for_kinds(view) if is_asked else view


def _on_senses(view: View) -> View:
    """The section "Senses in your text" had its own boxes, and opened on its own example."""
    source = view.options.get("sentence.source")
    if source not in ("three-senses", OWN_TEXT):
        source = "three-senses" if view.is_untouched and not view.has_sketches else OWN_TEXT
    boxes = {"bench.sentence": "sentence.text", "bench.word": "sentence.word"}
    options = {key: value for key, value in view.options.items() if key not in boxes}
    options |= {new: view.options[old] for new, old in boxes.items() if old in view.options}
    return replace(view, options=options | {"bench.build": "sentence", "senses.source": source})


def _on_entanglement(view: View) -> dict[str, Any]:
    """Entanglement had a choice of text of its own, and opened on its own example."""
    source = view.options.get("entangle.source")
    if source not in ("entangled", OWN_TEXT):
        source = "entangled" if view.is_untouched else OWN_TEXT
    return {"measure.question": "entangle", "measure.source": source}


def _on_rival_rules(view: View, section: str) -> View:
    rule = section if section in _RULES else None
    if not rule and "rivals.rule" not in view.options:
        rule = next((each for each in _RULES if _own(view.options, each)), None)
    return replace(view, options=_taken_up(view, dict(view.options), rule)) if rule else view


def with_rule(view: View, rule: str) -> View:
    """Another rival rule. If an old view held sentences for each, they take turns in the boxes."""
    if not _own(view.options, rule):
        return view.with_options({"rivals.rule": rule})
    [other] = set(_RULES) - {rule}
    aside = {f"{other}.{name}": view.options.get(key) for name, key in _SHARED.items()}
    return replace(view, options=_taken_up(view, {**view.options, **aside}, rule))


def _own(options: Mapping[str, Any], rule: str) -> list[str]:
    return [key for key in options if key in MOVED and key.startswith(f"{rule}.")]


def _taken_up(view: View, options: dict[str, Any], rule: str) -> dict[str, Any]:
    """A box that holds None opens on the text's own sentence, as it did."""
    shared = {key: options.pop(f"{rule}.{name}", None) for name, key in _SHARED.items()}
    if rule == "fock" and view.is_untouched:
        shared["rivals.source"] = shared["rivals.source"] or "mary-and-john"
    return options | shared | {"rivals.rule": rule}
