"""A mock of an OpenAI-compatible server, on loopback."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support.sites import configured

KEY = "sk-not-a-real-key"


def completion(content, finish_reason="stop"):
    return json.dumps({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})


class Chat(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        """From the user's message to the model's words, (status, headers, body), or a function of the handler."""
        self.asked = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.env = {"PLAINLY_OUTSIDE_URL": self.url, "PLAINLY_OUTSIDE_MODEL": "mock", "PLAINLY_OUTSIDE_KEY": KEY}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(self)
        answer = self.server.answer(self.body["messages"][-1]["content"])
        with suppress(ConnectionError):
            if callable(answer):
                return answer(self)
            status, headers, body = answer if isinstance(answer, tuple) else (200, {}, completion(answer))
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


def never(handler):
    handler.server.closing.wait()


@contextmanager
def own_model(answer, **settings):
    """A mock that this process uses as its outside model. `settings` are named without PLAINLY_OUTSIDE_."""
    more = {f"PLAINLY_OUTSIDE_{name.upper()}": value for name, value in ({"seconds": 120} | settings).items()}
    with Chat(answer) as chat, configured(chat.env | more):
        threading.Thread(target=chat.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield chat
        finally:
            chat.closing.set()
            chat.shutdown()
