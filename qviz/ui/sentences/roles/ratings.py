"""Rated pairs of sentences against their likeness, so that the dials can be set by hand."""

from functools import cache

import streamlit as st

from qviz.corpus.formats.files import decode
from qviz.engine.meanings import Meanings
from qviz.errors import QvizError
from qviz.evaluation import SentenceScorer, parse_pairs
from qviz.samples import FOLDER, known_parses
from qviz.support.allowance import Progress
from qviz.support.caching import Cache
from qviz.ui.drawing.panel import Data
from qviz.ui.sentences.roles import data as roles
from qviz.ui.shell import controls, live, prose, server, session, uploads
from qviz.workspace.view import PairFile
from qviz.workspace.workspace import Workspace

MAX_PAIRS = 3_000
_PRACTICE = FOLDER / "model-labelled-sentences.tsv"
_scored = Cache(4)


def show(workspace: Workspace) -> None:
    own = workspace.view.ratings
    with live.steady("ratings"):
        prose.heading("Set the dials against ratings")
        if own:
            data = _scored.get(own, lambda: _ratings(own, uploads.parsing_progress("en")))
            prose.say("Each dot is a pair of sentences from **{name}**.", name=own.name)
        else:
            data = _practice()
            prose.say(
                "Each dot is a pair of sentences. These are for practice: a language model wrote "
                "and rated them, not people. Start from *Presets*, *Bag of words*, and turn the "
                "dials until the score climbs."
            )
    live.show(live.plain_frame("ratings", ["ratings"], data))
    with live.steady("rated file"):
        for note in data["ratings"]["notes"]:
            prose.aside("{note}", note=note)
        if controls.is_shown("text"):
            _offer_upload(workspace)


def _offer_upload(workspace: Workspace) -> None:
    def take(name: str, data: bytes) -> None:
        file = PairFile(name, decode(data, name))
        _scored.get(file, lambda: _ratings(file, uploads.parsing_progress("en")))
        workspace.change(ratings=file)

    session.show_problem("ratings")
    uploads.offer(
        "Two sentences and a rating on each line, as in STS3k or the STS Benchmark",
        take,
        place="ratings",
        megabytes=2,
        within=st.expander("Open a file of rated sentence pairs"),
    )
    if workspace.view.ratings:
        st.button("Close the rated pairs", on_click=session.attempt(workspace.change, ratings=None))


@cache
def _practice() -> Data:
    return _ratings(PairFile(_PRACTICE.name, _PRACTICE.read_text(encoding="utf-8")), None)


def _ratings(file: PairFile, progress: Progress | None) -> Data:
    rated, most = parse_pairs(file.text, file.name), min(MAX_PAIRS, server.limits().pairs)
    if not rated.are_sentences:
        raise QvizError(f"{file.name} has pairs of words; open it on the Real text page.")
    if len(rated) > most:
        raise QvizError(
            f"{file.name} has {len(rated):,} pairs, and the limit here is {most:,}; use a part of it."
        )
    scored, pairs = SentenceScorer(Meanings(), parses=known_parses()).factored(
        rated.pairs, progress
    )
    if not len(pairs):
        raise QvizError(
            f"No pair in {file.name} has content words on both sides; check its columns."
        )
    return roles.ratings(rated, [int(at) for at in scored], pairs)
