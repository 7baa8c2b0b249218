"""Views as older links and lessons stored them, brought up to today's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from qviz.engine import VOCABULARY_SIZE
from qviz.workspace.lesson_steps import moved_step
from qviz.workspace.view import View

OLD_PAGE = "word-order"
RIVAL_TEXTS = ("dog-bites-man", "pet-fish", "mary-and-john")

_RULES = ("fock", "compose")
# Each rule had a text and two boxes of its own. Now they share these.
_SHARED = {"source": "rivals.source", "first": "sentences.first", "second": "sentences.second"}

# Each old option's key today.
MOVED = {
    "word-order.section": "sentences.section",
    **{f"{rule}.{name}": key for rule in _RULES for name, key in _SHARED.items()},
}


def from_format_2(view: View) -> View:
    """Formats 1 and 2 did not tell a chosen λ or V from one that the source implied."""
    size = view.vocabulary_size or VOCABULARY_SIZE
    view = replace(view, overlap=view.overlap or 0.0, vocabulary_size=size).unpinned()
    if (place := view.lesson) and not place.source:
        view = replace(view, lesson=place._replace(step=moved_step(place.name, place.step)))
    return view


def on_todays_pages(view: View) -> View:
    """Word order and Context's Composition are on the Sentences page. Other views stay as they are."""
    options = dict(view.options)
    section = options.pop("word-order.section", "lsa" if view.page == OLD_PAGE else None)
    is_composing = options.get("context.section") == "compose"
    rule = "fock" if section == "fock" else None
    if is_composing and not (rule and view.page == OLD_PAGE):
        rule = "compose"
    if not rule and "rivals.rule" not in options:
        rule = next((each for each in _RULES if _own(options, each)), None)
    if rule:
        options = _taken_up(view, options, rule)
    if section:
        options["sentences.section"] = "rivals" if section == "fock" else section
    if is_composing:
        del options["context.section"]
    if is_composing and view.page == "context":
        return replace(view, page="sentences", options=options | {"sentences.section": "rivals"})
    return replace(view, page="sentences" if view.page == OLD_PAGE else view.page, options=options)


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
