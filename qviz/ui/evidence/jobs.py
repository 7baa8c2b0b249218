"""Slow work, which runs on request, with a progress bar, for one visitor at a time."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from qviz.errors import QvizError
from qviz.support.allowance import Allowance, Progress, allowing, largest_side
from qviz.ui.shell import session

_SECONDS_BETWEEN_UPDATES = 0.3

# A job on a large corpus takes hundreds of megabytes, so visitors take turns.
_turn = threading.Lock()

T = TypeVar("T")


def on_request(label: str, key: Hashable, work: Callable[[Progress], T]) -> T | None:
    """A button that starts the work. Its result stays until `key` changes."""
    kept_key, result = st.session_state.get(f"job {label}", (None, None))
    place = st.empty()
    if kept_key == key:
        return result
    st.session_state.pop(f"job {label}", None)  # it may hold a corpus that has been closed
    if not place.button(label, type="primary"):
        return None
    with place.container():
        # Any click stops this run, at the next update of the bar.
        st.button("Cancel", key="cancel job")
        bar, shown_at = st.progress(0.0, "Starting…"), time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        if time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            bar.progress(done / max(total, 1), f"Working: {done / max(total, 1):.0%}")
            shown_at = time.monotonic()

    while not _turn.acquire(timeout=_SECONDS_BETWEEN_UPDATES):
        bar.progress(0.0, "Waiting for another visitor's turn to end…")
    try:
        with allowing(Allowance(largest_side())):  # the job has a bar of its own
            result = work(report)
    except QvizError as error:
        session.visit().complain(error)
        st.rerun()
    finally:
        _turn.release()
    st.session_state[f"job {label}"] = (key, result)
    place.empty()
    return result
