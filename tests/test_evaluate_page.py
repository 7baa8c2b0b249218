"""The Real text page, through AppTest."""

import pytest

from qviz.evaluation import DensityScorer, evaluate, parse_pairs, tune
from qviz.evaluation.recorded import recorded
from qviz.ui.shell import components, server
from qviz.workspace import building
from qviz.workspace.files import CLASS
from qviz.workspace.view import OpenFile, View
from tests.topics import TOPICS, topical_corpus

PAIRS = "".join(
    f"{topic}{n},{other}{n + 1},{9 * (topic == other) + n / 20}\n"
    for n in range(8)
    for topic in TOPICS[:3]
    for other in TOPICS[:3]
)
VIEW = View(file=OpenFile("topics", topical_corpus()))


def with_pairs(page, text=PAIRS):
    page.app.file_uploader[0].set_value(("my.csv", text.encode(), "text/csv"))
    return page.run()


def test_with_no_large_corpus_it_shows_the_recorded_results(draw):
    text = draw("evaluate").text
    assert f"The latent model {recorded().scores['latent']['Nelson'].whole}" in text
    assert str(recorded().phases["paper"]["WordSim353"].added) in text


def test_what_the_page_says_of_the_quantum_part_is_what_was_recorded(draw):
    text, steps = draw("evaluate").text, recorded().steps
    for each in steps.values():
        assert f"{each.plain.value:.3f}{each.mixture.score.value:.3f} {each.mixture.signed}" in text
        assert f"{each.rival.score.value:.3f} {each.rival_name}{each.rival.signed}" in text
    words, kind, order = steps["similarity"], steps["kind"], steps["order"]
    assert max(words.mixture.gain.low, words.phases.gain.low, steps["topic"].phases.gain.high) < 0
    assert -kind.rival.gain.value < kind.mixture.gain.value / 2
    assert kind.rival.gain.value < 0 < min(kind.rival.gain.high, steps["sense"].rival.gain.low)
    assert order.phases.score.value > 2 * order.plain.value
    assert not order.rival.gain.excludes_zero


@pytest.mark.parametrize("model", ["paper", "latent"])
def test_pairs_are_scored_on_request_and_the_result_follows_the_split(draw, model):
    view, pairs = VIEW.with_model(model), parse_pairs(PAIRS + "river0,<b>x,1\n", "my.csv")
    page = with_pairs(draw("try", view), PAIRS + "river0,<b>x,1\n")
    assert "Pairs scored" not in page.text
    scorer = DensityScorer(building.model_of(view))
    assert str(evaluate(scorer, pairs).spearman) in page.click("Score the pairs").text
    assert "72 of 73" in page.text
    page.workspace.set_option("evaluate.split", "test")
    assert str(evaluate(scorer, pairs.split("test")).spearman) in page.run().text
    page.workspace.change(phases=(1.0, *view.phases[1:]))
    assert "Pairs scored" not in page.run().text


def test_the_best_phases_can_be_taken_over(draw):
    found = tune(building.model_of(VIEW), parse_pairs(PAIRS, "my.csv"))
    page = with_pairs(draw("try", VIEW)).click("Search the phases")
    assert str(found.phases_add) in page.text
    assert page.click("Use these phases").workspace.view.phases == found.best.best.phases


def test_with_few_pairs_scored_it_warns_and_still_shows_everything(draw, monkeypatch):
    downloads = {}
    monkeypatch.setattr(
        components, "download", lambda _, make, name, key: downloads.update({name: make()})
    )
    few = PAIRS + "".join(f"new york,x-ray{'s' * n},{n}\n" for n in range(200))
    page = with_pairs(draw("try", VIEW), few).click("Score the pairs")
    assert "Only 72 of 272 pairs" in page.text
    assert b"\nnew york,x-ray,0.0,0.0,0\r" in downloads["pairs-paper-all.csv"]
    page = with_pairs(draw("try", VIEW), few).click("Search the phases")
    assert "pairs could be scored" in page.text
    assert "The phases add, on the test split" in page.text


def test_with_no_pair_scored_it_says_so(draw):
    for section, button in (("score", "Score the pairs"), ("phases", "Search the phases")):
        page = with_pairs(draw("evaluate", section), PAIRS).click(button)
        assert "No pair could be scored" in page.text


def test_a_faulty_file_is_named_by_line(draw):
    page = with_pairs(draw("try", VIEW), PAIRS + "river0,river1,high\n")
    assert "Line 73 of my.csv" in page.text


def test_skipped_lines_and_an_undefined_correlation_are_said(draw):
    text = "river0,river1,5\nriver1,river2,5\nriver2,river3,\n"
    page = with_pairs(draw("try", VIEW), text).click("Score the pairs")
    assert "Skipped 1 line of my.csv" in page.text
    assert "intervalundefined" in page.text


def test_sentence_pairs_are_sent_to_their_page(draw):
    page = with_pairs(draw("try", VIEW), "Dogs bark.,Cats purr.,1\n" * 2)
    assert "open it on the Sentences page" in page.text
    assert page.workspace.view.pairs is None


def test_a_class_has_fewer_pairs_and_trains_no_rivals(draw, monkeypatch):
    monkeypatch.setattr(server, "limits", lambda: CLASS)
    page = with_pairs(draw("try", VIEW, evaluate__model="nlm"), PAIRS * 14)
    assert "the limit here is 1,000" in page.text
    assert [box.value for box in page.app.selectbox if box.label == "Model"] == ["paper"]


def test_a_new_user_can_score_with_no_corpus_and_no_pairs(draw, monkeypatch):
    monkeypatch.setattr("qviz.ui.evidence.jobs.named_sets", list)
    page = draw("try").click("Use the English sketches")
    page.click("Practise on 60 model-labelled pairs").click("Score the pairs")
    view = page.workspace.view
    result = evaluate(building.model_of(view), parse_pairs(view.pairs.text, view.pairs.name))
    assert result.spearman.value > 0.6
    assert str(result.spearman) in page.text
    assert "60 of 60" in page.text
    assert view.text == View.of_sample("jaguar").text
    page.workspace.set_option("evaluate.section", "phases")
    assert "Use these phases" in [b.label for b in page.run().click("Search the phases").app.button]
