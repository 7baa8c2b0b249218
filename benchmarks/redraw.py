"""Each action on the largest sample, beside the bare Streamlit page.

python -m benchmarks.redraw [PART OF AN ACTION'S NAME]
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.harness import chromium, serving
from benchmarks.stopwatch import bare_ms, median_ms, watched_page
from qviz.samples import samples
from qviz.workspace.view import View

TARGET = 2.0
LARGEST = View.of_sample(max(samples(), key=lambda name: len(samples()[name].text)))


class Action(NamedTuple):
    name: str
    page: str
    act: Callable[[Page, int], object]
    options: dict[str, object] | None = None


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


ACTIONS = [
    Action("Edit a sentence: Interference", "interference", edit),
    Action("Edit a sentence: Kets", "kets", edit),
    Action("Edit a sentence: Density matrices", "density", edit),
    Action("Edit a sentence: Compare", "compare", edit),
]


def report(browser: Browser, bare: float, only: str = "") -> None:
    print(f"\nRedraws on the largest sample (target: at most {TARGET:g} × the bare page)")
    print(f"{'Bare Streamlit slider with two heatmaps':48}{bare:6.0f} ms")
    with serving() as server:
        for action in (action for action in ACTIONS if only in action.name):
            view = replace(LARGEST, page=action.page, options=action.options or {})
            page = watched_page(browser, server.link(view))
            time = median_ms(page, partial(action.act, page))
            page.close()
            missed = "  MISSED" * (time > TARGET * bare)
            print(f"{action.name:48}{time:6.0f} ms  {time / bare:4.2f} ×{missed}", flush=True)


if __name__ == "__main__":
    with chromium() as browser:
        report(browser, bare_ms(browser), *sys.argv[1:2])
