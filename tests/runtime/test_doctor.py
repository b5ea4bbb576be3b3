import json
import sqlite3

from click.testing import CliRunner

from plainly.cli import main
from plainly.runtime import integrity
from plainly.runtime.cache import cached_folder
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
