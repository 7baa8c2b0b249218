"""The Senses section, through AppTest."""

from dataclasses import replace

import pytest

from qviz.workspace.view import View
from tests.sections import check_any_options, check_any_text, check_opening


@pytest.mark.parametrize(
    ("section", "effects"),
    [
        ("senses", ["crane: 1: watch", "1/3 → 0.875"]),
        ("senses", ["sense “loan, investment, fund”, because of “loan”", "0.38 → 0.97"]),
    ],
)
def test_each_section_opens_on_its_effect(draw, section, effects):
    check_opening(draw(section), effects)


def test_a_word_of_ones_own_is_read_by_as_many_senses_as_chosen(draw):
    page = draw("senses", replace(View.of_sample("three-senses"), overlap=1.0))
    for count in (2, 3):
        next(box for box in page.app.selectbox if box.label == "Senses of crane").set_value(count)
        assert page.run().pictures["sense shares"].count("→") >= count
        assert len(page.workspace.model().senses_of("crane")) == count
    assert "most likely has the sense “lift" in page.text


def test_a_word_that_the_text_lacks_leads_to_its_sketch(draw):
    page = draw("senses", sentence__text="His jaguar needs a new engine.")
    assert "has the sense “car, marque" in page.click("Read “jaguar” by its sketch").text


def test_sketches_get_the_workbench(draw):
    view = View.of_sample("english")
    page = draw("senses", view, sentence__text="She watered the plant.")
    assert "No known sense of" in page.text


def test_any_text_gets_pictures_or_its_own_reason(draw):
    check_any_text(draw, "senses", {"stop words": "only stop words"})


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "senses", but=("sentence.text", "bench.sentence", "bench.word"))
