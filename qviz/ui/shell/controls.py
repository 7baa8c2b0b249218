"""Widgets whose value lives in the view, so that pages, links and lessons all keep it.

A view may come from anybody's link, so an option that does not fit gives way to the default.
"""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from typing import Any, TypeVar

import streamlit as st

from qviz.ui.shell import session

T = TypeVar("T")
Number = TypeVar("Number", int, float)

_TYPE, PRESENTED_TYPE = 15, 19  # pixels
_ONLY_IF_NEEDED = ("words", "clusters", "downloads")


def _key(
    name: str, value: Any, on_change: Callable[[Any], Any], shape: Any, place: str = "page"
) -> str:
    """The key for a widget that starts at `value`.

    A value that is pushed into a widget can be lost on the way, and the widget then reports its
    old one as the user's choice. So one that holds anything else is replaced by a new widget.
    """
    widgets = session.visit().widgets
    if name not in widgets or (widgets[name].value, widgets[name].shape) != (value, shape):
        widgets[name] = session.Widget(name, value, shape, on_change, place)
    widgets[name].on_change = on_change
    return widgets[name].key


def _sized(extra: dict[str, Any]) -> dict[str, Any]:
    """A width in pixels grows with the type."""
    if session.workspace().view.presenting and isinstance(extra.get("width"), int):
        return extra | {"width": extra["width"] * PRESENTED_TYPE // _TYPE}
    return extra


def bound(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    on_change: Callable[[Any], Any],
    *,
    name: str = "",
    **extra: Any,
) -> None:
    """A text box, switch, slider or number box that shows `value`, and reports the user's changes."""
    limits = extra.get("min_value"), extra.get("max_value")
    widget(label, value=value, key=_key(name or label, value, on_change, limits), **_sized(extra))


def select(
    widget: Callable[..., Any],
    label: str,
    choices: Sequence[Any],
    value: Any,
    on_change: Callable[[Any], Any],
    *,
    name: str = "",
    names: Callable[[Any], str] = str,
    place: str = "page",
    is_guess: bool = False,
    **extra: Any,
) -> None:
    """The same for a widget with choices. `show_problem(place)` explains a refusal.

    If `value` is only the app's guess, choosing that same value is reported too.
    """
    if widget in (st.multiselect, st.segmented_control):
        extra["default"] = value
    else:
        extra["index"] = None if value is None else choices.index(value)
    # The browser knows a choice by its label, so new labels need a new widget too. So does a
    # list that started empty: it can be cleared again, and Streamlit does not report that.
    labels = None if names is str else [names(each) for each in choices]
    key = _key(name or label, value, on_change, (labels, value is None), place)
    session.visit().widgets[name or label].is_guess = is_guess
    widget(label, choices, format_func=names, key=key, **_sized(extra))


def button(label: str, key: str, on_click: Callable[[], None]) -> str:
    """The HTML of a button, for `prose.write`. Many of these cost less than one of Streamlit's."""
    session.visit().buttons[key] = on_click
    return f'<button data-press="{escape(key)}">{escape(label)}</button>'


def option(key: str, default: T) -> T:
    return session.workspace().view.option(key, default)


def _setter(key: str) -> Callable[[Any], None]:
    return partial(session.workspace().set_option, key)


def choice(
    label: str,
    key: str,
    choices: Sequence[T],
    *,
    default: T | None = None,
    segments: bool = False,
    **extra: Any,
) -> T:
    """One of several strings or whole numbers, from a list or from a row of buttons."""
    fallback = default if default is not None and default in choices else choices[0]
    value = option(key, fallback)
    value = value if value in choices else fallback
    if segments:
        extra["required"] = True
    widget: Any = st.segmented_control if segments else st.selectbox
    is_guess = option(key, None) != value
    select(widget, label, choices, value, _setter(key), name=key, is_guess=is_guess, **extra)
    return value


def switch(label: str, key: str, *, default: bool = False, **extra: Any) -> bool:
    value = option(key, default)
    bound(st.toggle, label, value, _setter(key), name=key, **extra)
    return value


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
        widget = st.slider if slider else st.number_input
        bound(widget, label, value, _setter(key), name=key, min_value=low, max_value=high, **extra)
    return value


def text(label: str, key: str, default: str = "", **extra: Any) -> str:
    value = option(key, default)[:1_000]
    bound(st.text_input, label, value, _setter(key), name=key, **extra)
    return value


def is_shown(control: str) -> bool:
    """False for a control that the view's link hides, or that the lesson's step does not need."""
    visit = session.visit()
    view = visit.journal.workspace.view
    if control == "advice" and view.lesson:
        return False  # it would give the answers away
    if visit.focus and control in _ONLY_IF_NEEDED:
        return control in visit.focus.controls
    return not (view.presenting and control in view.hidden)
