"""The live panel during a drag, with two 40 × 40 heatmaps, on a small corpus and a large one."""

import math
import random
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.harness import QVIZ, chromium, serving, settle
from benchmarks.stopwatch import bare_ms
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.sentence import Sentence, Token
from qviz.corpus.store import Document

FRAME_MS = 1000 / 60
MOVES = 300

# For each move: the time until its frame was painted, or null if that frame did not show it.
_WATCH = """(dial) => {
  window.moves = [];
  const value = () => dial.getRootNode().querySelector("[data-testid=similarity]").dataset.value;
  let start, before;
  addEventListener("pointermove", () => ([start, before] = [performance.now(), value()]), true);
  addEventListener("pointermove", () =>
    requestAnimationFrame(() => {
      const [began, changed, channel] = [start, value() !== before, new MessageChannel()];
      channel.port1.onmessage = () => moves.push(changed ? performance.now() - began : null);
      channel.port2.postMessage(0);
    }),
  );
}"""


def synthetic_conllu(documents: int) -> str:
    """Two nouns with so many shared contexts that all 1,600 cells of each heatmap are filled."""
    chance = random.Random(0)

    def sentence(noun: str) -> Sentence:
        tokens = [
            Token(f"v{chance.randrange(5)}", "", "VERB", 0, "root"),
            Token(noun, "", "NOUN", 1, "dobj"),
        ]
        for pos, relation in (("ADJ", "amod"), ("NUM", "nummod")):
            if choice := chance.randrange(3):
                tokens.append(Token(f"{pos.lower()}{choice}", "", pos, 2, relation))
        return Sentence(tuple(token._replace(lemma=token.form) for token in tokens))

    return write_conllu(
        Document([sentence(noun) for noun in ("cat", "dog") * 40]) for _ in range(documents)
    )


def drag_times(browser: Browser, documents: int) -> list[float]:
    with TemporaryDirectory() as folder:
        corpus = Path(folder) / "synthetic.conllu"
        corpus.write_text(synthetic_conllu(documents), encoding="utf-8")
        with serving(QVIZ, str(corpus)) as server:
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(server.url)
            for label, word in (("Word", "cat"), ("Compared with", "dog")):
                page.get_by_role("combobox", name=label).fill(word, timeout=120_000)
                page.keyboard.press("Enter")
                settle(page)
            page.get_by_label("Rows").select_option("40")
            assert page.get_by_role("img", name="40 kets by 40 bras").count() == 2
            dial = page.get_by_role("slider", name="Phase of modifiers")
            box = dial.bounding_box()
            assert box
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            page.mouse.move(x + 30, y)
            page.mouse.down()
            dial.evaluate(_WATCH)
            for step in range(1, MOVES + 1):
                page.mouse.move(
                    x + 80 * math.cos(step * math.pi / 12), y - 80 * math.sin(step * math.pi / 12)
                )
            page.mouse.up()
            times = [math.inf if time is None else time for time in page.evaluate("moves")]
            page.close()
            return times


def report(browser: Browser, bare: float) -> None:
    print("\nDragging a dial, with two 40 × 40 heatmaps (target: 95% drawn by the next frame)")
    medians = []
    for documents in (20, 2000):
        times = drag_times(browser, documents)
        medians.append(statistics.median(times))
        on_time = sum(time <= FRAME_MS for time in times) / len(times)
        print(
            f"{documents:5} documents: input to picture {medians[-1]:4.1f} ms (bare page {bare:.0f} ms, "
            f"{bare / medians[-1]:.0f} ×); {on_time:.1%} of {len(times)} moves on time"
        )
    print(f"100 times the corpus costs {medians[1] / medians[0]:.2f} × a frame")


if __name__ == "__main__":
    with chromium() as browser:
        report(browser, bare_ms(browser))
