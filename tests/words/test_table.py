"""Every row of the phrase table runs its own example and counterexample."""

import re
from collections import Counter

from plainly.edits import apply_edits
from plainly.parsing import parse_all
from plainly.words import table
from plainly.words.context import is_name
from plainly.words.proposer import table_fits

CHANGE = re.compile(r"\[([^>]+)>([^\]]+)\]")


def test_rows_are_well_formed_and_listed_once():
    rows = table.rows()
    assert len(rows) >= 1500
    assert [key for key, count in Counter((row.phrase, row.pos) for row in rows).items() if count > 1] == []
    assert {row.pos for row in rows} == {"VERB", "NOUN", "ADJ", "ADV", "CONJ", "FIXED"}
    assert {row.kind for row in rows} == {"formal", "wordy", "phrasal", "idiom", "figurative", "connective"}
    assert {name for row in rows for name, _ in row.unless} == {
        "next",
        "prev",
        "near",
        "passive",
        "no-object",
        "modifier",
    }
    assert [row.phrase for row in rows if bool(row.unless) == (row.counterexample == "-")] == []
    assert [row.phrase for row in rows if not all(row.plain) or row.phrase in row.plain] == []


def test_every_example_is_rewritten_as_shown():
    rows, wrong = table.rows(), []
    for row, doc in zip(rows, parse_all(CHANGE.sub(r"\1", row.example) for row in rows), strict=True):
        uses = [use for use in table.uses(doc) if use.row is row and not is_name(use.span)]
        made = [apply_edits(doc.text, fitted.edits) for use in uses for fitted, _ in table_fits(use)]
        if made[:1] != [CHANGE.sub(r"\2", row.example)]:
            wrong.append((row.example, made))
    assert wrong == []


def test_every_counterexample_holds_the_phrase_and_is_left_alone():
    rows, wrong = [row for row in table.rows() if row.unless], []
    for row, doc in zip(rows, parse_all(row.counterexample for row in rows), strict=True):
        present = any(row in match.entries for match in table.index().find(doc.text))
        if not present or any(use.row is row for use in table.uses(doc)):
            wrong.append(row.counterexample)
    assert wrong == []
