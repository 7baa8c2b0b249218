"""Letting go of a dial asks nothing of the server, yet links, Undo and reloads keep their rules."""

import math
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from qviz.ui.words.matrices.page import _spectrum
from qviz.workspace import building
from qviz.workspace.view import View
from tests.browsing import (
    CATS,
    JAGUAR,
    agreed,
    choose,
    click,
    dial,
    drop_connection,
    enter,
    go_to,
    in_firefox_too,
    reload,
    write,
)
from tests.corpora import CAT, OLD_DOG
from tests.views import toy_view

COUNT_REQUESTS = """{
  window.requests = 0;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { requests++; send.call(this, data); };
}"""


def turn(page, name="verbs"):
    """By 15°, as a step of its own."""
    dial(page, name).press("ArrowUp")
    page.wait_for_timeout(350)
    return agreed(page)


@in_firefox_too
def test_a_turn_makes_no_request_and_is_in_the_link_the_history_and_the_next_redraw(server, visit):
    page = visit(server.url, COUNT_REQUESTS)
    before = page.evaluate("requests")
    first, second = turn(page), turn(page, "nouns")
    assert page.evaluate("requests") == before
    assert first.phases == pytest.approx((math.pi / 3, *JAGUAR.phases[1:]))
    assert replace(second, phases=JAGUAR.phases) == JAGUAR
    click(page, "Undo")
    assert agreed(page) == first
    third = turn(page, "modifiers")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()
    for interrupt in (reload, drop_connection):
        interrupt(page)
        assert agreed(page) == third
        third = turn(page, "modifiers")
    choose(page, "Sample", "Cancellation")  # one of Streamlit's widgets, after a held edit
    assert agreed(page).sample == "cancellation"
    click(page, "Undo")
    assert agreed(page) == third
    turned = turn(page)
    write(page, CATS)
    assert agreed(page).phases == turned.phases


def test_every_one_of_many_turns_can_be_undone(server, visit):
    page = visit(server.link(replace(JAGUAR, page="roles")), COUNT_REQUESTS)
    before = page.evaluate("requests")
    for degrees in range(1, 31):
        enter(page, "Phase of subject, typed", f"{degrees}°")
    assert page.evaluate("requests") == before + 1
    for degrees in range(29, 0, -1):
        click(page, "Undo")
        expect(dial(page, "subject")).to_have_attribute("aria-valuenow", str(degrees))


def test_python_is_asked_where_it_has_something_to_say(server, visit):
    page = visit(server.link(JAGUAR.with_phases("15°, 120°, 240°")))
    dial(page, "verbs").press("ArrowDown")
    zero = page.get_by_role("button", name="Turn the phases to a peak")
    expect(zero).to_be_visible()
    turn(page)
    expect(zero).to_be_hidden()
    view = turn(page)
    go_to(page, "compare")
    assert agreed(page) == replace(view, page="compare")


def test_the_blend_needs_no_request_and_an_example_button_is_a_step_after_it(server, visit):
    blend = replace(JAGUAR, page="senses").with_options({"bench.build": "blend"})
    page = visit(server.link(blend), COUNT_REQUESTS)
    before = page.evaluate("requests")
    turned = turn(page, "stripe")
    assert page.evaluate("requests") == before
    assert turned.options["bench.phases"] == pytest.approx([math.pi / 12])
    click(page, "sea + lion")
    expect(page.get_by_text("Superposition: sea + lion").first).to_be_visible()
    assert agreed(page).options["bench.phases"] == turned.options["bench.phases"]
    click(page, "Undo")
    assert agreed(page) == turned


def test_kets_says_what_cancels_with_no_request_and_opens_a_parse_in_one_step(server, visit):
    view = replace(JAGUAR, page="kets").with_phases("165°, 0°, 90°")
    page = visit(server.link(view), COUNT_REQUESTS)
    note, before = (
        page.get_by_text("arrows of verbs and modifiers cancel"),
        page.evaluate("requests"),
    )
    expect(note).to_have_count(0)
    turned = turn(page)
    expect(note).to_have_count(1)
    assert page.evaluate("requests") == before
    page.get_by_role("button", name="Correct the parse").nth(1).click()
    assert agreed(page).options == {"kets.section": "parses", "kets.sentence": 4}
    click(page, "Undo")
    assert agreed(page) == turned


TOWN = View.of_sample("town-and-country")


@pytest.mark.parametrize(
    ("view", "has_ties"),
    [(JAGUAR, False), (TOWN, True), (replace(TOWN, overlap=0.6, decoherence=0.3), False)],
)
def test_matrices_describes_and_saves_usages_as_the_engine_does(server, visit, view, has_ties):
    view = replace(view, page="matrices").with_phases("20°, 77°, 151°")
    page = visit(server.link(view), COUNT_REQUESTS)
    before = page.evaluate("requests")
    for name in ("verbs", "nouns", "modifiers"):
        model = building.model_of(turn(page, name))
        expected = [
            f"{usage['name']} {usage['words']}{usage['example']}"
            for word in view.words
            for usage in _spectrum(model, word)["usages"]
        ]
        shown = page.locator(".spectrum li:visible > div:has(em)").all_text_contents()
        assert [text for text in shown if not text.startswith("all others")] == expected
    assert (page.evaluate("requests") > before) == has_ties
    with page.expect_download() as download:
        page.get_by_role("button", name="ρ for QuTiP").first.click()
    rho = np.load(download.value.path())["rho"]
    assert np.trace(rho @ rho).real == pytest.approx(model.density(view.words[0]).purity)


@pytest.mark.parametrize("section", ["kets", "matrices"])
def test_python_explains_a_word_that_cancels_out(server, visit, section):
    view = replace(toy_view([OLD_DOG], [CAT], words=("dog", "cat")), page=section)
    page = visit(server.link(view.with_phases("165°, 0°, 90°")))
    turn(page)
    expect(page.get_by_role("button", name="Align the phases")).to_be_visible()


def test_kets_names_a_sketch_and_reads_a_line_with_no_verb_again(server, visit):
    page = visit(
        server.link(replace(JAGUAR.with_sketch("bank"), words=("bank", "jaguar"), page="kets"))
    )
    expect(page.get_by_role("heading", name="from the sketch: ").first).to_be_visible()
    expect(page.get_by_role("button", name="Correct the parse")).to_have_count(0)
    page = visit(server.link(replace(JAGUAR, page="kets")))
    write(page, "the old plant waters")
    page.get_by_role("button", name="No verb: read as a sentence").click()
    assert agreed(page).corrections["the old plant waters"].has_verb
