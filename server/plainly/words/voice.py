"""Wording a meaning for who does what: "you were overpaid" does not mean that you "pay too much"."""

import re
from itertools import takewhile

from plainly.parsing import Span
from plainly.words.forms import PREPOSITIONS, lemmas_by_pos, spellings

_CLAUSES = re.compile(r"([,;] (?:or |and )?)")
_OBJECT = ("someone", "something")
_MANNER = frozenset({"back", "out", "up", "down", "off", "away", "over", "together", "again", "too", "much", "safe"})
_NO_PASSIVE = frozenset({"be", "become", "come", "go", "happen", "have", "get", "let", "stay", "seem", "succeed"})
_GIVING = ("give", "tell", "pay", "send")
_OURS = ("your", "my", "our", "its")
_THEY = {"you": "they", "your": "their", "yours": "theirs", "yourself": "themselves"}
_AS_OBJECT = re.compile(
    r"\b(to|for|with|from|about|against|on|of|by|inside|around|near|\w+ing|(?:let|make|help|give|pay|tell|keep|stop|owe"
    r"|protect|allow|support|treat|lend)s?) you\b(?! (?:can|must|have|are|do|get|pay|own|owe)\b)"
)
_PLACING = re.compile(r"(?:take|put|move|change|turn|keep|treat|see|set) (?:to|into|as|from|by|\w+ly) |put in a ")


def is_someone_elses(span: Span) -> bool:
    """Whether the noun has an owner other than the reader: "their employer", "your child's employer"."""
    head = span.root.head if span.root.dep_ == "compound" else span.root
    return any(each.dep_ == "poss" and each.lower_ not in _OURS and each not in span for each in head.children)


def as_theirs(meaning: str) -> str:
    """ "They" takes the same verbs as "you"."""
    meaning = re.sub(_AS_OBJECT, r"\1 them", meaning)
    return re.sub(r"\byou(?:r|rs|rself)?\b", lambda found: _THEY[found[0]], meaning)


def as_passive(meaning: str) -> str:
    """With its verbs as participles. Unchanged where one has an object of its own, as in "lose blood"."""
    parts = _CLAUSES.split(meaning)
    parts[::2] = [" ".join(_turned(part.split())) for part in parts[::2]]
    return "".join(parts) if all(parts) and not re.search(r"\byour?\b", meaning) else meaning


def _turned(words: list[str]) -> list[str]:
    """No words, if these have no passive."""
    place = int(len(words) > 1 and _is_adverb(words[0]))
    verb, rest = words[place], words[place + 1 :]
    if verb in _NO_PASSIVE or verb not in lemmas_by_pos(verb).get("VERB", ()):
        return []
    had_object = bool(rest) and rest[0] in _OBJECT
    turned, rest = [*words[:place], spellings(verb, "VBN")[0]], rest[had_object:]
    manner = list(takewhile(lambda word: word in _MANNER or word in PREPOSITIONS or _is_adverb(word), rest))
    after = rest[len(manner) :]
    if after[:1] in (["or"], ["and"]) and after[1:]:
        return [*turned, *manner, after[0], *other] if (other := _turned(after[1:])) else []
    result = verb == "make" and all("ADJ" in lemmas_by_pos(word) for word in rest[::2]) and rest[1:2] in ([], ["or"])
    goes_on = (had_object and (verb in _GIVING or manner)) or _PLACING.match(" ".join([verb, *rest]))
    return [*turned, *rest] if not after or goes_on or (result and rest != ["sure"]) else []


def _is_adverb(word: str) -> bool:
    return word == "not" or (word.endswith("ly") and "VERB" not in lemmas_by_pos(word))
