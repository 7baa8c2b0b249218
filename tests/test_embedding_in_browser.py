"""A figure, downloaded from the app and embedded with the line that the app gives."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import qviz
from benchmarks.harness import settle
from qviz.ui.export.embedding import EXPORTS
from qviz.workspace import building
from qviz.workspace.link import from_link
from qviz.workspace.view import View
from tests.browsing import JAGUAR, click, dial, in_firefox_too, write

PAGES = {"plane": "matrices", "grid": "compare"}
SIZES = [(360, 600), (500, 600), (800, 600), (1200, 600)]

_FITS = """(isWhole) => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && (scrollHeight <= innerHeight || !isWhole);
}"""


@pytest.mark.parametrize("name", EXPORTS)
def test_each_figure_fits_its_frame_and_follows_the_dials(name, server, visit, tmp_path):
    app = visit(server.link(replace(JAGUAR, page=PAGES.get(name, "overview"))))
    app.get_by_text("Share and present").click()
    with app.expect_download() as download:
        click(app, f"{EXPORTS[name].label} as HTML")
    file = download.value.suggested_filename
    download.value.save_as(tmp_path / file)
    line = app.locator("code", has_text=file).text_content()
    host = tmp_path / "course.html"
    host.write_text(f'<!doctype html><meta charset="utf-8"><body style="margin:0">{line}', "utf-8")

    page = visit(host.as_uri(), offline=True)
    frame = page.locator("iframe").element_handle().content_frame()
    expect(frame.locator(".holder").last).to_be_visible()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height + 10})
        frame.wait_for_function(f"innerWidth === {width} && innerHeight === {height}")
        # On a phone the whole picture scrolls, under its dials.
        frame.wait_for_function(_FITS, arg=width >= 800 or name != "chain")
    figure = frame.locator(".frame").last
    before = figure.inner_html()
    dial(frame, "verbs").press("PageUp")
    expect(dial(frame, "verbs")).to_have_attribute("aria-valuenow", "135")
    assert figure.inner_html() != before
    expect(frame.locator(".stale, .without-scripts")).to_have_count(0)

    host.write_text(host.read_text("utf-8").replace("<iframe", "<iframe sandbox"), "utf-8")
    page.reload()
    still = page.frame_locator("iframe").locator(".without-scripts")
    expect(still).to_contain_text("still picture")
    expect(still.get_by_role("img", name="usage by usage: 1/21").first).to_be_visible()


def test_a_figure_holds_no_sentence_that_it_does_not_show(server, visit):
    text = f"{JAGUAR.text}\n\nThe brown horse runs.\n\nThe brown pony runs."
    app = visit(server.link(building.parsed(replace(JAGUAR, text=text, documents=None))))
    write(app, text.removesuffix("The brown pony runs."))
    app.get_by_text("Share and present").click()
    with app.expect_download() as download:
        click(app, "The whole picture as HTML")
    page = download.value.path().read_text(encoding="utf-8")
    assert [
        "I like my jaguar." in page,
        "horse runs" in page,
        bool(re.search(r"\bpony", page)),
    ] == [
        True,
        False,
        False,
    ]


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
