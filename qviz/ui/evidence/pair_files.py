"""The one uploader of rated pairs. Words go to Try your own, and sentences to Who did what."""

from functools import lru_cache

import streamlit as st

from qviz.corpus.formats.files import decode
from qviz.engine.meanings import Meanings
from qviz.errors import QvizError
from qviz.evaluation import Judgements, SentenceScorer, parse_pairs
from qviz.samples import known_parses
from qviz.support.caching import Cache
from qviz.ui.drawing.panel import Data
from qviz.ui.sentences.roles import data as roles
from qviz.ui.shell import prose, server, session, uploads
from qviz.workspace.options import OWN_PAIRS
from qviz.workspace.view import PairFile
from qviz.workspace.workspace import Workspace

_MOST_SENTENCE_PAIRS = 3_000
_parsed = lru_cache(maxsize=32)(parse_pairs)
_figures = Cache(5)


def offer(workspace: Workspace, label: str, field: str) -> None:
    """The uploader, and a button that closes the file in the view's `field`."""
    section = st.expander(label)
    uploads.offer(
        "Each line needs two words or sentences and a score, such as: tiger, cat, 7.35",
        lambda name, data: take(workspace, PairFile(name, decode(data, name))),
        place="pair file",
        megabytes=min(server.limits().upload_megabytes, 10),
        within=section,
    )
    if file := getattr(workspace.view, field):
        close = session.attempt(lambda: workspace.change(**{field: None}))
        section.button(prose.literal(f"Close {file.name}"), on_click=close)
    session.show_problem("pair file")


def take(workspace: Workspace, file: PairFile) -> None:
    """Puts the file in the view, and goes to the section that can use it."""
    if read(file).are_sentences:
        sentence_figure(file)  # so that a file with nothing to score is refused
        if workspace.view.page != "roles":
            st.toast("This file has rated sentences, so it is plotted further down this page.")
        workspace.change(ratings=file, page="roles")
    else:
        workspace.change(pairs=file, page="try")
        workspace.set_option(*OWN_PAIRS)


def read(file: PairFile) -> Judgements:
    found, most = _parsed(file.text, file.name), server.limits().pairs
    most = min(most, _MOST_SENTENCE_PAIRS) if found.are_sentences else most
    if len(found) > most:
        raise QvizError(
            f"{file.name} has {len(found):,} pairs, and the limit here is {most:,}; use a part of "
            "it, or `qviz evaluate`."
        )
    return found


def sentence_figure(file: PairFile) -> Data:
    """The data of the figure that plots rated sentences against their likeness."""

    def make() -> Data:
        rated, scorer = read(file), SentenceScorer(Meanings(), parses=known_parses())
        scored, pairs = scorer.factored(rated.pairs, uploads.parsing_progress("en"))
        if not scored:
            raise QvizError(
                f"No pair in {file.name} has content words on both sides; check its columns."
            )
        return roles.ratings(rated, scored, pairs)

    return _figures.get(file, make)
