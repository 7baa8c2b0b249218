"""The link in the address bar, the view as a file, and presentation mode."""

import streamlit as st

from qviz.ui import components, controls, prose, session
from qviz.workspace import link
from qviz.workspace.view import HIDEABLE
from qviz.workspace.workspace import Workspace

PRESENTATION_CSS = "html{font-size:19px !important;--qviz-zoom:1.25}"


def show(workspace: Workspace) -> None:
    """Call this last: drawing a page can still change the view."""
    view, python = workspace.view, session.take_python()
    packed = link.to_link(view)
    search = f"?{link.PARAMETER}={packed}" if packed else ""
    components.mount("address", key="address", data={"search": search, "page": view.page})
    with st.container():
        if not packed:
            prose.aside("This view is too long for a link, so a reload will not bring it back.")
            _offer_file(workspace, "too long")
        if view.presenting:
            st.button(
                "Leave presentation mode", on_click=lambda: workspace.change(presenting=False)
            )
    if not controls.is_shown("share"):
        return
    section = st.expander(
        "Share and present", icon=":material/share:", key="share", on_change="rerun"
    )
    if not section.open:
        return
    with section:
        if packed:
            prose.aside(
                "This link holds the text, its parse and every setting. So does the address bar."
            )
            st.code((st.context.url or "") + search, language=None)
        _offer_file(workspace, "share")
        if python:
            components.download("This view as Python", python, "qviz_view.py", "snippet")
        st.multiselect(
            "Hide when presenting",
            HIDEABLE,
            format_func=HIDEABLE.__getitem__,
            placeholder="Nothing",
            wrap=True,
            **controls.bound(
                "hidden",
                [name for name in view.hidden if name in HIDEABLE],
                lambda names: workspace.change(hidden=tuple(names)),
            ),
        )
        st.toggle(
            "Presentation mode: large type",
            **controls.bound(
                "presenting", view.presenting, lambda on: workspace.change(presenting=on)
            ),
        )


def _offer_file(workspace: Workspace, key: str) -> None:
    view = workspace.view
    components.download(
        "Save this view as a file", lambda: link.to_file(view), link.FILE_NAME, f"view file {key}"
    )
