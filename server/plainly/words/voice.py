"""A verb's meaning beside a passive: "you were overpaid" does not mean that you "pay too much"."""

import re

from plainly.words.forms import PREPOSITIONS, lemmas_by_pos, spellings

_CHOICES = re.compile(r"(,? (?:or|and) |[,;] )")
_OBJECT = ("someone", "something")
_MANNER = frozenset({"back", "out", "up", "down", "off", "away", "over", "together", "again", "too", "much", "safe"})
_NO_PASSIVE = frozenset({"be", "become", "come", "go", "happen", "have", "get", "let", "stay", "seem", "succeed"})
_GIVING = ("give", "tell", "pay", "send")


def as_passive(meaning: str) -> str:
    """With its verbs as participles. Unchanged where one has an object of its own, as in "lose blood"."""
    parts = _CHOICES.split(meaning)
    turned = [_turned(part.split(), last=part is parts[-1]) for part in parts[::2]]
    if not all(turned) or re.search(r"\byour?\b", meaning):
        return meaning
    parts[::2] = turned
    return "".join(parts)


def _turned(words: list[str], *, last: bool) -> str:
    """Only the last verb may bring a phrase, or "for a person or purpose" would seem to hold two."""
    place = int(len(words) > 1 and _is_adverb(words[0]))
    verb, rest = words[place], words[place + 1 :]
    if verb in _NO_PASSIVE or verb not in lemmas_by_pos(verb).get("VERB", ()):
        return ""
    had_object = bool(rest) and rest[0] in _OBJECT
    rest = rest[had_object:]
    bare = all(word in _MANNER or word in PREPOSITIONS or _is_adverb(word) for word in rest)
    result = verb == "make" and len(rest) == 1 and "ADJ" in lemmas_by_pos(rest[0]) and rest != ["sure"]
    if bare or result or (last and had_object and (verb in _GIVING or rest[0] in PREPOSITIONS)):
        return " ".join([*words[:place], spellings(verb, "VBN")[0], *rest])
    return ""


def _is_adverb(word: str) -> bool:
    return word == "not" or (word.endswith("ly") and "VERB" not in lemmas_by_pos(word))
