"""The evidence about an edit, as the numbers that its risk is calibrated on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from plainly.admission.evidence import Evidence
from plainly.admission.marking import Replacement
from plainly.admission.network import verdict_odds
from plainly.core.profiles import RuleName
from plainly.parsing import Doc
from plainly.words.matching import words_of
from plainly.words.senses import uses

_RULES = (*get_args(RuleName), "frame")


@dataclass(frozen=True)
class Proposed:
    """A set of edits, and the confidence of each source that proposed it."""

    spans: tuple[Replacement, ...]
    kind: str
    by: Mapping[str, float]
    words: Mapping[str, float] = field(default_factory=dict, kw_only=True)
    """From `word_signals`."""


@dataclass(frozen=True)
class History:
    written: Evidence
    """Replacements that the training pairs make."""
    accepted: Evidence
    """Proposals that were labelled ok."""
    rejected: Evidence
    """Proposals that were labelled major."""
    passed: Evidence
    faulted: Evidence
    """Those that the stricter labels of the calibration set call ok, and call minor or major."""


def times_seen(evidence: Evidence, text: str, proposed: Proposed) -> int:
    return min(evidence.count(text[start:end], new) for start, end, new in proposed.spans)


def signals(text: str, proposed: Proposed, history: History) -> dict[str, float]:
    """What is known of an edit before the network has read it."""
    written, accepted, rejected, passed, faulted = (times_seen(each, text, proposed) for each in vars(history).values())
    chances = max(history.written.total(text[start:end]) for start, end, _ in proposed.spans)
    old = sum(len(text[start:end].split()) for start, end, _ in proposed.spans)
    new = sum(len(replacement.split()) for _, _, replacement in proposed.spans)
    bart = max(proposed.by.get("light", 0.0), proposed.by.get("plain", 0.0))
    by_rule = any(rule in proposed.by for rule in _RULES)
    return {
        "written": math.log1p(written),
        "written_once": written > 0,
        "written_share": written / (chances + 1),
        "accepted": math.log1p(accepted),
        "rejected": math.log1p(rejected),
        "rejected_share": rejected / (accepted + rejected + 1),
        "passed": math.log1p(passed),
        "faulted": math.log1p(faulted),
        "faulted_share": faulted / (passed + faulted + 1),
        "bart": bart > 0,
        "bart_confidence": math.sqrt(bart),
        "bart_plain_only": list(proposed.by) == ["plain"],
        "masked": list(proposed.by) == ["masked"],
        "table": "table" in proposed.by,
        "table_automatic": proposed.by.get("table", 0.0) > 0.5,
        "rule": by_rule,
        "frame": "frame" in proposed.by,
        "proposers": len(proposed.by) - 1,
        "split": proposed.kind == "split",
        "parts": len(proposed.spans) > 1 and not by_rule,
        "words_lost": 0 if by_rule else math.log1p(max(0, old - new)),
        "words_changed": 0 if by_rule else math.log1p(old + new),
        **proposed.words,
    }


def word_signals(doc: Doc, spans: Sequence[Replacement], kind: str) -> dict[str, float]:
    """What the parse and the dictionary say of the words that a swap takes away."""
    swaps = spans if kind in ("word", "phrase") else ()
    added = [word for _, _, new in swaps for word in words_of(new)]
    lost = [word for start, end, _ in swaps for word in doc if start <= word.idx < end and word.lower_ not in added]
    listed = [(use, new) for start, end, new in swaps for use in uses(doc) if use.start < end and start < use.end]
    vouched = [any(map(use.allows, [new, *words_of(new)])) for use, new in listed]
    return {
        "listed": bool(listed),
        "vouched": bool(listed) and all(vouched),
        "no_easier_word": any(not use.senses[0].easier for use, _ in listed),
        "before_noun": any(word.dep_ in ("amod", "compound") for word in lost),
    }


def with_network(known: dict[str, float], logits: Sequence[float]) -> dict[str, float]:
    odds = verdict_odds(logits)
    return known | odds | {"rule_network": odds["network_major"] * known["rule"]}
