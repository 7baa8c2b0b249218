"""A cell of the breakdown opens to the sentences and the words that make it."""

import json

import numpy as np
import pytest

import qviz
from qviz.engine import behind_a_cell as terms
from qviz.ui.drawing.labels import what_met
from qviz.ui.drawing.usages import default_breakdown, rows_by_sense, usage_names
from qviz.ui.words.compare.network import worth_showing
from qviz.workspace import building
from qviz.workspace.view import View
from tests.corpora import CAT, FAST_CAT, OLD_DOG, corpus_of
from tests.topics import topical_corpus
from tests.views import toy_view

TOWN = building.corpus_of(View.of_sample("town-and-country"))
WORDS = ("jaguar", "car")
MODELS = {
    "paper": lambda: qviz.Model(TOWN),
    "overlap": lambda: qviz.Model(TOWN, overlap=0.7, decoherence=0.3),
    "latent": lambda: qviz.LatentModel(TOWN, "0, 1, 2, 0.5, 0.25"),
}


@pytest.mark.parametrize("by", ["document", "sense", "eigen"])
@pytest.mark.parametrize("name", MODELS)
def test_each_words_sentences_add_up_to_any_cell_remainders_too(name, by):
    model = MODELS[name]()
    grid = model.compare(*WORDS, by, limit=1)
    assert by == "sense" or grid.contributions.shape == (2, 2)
    assert len(usage_names(model, WORDS[0], grid.first, by)) == len(grid.contributions)
    for cell, value in np.ndenumerate(grid.contributions):
        first, second = terms.opened(model, WORDS, grid, cell, 1000, 3).sources
        for sources in (first, second):
            assert sum(each.adds for each in sources) == pytest.approx(value, abs=1e-7)


@pytest.mark.parametrize("kind", [qviz.Model, qviz.LatentModel])
def test_a_shortlist_finds_the_strongest_sentences_of_a_frequent_word(kind, monkeypatch):
    model, words = kind(topical_corpus()), ("bank", "river0")
    grid = model.compare(*words, limit=2)
    monkeypatch.setattr(terms, "_SUBTREES_WEIGHED", 10**6)
    whole = terms.opened(model, words, grid, (2, 2), 2, 1)
    monkeypatch.setattr(terms, "_SUBTREES_WEIGHED", whole.sentence_counts[0] // 2)
    short = terms.opened(model, words, grid, (2, 2), 2, 1)
    assert [s.adds for s in short.sources[0]] == pytest.approx([s.adds for s in whole.sources[0]])


def test_the_sentence_that_makes_a_cell_comes_first_and_a_cut_is_told(draw):
    others = [
        f"The/DET/2/det dog/NOUN/3/nsubj {v}/VERB/0/root" for v in ("bark", "eat", "nap", "dig")
    ]
    view = toy_view([*others, OLD_DOG], [CAT], words=("dog", "cat"))
    text = draw("compare", view).text
    assert "dog: the 4 strongest of 5 usesAdds“The old dog runs”" in text


def test_a_remainder_can_be_clicked(draw):
    view = toy_view(*[[CAT], [FAST_CAT]] * 4, [OLD_DOG], words=("cat", "dog"))
    text = draw("compare", view, compare__by="document", compare__cell=(6, 0, view.words)).text
    assert "cat, all others, with dog" in text
    assert "catAdds“The cat runs”" in text


def test_a_term_says_which_words_met():
    vectors = {
        "cat": (1, 0),
        "dog": (0.8, 0.6),
        "run": (0, 1),
        "walk": (0.6, 0.8),
        "old": (0.96, 0.28),
    }
    corpus = corpus_of([CAT], [OLD_DOG.replace("runs=run", "walks=walk")])
    model = qviz.Model(corpus, overlap=1.0, vectors=vectors)
    assert what_met(model, model.subtrees("cat")[0], model.subtrees("dog")[0]) == (
        "run with walk, 0.8; ∅ (cat) with old, 0.96; ∅ (cat) with ∅ (dog), 0.8"
    )


def test_spokes_that_come_only_from_empty_slots_are_left_out():
    model = qviz.Model(corpus_of([CAT, FAST_CAT], [OLD_DOG]))
    nearest = model.nearest("cat")
    assert len(nearest) > 1
    assert [word for word, _ in worth_showing(model, model.density("cat"), nearest)] == ["dog"]


@pytest.mark.parametrize("kind", [qviz.Model, qviz.LatentModel])
def test_a_frequent_words_rows_go_sense_by_sense(kind):
    model = kind(topical_corpus())
    assert default_breakdown(model, ("bank", "river0")) == "sense"
    brackets, written = rows_by_sense(model, "bank", 8), model.density("bank").multiplied_out
    rows = [row for bracket in brackets for row in bracket.rows]
    assert len(brackets) > 1
    assert len(rows) == len(set(rows)) == 8
    documents = model.density("bank").documents
    for bracket, sense in zip(brackets, model.senses_of("bank"), strict=True):
        assert bracket.rows
        for row in bracket.rows:
            using = documents[written.amplitudes[:, [row]].nonzero()[0]]
            assert np.isin(using, sense.documents).mean() > 0.5


def test_a_word_of_few_documents_has_no_brackets(jaguar):
    model = qviz.Model(jaguar)
    assert default_breakdown(model, ("jaguar", "elephant")) == "document"
    assert rows_by_sense(model, "jaguar", 8) == []


def test_the_product_of_the_matrices_has_the_similarity_on_its_shared_row(draw):
    [product] = json.loads(draw("compare", compare__terms=True).live["live product"])["cells"]
    row = ["see", "angry", "two"]
    at = product["kets"].index(row) * len(product["bras"]) + product["bras"].index(row)
    assert product["values"]["re"][at] == pytest.approx(1 / 21)
