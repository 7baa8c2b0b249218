"""Widgets whose value lives in the view, so that pages, links and lessons all keep it.

A view may come from anybody's link, so an option that does not fit gives way to the default.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st

from qviz.ui import session

T = TypeVar("T")
Number = TypeVar("Number", int, float)


def bound(
    key: str, value: Any, on_change: Callable[[Any], Any], place: str = "page"
) -> dict[str, Any]:
    """Arguments that make a widget show `value` and hand its changes to `on_change`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    callback = session.attempt(lambda: on_change(st.session_state[key]), place=place)
    return {"key": key, "on_change": callback}


def option(key: str, default: T) -> T:
    return session.workspace().view.option(key, default)


def _stored(key: str, value: Any) -> dict[str, Any]:
    return bound(f"option {key}", value, lambda new: session.workspace().set_option(key, new))


def choice(
    label: str,
    key: str,
    choices: Sequence[T],
    *,
    default: T | None = None,
    names: Callable[[T], str] = str,
    segments: bool = False,
    **extra: Any,
) -> T:
    """One of several strings or whole numbers, from a list or from a row of buttons."""
    fallback = default if default is not None and default in choices else choices[0]
    value = option(key, fallback)
    value = value if value in choices else fallback
    if segments:
        st.segmented_control(
            label, choices, format_func=names, required=True, **_stored(key, value), **extra
        )
    else:
        st.selectbox(label, choices, format_func=names, **_stored(key, value), **extra)
    return value


def switch(label: str, key: str, *, default: bool = False, **extra: Any) -> bool:
    return st.toggle(label, **_stored(key, option(key, default)), **extra)


def number(
    label: str,
    key: str,
    low: Number,
    high: Number,
    default: Number,
    *,
    slider: bool = False,
    **extra: Any,
) -> Number:
    value = min(high, max(low, option(key, default)))
    if low < high:
        (st.slider if slider else st.number_input)(label, low, high, **_stored(key, value), **extra)
    return value


def text(label: str, key: str, default: str = "", **extra: Any) -> str:
    value = option(key, default)[:1_000]
    st.text_input(label, **_stored(key, value), **extra)
    return value


def is_shown(control: str) -> bool:
    """False for a control that the view's link hides."""
    view = session.workspace().view
    if control == "advice" and view.lesson:
        return False  # it would give the answers away
    return not (view.presenting and control in view.hidden)
