"""Deciding what to leave alone, and saying why."""

import re

import py3langid
from wordfreq import zipf_frequency

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult

MAX_BLOCK_CHARACTERS = 20_000
MAX_SENTENCE_WORDS = 120
MAX_SENTENCE_CHARACTERS = 1_000

_WORD = re.compile(r"(?<![\w./@-])[^\W\d_]+(?:['’-][^\W\d_]+)*(?![\w/@]|\.\w)")
_CODE = re.compile(r"[{}<>=\\|^~`]")
_EVERYDAY_ZIPF = 4.3
_KNOWN_ZIPF = 2.7
_SURE_ENGLISH_SHARE = 0.7
_FEW_WORDS = 8
_ACRONYM = re.compile("[A-Z]{1,5}s?")
_LATIN_LETTER = re.compile("[A-Za-z]")
_ENGLISH_SMALL_WORDS = frozenset({"the", "and", "with", "your", "you", "from"})
# Common enough in English text, in names and loans, to pass for English.
_FOREIGN_SMALL_WORDS = re.compile(
    r"(?i:l[ae]s?|de[lmnrs]?|du|et|est|vous|nous|une?|au|sur|el|los|en|una|su|para|por|con|que|und|das|ist|sie|"
    r"di|il|da|het|een|y|yr|yn|ar|eich|agus|na|sa|ng|nie|se)"
)


def skip_reason(block: Block) -> str | None:
    """ "too_long", "not_prose" or "not_english" for a block that must come back unchanged."""
    if block.lang and block.lang.replace("_", "-").partition("-")[0].lower() not in ("en", "eng"):
        return "not_english"
    text = Reading(block.text).text
    if len(text) > MAX_BLOCK_CHARACTERS:
        return "too_long"
    if not any(_WORD.search(Reading(run.text).text) for run in block.runs if not run.locked):
        return "not_prose"
    return _unreadable(text.strip())


def sentence_skip_reason(text: str) -> str | None:
    if len(text) > MAX_SENTENCE_CHARACTERS or len(text.split()) > MAX_SENTENCE_WORDS:
        return "too_long"
    return _unreadable(text)


def skip_cause(result: BlockResult) -> str | None:
    """Why a block, or every sentence in it, was left as it was, in words for its reader."""
    reasons = {sentence.skipped for sentence in result.sentences}
    reason = result.skipped or (reasons.pop() if len(reasons) == 1 else None)
    text = result.source.text
    if reason == "too_long":
        return "too long for one paragraph" if result.skipped else "too long for one sentence"
    if reason == "not_prose" and _CODE.search(text):
        return "code or symbols"
    if reason == "not_prose" and sum(map(str.isdigit, text)) * 2 >= sum(map(str.isalpha, text)):
        return "mostly numbers"
    return {"not_english": "not in English", "not_prose": "not a sentence"}.get(reason or "")


def _unreadable(text: str) -> str | None:
    words = _WORD.findall(text)
    if len(_CODE.findall(text)) * 5 >= len(words) + 5:
        return "not_prose"
    if _foreign(text, words):
        return "not_english"
    enough = sum(len(word) > 1 or word in "aI" for word in words) >= (2 if text.endswith((".", "?", "!")) else 3)
    lower_case = any(word[0].islower() for word in words)
    return None if enough and lower_case else "not_prose"


def _foreign(text: str, words: list[str]) -> bool:
    """Language identifiers misread short English full of Latin words, so common English words overrule them."""
    plain = [word for word in words[:200] if not word[0].isupper()] or words[:200]
    everyday = sum(zipf_frequency(word, "en") >= _EVERYDAY_ZIPF and len(word) > 2 for word in plain)
    known = sum(zipf_frequency(word, "en") >= 2.5 for word in plain)
    if not plain or everyday >= _SURE_ENGLISH_SHARE * len(plain) or (known == len(plain) and everyday * 3 >= known):
        return False
    if len(plain) < _FEW_WORDS and not _look_foreign(words):
        return False
    return py3langid.classify(text[:1000])[0] != "en"


def _look_foreign(words: list[str]) -> bool:
    """A few words tell an identifier too little: one rare word among English ones, or an acronym, is no sign."""
    spelt = [word.replace("’", "'") for word in words[:200] if not _ACRONYM.fullmatch(word)]
    if any(len(word) > 1 and not _LATIN_LETTER.search(word) for word in spelt):
        return True
    if _ENGLISH_SMALL_WORDS.intersection(spelt):
        return False
    odd = sum(
        not word.isascii() or bool(_FOREIGN_SMALL_WORDS.fullmatch(word)) or zipf_frequency(word, "en") < _KNOWN_ZIPF
        for word in spelt
    )
    if len(spelt) <= 2:
        return odd == len(spelt) and not "".join(spelt).isascii()
    return odd >= max(2, 0.4 * len(spelt))
