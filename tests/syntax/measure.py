"""Prints the figures in docs/syntax-rules.md. Usage: python tests/syntax/measure.py DATA_FOLDER"""

import json
import sys
from collections import Counter
from pathlib import Path

from plainly.core.profiles import Profile
from plainly.edits import apply_edits
from plainly.meaning import check_rules
from plainly.parsing import parse, parse_all, sentence_spans
from plainly.syntax import propose, split_faults


def rows(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def refused(pairs):
    """Whether each rewrite that splits its source is refused."""
    pairs = [pair for pair in pairs if len(sentence_spans(pair[1])) > len(sentence_spans(pair[0]))]
    sources, rewrites = (parse_all(side) for side in zip(*pairs, strict=True))
    return [bool(split_faults(*docs)) for docs in zip(sources, rewrites, strict=True)]


def passes(doc, proposal):
    rewrite = parse(apply_edits(doc.text, proposal.edits))
    return not split_faults(doc, rewrite) and not check_rules(doc, rewrite)


def report(label, flags):
    print(f"{label}: {sum(flags)} of {len(flags)} ({sum(flags) / len(flags):.1%})")


def main(data):
    train = rows(data / "gov-plain/train.jsonl")
    long = parse_all(row["source"] for row in train if len(row["source"].split()) > 25)
    splits = [[found for found in propose(doc, Profile().rules) if found.kind == "split"] for doc in long]
    passed = [any(passes(doc, proposal) for proposal in found) for doc, found in zip(long, splits, strict=True)]
    report("Long sentences with a split that passes both checks", passed)
    print(Counter(proposal.source for found in splits for proposal in found))
    own = [(doc.text, apply_edits(doc.text, p.edits)) for doc, found in zip(long, splits, strict=True) for p in found]
    report("Rule splits refused", refused(own))
    report("Reference splits refused", refused([(row["source"], row["plain"]) for row in train]))
    judged = rows(data / "judged-outputs/dev.jsonl")
    for verdict in ("ok", "minor", "major"):
        pairs = [(row["source"], row["rewrite"]) for row in judged if row["verdict"] == verdict]
        report(f"Splits labelled {verdict} refused", refused(pairs))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
