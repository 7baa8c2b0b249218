"""The shipped vectors and sketches, and making others."""

import hashlib
import itertools

import numpy as np
import pytest

import qviz
from qviz.cli import main
from qviz.corpus.formats import archive
from qviz.corpus.relations import RELATIONS
from qviz.corpus.sentence import check_tree
from qviz.english import file
from qviz.english.sketches import (
    Sketchbook,
    english,
    sketches,
)
from qviz.english.vectors import english_vectors, packed_coordinates, unit, unpacked_vectors
from qviz.making.sketching import phrase
from qviz.making.vectors import as_typed
from qviz.support.resources import ROOT
from tests.corpora import corpus_of
from tests.topics import topical_corpus


def links(corpus, word):
    graph = corpus.graph
    span = graph.links_of(graph.word_ids[word])
    return [
        (RELATIONS[relation], graph.words[graph.word_of[target]])
        for relation, target in zip(graph.relation[span], graph.target[span], strict=True)
    ]


def test_the_released_file_never_changes():
    contents = file.ENGLISH.read_bytes()
    assert len(contents) < 12_000_000
    assert hashlib.sha256(contents).hexdigest()[:16] == "bc06c4eb5e51c9e4"


def test_vectors_are_unit_and_spelt_as_typed_text_spells_them():
    vectors = english_vectors()
    assert len(vectors) >= 30_000
    assert (np.diff(vectors.frequencies) <= 0).all()
    assert np.linalg.norm(vectors["sofa"]) == pytest.approx(1, abs=1e-12)
    assert vectors["cat"] @ vectors["dog"] > 2 * vectors["cat"] @ vectors["tax"] > 0
    typed = qviz.parse("These species have lenses. Our data show that taxes rose in the 1960s.")
    assert set(typed.graph.words) <= set(vectors)


def test_four_bits_a_coordinate_keep_the_cosines():
    exact = unit(np.random.RandomState(0).normal(size=(20, 320)))
    arrays = {
        "words": file.packed_strings(list(map(str, range(20)))),
        "coordinates": packed_coordinates(exact),
        **{"counts": np.ones(20), "tokens": 20, "scales": np.ones(320), "shared": 0},
    }
    assert ((unpacked_vectors(arrays).rows(np.arange(20)) * exact).sum(axis=1) > 0.99).all()


@pytest.mark.parametrize(
    ("word", "signs"),
    [
        ("bank", ("loan", "river")),
        ("jaguar", ("leopard", "car")),
        ("mouse", ("rat", "keyboard")),
        ("plant", ("flower", "power")),
    ],
)
def test_senses_are_labelled_documents(word, signs):
    corpus = sketches(word)
    labels = [corpus.sketch_label(at) for at in range(corpus.document_count)]
    places = [[at for at, label in enumerate(labels) if sign in label] for sign in signs]
    assert all(places)
    assert places[0] != places[1]
    assert set(itertools.chain(*labels)) <= {neighbour for _, neighbour in links(corpus, word)}


def test_every_sketch_is_made_of_small_trees_of_words_with_vectors():
    corpus = sketches()
    assert corpus.sketched_words == english().words
    assert len(english().words) >= 10_000
    assert set(corpus.graph.words) <= set(english_vectors())
    assert np.bincount(corpus.graph.source).max() == 2
    for number in range(0, corpus.sentence_count, 97):
        check_tree(corpus.sentence(number).tokens)


def test_a_sketchs_subtrees_belong_to_its_own_word_only():
    both = sketches("jaguar", "leopard")
    assert "leopard" in {neighbour for _, neighbour in links(both, "jaguar")}
    assert links(both, "leopard") == links(sketches("leopard"), "leopard")
    assert links(both, "tiger") == []


def test_sketches_join_typed_text_and_leave_it_as_it_was(tmp_path):
    typed = qviz.parse("She repaid the loan.\n\nThe bank closed.")
    before = links(typed, "loan")
    joined = sketches("river", "bank", beside=sketches("Banks", beside=typed))
    archive.save(joined, tmp_path / "joined.qviz")
    for corpus in (joined, qviz.read(tmp_path / "joined.qviz")):
        assert links(corpus, "loan") == links(typed, "loan") == before
        assert links(corpus, "bank") == links(typed, "bank") + links(sketches("bank"), "bank")
        assert corpus.sketched_words == ["bank", "river"]
        assert [corpus.sketch_owner(at) for at in range(3)] == [None, None, "bank"]
        assert corpus.sketch_label(0) == ()


def test_words_are_found_as_people_type_them():
    assert sketches(" Mice", "mouse", "tigers", "men").sketched_words == ["mouse", "tiger", "man"]
    assert sketches("Turing", "saw").sketched_words == ["turing", "saw"]
    with pytest.raises(qviz.QvizError, match="“jaguarr” has no sketch; did you mean “jaguar”"):
        sketches("jaguarr")
    with pytest.raises(qviz.QvizError, match="as a string"):
        sketches(["bank"])


@pytest.mark.parametrize(("form", "verb"), [("bit", "bite"), ("dove", "dive"), ("drunk", "drink")])
def test_a_noun_that_is_also_a_past_form_offers_its_verb(form, verb):
    assert english().readings(form) == [form, verb]
    assert english().readings(f'"{form}"') == [form]


@pytest.mark.parametrize(
    ("text", "word", "neighbours", "expected"),
    [
        ("The town lies on the left bank of it.", "bank", ("lie", "left"), "lies on left bank"),
        ("We saw the lions, tigers and bears.", "lion", ("tiger",), "lions, tigers"),
        ("The old bank was robbed today.", "bank", ("rob",), "bank was robbed"),
        ("The bank's assets grew.", "bank", ("asset",), "bank's assets"),
    ],
)
def test_a_phrase_keeps_only_what_is_needed_to_read_it(text, word, neighbours, expected):
    corpus = qviz.parse(text)
    graph = corpus.graph
    span = graph.links_of(graph.word_ids[word])
    chosen = {
        int(target): int(relation)
        for target, relation in zip(graph.target[span], graph.relation[span], strict=True)
        if graph.words[graph.word_of[target]] in neighbours
    }
    tokens = phrase(corpus, int(graph.source[span][0]), chosen).tokens
    check_tree(tokens)
    assert (
        " ".join(token.form for token in tokens).replace(" ,", ",").replace(" '", "'") == expected
    )


def test_lemmas_from_elsewhere_are_respelt():
    corpus = corpus_of(["species=specie/NOUN/2/nsubj evolved=evolve/VERB/0/root"])
    assert links(as_typed(corpus), "species") == [("nsubj⁻¹", "evolve")]


def test_people_make_their_own(tmp_path, capsys):
    archive.save(topical_corpus(), tmp_path / "topics.qviz")
    paths = [tmp_path / name for name in ("topics.npz", "again.npz")]
    for path in paths:
        assert (
            main(["sketch", str(tmp_path / "topics.qviz"), "-o", str(path), "--sketches", "8"]) == 0
        )
    assert "vectors for 121 words, sketches for 8" in capsys.readouterr().out
    assert paths[0].read_bytes() == paths[1].read_bytes()
    corpus = Sketchbook(paths[0]).sketches("bank")
    topics = [{word[:5] for word in corpus.sketch_label(at)} for at in range(corpus.document_count)]
    assert sorted(map(sorted, topics)) == [["money"], ["river"]]


def test_a_file_that_is_not_whole_is_refused(tmp_path):
    path, example = tmp_path / "my.npz", ROOT / "tests" / "data" / "sketches-format-1.npz"
    with pytest.raises(qviz.QvizError, match="Cannot read"):
        Sketchbook(path)
    for contents in (b"", b"bank,river", example.read_bytes()[:-40]):
        path.write_bytes(contents)
        with pytest.raises(qviz.QvizError, match="damaged or not a sketch file"):
            Sketchbook(path)
    arrays = dict(np.load(example))
    np.savez(path, **arrays | {"kind": arrays["kind"][1:]})
    with pytest.raises(qviz.QvizError, match="damaged"):
        Sketchbook(path)
    np.savez(path, **arrays | {"sketch_format": 2})
    with pytest.raises(qviz.QvizError, match="format 2"):
        Sketchbook(path)


def test_format_1_opens():
    book = Sketchbook(ROOT / "tests" / "data" / "sketches-format-1.npz")
    assert [sentence.text for sentence in book.sketches("jaguar").sentences()] == [
        "nice jaguar",
        "like jaguar",
        "angry jaguars",
        "buy jaguar",
        "new jaguar",
        "see jaguars",
    ]
