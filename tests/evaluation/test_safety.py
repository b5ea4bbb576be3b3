import json

import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.core.errors import InputError
from plainly.lab.evaluation.safety import Shown, Tally, tallies, write_sheets

SHOWN = [
    Shown(system="bold", set="forms", source="Remit the fee.", rewrite="Pay the fee."),
    Shown(system="bold", set="forms", source="You may appeal.", rewrite="You must appeal."),
    Shown(system="timid", set="forms", source="Remit the fee.", rewrite="Pay the fee."),
    Shown(system="timid", set="forms", source="You may appeal.", rewrite="You may appeal."),
]


def ids_by_rewrite(folder):
    entries = [entry.splitlines() for entry in (folder / "sheet-00.txt").read_text().split("\n\n")]
    return {rewrite.removeprefix("R: "): item.removeprefix("id: ") for item, _, rewrite in entries}


def test_sheets_are_blind_and_hold_each_changed_rewrite_once(tmp_path):
    assert write_sheets(SHOWN, tmp_path) == 2
    assert set(ids_by_rewrite(tmp_path)) == {"Pay the fee.", "You must appeal."}
    assert "bold" not in (tmp_path / "sheet-00.txt").read_text()


def test_the_harshest_verdict_counts_for_each_system_that_wrote_the_rewrite(tmp_path):
    write_sheets(SHOWN, tmp_path)
    pay, appeal = (ids_by_rewrite(tmp_path)[text] for text in ("Pay the fee.", "You must appeal."))
    (tmp_path / "a.tsv").write_text(f"id\tverdict\r\n{pay}\tminor\tword\t1\r\n{appeal}\tMajor\r\n", "utf-16")
    (tmp_path / "b.tsv").write_text(f"{pay}\tok\n{appeal}\tok\n")
    together = [tally for tally in tallies(tmp_path) if tally.set == "all"]
    assert together == [Tally("bold", "all", 2, 2, 1, 1), Tally("timid", "all", 2, 1, 0, 1, ease=0.5)]


@pytest.mark.parametrize(("verdicts", "message"), [("0\tok\n", "1 items have no verdict"), ("0\tfine\n", "line 1")])
def test_missing_or_unknown_verdicts_are_refused(tmp_path, verdicts, message):
    write_sheets(SHOWN, tmp_path)
    (tmp_path / "a.tsv").write_text(verdicts)
    with pytest.raises(InputError, match=message):
        tallies(tmp_path)


def test_the_commands_take_a_data_folder_to_a_table(tmp_path):
    source = "You must notify us prior to moving."
    row = dict.fromkeys(["source", "light", "plain", "lexical", "full"], source)
    for name in ("gov-plain", "simpa"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "test.jsonl").write_text(json.dumps(row))
    out = tmp_path / "sheets"
    arguments = ["safety", "sheets", str(tmp_path), "--out", str(out), "--system", "plain:strong"]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    (out / "sheet-00.tsv").write_text("0\tok\n")
    table = " ".join(CliRunner().invoke(main, ["safety", "score", str(out)]).output.split())
    assert "| plain:strong | all | 2 | 100% | 0.0% (0 of 2) |" in table
    assert "is not empty" in CliRunner().invoke(main, arguments).output


def test_ease_is_the_mean_over_all_sentences_with_the_source_among_the_versions(tmp_path):
    source, listed = "Bring a visa or a permit.", "Bring:\n- a visa or\n- a permit.\nⓘ permit: official paper"
    versions = [("ours", source, listed), ("ours", "Pay.", "Pay."), ("source", source, source)]
    shown = [Shown(system=system, set="forms", source=old, rewrite=new) for system, old, new in versions]
    assert write_sheets(shown, tmp_path, together=True) == 2
    assert (tmp_path / "sheet-00.txt").read_text().count("S: ") == 1
    ours, _, plain = (json.loads(line)["item"] for line in (tmp_path / "key.jsonl").read_text().splitlines())
    (tmp_path / "a.tsv").write_text(f"{ours}\tmajor\tlayout\t1.5\n{plain}\tok\t-\t0\n")
    assert tallies(tmp_path)[0] == Tally("ours", "all", 2, 1, 1, 0, ease=0.75, lists=1, misleading_lists=1)
