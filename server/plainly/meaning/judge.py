"""How likely each finding is to be a real change of meaning, in wording that a person wrote freely."""

import json
from dataclasses import dataclass
from math import exp, log1p

from plainly.meaning import house_style
from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding
from plainly.meaning.evidence import log_odds
from plainly.meaning.leads import LEAD, Features, leads
from plainly.meaning.lexicon import FOLDER
from plainly.meaning.rule import Rule
from plainly.meaning.rules import RULES
from plainly.meaning.rules.content import entailed
from plainly.meaning.rules.splitting import splits
from plainly.runtime.cache import loaded_once

_SET_WORDING = ("traded", "urgency", "effort", "stage", "special sense")
"""Clues that match a few set phrases. Each is too rare to be weighed alone."""
ABOUT_WORDS = ("omission", "addition", "word")


@dataclass(frozen=True)
class Judge:
    weights: Features
    limit: float
    """A finding is reported from this chance up."""

    def chance(self, features: Features) -> float:
        odds = sum(self.weights.get(name, 0) * value for name, value in features.items())
        return 1 / (1 + exp(-max(odds, -30)))


@loaded_once
def judge() -> Judge:
    stored = json.loads((FOLDER / "findings.json").read_text("utf-8"))
    return Judge(stored["weights"], stored["limit"])


def _whole(both: Accounts) -> Features:
    """What is known of the two texts, whatever the finding. Only in training may the entailment model not have read
    them."""
    changed = sum(term.sort != "glue" for term in both.source.changed + both.rewrite.changed)
    features = {"bias": 1, "reworded": log1p(changed) - 2}
    if both.inferences is None:
        return features | {"unread": 1}
    backward, forward = both.inferences
    return features | {
        "source follows": log_odds(backward.follows) / 4,
        "rewrite follows": log_odds(forward.follows) / 4,
        "contradicts": log_odds(max(backward.contradicts, forward.contradicts)) / 4,
    }


def _evidence(both: Accounts, kind: str, found: Finding) -> Features:
    """On what a rule has found."""
    gaps = {term.gap for term in found.terms} - {-1}
    senses = ["number" if term.sort == "number" else term.says or "word" for term in found.terms]
    features: Features = {"rule": 1, f"{kind}: {found.clue}": 1, f"{kind}: {found.clue} {' '.join(senses)}": 1}
    features["set wording"] = found.clue in _SET_WORDING
    features["rule: gap"] = log1p(sum(len(side) for gap in gaps for side in both.gaps[gap])) - 1.5 if gaps else 0
    if found.clue in ("lost", "added") and found.terms:
        term, other = found.terms[0], both.rewrite if found.clue == "lost" else both.source
        for group in ("rule", kind):
            features[f"{group}: said elsewhere"] = term.says in other.said
            features[f"{group}: implied elsewhere"] = term.says in other.senses
        features[f"{kind}: {found.clue} “{term.key if term.sort == 'cue' else term.sort}”"] = 1
        features[f"{kind}: command"] = house_style.became_command(both, found)
    return features


def hearing(both: Accounts) -> list[tuple[Rule, Finding, Features]]:
    """The rules' findings that house style does not explain, then the leads, with the evidence on each."""
    both.excused = house_style.addressed(both)
    found = [(rule.kind, one) for rule in RULES if rule.kind != "standalone" for one in rule.find(both)]
    # Content words are weighed one by one, as leads.
    found = [(kind, one) for kind, one in found if kind not in ABOUT_WORDS or one.clue in _SET_WORDING]
    covered = {(kind, term) for kind, one in found for term in one.terms}
    heard = [
        (kind, one, _evidence(both, kind, one))
        for kind, one in found
        if not house_style.excuses(both, both.excused, kind, one)
    ]
    heard += [(kind, one, own) for kind, one, own in leads(both) if not any((kind, t) in covered for t in one.terms)]
    whole, rules = _whole(both), {rule.kind: rule for rule in RULES}
    return [
        (rules[kind], one, whole | {f"{_group(kind, one)}: {name}": whole[name] for name in whole} | features)
        for kind, one, features in heard
    ]


def _group(kind: str, found: Finding) -> str:
    return f"{kind} lead" if found.clue == LEAD else kind


def _same_words(lead: Finding, other: Finding) -> bool:
    spans = [span for span in (other.old, other.new) if span is not None]
    return any(
        term.token.doc is span.doc and span.start <= term.token.i < span.end for term in lead.terms for span in spans
    )


def upheld(both: Accounts, *, every_split: bool) -> list[tuple[Rule, Finding, float]]:
    """The findings to report, each with its chance. `every_split` keeps all that the split test finds."""
    weighed = [(rule, found, judge().chance(features)) for rule, found, features in hearing(both)]
    kept: list[tuple[Rule, Finding, float]] = []
    # A lead counts only where no rule or likelier lead has spoken, and doubt of the whole only where nothing has.
    for rule, found, chance in sorted(weighed, key=lambda one: (one[0] is entailed, one[1].clue == LEAD, -one[2])):
        said = bool(kept) if rule is entailed else found.clue == LEAD and any(_same_words(found, k[1]) for k in kept)
        required = every_split and (rule is splits or found.clue == "untied")
        if required or (chance >= judge().limit and not said):
            kept.append((rule, found, chance))
    return sorted(kept, key=lambda one: RULES.index(one[0]))
