"""The latent model in the app: pages, links, downloads and the live panel."""

import io
from dataclasses import replace

import numpy as np
import pytest

from qviz.ui.export import downloads
from qviz.workspace import building, link
from qviz.workspace.view import OpenFile, View
from qviz.workspace.workspace import Workspace
from tests.pages import UNFOLDED
from tests.topics import topical_corpus

VIEW = View.of_sample("town-and-country").with_model("latent").with_phases("0, 1, 2, 0.5, 0.25")


def test_a_link_keeps_the_model_and_its_five_phases():
    opened = link.from_link(link.to_link(VIEW))
    assert building.model_of(opened).name == "latent"
    assert building.model_of(opened).similarity(*VIEW.words) == building.model_of(VIEW).similarity(
        *VIEW.words
    )


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("kets", "weighted sum of word vectors"),
        ("matrices", "as against"),
        ("compare", "Nearest to"),
    ],
)
def test_the_pages_draw_it(draw, page, shown):
    drawn = draw(page, VIEW, **UNFOLDED)
    assert shown in drawn.text
    assert "problem" not in drawn.markup


def test_measuring_it_is_refused_with_the_reason(draw):
    assert "one shared space" in draw("measure", VIEW).text


def test_a_sentence_reweighs_its_senses(draw):
    view = View(file=OpenFile("topics", topical_corpus()), words=("bank", "river0"))
    page = draw("senses", view.with_model("latent"), senses__source="text")
    assert "problem" not in page.markup
    assert "→" in page.text.partition("Senses of bank")[2].partition("Senses of")[0]


def test_its_npz_has_its_eigenvalues():
    rho = building.model_of(VIEW).density("jaguar")
    saved = np.linalg.eigvalsh(np.load(io.BytesIO(downloads.npz(rho)))["rho"])[::-1]
    assert saved[: len(rho.eigenvalues)] == pytest.approx(rho.eigenvalues)
    assert saved.sum() == pytest.approx(1)


def test_visitors_share_a_served_corpus_but_not_their_phases():
    view = View(file=OpenFile("topics", topical_corpus(), is_served=True)).with_model("latent")
    first, second = Workspace(view), Workspace(view.with_phases("0, 0, 0, 0, pi"))
    assert first.model().occurrences("bank") is second.model().occurrences("bank")
    assert first.model().density("bank") is not second.model().density("bank")
    for each in (first, second):
        alone = building.model_of(each.view).similarity("bank", "river0")
        assert each.model().similarity("bank", "river0") == pytest.approx(alone)


def test_suggesting_pairs_leaves_the_chosen_words_in_memory():
    workspace = Workspace(VIEW)
    assert len({word for pair in workspace.suggested_pairs() for word in pair}) > 2
    kept = workspace.model().channels("jaguar")
    workspace.suggested_pairs()
    assert workspace.model().channels("jaguar") is kept


def test_parts_that_are_not_kept_give_the_same_similarity(monkeypatch):
    kept = building.model_of(VIEW).similarity(*VIEW.words)
    monkeypatch.setattr("qviz.engine.latent.channels._DOCUMENTS_KEPT", 0)
    monkeypatch.setattr("qviz.engine.latent.channels._MAX_OVERLAPS", 0)
    assert building.model_of(VIEW).similarity(*VIEW.words) == pytest.approx(kept, abs=1e-12)


def test_the_live_panel_agrees_with_python(server, visit):
    page = visit(server.link(replace(VIEW, page="overview")))
    value = page.get_by_test_id("similarity").get_attribute("data-value")
    assert float(value) == pytest.approx(building.model_of(VIEW).similarity(*VIEW.words), abs=1e-6)
