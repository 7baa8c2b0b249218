"""The pairs to be judged against, and slow work on them: on request, with progress, one at a time."""

import threading
import time
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

import streamlit as st

from qviz.corpus.formats.files import decode
from qviz.engine import MODELS
from qviz.errors import QvizError
from qviz.evaluation import Judgements, named_sets, parse_pairs, read_pairs
from qviz.evaluation.pairs import NAMED
from qviz.samples import FOLDER
from qviz.support.allowance import Allowance, Progress, allowing, largest_side
from qviz.ui.shell import controls, prose, server, session, uploads
from qviz.workspace.view import PairFile
from qviz.workspace.workspace import Workspace

MODEL_TITLES = {
    **{name: kind.title for name, kind in MODELS.items()},
    "lsa": "LSA",
    "nlm": "word2vec",
    "cw": "Ranking network",
    "sds": "Word counts (SDS)",
    "dm": "Link counts (DM)",
}
_SMALL_CORPUS = 1_000_000  # tokens
_PRACTICE = FOLDER / "model-labelled-pairs.csv"
_SECONDS_BETWEEN_UPDATES = 0.3

# A job on a large corpus takes hundreds of megabytes, so visitors take turns.
_turn = threading.Lock()

T = TypeVar("T")


def choose_pairs(workspace: Workspace) -> Judgements | None:
    own = workspace.view.pairs
    titles = {name: name for name in named_sets()} | ({"own": own.name} if own else {})
    if not titles:
        return None
    name = controls.choice("Word pairs", "evaluate.pairs", [*titles], names=titles.get, width=200)
    return _own(own) if own and name == "own" else _named(name)


@lru_cache(maxsize=32)
def _own(file: PairFile) -> Judgements:
    found, most = parse_pairs(file.text, file.name), server.limits().pairs
    if len(found) > most:
        raise QvizError(
            f"{file.name} has {len(found):,} pairs, and the limit here is {most:,}; use a part of "
            "it, or `qviz evaluate`."
        )
    return found


@st.cache_resource(show_spinner=False)
def _named(name: str) -> Judgements:
    return read_pairs(name)


def offer_upload(workspace: Workspace, pairs: Judgements | None) -> None:
    def take(name: str, data: bytes) -> None:
        file = PairFile(name, decode(data, name))
        if _own(file).are_sentences:
            raise QvizError(f"{name} has pairs of sentences; open it on the Sentences page.")
        workspace.change(pairs=file)
        workspace.set_option("evaluate.pairs", "own")

    section = st.expander("Open a file of word pairs", expanded=pairs is None)
    uploads.offer(
        "Two words and a score on each line, such as: tiger, cat, 7.35",
        take,
        place="pair file",
        megabytes=min(server.limits().upload_megabytes, 10),
        within=section,
    )
    with section:
        if own := workspace.view.pairs:
            close = session.attempt(workspace.change, pairs=None)
            st.button(prose.literal(f"Close {own.name}"), on_click=close)
        if not named_sets():
            prose.aside("After `pip install gensim`, WordSim353 and SimLex-999 are here by name.")
    session.show_problem("pair file")
    with st.container(gap="xsmall"):
        for note in pairs.notes if pairs else ():
            prose.finding(note)
        if pairs is None:
            practise = session.attempt(take, _PRACTICE.name, _PRACTICE.read_bytes())
            st.button("Practise on 60 model-labelled pairs", on_click=practise)
        elif pairs.name == _PRACTICE.name:
            prose.aside(
                "A language model scored these pairs, and no person: they are for practice."
            )
        if not workspace.view.is_all_sketches and len(workspace.corpus().form) < _SMALL_CORPUS:
            _offer_english(workspace)


def _offer_english(workspace: Workspace) -> None:
    def open_english() -> None:
        workspace.view = workspace.view.with_all_sketches()

    prose.aside(
        "The open text is short, so most published pairs will be missing from it, and count as 0. "
        "A fair test takes millions of words (see `qviz build`), or the [[sketch|sketches]] of all "
        "common English words."
    )
    st.button("Use the English sketches", on_click=session.attempt(open_english))


def read_in_python(pairs: Judgements) -> str:
    """The line of a script that reads these pairs, and says what that needs."""
    need = "pip install gensim" if pairs.name in NAMED else "that file, in the folder it runs in"
    return f"pairs = read_pairs({pairs.name!r})  # The script needs {need}."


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
        with allowing(Allowance(largest_side())):  # the job has a bar of its own
            result = work(report)
    except QvizError as error:
        session.visit().complain(error)
        st.rerun()
    finally:
        _turn.release()
    st.session_state[f"job {label}"] = (key, result)
    place.empty()
    return result
