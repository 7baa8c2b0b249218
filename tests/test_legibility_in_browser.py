"""No text is printed over other text, and no table breaks a word, however long the sentences."""

from dataclasses import replace

import pytest

from qviz.workspace.view import View
from tests.legibility import broken_words, overlapping_text
from tests.pages import UNFOLDED

LONG = View(
    text="The friendly young nurse in the emergency department examined a child. The exhausted "
    "nurse from the neighbouring hospital carefully bandaged the patient's shoulder.\n\n"
    "An experienced doctor at the university hospital thoroughly examined the frightened child. "
    "The doctor and the nurse discussed extraordinarily complicated pharmaceutical interactions.\n\n"
    "The internationally distinguished doctor wrote an incomprehensible prescription.",
    words=("nurse", "doctor"),
    words_chosen=True,
    overlap=0.5,
).with_options(UNFOLDED | {"panel.views": True, "panel.landscape": True})


def test_the_checks_find_what_they_look_for(visit):
    page = visit("about:blank")
    page.set_content(
        """<div style="position:absolute; top:0; left:0">over</div><div id="host"></div>
        <svg><text x="5" y="20">first</text><text x="15" y="22">second</text></svg>
        <p style="width:2em; overflow:hidden; float:left">clippedbeforeitsneighbour</p><p>next</p>
        <table style="width:2em; overflow-wrap:anywhere"><td>broken</td></table>
        <script>document.body.style.margin = 0;
        host.attachShadow({mode: "open"}).innerHTML = "<b>under</b>"</script>"""
    )
    found = overlapping_text(page, [400])
    assert [sorted(each.split("“")[n].split("”")[0] for n in (1, 2)) for each in found] == [
        ["over", "under"],
        ["first", "second"],
    ]
    assert broken_words(page) == ["broken"]


@pytest.mark.parametrize("presenting", [False, True])
@pytest.mark.parametrize("name", ["interference", "kets", "density", "compare"])
def test_long_sentences_can_be_read_at_any_width(server, visit, name, presenting):
    page = visit(server.link(replace(LONG, page=name, presenting=presenting)))
    assert page.locator(".panel").filter(has_text="department").count()
    assert overlapping_text(page) == []
    page.set_viewport_size({"width": 360, "height": 800})
    assert broken_words(page) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 360
