"""Downloads do what their formats promise."""

import csv
import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest
import qutip

from qviz import Model
from qviz.ui.drawing.usages import usage_names
from qviz.ui.export import downloads
from qviz.workspace import building
from qviz.workspace.sections import SECTIONS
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
        downloads.latex_document(model, word, list(enumerate(model.subtrees(word), 1))),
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


def test_the_breakdown_as_csv_adds_up_and_keeps_words_as_text():
    model, words = building.model_of(nasty_view()), ("=1+1", "$x$")
    result = model.compare(*words)
    names = [
        [n.name for n in usage_names(model, w, side, "document")]
        for w, side in zip(words, (result.first, result.second), strict=True)
    ]
    rows = list(
        csv.DictReader(
            io.StringIO(downloads.breakdown_csv(words, names, result).decode("utf-8-sig"))
        )
    )
    assert rows[0]["word"] == "'=1+1"
    assert sum(float(row["contribution"]) for row in rows) == pytest.approx(result.similarity)
    assert result.similarity > 0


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
    table = downloads.spreadsheet(["=title"], [[word] for word in misread + plain])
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


def printed_by(page, capsys):
    exec(page.app.session_state["visit"].python(), {})
    return capsys.readouterr().out


@pytest.mark.parametrize("page", [*SECTIONS][:4])
def test_the_snippet_repeats_the_view(page, draw, capsys):
    view = nasty_view(vocabulary_size=6).with_clusters({"a'": ["amod"], "b": ["dobj^-1"]})
    view = replace(view, decoherence=1.0).with_phases((0.3, 1.1))
    model = building.model_of(view)
    shows_rho = page in ("kets", "matrices")
    expected = model.density(view.words[0]) if shows_rho else model.similarity(*view.words)
    assert expected
    assert str(expected) in printed_by(draw(page, "", view), capsys)


@pytest.mark.parametrize(
    ("page", "section", "expected"),
    [
        ("context", "measure", "verbs buy 0.571428"),
        ("context", "sentence", "1: 0.875"),
        ("context", "compose", "0.04122"),
        ("context", "entangle", "fox Entanglement(negativity=0.5"),
        ("context", "order", "(0.155844"),
        ("context", "car-seat", "chair=0.75"),
        ("word-order", "lsa", "8.38749"),
        ("word-order", "partners", "2.52125"),
        ("word-order", "fock", "\n0.929"),
        ("word-order", "cut", "3|is⟩|a⟩|rose⟩"),
    ],
)
def test_the_snippet_repeats_each_section(page, section, expected, draw, capsys):
    assert expected in printed_by(draw(page, section), capsys)
