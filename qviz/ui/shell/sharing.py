"""The Share menu: the view as a link, a file, a script or HTML; and presentation mode."""

import streamlit as st

from qviz.ui.export import embedding
from qviz.ui.shell import components, controls, prose, session
from qviz.workspace import link
from qviz.workspace.snippet import has_snippet, snippet
from qviz.workspace.view import HIDEABLE
from qviz.workspace.workspace import Workspace

PRESENTATION_CSS = f"html{{font-size:{controls.PRESENTED_TYPE}px !important}}"


def show_notices(visit: session.Visit) -> None:
    """Warn of anything that could lose the visitor's work."""
    workspace, packed = visit.journal.workspace, visit.journal.link()
    too_large = visit.journal.too_large()
    if packed and not (too_large or visit.is_in_foreign_frame):
        return
    with st.container(key="notices"):
        if visit.is_in_foreign_frame:
            st.link_button(
                "Open qviz in its own tab", _address(visit), icon=":material/open_in_new:"
            )
            prose.aside(
                "That tab and this frame have separate homework. To move yours, download your "
                "answer sheet from the Lessons page and open it there."
            )
        for name in too_large:
            prose.finding(
                f"{name} is too large to keep in the browser. A reload or a lost connection can "
                "drop it, and Undo may not bring it back: save this view to keep it."
            )
        if not packed:
            prose.aside("This view is too long for a link. To keep it beyond this tab, save it.")
            _offer_file(workspace, "too long")


def _address(visit: session.Visit) -> str:
    packed = visit.journal.link()
    return (st.context.url or "") + (f"?{link.PARAMETER}={packed}" if packed else "")


def show(visit: session.Visit) -> None:
    """Call this after the page, since drawing it can still change the view."""
    workspace = visit.journal.workspace
    view = workspace.view
    if view.presenting:
        leave = session.attempt(workspace.change, presenting=False)
        st.button("Leave presentation mode", icon=":material/close_fullscreen:", on_click=leave)
    if not controls.is_shown("share"):
        return
    section = st.popover("Share", icon=":material/share:", key="share", on_change="rerun")
    if not section.open:
        return
    with section:
        if visit.journal.link():
            prose.aside("Anyone who opens this link sees your text, with the same settings.")
            st.code(_address(visit), language=None)
        _offer_file(workspace, "share")
        if has_snippet(view):
            components.download("This view as Python", lambda: snippet(view), "qviz_view.py", "py")
        embedding.show(visit)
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
