"""The models as a server uses them: loaded in the background, behind the cache and the scheduler."""

import gc
import logging
import threading
import time
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypedDict

from plainly.core.blocks import Block
from plainly.core.errors import PlainlyError, SetupError
from plainly.core.limits import check_blocks
from plainly.core.profiles import Profile
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, Editorial, Effort, Page, Task
from plainly.web import metrics
from plainly.web.cache import BlockCache, MemoryStore, Store, copy_of
from plainly.web.errors import Loading
from plainly.web.scheduler import Priority, Scheduler, words_in

log = logging.getLogger(__name__)

_BATCH_WORDS = {"cpu": 400, "cuda": 4000}


class Readiness(TypedDict):
    effort: Effort
    """What a request gets now."""
    preparing: float | None
    """From 0 to 1, while BART-large is being fetched for it."""


class Workshop:
    def __init__(self) -> None:
        self.store: Store = MemoryStore(settings().cache_megabytes * 1_000_000, settings().cache_seconds)
        self.loaded = threading.Event()
        """Set when loading has ended, well or badly."""
        self._problem: str | None = None
        self._scheduler: Scheduler
        self._version: str

    def load(self) -> None:
        """CTranslate2 is not fork-safe, so call this only in the process that will serve."""
        started = time.monotonic()
        try:
            from plainly import pipeline
            from plainly.runtime.device import device

            pipeline.warm_up()
            self._version = pipeline.version()
            batch_words = settings().batch_words or _BATCH_WORDS[device().name]
            self._scheduler = Scheduler(pipeline.run, batch_words, settings().max_wait_seconds)
        except Exception as error:
            expected = isinstance(error, PlainlyError)
            log.error("The models could not be loaded. %s", error, exc_info=not expected)
            self._problem = "The models could not be loaded. See the server's log, or run `plainly doctor`."
        else:
            gc.freeze()  # or each large request makes the collector walk the models' millions of objects
            metrics.READY.set(1)
            log.info("Ready: the models loaded in %.1f s", time.monotonic() - started)
        self.loaded.set()

    def require_ready(self) -> None:
        if not self.loaded.is_set():
            raise Loading(
                "The server is still loading its models. The first start downloads them, which takes minutes."
            )
        if self._problem:
            raise SetupError(self._problem)

    def readiness(self, asked: Effort | None) -> Readiness:
        from plainly.rewriter.effort import effort_at_once

        effort, preparing = effort_at_once(asked)
        return {"effort": effort, "preparing": preparing}

    def simplify(
        self,
        blocks: Sequence[Block],
        profile: Profile,
        *,
        page: Page | None = None,
        editorial: Editorial | None = None,
        key_points: bool = False,
        effort: Effort | None = None,
        priority: Priority = "visible",
        progress: Callable[[float], None] = lambda share: None,
        gone: Callable[[], bool] = lambda: False,
        store: Store | None = None,
    ) -> list[BlockResult]:
        """Like `plainly.simplify_blocks`, from any thread. Raises Busy at the start, or ClientGone once `gone()`."""
        self.require_ready()
        from plainly import words
        from plainly.rewriter.outside import outside_model

        check_blocks(blocks)
        page, editorial = page or Page(), editorial or Editorial()
        words.survey(blocks, page)
        efforts, effort = ["thorough"] * (effort is None), self.readiness(effort)["effort"]
        # A site's jobs prepare thorough results, which its readers then get at no cost.
        scopes = [
            [self._version, each, profile.model_dump(mode="json"), editorial.version, key_points]
            for each in dict.fromkeys([*efforts, effort])
        ]
        outside = outside_model()
        cache = BlockCache(store or self.store, *scopes, for_now=outside is not None and outside.paused)
        tasks = [
            Task(block, profile, page, editorial, key_points, at / len(blocks), effort)
            for at, block in enumerate(blocks)
        ]
        results: dict[int, BlockResult] = {}
        begun, words_before = False, [0, *accumulate(map(words_in, tasks))]
        while (first := len(results)) < len(tasks):
            replayed, room = copy_of(page), self._scheduler.slice_words(priority)
            missing: list[int] = []
            for index in range(first, len(tasks)):
                if missing and words_in(tasks[index]) > room:
                    break
                if recalled := cache.recall(tasks[index]):
                    results[index] = recalled
                else:
                    missing.append(index)
                    room -= words_in(tasks[index])
            if missing:
                to_come = words_before[-1] - words_before[missing[-1] + 1]
                some = [tasks[index] for index in missing]
                done = self._scheduler.run(some, priority, gone, first=not begun, words_to_come=to_come)
                begun = True
                results.update(zip(missing, done, strict=True))
                for index in range(first, len(results)):
                    cache.remember(tasks[index], results[index], replayed)
            progress(words_before[len(results)] / words_before[-1])
        return words.with_notes([results[index] for index in range(len(tasks))], profile, page)
