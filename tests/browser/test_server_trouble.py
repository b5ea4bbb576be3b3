"""A server that is down, loading, busy or wrong. The page stays whole and the message says what to do."""

import os
import re
import socket
import subprocess
import sys
from importlib.metadata import entry_points

import pytest
from playwright.sync_api import expect

from support.browser import ROOT
from support.extension import label, until

ORIGINAL = "You can obtain assistance here."
PROSE = f"<p id=prose>{ORIGINAL}</p>"


def test_a_stopped_server_gets_the_command_that_starts_it(visit, extension, mock):
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        port = never_listens.getsockname()[1]
        extension.set(server=f"http://127.0.0.1:{port}")
        page = visit(PROSE)
        extension.act(page, "simplify")
        expect(label(page)).to_contain_text("not running")
    in_folder, after_pip = re.findall(r"“(.*?) --port \d+”", label(page).inner_text())
    assert label(page).inner_text().count(f"--port {port}”") == 2
    assert os.access(ROOT / in_folder, os.X_OK) and f"\n{in_folder}\n" in (ROOT / "README.md").read_text("utf-8")
    program, *arguments = after_pip.split()
    (installed,) = entry_points(group="console_scripts", name=program)
    helped = subprocess.run(
        [sys.executable, "-m", installed.module.split(".")[0], *arguments, "--help"], capture_output=True
    )
    assert b"--port" in helped.stdout
    assert page.inner_text("#prose") == ORIGINAL
    extension.set(server=mock.url)
    label(page).get_by_role("button", name="Try again").click()
    expect(page.locator("#prose")).to_have_text("You can get help here.")


@pytest.mark.parametrize(("status", "code", "words"), [(503, "loading", "still starting"), (429, "busy", "is busy")])
def test_retry_after_is_obeyed(visit, extension, mock, status, code, words):
    mock.failures = [(status, code, 2)]
    page = visit(PROSE)
    extension.act(page, "simplify")
    expect(label(page)).to_contain_text(words)
    extension.act(page, "cancel")
    assert extension.simplify(page)["changed"] == 1
    refused, answered = mock.requests
    assert answered.at - refused.at >= 2


@pytest.mark.parametrize(
    ("status", "code", "words"),
    [(401, "unauthorized", "needs the right key"), (404, "not_found", "not a Plainly"), (500, "error", "Try again")],
)
def test_a_failure_is_explained_and_not_retried(visit, extension, mock, status, code, words):
    mock.failures = [(status, code, None)]
    page = visit(PROSE)
    extension.act(page, "simplify")
    assert words in extension.wait(page, "failed")["message"]
    assert (page.inner_text("#prose"), len(mock.requests)) == (ORIGINAL, 1)


def test_a_reply_of_another_shape_changes_nothing(visit, extension, mock):
    mock.tamper = lambda reply: {"hello": "world"}
    page = visit(PROSE)
    extension.act(page, "simplify")
    assert "not a Plainly server" in extension.wait(page, "failed")["message"]


def test_one_block_that_is_too_large_does_not_stop_the_rest(visit, extension, mock):
    mock.failures = [(413, "too_large", None)] * 2
    page = visit(f"<p>We commence at great length.</p>{PROSE}")
    assert extension.simplify(page)["changed"] == 1
    assert page.inner_text("#prose") == "You can get help here."


def test_one_block_that_the_server_fails_on_does_not_stop_the_rest(visit, extension, mock):
    mock.failures = [(500, "error", None)] * 2
    page = visit(f"<p>We commence with trouble.</p>{PROSE}")
    extension.act(page, "simplify")
    assert extension.wait(page, "failed")["changed"] == 1
    assert extension.simplify(page)["changed"] == 2


def test_nothing_goes_to_another_computer_until_the_reader_agrees(visit, extension, mock):
    remote = f"http://plainly.test:{mock.server_port}"
    extension.set(server=remote)
    page = visit(PROSE)
    extension.act(page, "simplify")
    assert "not on this computer" in extension.wait(page, "failed")["message"]

    options = extension.screen("options")
    options.get_by_label("Key, if").fill("sesame")
    options.get_by_role("button", name="Save server").click()
    expect(options.get_by_role("alert")).to_contain_text("will go to plainly.test")
    expect(options.get_by_role("alert")).to_contain_text("not secure")
    assert mock.requests == []
    options.get_by_role("button", name="Yes, send it there").click()
    until(options, lambda: extension.settings()["agreedServer"] == remote)

    extension.simplify(page)
    headers = {name.lower(): value for name, value in mock.requests[-1].headers.items()}
    assert headers["authorization"] == "Bearer sesame"
    assert "/page" not in str(headers)
    expect(extension.popup(page).locator("#where")).to_contain_text("is sent to plainly.test")


def test_the_screens_name_the_machine_that_the_server_passes_text_to(visit, extension, mock):
    mock.files["/readyz"] = "{}"
    mock.files["/v1/profiles"] = '{"profiles": [], "first_languages": [], "sent_to": "models.example"}'
    screens = [extension.popup(visit(PROSE)), extension.screen("welcome"), extension.screen("document")]
    for screen in screens:
        expect(screen.locator("body")).to_contain_text("is sent to models.example.")
    assert "stays on this computer" not in screens[0].inner_text("body") + screens[1].inner_text("body")
