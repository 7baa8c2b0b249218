"""While a lesson's step names its figures, the page shows those and the controls for its task."""

import re
from contextlib import suppress

from qviz.errors import QvizError
from qviz.lessons.focus import Focus
from qviz.lessons.lesson import lesson_at
from qviz.workspace.view import View

WHOLE_PAGE = "lesson.whole"
_ALWAYS = ("steady toolbar", "live dials", "live many dials", "working", "waiting")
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


def style(focus: Focus | None) -> str:
    """CSS that hides all but the focus. It does nothing if the figures are missing, as after an error."""
    if not focus:
        return ""
    figures = ",".join(
        [*(_keyed(f"figure {name} ") for name in focus.figures), _keyed("live focus")]
    )
    options = (_keyed(f"{key} ") for key in focus.controls if "." in key)
    kept = f":is({','.join([figures, *options, *map(_keyed, _ALWAYS), '.problem'])})"
    page = f'[data-testid="stMain"]:has({figures})'
    return f"{page} :is({_PARTS}):not({kept},{kept} *,:has({kept})){{display:none}}"


def _keyed(start: str) -> str:
    """The CSS selector for elements whose Streamlit key begins with `start`."""
    name = re.sub(r"[^\w-]", "-", start)
    return f'[class*="st-key-{name}"]'
