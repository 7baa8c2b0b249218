"""The visitor's workspace, and a home for errors raised between two redraws."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from qviz.errors import QvizError
from qviz.ui import prose, server
from qviz.workspace import link
from qviz.workspace.snippet import snippet
from qviz.workspace.view import View
from qviz.workspace.workspace import Workspace


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace(_first_view())
    return st.session_state.workspace


def _first_view() -> View:
    """The link is read once. From then on the address bar follows the view."""
    opening = server.opening()
    if packed := st.query_params.get(link.PARAMETER):
        try:
            view = link.from_link(packed, opening.file)
        except QvizError as error:
            report(error)
        else:
            st.session_state["page drawn"] = ""  # so that the link's page is the one shown
            return view
    return opening


def in_python(source: Workspace, *lines: str) -> None:
    """What this page shows of `source`, for "This view as Python". Write values with !r."""
    st.session_state["python"] = partial(snippet, source.view, source.corpus(), lines)


def take_python() -> Callable[[], str] | None:
    return st.session_state.pop("python", None)


def attempt(action: Callable[..., Any], *arguments: Any, place: str = "page") -> Callable[[], None]:
    """A widget callback. If the action fails, `show_problem(place)` says why."""

    def callback() -> None:
        try:
            action(*arguments)
        except QvizError as error:
            report(error, place)

    return callback


def report(error: QvizError, place: str = "page") -> None:
    st.session_state[f"problem at {place}"] = str(error)


def show_problem(place: str = "page") -> None:
    # Always one element, so that what follows keeps its place and is not drawn anew.
    with st.empty():
        if message := st.session_state.pop(f"problem at {place}", None):
            prose.problem(message)
