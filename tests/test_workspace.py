"""Typing, correcting, uploading, and the ways out of a dead end."""

import itertools
import subprocess
import sys
from dataclasses import replace

import pytest

import qviz
from qviz import QvizError
from qviz.corpus import reading
from qviz.corpus.formats.conllu import write_conllu
from qviz.corpus.segment import split_documents
from qviz.samples import known_parses, samples
from qviz.ui.words.advice import findings as diagnosis
from qviz.workspace import building, suggestions
from qviz.workspace.files import ALONE, CLASS, view_of_upload
from qviz.workspace.view import MAX_TYPED_CHARACTERS, View
from qviz.workspace.workspace import Workspace
from tests.corpora import CAT, FAST_CAT, OLD_DOG, corpus_of
from tests.views import toy_view


def typed(text):
    workspace = Workspace(View.of_sample("jaguar"))
    workspace.type(text)
    return workspace


@pytest.mark.parametrize("name", samples())
def test_a_samples_text_and_parse_agree(name):
    view = View.of_sample(name)
    assert split_documents(view.text) == [[each.text for each in d] for d in view.documents]
    assert Workspace(view).words() == view.words


def test_samples_open_and_can_be_rearranged_without_spacy():
    code = """
import sys
from qviz.samples import samples
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace
for name in samples():
    workspace = Workspace(View.of_sample(name))
    workspace.type(workspace.view.text.replace("\\n\\n", "\\n"))
    assert workspace.corpus().document_count == 1
assert "spacy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_editing_one_sentence_parses_only_that_sentence(monkeypatch):
    workspace = typed("Owls hunt voles. Voles hide.")
    workspace.corpus()
    asked, parse = [], reading.parse_sentences
    monkeypatch.setattr(
        reading, "parse_sentences", lambda texts, **_: asked.extend(texts) or parse(texts)
    )
    workspace.type("Owls hunt voles. Small voles hide.")
    assert workspace.corpus().sentence_count == 2
    assert asked == ["Small voles hide."]


def test_a_correction_survives_other_edits_and_a_cycle_is_refused():
    workspace = typed("The cat sleeps.")
    the, cat, *rest = workspace.corpus().sentence(0).tokens
    with pytest.raises(QvizError, match="cycle"):
        workspace.correct([the, cat._replace(head=1), *rest])
    workspace.correct([the, cat._replace(lemma="feline"), *rest])
    for text in ("Dogs bark.", "Dogs bark.\n\nThe cat sleeps."):
        workspace.type(text)
        workspace.corpus()
    assert "feline" in workspace.model().vocabulary
    workspace.reread("The cat sleeps.", "auto")
    assert "feline" not in workspace.model().vocabulary


def test_one_click_rereads_a_line():
    workspace = typed("fruit flies\nthe cat")
    for reading_, has_verb in (("sentence", True), ("phrase", False)):
        workspace.reread("fruit flies", reading_)
        assert workspace.corpus().sentence(0).has_verb == has_verb
    with pytest.raises(QvizError, match="no way to read"):
        workspace.reread("the cat", "sentence")


def test_new_text_starts_on_the_pair_that_moves_most():
    workspace = typed(
        "Birds sing. Birds sing. Birds fly.\n\nThe cat runs. The fast cat runs.\n\nThe old dog runs."
    )
    assert set(workspace.words()) == {"cat", "dog"}
    workspace.choose_word(0, "Birds")
    workspace.type(workspace.view.text + " Dogs bark.")
    assert workspace.words()[0] == "bird"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no text"),
        ("of the", "only stop words"),
        ("a " * MAX_TYPED_CHARACTERS, "The box takes"),
        ("big " * 400, "more than 300"),
    ],
    ids=["empty", "stop words", "too long", "long sentence"],
)
def test_bad_text_gets_a_message_and_stays(text, message):
    workspace = typed(text)
    with pytest.raises(QvizError, match=message):
        workspace.words()
    assert workspace.view.text == text


def test_uploads():
    start, town = View.of_sample("jaguar"), View.of_sample("town-and-country")
    view = view_of_upload(start, "a.txt", "Owls hunt.\r\n\r\nVoles hide.".encode("utf-16"), ALONE)
    assert (view.text, len(view.documents)) == ("Owls hunt.\n\nVoles hide.", 2)
    conllu = write_conllu(building.corpus_of(town).documents())
    view = view_of_upload(start, "a.conllu", conllu.encode(), ALONE)
    assert (view.documents, view.file) == (town.documents, None)
    view = view_of_upload(start, "a.conllu", conllu.encode() * 5, ALONE)
    assert (view.text, view.file.corpus.document_count) == (start.text, 200)
    for name, data in (("a.txt", b"Dogs bark. " * 30_000), ("a.conllu", conllu.encode() * 90)):
        with pytest.raises(QvizError, match="the limit for"):
            view_of_upload(start, name, data, CLASS)


BARK = "dogs=dog/NOUN/2/nsubj bark/VERB/0/root"
DEAD_ENDS = {
    "zero": (
        toy_view([BARK, CAT], words=("dog", "cat")),
        "Under verbs, “dog” has “bark” and “cat” has “run” (“dogs bark” and",
    ),
    "flat": (toy_view([CAT, OLD_DOG], words=("dog", "cat")), "“The old dog runs”"),
    "one cluster": (
        toy_view([CAT, FAST_CAT], [OLD_DOG], words=("dog", "cat")).with_clusters("both-1"),
        "one cluster",
    ),
    "alone": (toy_view([CAT, "dog/NOUN/0/root"], words=("dog", "cat")), "no neighbours"),
    "verbs": (toy_view([BARK, CAT], words=("bark", "run")), "similarity 0"),
    "adjectives": (toy_view([FAST_CAT, OLD_DOG], words=("fast", "old")), "similarity 0"),
    "small V": (
        toy_view([CAT, FAST_CAT], [OLD_DOG], words=("dog", "cat"), vocabulary_size=1),
        "always has the same kinds of neighbour (verbs)",
    ),
}


@pytest.mark.parametrize("case", DEAD_ENDS)
def test_every_way_out_of_a_dead_end_works(case):
    view, words = DEAD_ENDS[case]
    finding = diagnosis.dead_end(Workspace(view))
    assert words in finding.message
    assert finding.remedies
    for remedy in finding.remedies:
        changed = remedy.change(view)
        assert changed.text == view.text
        assert diagnosis.dead_end(Workspace(changed)) is None


@pytest.mark.parametrize(
    ("view", "kind"),
    [
        (View.of_sample("jaguar").with_phases("0, 2pi/3, 4pi/3"), "zero here"),
        (
            replace(View.of_sample("cancellation").with_phases("0, 0, pi"), words=("fox", "dog")),
            "cancelled",
        ),
    ],
)
def test_lesser_findings_have_a_remedy_that_removes_them(view, kind):
    def of_kind(view):
        return [each for each in diagnosis.observations(Workspace(view)) if each.kind == kind]

    [finding] = of_kind(view)
    assert not of_kind(finding.remedies[0].change(view))


def test_any_two_words_of_a_text_have_something_to_show_or_a_way_on():
    view = View.of_sample("three-senses")
    for words in itertools.islice(
        itertools.combinations(building.model_of(view).vocabulary, 2), 0, None, 9
    ):
        if finding := diagnosis.dead_end(Workspace(replace(view, words=words))):
            changed = finding.remedies[-1].change(replace(view, words=words))
            assert diagnosis.dead_end(Workspace(changed)) is None


def test_the_suggested_pair_follows_the_text_but_not_the_settings():
    workspace = Workspace(View.of_sample("town-and-country").with_own_pair())
    words = workspace.words()
    workspace.view = workspace.view.with_clusters("heads")
    assert workspace.words() == words
    workspace.type(View.of_sample("three-senses").text + "\n\n" + workspace.view.text)
    assert workspace.view.words == ("", "")
    assert all(workspace.words())


def test_a_large_corpus_suggests_nouns_that_are_joined_by_and(monkeypatch):
    monkeypatch.setattr(suggestions, "_LARGE_TEXT", 0)
    both = "lion/NOUN/3/nsubj tiger/NOUN/1/conj roar/VERB/0/root"
    names = "Tom/PROPN/3/nsubj Ann/PROPN/1/conj roar/VERB/0/root"
    model = qviz.Model(
        corpus_of([both, CAT.replace("cat", "lion"), names], [CAT.replace("cat", "tiger"), names])
    )
    assert suggestions.moving_pairs(model) == [("lion", "tiger")]


@pytest.mark.parametrize("name", samples())
def test_suggested_words_share_a_part_of_speech(name):
    model = building.model_of(View.of_sample(name))
    for pair in suggestions.moving_pairs(model):
        assert len({model.corpus.pos_of(word).replace("PROPN", "NOUN") for word in pair}) == 1


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", b"x,y\n1,2.5\n2,3.5\n3,7\n"),
        ("a.txt", b"<html><body><p>A dog barks.</p></body></html>"),
    ],
)
def test_a_table_or_a_web_page_does_not_replace_the_text(name, data):
    with pytest.raises(QvizError, match=name):
        view_of_upload(View.of_sample("jaguar"), name, data, ALONE)


def test_a_sentence_that_stays_in_its_box_keeps_the_view_and_outlasts_the_others(no_parser):
    workspace, (kept, *others) = Workspace(View()), list(known_parses())[:30]
    for text in others:
        workspace.parse(kept)
        workspace.parse(text)
        assert {kept, text} <= workspace.view.asides.keys()
    workspace.parse(kept)
    view = workspace.view
    workspace.parse(kept)
    assert workspace.view is view
