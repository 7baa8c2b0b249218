"""A page's figures, downloaded from the app and embedded with the line that the app gives."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import qviz
from benchmarks.harness import settle
from qviz.workspace.building import parsed
from qviz.workspace.link import from_link
from qviz.workspace.view import View
from tests.browsing import JAGUAR, dial, download_figures, in_firefox_too, write

SIZES = [(360, 600), (500, 600), (800, 600), (1200, 600)]

_FITS = """(isWhole) => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && (scrollHeight <= innerHeight || !isWhole);
}"""


def figures_on(page):
    return sorted(page.locator(".holder").evaluate_all("(all) => all.map((x) => x.dataset.figure)"))


@pytest.mark.parametrize(
    "section", ["overview", "kets", "matrices", "compare", "measure", "senses", "roles"]
)
def test_the_file_has_the_figures_of_the_page_and_fits_its_frame(section, server, visit, tmp_path):
    unfolded = {"measure.states": True, "bench.states": True}
    app = visit(server.link(replace(JAGUAR, page=section).with_options(unfolded)))
    download = download_figures(app)
    download.save_as(tmp_path / download.suggested_filename)
    line = app.locator("code", has_text=download.suggested_filename).text_content()
    host = tmp_path / "course.html"
    host.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin:0">{line}', "utf-8")

    page = visit(host.as_uri(), offline=True)
    frame = page.locator("iframe").element_handle().content_frame()
    expect(frame.locator(".holder").first).to_be_visible()
    has_dials = section not in ("measure", "senses")
    assert figures_on(frame) == [name for name in figures_on(app) if has_dials or name != "dials"]
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height + 10})
        frame.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")
        frame.wait_for_function(_FITS, arg=width >= 800 and section == "overview")
    expect(frame.locator(".stale, .without-scripts")).to_have_count(0)
    if has_dials:
        drawn = "(all) => all.slice(1).map((each) => each.innerHTML).join()"
        before = frame.locator(".frame").evaluate_all(drawn)
        dial(frame, "subject" if section == "roles" else "verbs").press("PageUp")
        frame.wait_for_function(
            f"(before) => ({drawn})([...document.querySelectorAll('.frame')]) !== before",
            arg=before,
        )
        expect(frame.locator(".stale")).to_have_count(0)

    host.write_text(host.read_text("utf-8").replace("<iframe", "<iframe sandbox"), "utf-8")
    page.reload()
    still = page.frame_locator("iframe").locator(".without-scripts")
    expect(still).to_contain_text("need scripts")
    if section in ("overview", "compare"):
        expect(still.get_by_role("img", name="usage by usage: 1/21").first).to_be_visible()


def test_the_file_holds_no_sentence_that_it_does_not_show(server, visit):
    text = f"{JAGUAR.text}\n\nThe brown horse runs.\n\nThe brown pony runs."
    app = visit(server.link(parsed(replace(JAGUAR, text=text, documents=None))))
    write(app, text.removesuffix("The brown pony runs."))
    page = download_figures(app).path().read_text(encoding="utf-8")
    assert "I like my jaguar." in page
    assert not re.search(r"horse runs|\bpony", page)


@in_firefox_too
def test_two_frames_stay_embedded_and_keep_their_own_histories(server, visit):
    page = visit(f"{server.url}/lessons")
    views = JAGUAR, View.of_sample("one-or-many")
    page.evaluate(
        """(links) => links.forEach((src) => {
          const style = "position: relative; z-index: 9999999; width: 100%; height: 49vh";
          document.body.append(Object.assign(document.createElement("iframe"), { src, style }));
        })""",
        [f"{server.link(view)}&embed=true" for view in views],
    )
    frames = [each.content_frame() for each in page.locator("iframe").element_handles()]
    for frame in frames:
        dial(frame, "verbs").press("PageUp")
        settle(frame)
    for frame, view in zip(frames, views, strict=True):
        frame.goto(frame.evaluate("location.href"))
        expect(dial(frame, "verbs")).to_have_attribute("aria-valuenow", "135")
        settle(frame)
        for _ in range(2):
            frame.get_by_role("button", name="Undo").dispatch_event("click")
            settle(frame)
        address = frame.evaluate("location.href")
        assert "embed=true" in address
        assert (from_link(address).text, from_link(address).phases) == (view.text, view.phases)


def test_a_notebook_shows_still_pictures_only_if_it_drops_the_frame(jaguar, visit):
    shown = qviz.explore(qviz.Model(jaguar), "jaguar", "elephant")._repr_html_()
    page = visit("about:blank")
    page.set_content(shown)
    expect(page.get_by_text("Trust the notebook")).to_be_hidden()
    page.evaluate("document.querySelectorAll('iframe, style').forEach((node) => node.remove())")
    expect(page.get_by_text("Trust the notebook")).to_be_visible()
    widths = page.locator("img").evaluate_all("(all) => all.map((each) => each.naturalWidth > 100)")
    assert widths == [True] * 3
