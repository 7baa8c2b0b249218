"""The view as a link or a file, and presentation mode."""

import streamlit as st

from qviz.ui import components, controls, embedding, prose, session
from qviz.workspace import link
from qviz.workspace.view import HIDEABLE
from qviz.workspace.workspace import Workspace

PRESENTATION_CSS = f"html{{font-size:{controls.PRESENTED_TYPE}px !important}}"


def show(visit: session.Visit) -> None:
    """Call this last: drawing a page can still change the view."""
    workspace, packed = visit.journal.workspace, visit.journal.link()
    view = workspace.view
    address = (st.context.url or "") + (f"?{link.PARAMETER}={packed}" if packed else "")
    with st.container():
        if visit.is_in_foreign_frame:
            st.link_button("Open qviz in its own tab", address, icon=":material/open_in_new:")
            prose.aside(
                "That tab and this frame have separate homework. To move yours, download your "
                "answer sheet from the Lessons page and open it there."
            )
        for name in visit.journal.too_large():
            prose.finding(
                f"{name} is too large to keep in the browser. A reload or a lost connection can "
                "drop it, and Undo may not bring it back: save this view to keep it."
            )
        if not packed:
            prose.aside("This view is too long for a link. To keep it beyond this tab, save it.")
            _offer_file(workspace, "too long")
        if view.presenting:
            leave = session.attempt(workspace.change, presenting=False)
            st.button("Leave presentation mode", on_click=leave)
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
            st.code(address, language=None)
        _offer_file(workspace, "share")
        if visit.python:
            components.download("This view as Python", visit.python, "qviz_view.py", "snippet")
        embedding.show(workspace)
        controls.select(
            st.multiselect,
            "Hide when presenting",
            list(HIDEABLE),
            [name for name in view.hidden if name in HIDEABLE],
            lambda names: workspace.change(hidden=tuple(names)),
            names=HIDEABLE.__getitem__,
            placeholder="Nothing",
            wrap=True,
        )
        controls.bound(
            st.toggle,
            "Presentation mode: large type",
            view.presenting,
            lambda on: workspace.change(presenting=on),
        )


def _offer_file(workspace: Workspace, key: str) -> None:
    view = workspace.view
    components.download(
        "Save this view as a file", lambda: link.to_file(view), link.FILE_NAME, f"view file {key}"
    )
