"""Homes for the block cache besides memory: Redis for readers' blocks, and the database for what jobs prepared."""

import logging
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import select

from plainly.core.errors import SetupError
from plainly.sites.database import transaction
from plainly.sites.tables import Prepared
from plainly.web.cache import Store

log = logging.getLogger(__name__)

REDIS_OPTIONS: dict[str, Any] = {"socket_timeout": 2, "socket_connect_timeout": 2}
RETRY_SECONDS = 10
_PREFIX = "plainly:block:"


class RedisStore:
    """Values hold readers' text, so they go to Redis only while it shows that it keeps nothing on disk."""

    def __init__(self, url: str, seconds: int, fallback: Store) -> None:
        try:
            import redis
        except ImportError:
            raise SetupError("PLAINLY_REDIS_URL needs more packages: pip install 'plainly[scale]'") from None
        self._redis: Any = redis.Redis.from_url(url, **REDIS_OPTIONS)
        self._failure = redis.RedisError
        self._seconds, self._fallback = seconds, fallback
        self._problem: str | None = None
        self._check_at = 0.0

    def _disk_risk(self) -> str | None:
        config = self._redis.config_get("save", "appendonly")
        if config != {"save": "", "appendonly": "no"}:
            return "it saves to disk. Start it with --save '' --appendonly no"
        if self._redis.info("replication")["connected_slaves"]:
            return "it has replicas, which may save to disk"
        return None

    def _note(self, problem: str | None) -> None:
        if problem and problem != self._problem:
            log.warning("The cache stays in this process's memory, not in Redis: %s.", problem)
        self._problem, self._check_at = problem, time.monotonic() + RETRY_SECONDS

    def get(self, key: str) -> bytes | None:
        if not self._problem or time.monotonic() >= self._check_at:
            try:
                return self._redis.get(_PREFIX + key) or self._fallback.get(key)
            except self._failure:
                self._note("it cannot be reached")
        return self._fallback.get(key)

    def set(self, key: str, value: bytes) -> None:
        if not self._problem or time.monotonic() >= self._check_at:
            try:
                # Before every write: it costs far less than the rewrite did, and Redis may have been restarted.
                self._note(self._disk_risk())
                if not self._problem:
                    self._redis.set(_PREFIX + key, value, ex=self._seconds)
                    return
            except self._failure:
                self._note("it cannot be reached, is full, or does not allow CONFIG GET")
        self._fallback.set(key, value)


def prepared(key: str) -> bytes | None:
    """Keys are hashes that cover the site's id, so the query holds no reader's text and finds no other site's."""
    with transaction() as session:
        return session.scalar(select(Prepared.value).where(Prepared.key == key).limit(1))


class ReadersStore:
    """Reads what jobs prepared, and never adds to it."""

    def __init__(self, cache: Store, for_site: Callable[[], bool]) -> None:
        self._cache, self._for_site = cache, for_site

    def get(self, key: str) -> bytes | None:
        return self._cache.get(key) or (prepared(key) if self._for_site() else None)

    def set(self, key: str, value: bytes) -> None:
        self._cache.set(key, value)


class JobStore:
    """Collects the entries of one page. Blocks that an earlier job prepared are not rewritten again."""

    def __init__(self) -> None:
        self.entries: dict[str, bytes] = {}

    def get(self, key: str) -> bytes | None:
        if value := self.entries.get(key) or prepared(key):
            self.set(key, value)
        return value

    def set(self, key: str, value: bytes) -> None:
        self.entries[key] = value
