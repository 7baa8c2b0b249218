"""A seeded random walk. After each step the screen is the link's; at the end Undo retraces it.

QVIZ_WALKS=20 takes twenty long walks in place of the short one, and QVIZ_WALKS=5-8 only those.
"""

import math
import os
import random
from dataclasses import replace
from operator import attrgetter
from urllib.parse import urlsplit

import pytest

from benchmarks.harness import serving
from qviz.samples import samples
from qviz.ui.shell.sidebar import ENGLISH_TITLE
from qviz.ui.words.toolbar import PRESET_TITLES
from qviz.workspace.options import OBSERVED_WORDS, WORDS_OF_THE_TEXT
from qviz.workspace.sections import uses_text
from tests import browsing
from tests.browsing import agreed, box, choose, click

_FIRST, _, _LAST = os.environ.get("QVIZ_WALKS", "").rpartition("-")
SEEDS, STEPS = (range(int(_FIRST or 1), int(_LAST) + 1), 100) if _LAST else ([0], 40)
SENTENCES = [
    "The cat runs.",
    "The old dog sees a bird.",
    "We see two angry jaguars.",
    "My fast cat likes the dog.",
    "birds sing",
    "of the",
]


def work(view):
    """What the user has set: not the page, nor what the app works out as it draws one."""
    dropped = (*WORDS_OF_THE_TEXT, *OBSERVED_WORDS)  # a link has them only while the text does
    options = {key: value for key, value in view.options.items() if key not in dropped}
    derived = {"documents": None, "asides": {}, "words": None, "words_chosen": None}
    return replace(view, page="", sketches=(), options=options, **derived)


class Walker:
    """Each action returns the work that must result, or None where it cannot tell."""

    def __init__(self, page, server, seed):
        self.page, self.server, self.chance = page, server, random.Random(seed)
        self.view = agreed(page)
        self.pages = [self.view.page]  # the browser's history

    def step(self, action):
        if action in NEED_THE_TEXT and not uses_text(self.view):
            self.step(Walker.go_to_the_overview)
        if action in NEED_MORE_CONTROLS:
            self.view = agreed(browsing.more_controls(self.page))
        expected, before = action(self), self.view
        self.view = agreed(self.page)
        if expected:
            # A link has a correction only while its sentence is in the text.
            if expected.text != before.text:
                expected = replace(expected, corrections=self.view.corrections)
            assert work(self.view) == work(expected)
        if action not in MAY_CHOOSE:
            # So the number, which `agreed` has checked, is that of a visitor who chose only these.
            chosen = attrgetter("overlap", "vocabulary_size", "decoherence")
            assert chosen(self.view) == chosen(before)
        if action is Walker.go_back:
            assert self.view.page == self.pages[-1]
        elif self.view.page != before.page:
            self.pages.append(self.view.page)

    def any(self, locator):
        found = locator.filter(visible=True).all()
        return self.chance.choice(found) if found else None

    def type(self):
        if self.view.file:
            return self.open_or_close_english()
        if not box(self.page).count():  # a lesson's step may leave it out
            return self.view
        documents = self.view.text.split("\n\n")
        if self.chance.random() < 0.4:
            documents.pop(self.chance.randrange(len(documents)))
        else:
            documents.append(self.chance.choice(SENTENCES))
        box(self.page).fill(text := "\n\n".join(documents))
        return replace(self.view.edited(text, self.view.line_documents), given=None)

    def drag(self):
        if not self.page.locator(".dial:visible").count():
            return self.type_a_phase()
        slot, degrees = self.chance.randrange(len(self.view.phases)), self.chance.randrange(24) * 15
        name = list(self.view.clusters)[slot]
        browsing.point_at(self.page, name, degrees + 40)
        self.page.mouse.down()
        browsing.point_at(self.page, name, degrees)
        self.page.mouse.up()
        turned = agreed(self.page).phases[slot]
        assert turned == pytest.approx(math.radians(degrees))
        phases = self.view.phases
        return self.view.with_phases((*phases[:slot], turned, *phases[slot + 1 :]))

    def type_a_phase(self):
        if entry := self.any(self.page.get_by_role("textbox", name="Phase of")):
            entry.fill(self.chance.choice(["pi", "45°", "2pi/3", "0", "nonsense"]))
            entry.press("Enter")

    def pick_from_a_list(self):
        lists = self.page.get_by_test_id("stMain").get_by_role("combobox")
        chosen = self.any(lists)
        if chosen and (own := chosen.locator("option").count()):  # a live figure's
            chosen.select_option(index=self.chance.randrange(own))
        elif chosen:
            browsing.open_list(chosen)
            self.page.wait_for_selector("[role=listbox]")
            if options := self.page.get_by_role("option").all()[:5]:
                self.chance.choice(options).click()
            self.page.keyboard.press("Escape")

    def pick_a_preset(self):
        if not self.page.get_by_role("combobox", name="Clusters").count():
            return None
        name = self.chance.choice(list(PRESET_TITLES)[:7])
        choose(self.page, "Clusters", PRESET_TITLES[name])
        return self.view if name == self.view.preset else self.view.with_clusters(name)

    def pick_a_sample(self):
        if not self.view.lesson:
            name = self.chance.choice(list(samples())[:4])
            choose(self.page, "Sample", samples()[name].title)
            assert agreed(self.page).sample == name

    def name_a_word(self):
        if self.page.get_by_role("combobox", name="Compared with").count():
            browsing.name(self.page, "Compared with", self.chance.choice(["tiger", "cat", "run"]))

    def open_or_close_english(self):
        if self.page.get_by_role("button", name="Close the file").count():
            click(self.page, "Close the file")
        elif not self.view.lesson:
            browsing.name(self.page, "Sample", ENGLISH_TITLE)

    def press_something(self):
        pressable = (
            self.page.locator(
                ":is(.stMain, [class*=st-key-lesson]) .stButton button:enabled, .stMain [role=radio], "
                ".stMain [data-pick], .views button, .stCheckbox label, .stMain summary"
            )
            .filter(has_not_text="Score the pairs")
            .filter(has_not_text="Search the phases")
        )
        if chosen := self.any(pressable):
            chosen.dispatch_event("click")

    def slide(self):
        if slider := self.any(self.page.get_by_test_id("stSlider").get_by_role("slider")):
            slider.press(self.chance.choice(["ArrowLeft", "ArrowRight"]))
            self.page.wait_for_timeout(300)  # Streamlit's sliders wait for more

    def change_page(self):
        link = self.any(self.page.get_by_role("navigation").get_by_role("link"))
        name = urlsplit(link.get_attribute("href")).path.strip("/") or "overview"
        link.click()
        assert agreed(self.page).page == name
        return self.view

    def go_to_the_overview(self):
        click(self.page, "Words", role="link")
        return self.view

    def go_back(self):
        if len(self.pages) > 1:
            self.pages.pop()
            left = self.page.evaluate("history.back(), location.pathname")
            self.page.wait_for_function("left => location.pathname !== left", arg=left)
        return self.view

    def undo_and_redo(self):
        if self.page.get_by_role("button", name="Undo").is_enabled():
            click(self.page, "Undo")
            if (between := agreed(self.page).page) != self.view.page:
                self.pages += [between, self.view.page]
            click(self.page, "Redo")
        return self.view

    def undo(self):
        if self.page.get_by_role("button", name="Undo").is_enabled():
            click(self.page, "Undo")

    def leave_the_lesson(self):
        if self.view.lesson:
            click(self.page, "Leave the lesson")
            assert not agreed(self.page).lesson

    def reload(self):
        browsing.reload(self.page)
        return self.view

    def reload_with_late_scripts(self):
        names = self.chance.choice(["Selectbox|Multiselect", "TextInput|Slider|Checkbox|Radio"])
        browsing.reload_with_late_scripts(self.page, names, seconds=1)
        return self.view

    def type_and_hurry_on(self):
        """The next thing happens before the pause in typing is over."""
        expected = self.type()
        self.chance.choice([self.change_page, self.reload, self.drop_connection])()
        return expected

    def drop_connection(self):
        browsing.drop_connection(self.page)
        return self.view

    def restart_the_server(self):
        self.server.stop()
        try:
            return self.view if self.view.file or self.chance.random() < 0.5 else self.type()
        finally:
            self.server.start()


WEIGHTS = {
    Walker.type: 12,
    Walker.drag: 10,
    Walker.type_a_phase: 3,
    Walker.pick_from_a_list: 10,
    Walker.pick_a_preset: 4,
    Walker.pick_a_sample: 4,
    Walker.name_a_word: 6,
    Walker.open_or_close_english: 2,
    Walker.press_something: 22,
    Walker.slide: 3,
    Walker.change_page: 14,
    Walker.go_back: 5,
    Walker.undo_and_redo: 3,
    Walker.undo: 3,
    Walker.leave_the_lesson: 2,
    Walker.type_and_hurry_on: 2,
    Walker.drop_connection: 2,
    Walker.reload: 1,
    Walker.reload_with_late_scripts: 0.5,
    Walker.restart_the_server: 0.2,
}
NEED_THE_TEXT = (
    *(Walker.type, Walker.type_and_hurry_on, Walker.restart_the_server),
    *(Walker.pick_a_sample, Walker.open_or_close_english, Walker.pick_a_preset),
)
NEED_MORE_CONTROLS = (Walker.pick_a_preset, Walker.type_a_phase)
MAY_CHOOSE = (
    *(Walker.pick_a_sample, Walker.press_something, Walker.pick_from_a_list),
    *(Walker.undo, Walker.leave_the_lesson),
)


@pytest.fixture(scope="module")
def own_server():
    with serving() as running:
        yield running


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk(own_server, visit, seed):
    walker = Walker(visit(own_server.url), own_server, seed)
    # Every kind of step comes at least once.
    actions = [
        *WEIGHTS,
        *walker.chance.choices([*WEIGHTS], WEIGHTS.values(), k=STEPS - len(WEIGHTS)),
    ]
    walker.chance.shuffle(actions)
    passed = [work(walker.view)]
    for number, action in enumerate(actions):
        print(number, action.__name__, "on", walker.view.page)
        walker.step(action)
        passed.append(work(walker.view))

    page, retraced = walker.page, [passed[-1]]
    while page.get_by_role("button", name="Redo").is_enabled():
        click(page, "Redo")
        retraced.append(work(agreed(page)))
    while page.get_by_role("button", name="Undo").is_enabled():
        click(page, "Undo")
        retraced.append(work(agreed(page)))
    assert retraced[-1] == passed[0]
    assert [number for number, view in enumerate(passed) if view not in retraced] == []
