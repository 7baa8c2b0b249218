"""The time from an input to the finished picture, taken inside the browser."""

import os
import statistics
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.harness import serving, settle

REPEATS = int(os.environ.get("QVIZ_ROUNDS", 11))
_WARM_UP = 2

# A page, and an action that is given the number of the repeat, to make a new change each time.
Trial = tuple[Page, Callable[[int], object]]

# The clock starts at the last input event, and stops once the frame that holds the page's last
# change has been painted. Components draw in shadow roots, which need observers of their own.
_WATCH = """
const times = (window.times = { input: 0, painted: 0 });
for (const type of ["pointerup", "keydown", "input"]) {
  addEventListener(type, () => (times.input = performance.now()), true);
}
let waiting = false;
const observer = new MutationObserver((changes) => {
  const matters = ({ target }) =>
    target.getRootNode() !== document ||
    (target.parentElement?.closest(".stMainBlockContainer") && !target.parentElement.closest(".stSlider"));
  if (waiting || !changes.some((change) => change.attributeName !== "data-stale" && matters(change))) return;
  waiting = true;
  requestAnimationFrame(() => {
    waiting = false;
    setTimeout(() => (times.painted = performance.now()));
  });
});
const everything = { subtree: true, childList: true, attributes: true, characterData: true };
observer.observe(document, everything);
const attach = Element.prototype.attachShadow;
Element.prototype.attachShadow = function (options) {
  const root = attach.call(this, options);
  observer.observe(root, everything);
  return root;
};
"""


def watched_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.add_init_script(_WATCH)
    page.goto(url)
    page.wait_for_selector(".stMainBlockContainer .stElementContainer", state="attached")
    settle(page)
    return page


def redraw_ms(page: Page) -> float:
    """Wait for the page to answer the last input."""
    settle(page)
    page.wait_for_function("times.painted > times.input && performance.now() > times.painted + 300")
    return page.evaluate("times.painted - times.input")


def medians_ms(*trials: Trial) -> list[float]:
    """The trials take turns, so that a machine whose speed drifts treats them alike."""
    rounds = []
    for repeat in range(_WARM_UP + REPEATS):
        rounds.append([])
        for page, act in trials:
            act(repeat)
            rounds[-1].append(redraw_ms(page))
    return [statistics.median(times) for times in zip(*rounds[_WARM_UP:], strict=True)]


@contextmanager
def bare_trial(browser: Browser) -> Iterator[Trial]:
    """Letting go of the bare page's slider, which draws two new heatmaps."""
    script = Path(__file__).with_name("bare_page.py")
    flags = [
        "--server.headless=true",
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
    ]
    command = [sys.executable, "-m", "streamlit", "run", str(script), *flags, "--server.port"]
    with serving(command, folder=script.parent) as server:
        page = watched_page(browser, server.url)
        page.wait_for_selector(".main-svg")
        track = page.get_by_test_id("stSlider").bounding_box()
        assert track
        y = track["y"] + track["height"] - 20

        def drag(repeat: int) -> None:
            page.mouse.click(track["x"] + 50 + 30 * repeat, y, delay=50)

        yield page, drag
        page.close()


def bare_ms(browser: Browser) -> float:
    with bare_trial(browser) as trial:
        return medians_ms(trial)[0]
