"""The queue for heavy work."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from paraph.dashboard.elements import markup
from paraph.service import turns
from tests.dashboard.visits import REFERENCES, cards, drop

PATIENCE = 120  # seconds; reached only by a failure


def test_no_more_work_at_once_than_cores_and_first_come_first_served(monkeypatch):
    monkeypatch.setattr(turns, "CORES", 2)
    monkeypatch.setattr(turns, "REMINDER", PATIENCE)
    news, finish = [queue.Queue() for _ in range(4)], [threading.Event() for _ in range(4)]

    def visitor(index):
        with turns.turn(news[index].put):
            news[index].put("at work")
            finish[index].wait(PATIENCE)

    with ThreadPoolExecutor(4) as pool:
        for index, expected in enumerate(("at work", "at work", "number 1", "number 2")):
            pool.submit(visitor, index)
            assert expected in news[index].get(timeout=PATIENCE)
        finish[1].set()
        assert news[2].get(timeout=PATIENCE) == "at work"
        assert "number 1" in news[3].get(timeout=PATIENCE)
        for each in finish:
            each.set()
    assert news[3].get_nowait() == "at work"


def test_a_place_is_given_up_on_leaving_the_queue_and_on_failing(monkeypatch):
    monkeypatch.setattr(turns, "CORES", 1)

    def leave(message):
        raise InterruptedError(message)

    with pytest.raises(InterruptedError, match="number 1"), turns.turn(print), turns.turn(leave):
        pytest.fail("two were at work on one core")
    with turns.turn(leave):
        pass


def test_the_page_waits_its_turn_and_says_so(app, demo, monkeypatch):
    messages, progress = [], markup.progress
    monkeypatch.setattr(turns, "CORES", 0)

    def free_a_core(message, share):
        messages.append(message)
        turns.CORES = 1
        return progress(message, share)

    monkeypatch.setattr(markup, "progress", free_a_core)
    drop(app, REFERENCES, demo.references[0])
    assert "number 1 in the queue" in messages[0]
    assert "reference-1.png" in messages[1]
    assert cards(app) == ["reference-1.png"]
