"""The operator's own model, on any server that speaks OpenAI's chat protocol. docs/own-model.md describes it."""

import asyncio
import logging
import re
import ssl
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import httpx
import truststore
from pydantic import BaseModel, Field, ValidationError

from plainly.core.settings import Settings, settings

log = logging.getLogger(__name__)

MAX_REPLY_BYTES = 64_000
FAILURES_BEFORE_PAUSE = 3
PAUSE_SECONDS = 60

_CHARACTERS_A_TOKEN = 6
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_HINTS = {401: "PLAINLY_OUTSIDE_KEY", 403: "PLAINLY_OUTSIDE_KEY", 404: "PLAINLY_OUTSIDE_URL and PLAINLY_OUTSIDE_MODEL"}


@dataclass(frozen=True)
class Question:
    instructions: str
    """Plainly's own words."""
    material: str
    """Whatever came from a page, a site or a reader."""
    max_tokens: int


@dataclass(frozen=True)
class Failure:
    cause: str
    """In our own words, since a server's may quote the text or the key."""


Answer = str | Failure
"""Empty when the model answered, but with nothing that could be a draft."""


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Completion(BaseModel):
    choices: list[_Choice] = Field(min_length=1)


class OutsideModel:
    def __init__(self, chosen: Settings) -> None:
        self._settings = chosen
        self._url = f"{str(chosen.outside_url).rstrip('/')}/chat/completions"
        # Compressed, a small reply could unpack to any size.
        self._headers = {"Accept-Encoding": "identity"}
        if chosen.outside_key:
            self._headers["Authorization"] = f"Bearer {chosen.outside_key.get_secret_value()}"
        self._tls = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._lock = threading.Lock()
        self._failures, self._paused_until = 0, 0.0

    @property
    def paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def ask(self, questions: Sequence[Question]) -> Callable[[], list[Answer]]:
        """Starts at once, so that the caller can work meanwhile. What it returns waits until the time limit at most."""
        if self.paused or not questions:
            return lambda: [Failure("it is paused after failures")] * len(questions)
        seconds = self._settings.outside_seconds
        deadline = time.monotonic() + seconds
        answers: list[Answer] = [Failure(f"it took over {seconds:g} s (PLAINLY_OUTSIDE_SECONDS)")] * len(questions)
        asking = threading.Thread(target=self._run, args=[questions, answers], name="plainly-outside", daemon=True)
        asking.start()

        def collect() -> list[Answer]:
            asking.join(max(0, deadline - time.monotonic()))  # looking up a host's name cannot be cancelled
            in_time = list(answers)
            self._count(in_time)
            return in_time

        return collect

    def _run(self, questions: Sequence[Question], answers: list[Answer]) -> None:
        try:
            asyncio.run(asyncio.wait_for(self._ask_all(questions, answers), self._settings.outside_seconds))
        except TimeoutError:
            pass
        except Exception as error:  # such as a proxy setting that httpx cannot use
            answers[:] = [Failure(f"it could not be asked ({type(error).__name__})")] * len(answers)

    async def _ask_all(self, questions: Sequence[Question], answers: list[Answer]) -> None:
        waiting = iter(enumerate(questions))

        async def work(client: httpx.AsyncClient) -> None:
            for at, question in waiting:
                answers[at] = await self._answer(client, question)

        # Text for this machine must not leave it through HTTP_PROXY.
        proxied = not self._settings.outside_is_local
        async with httpx.AsyncClient(
            headers=self._headers, verify=self._tls, trust_env=proxied, timeout=None
        ) as client:
            await asyncio.gather(*(work(client) for _ in range(self._settings.outside_requests)))

    async def _answer(self, client: httpx.AsyncClient, question: Question) -> Answer:
        body = {
            "model": self._settings.outside_model,
            "messages": [
                {"role": "system", "content": question.instructions},
                {"role": "user", "content": question.material.encode(errors="replace").decode()},
            ],
            "temperature": 0,
            "max_tokens": question.max_tokens,
            "stream": False,
        }
        received = b""
        try:
            async with client.stream("POST", self._url, json=body) as reply:
                if not reply.is_success:  # a redirect too: readers were told of this host only
                    hint = f" (check {_HINTS[reply.status_code]})" if reply.status_code in _HINTS else ""
                    return Failure(f"it answered with status {reply.status_code}{hint}")
                async for chunk in reply.aiter_raw():
                    if len(received := received + chunk) > MAX_REPLY_BYTES:
                        return Failure(f"its reply was over {MAX_REPLY_BYTES:,} bytes")
        except (httpx.HTTPError, OSError) as error:
            return Failure(f"the connection failed ({type(error).__name__})")
        return _content(received, question)

    def _count(self, answers: Sequence[Answer]) -> None:
        """One sentence that a server will not take must not pause it for everyone."""
        failures = [each.cause for each in answers if isinstance(each, Failure)]
        with self._lock:
            self._failures = self._failures + len(failures) if len(failures) == len(answers) else 0
            if pausing := self._failures >= FAILURES_BEFORE_PAUSE:
                self._paused_until = time.monotonic() + PAUSE_SECONDS
        if failures:
            pause = f" It is left alone for {PAUSE_SECONDS} s." * pausing
            log.warning(
                "The outside model missed %d of %d sentences: %s.%s", len(failures), len(answers), failures[0], pause
            )


def _content(received: bytes, question: Question) -> Answer:
    try:
        choice = _Completion.model_validate_json(received).choices[0]
    except ValidationError:
        return Failure("its reply was not a chat completion")
    text = _THINKING.sub("", choice.message.content or "").strip()
    # A server may ignore max_tokens, and parsing and aligning a long text takes time from other readers.
    rambles = len(text) > _CHARACTERS_A_TOKEN * question.max_tokens
    return "" if rambles or choice.finish_reason in ("length", "content_filter") else text


_for_settings = cache(OutsideModel)


def outside_model() -> OutsideModel | None:
    return _for_settings(settings()) if settings().outside_url else None
