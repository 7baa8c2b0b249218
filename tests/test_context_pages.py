"""The Context and Word order pages, through AppTest."""

import html
import re
from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from qviz.corpus import parser
from qviz.samples import samples
from qviz.ui import components
from qviz.ui.pages import context, word_order
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace
from tests.corpora import sentence

SECTIONS = [("context", name) for name in context.SECTIONS]
SECTIONS += [("word-order", name) for name in word_order.SECTIONS]


def script():
    import importlib

    from qviz.ui import session

    workspace = session.workspace()
    session.show_problem()
    name = workspace.view.page.replace("-", "_")
    importlib.import_module(f"qviz.ui.pages.{name}").show(workspace)


class Page:
    """One section, with its pictures, which AppTest does not show."""

    def __init__(self, app, monkeypatch, page, section, view=None, **options):
        view = replace(view or View.of_sample("jaguar"), page=page)
        options = {key.replace("__", "."): value for key, value in options.items()}
        self.workspace = Workspace(view.with_options({f"{page}.section": section, **options}))
        self.pictures, self.picks = {}, {}

        def picture(svg, key, on_pick=None, **_):
            self.pictures[key], self.picks[key] = svg, on_pick

        monkeypatch.setattr(components, "picture", picture)
        self.app = app
        self.app.session_state["workspace"] = self.workspace
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def click(self, label):
        next(b for b in self.app.button if re.sub("[\\\\\u2060]", "", b.label) == label).click()
        return self.run()

    def pick(self, picture, value):
        assert f'data-pick="{value}"' in self.pictures[picture]
        self.picks[picture](value)
        return self.run()

    @property
    def markup(self):
        return " ".join(each.proto.body for each in self.app.get("html"))

    @property
    def text(self):
        """What is written, and what the pictures' text alternatives say."""
        plain = re.sub(r'<span class="meaning".*?</span>|<[^>]+>', "", self.markup)
        described = (re.search('aria-label="(.*?)"', svg)[1] for svg in self.pictures.values())
        return html.unescape(" ".join([plain, *described]))


@pytest.fixture
def visit(monkeypatch):
    def no_parser(*_, **__):
        raise AssertionError("The examples must work without spaCy.")

    monkeypatch.setattr("qviz.workspace.workspace.parse_sentences", no_parser)
    monkeypatch.setattr(parser, "parse_sentences", no_parser)
    app = AppTest.from_function(script, default_timeout=60)
    return lambda *arguments, **options: Page(app, monkeypatch, *arguments, **options)


def own(*specs):
    documents = tuple((sentence(spec),) for spec in specs)
    return View(text="\n\n".join(each.text for (each,) in documents), documents=documents)


@pytest.mark.parametrize(
    ("page", "section", "effects"),
    [
        ("context", "measure", ["buy 4/7 → 1", "my 26/77 → 1/11", "elephant: 1/21 → 0"]),
        ("context", "sentence", ["crane: 1: watch", "1/3 → 0.875"]),
        ("context", "compose", ["“man bites dog”: normalised overlap 0.04"]),
        ("context", "entangle", ["fox: entangled", "squirrel: correlated"]),
        ("context", "order", ["A, then B 12/77, B, then A 24/77", "It fails"]),
        ("context", "car-seat", ["by way of chair 9/16, directly 1/4"]),
        ("word-order", "lsa", ["8.387, 2.521, 1.791, 1.042", "0.975638", "0.707107", "−0.34"]),
        ("word-order", "partners", ["14 zeros left out: 1 0.917", "2 zeros left out: 1 0.917"]),
        ("word-order", "fock", ["Bag of words: cosine 1", "orthogonal words: cosine 1/2"]),
        ("word-order", "cut", ["rose | is a rose | is a rose"]),
    ],
)
def test_each_section_opens_on_its_effect_and_leaves_the_text(visit, page, section, effects):
    shown = visit(page, section)
    assert [effect for effect in effects if effect not in shown.text] == []
    assert "problem" not in shown.markup
    assert 'role="tooltip"></span>' not in shown.markup  # a term that the glossary lacks
    assert shown.workspace.view.text == samples()["jaguar"].text


def test_measurements_chain_and_can_be_undone(visit):
    page = visit("context", "measure").click("Start again")
    page.pick("outcomes", "nouns=my").pick("outcomes", "verbs=like")
    assert "26/77" in page.text
    assert "like (probability 11/13" in page.text
    assert "like (probability" not in page.click("Undo").text
    assert page.workspace.view.options["measure.steps"] == "nouns=my"


def test_an_impossible_outcome_is_explained_and_then_replaced(visit):
    page = visit("context", "measure").pick("outcomes", "verbs=see")
    assert "“see” cannot be observed" in page.text
    assert "problem" not in page.markup
    page.pick("outcomes", "modifiers=new")
    assert page.workspace.view.options["measure.steps"] == "verbs=buy; modifiers=new"


def test_the_elephants_order_effect(visit):
    view = replace(View.of_sample("jaguar"), words=("elephant", "jaguar"))
    options = {"order__a__word": "angry", "order__b__first": "∅", "order__b__share": 0}
    options |= {"order__a__cluster": "modifiers", "order__b__cluster": "modifiers"}
    assert "A, then B 13/363, B, then A 23/363" in visit("context", "order", view, **options).text
    assert "commute" in visit("context", "order", order__a__cluster="verbs").text


def test_pet_fish(visit):
    page = visit("context", "compose", compose__first="puppy bites woman")
    page.app.radio[0].set_value("pet-fish")
    assert "guppy is closer to the phrase" in page.run().text


def test_pooled_subjects_and_objects_get_a_remedy(visit):
    page = visit("context", "compose", View.of_sample("dog-bites-man").with_clusters("paper"))
    assert "normalised overlap 1" in page.text
    assert "normalised overlap 0.04" in page.click("Put subject and object apart").text


def test_the_rose_is_cut_by_clicking(visit):
    page = visit("word-order", "cut").click("As a bag")
    for place in ("3", "6", "9"):
        page.pick("cuts", place)
    assert page.workspace.view.options["cut.text"] == word_order.cutting.ROSES["With “a rose”"]


def test_an_example_replaces_the_text_only_when_asked_and_keeps_it(visit):
    view = own("cats=cat/NOUN/2/nsubj purr/VERB/0/root")
    page = visit("context", "entangle", view)
    assert "cat: neither" in page.text
    page.app.radio[0].set_value("entangled")
    assert "fox: entangled" in page.run().text
    assert page.workspace.view.text == view.text
    page.click("Edit it in the sidebar")
    assert page.workspace.view.sample == "entangled"
    assert "fox: entangled" in page.text
    assert [draft.text for draft in page.workspace.drafts] == [view.text]


ODD = "<script>$\\*|{x}"
TEXTS = {
    "odd": own(f"{ODD}/NOUN/2/nsubj run/VERB/0/root", f"big/ADJ/2/amod {ODD}/NOUN/0/root"),
    "one word": own("cat/NOUN/0/root"),
    "its own neighbour": own("cat/NOUN/2/compound cat/NOUN/0/root"),
    "stop words": own("the/DET/0/root"),
    "one cluster": View.of_sample("three-senses").with_clusters("both-1"),
    "latent": replace(View.of_sample("town-and-country"), model="latent"),
    "twelve clusters": View.of_sample("town-and-country").with_clusters("fine"),
}


@pytest.mark.parametrize(("page", "section"), SECTIONS)
def test_any_text_gets_pictures_or_a_reason(visit, page, section):
    for view in TEXTS.values():
        shown = visit(page, section, view)
        assert shown.pictures or re.search("callout", shown.markup)
        assert "<script" not in shown.markup + "".join(shown.pictures.values())
        assert not re.search(r"\bnan\b", shown.text)


@pytest.mark.parametrize("value", ["<script>=;", -7, 10**9, float("nan")])
def test_options_from_a_link_may_be_anything(visit, value):
    typed = ("sentence.text", "compose.first", "compose.second")  # these would need the parser
    for page, section in SECTIONS:
        app = visit(page, section).app
        kinds = ("selectbox", "slider", "toggle", "text_input", "radio")
        keys = [widget.key for kind in kinds for widget in app.get(kind)] + ["option measure.steps"]
        keys = [key.removeprefix("option ") for key in keys if key.startswith("option ")]
        shown = visit(page, section, **{key: value for key in keys if key not in typed})
        assert shown.pictures or "callout" in shown.markup


def test_the_drawn_matrix_has_kets_as_rows(visit):
    drawn = visit("context", "measure").pictures["state before"]
    cell = re.search(
        r'\|like, ∅, my⟩⟨buy, nice, ∅\|: 2i/7.*?x="(.*?)" y="(.*?)".*?l\S+ (\S+)"', drawn
    )
    mirror = re.search(r'\|buy, nice, ∅⟩⟨like, ∅, my\|: −2i/7.*?x="(.*?)" y="(.*?)"', drawn)
    assert float(cell[1]) < float(mirror[1])
    assert float(cell[2]) > float(mirror[2])
    assert float(cell[3]) < 0  # the needle of +i points up
