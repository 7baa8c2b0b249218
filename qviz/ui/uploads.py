"""Uploading a corpus, with progress and a way to cancel."""

import time

import streamlit as st

from qviz.corpus.parsing import pipeline
from qviz.errors import QvizError
from qviz.progress import Progress
from qviz.ui import server, session
from qviz.workspace.files import view_of_upload
from qviz.workspace.workspace import Workspace

_SECONDS_BETWEEN_UPDATES = 0.2


def parsing_progress() -> Progress:
    """Draws a bar here if the work is slow. Streamlit stops a cancelled run as it draws."""
    bar, shown_at = st.empty(), time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        if done == total:
            bar.empty()
        elif not pipeline.is_installed():
            bar.progress(0.0, "Fetching the English parser (13 MB). This happens only once…")
            try:
                pipeline.install()
            finally:
                bar.empty()
        elif time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            bar.progress(done / total, f"Parsed {done:,} of {total:,} sentences")
            shown_at = time.monotonic()

    return report


def _forget_upload() -> None:
    # A new key is a new, empty uploader, and Streamlit frees the old one's file.
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def show(workspace: Workspace) -> None:
    limits = server.limits()
    with st.expander("Open a file", icon=":material/upload_file:"):
        file = st.file_uploader(
            f"Text (up to {limits.text_megabytes:g} MB), CoNLL-U, or a saved view",
            key=f"upload {st.session_state.get('uploads', 0)}",
            max_upload_size=limits.upload_megabytes,
        )
    if file is None:
        return
    st.button("Cancel", on_click=_forget_upload)
    try:
        with st.spinner("Reading the file…"):
            view = view_of_upload(
                workspace.view,
                file.name,
                file.getvalue(),
                limits,
                parsing_progress(),
                server.opening().file,
            )
            view.make_model()
        workspace.open(view, own=True)
    except QvizError as error:
        session.report(error)
    _forget_upload()
    st.rerun()
