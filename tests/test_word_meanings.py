"""A word in a sentence, kinds and "not", against reference values and dense matrices."""

import csv
from pathlib import Path

import numpy as np
import pytest

import qviz
from benchmarks.experiment.quantum import yes_rates
from qviz import Density, Meanings, QvizError
from qviz.cli import main
from qviz.engine.meanings import Mixture, Reading
from qviz.engine.meanings.kinds import GATE, MARGIN
from qviz.english.file import ENGLISH_KINDS, read_kinds
from qviz.english.vectors import WordVectors
from qviz.evaluation.recorded import recorded
from qviz.making.kinds import pattern_counts


@pytest.fixture(scope="module")
def space():
    return Meanings()


def rows(name):
    with (Path(__file__).parent / "data" / f"{name}.tsv").open() as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def test_the_born_rules_reference_values():
    kets, labels = np.array([[1, 0], [0.6, 0.8]]), [("a",), ("b",)]
    rho = Mixture("w", labels, np.array([0.75, 0.25]), kets, WordVectors.of({"c": [1, 1]})).state
    reading = Reading(rho, np.arange(2), labels, ["c"], kets @ [[0.28], [0.96]])
    assert reading.probability == pytest.approx(0.277824)
    assert reading.shares == pytest.approx([0.211645, 0.788355], abs=1e-6)
    assert list(reading.state.shares.values()) == pytest.approx(reading.shares)


def test_new_shares_are_the_breakdown_of_the_trace(space):
    reading, senses = space.read("Banks", "The banks refused my loan."), space.senses("bank")
    assert reading.context == ["refuse", "my", "loan"]
    c = sum(space.vector(w) / (1e-4 + space.vectors.frequency(w)) ** 0.5 for w in reading.context)
    c /= np.linalg.norm(c)
    assert reading.probability == pytest.approx(c @ space.matrix(space.word("bank")) @ c)
    terms = senses.weights * (senses.kets @ c) ** 2
    expected = senses.kets.T * terms / terms.sum() @ senses.kets
    assert space.matrix(reading.state) == pytest.approx(expected)
    assert reading.fits is True
    assert "loan" in reading.labels[reading.sense]


def test_everyday_senses(space):
    outcomes = []
    for word, text, *cues in rows("everyday_senses"):
        reading = space.read(word, text)
        nearer, farther = (reading.state.likeness(space.sentence(cue)) for cue in cues)
        outcomes.append((nearer > farther, reading.fits))
    assert sum(is_right for is_right, _ in outcomes) >= 40
    assert outcomes.count((False, True)) <= 4
    assert outcomes.count((True, False)) <= 8


@pytest.mark.parametrize("text", ["She watered the plant.", "The plant.", "A blick of plants"])
def test_no_sense_is_named_without_evidence(space, text):
    reading = space.read("plant", text)
    assert reading.fits is False
    assert reading.shares.sum() == pytest.approx(1)
    assert "No known sense fits" in repr(reading)


@pytest.mark.parametrize(
    ("x", "y", "are_siblings"),
    [("dog", "animal", 0), ("cat", "dog", 1), ("tool", "hammer", 0), ("xyzzy", "food", 0)],
)
def test_is_a_is_the_lesser_of_the_lead_and_the_height_above_chance(space, x, y, are_siblings):
    rho, sigma = space.kind(x), space.kind(y)
    lead = rho.inclusion(sigma) - sigma.inclusion(rho)
    margin = MARGIN + are_siblings * (space.vector(x) @ space.vector(y)) ** 2 / 2
    own = {y, *space.kind_counts.get(y, ())}
    members = space.vectors.of_words(own)
    projector = np.linalg.pinv(members) @ members
    others = {kind for kinds in space.kind_counts.values() for kind in kinds} - own
    chance = np.mean([v @ projector @ v for v in space.vectors.of_words(others)])
    height = (space.vector(x) @ projector @ space.vector(x) - chance) / (1 - chance)
    assert space.compare_kinds(x, y).forward.chance == pytest.approx(chance)
    assert space.is_a(x, y) == pytest.approx(min(lead - margin, height - GATE))


def test_unrelated_words_are_seldom_kinds_of_a_broad_noun(space):
    for file in ("close_classes.tsv", "classes.tsv"):
        true, false = (rate.value for rate in yes_rates(file))
        assert true >= 0.88
        assert false <= 0.03
    quoted = recorded().verdicts
    assert (quoted.true_yes.value, quoted.false_yes.value) == pytest.approx((true, false), abs=1e-5)
    for pair in ("spoon disease", "car animal", "xyzzy food", "the animal", "oak vegetable"):
        assert space.is_a(*pair.split()) < 0


def test_everyday_kinds(space):
    pairs = {(x, y): label == "1" for x, y, label in rows("kinds")}
    true = [pair for pair in pairs if pairs[pair]]
    assert np.mean([space.is_a(x, y) > 0 for x, y in true]) >= 0.88
    assert all(space.is_a(y, x) < 0 for x, y in true)
    siblings = [space.is_a(*pair[::step]) for pair in pairs if not pairs[pair] for step in (1, -1)]
    assert np.mean(np.array(siblings) < 0) > 0.9
    assert max(space.is_a("tea", "coffee"), space.is_a("coffee", "tea")) < 0
    assert ENGLISH_KINDS.stat().st_size < 1_000_000


def test_kinds_of_ones_own():
    vectors = dict(zip(["animal", "dog", "cat"], np.eye(3), strict=True))
    own = Meanings(vectors, kinds={"Animal": ["dog", "cat", "blick"]})
    assert own.kind("animal").eigenvalues == pytest.approx([1 / 2, 1 / 4, 1 / 4])
    assert own.is_a("dogs", "animal") == pytest.approx(1 - GATE)
    for kinds in ({"animal": "dog"}, {"animal": [1]}, 7, "no such file"):
        with pytest.raises(QvizError):
            Meanings(vectors, kinds=kinds)


def test_a_short_list_of_ones_own_still_takes_in_similar_words():
    own = Meanings(kinds={"fruit": ["apple", "peach", "plum", "cherry", "apricot"]})
    assert own.is_a("pear", "fruit") > 0 > own.is_a("spoon", "fruit")


def test_kinds_that_span_the_whole_space_take_in_no_other_word():
    vectors = {"animal": [1, 1, 1], "dog": [1, 0, 0], "cat": [0, 1, 0], "car": [0, 0, 1]}
    own = Meanings(vectors | {"bus": [0, 1, 3]}, kinds={"animal": ["dog", "cat"], "car": ["bus"]})
    assert own.is_a("dog", "animal") > 0 > own.is_a("bus", "animal")


PATTERNS = """A sparrow is a small bird. The winner is a dog. We keep animals such as cats and goats.
They sell hammers, saws and other tools. He grows many kinds of fruit, including apples.

An oak is a kind of tree.

A whale is not a fish."""


def test_the_patterns():
    found = {"-".join(pair) for pair in pattern_counts(qviz.parse(PATTERNS))}
    expected = "sparrow-bird cat-animal goat-animal hammer-tool saw-tool apple-fruit oak-tree"
    assert {pair for pair in found if not pair.endswith("-kind")} == set(expected.split())


def test_the_command_writes_a_file_that_opens(tmp_path, capsys):
    text, output = tmp_path / "text.txt", tmp_path / "kinds.npz"
    text.write_text(PATTERNS)
    assert main(["kinds", str(text), "-o", str(output)]) == 0
    assert read_kinds(output)["animal"] == {"cat": 1, "goat": 1}
    assert Meanings(kinds=output).is_a("oak", "tree") > 0
    assert main(["kinds", str(text), "-o", str(text)]) == 1
    assert "did not write it" in capsys.readouterr().err
    output.write_bytes(output.read_bytes()[:-30])
    with pytest.raises(QvizError, match="not a kinds file"):
        read_kinds(output)


def test_not_is_a_projection(space):
    result, senses = space.without("bank", "money"), space.senses("bank")
    negated = np.array([space.vector(word) for word in result.negated])
    assert len(negated) == 26
    q = np.eye(negated.shape[1]) - np.linalg.pinv(negated) @ negated
    kets = senses.kets + space.vector("bank")
    rho = kets.T * senses.weights / (kets**2).sum(axis=1) @ kets
    assert result.probability == pytest.approx((q @ rho).trace())
    assert space.matrix(result.state) == pytest.approx(q @ rho @ q / result.probability)


@pytest.mark.parametrize(
    "words",
    ["bank money river", "jaguar cat car", "rock music sedimentary", "mouse rat keyboard"],
)
def test_not_leaves_the_other_sense(space, words):
    word, other, left = words.split()
    assert left in dict(space.nearest(space.without(word, other).state, 3, without=[word]))


def test_not_in_a_small_space_of_ones_own():
    own = Meanings({"bank": [3, 4, 0], "money": [1, 0, 0], "river": [0, 1, 0], "cash": [2, 0, 0]})
    result = own.without("bank", "money")
    assert result.probability == pytest.approx(16 / 25)
    assert own.nearest(result.state, 1) == [("river", pytest.approx(1))]
    for pair in (("cash", "money"), ("bank", "Bank")):
        with pytest.raises(QvizError, match="Nothing is left"):
            own.without(*pair)


def test_all_states_share_the_space(space):
    states = [space.word("bank"), space.kind("animal"), space.sentence("Dogs swim in rivers.")]
    mixed = space.matrix(Density.mix(states))
    assert mixed == pytest.approx(np.mean([space.matrix(each) for each in states], axis=0))
    assert dict(space.nearest(mixed)) == pytest.approx(dict(space.nearest(Density.mix(states))))
    with pytest.raises(QvizError, match="did you mean “animal”"):
        space.word("animall")
