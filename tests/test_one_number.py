"""With nothing chosen, the page, its script, the commands and Python give one number."""

import json
import re
import runpy

import pytest

import qviz
from qviz.cli import main
from qviz.corpus.formats import archive
from qviz.evaluation import evaluate, read_pairs, tune
from qviz.samples import FOLDER
from qviz.support.resources import ROOT
from qviz.workspace.files import view_of_corpus
from qviz.workspace.snippet import snippet
from qviz.workspace.view import PairFile, View
from tests.test_evaluate_page import PAIRS
from tests.topics import topical_corpus

OWN_SKETCHES = str(ROOT / "tests" / "data" / "sketches-format-1.npz")
TOWN = "dog,cat,8\ntea,coffee,9\ndog,tea,1\ncake,milk,6\ngirl,grass,2\ncat,milk,4\ncow,dog,7\n" * 2


@pytest.fixture
def command(capsys):
    def run(*arguments):
        capsys.readouterr()
        assert main([*map(str, arguments), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture(params=["sample", "file", "built", "english", "file after english"])
def source(request, tmp_path, monkeypatch):
    """Its name for a command, its corpus and its view. Its pairs are in pairs.csv."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pairs.csv").write_text(PAIRS if request.param == "built" else TOWN)
    if request.param == "english":
        return "english", qviz.sketches(), View.of_sample("english")
    path = FOLDER / "town-and-country.conllu"
    if request.param == "sample":
        return path.stem, qviz.read(path), View.of_sample(path.stem)
    if request.param == "built":
        archive.save(topical_corpus(), path := tmp_path / "topics.qviz")
    before = View.of_sample("english" if request.param == "file after english" else "jaguar")
    return path, qviz.read(path), view_of_corpus(before, path.name, qviz.read(path))


def test_words(source, command, draw, tmp_path):
    name, corpus, view = source
    model, pairs = qviz.Model(corpus), read_pairs("pairs.csv")

    def on_the_page(button):
        page = draw("try", view.with_words(pairs.pairs[0]), evaluate__pairs="own")
        page.workspace.change(pairs=PairFile("pairs.csv", (tmp_path / "pairs.csv").read_text()))
        return page.run().click(button)

    page = on_the_page("Score the pairs")
    expected = evaluate(model, pairs).spearman
    assert expected.value > 0
    assert command("evaluate", name, "pairs.csv")["spearman"] == expected.value
    assert str(expected) in page.text

    words = pairs.pairs[0]
    expected = pytest.approx(model.similarity(*words))
    assert model.similarity(*words) > 0
    assert command("compare", name, *words)["similarity"] == expected
    assert page.workspace.model().similarity(*words) == expected
    (tmp_path / "script.py").write_text(snippet(page.workspace.view), "utf-8")
    assert runpy.run_path("script.py")["model"].similarity(*words) == expected
    if name != "english":  # searching it takes seconds
        nearest = command("neighbours", name, words[0])["neighbours"]
        assert [(each["word"], each["score"]) for each in nearest] == model.nearest(words[0])

    page = on_the_page("Search the phases")
    expected, found = tune(model, pairs), command("tune", name, "pairs.csv")
    assert (found["dev"], found["test"]) == (
        expected.best.best.spearman,
        expected.test.spearman._asdict(),
    )
    assert page.click("Use these phases").workspace.view.phases == tuple(found["phases"])


def test_drawing_a_landscape_leaves_the_tuned_phases_as_they_are(command, draw, tmp_path):
    archive.save(topical_corpus(), path := tmp_path / "topics.qviz")
    pairs = "".join(f"river{n},river{m},{n * m % 7}\n" for n in range(8) for m in range(n))
    (tmp_path / "pairs.csv").write_text(pairs)
    view = view_of_corpus(View(), path.name, qviz.read(path)).with_clusters("fine")
    page = draw("try", view, evaluate__pairs="own")
    page.workspace.change(pairs=PairFile("pairs.csv", pairs))
    page.run().click("Search the phases").click("Use these phases")
    found = command("tune", path, tmp_path / "pairs.csv", "--clusters", "fine")
    assert page.workspace.view.phases == tuple(found["phases"])


def test_vectors_bring_their_overlap(command):
    book = qviz.Sketchbook(OWN_SKETCHES)
    words = book.words[:2]
    expected = qviz.Model(book.sketches()).similarity(*words)
    assert command("compare", OWN_SKETCHES, *words)["similarity"] == pytest.approx(expected)
    found = command("compare", "jaguar", "jaguar", "elephant", "--vectors", OWN_SKETCHES)
    model = qviz.Model(qviz.read(FOLDER / "jaguar.conllu"), vectors=book.vectors)
    assert (found["overlap"], found["similarity"]) == (1, model.similarity("jaguar", "elephant"))


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ([], {}),
        (["--phases", "-pi/2,0,1,0"], {"phases": "-pi/2,0,1,0"}),
        (
            ["--phases", "Subject=2pi/3, object=0", "--decoherence", "0.25"],
            {"phases": {"subject": "2pi/3", "object": 0}, "decoherence": 0.25},
        ),
    ],
)
def test_sentences(command, options, settings):
    space, file = qviz.Meanings(), FOLDER / "model-labelled-sentences.tsv"

    def likeness(first, second):
        return space.sentence(first, **settings).likeness(space.sentence(second, **settings))

    pair = "The dog bit the man.", "The man did not bite the dog."
    assert command("sentences", *pair, *options)["likeness"] == pytest.approx(likeness(*pair))
    expected = pytest.approx(evaluate(likeness, file).spearman.value)
    assert command("evaluate", file, *options)["spearman"] == expected
    assert command("evaluate", "english", *options, file)["spearman"] == expected
    assert settings or evaluate(space, file).spearman.value == expected


def test_tuned_phases_give_their_score_when_typed_back(command, capsys):
    file = str(FOLDER / "model-labelled-sentences.tsv")
    expected = tune(qviz.Meanings(), file)
    assert expected.best.best.spearman > expected.best.zero.spearman + 0.2
    assert command("tune", file)["test"]["value"] == expected.test.spearman.value
    assert main(["tune", "english", file]) == 0
    phases = re.search(r"best: --phases (.*)", capsys.readouterr().out)[1]
    found = command("evaluate", file, "--split", "test", "--phases", phases)
    assert found["spearman"] == pytest.approx(expected.test.spearman.value)
