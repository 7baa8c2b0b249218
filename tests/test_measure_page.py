"""The Measure section, through AppTest."""

import json
from dataclasses import replace

import pytest

from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.workspace.migration import on_todays_pages
from qviz.workspace.view import View
from tests.sections import check_any_options, check_any_text, check_opening, own

ENTANGLE = {"measure.question": "entangle", "entangle.reduced": True}


def test_each_question_opens_on_its_effect(draw):
    effects = ["buy 4/7 → 1", "my 26/77 → 1/11", "by trace: 1/21 → 0", "0.592 bits → 0 bits"]
    check_opening(draw("measure"), effects)
    page = draw("measure", measure__source="entangled", **ENTANGLE)
    check_opening(page, ["fox: entangled", "squirrel: correlated", "Reduced state of fox"])


def test_the_matrices_are_worked_out_only_when_unfolded(draw):
    assert "ρ of jaguar" not in draw("measure").text
    before, after = json.loads(draw("measure", measure__states=True).live["live states"])["cells"]
    assert before["values"]["re"][::5] == pytest.approx([1 / 7, 2 / 7, 2 / 7, 2 / 7])
    assert after["values"]["re"] == pytest.approx([1 / 2] * 4)


def test_a_sketch_gets_no_verdict_on_entanglement(draw):
    page = draw("measure", View.of_sample("english"), measure__source="text", **ENTANGLE)
    assert "“bank” has a sketch" in page.text
    assert "Negativity" not in page.text


@pytest.mark.parametrize(
    ("sample", "source", "verdict"),
    [
        ("jaguar", {}, "fox: entangled"),
        ("jaguar", {"entangle.source": "text"}, "elephant: "),
        ("one-or-many", {"measure.source": "jaguar"}, "horse: entangled"),
        ("one-or-many", {"entangle.source": "entangled"}, "fox: entangled"),
    ],
)
def test_a_stored_view_of_entanglement_keeps_its_text(draw, sample, source, verdict):
    old = View.of_sample(sample).with_options({"context.section": "entangle", **source})
    view = on_todays_pages(replace(old, page="context"))
    assert "entangle.source" not in view.options
    assert verdict in draw(view.page, view).text


def test_measurements_add_to_one_another(draw):
    page = draw("measure").click("Start again")
    page.pick("outcomes", "2 my").pick("outcomes", "0 like")
    assert "26/77" in page.text
    assert "like (probability 11/13" in page.text
    assert page.workspace.view.options["measure.steps"] == [["nouns", "my"], ["verbs", "like"]]


def test_an_impossible_outcome_is_explained_and_then_replaced(draw):
    page = draw("measure").pick("outcomes", "0 see")
    assert "jaguar: verbs = see (probability 1/7" in page.text  # in place of the example
    page.pick("outcomes", "0 buy")
    assert "“buy” cannot be observed. It disagrees with what you have observed" in page.text
    assert "problem" not in page.markup
    page.pick("outcomes", "1 angry")
    assert page.workspace.view.options["measure.steps"] == [
        ["verbs", "see"],
        ["modifiers", "angry"],
    ]


def test_an_example_replaces_the_text_only_when_asked(draw):
    view = own("cats=cat/NOUN/2/nsubj purr/VERB/0/root")
    page = draw("measure", view, **ENTANGLE)
    assert "cat: neither" in page.text
    page.app.radio[0].set_value("entangled")
    assert "fox: entangled" in page.run().text
    assert page.workspace.view.text == view.text
    page.click("Edit it")
    assert page.workspace.view.sample == "entangled"
    assert "fox: entangled" in page.text


def test_a_tiny_share_has_no_exponent_and_is_not_zero():
    drawn = bars([Panel("bank", [Bar("river", 8.43e-5, 0.5), Bar("loan", 0.0, 0.5)])], "Senses")
    assert "river 1/2 → under 0.0001, loan 1/2 → 0." in drawn


def test_any_text_gets_pictures_or_its_own_reason(draw):
    refusals = {
        "stop words": "only stop words",
        "one word": "has no neighbours",
        "latent": "one shared space",
    }
    check_any_text(draw, "measure", refusals, measure__states=True, measure__other=True)
    refusals["one cluster"] = "nothing to be entangled with"
    check_any_text(draw, "measure", refusals, **ENTANGLE)


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "measure")
    check_any_options(draw, "measure", **ENTANGLE)
