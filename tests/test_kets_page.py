"""The Kets and Matrices sections, through AppTest."""

from dataclasses import replace

import pytest

from qviz.workspace.view import View
from tests.corpora import CAT, FAST_CAT, OLD_DOG
from tests.sections import check_any_options
from tests.views import toy_view

NAP = CAT.replace("runs=run", "naps=nap")


def sentence_in_the_editor(page):
    [box] = (box for box in page.app.selectbox if box.label == "Sentence")
    return box.options[box.index]


@pytest.mark.parametrize(
    ("chosen", "texts", "shown"),
    [
        (None, [[NAP, CAT, OLD_DOG]], "2. The cat runs"),
        (2, [[NAP, CAT, OLD_DOG]], "3. The old dog runs"),
        (2, [[OLD_DOG]], "1. The old dog runs"),
        (2, [[CAT, OLD_DOG, NAP]], "2. The old dog runs"),
        (2, [[OLD_DOG, OLD_DOG]], "2. The old dog runs"),
        (1, [[FAST_CAT, OLD_DOG], [NAP, FAST_CAT, OLD_DOG]], "2. The fast cat runs"),
        (1, [[FAST_CAT, OLD_DOG], [FAST_CAT, CAT, OLD_DOG]], "2. The cat runs"),
    ],
    ids=["unchosen", "above", "deleted", "below", "a copy", "retyped", "typed in front"],
)
def test_the_parse_editor_stays_on_its_sentence_as_the_text_changes(draw, chosen, texts, shown):
    view = toy_view([CAT, OLD_DOG], words=("cat", "dog"))
    page = draw("kets", view, kets__section="parses", kets__sentence=chosen)
    for specs in texts:
        edited = toy_view(specs, words=view.words)
        page.workspace.change(text=edited.text, documents=edited.documents)
        page.run()
    assert sentence_in_the_editor(page) == shown
    page.workspace.set_option("kets.sentence", 1)
    assert sentence_in_the_editor(page.run()).startswith("1. ")


def test_details_are_folded_unless_they_are_in_use(draw):
    assert not draw("kets").app.latex
    assert "Z = 1 + 6 = 7" in draw("kets", kets__mixture=True).app.latex[1].value.replace(
        r" \allowbreak", ""
    )
    assert not draw("kets", kets__section="clusters").app.number_input
    small = replace(View.of_sample("jaguar"), vocabulary_size=5)
    assert "V has 5 words" in draw("kets", small, kets__section="clusters").text
    assert "live plane" not in draw("matrices").live
    assert "live plane" in draw("matrices", panel__tips=("", [[30.0]])).live


@pytest.mark.parametrize("section", ["kets", "matrices"])
def test_options_from_a_link_may_be_anything(draw, section):
    check_any_options(draw, section)
