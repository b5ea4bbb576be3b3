"""`plainly check`, POST /v1/check, and the commands that train and score the check."""

import json
from itertools import product

import httpx
import numpy as np
import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.core.errors import InputError
from plainly.lab.evaluation.meaning import figures
from plainly.meaning.lexicon import FOLDER

SOURCE = "You must submit the form within 28 days."
FAITHFUL = "You must send the form within 28 days."
BROKEN = "You must send the form within 14 days."


def plainly(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def test_the_exit_status_tells_pass_from_fail_from_bad_input(tmp_path):
    for name, text in {"source": SOURCE, "faithful": FAITHFUL, "broken": BROKEN, "empty": ""}.items():
        (tmp_path / name).write_text(text)
    results = [plainly("check", tmp_path / "source", tmp_path / name) for name in ("faithful", "broken", "empty", "no")]
    assert [result.exit_code for result in results] == [0, 1, 2, 2]
    assert "“28 days” became “14 days”" in results[1].output
    assert "The rewrite is empty" in results[2].output


def test_html_is_checked_by_its_words_and_figures(tmp_path):
    page = "<p>You must <b>submit</b> the form.</p><table><tr><td>Fee</td><td>14</td></tr></table>"
    (tmp_path / "old.html").write_text(page)
    for new, status in ((page.replace("<b>submit</b>", "send"), 0), (page.replace("14", "41"), 1)):
        (tmp_path / "new.html").write_text(new)
        assert plainly("check", tmp_path / "old.html", tmp_path / "new.html").exit_code == status


@pytest.mark.parametrize("item", ["<li>{}</li>", "\n<li>\n\n<p>{}</p></li>"])
def test_an_html_list_is_read_with_its_lead_in(tmp_path, item):
    (tmp_path / "old.html").write_text("<p>You must supply a passport or a driving licence.</p>")
    items = item.format("a passport") + item.format("a driving licence")
    for how_many, status in (("one", 0), ("all", 1)):
        (tmp_path / "new.html").write_text(f"<p>You must give us {how_many} of these:</p><ul>{items}</ul>")
        assert plainly("check", tmp_path / "old.html", tmp_path / "new.html").exit_code == status


def test_texts_cannot_command_the_terminal():
    result = plainly("check", "--text", "Pay 5 pounds.", "Pay 6\x1b]0;x\x07 pounds.")
    assert result.exit_code == 1
    assert "\x1b" not in result.output


def test_the_route_replies_as_the_command_does(server):
    def post(**body):
        return httpx.post(f"{server}/v1/check", json=body, trust_env=False, timeout=60)

    assert post(source=SOURCE, rewrite=FAITHFUL).json() == {"ok": True, "reasons": []}
    reply = post(source=SOURCE, rewrite=BROKEN).json()
    assert reply["reasons"][0]["kind"] == "number"
    assert reply == json.loads(plainly("check", "--text", "--json", SOURCE, BROKEN).stdout)
    assert post(source=SOURCE).status_code == post(source=SOURCE, rewrite=" ").status_code == 400
    assert post(source=SOURCE, rewrite="x" * 30_001).status_code == 413


def write_records(path, rows):
    path.parent.mkdir()
    path.write_text("\n".join(map(json.dumps, rows)))


def test_figures_count_what_is_caught_and_passed(tmp_path):
    with pytest.raises(InputError, match="has none of"):
        figures(tmp_path, "dev")
    caught = {"source": SOURCE, "faithful": FAITHFUL, "broken": BROKEN, "kind": "number"}
    write_records(tmp_path / "meaning-pairs" / "dev.jsonl", [caught, caught | {"broken": SOURCE, "kind": "word"}])
    write_records(
        tmp_path / "judged-outputs" / "dev.jsonl", [{"source": SOURCE, "rewrite": BROKEN, "verdict": "major"}]
    )
    found = figures(tmp_path, "dev")
    assert found["meaning-pairs"] == {
        "pairs": 2,
        "caught": 0.5,
        "passed": 1,
        "caught by kind": {"number": 1, "word": 0},
    }
    assert found["judged-outputs"]["major"] == {"items": 1, "flagged": 1}


def test_training_writes_files_like_the_shipped_ones(tmp_path):
    people, things = ["Tenants", "Owners", "Pupils", "Drivers"], ["blue permit", "new ticket", "parking pass"]
    rows = [
        {
            "source": f"{who} purchase a {what} at the town hall.",
            "light": (plain := f"{who} buy a {what} at the town hall."),
            "plain": plain,
        }
        for who, what in product(people, things)
    ]
    write_records(tmp_path / "gov-plain" / "train.jsonl", rows)
    assert plainly("train", "meaning", tmp_path, "--out", tmp_path / "out").exit_code == 0
    assert "buy" in json.loads((tmp_path / "out" / "words.json").read_text())["equivalents"]["purchas"]
    with np.load(tmp_path / "out" / "judges.npz") as new, np.load(FOLDER / "judges.npz") as shipped:
        assert {name: new[name].shape for name in new} == {name: shipped[name].shape for name in shipped}


def test_the_judge_of_findings_learns_which_changes_count(tmp_path):
    assert "has no dev.jsonl" in plainly("train", "findings", tmp_path, "--out", tmp_path).output
    pair = {"source": SOURCE, "faithful": FAITHFUL, "broken": BROKEN, "kind": "number"}
    write_records(tmp_path / "free-pairs" / "dev.jsonl", [pair] * 5)
    easy = {
        "origin": "council",
        "source": "Residents wishing to obtain a permit must furnish evidence of address prior to 5 June.",
        "easy": "If residents want a permit, they must show where they live before 5 June.",
    }
    write_records(tmp_path / "easy" / "train.jsonl", [easy] * 5)
    result = plainly("train", "findings", tmp_path, "--out", tmp_path)
    assert "free-pairs, held out: 100.0% passed" in result.output
    weights = json.loads((tmp_path / "findings.json").read_text())["weights"]
    assert weights["number: replaced"] > 0
    assert any(name.endswith("unread") for name in weights)  # only planted mistakes have these
