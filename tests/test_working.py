"""Slow work can be stopped, and stays stopped until the visitor asks again."""

from streamlit.testing.v1 import AppTest

from qviz.ui.shell import working


def slow_page():
    import streamlit as st

    from qviz.support.allowance import checkpoint
    from qviz.ui.shell import session, working

    visit = session.visit()
    with working.watched(visit):
        if not working.is_stopped(visit):
            checkpoint()
            st.stop()  # where a click would cut the redraw short


def test_the_visitor_stops_slow_work_and_goes_on(monkeypatch):
    monkeypatch.setattr(working, "_PATIENCE", 0)
    app = AppTest.from_function(slow_page, default_timeout=60).run()
    assert app.text[0].value.startswith("Working…")
    for label in ("Stop", "Go on", "Stop"):
        assert [button.label for button in app.button] == [label]
        app.button[0].click().run()
    app.session_state["visit"].journal.workspace.change(page="kets")
    assert [button.label for button in app.run().button] == ["Stop"]
