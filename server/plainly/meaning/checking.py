"""Running the rules: on one parsed sentence for the pipeline, or with the entailment model on anyone's texts."""

from collections.abc import Collection, Iterator, Sequence

from plainly.core.errors import InputError, TooLarge
from plainly.core.reading import Reading
from plainly.meaning import house_style
from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding
from plainly.meaning.entailment import Claim, infer
from plainly.meaning.evidence import claims
from plainly.meaning.judge import upheld
from plainly.meaning.pieces import aligned_pieces
from plainly.meaning.rule import Rule
from plainly.meaning.rules import RULES
from plainly.meaning.rules.conditions import standalone as standalone_rule
from plainly.meaning.rules.splitting import splits
from plainly.meaning.splits.conditions import untied
from plainly.meaning.traced import Traced
from plainly.meaning.verdict import Certainty, Reason, Verdict
from plainly.parsing import Doc, parse_all

KINDS = tuple(rule.kind for rule in RULES)
MAX_CHARACTERS = 30_000
MAX_PIECE_TOKENS = 600
"""Aligning takes more than linear time, so it has a bound."""
SURE, PROBABLE = 0.85, 0.6
"""The judge's chances from which a reason is called so."""
_HEDGES = {"probable": "probably ", "possible": "possibly "}


def _too_long(source: Traced) -> Reason:
    return Reason(
        "length",
        f"Too long to check in full: the passage that starts “{source.text[:60]}…” could not be matched with its "
        "rewrite in short enough pieces. Check it a few sentences at a time.",
        "possible",
        source.span(0, len(source.text)) if source.text else None,
    )


def _reason(rule: Rule, found: Finding, source: Traced, rewrite: Traced, certainty: Certainty | None) -> Reason:
    old, new = (
        text.span(words.start_char, words.end_char) if words else None
        for text, words in ((source, found.old), (rewrite, found.new))
    )
    headline = rule.headline.format(_HEDGES.get(certainty or "", ""))
    return Reason(rule.kind, f"{headline}: {found.detail}", certainty, old, new)


def check_rules(source: Doc, rewrite: Doc, kinds: Collection[str] = KINDS) -> list[Reason]:
    """What the rules of `kinds` find wrong with `rewrite`. The entailment model is not asked."""
    if unknown := set(kinds) - set(KINDS):
        raise InputError(f"Unknown kind of check: {', '.join(sorted(unknown))}. Choose from {', '.join(KINDS)}.")
    if source.text == rewrite.text:
        return []
    if max(len(source), len(rewrite)) > MAX_PIECE_TOKENS:
        return [_too_long(Traced.of(source.text))]
    both, texts = Accounts(source, rewrite), (Traced.of(source.text), Traced.of(rewrite.text))
    chosen = (rule for rule in RULES if rule.kind in kinds)
    return list(dict.fromkeys(_reason(rule, found, *texts, None) for rule in chosen for found in rule.find(both)))


def split_faults(source: Doc, rewrite: Doc) -> list[str]:
    """What is wrong with the way `rewrite` splits the sentence `source`. Empty if nothing is, or if it is not split."""
    both = Accounts(source, rewrite)
    found = (*splits.find(both), *untied(both), *standalone_rule.find(both))
    return list(dict.fromkeys(each.detail[0].upper() + each.detail[1:] for each in found))


def _validate(text: str, name: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(
            f"The {name} has more than {MAX_CHARACTERS:,} characters, which is the limit. Check it in parts."
        )
    if not Reading(text).text.strip():
        raise InputError(f"The {name} is empty.")


def _read(compared: list[Accounts]) -> None:
    """Has the entailment model read each pair of passages, and each probe, both ways."""
    whole = [claims(both, both.suspects) for both in compared]
    probes = [
        {place: (Claim(*probe), Claim(*probe[::-1])) for place in both.places if (probe := place.probe)}
        for both in compared
    ]
    asked = [claim for some in (*whole, *(pair for some in probes for pair in some.values())) for claim in some]
    answers = {claim: answer for claim, answer in zip(asked, infer(asked), strict=True) if answer}
    for both, (backward, forward), own in zip(compared, whole, probes, strict=True):
        if backward in answers and forward in answers:
            both.inferences = answers[backward], answers[forward]
            both.probes = {place: [answers[claim] for claim in pair] for place, pair in own.items()}


def examined(pairs: Sequence[tuple[str, str]]) -> list[list[tuple[Traced, Traced, Accounts | None]]]:
    """The passages of each pair that differ, compared and read by the entailment model unless they are too long."""
    pieces = [
        [(old, new) for old, new in aligned_pieces(*house_style.restated(*pair)) if old.text != new.text]
        for pair in pairs
    ]
    changed = list({(old.text, new.text): None for some in pieces for old, new in some})
    texts = list({text: None for piece in changed for text in piece})
    docs = dict(zip(texts, parse_all(texts), strict=True))
    short = [piece for piece in changed if all(len(docs[text]) <= MAX_PIECE_TOKENS for text in piece)]
    compared = {(old, new): Accounts(docs[old], docs[new]) for old, new in short}
    _read(list(compared.values()))
    return [[(old, new, compared.get((old.text, new.text))) for old, new in some] for some in pieces]


def _weighed(source: Traced, rewrite: Traced, both: Accounts | None, standalone: bool) -> Iterator[Reason]:
    if both is None or both.inferences is None:
        yield _too_long(source)
        return
    for rule, found, chance in upheld(both, every_split=standalone):
        certainty: Certainty = "sure" if chance >= SURE else "probable" if chance >= PROBABLE else "possible"
        yield _reason(rule, found, source, rewrite, certainty)
    if standalone:
        yield from (_reason(standalone_rule, found, source, rewrite, "sure") for found in standalone_rule.find(both))


def check_all(pairs: Sequence[tuple[str, str]], *, standalone: bool = False) -> list[Verdict]:
    """`check` for many pairs of source and rewrite, which is faster than one at a time."""
    for source, rewrite in pairs:
        _validate(source, "source")
        _validate(rewrite, "rewrite")
    found = ({reason: None for piece in some for reason in _weighed(*piece, standalone)} for some in examined(pairs))
    return [Verdict(not reasons, list(reasons)) for reasons in found]


def check(source: str, rewrite: str, *, standalone: bool = False) -> Verdict:
    """Whether `rewrite` says what `source` says. With `standalone`, a condition must also stay in the same sentence
    as its result, so that each sentence is true for a reader who stops there."""
    return check_all([(source, rewrite)], standalone=standalone)[0]
