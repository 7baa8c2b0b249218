"""The app's side of languages and of text as it is brought."""

import os
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.harness import serving, settle
from qviz import QvizError
from qviz.corpus.parsing import pipeline
from qviz.workspace import building, link
from qviz.workspace.files import ALONE, view_of_upload
from qviz.workspace.parses import NoParser, OtherLanguage
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace
from tests.browsing import (
    JAGUAR,
    agreed,
    box,
    choose,
    click,
    enter,
    reload,
    text_options,
    upload,
    write,
)
from tests.corpora import sentence
from tests.test_reading import IM_HAUS

GERMAN = "Der alte Hund jagt die Katze.\n\nDie Katze jagt die Maus."
RUSSIAN = "1\tсобака\tсобака\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tлает\tлаять\tVERB\t_\t_\t0\troot\t_\t_"


@pytest.fixture(scope="module", autouse=True)
def german():
    pipeline.install("de")


def typed(text):
    workspace = Workspace(JAGUAR)
    workspace.type(text)
    return workspace


def test_german_waits_for_a_choice_and_a_link_carries_it():
    workspace = typed(GERMAN)
    with pytest.raises(OtherLanguage, match="looks like German, not English"):
        workspace.corpus()
    workspace.choose_language("de")
    assert "jagen" in workspace.corpus().graph.words
    assert building.corpus_of(link.from_link(link.to_link(workspace.view))).language == "de"


def test_an_overruled_guess_is_not_made_again_but_another_is():
    workspace = typed(GERMAN)
    workspace.change(overruled_language="de")
    assert workspace.corpus().language == "en"
    workspace.type("Les chiens aboient.")
    with pytest.raises(OtherLanguage, match="French"):
        workspace.corpus()


def test_a_link_cannot_start_a_download(monkeypatch, no_parser):
    monkeypatch.setattr(pipeline, "is_installed", lambda language: False)
    with pytest.raises(NoParser, match="14 MB, licence MIT"):
        Workspace(View(text=GERMAN, language="de")).corpus()


def test_a_stored_parse_outlives_a_rule_that_cleans_its_text(no_parser):
    stored = sentence("Newts/NOUN/2/nsubj swim/VERB/0/root [1]/X/2/dep")
    assert building.parsed(View(text=stored.text), {stored.text: stored}).documents == ((stored,),)


def test_an_uploaded_parse_brings_its_language(no_parser):
    view = view_of_upload(JAGUAR, "a.conllu", RUSSIAN.encode(), ALONE)
    workspace = Workspace(link.from_link(link.to_link(view)))
    with pytest.raises(QvizError, match="no parser for Russian"):
        workspace.parse("старая собака", workspace.corpus().language)
    view = view_of_upload(JAGUAR, "a.conllu", IM_HAUS.encode(), ALONE)
    assert building.corpus_of(link.from_link(link.to_link(view))).sentence(0).text == "(im Haus)"


@pytest.mark.parametrize(
    ("name", "contents", "message"),
    [
        ("a.rtf", r"{\rtf1 Dogs bark.}", "a.rtf is an RTF document"),
        ("a.pdf", "%PDF-1.4", "a.pdf is a PDF"),
        ("a.docx", "Dogs bark.", "a.docx is an Office document"),
        ("a.html", "<!DOCTYPE html><p>Dogs bark.", "a.html is a web page"),
        ("a.txt", "?! ... --", "a.txt holds no sentences"),
        ("a.txt", f"{GERMAN}\n" * 2000, "a.txt looks like German.*Choose its language"),
    ],
    ids=lambda value: value[:12],
)
def test_an_upload_is_refused_by_name(name, contents, message, no_parser):
    with pytest.raises(QvizError, match=message):
        view_of_upload(JAGUAR, name, contents.encode(), ALONE)


def test_correcting_a_phrase_leaves_an_open_file_alone():
    workspace = Workspace(view_of_upload(JAGUAR, "a.conllu", RUSSIAN.encode(), ALONE))
    file = workspace.view.file
    workspace.set_option("sentences.first", "old dogs")
    first, *rest = workspace.parse("old dogs").tokens
    workspace.correct([first._replace(lemma="aged"), *rest], aside=True)
    assert workspace.view.file is file
    shared = Workspace(link.from_link(link.to_link(workspace.view)))
    assert shared.parse("old dogs").tokens[0].lemma == "aged"


def test_the_page_asks_before_it_shows_kets(server, visit):
    page = visit(server.url)
    write(page, GERMAN)
    expect(page.get_by_role("alert").filter(has_text="looks like German")).to_be_visible()
    expect(page.get_by_test_id("similarity")).to_have_count(0)
    click(page, "Read it as English anyway")
    expect(page.get_by_text("2 documents")).to_be_visible()
    assert agreed(page).language == "en"
    choose(page, "Language", "German")
    reload(page)
    assert "jagen" in building.corpus_of(agreed(page)).graph.words
    upload(page, "cats.txt", b"The old cat chases the small dog.")
    click(page, "Read it as English")
    assert agreed(page).language == "en"


def test_a_close_guess_offers_each_language_that_has_a_parser(server, visit):
    page = visit(server.url)
    write(page, "O vento sopra.")
    alert = page.get_by_role("alert").filter(has_text="looks like")
    expect(alert).to_contain_text(re.compile("(Italian|Portuguese) or (Italian|Portuguese)"))
    for name in ("Italian", "Portuguese", "English anyway"):
        expect(page.get_by_role("button", name=f"Read it as {name}")).to_be_visible()


def test_a_class_is_offered_only_what_is_installed(visit, tmp_path):
    with serving(environment=os.environ | {"QVIZ_CLASS": "1", "QVIZ_CACHE": str(tmp_path)}) as own:
        page = visit(own.url)
        write(page, GERMAN)
        expect(page.get_by_text("No parser for it is installed here")).to_be_visible()
        expect(page.get_by_role("button", name="Read it as German")).to_have_count(0)
        text_options(page).get_by_role("combobox", name="Language").click()
        expect(page.get_by_role("option")).to_have_count(1)
        expect(box(page)).to_have_value(GERMAN)
    assert not os.listdir(tmp_path)


def test_a_phrase_on_the_senses_page_can_be_corrected(server, visit):
    view = replace(JAGUAR, page="senses").with_options({"senses.source": "three-senses"})
    page = visit(server.link(view))
    enter(page, "A sentence", "We watch the heron.")
    page.get_by_text("Correct the parse").click()
    settle(page)
    enter(page, "Lemma of word 4", "crane")
    click(page, "Use this parse")
    reload(page)
    expect(page.get_by_role("combobox", name="The word")).to_have_value("crane")
