"""The order of work, seen through a pipeline that runs a batch only when the test lets it."""

import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from plainly.core.blocks import Block
from plainly.core.profiles import Profile
from plainly.core.tasks import BlockResult, Task
from plainly.web import scheduler
from plainly.web.errors import Busy, ClientGone
from plainly.web.places import LARGE_BYTES, Places


class Rig:
    def __init__(self, pool):
        self.pool, self.batches, self.gate = pool, queue.Queue(), threading.Semaphore(0)
        self.scheduler = scheduler.Scheduler(self.pipeline, batch_words=3, max_wait=3)

    def pipeline(self, tasks):
        texts = [task.block.text for task in tasks]
        self.batches.put(texts)
        assert self.gate.acquire(timeout=30)
        if "bad" in texts:
            raise RuntimeError
        return [BlockResult(task.block, task.block) for task in tasks]

    def send(self, text, priority="visible", gone=lambda: False, **options):
        """Returns once the slice is in the queue, which is when the scheduler asks `gone` for the second time."""
        asked = threading.Semaphore(0)
        tasks = [Task(Block.of(text), Profile())]
        sent = self.pool.submit(self.scheduler.run, tasks, priority, lambda: asked.release() or gone(), **options)
        assert all(asked.acquire(timeout=30) for _ in range(2))
        return sent

    def started(self):
        return self.batches.get(timeout=30)


@pytest.fixture
def rig():
    with ThreadPoolExecutor(16) as pool:
        rig = Rig(pool)
        rig.send("first")
        assert rig.started() == ["first"]
        yield rig
        rig.gate.release(100)


def test_waiting_requests_share_batches_and_get_their_own_results(rig):
    sent = {text: rig.send(text) for text in "abcd"}
    rig.gate.release(3)
    assert [rig.started(), rig.started()] == [["a", "b", "c"], ["d"]]
    assert all(future.result()[0].block.text == text for text, future in sent.items())


def test_visible_text_goes_before_background_work(rig, monkeypatch):
    monkeypatch.setattr(scheduler, "_LONGEST_PAUSE_SECONDS", 1000)
    rig.send("later", "background")
    rig.send("now")
    rig.gate.release(2)
    assert [rig.started(), rig.started()] == [["now"], ["later"]]


def test_background_work_does_not_starve(rig, monkeypatch):
    monkeypatch.setattr(scheduler, "_LONGEST_PAUSE_SECONDS", 0)
    rig.send("later", "background")
    assert rig.started() == ["later"]


def test_work_is_dropped_when_its_client_has_gone(rig):
    left = threading.Event()
    dropped = rig.send("gone", gone=left.is_set)
    rig.send("stays")
    left.set()
    assert isinstance(dropped.exception(), ClientGone)
    rig.gate.release()
    assert rig.started() == ["stays"]


def test_one_failure_spares_the_rest_of_its_batch(rig):
    bad, good = rig.send("bad"), rig.send("good")
    rig.gate.release(4)
    assert isinstance(bad.exception(), RuntimeError)
    assert good.result()[0].block.text == "good"


def test_a_long_queue_turns_newcomers_away(rig):
    for text in "abcd":
        rig.send(text, "background")
    with pytest.raises(Busy):
        rig.scheduler.run([Task(Block.of("new"), Profile())], "background", lambda: False, first=True)
    visible = rig.send("seen", first=True)
    rig.gate.release(100)
    assert visible.result()[0].block.text == "seen"


def test_a_newcomer_is_not_kept_waiting_for_ever(rig):
    rig.scheduler._max_wait = 0.01
    begun, new = rig.send("begun"), rig.send("new", first=True)
    assert isinstance(new.exception(), Busy)
    rig.gate.release(2)
    assert begun.result()[0].block.text == "begun"


def test_large_requests_leave_places_for_small_ones():
    places = Places(2)
    with ExitStack() as held:
        held.enter_context(places.place(LARGE_BYTES + 1))
        with pytest.raises(Busy):
            held.enter_context(places.place(LARGE_BYTES + 1))
        held.enter_context(places.place(10))
        with pytest.raises(Busy):
            held.enter_context(places.place(10))
    with places.place(LARGE_BYTES + 1), places.turn(LARGE_BYTES + 1, 0), places.turn(10, 0):
        pass
