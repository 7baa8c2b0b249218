"""Words as people type them: inflected, mistyped, or not fit to be put forward."""

import pytest

import qviz
from qviz.english.sketches import english
from qviz.english.vectors import english_vectors
from qviz.english.words import is_fit_to_offer, is_obscene
from tests.corpora import corpus_of


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("Ran", "run"),
        ("sat", "sit"),
        ("met", "meet"),
        ("swam", "swim"),
        ("went", "go"),
        ("won", "win won"),
        ("felt", "feel felt"),
        ("saw", "saw see"),
        ("left", "left leave"),
        ("building", "building build"),
        ("span", "span"),
        ("interesting", "interesting"),
        ("“won”", "won"),
    ],
)
def test_the_readings_of_a_spelling(typed, readings):
    assert english().readings(typed) == readings.split()


def test_a_past_tense_finds_its_verb_unless_it_is_to_be_exact():
    typed = ["ran", "sat", "met", "won", "sang"]
    verbs = ["run", "sit", "meet", "win", "sing"]
    assert qviz.sketches(*typed, exact=True).sketched_words == typed
    assert qviz.sketches(*typed).sketched_words == verbs
    for form, verb in zip(typed, verbs, strict=True):
        assert qviz.sketches(verb).find_word(form) == verb


def test_a_text_answers_to_forms_that_it_does_not_have():
    corpus = corpus_of(["tops=top/NOUN/2/nsubj spin/VERB/0/root"])
    assert corpus.find_word("spun") == "spin"
    assert corpus.find_word('"spin"') == "spin"
    with pytest.raises(qviz.QvizError, match="“spun” is not in the text"):
        corpus.find_word('"spun"')
    with pytest.raises(qviz.QvizError, match="“span” is not in the text"):
        corpus.find_word("span")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("grandma", "did you mean “grandmother”"),
        ("elefant", "did you mean “elephant”?"),
        ("dgo", "did you mean “dog”?"),
        ("chidlren", "did you mean “children”?"),
        ("doggy", "try a commoner word"),
        ("", "No word was given"),
        ("ice cream", "type just one word"),
        ("dog,cat", "type just one word"),
        ("fukc", "try a commoner word"),
    ],
)
def test_guesses_for_a_word_with_no_sketch(typed, advice):
    with pytest.raises(qviz.QvizError) as refusal:
        english().find_word(typed)
    assert advice in str(refusal.value)


def test_only_real_and_decent_words_are_put_forward():
    unfit = ["ducte", "membere", "lense", "identifie", "1840s", "-er", "x", "shit"]
    assert list(filter(is_fit_to_offer, unfit)) == []
    fit = ["river", "gay", "sporozoite", "yangtze", "well-known", "spice", "assess", "cockpit"]
    assert list(filter(is_fit_to_offer, fit)) == fit
    assert all(map(is_obscene, ["Fuck", "motherfucker", "bitches", "holy shit"]))


def test_a_corpus_knows_its_sketches_vectors(jaguar):
    assert qviz.sketches("tiger", beside=jaguar).sketchbook.vectors is english_vectors()
    assert jaguar.sketchbook is None


@pytest.mark.parametrize("typed", ["ice cream", " big  red car ", "jaguar, elephant"])
def test_several_words_are_refused_as_such_wherever_one_is_wanted(jaguar, typed):
    own = qviz.Meanings({"cat": [1, 0], "dog": [0, 1]})
    for finder in (jaguar, english(), qviz.Meanings(), own):
        with pytest.raises(qviz.QvizError, match="type just one word"):
            finder.find_word(typed)
