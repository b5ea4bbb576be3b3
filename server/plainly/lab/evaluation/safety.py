"""How often a changed sentence misleads: blind sheets for judges, and the figures from their verdicts."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel
from scipy.stats import binomtest

from plainly.admission.marking import VERDICTS
from plainly.core.errors import InputError
from plainly.lab.evaluation import markdown
from plainly.lab.evaluation.records import read_lines, read_records

KEY = "key.jsonl"
SHEET_ITEMS = 60


class Shown(BaseModel):
    """One sentence as one system left it."""

    system: str
    set: str
    source: str
    rewrite: str
    item: int | None = None
    """Its id on the sheets. An unchanged sentence has none."""


@dataclass(frozen=True)
class Tally:
    system: str
    set: str
    sentences: int
    changed: int
    major: int
    minor: int


def write_sheets(shown: Sequence[Shown], folder: Path, seed: int = 0) -> int:
    """Each distinct rewrite goes on the sheets once, shuffled, with nothing that tells which system wrote it."""
    pairs = sorted({(each.source, each.rewrite) for each in shown if each.source != each.rewrite})
    random.Random(seed).shuffle(pairs)
    items = {pair: item for item, pair in enumerate(pairs)}
    keyed = (each.model_copy(update={"item": items.get((each.source, each.rewrite))}) for each in shown)
    (folder / KEY).write_text("".join(each.model_dump_json() + "\n" for each in keyed), "utf-8")
    for number, start in enumerate(range(0, len(pairs), SHEET_ITEMS)):
        entries = (f"id: {items[pair]}\nS: {pair[0]}\nR: {pair[1]}\n" for pair in pairs[start : start + SHEET_ITEMS])
        (folder / f"sheet-{number:02}.txt").write_text("\n".join(entries), "utf-8")
    return len(pairs)


def _verdicts(folder: Path) -> dict[int, str]:
    verdicts: dict[int, str] = {}
    for path in sorted(folder.glob("*.tsv")):
        for number, line in enumerate(read_lines(path), 1):
            item, verdict, *_ = [*line.lower().split(), "", ""]
            if not line or item == "id":
                continue
            if not item.isdecimal() or verdict not in VERDICTS:
                raise InputError(f"{path}, line {number}: expected an id, a tab, and ok, minor or major.")
            # Where judges differ, the harshest counts.
            verdicts[int(item)] = max(verdict, verdicts.get(int(item), "ok"), key=VERDICTS.index)
    return verdicts


def tallies(folder: Path) -> list[Tally]:
    """For each system: every set together, then each set alone."""
    shown, verdicts = read_records(folder / KEY, Shown), _verdicts(folder)
    if missing := sorted({each.item for each in shown if each.item is not None} - verdicts.keys()):
        raise InputError(f"{len(missing)} items have no verdict in {folder}/*.tsv. The first is {missing[0]}.")
    return [tally for system in dict.fromkeys(each.system for each in shown) for tally in _of(system, shown, verdicts)]


def _of(system: str, shown: Sequence[Shown], verdicts: Mapping[int, str]) -> Iterator[Tally]:
    own = [each for each in shown if each.system == system]
    for name in dict.fromkeys(["all", *(each.set for each in own)]):
        some = [each for each in own if name in ("all", each.set)]
        counted = Counter(verdicts[each.item] for each in some if each.item is not None)
        yield Tally(system, name, len(some), counted.total(), counted["major"], counted["minor"])


def tallies_markdown(found: Sequence[Tally]) -> str:
    def row(tally: Tally) -> list[str]:
        start = [tally.system, tally.set, str(tally.sentences), f"{tally.changed / tally.sentences:.0%}"]
        if not tally.changed:
            return [*start, "", "", ""]
        low, high = binomtest(tally.major, tally.changed).proportion_ci(method="wilson")
        major = f"{tally.major / tally.changed:.1%} ({tally.major} of {tally.changed})"
        return [*start, major, f"{low:.1%} to {high:.1%}", f"{tally.minor / tally.changed:.0%}"]

    return markdown.table(["System", "Set", "Sentences", "Changed", "Major", "95% interval", "Minor"], map(row, found))
