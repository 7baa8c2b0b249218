"""The first screen, and the top bar around every page."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from qviz.workspace import building
from qviz.workspace.view import View
from tests.browsing import JAGUAR, agreed, box, click, go_to, more_controls, point_at
from tests.corpora import CAT, FAST_CAT, OLD_DOG
from tests.counting import controls_and_words
from tests.views import toy_view

PHONE = {"width": 360, "height": 740}
OWNERS = View(
    text="The woman owns the dog. Mom mows a meadow with my dog.\n\nThe woman owns the cat.",
    words=("dog", "cat"),
    words_chosen=True,
)
_CUT_WORDS = "words => words.filter((w) => w.scrollWidth > w.clientWidth).map((w) => w.textContent)"


def test_the_first_screen_is_small_enough_to_take_in_and_its_picture_fills_it(server, visit):
    page = visit(server.url)
    controls, words = controls_and_words(page)
    assert 20 < len(controls) <= 27, controls
    assert 150 < len(words) <= 230, words
    picture = page.locator("[data-name=chain]").bounding_box()
    assert 820 < picture["y"] + picture["height"] <= 900
    page.set_viewport_size({"width": 1280, "height": 720})
    for part in page.locator("[role=slider], .plot, .line, [data-testid=similarity]").all():
        expect(part).to_be_in_viewport(ratio=0.99)


def test_a_control_is_in_view_when_it_is_asked_for_or_not_at_its_default(server, visit):
    def shown(page):
        names = ("Overlap λ", "Decoherence γ", "Clusters", "Language", "Each line", "Other views")
        controls = " ".join(controls_and_words(page)[0])
        return [name for name in names if name in controls]

    page = visit(server.url)
    assert shown(page) == []
    assert shown(more_controls(page)) == ["Overlap λ", "Decoherence γ", "Clusters", "Other views"]
    changed = replace(JAGUAR.with_clusters("heads"), decoherence=0.5, line_documents=True)
    page = visit(server.link(changed.with_options({"panel.mode": "real", "panel.views": False})))
    assert shown(page)[:3] == ["Decoherence γ", "Clusters", "Each line"]
    expect(page.get_by_role("button", name="Other views")).to_be_visible()
    page.get_by_role("slider", name="Decoherence γ").fill("0")
    assert agreed(page).decoherence == 0
    assert "Decoherence γ" in shown(page)
    assert "Overlap λ" in shown(
        visit(server.link(replace(JAGUAR.with_sketch("jaguar"), overlap=0)))
    )


def test_the_similarity_is_called_high_or_low_during_a_drag(server, visit):
    page = visit(server.url)
    verdict = page.locator(".verdict")
    expect(verdict).to_have_text("Low, beside each word's similarity with itself (0.76 and 1).")
    page = visit(server.link(JAGUAR.with_phases("0, pi, 0")))
    point_at(page, "nouns", 0)
    page.mouse.down()
    point_at(page, "nouns", 180)
    expect(page.locator(".verdict")).to_contain_text(
        "High, beside each word's similarity with itself"
    )


@pytest.mark.parametrize(("other", "level"), [("tea", "High"), ("justice", "Low")])
def test_sketches_are_judged_against_pairs_of_common_words(server, visit, other, level):
    view = View(documents=(), words=("coffee", other)).with_sketch("coffee").with_sketch(other)
    verdict = visit(server.link(view)).locator(".verdict")
    expect(verdict).to_have_text(f"{level}, compared with pairs of common words.")


def test_frequent_words_are_judged_against_themselves(server, visit):
    view = toy_view(*[[CAT, FAST_CAT], [OLD_DOG], [CAT]] * 21, words=("cat", "dog"))
    cat = building.model_of(view).density("cat").purity
    expect(visit(server.link(view)).locator(".verdict")).to_contain_text(f"({cat:.2g} and 1)")


def test_each_column_leads_to_its_closer_look_which_starts_at_the_top(server, visit):
    page = visit(server.url, viewport={"width": 1280, "height": 500})
    main = page.get_by_test_id("stMain")
    for column, section in enumerate(["kets", "matrices", "compare"]):
        main.evaluate("main => main.scrollTo(0, 100)")
        page.locator(".panel h2 a").nth(column).press("Enter")
        assert agreed(page).page == section
        assert main.evaluate("main => main.scrollTop") == 0
        go_to(page, "overview")


def test_the_users_own_sentences_are_shown_whole_also_beside_sketches(server, visit):
    page = visit(server.link(OWNERS), viewport={"width": 1280, "height": 720})
    assert page.locator(".tree span").evaluate_all(_CUT_WORDS) == []
    page = visit(server.link(OWNERS.with_sketch("dog").with_sketch("cat")))
    expect(page.locator(".tree").filter(has_text="woman")).to_have_count(2)
    expect(page.locator(".tree").filter(has_text="meadow")).to_have_count(1)


@pytest.mark.parametrize("presenting", [False, True])
def test_the_top_bar_fits_any_width(server, visit, presenting):
    page = visit(server.link(replace(JAGUAR, presenting=presenting)))
    for width in (1440, 1280, 1024, 768, 360):
        page.set_viewport_size({"width": width, "height": 740})
        for name in ("Undo", "Redo", "Share"):
            expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=0.99)
        for link in page.locator("nav a").all():
            link.click(trial=True)  # it fails if anything covers the link
        page.get_by_role("heading", level=1).click(trial=True)


def test_a_phone_finds_the_text_box_and_a_presentations_dials_scroll_away(server, visit):
    short = PHONE | {"height": 640}  # here the dials would cover more than a fifth of it
    page = visit(server.link(replace(JAGUAR, presenting=True)), viewport=short)
    more_controls(page).locator(".plot").last.scroll_into_view_if_needed()
    expect(page.locator(".dials")).not_to_be_in_viewport()
    page.get_by_test_id("stExpandSidebarButton").click()
    expect(box(page)).to_be_in_viewport(ratio=0.99)


def test_a_view_too_long_for_a_link_says_so_above_the_page(server, visit):
    page = visit(server.url)
    text = " ".join(f"The {n * 7919:x}s see the {n * 104729:x} dog." for n in range(550))
    box(page).fill(text)
    expect(page.get_by_text("too long for a link")).to_be_in_viewport()
    click(page, "Undo")
    expect(page.get_by_text("too long for a link")).to_have_count(0)
