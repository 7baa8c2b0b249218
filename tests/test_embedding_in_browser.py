"""A figure, downloaded from the app and embedded with the line that the app gives."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from qviz.ui.embedding import EXPORTS
from tests.browsing import JAGUAR, click, dial

PAGES = {"plane": "density", "grid": "compare"}
SIZES = [(360, 600), (500, 600), (800, 600), (1200, 600)]

_FITS = """(isWhole) => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth <= innerWidth && (scrollHeight <= innerHeight || !isWhole);
}"""


@pytest.mark.parametrize("name", EXPORTS)
def test_each_figure_fits_its_frame_and_follows_the_dials(name, server, visit, tmp_path):
    app = visit(server.link(replace(JAGUAR, page=PAGES.get(name, "interference"))))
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
    expect(frame.locator(".stale")).to_have_count(0)
