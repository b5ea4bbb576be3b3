"""How often a changed sentence misleads, and how much easier it is: blind sheets, and figures from verdicts."""

import random
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel
from scipy.stats import binomtest

from plainly.admission.marking import VERDICTS
from plainly.core.errors import InputError
from plainly.lab.evaluation import markdown
from plainly.lab.evaluation.records import read_lines, read_records
from plainly.parsing import sentence_spans

KEY = "key.jsonl"
SHEET_ITEMS = 60
WALL = 20
"""An unbroken stretch of more words than this is a wall."""
SOURCE = "source"
_EASE = re.compile(r"[-+]?[012](?:\.\d+)?")


class Shown(BaseModel):
    """One sentence as one system left it."""

    system: str
    set: str
    source: str
    rewrite: str
    item: int | None = None
    """Its id on the sheets. An unchanged sentence has none, but for the source itself on a sheet for ease."""

    @property
    def is_judged(self) -> bool:
        return self.source != self.rewrite or self.system == SOURCE

    @property
    def stretches(self) -> list[int]:
        lines = [line.removeprefix("- ") for line in self.rewrite.splitlines() if not line.startswith("ⓘ")]
        return [len(line[start:end].split()) for line in lines for start, end in sentence_spans(line)]


@dataclass(frozen=True)
class Tally:
    system: str
    set: str
    sentences: int
    changed: int
    major: int
    minor: int
    ease: float | None = None
    """The mean over all its sentences; an unchanged one counts as 0."""
    lists: int = 0
    misleading_lists: int = 0
    """Sentences with a list that are major, for any reason."""
    walls: float = 0.0
    """The share of words that stand in walls."""


def write_sheets(shown: Sequence[Shown], folder: Path, seed: int = 0, *, together: bool = False) -> int:
    """Each distinct rewrite goes on the sheets once, shuffled, with nothing that tells which system wrote it.

    With `together`, a sentence's versions stand side by side, which holds the scale for ease still.
    """
    pairs = sorted({(each.source, each.rewrite) for each in shown if each.is_judged})
    random.Random(seed).shuffle(pairs)
    items = {pair: item for item, pair in enumerate(pairs)}
    keyed = (
        each.model_copy(update={"item": items[each.source, each.rewrite]}) if each.is_judged else each for each in shown
    )
    (folder / KEY).write_text("".join(each.model_dump_json() + "\n" for each in keyed), "utf-8")
    versions: dict[str, list[str]] = {}
    for (source, rewrite), item in items.items():
        versions.setdefault(source, []).append(f"id: {item}\nR: {rewrite}\n")
    grouped = [f"S: {source}\n{''.join(some)}" for source, some in versions.items()]
    entries = grouped if together else [f"id: {item}\nS: {pair[0]}\nR: {pair[1]}\n" for pair, item in items.items()]
    for number, start in enumerate(range(0, len(entries), SHEET_ITEMS)):
        (folder / f"sheet-{number:02}.txt").write_text("\n".join(entries[start : start + SHEET_ITEMS]), "utf-8")
    return len(pairs)


def read_verdicts(folder: Path) -> tuple[dict[int, str], dict[int, float]]:
    """Each item's verdict, and its ease where a judge gave one. Where judges differ, the harshest counts."""
    verdicts: dict[int, str] = {}
    eases: dict[int, float] = {}
    for path in sorted(folder.glob("*.tsv")):
        for number, line in enumerate(read_lines(path), 1):
            item, verdict, _, ease, *_ = [*line.lower().split(), "", "", "", ""]
            if not line or item == "id":
                continue
            if not item.isdecimal() or verdict not in VERDICTS:
                raise InputError(f"{path}, line {number}: expected an id, a tab, and ok, minor or major.")
            verdicts[int(item)] = max(verdict, verdicts.get(int(item), "ok"), key=VERDICTS.index)
            if _EASE.fullmatch(ease):
                eases[int(item)] = min(float(ease), eases.get(int(item), 2.0))
    return verdicts, eases


def tallies(folder: Path) -> list[Tally]:
    """For each system: every set together, then each set alone."""
    shown, (verdicts, eases) = read_records(folder / KEY, Shown), read_verdicts(folder)
    if missing := sorted({each.item for each in shown if each.item is not None} - verdicts.keys()):
        raise InputError(f"{len(missing)} items have no verdict in {folder}/*.tsv. The first is {missing[0]}.")
    found = []
    for system in dict.fromkeys(each.system for each in shown):
        own = [each for each in shown if each.system == system]
        for name in dict.fromkeys(["all", *(each.set for each in own)]):
            found.append(_tally(name, [each for each in own if name in ("all", each.set)], verdicts, eases))
    return found


def _tally(name: str, shown: Sequence[Shown], verdicts: Mapping[int, str], eases: Mapping[int, float]) -> Tally:
    judged = [(each, each.item) for each in shown if each.item is not None]
    counted = Counter(verdicts[item] for _, item in judged)
    listed = [verdicts[item] for each, item in judged if "\n- " in each.rewrite]
    rated = bool(judged) and all(item in eases for _, item in judged)
    stretches = [words for each in shown for words in each.stretches]
    return Tally(
        shown[0].system,
        name,
        len(shown),
        counted.total(),
        counted["major"],
        counted["minor"],
        sum(eases[item] for _, item in judged) / len(shown) if rated else None,
        len(listed),
        listed.count("major"),
        sum(words for words in stretches if words > WALL) / sum(stretches),
    )


def tallies_markdown(found: Sequence[Tally]) -> str:
    def row(tally: Tally) -> list[str]:
        start = [tally.system, tally.set, str(tally.sentences), f"{tally.changed / tally.sentences:.0%}"]
        ease = "" if tally.ease is None else f"{tally.ease:.2f}"
        shape = [
            ease,
            f"{tally.walls:.0%}",
            f"{tally.lists / tally.sentences:.0%}",
            f"{tally.misleading_lists} of {tally.lists}",
        ]
        if not tally.changed:
            return [*start, "", "", "", *shape]
        low, high = binomtest(tally.major, tally.changed).proportion_ci(method="wilson")
        major = f"{tally.major / tally.changed:.1%} ({tally.major} of {tally.changed})"
        return [*start, major, f"{low:.1%} to {high:.1%}", f"{tally.minor / tally.changed:.0%}", *shape]

    safety = ["System", "Set", "Sentences", "Changed", "Major", "95% interval", "Minor"]
    return markdown.table([*safety, "Ease", "Words in walls", "With a list", "Lists major"], map(row, found))
