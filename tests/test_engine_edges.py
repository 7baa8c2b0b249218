"""Cancellation, ties, limits, and what a user can get wrong."""

import subprocess
import sys
from math import pi

import numpy as np
import pytest

from qviz import Model, QvizError
from qviz.corpus.relations import RELATIONS
from qviz.engine import PRESETS, Ket, make_clusters, notation, parse_phase
from tests import dense
from tests.corpora import CAT, FAST_CAT, OLD_DOG, ROUTES, corpus_of, routed

TWO_ANGRY = "two/NUM/3/nummod angry/ADJ/3/amod {}/NOUN/0/root"


def test_a_cancelled_word_says_so_and_keeps_its_subtree():
    model = Model(corpus_of([TWO_ANGRY.format("cat"), OLD_DOG]))
    assert [subtree.alpha for subtree in model.subtrees("cat")] == [0]
    for attempt in (lambda: model.density("cat"), lambda: model.similarity("dog", "cat")):
        with pytest.raises(QvizError, match=r"“cat” has cancelled out.*modifiers.*nouns"):
            attempt()


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("offset", [1e-3, 1e-6, 1e-9])
def test_nearly_cancelled_words_keep_their_precision(offset, route):
    corpus = corpus_of([TWO_ANGRY.format("cat")], [TWO_ANGRY.format("dog")])
    assert routed(route, corpus, (0, 0, pi + offset)).similarity("cat", "dog") == pytest.approx(
        1, 1e-12
    )


@pytest.mark.parametrize("route", ROUTES)
def test_noise_is_not_a_state_when_the_empty_slot_is_a_word(route):
    corpus = corpus_of(
        ["cat/NOUN/2/nsubj x/VERB/0/root", "x/ADJ/2/amod cat/NOUN/0/root", "x/X/0/root"]
    )
    with pytest.raises(QvizError, match="cancelled out"):
        routed(route, corpus, (0.3, 0.3 + pi, 0), vocabulary_size=1).density("cat")


def test_the_same_word_twice_doubles_its_ket():
    corpus = corpus_of(["big/ADJ/3/amod big/ADJ/3/amod cat/NOUN/0/root"])
    assert Model(corpus, (0, 0, 0)).subtrees("cat")[0].ket.terms() == [(2, (None, "big", None))]


def test_a_neighbour_outside_the_vocabulary_leaves_its_slot_empty(jaguar):
    model = Model(jaguar, vocabulary_size=2)
    assert model.subtrees("elephant")[0].neighbours == ((), (), ("two",))
    with pytest.raises(QvizError, match="outside the vocabulary"):
        Model(jaguar, vocabulary_size=1).density("elephant")


def test_rare_relations_are_dropped(jaguar):
    subtree = Model(jaguar, min_relation_count=2).subtrees("jaguar")[2]
    assert subtree.neighbours == (("like",), (), ())


def test_tied_eigenvectors_follow_document_order():
    documents = [[f"cat/NOUN/2/nsubj {verb}/VERB/0/root"] for verb in ("run", "eat", "nap")]
    usages = Model(corpus_of(*documents), (0, 0, 0)).density("cat").usages("eigen")
    assert [repr(Ket.among(usages.kets, index).times(3**0.5)) for index in range(3)] == [
        "|run, ∅, ∅⟩",
        "|eat, ∅, ∅⟩",
        "|nap, ∅, ∅⟩",
    ]


def test_twelve_filled_slots_stay_small():
    labels = [label for label in RELATIONS if label.isalpha()][:12]
    full = "cat/NOUN/0/root " + " ".join(f"n{label}/NOUN/1/{label}" for label in labels)
    corpus = corpus_of([full, "cat/NOUN/0/root nprep/NOUN/1/prep"], [full])
    model = routed("fast", corpus, range(12), clusters={label: [label] for label in labels})
    assert len(model.subtrees("cat")[0].filled) == 12
    assert model.density("cat").kets.terms.own_features[0].nnz < 100
    assert model.density("cat").purity == pytest.approx(
        dense.slotwise_similarity(model, "cat", "cat")
    )


def test_count_cosine(jaguar):
    assert Model(jaguar).count_cosine("jaguar", "elephant") == pytest.approx(4 / (8 * 7) ** 0.5)


def test_which_phases_matter():
    model = Model(corpus_of([CAT, FAST_CAT], [OLD_DOG]))
    assert model.polynomial("cat", "dog").effective == (True, True, False)
    assert model.polynomial("dog", "dog").effective == (False, False, False)


@pytest.mark.parametrize("typed", ["Jaguars", " jaguar ", "JAGUAR", "jaguars"])
def test_forms_find_their_word(jaguar, typed):
    assert Model(jaguar).density(typed).word == "jaguar"


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda c: Model(c).density("jagaur"), "did you mean “jaguar”"),
        (lambda c: Model(c).density("the"), "stop word"),
        (lambda c: Model(c).density(""), "No word"),
        (lambda c: Model(c, (0, 0)), "there are 3, and you gave 2"),
        (lambda c: Model(c, (0, float("nan"), 0)), "not a phase"),
        (lambda c: Model(c, clusters="nine"), "no cluster preset"),
        (lambda c: Model(c, clusters={"a": ["amod"], "b": ["amod"]}), "amod is in two clusters"),
        (lambda c: Model(c, clusters={"a": ["amd"]}), "no relation “amd”.*amod"),
        (lambda c: Model(c, clusters={"a": ["poss"]}).density("see"), "in no cluster"),
        (lambda c: Model(c, vocabulary_size=0), "at least 1"),
        (lambda c: Model(c).compare("jaguar", "see", by="topic"), "“document” or “eigen”"),
        (lambda c: Model("dogs bark"), "qviz.parse"),
        (lambda c: Model(corpus_of(["cat/NOUN/0/root"])).density("cat"), "stands alone"),
    ],
)
def test_mistakes_get_a_plain_message(jaguar, attempt, message):
    with pytest.raises(QvizError, match=message):
        attempt(jaguar)


def test_presets():
    sizes = {name: len(make_clusters(name)) for name in PRESETS}
    assert sizes == {
        **{"paper": 3, "heads": 1, "subject-object": 5, "fine": 12},
        **{f"{side}-{size}": size for side in ("dependents", "both") for size in (1, 2, 3)},
    }
    assert Model(corpus_of([CAT]), clusters="both-2").phases == (0, 0)


@pytest.mark.parametrize(
    "typed",
    ["3pi/4", "135°", "3 π / 4", "3*pi/4", "3/4 pi", "135 deg", "0,75pi", "2.356194490192345"],
)
def test_typed_phases(typed):
    assert parse_phase(typed) == pytest.approx(3 * pi / 4)


def test_a_bare_90_is_not_taken_for_radians():
    with pytest.raises(QvizError, match="write 90° for degrees"):
        parse_phase("90")
    assert parse_phase("90 rad") == parse_phase(90) == 90


@pytest.mark.parametrize("typed", ["", "pi/0", "two", "1e999", "pi°", "1 2", "/4"])
def test_mistyped_phases(typed):
    with pytest.raises(QvizError, match="not a phase"):
        parse_phase(typed)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1 / 21, "1/21"),
        (-(2**0.5), "−√2"),
        (2j / 7, "2i/7"),
        ((1 - 1j) / 3, "(1−i)/3"),
        (np.exp(3j * pi / 4), "e^(3iπ/4)"),
        (0.0294601234, "0.02946"),
        (0, "0"),
    ],
)
def test_exact_forms(value, text):
    assert notation.number(complex(value)) == text


def test_dirac_notation(jaguar):
    model = Model(jaguar)
    assert repr(model.subtrees("jaguar")[1].ket) == "√2 |buy, nice, ∅⟩ + √2 |buy, new, ∅⟩"
    assert repr(model.density("jaguar")).startswith("ρ_jaguar = 1/7 |u1⟩⟨u1| + 6/7 |u2⟩⟨u2|\n")
    assert r"\frac{6}{7}\,|u_2\rangle\langle u_2|" in model.density("jaguar")._repr_latex_()


def test_importing_qviz_is_light():
    code = "import qviz, sys; print({'streamlit', 'plotly', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
