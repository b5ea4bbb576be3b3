import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from plainly.cli import main
from plainly.lab.study.agreement import quadratic_kappa, rank_correlation, small_sample_cv
from plainly.lab.study.store import Study


def run(*arguments):
    return CliRunner().invoke(main, ["study", *map(str, arguments)], catch_exceptions=False)


def rate_all(study, simplicity, comment="", **background):
    rater = study.add_rater(background)
    for position, item in enumerate(study.order(rater), 1):
        score = simplicity[item.systems[0]] if len(item.systems) == 1 else 0
        study.rate(rater, position, {"simplicity": score, "meaning": 5, "grammar": 3 + score}, comment)


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2)), min_size=2, max_size=20))
def test_kappa_matches_scikit_learn(pairs):
    first, second = zip(*pairs, strict=True)
    if len({*first, *second}) == 1:
        assert quadratic_kappa(first, second) is None
    else:
        expected = cohen_kappa_score(first, second, labels=range(-2, 3), weights="quadratic")
        assert quadratic_kappa(first, second) == pytest.approx(expected, abs=1e-9)


def test_cv_star_worked_by_hand():
    # Moved to 2 and 4: the mean is 3, s is 1.41421, c4(2) is 0.79788, and the correction is 1 + 1/8.
    assert small_sample_cv([0, 2], lowest=-2) == pytest.approx(66.467, abs=1e-3)
    assert small_sample_cv([3, 5], lowest=1) == small_sample_cv([0, 2], lowest=-2)
    assert small_sample_cv([1, 1], lowest=1) is None


def test_rank_correlation():
    assert rank_correlation([1, 2, 30], [1, 3, 2]) == pytest.approx(0.5)
    assert rank_correlation([1, 1], [1, 2]) is None


def test_the_report_gives_means_agreement_and_background(study):
    rate_all(study, {"alpha-system": 2, "beta-system": -2}, english="first")
    rate_all(study, {"alpha-system": 1, "beta-system": -1})
    study.add_rater({"english": "beginner"})
    report = json.loads(run("report", study.path, "--json").stdout)
    assert (report["raters"], report["items"], report["ratings"]) == (2, 7, 14)
    assert [row["simplicity"]["value"] for row in report["systems"].values()] == [1.125, -1.125]
    assert report["agreement"]["simplicity"] == {"kappa": pytest.approx(0.8), "rater_pairs": 1}
    assert report["agreement"]["meaning"]["kappa"] is None
    assert report["background"]["english"] == {"first": 1, "not given": 1}
    assert "| Simplicity | 0.80 " in run("report", study.path).stdout


def test_two_runs_are_compared(study, tmp_path):
    rate_all(study, {"alpha-system": 2, "beta-system": -2})
    again = tmp_path / "again.db"
    run("repeat", study.path, again)
    assert "no ratings yet" in run("compare", study.path, again).stderr
    rate_all(Study(again), {"alpha-system": -2, "beta-system": 2})
    found = json.loads(run("compare", study.path, again, "--json").stdout)["scales"]["simplicity"]
    assert found["systems"]["alpha-system"] == pytest.approx(
        {"first": 1.5, "second": -1.5, "cv_star": 149.55}, abs=0.01
    )
    assert [found["system_rank_correlation"], found["item_rank_correlation"]] == pytest.approx([-1, -1])
    assert "149.55" in run("compare", study.path, again).stdout


def test_the_export_has_every_rating_and_no_formula(study):
    rate_all(study, {"alpha-system": 2, "beta-system": -2}, 'é,\n"so";=2+2', first_language=" @SUM(A1)")
    exported = run("export", study.path).stdout_bytes
    assert exported.startswith(b"\xef\xbb\xbf")
    assert study.ratings()[0].rater.token.encode() not in exported
    rows = list(csv.DictReader(io.StringIO(exported.decode("utf-8-sig"))))
    assert len(rows) == 8
    assert {row["simplicity"] for row in rows} == {"2", "0", "-2"}
    assert {(row["comment"], row["first_language"]) for row in rows} == {('é, "so";\'=2+2', "' @SUM(A1)")}
    assert sorted(row["system"] for row in rows if row["output"] == "'=1+1") == ["alpha-system", "beta-system"]


def test_a_study_is_made_from_texts_and_outputs(tmp_path):
    (tmp_path / "texts.txt").write_text("Payments commence.\n\nIt is free.\n")
    (tmp_path / "ours.txt").write_text("Payments start.\nIt is free.\n")
    run("new", tmp_path / "new.db", tmp_path / "texts.txt", "--system", "source", "--outputs", tmp_path / "ours.txt")
    assert {item.output: item.systems for item in Study(tmp_path / "new.db").items.values()} == {
        "Payments commence.": ("source",),
        "Payments start.": ("ours",),
        "It is free.": ("ours", "source"),
    }


def test_no_command_overwrites_a_study(study):
    before = study.path.read_bytes()
    for command in (["new", study.path], ["repeat", study.path], ["export", study.path, "--out"]):
        assert run(*command, study.path).exit_code == 2
    assert study.path.read_bytes() == before


def test_other_files_and_later_formats_are_refused(study, tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database, and long enough for SQLite to notice.")
    assert "Cannot open" in run("report", tmp_path / "notes.txt").stderr
    with closing(sqlite3.connect(study.path)) as db:
        db.execute("PRAGMA user_version = 2")
    assert "format 2" in run("report", study.path).stderr


def test_a_study_of_format_1_opens_whole(tmp_path):
    """Release 0.1.0 made both files. The second rater has one text left."""
    released = Path(__file__).with_name("format-1")
    study = Study(Path(shutil.copy(released / "pilot.db", tmp_path)))
    assert run("export", study.path).stdout.splitlines() == (released / "ratings.csv").read_text("utf-8").splitlines()
    rater = study.rater("YlLWpwmG2eTxeb7Oj3zsBA")
    study.rate(rater, 3, {"simplicity": 0, "meaning": 5, "grammar": 5})
    assert sorted((each.position, each.item.id) for each in study.ratings(rater)) == [(1, 3), (2, 1), (3, 2)]
