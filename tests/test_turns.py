"""Visitors are served in order of arrival, and a slow one holds nobody up for long."""

import threading
import time
from types import SimpleNamespace

import pytest

from qviz.support.turns import Turns, when_due


def join_the_line(turns, served, name):
    def visit():
        with turns.take():
            served.append(name)

    thread = threading.Thread(target=visit, daemon=True)
    thread.start()
    return thread


def test_turns_come_in_order_of_arrival():
    turns, served, threads = Turns(), [], []
    with turns.take():
        for number in range(5):
            threads.append(join_the_line(turns, served, number))
            while len(turns._queue) < number + 2:
                time.sleep(0.001)
        assert served == []
    for thread in threads:
        thread.join()
    assert served == [0, 1, 2, 3, 4]


def test_a_holder_that_overstays_is_passed_over():
    turns, served = Turns(seconds=0.01), []
    with turns.take():
        join_the_line(turns, served, "next").join(timeout=60)
        assert served == ["next"]
    assert not turns._queue


def test_each_of_a_line_of_slow_holders_is_passed_over():
    turns, all_inside = Turns(seconds=0.01), threading.Barrier(5, timeout=60)

    def hold():
        with turns.take():
            all_inside.wait()

    for _ in range(4):
        threading.Thread(target=hold, daemon=True).start()
    hold()
    assert not all_inside.broken


def test_long_work_lets_those_who_wait_go_first():
    turns, served = Turns(), []
    with turns.take() as give_way:
        give_way()  # to nobody
        join_the_line(turns, served, "short")
        while len(turns._queue) < 2:
            time.sleep(0.001)
        give_way()
        served.append("long")
        assert len(turns._queue) == 1
    assert served == ["short", "long"]


@pytest.mark.parametrize(
    ("work", "slowness", "line", "waits"),
    [(0.3, 10, 5, 0), (1, 1, 5, 1), (1, 1, 0.1, 12)],
    ids=["a short job on a busy machine", "a long job in a long line", "and in a short one"],
)
def test_how_often_a_job_goes_to_the_back_of_the_line(monkeypatch, work, slowness, line, waits):
    used, waited = 0, []
    clocks = SimpleNamespace(
        thread_time=lambda: used, monotonic=lambda: slowness * used + sum(waited)
    )
    monkeypatch.setattr("qviz.support.turns.time", clocks)
    between_steps = when_due(lambda: waited.append(line))
    while used < work:
        between_steps()
        used += 1 / 64
    assert len(waited) == pytest.approx(waits, rel=0.1)
