"""Deciding what to leave alone, and saying why."""

import re

import py3langid
from wordfreq import zipf_frequency

from plainly.core.blocks import Block
from plainly.core.reading import Reading

MAX_BLOCK_CHARACTERS = 20_000
MAX_SENTENCE_WORDS = 120
MAX_SENTENCE_CHARACTERS = 1_000

_WORD = re.compile(r"(?<![\w./@-])[^\W\d_]+(?:['’-][^\W\d_]+)*(?![\w/@]|\.\w)")
_CODE = re.compile(r"[{}<>=\\|^~`]")
_EVERYDAY_ZIPF = 4.3
_SURE_ENGLISH_SHARE = 0.7


def skip_reason(block: Block) -> str | None:
    """ "too_long", "not_prose" or "not_english" for a block that must come back unchanged."""
    if block.lang and block.lang.replace("_", "-").partition("-")[0].lower() not in ("en", "eng"):
        return "not_english"
    text = Reading(block.text).text
    if len(text) > MAX_BLOCK_CHARACTERS:
        return "too_long"
    if not any(_WORD.search(run.text) for run in block.runs if not run.locked):
        return "not_prose"
    return _unreadable(text.strip())


def sentence_skip_reason(text: str) -> str | None:
    if len(text) > MAX_SENTENCE_CHARACTERS or len(text.split()) > MAX_SENTENCE_WORDS:
        return "too_long"
    return _unreadable(text)


def _unreadable(text: str) -> str | None:
    words = _WORD.findall(text)
    if len(_CODE.findall(text)) * 5 >= len(words) + 5:
        return "not_prose"
    if _foreign(text, words):
        return "not_english"
    enough = len(words) >= (2 if text.endswith((".", "?", "!")) else 3)
    lower_case = any(word[0].islower() for word in words)
    return None if enough and lower_case else "not_prose"


def _foreign(text: str, words: list[str]) -> bool:
    """Language identifiers misread short English full of Latin words, so common English words overrule them."""
    plain = [word for word in words[:200] if not word[0].isupper()] or words[:200]
    everyday = sum(zipf_frequency(word, "en") >= _EVERYDAY_ZIPF and len(word) > 2 for word in plain)
    known = sum(zipf_frequency(word, "en") >= 2.5 for word in plain)
    if not plain or everyday >= _SURE_ENGLISH_SHARE * len(plain) or (known == len(plain) and everyday * 3 >= known):
        return False
    return py3langid.classify(text[:1000])[0] != "en"
