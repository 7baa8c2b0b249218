"""Uploading a file, with progress and a way to cancel."""

import secrets
import time
from base64 import b64decode
from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from qviz.corpus.languages import PIPELINES, name_of
from qviz.corpus.parsing import pipeline
from qviz.support.allowance import Progress, checkpoint
from qviz.ui.shell import components, prose, server, session
from qviz.workspace import building
from qviz.workspace.files import view_of_upload
from qviz.workspace.workspace import Workspace

_SECONDS_BETWEEN_UPDATES = 0.2


def parsing_progress(language: str) -> Progress:
    """Says how far the parser is, if it is slow."""
    shown_at = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        checkpoint()
        if done < total and not pipeline.is_installed(language):
            terms = PIPELINES[language].terms
            session.visit().say_working(
                f"Fetching the {name_of(language)} parser ({terms}), only this once…"
            )
            pipeline.install(language)
        elif done < total and time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            session.visit().say_working(f"Parsed {done:,} of {total:,} sentences")
            shown_at = time.monotonic()

    return report


def _chosen(label: str, key: str, megabytes: int) -> tuple[str, bytes] | None:
    if not session.visit().is_in_foreign_frame:
        file = st.file_uploader(label, key=key, max_upload_size=megabytes)
        return (file.name, file.getvalue()) if file else None
    # Streamlit refuses an upload that comes without its cookie.
    limit = min(megabytes, components.FRAME_MEGABYTES)
    data = {"label": label, "megabytes": limit}
    sent = components.mount("opener", key=key, data=data, on_file_change=lambda: None).get("file")
    if limit < megabytes:
        prose.aside("For a file of more than {limit} MB, open qviz in its own tab.", limit=limit)
    if not sent:
        return None
    contents = b64decode(sent["base64"])
    return (str(sent["name"]), contents) if len(contents) <= limit * 2**20 else None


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
    with within:
        file = _chosen(label, st.session_state[slot], megabytes)
    if file is not None:
        st.button("Cancel", key=f"cancel {place}", on_click=session.attempt(empty))
        with st.spinner("Reading the file…"):
            with session.visit().step(place):
                take(*file)
            empty()
        st.rerun()


def show(workspace: Workspace, within: DeltaGenerator) -> None:
    limits = server.limits()

    def take(name: str, data: bytes) -> None:
        served = server.opening().file
        progress = parsing_progress(workspace.view.language)
        view = view_of_upload(
            workspace.view, name, data, limits, progress, served, workspace.may_fetch
        )
        if view.file or view.documents is not None:
            building.model_of(view)
        workspace.view = view

    label = "Plain text, CoNLL-U, or a saved view"
    offer(label, take, place="file", megabytes=limits.upload_megabytes, within=within)
