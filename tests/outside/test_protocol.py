"""Talking to an outside model, and saying so. No model of ours is loaded."""

import gzip
import json

import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.rewriter import outside
from plainly.rewriter.outside import Failure, Question, outside_model
from plainly.sites.app import create_app
from support.chat import KEY, completion, never, own_model
from support.services import free_port
from support.sites import configured

PRIVATE = "Sam owes £50."


def ask(*texts):
    return outside_model().ask([Question("Rewrite it.", text, 40) for text in texts])()


def dripping(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.wait(0.05):
        handler.wfile.write(b" ")


def endless(handler):
    handler.send_response(200)
    handler.end_headers()
    while not handler.server.closing.is_set():
        handler.wfile.write(b" " * 10_000)


def test_it_is_off_by_default():
    assert outside_model() is None and settings().sent_to is None


def test_each_sentence_is_a_request_of_its_own():
    with own_model(str.upper) as chat:
        assert ask(*"abcdefg", "half \ud83d") == [*"ABCDEFG", "HALF ?"]
    request = chat.asked[0]
    assert (request.path, request.headers["Authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert request.body["model"] == "mock" and request.body["max_tokens"] == 40
    assert [each["role"] for each in request.body["messages"]] == ["system", "user"]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        (completion("<think>\nHmm.\n</think>\n\nPay now.\n"), "Pay now."),
        (completion("Pay now, unless", "length"), ""),
        (completion("Pay now. " * 100), ""),
        (completion(None, "tool_calls"), ""),
    ],
)
def test_only_a_finished_answer_counts(body, answer):
    with own_model(lambda text: (200, {}, body)):
        assert ask(PRIVATE) == [answer]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((401, {}, f"{KEY} may not rewrite {PRIVATE}"), "401 (check PLAINLY_OUTSIDE_KEY)"),
        ((307, {"Location": "/elsewhere"}, ""), "status 307"),
        ((200, {}, f"<html>{PRIVATE}"), "not a chat completion"),
        ((200, {}, '{"choices": []}'), "not a chat completion"),
        ((200, {}, completion([PRIVATE])), "not a chat completion"),
        ((200, {}, completion("half \ud83d")), "not a chat completion"),
        ((200, {}, "[" * 50_000), "not a chat completion"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(completion("x" * 10**7).encode())), "not a chat completion"),
        (endless, "over 64,000 bytes"),
        (lambda handler: handler.wfile.write(f"{PRIVATE} {KEY}\r\n\r\n".encode()), "the connection failed"),
    ],
    ids=range(10),
)
def test_a_failure_is_named_without_the_text_or_the_key(reply, cause, caplog):
    with own_model(lambda text: reply) as chat, caplog.at_level("INFO"):
        [failure] = ask(PRIVATE)
    assert cause in failure.cause and cause in caplog.text and len(chat.asked) == 1
    assert "Sam" not in caplog.text and KEY not in caplog.text


def test_a_server_that_has_stopped():
    with own_model(str.upper, url=f"http://127.0.0.1:{free_port()}/v1"):
        assert ask(PRIVATE) == [Failure("the connection failed (ConnectError)")]


@pytest.mark.parametrize("slowly", [never, dripping])
def test_one_time_limit_covers_the_batch_and_what_came_in_time_counts(slowly):
    with own_model(lambda text: "Done." if text == "quick" else slowly, seconds=2, requests=2) as chat:
        first, *late = ask("quick", *["slow"] * 20)
    assert first == "Done." and set(late) == {Failure("it took over 2 s (PLAINLY_OUTSIDE_SECONDS)")}
    assert len(chat.asked) == 3


def test_it_is_left_alone_after_failures_and_then_tried_again(monkeypatch):
    with own_model(lambda text: (500, {}, "") if text == "bad" else "Done.") as chat:
        for batch in (["bad"], ["bad", "bad", "bad", "good"], ["bad", "bad"]):
            ask(*batch)
            assert not outside_model().paused
        ask("bad")
        chat.asked.clear()
        assert ask("good") == [Failure("it is paused after failures")] and not chat.asked
        now = outside.time.monotonic
        monkeypatch.setattr(outside.time, "monotonic", lambda: now() + outside.PAUSE_SECONDS)
        assert ask("good") == ["Done."]


def test_text_for_this_machine_goes_through_no_proxy(monkeypatch):
    with own_model(str.lower) as proxy, own_model(str.upper):
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        monkeypatch.delenv("NO_PROXY", raising=False)
        assert ask("a") == ["A"] and not proxy.asked


def named(url, **more):
    """Settings that are only read: nothing is asked under them."""
    return configured({"PLAINLY_OUTSIDE_URL": url, "PLAINLY_OUTSIDE_MODEL": "mock"} | more)


@pytest.mark.parametrize(
    ("url", "more", "cause"),
    [
        ("localhost:8080", {}, "PLAINLY_OUTSIDE_URL"),
        ("http://me:hunter2@127.0.0.1/v1", {}, "A key goes in PLAINLY_OUTSIDE_KEY"),
        ("http://127.0.0.1/v1?key=hunter2", {}, "A key goes in PLAINLY_OUTSIDE_KEY"),
        ("http://127.0.0.1/v1", {"PLAINLY_OUTSIDE_MODEL": ""}, "PLAINLY_OUTSIDE_MODEL: name the model"),
        ("http://127.0.0.1/v1", {"PLAINLY_OUTSIDE_KEY": "hunter2\n"}, "PLAINLY_OUTSIDE_KEY: a key is printable"),
    ],
)
def test_a_bad_setting_is_named_but_not_quoted(url, more, cause):
    with named(url, **more), pytest.raises(SetupError, match=cause) as raised:
        settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "shown_as", "host"),
    [
        ("http://localhost:11434/v1", "", None),
        ("http://[::1]:8080/v1", "", None),
        ("http://127.0.0.1:4000/v1", "models.example", "models.example"),
        ("https://127.0.0.1.models.example:8443/v1", "", "127.0.0.1.models.example"),
    ],
)
def test_readers_are_told_before_they_send_anything(url, shown_as, host, tmp_path):
    with named(url, PLAINLY_OUTSIDE_SHOWN_AS=shown_as, PLAINLY_DATA_DIR=tmp_path):
        client = create_app(load_models=False).test_client()
        assert client.get("/v1/profiles").json["sent_to"] == host
        home, schemas = client.get("/").text, client.get("/openapi.json").json["components"]["schemas"]
    assert home.count(f"is sent to {host}<") == home.count("is sent to") == (2 if host else 0)  # the form and the desk
    assert all("sent_to" in schemas[name]["required"] for name in ("ProfilesReply", "SimplifyReply", "KeyFactsReply"))


@pytest.mark.parametrize(
    ("reply", "status", "said"), [("Done.", "ok", "it answered"), ((404, {}, ""), "problem", "404")]
)
def test_doctor_tries_it(reply, status, said, monkeypatch, tmp_path):
    monkeypatch.setenv("PLAINLY_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("PLAINLY_PORT", "0")
    with own_model(lambda text: reply, shown_as="models.example") as chat:
        printed = CliRunner().invoke(main, ["doctor", "--quick", "--json"]).stdout
    where, tried = (each for each in json.loads(printed)["findings"] if each["topic"] == "outside")
    assert where["detail"] == f"mock at {chat.url}; readers are told that their text is sent to models.example"
    assert tried["status"] == status and said in tried["detail"] and KEY not in printed
