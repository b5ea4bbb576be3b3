"""A study is one SQLite file. Each rating is committed before the rater sees the next text."""

import json
import random
import secrets
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from plainly.core.errors import InputError

APPLICATION_ID = 0x504C5354
VERSION = 1

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
CREATE TABLE items (id INTEGER PRIMARY KEY, source TEXT NOT NULL, output TEXT NOT NULL, systems TEXT NOT NULL);
CREATE TABLE raters (id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, background TEXT NOT NULL);
CREATE TABLE ratings (
    rater INTEGER NOT NULL REFERENCES raters,
    item INTEGER NOT NULL REFERENCES items,
    position INTEGER NOT NULL,
    scores TEXT NOT NULL,
    comment TEXT NOT NULL,
    rated_at TEXT NOT NULL,
    PRIMARY KEY (rater, item)
);
"""


@dataclass(frozen=True)
class Item:
    id: int
    source: str
    output: str
    systems: tuple[str, ...]
    """Every system that wrote this output: it is rated once, and counts for each."""


@dataclass(frozen=True)
class Rater:
    id: int
    token: str
    """The secret part of the rater's own address. It also seeds their order."""
    background: dict[str, str]


@dataclass(frozen=True)
class Rating:
    rater: Rater
    item: Item
    position: int
    scores: dict[str, int]
    comment: str
    rated_at: str


class Study:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with self._transaction() as db:
                kind, version = (
                    db.execute(f"PRAGMA {key}").fetchone()[0] for key in ("application_id", "user_version")
                )
                if kind != APPLICATION_ID:
                    raise InputError(f"{path} is not a study. Make one with `plainly study new`.")
                if version != VERSION:
                    raise InputError(f"{path} has study format {version}, and this Plainly reads format {VERSION}.")
                rows = db.execute("SELECT id, source, output, systems FROM items").fetchall()
        except sqlite3.Error as error:
            raise InputError(f"Cannot open {path} as a study: {error}.") from None
        self.items = {key: Item(key, source, output, tuple(json.loads(by))) for key, source, output, by in rows}

    @classmethod
    def create(cls, path: Path, outputs: Iterable[tuple[str, str, str]]) -> "Study":
        """A new study of (system, source, output) triples."""
        systems: dict[tuple[str, str], set[str]] = {}
        for system, source, output in outputs:
            systems.setdefault((source, output), set()).add(system)
        try:
            path.touch(0o600, exist_ok=False)
        except OSError as error:
            raise InputError(f"Cannot create {path}: {error.strerror}.") from None
        with closing(sqlite3.connect(path)) as db, db:
            db.executescript(_SCHEMA)
            rows = ((*texts, json.dumps(sorted(names))) for texts, names in systems.items())
            db.executemany("INSERT INTO items (source, output, systems) VALUES (?, ?, ?)", rows)
            db.execute(f"PRAGMA user_version = {VERSION}")
        return cls(path)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=rw", uri=True, timeout=30)) as db, db:
            yield db

    def add_rater(self, background: Mapping[str, str]) -> Rater:
        token = secrets.token_urlsafe(16)
        with self._transaction() as db:
            row = db.execute("INSERT INTO raters (token, background) VALUES (?, ?)", (token, json.dumps(background)))
            return Rater(row.lastrowid or 0, token, dict(background))

    def rater(self, token: str) -> Rater | None:
        with self._transaction() as db:
            row = db.execute("SELECT id, background FROM raters WHERE token = ?", (token,)).fetchone()
        return Rater(row[0], token, json.loads(row[1])) if row else None

    def order(self, rater: Rater) -> list[Item]:
        """The items in this rater's own shuffled order."""
        # Of the random module, only random() is promised to repeat in later versions of Python.
        draw = random.Random(rater.token)
        return sorted((self.items[key] for key in sorted(self.items)), key=lambda _: draw.random())

    def rate(self, rater: Rater, position: int, scores: Mapping[str, int], comment: str = "") -> None:
        """Rate the item at `position` (from 1) in the rater's order. Rating it again replaces the answer."""
        item, now = self.order(rater)[position - 1], datetime.now(UTC).isoformat(timespec="seconds")
        with self._transaction() as db:
            row = (rater.id, item.id, position, json.dumps(scores), comment, now)
            db.execute("INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?)", row)

    def ratings(self, rater: Rater | None = None) -> list[Rating]:
        query = """SELECT rater, token, background, item, position, scores, comment, rated_at
                   FROM ratings JOIN raters ON rater = id WHERE rater = coalesce(?, rater) ORDER BY rater, position"""
        with self._transaction() as db:
            rows = db.execute(query, (rater.id if rater else None,)).fetchall()
        return [
            Rating(Rater(key, token, json.loads(about)), self.items[item], position, json.loads(scores), comment, at)
            for key, token, about, item, position, scores, comment, at in rows
        ]
