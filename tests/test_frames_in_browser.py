"""The app in a frame on another site, where it gets no cookies.

These run only in Chromium: in such a frame, Firefox's driver sends no clicks and sees no downloads.
"""

import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from benchmarks.harness import WATCH_REQUESTS, settle
from qviz.lessons.sheet import read_sheet
from qviz.workspace.link import from_link
from tests.browsing import JAGUAR, box, click, dial, drop_connection, upload
from tests.conftest import PATIENCE_MS, VIEWPORT
from tests.test_homework import CATS, SHEET

OWN_TAB = "Open qviz in its own tab"


@pytest.fixture
def framed(server, browser, tmp_path):
    """Opens a view in a course page. The test fails if a file travels by an HTTP request."""
    context, requests = browser.new_context(viewport=VIEWPORT, locale="en-GB"), []
    context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    context.add_init_script(WATCH_REQUESTS)
    context.on("request", lambda request: requests.append(request.url))

    def open_frame(view, site="localhost"):
        frame = f'<iframe src="{server.link(view)}&embed=true" width="1400" height="860"></iframe>'
        (tmp_path / "index.html").write_text(frame, encoding="utf-8")
        page = context.new_page()
        page.goto(f"http://{site}:{course.server_port}")
        frame = page.locator("iframe").element_handle().content_frame()
        frame.wait_for_selector(".st-key-address", state="attached")
        settle(frame)
        return frame

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as course:
        threading.Thread(target=course.serve_forever, daemon=True).start()
        yield open_frame
        context.close()
        course.shutdown()
    assert [url for url in requests if "/upload_file" in url or f"{server.url}/media/" in url] == []


def open_file(frame, label, name, data):
    frame.get_by_label(label).set_input_files({"name": name, "mimeType": "", "buffer": data})


def saved(frame, button):
    with frame.page.expect_download() as download:
        click(frame, button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_sheet_and_a_lesson_are_opened_and_saved_in_the_frame(framed):
    frame = framed(replace(JAGUAR, page="lessons"))
    expect(frame.get_by_text("keeps this sheet for that site alone")).to_be_visible()
    for data, told in ((b"", "a.json is damaged"), (b" " * (2**21 + 1), "the limit here is 2 MB")):
        open_file(frame, "Carry on", "a.json", data)
        expect(frame.get_by_text(told)).to_be_visible()
        settle(frame)
    open_file(frame, "Carry on", "a.json", SHEET)
    expect(frame.get_by_label("Your name")).to_have_value("Zoë Example")
    for _ in range(2):
        name, data = saved(frame, "Download the answer sheet")
        assert name == "answers-Zoë-Example.json"
        works = read_sheet(data, name).lessons.values()
        assert [*works] == [*read_sheet(SHEET, name).lessons.values()]
    open_file(frame, "Open a lesson", "cats.toml", CATS.encode())
    expect(frame.get_by_role("button", name="Lowers it")).to_be_visible()


def test_other_files_work_too_and_the_view_opens_in_its_own_tab(framed):
    frame = framed(JAGUAR)
    downloads = []
    frame.page.on("download", lambda download: downloads.append(download))
    dial(frame, "verbs").press("PageUp")
    frame.get_by_role("button", name="Share").click()
    name, data = saved(frame, "Save this view as a file")
    drop_connection(frame)
    settle(frame)
    upload(frame, "owls.txt", b"Owls hunt voles.")
    expect(box(frame)).to_have_value("Owls hunt voles.")
    settle(frame)
    upload(frame, name, data)
    expect(box(frame)).to_have_value(JAGUAR.text)
    settle(frame)
    with frame.page.context.expect_page() as opened:
        frame.get_by_role("link", name=OWN_TAB).click()
    expect(dial(opened.value, "verbs")).to_have_attribute("aria-valuenow", "135")
    assert from_link(opened.value.url).text == JAGUAR.text
    assert "embed" not in opened.value.url
    expect(opened.value.get_by_text(OWN_TAB)).to_have_count(0)
    assert len(downloads) == 1


def test_a_frame_on_the_same_site_is_not_told_that_its_homework_is_apart(framed):
    frame = framed(replace(JAGUAR, page="lessons"), site="127.0.0.1")
    expect(frame.get_by_text("Your answer sheet", exact=True)).to_be_visible()
    expect(frame.get_by_text("own tab")).to_have_count(0)
