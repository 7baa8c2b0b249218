"""The server's half of the history, with a few lines in place of the browser tab."""

import itertools
from dataclasses import replace

import pytest

from qviz import QvizError
from qviz.workspace import journal
from qviz.workspace.journal import Journal
from qviz.workspace.view import OpenFile, PairFile, View
from tests.corpora import random_corpus
from tests.views import nasty_view

JAGUAR = View.of_sample("jaguar")
_ids = itertools.count(1)


def send(server, *edits, opened=None, seen=0, has=()):
    numbered = [{"id": next(_ids), **edit} for edit in edits]
    opened = opened or numbered[0]["id"]
    message = {"opened": opened, "seen": seen, "has": list(has), "edits": numbered}
    for edit in server.receive(message):
        server.apply(edit)
    return message


def started(view=JAGUAR):
    server = Journal(view, 2**24)
    return server, send(server, {"field": "address", "value": [None, view.page]})["opened"]


def reopened(report, step, server=None):
    server = server or Journal(JAGUAR, 2**24)
    parts = {id: report["parts"][id] for id in report["steps"][step]["parts"]}
    send(server, {"field": "step", "value": parts})
    return server.workspace.view


def test_another_server_restores_a_step_whole():
    view = nasty_view(pairs=PairFile("a.csv", "a,b,1"), page="kets").with_model("latent")
    view = replace(view, corrections=JAGUAR.parses())  # which a link would leave out
    assert reopened(started(view)[0].report(), 0) == view


def test_edits_that_arrive_together_are_separate_steps_and_apply_once():
    server, opened = started()
    edits = [{"field": "text", "value": "Cats"}, {"field": "phases", "value": [0, 0, 1]}]
    message = send(server, *edits, {"field": "page", "value": "kets"}, opened=opened)
    assert server.receive(message) == []
    views = [reopened(server.report(), step) for step in range(3)]
    assert [(view.text, view.phases, view.page) for view in views] == [
        (JAGUAR.text, JAGUAR.phases, "overview"),
        ("Cats", JAGUAR.phases, "overview"),
        ("Cats", (0, 0, 1), "kets"),
    ]


def test_a_run_of_typing_is_one_step_unless_something_came_between():
    server, opened = started()
    typing = [{"field": "text", "value": text, "continues": True} for text in ("C", "Ca", "Cat")]
    send(server, *typing[:2], {"field": "line_documents", "value": True}, typing[2], opened=opened)
    report = server.report()
    assert [reopened(report, step).text for step in range(1, 4)] == ["Ca", "Ca", "Cat"]


def test_a_message_for_a_session_that_has_ended_changes_nothing():
    server = Journal(JAGUAR, 2**24)
    send(server, {"field": "text", "value": "Cats"}, opened=10**9)
    assert (server.workspace.view, server.report()["opened"]) == (JAGUAR, 0)


@pytest.mark.parametrize(
    ("field", "value"),
    [("phases", [1]), ("text", 7), ("file", None), ("overlap", 2), ("panel.rows", 9), ("x", 1)],
)
def test_a_wrong_edit_is_refused_and_is_no_step(field, value):
    server, opened = started()
    with pytest.raises(QvizError):
        send(server, {"field": field, "value": value}, opened=opened)
    assert (server.workspace.view, len(server.report()["steps"])) == (JAGUAR, 1)


def test_a_file_is_sent_once():
    server, opened = started(replace(JAGUAR, file=OpenFile("a", random_corpus(0, documents=500))))
    first = server.report()
    send(server, {"field": "phases", "value": [0, 0, 1]}, opened=opened, has=first["parts"])
    sizes = [len("".join(report["parts"].values())) for report in (first, server.report())]
    assert sizes[1] < sizes[0] / 5


@pytest.mark.parametrize("limit", ["MAX_KEPT_TOKENS", "MAX_KEPT_CHARACTERS"])
def test_a_file_too_large_to_keep_is_announced_and_lasts_as_long_as_the_session(monkeypatch, limit):
    monkeypatch.setattr(journal, limit, 100)
    view = replace(JAGUAR, file=OpenFile("big.conllu", random_corpus(0, documents=50)))
    server, _ = started(view)
    assert server.too_large() == ["big.conllu"]
    report = server.report()
    server.workspace.view = View.of_sample("cancellation")
    assert server.too_large() == []
    assert reopened(report, 0, server) == view
    other = Journal(View(), 2**24)
    with pytest.raises(QvizError, match=r"big\.conllu was too large to keep"):
        reopened(report, 0, other)
    assert other.workspace.view == JAGUAR
