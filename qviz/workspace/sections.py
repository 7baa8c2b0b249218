"""The app's five places, and their sections. A view's `page` names one of the sections."""

from typing import NamedTuple

from qviz.workspace.view import View

OWN_TEXT = "text"


class Section(NamedTuple):
    place: str
    title: str
    reads_text: bool = True
    # Samples that it can show in place of the user's text. The option NAME.source chooses one.
    examples: tuple[str, ...] = ()


SECTIONS = {
    "overview": Section("Words", "Overview"),
    "kets": Section("Words", "Kets"),
    "matrices": Section("Words", "Matrices"),
    "compare": Section("Words", "Compare"),
    "measure": Section("Words", "Measure", examples=("jaguar", "entangled")),
    "senses": Section("Words", "Senses", reads_text=False),
    "roles": Section("Sentences", "Who did what", reads_text=False),
    "rivals": Section(
        "Sentences", "Rival rules", examples=("dog-bites-man", "pet-fish", "mary-and-john")
    ),
    "lsa": Section("Sentences", "LSA", examples=("woodchuck",)),
    "order": Section("People", "Incompatibility", examples=("jaguar",)),
    "car-seat": Section("People", "The car seat", reads_text=False),
    "results": Section("Evidence", "Results", reads_text=False),
    "try": Section("Evidence", "Try your own"),
    "lessons": Section("Lessons", "Lessons", reads_text=False),
}


def borrowed_example(view: View) -> str | None:
    """The sample that the view's section shows in place of the text in the box, if any."""
    examples = SECTIONS[view.page].examples
    chosen = view.options.get(f"{view.page}.source")
    if chosen not in (*examples, OWN_TEXT):
        is_needed = examples and view.is_untouched and view.sample not in examples
        chosen = examples[0] if is_needed else OWN_TEXT
    return None if chosen in (OWN_TEXT, view.sample) else chosen


def uses_text(view: View) -> bool:
    """Whether the view's section works on the text in the box."""
    return SECTIONS[view.page].reads_text and not borrowed_example(view)
