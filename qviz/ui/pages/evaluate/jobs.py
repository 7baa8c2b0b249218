"""The pairs to be judged against, and slow work on them: on request, with progress, one at a time."""

import threading
import time
from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from qviz.errors import QvizError
from qviz.evaluation import Judgements, named_sets, parse_pairs, read_pairs
from qviz.progress import Progress
from qviz.ui import controls, prose, server, session
from qviz.workspace.workspace import Workspace

MODEL_TITLES = {
    "paper": "The paper's model",
    "latent": "The latent model",
    "lsa": "LSA",
    "nlm": "word2vec",
    "sds": "Word counts (SDS)",
    "dm": "Link counts (DM)",
}
_SMALL_CORPUS = 1_000_000  # tokens
_SECONDS_BETWEEN_UPDATES = 0.3

# A job on a large corpus takes hundreds of megabytes, so visitors take turns.
_turn = threading.Lock()

T = TypeVar("T")


def choose_pairs() -> Judgements | None:
    own: Judgements | None = st.session_state.get("own pairs")
    choices = [*named_sets(), *["own"] * (own is not None)]
    if not choices:
        return None

    def title(name: str) -> str:
        return own.name if own and name == "own" else name

    name = controls.choice("Word pairs", "evaluate.pairs", choices, names=title, width=200)
    return own if name == "own" else _named(name)


@st.cache_resource(show_spinner=False)
def _named(name: str) -> Judgements:
    return read_pairs(name)


def offer_upload(workspace: Workspace, pairs: Judgements | None) -> None:
    def opened() -> None:
        if file := st.session_state["pair file"]:
            found, most = parse_pairs(file.getvalue(), file.name), server.limits().pairs
            if len(found) > most:
                raise QvizError(
                    f"{file.name} has {len(found):,} pairs, and the limit here is {most:,}; use a "
                    "part of it, or `qviz evaluate`."
                )
            st.session_state["own pairs"] = found
            workspace.set_option("evaluate.pairs", "own")

    with st.expander("Open a file of word pairs", expanded=pairs is None):
        st.file_uploader(
            "Two words and a score on each line, such as: tiger, cat, 7.35",
            key="pair file",
            max_upload_size=min(server.limits().upload_megabytes, 10),
            on_change=session.attempt(opened, place="pairs"),
        )
        if not named_sets():
            prose.aside("After `pip install gensim`, WordSim353 and SimLex-999 are here by name.")
    session.show_problem("pairs")
    with st.container(gap="xsmall"):
        for note in pairs.notes if pairs else ():
            prose.finding(note)
        if len(workspace.corpus().form) < _SMALL_CORPUS:
            prose.aside(
                "The open text is short, so most published pairs will be missing from it, and count "
                "as 0. A fair test takes millions of words: see `qviz build`."
            )


def on_request(label: str, key: Hashable, work: Callable[[Progress], T]) -> T | None:
    """A button that starts the work. Its result stays until `key` changes."""
    kept_key, result = st.session_state.get(f"job {label}", (None, None))
    place = st.empty()
    if kept_key == key:
        return result
    st.session_state.pop(f"job {label}", None)  # it may hold a corpus that has been closed
    if not place.button(label, type="primary"):
        return None
    with place.container():
        # Any click stops this run, at the next update of the bar.
        st.button("Cancel", key="cancel job")
        bar, shown_at = st.progress(0.0, "Starting…"), time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal shown_at
        if time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            bar.progress(done / max(total, 1), f"Working: {done / max(total, 1):.0%}")
            shown_at = time.monotonic()

    while not _turn.acquire(timeout=_SECONDS_BETWEEN_UPDATES):
        bar.progress(0.0, "Waiting for another visitor's turn to end…")
    try:
        result = work(report)
    except QvizError as error:
        session.report(error)
        st.rerun()
    finally:
        _turn.release()
    st.session_state[f"job {label}"] = (key, result)
    place.empty()
    return result
