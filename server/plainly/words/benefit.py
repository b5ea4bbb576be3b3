"""Whether an edit helps one reader. This is what makes profiles differ; it says nothing about meaning."""

from collections import Counter
from functools import lru_cache

from plainly.core.profiles import Profile
from plainly.words import lexicon, table
from plainly.words.abbreviations import spells_out
from plainly.words.cognates import is_cognate
from plainly.words.forms import PREPOSITIONS, lemmas
from plainly.words.matching import PhraseIndex, words_of
from plainly.words.reader import Reader, reader_of

SMALL = 0.15
"""The gain from tidying that makes no word easier."""
_PHRASE_BURDEN = {"idiom": 1.0, "figurative": 1.0, "phrasal": 0.6, "connective": 0.5, "wordy": 0.4, "formal": 0.3}
_ARTICLES = frozenset({"a", "an", "the"})


def gain(original: str, replacement: str, profile: Profile) -> float:
    """About 1 for a hard word made easy; 0 or less when the edit does not help this reader."""
    return _gain(original.strip(), replacement.strip(), reader_of(profile))


@lru_cache(maxsize=20_000)
def _gain(original: str, replacement: str, reader: Reader) -> float:
    old, new = words_of(original), words_of(replacement)
    if old == new:
        return 0.0
    if spells_out(original, replacement):
        wanted = reader.profile.abbreviations or reader.finds_hard(original)
        return 0.8 if wanted and not reader.knows(original) else 0.0
    lost, added = list((Counter(old) - Counter(new)).elements()), list((Counter(new) - Counter(old)).elements())
    marked = _count(reader.hard_phrases, original) - _count(reader.hard_phrases, replacement)
    if marked < 0 or any(reader.finds_hard(word) and not lemmas(word) & set(old) for word in added):
        return -1.0
    if marked > 0 or any(reader.finds_hard(word) and not lemmas(word) & set(new) for word in lost):
        return 1.5
    if _takes_known(original, replacement, lost, reader):
        return 0.0
    if _harder_to_decode(lost, added, reader):
        return -0.5

    eased = _total(lost, reader) - _total(added, reader)
    eased += _phrase_burden(original, replacement, reader) - _phrase_burden(replacement, original, reader)
    step = _hardest(lost) - _hardest(added)
    if eased > 0:
        # Among "anyone" are weaker readers, who gain from each level that the word falls.
        return min(1.5, eased + ("official" in reader.barriers) * max(0.0, step) / 3)
    if "string" in reader.barriers and _unpacks_string(old, new):
        return 0.5
    if not _all_cognates(lost, reader) and eased > -0.5:
        # A profile for anyone takes any everyday wording that is not clearly harder.
        if "official" in reader.barriers and (step >= -1 or _hardest(added) <= 2.5):
            return SMALL + max(0.0, step) / 4
        if "formal" in reader.barriers and eased == 0 and step >= 0.5:
            return step / 4
    if eased == 0 and "wordy" in reader.barriers and len(new) < len(old) and step >= -0.5:
        return SMALL
    return eased


def _count(phrases: PhraseIndex[str], text: str) -> int:
    return sum(1 for _ in phrases.find(text))


def _takes_known(original: str, replacement: str, lost: list[str], reader: Reader) -> bool:
    if _count(reader.known_phrases, original) > _count(reader.known_phrases, replacement):
        return True
    return any(map(reader.knows, lost)) and not any(map(reader.burden, lost))


def _harder_to_decode(lost: list[str], added: list[str], reader: Reader) -> bool:
    if "confusable" not in reader.barriers or not added:
        return False
    longest_lost, longest_added = (max(map(len, words), default=0) for words in (lost, added))
    longer = longest_added > max(longest_lost, 4) and len("".join(added)) >= len("".join(lost))
    return longer or any(map(reader.confuses, added))


def _total(words: list[str], reader: Reader) -> float:
    """The hardest word counts in full, the others by half."""
    burdens = [reader.burden(word) for word in words]
    return (sum(burdens) + max(burdens, default=0)) / 2


def _hardest(words: list[str]) -> float:
    return max((lexicon.level(word) for word in words if word.isalpha()), default=1.0)


def _phrase_burden(text: str, other: str, reader: Reader) -> float:
    """What the listed phrases that are in `text`, but not in `other`, cost the reader beyond their words."""
    kept = {row.phrase for match in table.index().find(other) for row in match.entries}
    rows = [row for match in table.index().find(text) for row in match.entries if row.phrase not in kept]
    # "As" and "since" have many uses; only their listed replacements show that this one was a linking word.
    rows = [row for row in rows if row.pos != "CONJ" or other.lower() in row.plain]
    rows = [row for row in rows if row.kind in reader.barriers and not reader.knows(row.phrase)]
    if language := reader.profile.first_language:
        rows = [row for row in rows if row.kind != "formal" or not is_cognate(row.phrase, language)]
    return max((_PHRASE_BURDEN[row.kind] for row in rows), default=0.0)


def _unpacks_string(old: list[str], new: list[str]) -> bool:
    content = [word for word in new if word not in PREPOSITIONS | _ARTICLES]
    return len(new) > len(old) > 2 and sorted(content) == sorted(word for word in old if word not in _ARTICLES)


def _all_cognates(words: list[str], reader: Reader) -> bool:
    language = reader.profile.first_language
    return bool(language and words and all(is_cognate(word, language) for word in words))
