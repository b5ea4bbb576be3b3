"""Finished blocks, remembered under a hash of everything that shaped them."""

import hashlib
import json
import threading
from dataclasses import replace
from typing import Protocol

from cachetools import TTLCache

from plainly.core.lines import Break
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, HardWord, Page, SentenceResult, Task
from plainly.edits import Edit
from plainly.parsing import sentence_spans
from plainly.web import metrics

_FORMAT = 1
_ENTRY_OVERHEAD_BYTES = 400


class Store(Protocol):
    """Where the cache lives. Values hold readers' text, so a store must not write them to a disk."""

    def get(self, key: str) -> bytes | None: ...

    def set(self, key: str, value: bytes) -> None: ...


class MemoryStore:
    def __init__(self, max_bytes: int, seconds: float) -> None:
        self._entries: TTLCache[str, bytes] = TTLCache(max_bytes, seconds, getsizeof=self._size)
        self._lock = threading.Lock()

    @staticmethod
    def _size(value: bytes) -> int:
        return len(value) + _ENTRY_OVERHEAD_BYTES

    def get(self, key: str) -> bytes | None:
        with self._lock:
            return self._entries.get(key)

    def set(self, key: str, value: bytes) -> None:
        with self._lock:
            if self._size(value) <= self._entries.maxsize:
                self._entries[key] = value
            metrics.CACHE_BYTES.set(self._entries.currsize)


class NoStore:
    """For text that must not outlast its request."""

    def get(self, key: str) -> bytes | None:
        return None

    def set(self, key: str, value: bytes) -> None:
        pass


def copy_of(page: Page) -> Page:
    return replace(page, terms=dict(page.terms), abbreviations=dict(page.abbreviations))


def _bearing_on(task: Task, page: Page) -> Page:
    """The part of what a page has settled that this block mentions."""
    text = Reading(task.block.text).text
    lower = text.lower()
    return Page(
        {term: chosen for term, chosen in page.terms.items() if term in lower},
        {short: long for short, long in page.abbreviations.items() if short in text},
        # Less its last letter, a term is also found in its plural.
        {term: meaning for term, meaning in page.defined.items() if term[:-1] in lower},
        country=page.country,
    )


def _reviewed(task: Task) -> dict[str, str | None]:
    """What editors decided about this block's sentences, so that one decision leaves other blocks cached."""
    rules = task.editorial
    text = Reading(task.block.text).text if rules.approved or rules.rejected else ""
    sentences = [text.strip(), *(text[start:end] for start, end in sentence_spans(text))]
    return {each: rules.approved.get(each) for each in sentences if each in rules.approved or each in rules.rejected}


def _settle(page: Page, settled: Page) -> None:
    page.terms.update(settled.terms)
    page.abbreviations.update(settled.abbreviations)


def _encoded(value: object) -> bytes:
    return json.dumps(value, default=vars, ensure_ascii=False, sort_keys=True).encode("utf-8", "surrogatepass")


def _provisional(key: str) -> str:
    return hashlib.sha256(f"{key} provisional".encode()).hexdigest()


class BlockCache:
    """The cache as one request sees it. A scope covers whatever all its blocks have in common.

    It recalls from the first scope that has the block, and remembers under the last. A provisional result is
    recalled only `for_now`: while another try could do no better.
    """

    def __init__(self, store: Store, *scopes: object, for_now: bool = False) -> None:
        self._store, self._for_now = store, for_now
        self._scopes = [hashlib.sha256(_encoded([_FORMAT, scope])).hexdigest() for scope in scopes]

    def _keys(self, task: Task, known: Page) -> list[str]:
        block, position = task.block, task.position if task.key_points else None
        setting = [block.kind, block.lang, block.narrow, block.lead_in, position]
        parts = _encoded([block.runs, *setting, known, _reviewed(task)])
        return [hashlib.sha256(scope.encode() + parts).hexdigest() for scope in self._scopes]

    def recall(self, task: Task) -> BlockResult | None:
        """The remembered result, if any. The task's page learns from it as it would from the pipeline."""
        keys = self._keys(task, _bearing_on(task, task.page))
        keys += [_provisional(key) for key in keys if self._for_now]
        value = next(filter(None, map(self._store.get, keys)), None)
        metrics.CACHE.labels("miss" if value is None else "hit").inc()
        if value is None:
            return None
        entry = json.loads(value)
        _settle(task.page, Page(**entry["settled"]))
        edits = tuple(Edit(**edit) for edit in entry["edits"])
        return BlockResult(
            source=task.block,
            block=task.block.edited(edits),
            edits=edits,
            refused=tuple(Edit(**edit) for edit in entry["refused"]),
            sentences=tuple(SentenceResult(**sentence) for sentence in entry["sentences"]),
            hard_words=tuple(HardWord(**word) for word in entry["hard_words"]),
            skipped=entry["skipped"],
            breaks=tuple(Break(**each) for each in entry["breaks"]),
            standouts=tuple((start, end) for start, end in entry["standouts"]),
            provisional=entry["provisional"],
        )

    def remember(self, task: Task, result: BlockResult, replayed: Page) -> None:
        """`replayed` is the page as `recall` will have left it on reaching this block; it then moves past it."""
        known, settled = _bearing_on(task, replayed), _bearing_on(task, task.page)
        text = Reading(task.block.text).text.lower()
        # A long form learnt from a later block of the batch is one reader's text, and no part of this key.
        if all(long.lower() in text for _, long in settled.abbreviations.items() - known.abbreviations.items()):
            entry = {name: value for name, value in vars(result).items() if name not in ("source", "block")}
            key = self._keys(task, known)[-1]
            self._store.set(_provisional(key) if result.provisional else key, _encoded(entry | {"settled": settled}))
        _settle(replayed, settled)
