"""The Context page, and the sections of Sentences that Python draws, through AppTest."""

import re
from dataclasses import replace

import pytest
from qviz.ui.pages import context, sentences

from qviz.samples import samples
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.workspace.options import OPTIONS
from qviz.workspace.view import View
from tests.corpora import sentence

SECTIONS = [("context", name) for name in context.SECTIONS]
SECTIONS += [("sentences", name) for name in ("lsa", "partners", "cut")]
UNNAMED = {"sentences.first": None, "sentences.second": None}  # so the text gives the two


def own(*specs):
    documents = tuple((sentence(spec),) for spec in specs)
    return View(text="\n\n".join(each.text for (each,) in documents), documents=documents)


@pytest.mark.parametrize(
    ("page", "section", "effects"),
    [
        ("context", "measure", ["buy 4/7 → 1", "my 26/77 → 1/11", "by trace: 1/21 → 0"]),
        ("context", "sentence", ["crane: 1: watch", "1/3 → 0.875"]),
        ("context", "bench", ["sense “loan, investment, fund”, because of “loan”", "0.38 → 0.97"]),
        ("context", "entangle", ["fox: entangled", "squirrel: correlated"]),
        ("context", "order", ["A, then B 12/77, B, then A 24/77", "It fails"]),
        ("context", "car-seat", ["by way of chair 9/16, directly 1/4"]),
        ("sentences", "lsa", ["8.387, 2.521, 1.791, 1.042", "0.975638", "0.707107", "−0.34"]),
        ("sentences", "partners", ["14 zeros left out: 1 0.917", "2 zeros left out: 1 0.917"]),
        ("sentences", "cut", ["rose | is a rose | is a rose"]),
    ],
)
def test_each_section_opens_on_its_effect_and_leaves_the_text(draw, page, section, effects):
    shown = draw(page, section)
    assert [effect for effect in effects if effect not in shown.text] == []
    assert "problem" not in shown.markup
    assert 'role="tooltip"></span>' not in shown.markup  # a term that the glossary lacks
    assert shown.workspace.view.text == samples()["jaguar"].text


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


def test_the_elephants_order_effect(draw):
    view = replace(View.of_sample("jaguar"), words=("elephant", "jaguar"))
    options = {"order__a__word": "angry", "order__b__first": "∅", "order__b__share": 0}
    options |= {"order__a__cluster": "modifiers", "order__b__cluster": "modifiers"}
    assert "A, then B 13/363, B, then A 23/363" in draw("order", view, **options).text
    assert "commute" in draw("order", order__a__cluster="verbs").text


def test_pet_fish(draw):
    view = View.of_sample("jaguar").with_options(UNNAMED)
    page = draw("rivals", view, rivals__rule="compose", rivals__source="pet-fish")
    assert "guppy is closer to the phrase" in page.text


def test_pooled_subjects_and_objects_get_a_remedy(draw):
    view = View.of_sample("dog-bites-man").with_clusters("paper").with_options(UNNAMED)
    page = draw("rivals", view, rivals__rule="compose")
    assert "likeness 1" in page.text
    assert "likeness 0.04" in page.click("Put subject and object apart").text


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


def test_sketches_get_the_workbench_and_no_entanglement(draw):
    view = View.of_sample("english")
    page = draw("senses", view, sentence__text="She watered the plant.")
    assert "No known sense of" in page.text
    page = draw("measure", view)
    assert "“bank” has a sketch" in page.text
    assert "Negativity " not in page.text.partition("reduced state")[0]


def test_the_rose_is_cut_by_clicking(draw):
    page = draw("rivals").click("As a bag")
    for place in ("3", "6", "9"):
        page.pick("cuts", place)
    assert page.workspace.view.options["cut.text"] == sentences.cutting.ROSES["With “a rose”"]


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


ODD = "<script>$\\*|{x}"
TEXTS = {
    "odd": own(f"{ODD}/NOUN/2/nsubj run/VERB/0/root", f"big/ADJ/2/amod {ODD}/NOUN/0/root"),
    "one word": own("cat/NOUN/0/root"),
    "its own neighbour": own("cat/NOUN/2/compound cat/NOUN/0/root"),
    "stop words": own("the/DET/0/root"),
    "one cluster": View.of_sample("three-senses").with_clusters("both-1"),
    "latent": View.of_sample("town-and-country").with_model("latent"),
    "twelve clusters": View.of_sample("town-and-country").with_clusters("fine"),
}


def expected_refusal(text, section):
    if section in ("measure", "sentence", "entangle", "order") and text == "stop words":
        return "only stop words"
    if section in ("measure", "entangle", "order"):
        alone = {"one cluster": "nothing to be entangled with"} if section == "entangle" else {}
        return ({"one word": "has no neighbours", "latent": "one shared space"} | alone).get(text)
    return None


@pytest.mark.parametrize(("page", "section"), SECTIONS)
def test_any_text_gets_pictures_or_its_own_reason(draw, page, section):
    for name, view in TEXTS.items():
        shown, reason = draw(page, section, view), expected_refusal(name, section)
        if reason:
            assert shown.problems, name
            assert all(reason in problem for problem in shown.problems), name
        else:
            assert shown.problems == [], name
            assert shown.pictures or "has no neighbours" in shown.text, name
        assert "<script" not in shown.markup + "".join(shown.pictures.values())
        assert not re.search(r"\bnan\b", shown.text)


@pytest.mark.parametrize("value", ["<script>=;", -7, 10**9, float("nan")])
def test_options_from_a_link_may_be_anything(draw, value):
    typed = ("sentence.text", "bench.sentence", "bench.word")  # these must be English
    for page, section in SECTIONS:
        keys = OPTIONS.keys() - {*typed, f"{page}.section", "word-order.section"}
        shown = draw(page, section, **dict.fromkeys(keys, value))
        assert shown.pictures, section
        assert shown.problems == [], section


def test_a_tiny_share_has_no_exponent_and_is_not_zero():
    drawn = bars([Panel("bank", [Bar("river", 8.43e-5, 0.5), Bar("loan", 0.0, 0.5)])], "Senses")
    assert "river 1/2 → under 0.0001, loan 1/2 → 0." in drawn
