"""Sites, a loopback web site for jobs to fetch from, and waiting for jobs."""

import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from plainly.core.settings import settings
from plainly.core.tasks import Editorial
from plainly.formats.markup import HtmlDocument
from plainly.sites import database, markup, pages, registry
from plainly.sites.audit import PageAudit

PATIENCE_SECONDS = 240


@contextmanager
def configured(env):
    """This process uses the same settings, and so the same database, as a server that was given `env`."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in env.items():
            patch.setenv(name, str(value))
        settings.cache_clear()
        try:
            yield
        finally:
            settings.cache_clear()


@dataclass
class Owner:
    id: str
    key: str
    origin: str
    server: str = ""

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.key}"}

    @property
    def readers_headers(self):
        return {"X-Plainly-Site": self.id, "Origin": self.origin}

    def request(self, method, path, **options):
        url = f"{self.server}/v1/sites/{self.id}{path}"
        return httpx.request(method, url, headers=self.headers, trust_env=False, timeout=PATIENCE_SECONDS, **options)

    def call(self, method, path, body=None):
        reply = self.request(method, path, json=body)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def as_reader(self, path, **body):
        return httpx.post(
            self.server + path, json=body, headers=self.readers_headers, trust_env=False, timeout=PATIENCE_SECONDS
        )

    def reads(self, text, **more):
        return self.as_reader("/v1/simplify", text=text, **more).raise_for_status().json()["text"]

    def finished(self, job):
        """The job's counts, without the zeros."""
        until(lambda: self.call("GET", f"/jobs/{job['id']}")["state"] != "running")
        return {state: count for state, count in self.call("GET", f"/jobs/{job['id']}")["counts"].items() if count}

    def run(self, **job):
        return self.finished(self.call("POST", "/jobs", job))

    def reviews(self, query=""):
        return {review["source"]: review for review in self.call("GET", f"/reviews?{query}")["reviews"]}


def new_owner(origin, server="", **options):
    site = registry.create_site("Example Council", [origin], **options)
    return Owner(site.id, registry.create_key(site.id, "test"), origin, server)


def store_page(site_id, name, html, suggesting=None):
    """What a job does, without the models. Only the replacements of `suggesting` are suggested."""
    results = [markup.under_rules(block, suggesting or Editorial()) for block in HtmlDocument(html).blocks]
    audit = PageAudit(name, "", 0, None, 0, 0, 0, {}, "")
    with database.editing(site_id) as (session, site):
        pages.store(session, site, pages.Rewritten("", audit, results, {}))


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.25)
    return found


def sitemap(urls, index=False):
    outer, inner = ("sitemapindex", "sitemap") if index else ("urlset", "url")
    entries = "".join(f"<{inner}><loc> {url} </loc></{inner}>" for url in urls)
    return f'<?xml version="1.0"?><{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{outer}>'


class Website(ThreadingHTTPServer):
    def __init__(self, host, port):
        super().__init__((host, port), _Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.pages = {}
        """By path: the content, or (status, headers, content), or a function that is given the handler."""
        self.asked = []
        self.connections = 0
        self.held = set()
        """Paths whose replies wait until they are taken out of here."""

    def verify_request(self, request, client_address):
        self.connections += 1
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        while self.path in self.server.held:
            time.sleep(0.05)
        page = self.server.pages.get(self.path.partition("?")[0], (404, {}, ""))
        with suppress(ConnectionError):
            if callable(page):
                return page(self)
            status, headers, content = page if isinstance(page, tuple) else (200, {}, page)
            self.send_response(status)
            for name, value in ({"Content-Type": "text/html; charset=utf-8"} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content.encode() if isinstance(content, str) else content)

    def log_message(self, *_):
        pass


@contextmanager
def serving(host="127.0.0.1", port=0):
    with Website(host, port) as website:
        threading.Thread(target=website.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield website
        finally:
            website.held.clear()
            website.shutdown()
