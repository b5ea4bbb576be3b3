"""What the server says before any model is needed."""

import io
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from flask import request

from plainly.core.resources import EXTENSION
from plainly.core.settings import settings
from plainly.runtime import conversion
from plainly.runtime.sources import Source
from plainly.sites.app import create_app
from plainly.web.operations import operation


@pytest.fixture
def make_app(monkeypatch, tmp_path):
    def make(**env):
        for name, value in ({"XDG_DATA_HOME": str(tmp_path)} | env).items():
            monkeypatch.setenv(name, value)
        settings.cache_clear()
        return create_app(load_models=False)

    yield make
    settings.cache_clear()


def code(reply):
    return reply.status_code, reply.json["error"]["code"]


def test_while_loading(make_app):
    client = make_app().test_client()
    assert client.get("/healthz").status_code == 200
    for reply in (client.get("/readyz"), client.post("/v1/simplify", json={"text": "Hello."})):
        assert code(reply) == (503, "loading")
        assert int(reply.headers["Retry-After"]) > 0
    page = client.post("/", data={"text": "My <words>"})
    assert "still loading" in page.text
    assert "My &lt;words&gt;" in page.text


@pytest.mark.parametrize("origin", ["chrome-extension://abc", "moz-extension://0a-1b", "https://www.example.org"])
def test_admitted_origins_can_read_replies_and_errors(make_app, origin):
    client = make_app(PLAINLY_ORIGINS="https://other.example, https://WWW.example.org/").test_client()
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type, x-plainly-site"}
    preflight = client.options("/v1/simplify", headers={"Origin": origin} | asked)
    assert preflight.headers["Access-Control-Allow-Headers"] == "content-type, x-plainly-site"
    error = client.get("/readyz", headers={"Origin": origin})
    assert error.headers["Access-Control-Allow-Origin"] == origin
    assert error.headers["Access-Control-Expose-Headers"] == "Retry-After"


@pytest.mark.parametrize("origin", ["https://www.example.org.evil.example", "null", "http://localhost:3000", ""])
def test_other_origins_are_refused(make_app, origin):
    client = make_app(PLAINLY_ORIGINS="https://www.example.org").test_client()
    reply = client.post("/v1/simplify", data='{"text": "Hello."}', headers={"Origin": origin})
    assert code(reply) == (403, "forbidden")
    assert "Access-Control-Allow-Origin" not in reply.headers


@pytest.mark.parametrize(
    ("host", "status"),
    [
        *((host, 200) for host in ("localhost:1", "127.0.0.1:8765", "[::1]:8765", "Plain.example.org")),
        *((host, 403) for host in ("evil.example", "127.0.0.1.evil.example", "192.0.2.1")),
    ],
)
def test_host_names(make_app, host, status):
    client = make_app(PLAINLY_HOSTS="plain.example.org").test_client()
    assert client.get("/healthz", headers={"Host": host}).status_code == status


def test_off_loopback_the_models_need_a_key(make_app):
    client = make_app(PLAINLY_HOST="0.0.0.0").test_client()
    assert code(client.post("/v1/simplify", json={"text": "Hello."})) == (401, "unauthorized")
    assert client.get("/healthz", headers={"Host": "192.0.2.1"}).status_code == 200
    assert str(EXTENSION) not in client.get("/").text


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via"])
@pytest.mark.parametrize("route", ["/v1/simplify", "/v1/check", "/v1/words", "/v1/analyze"])
def test_a_request_that_came_through_a_proxy_needs_a_key(make_app, header, route):
    client = make_app().test_client()
    assert code(client.post(route, json={})) == (503, "loading")
    assert code(client.post(route, json={}, headers={header: "127.0.0.1"})) == (401, "unauthorized")
    assert client.get("/healthz", headers={header: "127.0.0.1"}).status_code == 200


def test_a_request_that_waits_for_a_download_holds_no_turn(make_app, monkeypatch):
    app, source, arrived = make_app(PLAINLY_MAX_REQUESTS=str(3 * 8)), Source("tests/late", "causal"), threading.Event()
    monkeypatch.setattr(conversion, "is_cached", lambda name: arrived.is_set())
    monkeypatch.setattr(conversion, "cached_folder", lambda name, build: arrived.wait(60))
    app.extensions["plainly"].workshop.loaded.set()
    rare = operation("", models="direct")(lambda: {"folder": conversion.converted(source)})
    app.add_url_rule("/rare", "rare", rare)
    app.add_url_rule("/common", "common", operation("", models="direct")(lambda: {}))
    with ThreadPoolExecutor(4) as pool:
        sent = [pool.submit(app.test_client().get, "/rare") for _ in range(4)]
        one_too_many = next(as_completed(sent)).result()
        common, readiness = app.test_client().get("/common"), app.test_client().get("/readyz")
        arrived.set()
    assert code(one_too_many) == (503, "loading") and "tests/late: starting" in one_too_many.text
    assert common.status_code == 200
    assert {"model": "tests/late", "stage": "starting", "fraction": 0} in readiness.json["fetching"]
    assert sorted(each.result().status_code for each in sent) == [200, 200, 200, 503]


def test_every_error_has_one_format_and_no_readers_text(make_app, caplog):
    app = make_app()
    app.add_url_rule("/broken", view_func=lambda: int(request.args["text"]))
    client = app.test_client()
    assert code(client.get("/absent")) == (404, "not_found")
    assert code(client.get("/v1/simplify")) == (405, "method_not_allowed")
    failed = client.get("/broken?text=confidential")
    assert code(failed) == (500, "error")
    assert "ValueError" in caplog.text
    assert "confidential" not in caplog.text + failed.text


def test_uploads_stay_in_memory(make_app):
    with make_app().test_request_context(method="POST", data={"file": (io.BytesIO(b"a" * 2_000_000), "a.html")}):
        assert isinstance(request.files["file"].stream, io.BytesIO)


def test_the_extension_can_be_downloaded(make_app):
    archive = zipfile.ZipFile(io.BytesIO(make_app().test_client().get("/extension.zip").data))
    assert archive.read("manifest.json") == (EXTENSION / "manifest.json").read_bytes()
