"""Prints each pattern's gain and errors. Usage: python tests/syntax/measure.py DATA_FOLDER"""

import json
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from plainly.edits import apply_edits
from plainly.lab.training.labels import read_labels
from plainly.meaning import check_rules
from plainly.parsing import parse, parse_all
from plainly.syntax import propose
from plainly.syntax.proposer import all_patterns

OWN = Path(__file__).parents[2] / "data"
NAMES = {pattern.reason: name for name, pattern in all_patterns().items()}
RULES = {pattern.rule for pattern in all_patterns().values()}
NEAR = 6
"""Characters: a cut before "and" and a line after it are one place."""


def passing(doc):
    for proposal in propose(doc, RULES):
        if not check_rules(doc, parse(apply_edits(doc.text, proposal.edits))):
            yield NAMES[proposal.edits[0].reason], proposal


def gains(path, counts):
    """How often a pattern applies, and how often the layout labels already break the sentence there."""
    parts = [re.split(" [¶•] ", json.loads(line)["marked"]) for line in path.read_text("utf-8").splitlines()]
    for some, doc in zip(parts, parse_all(map(" ".join, parts)), strict=True):
        breaks = [len(" ".join(some[:at])) for at in range(1, len(some))]
        for name, proposal in passing(doc):
            first = proposal.edits[0]
            counts[name]["applies"] += 1
            counts[name]["at a line"] += any(first.start - NEAR <= at <= first.end + NEAR for at in breaks)
    print(f"{len(parts)} sentences")


def errors(data, counts):
    """The verdicts in data/edits on the proposals that the patterns still make, and that pass the check."""
    labelled = [row for path in sorted(OWN.glob("edits/*.jsonl")) for row in read_labels(path, data, OWN)]
    labelled = [(text, edits) for text, edits in labelled if any(RULES & set(edit.by) for edit in edits)]
    for doc, (_, edits) in zip(parse_all(text for text, _ in labelled), labelled, strict=True):
        verdicts = {edit.spans: edit.verdict for edit in edits}
        for name, proposal in passing(doc):
            if verdict := verdicts.get(tuple((edit.start, edit.end, edit.replacement) for edit in proposal.edits)):
                counts[name][verdict] += 1


if __name__ == "__main__":
    found = defaultdict(Counter)
    gains(Path(sys.argv[1]) / "layout/train.jsonl", found)
    errors(Path(sys.argv[1]), found)
    columns = ("applies", "at a line", "ok", "minor", "major")
    print("pattern", *columns, sep="\t")
    for pattern in all_patterns():
        print(pattern, *(found[pattern][column] for column in columns), sep="\t")
