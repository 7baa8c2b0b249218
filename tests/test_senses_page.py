"""The Senses section on the user's text, its switch to English, and the views that it took over."""

from dataclasses import replace

import pytest

from qviz.lessons.lesson import read_lesson
from qviz.lessons.quantities import Scene
from qviz.ui.words.senses.kinds import both_ways
from qviz.workspace import building, link
from qviz.workspace.migration import on_todays_pages
from qviz.workspace.sections import uses_text
from qviz.workspace.view import View
from tests.sections import TEXTS, check_any_options, check_opening

CRANES, DOGS = View.of_sample("three-senses"), View.of_sample("dog-and-animal")
BANK = replace(View(documents=()), words=("bank", "river"), sketches=("bank", "river"))


def in_text(draw, view=None, **options):
    return draw("senses", view, senses__source="text", **options)


def switch(page, source):
    page.app.segmented_control[1].set_value(source)
    return page.run()


def test_it_opens_on_english_and_offers_an_example_text(draw):
    page = draw("senses")
    check_opening(page, ["sense “loan, investment, fund”, because of “loan”", "0.38 → 0.97"])
    assert not uses_text(page.workspace.view)
    assert uses_text(switch(page, "text").workspace.view)
    page.click("A text with three senses of crane")
    check_opening(page, ["crane: 1: watch", "1/3 → 0.875"])
    assert not uses_text(page.workspace.view)


def test_a_word_of_ones_own_is_read_by_its_senses(draw):
    page = in_text(draw, CRANES.with_sketch("crane"))
    assert "“crane” most likely has the sense" in page.text


def test_a_word_of_ones_own_is_read_by_as_many_senses_as_chosen(draw):
    page = in_text(draw, replace(CRANES, overlap=1.0))
    for count in (2, 3):
        next(box for box in page.app.selectbox if box.label == "Senses of crane").set_value(count)
        assert page.run().pictures["sense shares"].count("→") >= count
        assert len(page.workspace.model().senses_of("crane")) == count
    assert "most likely has the sense “lift" in page.text


@pytest.mark.parametrize("section", ["overview", "kets", "matrices", "compare", "measure"])
def test_a_links_number_of_senses_is_in_force_and_in_view_until_it_is_reset(draw, section):
    view = CRANES.with_options({"sense.counts": {"crane": 2, "gone": 2}, "measure.source": "text"})
    assert len(building.model_of(view).senses_of("crane")) == 2
    stored = link.from_link(link.to_link(view.with_options({"sense.counts": {"crane": 2}})))
    assert len(building.model_of(stored).senses_of("crane")) == 2
    page = draw(section, view, compare__by="document")
    [box] = [box for box in page.app.selectbox if box.label.startswith("Senses of")]
    assert (box.label, box.value) == ("Senses of crane", 2)
    box.set_value(0)
    assert not [box for box in page.run().app.selectbox if box.label.startswith("Senses of")]
    assert len(page.workspace.model().senses_of("crane")) == 1


def test_the_sentence_stays_when_switching_to_english(draw):
    page = in_text(draw, CRANES, bench__sentence="His jaguar needs a new engine.")
    assert "Your text gives no senses for" in page.text
    assert "has the sense “car, marque" in switch(page, "english").text


def test_english_stays_in_reach_when_there_is_no_text(draw):
    page = in_text(draw, View(documents=()))
    assert len(page.problems) == 1
    assert "0.38 → 0.97" in switch(page, "english").text


@pytest.mark.parametrize("view", [BANK, View.of_sample("english")])
def test_a_sketched_word_has_the_same_shares_on_both_sides(draw, view):
    page = in_text(draw, view)
    shares = page.pictures["sense shares"]
    assert "0.38 → 0.97" in shares
    assert switch(page, "english").pictures["sense shares"] == shares


@pytest.mark.parametrize("build", ["sentence", "kind"])
def test_any_text_gets_pictures_or_its_own_reason(draw, build):
    for name, view in TEXTS.items():
        page = in_text(draw, view, bench__build=build)
        assert all("only stop words" in problem for problem in page.problems), name
        assert page.pictures or page.problems or 'role="status"' in page.markup, name
        assert "<script" not in page.markup + "".join(page.pictures.values())


def test_options_from_a_link_may_be_anything(draw):
    check_any_options(draw, "senses", but=("bench.sentence", "bench.word"))


@pytest.mark.parametrize(
    ("view", "shown"),
    [
        (DOGS, ["Yes, in this text", "1/2 → 1/4 in 1/4", "purr, fly 1/2 in 0"]),
        (replace(DOGS, words=("animal", "dog")), ["No, in this text it is the other way round"]),
        (View.of_sample("jaguar"), ["qviz can't tell from this text"]),
        (BANK, ["qviz can't tell:", "chance level"]),
    ],
)
def test_a_stored_link_to_kinds_on_compare_opens_on_the_verdict(draw, view, shown):
    view = on_todays_pages(replace(view, page="compare").with_options({"compare.kind": True}))
    assert on_todays_pages(view) == view
    text = draw(view.page, view).text
    assert [each for each in shown if each not in text] == []


@pytest.mark.parametrize("model", ["paper", "latent"])
def test_the_bars_of_inclusion_add_up_to_both_words(model):
    view = replace(View.of_sample("town-and-country").with_model(model), decoherence=0.3)
    for way in both_ways(building.model_of(view), *view.words):
        _, inner, outer = zip(*way.usages, strict=True)
        assert (sum(inner), sum(outer)) == pytest.approx((1, 1))
        assert sum(x for _, x, room in way.usages if room) == pytest.approx(way.inclusion)


def test_a_stored_link_to_senses_in_the_example_keeps_its_sentence_and_word(draw):
    typed = {"sentence.text": "The heavy crane lifts a boat.", "sentence.word": "boat"}
    old = replace(View.of_sample("jaguar"), page="context")
    page = draw(
        "senses", on_todays_pages(old.with_options({"context.section": "sentence", **typed}))
    )
    assert page.app.text_input[0].value == typed["sentence.text"]
    assert "Usages of boat" in page.text


STORED = """
format = 2
title = "Stored"
[[step]]
title = "A step"
say = "Look."
question = "Which?"
choices = ["This", "That"]
answer = 1
task = "Look."
explain = "So."
figure = {figure}
controls = ["sentence.text", "compare.kind"]
[step.setup]
sample = "dog-and-animal"
page = "compare"
options = {{ "compare.kind" = true, "compare.product" = true }}
[step.then]
overlap = 1
[challenge]
say = "Negate."
hint = "Guitar."
explain = "So."
goals = ["not_share(bass, @bench.other, fish) > 0.8"]
[challenge.setup]
page = "context"
[challenge.setup.options]
"context.section" = "bench"
"bench.build" = "not"
"bench.word" = "bass"
"bench.other" = "music"
[challenge.solution]
options = {{ "bench.other" = "guitar" }}
"""


@pytest.mark.parametrize(
    ("figures", "section"),
    [
        (["inclusion"], "senses"),
        (["kinds"], "senses"),
        (["grid"], "compare"),
        (["measures", "inclusion"], "compare"),
    ],
)
def test_a_stored_lesson_opens_where_its_figures_are(figures, section):
    lesson = read_lesson(STORED.format(figure=figures), "stored.toml")
    [step] = lesson.steps
    assert (step.view.page, step.then.page, lesson.slips) == (section, section, [])
    assert list(step.focus.on(section)) == figures


@pytest.mark.parametrize(
    ("options", "is_solved"),
    [
        ({"bench.sentence": "Anything."}, True),
        ({"bench.word": "jaguar"}, False),
        ({"bench.build": "kind"}, False),
    ],
)
def test_a_stored_challenge_counts_only_while_its_word_is_shown(options, is_solved):
    challenge = read_lesson(STORED.format(figure=["grid"]), "stored.toml").challenge
    assert challenge.check(Scene(challenge.solution.with_options(options))).passed == is_solved
