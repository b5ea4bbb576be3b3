"""Sharing the pipeline between requests.

A request hands in one small slice of its blocks at a time and then goes to the back of the queue, so a huge page takes
turns with everyone else. Slices that are waiting together run as one batch. Each priority has a thread of its own:
visible text never queues behind background work, and background work pauses while there is visible text.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Literal, get_args

from plainly.core.tasks import BlockResult, Task
from plainly.web import metrics
from plainly.web.errors import Busy, ClientGone

Priority = Literal["visible", "background"]

_MOST_SHARES = 4
_FIRST_GUESS_SECONDS = 3
_POLL_SECONDS = 0.1
_LONGEST_PAUSE_SECONDS = 5.0


def words_in(task: Task) -> int:
    """A block's cost. Counted from its length, so that text without spaces is not free."""
    return len(task.block.text.strip()) // 6 + 1


@dataclass(eq=False)
class _Slice:
    tasks: Sequence[Task]
    words: int
    words_to_come: int
    queued: float = field(default_factory=time.monotonic)
    outcome: Future[list[BlockResult]] = field(default_factory=Future)


class Scheduler:
    def __init__(self, run: Callable[[Sequence[Task]], list[BlockResult]], batch_words: int, max_wait: float) -> None:
        self._run, self._batch_words, self._max_wait = run, batch_words, max_wait
        self._changed = threading.Condition()
        self._queues: dict[Priority, deque[_Slice]] = {priority: deque() for priority in get_args(Priority)}
        self._running: dict[Priority, list[_Slice]] = {priority: [] for priority in self._queues}
        self._visible_at = 0.0
        self._words_per_second = batch_words / _FIRST_GUESS_SECONDS
        for priority in self._queues:
            threading.Thread(target=self._work, args=[priority], name=f"plainly-{priority}", daemon=True).start()

    def slice_words(self, priority: Priority) -> int:
        """A whole batch for a request that is alone, and a share of one in company."""
        company = len(self._queues[priority]) + len(self._running[priority])
        return self._batch_words // min(company + 1, _MOST_SHARES)

    def run(
        self,
        tasks: Sequence[Task],
        priority: Priority,
        gone: Callable[[], bool],
        *,
        first: bool = False,
        words_to_come: int = 0,
    ) -> list[BlockResult]:
        """Wait for the results of one slice, unless `gone` says that nobody wants them any more.

        Only a request's `first` slice can be refused: work that was begun is finished.
        """
        if gone():
            raise ClientGone
        mine = _Slice(tasks, sum(map(words_in, tasks)), words_to_come)
        with self._changed:
            if first:
                self._refuse_if_behind(priority)
            self._queues[priority].append(mine)
            self._announce(priority)
        while not gone():
            if wait([mine.outcome], _POLL_SECONDS).done:
                return mine.outcome.result()
            # The forecast can be wrong, as when the machine suddenly slows.
            if first and time.monotonic() - mine.queued > 2 * self._max_wait and self._withdraw(mine, priority):
                raise Busy(retry_after=self._max_wait)
        self._withdraw(mine, priority)
        raise ClientGone

    def _refuse_if_behind(self, priority: Priority) -> None:
        words = self._backlog("visible") + (self._backlog(priority) if priority != "visible" else 0)
        # However slow the machine, one or two huge pages do not shut everyone else out.
        if words > self._batch_words and (seconds := words / self._words_per_second) > self._max_wait:
            raise Busy(retry_after=min(seconds / 2, 30))

    def _withdraw(self, waiting: _Slice, priority: Priority) -> bool:
        with self._changed:
            if queued := waiting in self._queues[priority]:
                self._queues[priority].remove(waiting)
                self._announce(priority)
        return queued

    def _backlog(self, priority: Priority) -> int:
        """Requests take turns, so even the largest delays a small newcomer by about half a batch."""
        slices = (*self._queues[priority], *self._running[priority])
        return sum(min(each.words + each.words_to_come, self._batch_words // 2) for each in slices)

    def _announce(self, priority: Priority) -> None:
        if priority == "visible":
            self._visible_at = time.monotonic()
        metrics.QUEUE.labels(priority).set(sum(waiting.words for waiting in self._queues[priority]))
        self._changed.notify_all()

    def _may_start(self, priority: Priority) -> bool:
        queue, now = self._queues[priority], time.monotonic()
        if not queue or priority == "visible":
            return bool(queue)
        # Between two slices of a visible request, the queue is empty for a moment.
        quiet = not (self._queues["visible"] or self._running["visible"]) and now - self._visible_at > _POLL_SECONDS
        return quiet or now - queue[0].queued > _LONGEST_PAUSE_SECONDS

    def _next_batch(self, priority: Priority) -> list[_Slice]:
        queue = self._queues[priority]
        with self._changed:
            self._running[priority] = []
            self._announce(priority)
            while not self._may_start(priority):
                self._changed.wait(_POLL_SECONDS if queue else None)
            batch = [queue.popleft()]
            while queue and sum(taken.words for taken in batch) + queue[0].words <= self._batch_words:
                batch.append(queue.popleft())
            self._running[priority] = batch
            self._announce(priority)
        return batch

    def _work(self, priority: Priority) -> None:
        while True:
            self._time_batch(self._next_batch(priority), priority)

    def _time_batch(self, batch: list[_Slice], priority: Priority) -> None:
        started = time.monotonic()
        metrics.BATCHES.observe(len(batch))
        for taken in batch:
            metrics.QUEUE_WAIT.labels(priority).observe(started - taken.queued)
        self._run_batch(batch)
        words = sum(taken.words for taken in batch)
        # Averaged as time per word, so that one batch of skipped blocks does not promise a fast server.
        weight = 0.4 * min(words / self._batch_words, 1)
        pace = (time.monotonic() - started) / words
        self._words_per_second = 1 / ((1 - weight) / self._words_per_second + weight * pace)

    def _run_batch(self, batch: list[_Slice]) -> None:
        try:
            results = self._run([task for taken in batch for task in taken.tasks])
        except Exception as error:
            if len(batch) == 1:
                batch[0].outcome.set_exception(error)
            else:
                for taken in batch:  # one request's failure must not become its neighbours'
                    self._run_batch([taken])
            return
        metrics.count_edits(results)
        for taken in batch:
            taken.outcome.set_result(results[: len(taken.tasks)])
            results = results[len(taken.tasks) :]
