"""A stand-in for the server that can be slow, busy or wrong on demand. It also serves the tests' pages."""

import json
import re
import select
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from plainly.core.blocks import Block, Run
from plainly.core.lines import Break, Wording
from plainly.core.resources import EXTENSION
from plainly.core.tasks import BlockResult, HardWord, Note, SentenceResult
from plainly.edits import Edit
from plainly.english.anchors import reword
from plainly.report import report

SWAPS = {"commence": "start", "obtain": "get", "prior to": "before", "assistance": "help", "payable": "due"}
HARD = {"probate": "The legal right to deal with a dead person's things."}
SENTENCE = re.compile(r"\S[^.]*\.?")
LEFT_OUT = re.compile(r"By the way[^.]*\.")
MEANINGS = {"arrears": "money that is late"}
TRANSLATIONS = {"ar": "متأخرات", "es": "atrasos"}
LIST = re.compile(r"[Bb]ring(?P<first>\s+)[^.]*\.(?P<end>\s+(?=\S))?")
STANDOUT = re.compile(r"\bnot\b|£\d+")
TYPES = {".js": "text/javascript", ".css": "text/css"}


@dataclass
class Request:
    path: str
    body: dict
    headers: dict
    at: float = field(default_factory=time.monotonic)
    abandoned: bool = False


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        """By path: the content, or the content and its headers."""
        self.reset()

    def reset(self):
        self.requests = []
        self.failures = []
        """(status, code, Retry-After) for the next requests."""
        self.tamper = lambda reply: reply
        self.approved = {}
        """An editor's wording, as typed, by the sentence that it replaces."""
        self.answering = threading.Event()
        """Clear it to hold replies back."""
        self.answering.set()

    def serve_page_code(self):
        """The modules that the extension shares with sites, under /code."""
        self.files |= {f"/code/{path.name}": path.read_text("utf-8") for path in (EXTENSION / "page").iterdir()}

    def sent(self):
        """The text of every block that was sent to be simplified."""
        blocks = (block for request in self.requests for block in request.body.get("blocks", ()))
        return ["".join(run["text"] for run in block["runs"]) for block in blocks]

    def handle_error(self, request, client_address):
        """Browsers drop connections as they please."""


@contextmanager
def mock_server():
    with MockServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.answering.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.split("?")[0]
        if path in self.server.files:
            file = self.server.files[path]
            content, headers = file if isinstance(file, tuple) else (file, {})
            kind = TYPES.get(Path(path).suffix, "text/html")
            self._send(200, content, {"Content-Type": f"{kind}; charset=utf-8"} | headers)
        else:
            self._send(404, "", {})

    def do_OPTIONS(self):
        self._send(204, "", {"Access-Control-Allow-Headers": "authorization, content-type"})

    def do_POST(self):
        request = Request(
            self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))), dict(self.headers)
        )
        self.server.requests.append(request)
        answering = self.server.answering
        while not answering.wait(0.02):
            if select.select([self.connection], [], [], 0)[0]:
                request.abandoned = True
                return
        if self.server.failures:
            status, code, wait = self.server.failures.pop(0)
            error = json.dumps({"error": {"code": code, "message": "No."}})
            return self._send(status, error, {"Retry-After": str(wait)} if wait else {})
        answer = {"/v1/simplify": self._simplify, "/v1/key-facts": _key_facts}.get(self.path, _words)
        self._send(200, json.dumps(self.server.tamper(answer(request.body))), {})

    def _simplify(self, body):
        profile = body["profile"] if isinstance(body["profile"], dict) else {}
        page = {"terms": {}, "noted": []} | body.get("page", {})
        results = []
        for source in body["blocks"]:
            worded = _worded(_block(source), profile, self.server.approved, body.get("key_points"))
            page["terms"] = page["terms"] | {edit.original: edit.replacement for edit in worded.edits}
            results.append(_explained(_set_out(worded), profile, page))
        blocks = [{"runs": [{"text": run.text} for run in result.block.runs]} for result in results]
        return report(results) | {"blocks": blocks, "page": page}

    def _send(self, status, content, headers):
        self.send_response(status)
        for name, value in ({"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content if isinstance(content, bytes) else content.encode())

    def log_message(self, *_):
        pass


def _words(body):
    entry = {"substitutes": ["begin", "start", "open", "launch"], "syllables": ["com", "mence"]}
    return {"words": [{"text": body.get("word"), "definition": HARD.get(body.get("word"))} | entry]}


def _key_facts(body):
    """Each sentence with an amount."""
    facts = []
    for number, source in enumerate(body["blocks"]):
        for found in SENTENCE.finditer(_block(source).text):
            if "£" in found[0]:
                result = _set_out(_worded(Block.of(found[0]), {}, {}, key_points=False))
                place = {"block": number, "start": found.start(), "end": found.end()}
                facts.append(place | {"label": "Money", "text": str(Wording(result.block.text, result.breaks))})
    return {"key_facts": facts}


def _block(source):
    return Block(tuple(Run(**run) for run in source["runs"]), source["kind"], narrow=source.get("narrow", False))


def _worded(source, profile, approved, key_points):
    swaps = {} if profile.get("mark_only") else {old: SWAPS[old] for old in SWAPS.keys() - profile.get("known", ())}
    pattern = re.compile("|".join([rf"\b{old}\b" for old in swaps] + [LEFT_OUT.pattern] * bool(key_points)) or "(?!)")
    edits, sentences, breaks, growth = [], [], [], 0
    for sentence in SENTENCE.finditer(source.text):
        start, end = sentence.span()
        if sentence[0] in approved:
            wording = Wording.read(approved[sentence[0]])
            own = reword(source, start, end, wording.text, "site")
            breaks += [each.shifted(start + growth) for each in wording.breaks]
        else:
            own = [
                Edit(
                    *found.span(), found[0], swaps.get(found[0], "[…]"), "word" if found[0] in swaps else "omit", "bart"
                )
                for found in pattern.finditer(source.text, start, end)
                if source.run_of(*found.span()) is not None
            ]
        edits += own
        skipped = "approved" if sentence[0] in approved else None
        growth += sum(len(edit.replacement) - len(edit.original) for edit in own)
        sentences.append(SentenceResult(start, end, sentence[0], sentence[0], skipped=skipped))
    return BlockResult(source, source.edited(edits), tuple(edits), sentences=tuple(sentences), breaks=tuple(breaks))


def _set_out(result):
    """The things to "bring" become a list."""
    text, breaks = result.block.text, []
    for found in () if result.breaks or result.block.narrow else LIST.finditer(text):
        breaks.append(Break(*found.span("first"), "item", colon=True))
        breaks += [Break(*comma.span(), "item") for comma in re.compile(r",\s+").finditer(text, *found.span())]
        breaks += [Break(*found.span("end"), "paragraph")] * bool(found["end"])
    standouts = tuple(found.span() for found in STANDOUT.finditer(text))
    return replace(result, breaks=result.breaks or tuple(breaks), standouts=standouts)


def _explained(result, profile, page):
    text, notes = result.block.text, []
    hard = HARD | MEANINGS | (dict.fromkeys(SWAPS) if profile.get("mark_only") else {})
    words = [
        HardWord(*found.span(), found[0], hard[found[0]], MEANINGS.get(found[0]), headword=found[0])
        for found in re.finditer("|".join(hard), text)
        if found[0] not in profile.get("known", ())
    ]
    for word in words:
        if word.meaning and word.text not in page["noted"]:
            page["noted"] = [*page["noted"], word.text]
            after, translation = SENTENCE.match(text, word.start).end(), TRANSLATIONS.get(profile.get("first_language"))
            notes.append(Note(word.start, word.end, after, word.text, word.meaning, translation, word.text))
    return replace(result, hard_words=tuple(words), notes=tuple(notes))
