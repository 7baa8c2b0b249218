"""The app as a student meets it."""

import os
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import serving, settle
from qviz.support.resources import ROOT
from qviz.workspace.sections import SECTIONS
from tests.browsing import CATS, JAGUAR, box, choose, click, enter, go_to, in_firefox_too, upload
from tests.conftest import require
from tests.pages import UNFOLDED
from tests.views import NASTY, nasty_view


@in_firefox_too
def test_pictures_follow_typing_and_the_cursor_stays(server, visit):
    page = visit(server.url)
    box(page).fill(CATS.replace("old ", ""))
    box(page).evaluate("box => box.setSelectionRange(box.value.length - 9, box.value.length - 9)")
    expect(page.locator(".similarity header")).to_contain_text("dog")
    page.keyboard.type("old ", delay=350)
    expect(page.get_by_test_id("similarity")).to_have_text("0.0667")
    expect(box(page)).to_have_value(CATS)
    expect(box(page)).to_be_focused()


@in_firefox_too
def test_a_parse_can_be_corrected_in_the_page(server, visit):
    page = visit(server.link(replace(JAGUAR, page="kets")))
    click(page, "Correct the parse")
    choose(page, "Head of word 2", "5. jaguars")
    click(page, "Use this parse")
    expect(page.get_by_role("alert").filter(has_text="cycle")).to_be_visible()
    choose(page, "Head of word 2", "0. (none")
    enter(page, "Lemma of word 4", "furious")
    click(page, "Use this parse")
    click(page, "See the kets", role="radio")
    expect(page.locator(".formula").first).to_contain_text("furious")


def test_a_cell_of_the_grid_and_a_remedy_can_be_chosen_by_keyboard(server, visit):
    page = visit(server.link(replace(JAGUAR, page="compare")))
    page.get_by_role("button", name="document 2 of jaguar").press("Enter")
    expect(page.get_by_text("Every term is 0")).to_be_visible()
    page = visit(server.link(JAGUAR.with_phases("0, 2pi/3, 4pi/3")))
    page.get_by_role("button", name="Turn the phases to a peak").press("Enter")
    expect(page.get_by_text("The similarity is 0 only at these phases")).to_have_count(0)


def test_uploads_and_cancelling(server, visit):
    page = visit(server.url)
    upload(page, "cats.txt", CATS.encode("utf-16"))
    expect(box(page)).to_have_value(CATS)
    settle(page)
    upload(page, "photo.png", bytes(range(256)) * 4)
    expect(page.get_by_role("alert").filter(has_text="not a text file")).to_be_visible()
    settle(page)
    upload(page, "long.txt", b"".join(b"Dogs bark at %d cats.\n" % n for n in range(70_000)))
    expect(page.get_by_text("of 70,000 sentences")).to_be_visible()
    click(page, "Cancel")
    expect(page.get_by_text("of 70,000 sentences")).to_be_hidden()
    expect(box(page)).to_have_value(CATS)


def test_offline_the_samples_work_and_typing_names_the_cause(visit, tmp_path):
    offline = {"QVIZ_CACHE": str(tmp_path), "HTTPS_PROXY": "http://127.0.0.1:9", "NO_PROXY": ""}
    with serving(
        environment=os.environ | offline | {k.lower(): v for k, v in offline.items()}
    ) as server:
        page = visit(server.url)
        expect(page.get_by_test_id("similarity")).to_have_text("0.0476")
        box(page).fill("Newts swim.")
        expect(page.get_by_role("alert").filter(has_text="proxy did not")).to_be_visible()
        expect(box(page)).to_have_value("Newts swim.")


def test_a_damaged_link_gets_a_message_and_the_default_view(server, visit):
    page = visit(server.link(nasty_view())[:-30])
    expect(page.get_by_role("alert").filter(has_text="link is damaged")).to_be_visible()
    expect(page.get_by_test_id("similarity")).to_have_text("0.0476")


def test_a_link_can_present_and_hide_controls(server, visit):
    page = visit(
        server.link(replace(JAGUAR, presenting=True, hidden=("text", "words", "landscape")))
    )
    expect(page.get_by_role("slider")).to_have_count(3)
    for hidden in (
        box(page),
        page.get_by_role("combobox", name="Compared with"),
        page.locator(".landscape"),
    ):
        expect(hidden).to_be_hidden()
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "19px"
    click(page, "Leave presentation mode")
    expect(box(page)).to_be_visible()


@pytest.mark.parametrize(
    ("name", "figure"),
    [
        ("kets", "tree 1"),
        ("matrices", "matrices"),
        ("compare", "grid"),
        ("overview", "sentences"),
    ],
)
def test_figures_download_as_svg_and_png(server, visit, name, figure):
    page = visit(server.link(replace(JAGUAR, page=name).with_options({"panel.more": True})))
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Download {figure} as {kind}").first.click()
        files[kind] = download.value.path()
    assert "angry" in "".join(ElementTree.parse(files["SVG"]).getroot().itertext())
    assert len(Image.open(files["PNG"]).getcolors(2**24)) > 20


@pytest.mark.parametrize("name", ["kets", "matrices", "compare"])
def test_words_stay_text(server, visit, name):
    page = visit(server.link(nasty_view(page=name).with_options(UNFOLDED)))
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text(NASTY[0])
    expect(
        main.locator(".katex-error, img, script, a[href^=http], [data-testid=stException]")
    ).to_have_count(0)
    drawn = "".join(main.locator(".formula, .ket").all_text_contents())
    assert [word for word in NASTY[2:] if word not in drawn] == []


@pytest.fixture(scope="module")
def axe():
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        subprocess.run(["make", "node_modules"], cwd=ROOT, capture_output=True, check=False)
    require(script.exists(), "npm, which installs axe-core,")
    return script.read_text(encoding="utf-8")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_markup(server, visit, axe, scheme):
    page = visit(server.link(JAGUAR.with_options(UNFOLDED)), color_scheme=scheme)
    page.evaluate(axe)
    found = []
    for section in SECTIONS:
        go_to(page, section)
        found += page.evaluate(
            """async () => {
              const ours = ".stHtml, .stBidiComponent, .katex, .js-plotly-plot";
              const { violations } = await axe.run(ours);
              return violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html.slice(0, 150)}`));
            }"""
        )
    assert page.url.count("/lessons") == 1
    assert found == []
