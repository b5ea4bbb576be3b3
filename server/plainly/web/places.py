"""How many requests may use the models at once. The rest are turned away, not kept waiting."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from plainly.runtime.conversion import without_waiting
from plainly.web import metrics
from plainly.web.errors import Busy

LARGE_BYTES = 50_000


@contextmanager
def _holding(places: threading.Semaphore, patience: float = 0, refusal: Exception | None = None) -> Iterator[None]:
    if not places.acquire(timeout=patience):
        raise refusal or Busy()
    try:
        yield
    finally:
        places.release()


class Places:
    """Large and background requests get only some of the places, so a reader's next screen always finds one."""

    def __init__(self, places: int) -> None:
        self._all = threading.Semaphore(places)
        self._background = threading.Semaphore(max(1, places // 2))
        self._large = threading.Semaphore(max(1, places // 8))
        self._waiting = threading.Semaphore(max(1, places // 8))
        self._turns = {False: threading.Semaphore(2), True: threading.Semaphore(1)}

    @contextmanager
    def place(self, size: int) -> Iterator[None]:
        with ExitStack() as held:
            held.enter_context(_holding(self._all))
            if size > LARGE_BYTES:
                held.enter_context(_holding(self._large))
            held.enter_context(metrics.IN_FLIGHT.track_inprogress())
            yield

    @contextmanager
    def background_place(self) -> Iterator[None]:
        with _holding(self._background):
            yield

    @contextmanager
    def waiting_place(self, refusal: Exception) -> Iterator[None]:
        """For a request that waits for a download."""
        with _holding(self._waiting, refusal=refusal):
            yield

    @contextmanager
    def turn(self, size: int, patience: float) -> Iterator[None]:
        """For work that runs the models on its own thread. Large and small requests wait in separate lines."""
        with _holding(self._turns[size > LARGE_BYTES], patience), without_waiting():
            yield
