"""Visitors are served in order of arrival, and a slow one holds nobody up for long."""

import threading
import time

from qviz.support.turns import Turns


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
