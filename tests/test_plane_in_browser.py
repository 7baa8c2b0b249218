"""The arrows, the Bloch ball and the other ways to compare, as the page displays them."""

import math
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from qviz.engine import multiplied_out, row_kets
from qviz.lessons.lesson import lesson_at
from qviz.ui.drawing import overlaps
from qviz.ui.words.matrices.plane import plane
from qviz.workspace import building
from qviz.workspace.view import LessonPlace, View
from tests.browsing import JAGUAR, agreed, click, more_controls, point_at, reload
from tests.corpora import CAT
from tests.views import toy_view


def unfolded(view, **fields):
    return replace(view, page="matrices", **fields).with_options({"matrices.plane": True})


DENSITY = unfolded(JAGUAR)
TOWN = unfolded(View.of_sample("town-and-country"))


def displayed(page):
    """Each word's point, and how much of it the axes hold."""
    lines = page.locator(".ball [data-point]").all()
    return [
        [
            *map(float, line.get_attribute("data-point").split(",")),
            float(line.get_attribute("data-held")),
        ]
        for line in lines
    ]


def from_the_engine(view, axes):
    """ρ's block on the two rows, made orthonormal. A row belongs to the first word that has it."""
    model = building.model_of(view)
    states, kets = [model.density(word) for word in view.words], []
    for axis in axes:
        owners = (multiplied_out(rho.kets).rows for rho in states)
        rows = next(r.take([n]) for r in owners for n in range(len(r)) if r.words(n) == axis)
        kets.append(row_kets(rows, states[0].kets))
    gram = np.block([[bra.overlaps(ket) for ket in kets] for bra in kets])
    for rho in states:
        overlaps = np.hstack([rho.kets.overlaps(ket) for ket in kets]).conj().T
        root = np.linalg.solve(np.linalg.cholesky(gram), overlaps)
        (aa, ab), (_, bb) = root @ root.conj().T
        held = (aa + bb).real
        yield [2 * ab.real / held, -2 * ab.imag / held, (aa - bb).real / held, held]


def usual_axes(view):
    data = plane(building.model_of(view), view.words, None)
    return [data["rows"][row] for row in data["axes"]]


def assert_is_the_engines(page, view, axes=None):
    expected = list(from_the_engine(view, axes or usual_axes(view)))
    np.testing.assert_allclose(displayed(page), expected, atol=1e-9)


def test_the_arrows_of_a_sketch_name_their_senses(server, visit):
    page = visit(server.link(unfolded(View().with_all_sketches())))
    labels = page.locator(".arrows .label.word0")
    expect(labels).to_have_count(3)
    senses = {text.split()[1] for text in labels.all_text_contents()}
    assert senses == {"(loan)", "(river)", "(robbery)"}


def test_the_ball_has_the_reference_points_and_follows_a_drag(server, visit):
    page = visit(server.link(DENSITY.with_options({"panel.more": True})))
    np.testing.assert_allclose(displayed(page), [[0, 0, 1, 1 / 7], [2 / 3, 2 / 3, -1 / 3, 1]])
    expect(page.locator(".ball")).to_contain_text("jaguar has 1/7 of itself on these axes")
    expect(page.locator(".ball")).to_have_attribute("data-shape", "ball")
    expect(page.locator(".arrows")).to_contain_text("1/21 ≈ 0.04762That is their similarity.")
    dot = page.locator(".ball .word1 .point")
    assert float(dot.get_attribute("cx")) > 0  # x and y both lead to the right
    before = dot.get_attribute("cy")
    point_at(page, "modifiers", 315)
    page.mouse.down()
    point_at(page, "modifiers", 90)
    expect(dot).not_to_have_attribute("cy", before)
    assert_is_the_engines(page, DENSITY.with_phases("pi/4, pi/2, 3pi/4"))
    page.mouse.up()
    settle(page)
    more_controls(page).get_by_label("Decoherence γ").fill("1")
    expect(page.locator(".ball")).to_have_attribute("data-shape", "disc")
    assert displayed(page)[1][:2] == [0, 0]
    assert_is_the_engines(page, agreed(page))


@pytest.mark.parametrize(
    "view",
    [
        unfolded(View.of_sample("three-senses"), overlap=0.6, decoherence=0.3),
        TOWN.with_model("latent").with_phases("0, 1, 2, 0.5, 0"),
    ],
    ids=["words that overlap", "no core"],
)
def test_the_ball_is_the_engines_on_any_axes(server, visit, view):
    page = visit(server.link(view))
    assert_is_the_engines(page, view)
    last = plane(building.model_of(view), view.words, None)["rows"][-1]
    axes = [usual_axes(view)[0], last]
    page = visit(server.link(view.with_options({"panel.plane": axes})))
    assert_is_the_engines(page, view, axes)


def test_a_dragged_tip_moves_the_shadow_and_the_point_until_it_is_put_back(server, visit):
    sentences = [CAT, CAT.replace("runs=run", "naps=nap"), CAT.replace("cat", "dog")]
    page = visit(server.link(toy_view(sentences, words=("cat", "dog"), page="matrices")))
    page.get_by_text("Can a matrix be drawn as arrows").click()
    settle(page)
    working = page.locator(".arrows .working")
    expect(working).to_have_text("shadow² = (1/√2)² = 1/2 = 0.5")
    expect(page.locator(".ball")).to_have_attribute("data-shape", "disc")
    page.get_by_role("slider", name="Arrow 1 of cat").hover()
    face = page.locator(".arrows .face").bounding_box()
    x, y, reach = face["x"], face["y"] + face["height"], face["width"]
    page.mouse.down()
    page.mouse.move(x + reach / 2, y - reach * math.sqrt(3) / 2)
    expect(working).to_have_text("shadow² = (1/2)² = 1/4 = 0.25")
    length = page.locator(".arrows .shadow").evaluate("(path) => path.getTotalLength()")
    assert length == pytest.approx(50)  # where an arrow has 100
    page.mouse.up()
    settle(page)
    reload(page)
    expect(page.locator(".arrows .angle")).to_have_text("60°")
    np.testing.assert_allclose(displayed(page)[0], [math.sqrt(3) / 2, 0, -1 / 2, 1])
    page.get_by_role("slider", name="Arrow 1 of dog").press("ArrowUp")
    expect(page.locator(".arrows .angle")).to_have_text("55°")
    click(page, "Put the arrows back")
    expect(working).to_contain_text("1/2 = 0.5")


def test_a_word_that_cancels_out_leaves_the_other_in_the_picture(server, visit):
    view = unfolded(View.of_sample("cancellation"), words=("fox", "wolf"))
    page = visit(server.link(view.with_phases("0, 0, pi")))
    expect(page.locator(".ball")).to_contain_text("fox has cancelled out")
    expect(page.locator(".arrows")).to_contain_text("fox has cancelled out")
    assert "NaN" not in page.locator("[data-name=plane]").inner_html()
    message, room = (page.locator(name).first.bounding_box() for name in (".cancelled", ".heatmap"))
    assert room["x"] <= message["x"] < message["x"] + message["width"] <= room["x"] + room["width"]


def test_no_dial_moves_the_axes():
    moved = replace(TOWN.with_phases("1, 2, 4"), overlap=0.5, decoherence=1.0)
    assert usual_axes(moved) == usual_axes(TOWN)
    assert usual_axes(JAGUAR) == [("see", "angry", "two"), ("run", None, "two")]


def test_words_with_one_context_have_no_plane():
    view = lesson_at(LessonPlace("trees", "", 0)).steps[2].view
    model = building.model_of(view)
    for core in (None, overlaps.core(model, view.words)):
        assert plane(model, view.words, core)["axes"] == ()


def test_without_a_core_only_the_cancelled_word_is_missing():
    model = building.model_of(View.of_sample("cancellation").with_phases("0, 0, pi"))
    fox, other = plane(model, ("fox", "dog"), None)["fixed"]["amplitudes"]
    assert fox is None
    assert any(other["re"]) or any(other["im"])
