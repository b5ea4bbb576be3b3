"""How well the meaning check tells faithful rewrites from broken ones."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.lab.evaluation.records import Text, read_records
from plainly.meaning import KINDS, check_all, check_rules
from plainly.parsing import parse_all

AT_ONCE = 200
PAIR_SETS = ("meaning-pairs", "free-pairs")
Written = Annotated[str, Field(pattern=r"\S")]
_ALTERED = ("Altered Meaning", "Hallucination", "Coreference")


class MeaningPair(BaseModel):
    """Line breaks are kept, for the lists."""

    source: Written
    faithful: Written
    broken: Written
    kind: str


class JudgedOutput(BaseModel):
    source: Text
    rewrite: Text
    verdict: Literal["ok", "minor", "major"]


class Label(BaseModel):
    annotation: str


class HumanJudgement(BaseModel):
    source_file: str
    source: Text
    simple: Text
    label: list[Label]


def _failed(pairs: list[tuple[str, str]]) -> list[bool]:
    slices = (pairs[start : start + AT_ONCE] for start in range(0, len(pairs), AT_ONCE))
    return [not verdict.ok for some in slices for verdict in check_all(some)]


def _flagged_by(groups: Iterable[str], failed: Iterable[bool]) -> dict[str, Any]:
    found = defaultdict(list)
    for group, flag in zip(groups, failed, strict=True):
        found[group].append(flag)
    return {group: {"items": len(flags), "flagged": fmean(flags)} for group, flags in sorted(found.items())}


def _meaning_pairs(path: Path) -> dict[str, Any]:
    rows = read_records(path, MeaningPair)
    caught = _failed([(row.source, row.broken) for row in rows])
    by_kind = _flagged_by((row.kind for row in rows), caught)
    return {
        "pairs": len(rows),
        "caught": fmean(caught),
        "passed": 1 - fmean(_failed([(row.source, row.faithful) for row in rows])),
        "caught by kind": {kind: share["flagged"] for kind, share in by_kind.items()},
    }


def _judged_outputs(path: Path) -> dict[str, Any]:
    rows = read_records(path, JudgedOutput)
    verdicts = [row.verdict for row in rows]
    docs = zip(parse_all(row.source for row in rows), parse_all(row.rewrite for row in rows), strict=True)
    fired = [{reason.kind for reason in check_rules(source, rewrite)} for source, rewrite in docs]
    rules = {"any": [bool(kinds) for kinds in fired]}
    rules |= {kind: [kind in kinds for kinds in fired] for kind in KINDS if kind != "entailment"}
    return _flagged_by(verdicts, _failed([(row.source, row.rewrite) for row in rows])) | {
        "flagged without the entailment model": {
            kind: {verdict: share["flagged"] for verdict, share in _flagged_by(verdicts, flags).items()}
            for kind, flags in rules.items()
        }
    }


def _human_errors(path: Path) -> dict[str, Any]:
    """Errors that are not about meaning, such as a lack of simplicity, count as "meaning kept"."""
    rows = read_records(path, HumanJudgement)
    failed = _failed([(row.source, row.simple) for row in rows])
    labels = [
        "meaning altered" if any(one.annotation.startswith(_ALTERED) for one in row.label) else "meaning kept"
        for row in rows
    ]
    public_service = [at for at, row in enumerate(rows) if row.source_file == "simpa"]
    return {
        "all": _flagged_by(labels, failed),
        "simpa": _flagged_by((labels[at] for at in public_service), (failed[at] for at in public_service)),
    }


def figures(data: Path, split: str) -> dict[str, Any]:
    """Shares, from 0 to 1, for each of the four sets that `data` holds. human-errors is for the test split only."""
    sets = [(name, f"{split}.jsonl", _meaning_pairs) for name in PAIR_SETS]
    sets += [("judged-outputs", f"{split}.jsonl", _judged_outputs)]
    sets += [("human-errors", "errors.jsonl", _human_errors)] if split == "test" else []
    found = {name: score(data / name / file) for name, file, score in sets if (data / name / file).is_file()}
    if not found:
        raise InputError(f"{data} has none of {', '.join(f'{name}/{file}' for name, file, _ in sets)}.")
    return found
