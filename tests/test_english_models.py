"""The models, with the English vectors, with sketches, and by sense."""

import itertools
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import qviz
from benchmarks.english import cues_right, groups_ranked
from qviz.cli import main
from qviz.engine import PRESETS, standing
from qviz.engine.yardstick import common_nouns, common_similarities
from qviz.support.resources import ROOT
from tests.corpora import sentence
from tests.topics import topical_corpus


@pytest.mark.parametrize("suffix", ["", "_held_out"])
def test_freely_written_sentences_are_ranked_by_meaning(suffix):
    assert groups_ranked("audience" + suffix, 1) > 0.95
    assert cues_right("two_senses" + suffix, 1) >= 10


def share_of(sign, model, state):
    return sum(p for at, p in state.shares.items() if sign in model.corpus.sketch_label(at))


@pytest.mark.parametrize(("overlap", "least"), [(0, 0.85), (1, 0.65)])
def test_bank_collapses_to_one_sense(overlap, least):
    model = qviz.Model(qviz.sketches("bank"), overlap=overlap)
    rho = model.density("bank")
    for sign in ("loan", "river"):
        assert share_of(sign, model, rho) < 0.5
        assert share_of(sign, model, rho.measure("nouns", sign).state) > least
    assert share_of("loan", model, model.in_context("The bank refused my loan.")[0].state) > 0.95


def test_the_phases_move_sketches():
    model = qviz.Model(qviz.sketches("jaguar", "tiger"), overlap=1)
    [moved] = model.sensitive_pairs(among=[("jaguar", "tiger")])
    assert moved.high > 2 * moved.low


@pytest.mark.parametrize("preset", PRESETS)
def test_a_sketch_has_a_state_under_every_preset(preset):
    model = qviz.Model(qviz.sketches("bank", "river"), clusters=preset, overlap=1)
    assert 0 < model.similarity("bank", "river") < 1


def test_a_neighbour_in_a_sketch_has_no_subtree_there():
    model = qviz.Model(qviz.sketches("jaguar", "leopard"))
    assert all(
        model.corpus.titles[s.document].startswith("leopard") for s in model.subtrees("leopard")
    )
    with pytest.raises(qviz.QvizError, match="only a neighbour in another word's sketch"):
        model.density("tiger")


@pytest.mark.parametrize("kind", [qviz.Model, qviz.LatentModel])
@pytest.mark.parametrize("decoherence", [0, 0.5])
def test_a_cell_by_sense_adds_up_its_documents_cells(kind, decoherence):
    model, words = kind(topical_corpus(), decoherence=decoherence), ("bank", "river0")
    by_document = model.compare(*words).contributions
    first, second = (
        np.array([np.isin(list(model.density(word).shares), g) for g in model.sense_groups(word)])
        for word in words
    )
    assert len(first) > 1
    by_sense = model.compare(*words, by="sense")
    assert_allclose(by_sense.contributions, first @ by_document @ second.T, atol=1e-9)
    assert by_sense.contributions.sum() == pytest.approx(model.similarity(*words))
    assert model.compare(*words, "sense", 1).contributions.sum() == pytest.approx(
        by_sense.similarity
    )


def test_a_sentence_reweighs_the_latent_models_senses():
    model = qviz.LatentModel(topical_corpus())
    text = sentence("money1/ADJ/2/amod bank/NOUN/3/nsubj money2/VERB/0/root money3/NOUN/3/dobj")
    bank = model.in_context(text)[1]
    before, after = (
        np.array([sum(rho.shares[d] for d in group) for group in model.sense_groups("bank")])
        for rho in (bank.before, bank.state)
    )
    fits = bank.reading.overlaps**2
    assert_allclose(after, before * fits / (before @ fits), atol=1e-6)
    assert sum(p for document, p in bank.state.shares.items() if document % 6 == 1) > 0.8


def test_the_yardstick_is_the_models_own_similarities():
    words = common_nouns().sketched_words
    model = qviz.Model(common_nouns(), (0.3, 1, 2.5), overlap=0.7, decoherence=0.2)
    quick = common_similarities(model.clusters, 0.7, 0.2, model.phases)
    assert len(quick) == 990
    in_order = sorted(words, key=common_nouns().graph.word_ids.get)
    slow = [
        model.similarity(*pair)
        for pair in itertools.islice(itertools.combinations(in_order, 2), 12)
    ]
    assert_allclose(quick[:12], slow, rtol=1e-6)
    assert standing(model, float(np.median(quick))) == 0.5
    assert standing(model.with_options(overlap=0), 0.1) is None
    assert standing(model.with_options(vectors={"air": [1.0, 0.0]}), 0.1) is None


def run(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_commands_take_english(capsys, tmp_path):
    found = run(capsys, "compare", "english", "Tigers", "lion")
    expected = qviz.Model(qviz.sketches("tiger", "lion"), overlap=1).similarity("tiger", "lion")
    assert found["similarity"] == pytest.approx(expected)
    assert found["standing"] > 0.99
    assert "lion" in [
        each["word"] for each in run(capsys, "neighbours", "english", "tiger")["neighbours"]
    ]
    (tmp_path / "pairs.csv").write_text("tiger,lion,9\nteeth,bone,5\ncat,tax,2\ncat,zzzz,1\n")
    found = run(capsys, "evaluate", "english", tmp_path / "pairs.csv")
    assert found["scored"] == 3
    assert found["spearman"] > 0.75
    assert main(["neighbours", "english", "tiger", "--model", "latent"]) == 1
    assert "belong to the model paper" in capsys.readouterr().err


def test_the_commands_take_peoples_own_files(capsys, tmp_path):
    path, sample = ROOT / "tests/data/sketches-format-1.npz", ROOT / "sample_corpora/jaguar.conllu"
    book, words = qviz.Sketchbook(path), ("jaguar", "elephant")
    for corpus, arguments in (
        (book.sketches(), [path, *words]),
        (qviz.read(sample), [sample, *words, "--overlap", 1, "--vectors", path]),
    ):
        expected = qviz.Model(corpus, overlap=1, vectors=book.vectors).similarity(*words)
        assert run(capsys, "compare", *arguments)["similarity"] == pytest.approx(expected)
