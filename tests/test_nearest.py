"""The searches that a large corpus takes, against the exhaustive ones."""

import json
from unittest import mock

import numpy as np
import pytest

import qviz
from qviz import Model, QvizError
from qviz.cli import main
from qviz.engine.fast import search
from qviz.support.resources import ROOT
from tests.corpora import CAT, corpus_of, random_model


def model_of(seed, overlap=0):
    return random_model(seed, "fast", overlap=overlap, words=25, documents=40)


@pytest.mark.parametrize("by", ["trace", "likeness"])
@pytest.mark.parametrize(("seed", "overlap"), [(0, 0), (1, 0), (2, 0), (3, 0.8)])
def test_a_shortlist_gives_the_exhaustive_scores(seed, overlap, by, monkeypatch):
    expected = model_of(seed, overlap).nearest("w0", 3, by=by)
    monkeypatch.setattr(search, "EXHAUSTIVE_OCCURRENCES", 0)
    monkeypatch.setattr(search, "WORDS_AT_ONCE", 7)
    steps = []
    found = model_of(seed, overlap).nearest(
        "w0", 3, by=by, progress=lambda *step: steps.append(step)
    )
    assert list(dict(found)) == list(dict(expected))
    assert dict(found) == pytest.approx(dict(expected), abs=1e-10)
    assert steps == [(done, 25) for done in range(0, 25, 7)]
    assert "shortlist" in found.caveat
    assert not expected.caveat


@pytest.mark.parametrize("by", ["trace", "likeness"])
def test_guesses_are_products_of_diagonals(by, monkeypatch):
    monkeypatch.setattr(search, "WORDS_AT_ONCE", 7)
    model = model_of(0)

    def diagonal(word):
        cells = model.density(word).cells()
        return dict(zip(cells.kets, cells.values.diagonal().real, strict=True))

    expected = []
    for word in model.vocabulary[:10]:
        ours, theirs = diagonal("w0"), diagonal(word)
        size = np.linalg.norm(list(theirs.values()), 1 if by == "trace" else 2)
        expected.append(sum(ours.get(row, 0) * theirs[row] for row in theirs) / size)
    monkeypatch.setattr(search, "EXHAUSTIVE_OCCURRENCES", 0)
    with mock.patch.object(search, "heaviest", wraps=search.heaviest) as ranked:
        model.nearest("w0", by=by)
    assert ranked.call_args_list[0].args[0][:10] == pytest.approx(expected)


def test_words_without_a_state_are_passed_over(monkeypatch):
    monkeypatch.setattr(search, "EXHAUSTIVE_OCCURRENCES", 0)
    monkeypatch.setattr(search, "WORDS_AT_ONCE", 1)
    cancelled = "two/NUM/3/nummod angry/ADJ/3/amod bee/NOUN/0/root"
    corpus = corpus_of([CAT, CAT.replace("cat", "dog"), cancelled, "alone/ADJ/0/root"])
    found = dict(Model(corpus).nearest("cat"))
    assert found["dog"] == pytest.approx(1)
    assert not {"bee", "alone", "cat"} & set(found)


def test_the_minimum_frequency_follows_the_size_of_the_corpus(jaguar):
    assert Model(jaguar).default_min_frequency == 1
    model = Model(corpus_of([CAT] * 1000, [CAT.replace("cat", "dog")]))
    assert model.default_min_frequency == 2
    assert "dog" not in dict(model.nearest("cat"))
    assert "dog" in dict(model.nearest("cat", min_frequency=1))
    with pytest.raises(QvizError, match="minimum frequency"):
        model.nearest("cat", min_frequency=-1)


def test_the_command(capsys, jaguar):
    assert main(["neighbours", "jaguar", "Jaguars", "--by", "trace", "-n", "20", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["word"], result["model"], result["min_frequency"]) == ("jaguar", "paper", 1)
    scores = {each["word"]: each["score"] for each in result["neighbours"]}
    assert scores["elephant"] == pytest.approx(1 / 21)
    assert main(["neighbours", "jaguar", "jaguar", "--min-frequency", "99"]) == 0
    assert "lower --min-frequency" in capsys.readouterr().out
    assert main(["neighbours", "jaguar", "jaguar", "-n", "0"]) == 1


def test_the_command_takes_latent_for_a_large_corpus(tmp_path, capsys, monkeypatch):
    def model_named(*arguments):
        capsys.readouterr()
        assert main(["neighbours", *arguments]) == 0
        return capsys.readouterr().out.split("model: ")[1].split(";")[0]

    source, path = ROOT / "sample_corpora" / "town-and-country.conllu", str(tmp_path / "a.qviz")
    assert main(["build", str(source), "-o", path]) == 0
    assert qviz.read(path).derived
    assert model_named(path, "dog") == "paper"
    monkeypatch.setattr("qviz.engine.settings.LATENT_FROM", 100)
    assert model_named(path, "dog") == "latent"
    assert model_named(path, "dog", "--model", "paper") == "paper"
    assert model_named(str(source), "dog") == "latent"


@pytest.fixture(scope="module")
def english():
    return Model(qviz.sketches())


@pytest.mark.parametrize(
    ("word", "nearest"),
    [  # from scoring every one of the 34,994 sketches
        ("good", "import sell thing commodity price market manufactured barter export bad"),
        ("bank", "lending lender loan borrower issuer depositor mortgage river subprime fund"),
        ("utilize", "employ use implement utilise rely combine technique develop apply involve"),
    ],
)
def test_the_nearest_sketches_are_the_true_ones_at_any_count(english, word, nearest):
    for count in (1, 10, 150):
        assert list(dict(english.nearest(word, count)))[:10] == nearest.split()[:count]
