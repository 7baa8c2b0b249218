"""The live panel in a browser, in the app and as the exported file."""

import json
import math
import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import settle
from qviz import QvizError
from qviz.figures.palette import phase_colour
from qviz.figures.panel import panel_content
from qviz.ui import scripts
from qviz.workspace.view import View
from tests.browsing import JAGUAR, dial, enter, in_firefox_too, point_at, similarity
from tests.corpora import CAT, FAST_CAT, OLD_DOG, random_corpus
from tests.views import NASTY, nasty_view, toy_view, view_of


@pytest.fixture(params=["app", "file"])
def panel(request, server, visit, tmp_path):
    def open_panel(view):
        page = visit(server.link(view))
        if request.param == "file":
            with page.expect_download() as download:
                page.get_by_role("button", name="as one HTML file").click()
            download.value.save_as(tmp_path / "panel.html")
            page = visit((tmp_path / "panel.html").as_uri(), offline=True)
        expect(page.get_by_test_id("similarity")).not_to_be_empty()
        return page

    return open_panel


def pixels(page, side=0):
    return page.locator(".heatmap canvas").nth(side).evaluate("canvas => canvas.toDataURL()")


def type_phases(page, phases):
    for entry, phase in zip(page.locator(".dial input").all(), phases, strict=True):
        entry.fill(phase)
        entry.press("Enter")


def test_the_number_and_the_pixels_move_before_the_button_is_released(panel):
    page = panel(JAGUAR)
    expect(page.get_by_test_id("similarity")).to_have_text("0.047619")
    before = pixels(page)
    point_at(page, "verbs", 45)
    page.mouse.down()
    point_at(page, "verbs", 93)
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "90")
    expected = JAGUAR.with_phases("pi/2, 7pi/4, 3pi/4").make_model().similarity(*JAGUAR.words)
    assert similarity(page) == pytest.approx(expected, abs=1e-9)
    assert pixels(page) != before


_AT_EACH_SETTING = """async (root, settings) => {
  const results = [];
  for (const phases of settings) {
    root.querySelectorAll(".dial input").forEach((entry, slot) => {
      entry.value = String(phases[slot]);
      entry.dispatchEvent(new Event("change"));
    });
    await new Promise(requestAnimationFrame);
    results.push(JSON.stringify([
      root.querySelector("[data-testid=similarity]").dataset.value,
      [...root.querySelectorAll(".heatmap canvas")].map((canvas) => canvas.cells),
      root.textContent.includes("NaN"),
    ]));
  }
  return `[${results}]`;
}"""


@pytest.mark.parametrize("preset", ["paper", "fine"])
def test_the_browser_agrees_with_python_at_200_settings(panel, preset):
    corpus = random_corpus(4, words=6, documents=6, length=7)
    view = view_of(corpus, ("w0", "w1")).with_clusters(preset)
    model, page, chance = view.make_model(), panel(view), random.Random(0)
    assert all(8 < len(model.density(word).cells().kets) <= 40 for word in view.words)
    page.get_by_label("Rows").select_option("40")
    settings = [
        [
            chance.uniform(0, 6.28) if trial % 2 else chance.randrange(4) * math.pi / 2
            for _ in view.phases
        ]
        for trial in range(200)
    ]
    results = json.loads(page.locator(".panel").evaluate(_AT_EACH_SETTING, settings))
    for phases, (value, heatmaps, has_nan) in zip(settings, results, strict=True):
        turned = model.with_phases(phases)
        assert float(value) == pytest.approx(turned.similarity(*view.words), abs=1e-9)
        assert not has_nan
        for word, drawn in zip(view.words, heatmaps, strict=True):
            cells = np.array(drawn["re"]) + 1j * np.array(drawn["im"])
            assert abs(cells - turned.density(word).cells().values.ravel()).max() < 1e-9


@pytest.mark.parametrize(
    ("side", "cell", "label", "value", "degrees"),
    [
        (0, (3, 1), "|like, ∅, my⟩⟨buy, nice, ∅|", "2i/7", 90),
        (1, (1, 0), "|run, ∅, two⟩⟨see, angry, two|", "1/3 + i/3", 45),
    ],
)
def test_the_oriented_cells_are_drawn_with_the_right_phase(
    panel, tmp_path, side, cell, label, value, degrees
):
    page = panel(JAGUAR)
    heatmap = page.locator(".heatmap").nth(side)
    heatmap.locator("canvas").focus()
    for key in ["ArrowUp", *["ArrowDown"] * cell[0], *["ArrowRight"] * cell[1]]:
        page.keyboard.press(key)
    box = heatmap.locator(".outline").bounding_box()
    page.keyboard.press("Escape")
    page.screenshot(path=tmp_path / "page.png")
    image = Image.open(tmp_path / "page.png").convert("RGB")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def colour_towards(angle):
        return image.getpixel(
            (
                round(x + 10 * math.cos(math.radians(angle))),
                round(y - 10 * math.sin(math.radians(angle))),
            )
        )

    assert max(colour_towards(degrees)) < 130, "the needle"
    assert "rgb({},{},{})".format(*colour_towards(-degrees)) == phase_colour(math.radians(degrees))
    page.mouse.move(x, y)
    expect(heatmap.locator(".tip")).to_contain_text(label + value)
    expect(heatmap.locator(".tip")).to_contain_text(
        ["“I like my jaguar.”", "“The two elephants run.”"][side]
    )


def test_words_stay_text(panel):
    page = panel(nasty_view())
    expect(page.locator(".similarity h2")).to_contain_text(NASTY[0])
    assert page.locator(".panel img, .panel script").count() == 0


def test_cancellation_is_explained_and_exact_right_up_to_it(server, visit):
    view = replace(View.of_sample("cancellation"), words=("fox", "fox"))
    page = visit(server.link(view))
    type_phases(page, ["0", "0", str(math.pi - 1e-8)])
    expect(dial(page, "nouns")).to_have_attribute("aria-valuenow", "180")
    assert similarity(page) == pytest.approx(1, abs=1e-9)
    type_phases(page, ["0", "0", "180°"])
    expect(page.get_by_test_id("similarity")).to_have_text("none")
    expect(page.locator(".cancelled").first).to_contain_text("“fox” has cancelled out")
    with pytest.raises(QvizError):
        view.with_phases("0, 0, pi").make_model().density("fox")


@in_firefox_too
def test_released_phases_reach_other_pages_and_a_late_reply_does_not_pull_a_dial(server, visit):
    page = visit(server.url)
    address = page.url
    point_at(page, "verbs", 0)
    page.mouse.down()
    page.mouse.up()
    page.mouse.down()
    point_at(page, "verbs", 180)
    page.wait_for_function("address => location.href !== address", arg=address)  # the reply is in
    settle(page)
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "180")
    page.mouse.up()
    settle(page)
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("textbox", name="Phase of verbs", exact=True)).to_have_value("π")
    enter(page, "Phase of verbs", "135deg")
    page.get_by_role("link", name="Interference").click()
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "135")


@in_firefox_too
def test_keys_presets_undo_and_the_landscape(server, visit):
    page = visit(server.url)
    dial(page, "verbs").press("ArrowUp")
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "60")
    dial(page, "verbs").press("Shift+ArrowDown")
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "59")
    for name, value in (
        ("All aligned", 27 / 91),
        ("Go to maximum", 1),
        ("Evenly spread", 0),
        ("Undo", 1),
        ("Go to minimum", 0),
    ):
        page.get_by_role("button", name=name).click()
        expect(page.get_by_test_id("similarity")).to_have_text(f"{value:.6f}")
    canvas = page.locator(".landscape canvas")
    box = canvas.bounding_box()
    canvas.click(position={"x": 44 + (box["width"] - 54) / 2, "y": 8 + (box["height"] - 46) / 2})
    expect(page.get_by_test_id("similarity")).to_have_text("1.000000")  # at (π, π)


def test_the_landscapes_shortcut_agrees_with_direct_evaluation(visit):
    view = view_of(random_corpus(5, words=6, length=7), ("w0", "w1")).with_clusters(
        "subject-object"
    )
    model, phases = view.make_model(), [0.3, 1.0, 2.0, 4.0, 5.5]
    heights = visit("about:blank").evaluate(
        """async ([source, content, phases]) => {
          const { survey } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
          return [...survey(content, { axes: [1, 3], reference: 0 }, phases)];
        }""",
        [
            scripts.script("live/terrain.js"),
            json.loads(json.dumps(panel_content(model, view.words))),
            phases,
        ],
    )
    grid = np.tile(phases, (72, 72, 1))
    grid[..., 3], grid[..., 1] = phases[0] + np.indices((72, 72)) * math.tau / 72
    assert heights == pytest.approx(model.polynomial(*view.words)(grid).ravel(), abs=1e-9)


def test_touch_play_and_reduced_motion(server, visit):
    page = visit(server.url, has_touch=True, reduced_motion="reduce")
    box = dial(page, "verbs").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + 8)
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "90")
    page.get_by_role("button", name="Step verbs").click()
    expect(dial(page, "verbs")).to_have_attribute("aria-valuenow", "105")
    page.emulate_media(reduced_motion="no-preference")
    page.locator("button.play").click()
    expect(dial(page, "verbs")).not_to_have_attribute("aria-valuenow", "105")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("button.play")).to_contain_text("Play")


def test_idle_dials_and_few_clusters_are_explained(server, visit):
    view = toy_view([CAT, FAST_CAT], [OLD_DOG], words=("cat", "dog"))
    expect(visit(server.link(view)).locator(".idle")).to_have_text(["", "", "no effect"])
    for preset, words in (("both-1", "there is no landscape"), ("both-2", "Drag on the curve")):
        page = visit(server.link(view.with_clusters(preset)))
        expect(page.locator(".landscape")).to_contain_text(words)


def test_the_first_screen_needs_no_scrolling(server, visit):
    page = visit(server.url)
    for part in page.locator(
        "textarea, [role=slider], .heatmap canvas, [data-testid=similarity]"
    ).all():
        expect(part).to_be_in_viewport(ratio=1)
