"""A student's way from a lesson to a sheet, and on from it in another browser."""

from playwright.sync_api import expect

from benchmarks.harness import settle
from qviz.lessons.sheet import read_sheet
from qviz.workspace.link import from_link
from tests.browsing import click, enter, reload, similarity
from tests.test_homework import CATS, SHEET


def open_file(page, label, name, data):
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input").set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": data}
    )


def test_work_survives_reloads_and_travels_in_the_sheet(server, visit):
    page = visit(f"{server.url}/lessons", locale="en-GB")  # a browser of its own
    open_file(page, "Open a lesson", "cats.toml", CATS.replace("Turn it.", "[[phaze]]").encode())
    expect(page.get_by_role("alert").filter(has_text="cats.toml, line 10")).to_be_visible()
    for button in ("Lowers it", "Reset", "Raises it"):
        click(page, button)
    page.get_by_label("Your answer").press_sequentially("It <b>fades</b>.")
    reload(page)  # with the box still in use
    expect(page.get_by_label("Your answer")).to_have_value("It <b>fades</b>.")
    assert "fades" not in repr(from_link(page.url))
    click(page, "Next")
    enter(page, "Phase of modifiers, typed", "pi/2")
    expect(page.get_by_text("It is in your answer sheet")).to_be_visible()
    settle(page)

    page.goto(f"{server.url}/lessons")
    expect(page.get_by_text("✓ step 1 ✓ challenge")).to_be_visible()
    page.get_by_label("Your name").fill("Zoë")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the answer sheet").click()
    assert download.value.suggested_filename == "answers-Zoë.json"
    data = download.value.path().read_bytes()
    (work,) = read_sheet(data, "a.json").lessons.values()
    assert (work.predictions, work.saw_solution) == ({"Turn a dial": "Lowers it"}, False)
    assert work.answers == {"Turn a dial": "It <b>fades</b>."}

    page = visit(f"{server.url}/lessons", locale="en-GB")
    open_file(page, "Carry on", "a.json", data)
    expect(page.get_by_label("Your name")).to_have_value("Zoë")
    open_file(page, "Carry on", "b.json", SHEET)
    expect(page.get_by_text("This sheet is Zoë Example's")).to_be_visible()
    click(page, "Your solution")
    assert abs(similarity(page) - 1 / 15) < 1e-9
    click(page, "Lessons", role="link")
    click(page, "Start a new sheet")
    click(page, "Erase")
    reload(page)
    expect(page.get_by_label("Your name")).to_have_value("")
    expect(page.get_by_text("✓")).to_have_count(0)


def test_a_solution_that_was_shown_is_entered_as_such(server, visit):
    page = visit(f"{server.url}/lessons", locale="en-GB")
    open_file(page, "Open a lesson", "cats.toml", CATS.encode())
    for button in ("Raises it", "Next", "Give me a hint", "Show a solution"):
        click(page, button)
    click(page, "Lessons", role="link")
    expect(page.get_by_text("○ step 1 ✓ challenge")).to_be_visible()
    page.get_by_label("Your name").fill("Zoë")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the answer sheet").click()
    (work,) = read_sheet(download.value.path().read_bytes(), "a.json").lessons.values()
    assert work.saw_solution
