"""Slow work says that it is going on, lets others go first, can be stopped, and ends when its visitor leaves."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qviz.support.allowance import Allowance, allowing
from qviz.support.turns import when_due
from qviz.ui.shell import prose, server, session

_PATIENCE = 0.7  # seconds before anything is said
_BETWEEN_UPDATES = 0.2


@contextmanager
def watched(visit: session.Visit, give_way: Callable[[], None] = lambda: None) -> Iterator[None]:
    place, started = st.empty(), time.monotonic()
    due, share_turns = started + _PATIENCE, when_due(give_way)
    label: DeltaGenerator | None = None

    def stop() -> None:
        visit.clicks.clear()
        visit.stopped_at = visit.journal.workspace.view

    def show(doing: str = "") -> None:
        nonlocal due, label
        if label is None:
            row = place.container(key="working", horizontal=True, vertical_alignment="center")
            label = row.empty()
            row.button("Stop", key="stop working", on_click=stop)
        label.text(doing or f"Working… {time.monotonic() - started:.0f} s")
        due = time.monotonic() + _BETWEEN_UPDATES

    def between_steps() -> None:
        """Streamlit ends a redraw at its next call, once the visitor has clicked or has gone."""
        share_turns()
        if time.monotonic() > due:
            show()

    visit.say_working = show
    with allowing(Allowance(server.limits().largest_side, between_steps)):
        yield
    if label is not None:
        place.empty()


def is_stopped(visit: session.Visit) -> bool:
    """Whether the visitor has stopped the work on this very view. If so, offers to go on."""
    if visit.stopped_at != visit.journal.workspace.view:
        return False
    prose.finding("You stopped the work on this page. Change something, or go on.")
    st.button("Go on", on_click=lambda: setattr(visit, "stopped_at", None))
    return True
