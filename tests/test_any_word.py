"""Sketched words in the app: the word boxes, links, the script and the pages."""

import contextlib
import io
import json
import re
import tracemalloc
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import qviz
from benchmarks.harness import settle
from qviz import QvizError
from qviz.ui.drawing.usages import default_breakdown
from qviz.ui.words.advice import provenance
from qviz.workspace import building, link
from qviz.workspace.snippet import snippet
from qviz.workspace.view import ENGLISH, OpenFile, View
from qviz.workspace.workspace import Workspace
from tests import browsing
from tests.browsing import JAGUAR, agreed, click, name, similarity, write
from tests.corpora import CAT, corpus_of
from tests.test_advice import DOCTORS
from tests.views import toy_view


def chosen(view, *words):
    workspace = Workspace(view)
    for side, word in enumerate(words):
        workspace.choose_word(side, word)
    return workspace


def test_a_sketch_comes_alive_beside_the_text_and_leaves_with_its_word():
    workspace = chosen(JAGUAR, "jaguar", "Tiger")
    view = workspace.view
    assert (view.words, view.sketches, workspace.model().overlap) == (
        ("jaguar", "tiger"),
        ("tiger",),
        1,
    )
    assert view.text == JAGUAR.text
    assert any(workspace.model().polynomial(*view.words).effective)
    assert len(workspace.model().subtrees("jaguar")) == 3
    workspace.choose_word(1, "elephant")
    assert (workspace.view.sketches, workspace.model().overlap) == ((), 0)


def test_a_chosen_overlap_stays_when_another_sketch_is_chosen():
    view = replace(chosen(View(), "bank", "river").view, overlap=0.0)
    assert chosen(view, "mouse").view.overlap == 0
    assert chosen(replace(JAGUAR, overlap=0.5), "mouse").view.overlap == 0.5


def test_a_word_on_its_own_gets_a_partner():
    workspace = chosen(View(), "tiger")
    first, second = workspace.words()
    assert (first, set(workspace.view.sketches)) == ("tiger", {"tiger", second})
    assert (
        qviz.engine.standing(workspace.model(), workspace.model().similarity(first, second)) > 0.9
    )


def test_a_neighbour_in_a_sketch_brings_its_own():
    workspace = chosen(View(), "bank", "river")
    neighbour = next(w for w in workspace.model().vocabulary if w not in ("bank", "river"))
    workspace.choose_word(1, neighbour)
    assert workspace.view.sketches == ("bank", neighbour)


def test_a_sketch_stays_while_the_text_changes():
    workspace = chosen(JAGUAR, "jaguar", "tiger")
    for text, words in (
        ("", "tiger"),
        ("The two elephants run.", "elephant"),
        (JAGUAR.text, "jaguar"),
    ):
        workspace.type(text)
        assert workspace.words() == (words, "tiger")


def test_v_holds_all_of_a_sketch_unless_its_size_was_chosen():
    workspace = Workspace(View.of_sample(ENGLISH))
    assert len(workspace.model().vocabulary) == len(workspace.corpus().graph.words) > 2000
    assert len(chosen(replace(JAGUAR, vocabulary_size=5), "bank").model().vocabulary) == 5


def test_an_unknown_word_changes_nothing_and_gets_a_guess():
    workspace = Workspace(JAGUAR)
    with pytest.raises(QvizError, match=r"not in the text.*has no sketch.*“tiger”"):
        workspace.choose_word(0, "tigerr")
    assert workspace.view == JAGUAR


def test_another_language_has_no_sketches_and_no_overlap():
    corpus = corpus_of(
        ["Hund/NOUN/2/nsubj bellt/VERB/0/root", "Katze/NOUN/2/nsubj miaut/VERB/0/root"]
    )
    corpus.language = "de"
    workspace = Workspace(View(file=OpenFile("a", corpus), overlap=1.0, sketches=("bank",)))
    assert (workspace.model().overlap, workspace.view.sketches) == (0, ())
    assert "German" in provenance.english_only(workspace.corpus())
    with pytest.raises(QvizError, match="English only"):
        workspace.choose_word(0, "tiger")


def test_a_served_corpus_takes_no_sketch_even_from_a_link():
    corpus = building.corpus_of(JAGUAR)
    workspace = Workspace(View(file=OpenFile("a", corpus, is_served=True), sketches=("bank",)))
    assert workspace.corpus() is corpus
    with pytest.raises(QvizError, match="not in the text"):
        workspace.choose_word(0, "tiger")


VIEWS = {
    "beside the text": lambda: chosen(JAGUAR, "jaguar", "tiger").view,
    "alone": lambda: chosen(View(), "bank", "river").view,
    "typed and sketched": lambda: JAGUAR.with_sketch("jaguar"),
    "all": lambda: View.of_sample(ENGLISH),
}


@pytest.mark.parametrize("name", VIEWS)
def test_a_link_and_the_script_give_the_same_number(name):
    view = VIEWS[name]()
    value = building.model_of(view).similarity(*view.words)
    assert value > 0
    assert building.model_of(link.from_link(link.to_link(view))).similarity(*view.words) == value
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(snippet(view), {})
    assert float(printed.getvalue().split()[-1]) == pytest.approx(value, abs=1e-12)


@pytest.mark.parametrize(("name", "by"), [("alone", "sense"), ("beside the text", "document")])
def test_a_few_typed_documents_stay_apart_beside_a_sketch(name, by):
    view = VIEWS[name]()
    assert default_breakdown(building.model_of(view), view.words) == by


def test_a_link_with_later_words_is_refused():
    later = link.to_link(replace(VIEWS["alone"](), english_version=View.english_version + 1))
    with pytest.raises(QvizError, match="update qviz"):
        link.from_link(later)


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("page", ["overview", "kets", "matrices", "compare", "measure", "senses"])
def test_every_page_draws_sketches(draw, name, page):
    shown = draw(page, VIEWS[name](), measure__source="text")
    assert "problem" not in shown.markup
    assert 'role="tooltip"></span>' not in shown.markup


def test_the_pages_mark_a_sketch(draw):
    view = VIEWS["alone"]()
    kets = draw("kets", view)
    [document, *_] = json.loads(kets.live["live kets"])["derivation"]["documents"]
    assert document["label"]
    assert "holds the word's own vector" in kets.text
    assert {subtree["sentence"] for subtree in document["subtrees"]} == {
        None
    }  # no parse to correct
    compared = draw("compare", view, compare__terms=True).text
    for words in (
        "bank, sketch ",
        "(sketch)",
        "∅ (bank) with",
        "pairs of common words",
        "ready-made word vectors",
    ):
        assert words in compared


def test_words_with_no_vector_are_named():
    view = toy_view([CAT, CAT.replace("runs=run", "zorbs=zorb")], words=("cat", "cat"))
    assert provenance.no_vector_note(building.model_of(view), view.words) is None
    note = provenance.no_vector_note(building.model_of(replace(view, overlap=1.0)), view.words)
    assert note.startswith("“zorb” has no vector")


def test_any_word_of_v_can_be_observed(draw):
    view = View.of_sample(ENGLISH)
    last = building.model_of(view).vocabulary[-1]
    page = draw("measure", view, measure__word=last, measure__source="text")
    assert f"verbs = {last} (probability" in page.click("Observe").text


@pytest.mark.parametrize("label", ["loan", "river"])
def test_observing_a_neighbour_moves_bank_to_its_sense(draw, label):
    text = draw("measure", VIEWS["alone"](), measure__steps=f"nouns={label}").text
    before, after = re.search(
        rf"Weight of each sense in ρ of bank:.*?{label}[^\d]*([\d.]+) → ([\d.]*\d)", text
    ).groups()
    assert float(before) < 0.5 < 0.6 < float(after)


def test_a_rooms_sentences_come_alive_in_one_click(server, visit):
    page = visit(server.link(JAGUAR))
    write(page, DOCTORS)
    assert set(agreed(page).words) == {"doctor", "nurse"}
    click(page, "Add the sketches of")
    assert set(agreed(page).sketches) == {"doctor", "nurse"}
    before = similarity(page)
    browsing.preset(page, "All aligned")
    assert similarity(page) != pytest.approx(before, rel=0.05)
    expect(page.get_by_text("Beyond")).to_have_text("Beyond the paper: changed by sketches and λ.")


def test_a_text_beside_two_sketches_offers_its_own_words(server, visit):
    page = visit(server.link(chosen(JAGUAR, "bank", "river").view))
    write(page, DOCTORS)
    assert agreed(page).words == ("bank", "river")
    click(page, "Compare words of my text")
    view = agreed(page)
    assert (set(view.words), view.sketches) == ({"doctor", "nurse"}, ())
    click(page, "Undo")
    assert agreed(page).words == ("bank", "river")


def test_tiger_can_be_named_with_or_without_text(server, visit):
    page = visit(server.link(JAGUAR))
    name(page, "Compared with", "leopard")
    assert agreed(page).sketches == ("leopard",)
    expect(page.get_by_text("“leopard” comes from its sketch")).to_be_visible()
    assert similarity(page) > 0
    click(page, "Undo")
    write(page, "")
    name(page, "Any common word", "tiger")
    assert agreed(page).words[0] == "tiger"
    assert similarity(page) > 0


def test_account_can_be_observed_for_bank(server, visit):
    page = visit(server.link(replace(VIEWS["alone"](), page="measure")))
    page.get_by_text("Observe a word that has no bar").click()
    settle(page)
    name(page, "the word", "account")
    click(page, "Observe")
    expect(page.get_by_text("verbs = account (probability")).to_be_visible()


@pytest.mark.parametrize("selects", [True, False])
def test_a_word_can_be_typed_over_its_own_beginning(server, visit, selects):
    page = visit(server.link(JAGUAR.with_words(("jaguar", "cat")).with_sketch("cat")))
    for label, text in (("Word", "jaguars"), ("Compared with", "cattle")):
        page.get_by_role("combobox", name=re.compile(rf"{label}$")).first.click()
        if selects:
            page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(text, delay=20)
        page.keyboard.press("Enter")
        settle(page)
    assert agreed(page).words == ("jaguar", "cattle")


def test_observing_any_english_word_takes_memory_in_proportion_to_v():
    rho = building.model_of(View.of_sample(ENGLISH)).density("bank")
    tracemalloc.start()
    assert len(rho.outcomes("verbs")) > 30_000
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 500e6
