"""While a lesson's step names its figures, the page shows those and the controls for its task."""

import re
from contextlib import suppress

import streamlit as st

from qviz.errors import QvizError
from qviz.lessons.focus import Focus
from qviz.lessons.lesson import lesson_at
from qviz.ui.shell import controls, scripts
from qviz.workspace.view import View

WHOLE_PAGE = "lesson.whole"
_ALWAYS = ("steady toolbar", "live dials", "notices", "working", "waiting")
_PARTS = (
    '[data-testid="stElementContainer"],[data-testid="stLayoutWrapper"],[data-testid="stColumn"]'
)


def asked_for(view: View) -> Focus | None:
    """The focus of the view's step, if it has figures on the view's page."""
    if view.lesson:
        with suppress(QvizError):  # the sidebar says why the lesson does not open
            focus = lesson_at(view.lesson).focus_at(max(view.lesson.step, 0))
            if figures := focus.on(view.page):
                return focus._replace(figures=figures)
    return None


def in_force(view: View) -> Focus | None:
    return None if view.option(WHOLE_PAGE, False) else asked_for(view)


def marked_section(view: View, focus: Focus | None) -> str:
    """What the top bar marks: Lessons during a step, unless its task is to open another section."""
    return "lessons" if focus and "page" not in focus.controls else view.page


def style(view: View, focus: Focus | None) -> str:
    """The CSS for a lesson in progress."""
    if not view.lesson:
        return ""
    least = controls.PRESENTED_TYPE if view.presenting else st.get_option("theme.baseFontSize")
    column = 35 if view.presenting else 38  # percent of the window
    article = f"html{{--least-type:{least}px;--column:{column}vw}}"
    article += scripts.asset("lessons/article.css")
    return article + (_focused(focus) if focus else "")


def _focused(focus: Focus) -> str:
    """Enlarges the figures and hides the rest. If they are missing, as after an error, all shows."""
    figures = ",".join(
        [*(_keyed(f"figure {name} ") for name in focus.figures), _keyed("live focus")]
    )
    options = (_keyed(f"{key} ") for key in focus.controls if "." in key)
    kept = f":is({','.join([figures, *options, *map(_keyed, _ALWAYS), '.problem', '.st-key-bar'])})"
    page = f'[data-testid="stMain"]:has({figures})'
    # lesson.js sets the zoom. Plotly would misplace the pointer under one, and fills the width anyway.
    zoomed = f":is({figures}):not(:is({figures}) *,:has(.stPlotlyChart))"
    return (
        f"{page} :is({_PARTS}):not({kept},{kept} *,:has({kept})){{display:none}}"
        f"{zoomed}{{zoom:var(--figure-zoom)}}"
        f"{zoomed} .stColumn{{min-width:min(100%,17.5rem)}}"
    )


def _keyed(start: str) -> str:
    """The CSS selector for elements whose Streamlit key begins with `start`."""
    name = re.sub(r"[^\w-]", "-", start)
    return f'[class*="st-key-{name}"]'
