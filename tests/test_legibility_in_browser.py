"""No text is printed over other text, and no table breaks a word, however long the sentences."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from qviz.lessons.lesson import lesson_at
from qviz.workspace.view import LessonPlace, View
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
@pytest.mark.parametrize("name", ["overview", "kets", "matrices", "compare"])
def test_long_sentences_can_be_read_at_any_width(server, visit, name, presenting):
    page = visit(server.link(replace(LONG, page=name, presenting=presenting)))
    assert page.locator(".panel").filter(has_text="department").count()
    assert overlapping_text(page) == []
    page.set_viewport_size({"width": 360, "height": 800})
    assert broken_words(page) == []
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 360


@pytest.mark.parametrize("width", [360, 1280])
def test_a_lessons_tooltips_are_in_view_and_clear_of_its_buttons(server, visit, width):
    place = LessonPlace("mixtures", "", 1)
    view = replace(lesson_at(place).view_at(1), lesson=place)
    lesson = visit(server.link(view), viewport={"width": width, "height": 720}).locator(
        ".st-key-lesson"
    )
    terms = lesson.locator(".term").all()
    assert terms
    for term in terms:
        term.focus()
        expect(term.get_by_role("tooltip")).to_be_in_viewport(ratio=0.99)
        tip = term.get_by_role("tooltip").bounding_box()
        # On a phone the lesson scrolls within the top of the screen, so the tip stays below that.
        row = lesson.page.get_by_role("button", name="Next").bounding_box()
        panel = lesson.page.get_by_test_id("stSidebar").bounding_box()
        assert tip["y"] + tip["height"] <= row["y"] or tip["y"] >= panel["y"] + panel["height"]
