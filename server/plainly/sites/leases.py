"""Who works on which item. The database decides, so a lost message or a killed process loses nothing.

A worker holds an item for a short time and keeps renewing. If it dies, the lease runs out and another takes the item.
A result is stored in the transaction that ends the lease, and only by its holder, so nothing is stored twice.
"""

import os
import secrets
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session, undefer

from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.sites.database import editing, transaction
from plainly.sites.tables import OPEN_STATES, Item, ItemState, Job, Site, now

_LONGEST_RENEWAL_GAP = 3.0


def _due() -> Select[Item]:
    """By position, so that a small job does not wait for the whole of a large one."""
    waiting = select(Item).where(Item.state.in_(OPEN_STATES), Item.due_at <= now())
    return waiting.order_by(Item.position, Item.id).limit(1)


def work_is_due() -> bool:
    with transaction() as session:
        return session.scalar(_due()) is not None


def claim() -> "Lease | None":
    with transaction(writes=True) as session:
        item = session.scalar(_due().options(undefer(Item.html)).with_for_update(skip_locked=True))
        if item is None:
            return None
        item.state, item.attempts = "running", item.attempts + 1
        item.holder = f"{socket.gethostname()} {os.getpid()} {secrets.token_hex(4)}"
        item.due_at = now() + timedelta(seconds=settings().lease_seconds)
        job = session.get_one(Job, item.job_id)
        return Lease(item, job, session.get_one(Site, job.site_id))


class Lease:
    def __init__(self, item: Item, job: Job, site: Site) -> None:
        self.item, self.job, self.site = item, job, site
        self.lost = threading.Event()
        """Set when the job was cancelled, or another worker has the item."""

    def _change(self, session: Session, **values: Any) -> bool:
        mine = update(Item).where(Item.id == self.item.id, Item.holder == self.item.holder)
        return session.connection().execute(mine.values(**values)).rowcount > 0

    @contextmanager
    def kept(self) -> Iterator[None]:
        seconds, ended = settings().lease_seconds, threading.Event()

        def renew() -> None:
            while not ended.wait(min(seconds / 4, _LONGEST_RENEWAL_GAP)):
                with suppress(SetupError), transaction(writes=True) as session:
                    if not self._change(session, due_at=now() + timedelta(seconds=seconds)):
                        self.lost.set()

        threading.Thread(target=renew, name="plainly-lease", daemon=True).start()
        try:
            yield
        finally:
            ended.set()

    def finish(
        self, state: ItemState, detail: str = "", store: Callable[[Session, Site], str | None] | None = None
    ) -> None:
        """`store` runs only if the lease still holds. What it returns becomes the item's detail."""
        with editing(self.site.id) as (session, site):
            ended = self._change(session, state=state, detail=detail, holder=None, html=None)
            if ended and store and (said := store(session, site)):
                session.execute(update(Item).where(Item.id == self.item.id).values(detail=said))

    def postpone(self, seconds: float, detail: str) -> None:
        with transaction(writes=True) as session:
            self._change(session, state="queued", detail=detail, holder=None, due_at=now() + timedelta(seconds=seconds))
