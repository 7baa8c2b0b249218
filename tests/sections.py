"""Checks that every section drawn by Python has to pass."""

import re

from qviz.samples import samples
from qviz.workspace.options import OPTIONS
from qviz.workspace.view import View
from tests.corpora import sentence


def own(*specs):
    documents = tuple((sentence(spec),) for spec in specs)
    return View(text="\n\n".join(each.text for (each,) in documents), documents=documents)


ODD = "<script>$\\*|{x}"
TEXTS = {
    "odd": own(f"{ODD}/NOUN/2/nsubj run/VERB/0/root", f"big/ADJ/2/amod {ODD}/NOUN/0/root"),
    "one word": own("cat/NOUN/0/root"),
    "its own neighbour": own("cat/NOUN/2/compound cat/NOUN/0/root"),
    "stop words": own("the/DET/0/root"),
    "one cluster": View.of_sample("three-senses").with_clusters("both-1"),
    "latent": View.of_sample("town-and-country").with_model("latent"),
    "twelve clusters": View.of_sample("town-and-country").with_clusters("fine"),
}


def check_opening(shown, effects):
    """The section opens on what it is there to show, and leaves the text in the box alone."""
    assert [effect for effect in effects if effect not in shown.text] == []
    assert "problem" not in shown.markup
    assert 'role="tooltip"></span>' not in shown.markup  # a term that the glossary lacks
    assert shown.workspace.view.text == samples()["jaguar"].text


def check_any_text(draw, section, refusals, **options):
    """Each of TEXTS gets pictures, or else the reason that `refusals` has for it."""
    for name, view in TEXTS.items():
        shown = draw(section, view, **options)
        if reason := refusals.get(name):
            assert shown.problems, name
            assert all(reason in problem for problem in shown.problems), name
        else:
            assert shown.problems == [], name
            assert shown.pictures or shown.live or "has no neighbours" in shown.text, name
        assert "<script" not in shown.markup + "".join(shown.pictures.values())
        assert not re.search(r"\bnan\b", shown.text)


def check_any_options(draw, section, but=(), **options):
    """A link may hold any value for any option."""
    for value in ("<script>=;", -7, 10**9, float("nan")):
        shown = draw(section, **dict.fromkeys(OPTIONS.keys() - {*but}, value) | options)
        assert shown.pictures or shown.live, value
        assert shown.problems == [], value
