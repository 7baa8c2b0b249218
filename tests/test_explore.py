"""`qviz.explore`, as a notebook's page shows it."""

import subprocess
import sys

import numpy as np
import pytest
from playwright.sync_api import expect

import qviz
from qviz import Density, QvizError, explore
from qviz.ui.drawing import overlaps
from qviz.workspace import building
from tests.browsing import JAGUAR, dial, similarity
from tests.views import nasty_view

_OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  return [scrollWidth - innerWidth, scrollHeight - innerHeight, innerHeight - document.body.offsetHeight];
}"""


@pytest.fixture
def notebook(visit, tmp_path):
    """Shows each output as Jupyter does, and gives its frame."""

    def show(*outputs, width=900):
        file = tmp_path / "notebook.html"
        cells = "".join(f"<div>{each._repr_html_()}</div>" for each in outputs)
        file.write_text(f'<!doctype html><meta charset="utf-8">{cells}', encoding="utf-8")
        page = visit(file.as_uri(), offline=True, viewport={"width": width, "height": 3000})
        return [each.element_handle().content_frame() for each in page.locator("iframe").all()]

    return show


def table(frame):
    expect(frame.locator("tr").first).to_be_visible()
    rows = (row.split("\t") for row in frame.locator("tr").all_inner_texts())
    return [(name, value.replace("≈", "=").split("= ")[-1]) for name, value in rows]


def test_it_loads_no_heavy_library():
    code = (
        "import sys, qviz; from qviz.samples import samples\n"
        "qviz.explore(qviz.Model(samples()['jaguar'].corpus), 'jaguar', 'elephant')._repr_html_()\n"
        "assert not {'streamlit', 'plotly', 'spacy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_two_panels_do_not_disturb_each_other(notebook):
    model = building.model_of(JAGUAR)
    first, second = notebook(*(explore(model, "Jaguars", "elephant") for _ in range(2)))
    dial(first, "verbs").press("PageUp")
    expect(dial(first, "verbs")).to_have_attribute("aria-valuenow", "135")
    turned = model.with_phases("3pi/4, 7pi/4, 3pi/4").similarity("jaguar", "elephant")
    assert similarity(first) == pytest.approx(turned)
    assert similarity(second) == pytest.approx(1 / 21)


@pytest.mark.parametrize("width", [390, 760, 1200])
def test_the_frame_is_as_high_as_the_panel(notebook, width):
    [frame] = notebook(explore(building.model_of(JAGUAR), *JAGUAR.words), width=width)
    fits = f"() => ({_OVERFLOW})().every((pixels) => pixels <= 1)"
    frame.wait_for_function(fits)
    before = frame.evaluate("innerHeight")
    frame.get_by_role("button", name="Other views").click()
    frame.wait_for_function(f"() => innerHeight > {before} && ({fits})()")


def test_frequent_words_keep_only_what_follows_the_dials(notebook, monkeypatch):
    monkeypatch.setattr(overlaps, "MAX_SUBTREES", 0)
    model = building.model_of(JAGUAR)
    [frame] = notebook(explore(model, *JAGUAR.words))
    dial(frame, "verbs").press("Home")
    expect(dial(frame, "verbs")).to_have_attribute("aria-valuenow", "0")
    turned = model.with_phases("0, 7pi/4, 3pi/4").similarity(*JAGUAR.words)
    assert similarity(frame) == pytest.approx(turned)
    expect(frame.locator("input[type=range]:visible")).to_have_count(0)
    expect(frame.locator(".stale[data-figure=breakdown]")).to_have_count(1)
    expect(frame.locator(".breakdown")).to_be_hidden()


def test_a_rule_of_ones_own_is_drawn_with_no_dials(notebook):
    own = building.model_of(JAGUAR).with_options(alpha=lambda subtree: 1j ** len(subtree.filled))
    [frame] = notebook(explore(own, *JAGUAR.words))
    value = own.similarity(*JAGUAR.words)
    assert value != pytest.approx(1 / 21, abs=0.01)
    assert float(dict(table(frame))["Similarity"]) == pytest.approx(value, rel=1e-3)
    expect(frame.locator(".plot")).to_have_count(2)
    expect(frame.locator(".dials")).to_have_count(0)


def test_states_of_ones_own_are_drawn(notebook):
    plus = Density.from_array([1, 1j], ["run", "sleep"], "plus")
    mixed = Density.from_array(np.diag([3, 1]), ["run", "sleep"], "mixed")
    model = building.model_of(JAGUAR)
    blend = Density.mix([model.density("jaguar"), model.density("elephant")], [3, 1])
    pair, alone, mix = notebook(
        explore(plus, mixed), explore(mixed), explore(model, "elephant", blend)
    )
    assert [x for name, x in table(pair) if name in ("Purity", "Similarity")] == [
        "1",
        "0.625",
        "0.5",
    ]
    assert dict(table(alone))["Eigenvalues"] == "0.75, 0.25"
    assert dict(table(mix))["Hyponymy, first in second"] == "0.25"
    expect(pair.locator(".plot").first).to_contain_text("i/2")
    for frame, points in [(pair, [0, 1, 0, 0, 0, 0.5]), (alone, [0, 0, 0.5])]:
        drawn = [
            each.get_attribute("data-point") for each in frame.locator("[data-point]:visible").all()
        ]
        assert [float(x) for x in ",".join(drawn).split(",")] == pytest.approx(points)


def test_two_sentences_get_the_dials_of_their_roles(notebook):
    space, texts = qviz.Meanings(), ("The dog bit the man.", "The man bit the dog.")
    [frame] = notebook(explore(*map(space.sentence, texts)))
    dial(frame, "subject").press("Home")
    expect(dial(frame, "subject")).to_have_attribute("aria-valuenow", "0")
    first, second = (space.sentence(text, phases={"subject": 0}) for text in texts)
    shown = float(frame.get_by_test_id("likeness").get_attribute("data-value"))
    assert shown == pytest.approx(first.likeness(second))


def test_words_of_meanings_are_drawn(notebook):
    space = qviz.Meanings()
    [frame] = notebook(explore(space.word("bank"), space.kind("animal")))
    expect(frame.locator(".plot")).to_have_count(2)
    value = space.word("bank").similarity(space.kind("animal"))
    assert float(dict(table(frame))["Similarity"]) == pytest.approx(value, rel=1e-3)


def test_words_stay_text(notebook):
    view = nasty_view()
    model = building.model_of(view)
    for frame in notebook(explore(model, *view.words), explore(*map(model.density, view.words))):
        expect(frame.locator("h1")).to_contain_text(view.words[0])
        expect(frame.locator("[data-testid=similarity], td").first).not_to_be_empty()
        expect(frame.locator("img")).to_have_count(0)


def test_the_latent_model_is_live_too(notebook):
    model = qviz.LatentModel(qviz.read("sample_corpora/town-and-country.conllu"))
    [frame] = notebook(explore(model, "dog", "cat"))
    assert similarity(frame) == pytest.approx(model.similarity("dog", "cat"))


def test_mistakes_are_explained():
    model, own = building.model_of(JAGUAR), Density.from_array([1, 0])
    for arguments, cause in [
        (("jaguar", "elephant"), "a model or a state"),
        ((model,), "one or two"),
        ((model, "jaguar", "unicorn"), "unicorn"),
        ((model, "jaguar", 3), "word"),
        ((own, "jaguar"), "needs its model"),
        ((model, "jaguar", own), "different models"),
    ]:
        with pytest.raises(QvizError, match=cause):
            explore(*arguments)
