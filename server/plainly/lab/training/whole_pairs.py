"""The pairs that teach BART to rewrite a sentence whole, each under the wishes that it fulfils."""

import random
from dataclasses import replace
from pathlib import Path

from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.lab.training.hashed import known_sentences, sentence_id, with_sentences
from plainly.lab.training.pairs import Pair, own_rows, records
from plainly.lab.training.traits import wishes_of
from plainly.rewriter.controls import context_for

_LONGEST, _LONGEST_SHORT = 44, 22


def read_whole_pairs(data: Path, pairs: Path | None = None, seed: int = 1) -> list[Pair]:
    """Those written for one kind of reader come first, and those that mend the model's own drafts last.

    The sources of `easy` are long, so short pairs join them.
    """
    rng = random.Random(seed)
    known = known_sentences(data, pairs.parent) if pairs else {}
    rows = [
        known.get(sentence_id(row["source"]), {}) | {"source": row["source"], "rewrite": row["easy"]}
        for row in records(data / "easy" / "train.jsonl")
        if len(row["source"].split()) <= _LONGEST
    ]
    short = [row for row in (own_rows(pairs) if pairs else ()) if len(row["source"].split()) <= _LONGEST_SHORT]
    rows += [row | {"rewrite": row["light"]} for row in rng.sample(short, min(len(short), len(rows) // 7))]
    rng.shuffle(rows)
    for path in sorted((pairs.parent / "whole").glob("*.jsonl")) if pairs else ():
        rows = with_sentences(path, data, path.parent.parent) + rows
    for path in pairs.parent.glob("mended.jsonl") if pairs else ():
        rows += with_sentences(path, data, path.parent)
    return [_pair(row, rng) for row in rows]


def _pair(row: dict[str, str], rng: random.Random) -> Pair:
    source, target, before = (row.get(name, "").translate(STRAIGHT_QUOTES) for name in ("source", "rewrite", "before"))
    wishes = wishes_of(source, target, rng)
    if reader := row.get("reader"):
        wishes = replace(wishes, common_words=reader == "learner", short_words=reader == "dyslexia")
    return Pair(source, target, wishes, context_for(source, before))
