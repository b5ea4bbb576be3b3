"""Running the rules: on one parsed sentence for the pipeline, or with the entailment model on anyone's texts."""

from collections.abc import Collection, Sequence

from plainly.core.errors import InputError, TooLarge
from plainly.core.reading import Reading
from plainly.meaning.accounting import Accounts
from plainly.meaning.entailment import infer
from plainly.meaning.evidence import claims
from plainly.meaning.pieces import aligned_pieces
from plainly.meaning.rules import RULES
from plainly.meaning.rules.conditions import standalone as standalone_rule
from plainly.meaning.rules.splitting import splits
from plainly.meaning.splits.conditions import untied
from plainly.meaning.verdict import Reason, Verdict
from plainly.parsing import Doc, parse_all

KINDS = tuple(rule.kind for rule in RULES)
MAX_CHARACTERS = 30_000
MAX_PIECE_TOKENS = 600
"""Aligning takes more than linear time, so it has a bound."""


def _too_long(source: str) -> Reason:
    return Reason(
        "length",
        f"Too long to check in full: the passage that starts “{source[:60]}…” could not be matched with its rewrite "
        "in short enough pieces. Check it a few sentences at a time.",
    )


def _reasons(both: Accounts, kinds: Collection[str]) -> list[Reason]:
    chosen = (rule for rule in RULES if rule.kind in kinds)
    return [
        Reason(rule.kind, f"{rule.headline.format('')}: {found.detail}") for rule in chosen for found in rule.find(both)
    ]


def check_rules(source: Doc, rewrite: Doc, kinds: Collection[str] = KINDS) -> list[Reason]:
    """What the rules of `kinds` find wrong with `rewrite`. The entailment model is not asked."""
    if unknown := set(kinds) - set(KINDS):
        raise InputError(f"Unknown kind of check: {', '.join(sorted(unknown))}. Choose from {', '.join(KINDS)}.")
    if source.text == rewrite.text:
        return []
    if max(len(source), len(rewrite)) > MAX_PIECE_TOKENS:
        return [_too_long(source.text)]
    return list(dict.fromkeys(_reasons(Accounts(source, rewrite), kinds)))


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


def check_all(pairs: Sequence[tuple[str, str]], *, standalone: bool = False) -> list[Verdict]:
    """`check` for many pairs of source and rewrite, which is faster than one at a time."""
    for source, rewrite in pairs:
        _validate(source, "source")
        _validate(rewrite, "rewrite")
    pieces = [aligned_pieces(source, rewrite) for source, rewrite in pairs]
    changed = list({(old, new): None for some in pieces for old, new in some if old != new})
    texts = list({text: None for piece in changed for text in piece})
    docs = dict(zip(texts, parse_all(texts), strict=True))
    short = [piece for piece in changed if all(len(docs[text]) <= MAX_PIECE_TOKENS for text in piece)]
    cases = {(old, new): Accounts(docs[old], docs[new]) for old, new in short}
    answers = infer([claim for case in cases.values() for claim in claims(case, case.suspects)])
    for case, backward, forward in zip(cases.values(), answers[::2], answers[1::2], strict=True):
        case.inferences = (backward, forward) if backward and forward else None

    kinds = [kind for kind in KINDS if standalone or kind != "standalone"]
    found = {piece: _reasons(case, kinds) for piece, case in cases.items()}
    for piece in changed:
        if piece not in cases or cases[piece].inferences is None:
            found.setdefault(piece, []).append(_too_long(piece[0]))
    reasons = (list(dict.fromkeys(reason for piece in some for reason in found.get(piece, ()))) for some in pieces)
    return [Verdict(not some, some) for some in reasons]


def check(source: str, rewrite: str, *, standalone: bool = False) -> Verdict:
    """Whether `rewrite` says what `source` says. With `standalone`, a condition must also stay in the same sentence
    as its result, so that each sentence is true for a reader who stops there."""
    return check_all([(source, rewrite)], standalone=standalone)[0]
