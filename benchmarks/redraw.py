"""Each action on the largest sample, beside the bare Streamlit page.

python -m benchmarks.redraw [PART OF AN ACTION'S NAME]
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serving, settle
from benchmarks.stopwatch import bare_trial, medians_ms, watched_page
from qviz.english.sketches import english
from qviz.samples import samples
from qviz.workspace import building
from qviz.workspace.view import View

TARGET = 2.0
LARGEST = View.of_sample(max(samples(), key=lambda name: len(samples()[name].text)))


class Action(NamedTuple):
    name: str
    page: str
    act: Callable[[Page, int], object]
    options: dict[str, object] | None = None
    start: View = LARGEST


def edit(page: Page, repeat: int) -> None:
    """One sentence that the parser has not seen. Leaving the box skips its pause for more keys."""
    box = page.get_by_label("Your sentences")
    text = LARGEST.text.replace("She drives a red jaguar.", f"She drives {repeat + 2} red jaguars.")
    assert text != LARGEST.text
    box.evaluate(
        """(box, text) => {
          box.focus();
          box.value = text;
          box.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
          box.blur();
        }""",
        text,
    )


Act = Callable[[Page, int], None]
_WORDS = [
    word for word in building.corpus_of(LARGEST).graph.words if LARGEST.text.count(f" {word}") > 2
]
_SKETCHED = [word for word in english().words[500:700] if word not in LARGEST.text.lower()]
_OVERLAPPING = replace(LARGEST, overlap=1.0)
_PAGES = ("overview", "kets", "matrices", "compare")


def enter(label: str, template: str = "{}", words: Sequence[str] = _WORDS) -> Act:
    """A new word each time, typed into a box or a list."""

    def act(page: Page, repeat: int) -> None:
        box = page.get_by_label(label, exact=True).and_(page.locator("input"))
        box.click()
        box.fill(template.format(words[repeat + 2]))
        page.wait_for_timeout(150)
        box.press("Enter")

    return act


def slide(label: str) -> Act:
    def act(page: Page, repeat: int) -> None:
        track = page.get_by_test_id("stSlider").filter(has_text=label).bounding_box()
        assert track
        x = track["x"] + track["width"] * (0.1 + 0.4 * (repeat % 2) + 0.02 * repeat)
        page.mouse.click(x, track["y"] + track["height"] - 20, delay=50)

    return act


def pick(page: Page, repeat: int) -> None:
    parts = page.locator("[data-pick]")
    parts.first.wait_for()
    parts.nth(repeat % parts.count()).click()


def observe(page: Page, repeat: int) -> None:
    """A first observation, after starting again."""
    page.get_by_role("button", name="Start again").click()
    settle(page)
    pick(page, repeat)


def _in(page: str, section: str, name: str, act: Act) -> Action:
    title = page.capitalize()
    return Action(f"{title}: {name}", page, act, {f"{page}.section": section})


ACTIONS = [
    Action("Edit a sentence: Interference", "overview", edit),
    Action("Edit a sentence: Kets", "kets", edit),
    Action("Edit a sentence: Density matrices", "matrices", edit),
    Action("Edit a sentence: Compare", "compare", edit),
    *(
        Action(f"Edit a sentence at λ = 1: {page}", page, edit, None, _OVERLAPPING)
        for page in _PAGES
    ),
    *(
        Action(f"Name a sketched word: {page}", page, enter("Word", words=_SKETCHED))
        for page in _PAGES
    ),
    _in("context", "measure", "observe a neighbour", observe),
    _in("context", "sentence", "a new sentence", enter("A sentence", "The big jaguar sees a {}.")),
    _in("context", "entangle", "entanglement of another word", enter("Word")),
    _in("context", "order", "turn the measured superposition", slide("Phase between them")),
    _in("context", "car-seat", "move the chair", slide("From car seat to chair")),
    _in("sentences", "roles", "a new sentence", enter("First sentence", "The jaguar sees a {}.")),
    _in("sentences", "lsa", "rank of LSA", slide("Rank")),
    _in("sentences", "lsa", "a new count matrix", enter("Words left out")),
    _in("sentences", "partners", "rank of the superpartners", slide("Rank")),
    _in(
        "sentences",
        "rivals",
        "rivals on a new sentence",
        enter("First sentence", "The dog bites a {}"),
    ),
    _in("sentences", "rivals", "weight of an order", slide("Weight of pairs")),
    _in("sentences", "cut", "cut a sentence", pick),
]


def report(browser: Browser, only: str = "") -> None:
    print(f"\nRedraws on the largest sample (target: at most {TARGET:g} × the bare page)")
    with serving() as server, bare_trial(browser) as yardstick:
        for action in (action for action in ACTIONS if only in action.name):
            view = replace(action.start, page=action.page, options=action.options or {})
            page = watched_page(browser, server.link(view))
            time, bare = medians_ms((page, partial(action.act, page)), yardstick)
            page.close()
            missed = "  MISSED" if time > TARGET * bare else ""
            print(f"{action.name:48}{time:6.0f} ms  {time / bare:4.2f} × {bare:.0f} ms{missed}")


if __name__ == "__main__":
    with chromium() as browser:
        report(browser, *sys.argv[1:2])
