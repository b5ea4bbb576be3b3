"""Planting one mistake in a faithful rewrite: in its small words, or in who does what."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from plainly.lab.training.pairs import records
from plainly.meaning import house_style
from plainly.parsing import Doc, parse, parse_all

REWORDED = 12
"""How many words must differ for a pair to be like a free rewrite."""
TRIES = 5
_AMOUNT = r"(?= [£$]?\d)"
# For each kind of mistake: a pattern, and what may wrongly take its place.
_SWAPS = {
    "number": {
        r"\d+": "3|12|45|200",
        r"days?": "weeks|months",
        r"months?|weeks?": "years|days",
        r"years?": "months",
        r"(?:working|business|calendar) (?=days)": "",
    },
    "bound": {
        "before": "after",
        "after|until": "before",
        "within": "after|at least",
        f"(?:at least|more than|over|less than|under|up to){_AMOUNT}": "at least|more than|less than|up to|exactly|",
        "or more|or over|or older": "or less|",
        "or less|or under": "or more|",
        r"by(?= \d)": "after|on",
        r"(?<=\b(?:of|is|be) )(?=\d)": "over |at least |below |up to ",
    },
    "negation": {
        "not ": "",
        "cannot": "can",
        "without": "with",
        "no": "a|some",
        "still": "no longer|not",
        "(?<=must )(?!not)|(?<=will )(?!not)|(?<=should )(?!not)|(?<= is )(?!not)|(?<= are )(?!not)": "not ",
        "can": "cannot",
        r"(?<=[Ii]f you )(?=get|have|need|pay|live|want)": "do not ",
    },
    "force": {
        "must|needs? to|have to": "can|should|may",
        "should": "must|can",
        "may|might|could": "will|must",
        "can": "must|will|should",
        "will": "may|might|could",
        "do(?:es)? not (?:have|need) to": "must not|cannot",
        "usually|normally|generally|often|sometimes": "always|",
        "(?:in (?:some|most) cases|usually|generally), ": "",
        "(?:is|are) likely to|may be able to": "will",
    },
    "logic": {
        "and": "or",
        "or": "and",
        "only": "|also|partly|mainly",
        "all|any|every|each": "some|most",
        "both": "either",
        "either": "both",
        "some|certain|most|many": "all|any",
        "(?<=can )(?!only)|(?<=will )(?!only)": "only ",
    },
    "condition": {
        "if": "unless|even if|because|whether or not|even though",
        "unless": "if|even if|when|because",
        "as long as": "and|even if|unless",
        "except": "including|and",
        "when": "unless|before|even if",
        "even if": "only if|unless",
        r"if [^,.:\n]+, ": "",
        r"(?<=\w) (?:if|unless|as long as|when) [^,.:\n]+(?=\.)": "",
    },
    "role": {"you(?= must| will| can| should| may)": "we|your employer|they", "we": "you|they", "us": "them|your bank"},
}
_PARTIES = {"nsubj", "nsubjpass", "dobj", "pobj", "dative"}
_ACTORS = re.compile(r"\w+(?:[ae]nt|ee|er|or|ian)|person|court|school|council|authority|child|landlord|state|agency")


def _small_word(text: str, kind: str, random: Random) -> str | None:
    found = [
        (match, new)
        for pattern, wrong in _SWAPS[kind].items()
        for match in re.finditer(rf"\b(?:{pattern})\b", text, re.IGNORECASE)
        for new in [random.choice(wrong.split("|"))]
        if new != match[0].lower()
    ]
    if not found:
        return None
    match, new = random.choice(found)
    rest = (new + text[match.end() :]).lstrip(" " * (not new and match[0][:1] != " "))
    return text[: match.start()] + (rest[:1].upper() + rest[1:] if match[0][:1].isupper() else rest)


def _parties_exchanged(doc: Doc, random: Random) -> str | None:
    """Two parties change places, or one takes the other's."""
    nouns = [t for t in doc if t.dep_ in _PARTIES and (t.ent_type_ == "ORG" or _ACTORS.fullmatch(t.lemma_.lower()))]
    names = [doc[min([t.i, *(left.i for left in t.lefts if left.dep_ == "compound")]) : t.i + 1] for t in nouns]
    pairs = [(a, b) for a in names for b in names if a.end <= b.start and a.root.lemma_ != b.root.lemma_]
    pairs = [(a, b) for a, b in pairs if a.root.dep_ == "nsubj" and a.sent == b.sent]
    if not pairs:
        return None
    one, other = random.choice(pairs)
    text, second = doc.text, random.choice([one, one, other]).text
    return text[: one.start_char] + other.text + text[one.end_char : other.start_char] + second + text[other.end_char :]


def _with_mistake(rewrite: Doc, random: Random) -> str | None:
    kind = random.choice([*_SWAPS, "role"])
    exchanged = _parties_exchanged(rewrite, random) if kind == "role" else None
    return exchanged or _small_word(rewrite.text, kind, random)


def planted(data: Path, count: int, seed: int) -> Iterator[tuple[Doc, Doc, Doc]]:
    """Sources, their rewrites in the `easy` style, and those with one mistake. Left out are gov-plain's sources,
    which the word judges know, and those that the check is scored on."""
    random = Random(seed)
    scored = {row["source"] for path in data.glob("*-pairs/*.jsonl") for row in records(path)}
    rows = records(data / "easy" / "train.jsonl")
    rows = [row for row in rows if not row["origin"].startswith("gov-plain") and row["source"] not in scored]
    pairs = [(row["source"], row["easy"].replace(" • ", "\n- ").replace(" ¶ ", "\n\n")) for row in rows]
    pairs = [pair for pair in pairs if len(set(pair[0].split()) ^ set(pair[1].split())) >= REWORDED]
    restated = (house_style.restated(*pair) for pair in random.sample(pairs, min(count, len(pairs))))
    docs = parse_all(" ".join(text.text.split()) for pair in restated for text in pair)
    for source, rewrite in zip(docs[::2], docs[1::2], strict=True):
        if broken := next(filter(None, (_with_mistake(rewrite, random) for _ in range(TRIES))), None):
            yield source, rewrite, parse(broken)
