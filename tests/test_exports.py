"""Downloads do what their formats promise."""

import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import qutip

from qviz import Meanings, Model
from qviz.corpus.sentence import Sentence
from qviz.samples import known_parses
from qviz.support.spreadsheet import spreadsheet
from qviz.ui.export import downloads
from qviz.workspace import building
from qviz.workspace.building import model_of
from qviz.workspace.snippet import snippet
from qviz.workspace.view import View
from tests import dense
from tests.conftest import require
from tests.corpora import random_corpus, random_phases
from tests.views import nasty_view, toy_view

TOWN = View.of_sample("town-and-country")
FOREIGN = toy_view(["кошка/NOUN/3/nsubj café/ADJ/1/amod 猫ðą/VERB/0/root"], words=("кошка", "café"))


@pytest.mark.parametrize("view", [TOWN, TOWN.with_model("latent"), nasty_view(), FOREIGN])
def test_latex_compiles(view, tmp_path):
    require(shutil.which("pdflatex"), "pdflatex")
    model, word = building.model_of(view), view.words[0]
    for source in (
        downloads.latex_matrix(word, model.density(word).cells(16)),
        downloads.latex_matrix(word, model.density(word).cells(2)),
    ):
        (tmp_path / "a.tex").write_text(source, encoding="utf-8")
        run = subprocess.run(
            ["pdflatex", "-halt-on-error", "a.tex"],
            cwd=tmp_path,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        assert run.returncode == 0, run.stdout.decode(errors="replace")[-600:]


def test_no_word_becomes_a_formula_a_number_or_a_date():
    misread = [
        "=a",
        "+a",
        "-a",
        "@a",
        " =a",
        "\t=a",
        "＝a",
        "007",
        "1e5",
        "1/2",
        "50%",
        "$5",
        "(5)",
    ]
    misread += ["mar-1", "1 September", "3 pm", "12:30", "true", "#N/A"]
    plain = ["café", "document 2", "new york", "x-ray", "o'clock", "may", "b52", "a=b", "'s", "c++"]
    table = spreadsheet(["=title"], [[word] for word in misread + plain])
    lines = table.decode("utf-8-sig").splitlines()
    assert lines == [f"'{word}" for word in ["=title", *misread]] + plain


@pytest.mark.parametrize("seed", range(8))
def test_qutip_loads_rho_to_the_same_eigenvalues(seed):
    model = Model(random_corpus(seed, words=2 + seed % 3), random_phases(seed, 3))
    rho = model.density("w0")
    file = np.load(io.BytesIO(downloads.npz(rho)), allow_pickle=False)
    values = qutip.Qobj(file["rho"]).eigenenergies()[::-1]
    assert values[: len(rho.eigenvalues)] == pytest.approx(rho.eigenvalues, abs=1e-10)
    basis = file["basis"] @ [dense.row_vector(model, row) for row in rho.cells().kets]
    assert basis @ basis.T == pytest.approx(np.eye(len(basis)), abs=1e-9)
    assert basis.T @ file["rho"] @ basis == pytest.approx(dense.density(model, "w0"), abs=1e-9)


def run_script(page):
    names = {}
    exec(snippet(page.workspace.view), names)
    return names


@pytest.mark.parametrize("section", ["overview", "kets", "matrices", "compare", "measure"])
def test_the_script_repeats_the_words(section, draw, capsys):
    view = nasty_view(vocabulary_size=6).with_clusters({"a'": ["amod"], "b": ["dobj^-1"]})
    view = replace(view, decoherence=1.0).with_phases((0.3, 1.1))
    model = model_of(view)
    assert model.similarity(*view.words)
    run_script(draw(section, view))
    expected = [*map(model.density, view.words), model.similarity(*view.words)]
    assert capsys.readouterr().out == "".join(f"{each}\n" for each in expected)


def test_the_script_takes_the_example_that_the_page_shows(draw):
    names = run_script(draw("measure", nasty_view(), measure__source="jaguar"))
    assert names["model"].similarity(names["w"], names["v"]) == pytest.approx(1 / 21)


@pytest.mark.parametrize("section", ["roles", "rivals"])
def test_the_script_repeats_the_sentences(section, draw, capsys):
    run_script(draw(section))
    assert float(capsys.readouterr().out) == pytest.approx(0.144, abs=5e-4)

    bite = known_parses()["The dog bit the man."]
    odd = Sentence((bite.tokens[0]._replace(form="'''\"\\"), *bite.tokens[1:]))
    view = replace(TOWN, asides={odd.text: odd})
    dials = {"sentences__phases": [1, 2, 0, 0], "sentences__decoherence": 0.25}
    names = run_script(draw(section, view, sentences__first=odd.text, **dials))
    assert names["first"].terms.sentence.text == odd.text
    swap = known_parses()["The man bit the dog."]
    first, second = (Meanings().sentence(each, (1, 2, 0, 0), 0.25) for each in (odd, swap))
    assert float(capsys.readouterr().out) == pytest.approx(first.likeness(second))
