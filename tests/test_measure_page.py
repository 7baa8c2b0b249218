"""The Measure section, through AppTest."""


import pytest

from qviz.ui.drawing.bars import Bar, Panel, bars
from tests.sections import check_any_options, check_any_text, check_opening, own


@pytest.mark.parametrize(
    ("section", "effects"),
    [
        ("measure", ["buy 4/7 → 1", "my 26/77 → 1/11", "by trace: 1/21 → 0"]),
        ("measure", ["fox: entangled", "squirrel: correlated"]),
    ],
)
def test_each_section_opens_on_its_effect(draw, section, effects):
    check_opening(draw(section), effects)


def test_measurements_chain_and_can_be_undone(draw):
    page = draw("measure").click("Start again")
    page.pick("outcomes", "2 my").pick("outcomes", "0 like")
    assert "26/77" in page.text
    assert "like (probability 11/13" in page.text
    assert "like (probability" not in page.click("Drop the last").text
    assert page.workspace.view.options["measure.steps"] == [["nouns", "my"]]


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
    page = draw("measure", view)
    assert "cat: neither" in page.text
    page.app.radio[0].set_value("entangled")
    assert "fox: entangled" in page.run().text
    assert page.workspace.view.text == view.text
    page.click("Edit it in the sidebar")
    assert page.workspace.view.sample == "entangled"
    assert "fox: entangled" in page.text


def test_a_tiny_share_has_no_exponent_and_is_not_zero():
    drawn = bars([Panel("bank", [Bar("river", 8.43e-5, 0.5), Bar("loan", 0.0, 0.5)])], "Senses")
    assert "river 1/2 → under 0.0001, loan 1/2 → 0." in drawn


def test_any_text_gets_pictures_or_its_own_reason(draw):
    check_any_text(
        draw,
        "measure",
        {
            "stop words": "only stop words",
            "one word": "has no neighbours",
            "latent": "one shared space",
        },
    )


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "measure")
