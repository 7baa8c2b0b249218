"""The sections Rival rules and LSA, through AppTest."""

import pytest

from qviz.ui.sentences.rivals import cutting
from qviz.workspace.view import View
from tests.sections import check_any_options, check_any_text, check_opening

UNNAMED = {"sentences.first": None, "sentences.second": None}  # so the text gives the two


@pytest.mark.parametrize(
    ("section", "effects"),
    [
        ("lsa", ["8.387, 2.521, 1.791, 1.042", "0.975638", "0.707107", "−0.34"]),
        ("lsa", ["14 zeros left out: 1 0.917", "2 zeros left out: 1 0.917"]),
        ("rivals", ["rose | is a rose | is a rose"]),
    ],
)
def test_each_section_opens_on_its_effect(draw, section, effects):
    check_opening(draw(section), effects)


def test_pet_fish(draw):
    view = View.of_sample("jaguar").with_options(UNNAMED)
    page = draw("rivals", view, rivals__rule="compose", rivals__source="pet-fish")
    assert "guppy is closer to the phrase" in page.text


def test_pooled_subjects_and_objects_get_a_remedy(draw):
    view = View.of_sample("dog-bites-man").with_clusters("paper").with_options(UNNAMED)
    page = draw("rivals", view, rivals__rule="compose")
    assert "likeness 1" in page.text
    assert "likeness 0.04" in page.click("Put subject and object apart").text


def test_the_rose_is_cut_by_clicking(draw):
    page = draw("rivals").click("As a bag")
    for place in ("3", "6", "9"):
        page.pick("cuts", place)
    assert page.workspace.view.options["cut.text"] == cutting.ROSES["With “a rose”"]


def test_any_text_gets_pictures_or_its_own_reason(draw):
    check_any_text(draw, "rivals", {})
    check_any_text(draw, "lsa", {})


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "rivals")
    check_any_options(draw, "lsa")
