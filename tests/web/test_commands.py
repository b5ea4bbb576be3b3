import json
import socket
import subprocess
import sys

import pytest
from click.testing import CliRunner

import plainly
from plainly.cli import main
from plainly.core.settings import settings

SENTENCE = "You must pay £5 prior to 6 April 2025."


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*args, **env):
        settings.cache_clear()
        return CliRunner().invoke(main, args, env={"PLAINLY_PORT": "0"} | env)

    yield invoke
    settings.cache_clear()


def test_standard_input_to_standard_output():
    command = [sys.executable, "-m", "plainly", "simplify", "-", "--profile", "l2-b1"]
    done = subprocess.run(command, input=f"1. {SENTENCE}\r\n".encode("utf-16"), capture_output=True, check=True)
    assert done.stdout.decode() == "1. You must pay £5 before 6 April 2025.\r\n"


def test_html_keeps_its_encoding(run, tmp_path):
    html = f"<meta charset=windows-1252><p>{SENTENCE}"
    (tmp_path / "in.html").write_bytes(html.encode("cp1252"))
    assert run("simplify", "in.html", "-o", "out.html").exit_code == 0
    assert (tmp_path / "out.html").read_bytes() == html.replace("prior to", "before").encode("cp1252")


def test_view_and_json_agree_with_the_library(run, tmp_path):
    (tmp_path / "in.txt").write_text(SENTENCE, "utf-8")
    (tmp_path / "me.toml").write_text("mark_only = true")
    assert json.loads(run("simplify", "in.txt", "--json").stdout)["text"] == plainly.simplify(SENTENCE).text
    assert "“prior to” → “before”" in run("simplify", "in.txt", "--view").stdout
    assert run("simplify", "in.txt", "--profile", "me.toml").stdout == SENTENCE


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["absent.txt"], "No such file"),
        (["."], "directory"),
        (["in.txt", "--profile", "nobody"], "Choose one of"),
        (["in.txt", "-o", "absent/out.txt"], "no folder"),
    ],
)
def test_mistakes_are_explained(run, tmp_path, args, cause):
    (tmp_path / "in.txt").write_text(SENTENCE, "utf-8")
    result = run("simplify", *args)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_taken_port_is_explained(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("serve", PLAINLY_PORT=str(taken.getsockname()[1]))
    assert result.exit_code == 2
    assert "another program" in result.stderr


def test_doctor_on_a_working_setup(run, server):
    result = run("doctor", "--json", PLAINLY_PORT=server.rpartition(":")[2])
    found = {finding["topic"]: finding["detail"] for finding in json.loads(result.stdout)["findings"]}
    assert result.exit_code == 0, result.stdout
    assert "It is ready" in found["server"]
    assert "before" in found["trial"]


def test_doctor_says_what_is_wrong(run):
    result = run("doctor", "--quick", PLAINLY_ADAPTER="absent", PLAINLY_DEVISE="cpu")
    assert result.exit_code == 1
    assert "absent is not an adapter folder" in result.stdout
    assert "Did you mean PLAINLY_DEVICE?" in result.stdout
    assert "PLAINLY_THREADS:" in run("doctor", "--quick", PLAINLY_THREADS="many").stdout
