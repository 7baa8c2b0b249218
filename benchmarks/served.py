"""The app on a large corpus, beside the bare page: `python -m benchmarks.served FILE PAIRS`."""

import statistics
import sys
import threading

import psutil
from playwright.sync_api import Page

from benchmarks.harness import QVIZ, chromium, serving, settle
from benchmarks.stopwatch import bare_ms, redraw_ms, watched_page
from qviz.engine import MODELS
from qviz.evaluation import read_pairs

PAIRS = 12  # for each page and model, and never the same ones
FREQUENT = ("year", "time")
LABELS = ("Word", "Compared with")


def enter(page: Page, label: str, text: str) -> float:
    box = page.get_by_label(label, exact=True).and_(page.locator("input"))
    box.click()
    box.fill(text)
    page.wait_for_timeout(150)
    box.press("Enter")
    return redraw_ms(page)


def go_to(page: Page, title: str) -> None:
    page.get_by_role("link", name=title).click()
    settle(page)


def main(corpus: str, pairs_file: str) -> None:
    seen: set[str] = set()
    pairs = []
    for pair in read_pairs(pairs_file).sample(8 * PAIRS).pairs:
        if len({*pair} - seen) == 2:
            pairs.append(pair)
            seen.update(pair)
    with chromium() as browser:
        bare = bare_ms(browser)

        def report(name: str, times: list[float]) -> None:
            median = statistics.median(times)
            print(
                f"{name:48}{median:6.0f} ms {median / bare:5.2f} ×; at most {max(times):4.0f} ms; "
                f"memory so far {max(memory) / 1e9:.2f} GB"
            )

        print(f"The bare page takes {bare:.0f} ms (targets: at most 3 × that, and 2 GB)")
        with serving(QVIZ, corpus) as server:
            process, memory, done = psutil.Process(server.pid), [], threading.Event()

            def weigh() -> None:
                while not done.wait(0.02):
                    memory.append(process.memory_info().rss)

            weighing = threading.Thread(target=weigh, daemon=True)
            weighing.start()
            page = watched_page(browser, server.url)
            page.get_by_role("button", name="More controls").click()
            for model in ("latent", "paper"):
                page.get_by_role("combobox", name="Model").click()
                page.get_by_role("option", name=MODELS[model].label).click()
                settle(page)
                for title in ("Overview", "Compare"):
                    go_to(page, title)
                    some = (zip(LABELS, pairs.pop(), strict=True) for _ in range(PAIRS))
                    times = [enter(page, *each) for pair in some for each in pair]
                    report(f"{model}, {title}: each word of a new pair", times)
                    times = [enter(page, *each) for each in zip(LABELS, FREQUENT, strict=True)]
                    report(f"{model}, {title}: {' and '.join(FREQUENT)}", times)
            done.set()
            weighing.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
