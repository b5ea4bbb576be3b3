import json
import sqlite3

import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.core.resources import MODELS
from plainly.rewriter.generator import large_source
from plainly.runtime import integrity
from plainly.runtime.cache import cached_folder
from plainly.runtime.device import cpu
from support.sites import configured


def findings():
    report = json.loads(CliRunner().invoke(main, ["doctor", "--quick", "--json"]).stdout)
    return {each["topic"]: (each["status"], each["detail"]) for each in report["findings"]}


def test_doctor_reads_every_cached_file_and_shows_sqlites_version(tmp_path, monkeypatch):
    def build(folder):
        (folder / "model.bin").write_bytes(b"weights")

    monkeypatch.setattr(integrity, "stamp", lambda path: "unchanged")
    with configured({"PLAINLY_CACHE_DIR": tmp_path, "PLAINLY_PORT": 0}):
        folder = cached_folder("tiny", build)
        assert f"SQLite {sqlite3.sqlite_version}" in findings()["versions"][1]
        (folder / "model.bin").write_bytes(b"weighty")
        status, detail = findings()["checksums"]
        assert status == "problem" and detail.startswith("tiny is damaged")
        cached_folder("tiny", build)
        assert findings()["checksums"][0] == "ok"


@pytest.mark.parametrize(
    ("env", "said"),
    [
        ({}, ["quick unless a request asks otherwise, as the device is cpu", "is not fetched. Thorough work"]),
        ({"PLAINLY_EFFORT": "quick"}, ["always quick, as PLAINLY_EFFORT says so", "not fetched, and not needed"]),
        ({"PLAINLY_EFFORT": "thorough"}, ["always thorough, as PLAINLY_EFFORT says so", "is not fetched"]),
    ],
)
def test_doctor_says_which_effort_is_served_and_why(env, said, tmp_path, monkeypatch):
    monkeypatch.setattr("plainly.rewriter.generator.large_source", large_source.__wrapped__)
    monkeypatch.setattr("plainly.runtime.device.device", cpu)
    monkeypatch.setattr("plainly.rewriter.effort.device", cpu)
    with configured(
        {"PLAINLY_CACHE_DIR": tmp_path, "PLAINLY_PORT": 0, "PLAINLY_LARGE_ADAPTER": MODELS / "rewriter"} | env
    ):
        report = json.loads(CliRunner().invoke(main, ["doctor", "--quick", "--json"]).stdout)
    details = [each["detail"] for each in report["findings"] if each["topic"] == "effort"]
    assert all(words in detail for words, detail in zip(said, details, strict=True))
