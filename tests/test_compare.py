"""The Compare page as a newcomer reads it, and the labels and quotations that pages share."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

import qviz
from qviz.engine import standing
from qviz.engine.yardstick import related_pairs, related_similarities
from qviz.ui.drawing.labels import example
from qviz.ui.drawing.usages import sense_name
from qviz.ui.words.compare.network import network
from qviz.ui.words.matrices.page import _spectrum
from qviz.workspace import building
from qviz.workspace.view import View
from tests.corpora import CAT, FAST_CAT, OLD_DOG
from tests.views import toy_view

TOWN = View.of_sample("town-and-country")


def sketched(first, second):
    return replace(View(documents=()), words=(first, second)).with_sketch(first).with_sketch(second)


@pytest.mark.parametrize(
    ("view", "line"),
    [
        (
            View.of_sample("jaguar"),
            "Both are the object of see, go with two, and have the adjective angry.",
        ),
        # Both are parked too, but by other people, so that term is 0.
        (
            TOWN,
            "Both are the object of drive, have the adjective red, and are the subject of stop.",
        ),
        (
            toy_view([FAST_CAT], [OLD_DOG, CAT.replace("cat", "dog")], words=("cat", "dog")),
            "Both are the subject of run.",
        ),
        (sketched("coffee", "tea"), "Both go with beverage. By their vectors,"),
        (sketched("doctor", "volcano"), "They share no neighbour here, so word vectors do all"),
    ],
)
def test_one_line_says_what_makes_two_words_alike(draw, view, line):
    assert line in draw("compare", view).text


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Penguins never fly. Eagles fly.", "of fly. The model ignores the negation in “Penguins"),
        ("Penguins fly. No eagle flies.", "of fly. The model ignores the negation in “No eagle"),
        ("The penguin is not fast. The eagle is fast.", "negation in “The penguin is not fast.”"),
        ("Penguins have wings. Eagles have wings.", "Both are the subject of have. "),
        ("Penguins eat.\n\nPenguins sleep.\n\nEagles eat.\n\nEagles sleep.", "of eat and sleep. "),
        ("Penguins swim but do not fly. Eagles swim.", "Both are the subject of swim. "),
    ],
)
def test_that_line_claims_no_more_than_the_text_and_covers_tied_cells(request, text, line):
    view = building.parsed(View(text=text)).with_words(("penguin", "eagle"))
    said = request.getfixturevalue("draw")("compare", view).text  # it parses nothing
    assert line in said
    assert ("ignores the negation" in said) == ("negation" in line)


def test_many_shared_adjectives_leave_room_for_the_verb(request):
    adjectives = ("big", "red", "old", "fast", "new", "small", "cheap")
    text = "\n\n".join(" ".join(f"The {a} {w} stops." for a in adjectives) for w in ("car", "bus"))
    view = building.parsed(View(text=text)).with_words(("car", "bus"))
    said = request.getfixturevalue("draw")("compare", view).text  # it parses nothing
    assert "have the adjectives " in said
    assert "the subject of stop" in said


def test_the_questions_start_folded_and_a_nearest_word_can_be_clicked(draw):
    page = draw("compare", TOWN)
    assert len(page.app.expander) == 3
    assert (list(page.live), page.pictures) == (["live dials", "live grid"], {})
    page = draw("compare", TOWN, compare__search=True)
    assert page.pick("nearest words", "bus").workspace.words() == ("jaguar", "bus")


def test_a_word_near_both_is_joined_to_both_and_listed_between_the_others():
    svg = network({"cat": [("pet", 0.5), ("purr", 0.2)], "dog": [("bark", 0.9), ("pet", 0.3)]})
    heights = {w: float(y) for y, w in re.findall(r'y="([\d.]+)" font-size="15"[^>]*>(\w+)', svg)}
    assert heights["purr"] + 34 == heights["pet"] == heights["cat"] == heights["bark"] - 34
    assert svg.count("<path") == 4
    assert 'data-pick="pet"' in network({"cat": [("pet", 0.5)]})


def test_the_other_measures_of_dog_and_animal(draw):
    page = draw("compare", View.of_sample("dog-and-animal"), compare__measures=True)
    for row in (
        "Trace 1/4 1/4 1/2",
        "Fidelity 1/2 1/2 1",
        "Trace distance 1/2 1/2 0",
        "Inclusion 1 1/2 1",
        "Hyponymy 1/2 0 1",
    ):
        assert f" {row} " in re.sub("(<[^>]+>)+", " ", page.markup)


def test_the_question_of_kinds_leads_to_senses_with_the_same_words(draw):
    page = draw("compare", View.of_sample("dog-and-animal")).click("Is one a kind of the other? →")
    assert page.workspace.view.page == "senses"
    assert "Yes, in this text: “animal” does all that “dog” does" in page.text


def test_the_breakdown_has_the_chosen_number_of_senses(draw):
    view = toy_view(
        [CAT], [FAST_CAT], [CAT.replace("runs=run", "naps=nap")], [OLD_DOG], words=("cat", "dog")
    )
    page = draw("compare", view, compare__by="sense")
    for count in (2, 3):
        next(box for box in page.app.selectbox if box.label == "Senses of cat").set_value(count)
        assert len(json.loads(page.run().live["live grid"])["breakdown"]["contributions"]) == count


def test_no_sense_is_labelled_with_a_word_that_has_cancelled_out():
    words = ("bank", "bat", "crane", "mouse", "plant", "spring", "star", "cell", "court", "band")
    corpus, dropped = qviz.sketches(*words), 0
    for model in (qviz.Model(corpus), qviz.Model(corpus, (0, 0, np.pi))):
        for word in words:
            for sense in model.senses_of(word):
                own = [each for each in model.subtrees(word) if each.document in sense.documents]
                gone, left = (
                    {
                        v
                        for each in own
                        if bool(each.alpha) == is_left
                        for v in sum(each.neighbours, ())
                    }
                    for is_left in (False, True)
                )
                name = sense_name(model, word, sense).split(", ")
                kept = [each for each in sense.label if each not in gone - left]
                assert name[: len(kept)] == kept
                assert not {*name} & (gone - left)
                dropped += len(sense.label) - len(kept)
    assert dropped


def test_an_eigen_usage_quotes_its_own_sentence():
    view = toy_view(
        [CAT.replace("runs=run", "naps=nap"), FAST_CAT], [OLD_DOG], words=("cat", "dog")
    )
    usages = _spectrum(building.model_of(replace(view, decoherence=1.0)), "cat")["usages"]
    assert usages[0]["example"] == "“The fast cat runs”"
    assert (usages[1]["words"], usages[1]["example"]) == ("nap", "“The cat naps”")


def test_a_sketch_is_quoted_as_neighbours_and_not_as_sentences():
    model = qviz.Model(qviz.sketches("coffee"))
    tokens = model.occurrences("coffee").tokens
    assert "typically with cultivate and sugar (sketch)" in [
        example(model.corpus, t, 80) for t in tokens
    ]


def test_the_yardstick_tells_related_pairs_apart():
    pairs = [("bank", "money"), ("doctor", "nurse"), ("coffee", "tea"), ("car", "automobile")]
    model = qviz.Model(qviz.sketches(*np.ravel(pairs).tolist()))
    shares = [standing(model, model.similarity(*pair), "related") for pair in pairs]
    assert np.diff(shares).min() > 0.1


def test_the_related_pairs_have_the_models_own_similarities():
    corpus, pairs = related_pairs()[0]
    model = qviz.Model(corpus, (0.3, 1, 2.5), overlap=0.7, decoherence=0.2)
    quick = related_similarities(model.clusters, 0.7, 0.2, model.phases)
    assert quick[: len(pairs)] == pytest.approx([model.similarity(*pair) for pair in pairs])
