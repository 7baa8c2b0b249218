"""Pictures on the page, each with its downloads."""

import re
from collections.abc import Callable
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from qviz.ui import controls, scripts, session


def mount(name: str, *, key: str, data: Any, **arguments: Any) -> Any:
    """Show the component in web/NAME.js, with the styles of web/NAME.css."""
    # Registering again is cheap, and each Streamlit runtime (each test has one) needs it once.
    component = st.components.v2.component(
        f"qviz_{name}", js=scripts.script(f"{name}.js"), css=scripts.asset(f"{name}.css")
    )
    return component(key=key, data=data, **arguments)


def editable(name: str, /, *, key: str, values: dict[str, Any], **data: Any) -> None:
    """A component that edits `values`, which are fields or options of the view, through the tab."""
    mount(name, key=key, data=data | {"values": values, "applied": session.visit().journal.applied})


def picture(
    svg: str, key: str, *, on_pick: Callable[[str], Any] | None = None, downloads: bool = True
) -> None:
    """An SVG from `figures.svg`. A click on one of its buttons calls `on_pick`."""

    def picked() -> None:
        pick = st.session_state[key].get("pick")
        if on_pick and isinstance(pick, str):
            on_pick(pick)

    data = {"svg": svg, "name": key, "downloads": downloads and controls.is_shown("downloads")}
    mount("figure", key=key, data=data, on_pick_change=session.attempt(picked))


def chart(figure: go.Figure, key: str, description: str) -> None:
    """A Plotly figure and its text alternative."""
    name = re.sub(r"\W+", "-", key)
    with st.container(key=f"chart-{name}", gap=None):
        st.plotly_chart(
            figure, key=f"plot {key}", alt=description, config={"displayModeBar": False}
        )
        if controls.is_shown("downloads"):
            data = {"chart": f".st-key-chart-{name}", "name": name, "downloads": True}
            mount("figure", key=f"downloads {key}", data=data)


def download(label: str, make: Callable[[], str | bytes], file_name: str, key: str) -> None:
    """The file is made on the click, in another thread: `make` must not touch Streamlit."""
    if controls.is_shown("downloads"):
        st.download_button(
            label,
            make,
            file_name,
            key=key,
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
