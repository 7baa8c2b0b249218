"""Uploading a file, with progress and a way to cancel."""

import secrets
import time
from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qviz.corpus.languages import PIPELINES, name_of
from qviz.corpus.parsing import pipeline
from qviz.support.allowance import Progress, checkpoint
from qviz.ui import server, session
from qviz.workspace.files import view_of_upload
from qviz.workspace.workspace import Workspace

_SECONDS_BETWEEN_UPDATES = 0.2


def parsing_progress(language: str) -> Progress:
    """Draws a bar here if the work is slow. Streamlit stops a cancelled run as it draws."""
    bar, shown_at = st.empty(), time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        checkpoint()
        if done == total:
            bar.empty()
        elif not pipeline.is_installed(language):
            terms = PIPELINES[language].terms
            bar.progress(0.0, f"Fetching the {name_of(language)} parser ({terms}), only this once…")
            try:
                pipeline.install(language)
            finally:
                bar.empty()
        elif time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            bar.progress(done / total, f"Parsed {done:,} of {total:,} sentences")
            shown_at = time.monotonic()

    return report


def offer(
    label: str,
    take: Callable[[str, bytes], None],
    *,
    place: str,
    megabytes: int,
    within: DeltaGenerator,
) -> None:
    """An uploader that hands over a file's name and contents, and is empty again.

    So it never shows a name that is not the view's. `show_problem(place)` explains a refusal.
    """
    slot = f"upload for {place}"

    def empty() -> None:
        # A new key is a new, empty uploader, and Streamlit frees the old one's file.
        st.session_state[slot] = f"{slot} {secrets.token_hex(4)}"

    if slot not in st.session_state:
        empty()
    file = within.file_uploader(label, key=st.session_state[slot], max_upload_size=megabytes)
    if file is not None:
        st.button("Cancel", key=f"cancel {place}", on_click=session.attempt(empty))
        with st.spinner("Reading the file…"):
            with session.visit().step(place):
                take(file.name, file.getvalue())
            empty()
        st.rerun()


def show(workspace: Workspace) -> None:
    limits = server.limits()

    def take(name: str, data: bytes) -> None:
        served = server.opening().file
        progress = parsing_progress(workspace.view.language)
        view = view_of_upload(
            workspace.view, name, data, limits, progress, served, workspace.may_fetch
        )
        if view.file or view.documents is not None:
            view.make_model()
        workspace.view = view

    label = "Plain text, CoNLL-U, or a saved view"
    session.show_problem("file")
    section = st.expander("Open a file", icon=":material/upload_file:")
    offer(label, take, place="file", megabytes=limits.upload_megabytes, within=section)
