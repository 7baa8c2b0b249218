"""Views as older links and lessons stored them, brought up to today's."""

from dataclasses import replace

from qviz.engine import VOCABULARY_SIZE
from qviz.workspace.lesson_steps import moved_step
from qviz.workspace.view import View

OLD_PAGE = "word-order"
RIVAL_TEXTS = ("dog-bites-man", "pet-fish", "mary-and-john")

# Each old option's key today.
MOVED = {
    "word-order.section": "sentences.section",
    **{f"{rule}.source": "rivals.source" for rule in ("fock", "compose")},
    **{f"{rule}.{box}": f"sentences.{box}" for rule in ("fock", "compose") for box in ("first", "second")},
}  # fmt: skip


def from_format_2(view: View) -> View:
    """Formats 1 and 2 did not tell a chosen λ or V from one that the source implied."""
    size = view.vocabulary_size or VOCABULARY_SIZE
    view = replace(view, overlap=view.overlap or 0.0, vocabulary_size=size).unpinned()
    if (place := view.lesson) and not place.source:
        view = replace(view, lesson=place._replace(step=moved_step(place.name, place.step)))
    return view


def on_todays_pages(view: View) -> View:
    """Word order and Context's Composition are on the Sentences page. Other views stay as they are."""
    old = view.options
    is_composing = old.get("context.section") == "compose"
    section = old.get("word-order.section", "lsa" if view.page == OLD_PAGE else None)
    rule = "fock" if section == "fock" else None
    if is_composing and not (rule and view.page == OLD_PAGE):
        rule = "compose"
    options = {key: value for key, value in old.items() if key not in MOVED}
    if section:
        options["sentences.section"] = "rivals" if section == "fock" else section
    if rule:
        options |= {"rivals.rule": rule, "sentences.first": None, "sentences.second": None}
        if rule == "fock" and view.is_untouched:
            options["rivals.source"] = "mary-and-john"
        options |= {MOVED[key]: old[key] for key in MOVED if key in old and key.startswith(rule)}
    if is_composing:
        del options["context.section"]
    if is_composing and view.page == "context":
        return replace(view, page="sentences", options=options | {"sentences.section": "rivals"})
    return replace(view, page="sentences" if view.page == OLD_PAGE else view.page, options=options)
