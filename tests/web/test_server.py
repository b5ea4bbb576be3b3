"""What only a real gunicorn shows. No model is loaded."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import httpx
import pytest

from support.server import server_process


@contextmanager
def started_with(hangup):
    """A child inherits an ignored SIGHUP, and the tests themselves may be running under nohup."""
    usual = signal.signal(signal.SIGHUP, hangup)
    with ExitStack() as stack:
        try:
            started = stack.enter_context(server_process(models=False))
        finally:
            signal.signal(signal.SIGHUP, usual)
        yield started


@pytest.fixture(scope="module")
def bare():
    with started_with(signal.SIG_DFL) as started:
        yield started


def begin_chunked(url, route="/v1/simplify", media="application/json", more=""):
    connection = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])), timeout=60)
    headers = f"Host: localhost\r\nContent-Type: {media}\r\nTransfer-Encoding: chunked\r\n{more}"
    connection.sendall(f"POST {route} HTTP/1.1\r\n{headers}\r\n".encode())
    return connection


def reply_on(connection):
    reply = HTTPResponse(connection)
    reply.begin()
    return reply.status, reply.read()


@pytest.mark.parametrize(
    "body",
    [b"zz\r\n{}\r\n", b"2\r\n{}xx0\r\n\r\n", b"2;\r=\r\n{}\r\n", b"2\r\n{}\r\n0\r\nno colon\r\n\r\n", b"9\r\n{}"],
)
def test_a_malformed_chunked_body_is_the_clients_mistake(bare, body):
    with begin_chunked(bare.url) as connection:
        connection.sendall(body)
        connection.shutdown(socket.SHUT_WR)
        status, content = reply_on(connection)
    assert (status, json.loads(content)["error"]["code"]) == (400, "bad_input")


def test_a_malformed_form_is_refused_and_ends_its_connection(bare):
    with begin_chunked(bare.url, "/", "application/x-www-form-urlencoded") as connection:
        connection.sendall(b"confidential\r\n")
        assert reply_on(connection)[0] == 400
        assert connection.recv(1) == b""
    assert "confidential" not in bare.log.read_text()


def test_closing_the_terminal_stops_the_server_after_the_request_in_flight(bare):
    with begin_chunked(bare.url, more="Expect: 100-continue\r\n") as connection:
        assert b"100 Continue" in connection.recv(100)
        os.killpg(bare.process.pid, signal.SIGHUP)
        connection.sendall(b"2\r\n{}\r\n0\r\n\r\n")
        assert json.loads(reply_on(connection)[1])["error"]["code"] == "loading"
    assert bare.process.wait(60) == 0


def test_under_nohup_it_goes_on():
    with started_with(signal.SIG_IGN) as started:
        os.killpg(started.process.pid, signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            started.process.wait(1.5)
        assert httpx.get(f"{started.url}/healthz", trust_env=False).is_success
