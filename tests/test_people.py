"""The sections under People, through AppTest."""

from dataclasses import replace

import pytest

from qviz.workspace.view import View
from tests.sections import check_any_options, check_any_text, check_opening


@pytest.mark.parametrize(
    ("section", "effects"),
    [
        ("order", ["A, then B 12/77, B, then A 24/77", "It fails"]),
        ("car-seat", ["by way of chair 9/16, directly 1/4"]),
    ],
)
def test_each_section_opens_on_its_effect(draw, section, effects):
    check_opening(draw(section), effects)


def test_the_elephants_order_effect(draw):
    view = replace(View.of_sample("jaguar"), words=("elephant", "jaguar"))
    options = {"order__a__word": "angry", "order__b__first": "∅", "order__b__share": 0}
    options |= {"order__a__cluster": "modifiers", "order__b__cluster": "modifiers"}
    assert "A, then B 13/363, B, then A 23/363" in draw("order", view, **options).text
    assert "commute" in draw("order", order__a__cluster="verbs").text


def test_any_text_gets_pictures_or_its_own_reason(draw):
    check_any_text(
        draw,
        "order",
        {
            "stop words": "only stop words",
            "one word": "has no neighbours",
            "latent": "one shared space",
        },
    )
    check_any_text(draw, "car-seat", {})


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "order")
    check_any_options(draw, "car-seat")
