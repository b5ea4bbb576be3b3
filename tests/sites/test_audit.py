import csv
import json

import pytest
from click.testing import CliRunner

from plainly.cli import main

EASY = "<title>Bins</title><p>" + "We take your bins each week. Put them out by the road. " * 3 + "</p>"
HARD = (
    "<title>=Liability &amp; <b></title><nav>Home</nav><p>Notwithstanding any representations previously communicated "
    "by the authority, applicants seeking discretionary assistance must furnish comprehensive documentation "
    "demonstrating their continuing eligibility, including particulars of remuneration received by every individual "
    "ordinarily residing in the accommodation.</p>"
)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "money").mkdir()
    for name, html in {
        "bins.html": EASY,
        "money/help.HTM": HARD,
        "short.html": "<p>Remuneration is taxable.</p>",
    }.items():
        (tmp_path / name).write_text(html)
    return tmp_path


def audit(*arguments):
    return CliRunner().invoke(main, ["audit", *map(str, arguments)])


def test_the_exit_status_suits_a_pipeline(folder):
    result = audit(folder)
    assert result.exit_code == 1
    assert [line.split()[-1] for line in result.stdout.splitlines() if line.startswith("FAIL")] == ["money/help.HTM"]
    assert audit(folder, "--max-grade", 40).exit_code == audit(folder / "bins.html").exit_code == 0
    (folder / "broken.html").write_bytes(b"<p>\0</p>")
    result = audit(folder, "--max-grade", 40)
    assert (result.exit_code, "broken.html" in result.stderr, "bins.html" in result.stdout) == (2, True, True)


def test_a_heading_that_is_not_to_be_read_is_no_title(tmp_path):
    (tmp_path / "a.html").write_text('<h1 data-plainly="off">Zebrawood House</h1><h2>Your rent</h2><p>Pay it now.</p>')
    assert '"title": "Your rent"' in audit(tmp_path, "--json").stdout


def test_an_empty_folder_does_not_pass(tmp_path):
    assert audit(tmp_path).exit_code == 2


def test_figures_csv_and_report(folder):
    result = audit(folder, "--json", "--csv", folder / "out.csv", "--html", folder / "out.html")
    hard, easy, short = json.loads(result.stdout)
    assert (hard["long_sentences"], easy["long_sentences"], easy["words"], short["grade"]) == (1, 0, 36, None)
    assert "remuneration" in hard["hard_words"]
    rows = list(csv.DictReader((folder / "out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["title"] for row in rows] == ["'=Liability & <b>", "Bins", ""]
    report = (folder / "out.html").read_text()
    assert (report.count("<svg"), "<b>" in report) == (3, False)
