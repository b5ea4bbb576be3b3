"""The learner's dictionary: its senses, their translations, and where its headwords stand in a text."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from plainly.core.resources import DATA
from plainly.runtime.cache import loaded_once
from plainly.words.forms import VERB_TAGS, inflections, lemmas, spellings
from plainly.words.matching import Match, key_of

_TAGS = {"n": ("NNS",), "name": ("NNS",), "v": VERB_TAGS}
_LONGEST_TERM = 8
_CHUNK = re.compile(r"\S+")
_ADDRESS = re.compile(r"@|://|www\.|[_=]|\w\.[a-z]{2}|^\W*/|/.*[/\d].*/")
_PART = re.compile(r"(?<= \()[A-Z][a-z]+\)|\w+(?:[&.]\w+|['’](?!s\b)\w+|\(\w\))*")
_OTHER_SPELLINGS = (
    (re.compile(r"(?<=\w\w[iy])z(?=e|ing|a)"), "s"),
    (re.compile(r"(?<=\w{3})our"), "or"),
    (re.compile(r"(?<=[cfn]en)s(?=e)"), "c"),
    (re.compile(r"(?<=\w{3}l)l(?=ed|ing|er|or|ment)"), ""),
    (re.compile(r"(?<=\w{3})(?:ae|oe)(?=\w{3})"), "e"),
)
_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("d", ""), ("ied", "y"), ("ing", ""), ("ing", "e"))
_NOUN_ENDING = re.compile(r"(?:en(?=ce|cy)|an(?=ce|cy))c[ey]$|(?:ion|ment|al|ility)$")


class Sense(NamedTuple):
    headword: str
    pos: str
    region: str
    meaning: str
    fuller: str
    example: str
    easier: str
    cues: str
    kind: str

    @property
    def is_term(self) -> bool:
        """A reader will meet it again on forms, or no other word is exact. It is explained, never replaced."""
        return self.kind == "term" or (self.pos == "n" and " " in self.headword and not self.easier)

    def is_used_in(self, countries: Collection[str]) -> bool:
        """With no country known, any sense may be meant."""
        return not self.region or not countries or any(country in self.region.split(",") for country in countries)

    @property
    def easier_words(self) -> list[str]:
        return [word.strip() for word in self.easier.split(",") if word]

    @property
    def long_form(self) -> str:
        return re.split(r"(?<!\b[A-Z])\.(?: |$)", self.fuller)[0] if self.pos == "abbr" else ""

    @property
    def definition(self) -> str:
        sentence = f"{self.meaning[0].upper()}{self.meaning[1:]}."
        if self.long_form:
            return f"Short for {self.long_form}. {self.fuller[len(self.long_form) + 2 :] or sentence}"
        # The fuller text sometimes says it all again, and sometimes only adds to the meaning.
        said = [word for word in self.meaning.lower().split() if len(word) > 3]
        repeats = 2 * sum(word[:5] in self.fuller.lower() for word in said) > len(said)
        return self.fuller if repeats else f"{sentence} {self.fuller}".strip()


class Entry(NamedTuple):
    """A sense, under one of the ways to write its headword."""

    sense: Sense
    variant: bool = False
    """Made from the headword, but with another part of speech: "habitually resident"."""


def _rows(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@loaded_once
def senses() -> list[Sense]:
    """A headword's commonest sense comes first."""
    return [Sense(*row) for path in sorted((DATA / "dictionary").glob("*.tsv")) for row in _rows(path)[1:]]


@loaded_once
def translations() -> dict[tuple[str, ...], dict[str, str]]:
    """By headword, part of speech and meaning, and then by language."""
    tables = map(_rows, (DATA / "translations").glob("*.tsv"))
    return {tuple(row[:3]): dict(zip(header[3:], row[3:], strict=True)) for header, *rows in tables for row in rows}


def translation(sense: Sense, language: str | None) -> str | None:
    translated = translations().get((sense.headword, sense.pos, sense.meaning), {}) if language else {}
    return translated.get(language or "") or None


def _plain(text: str) -> str:
    """Case, hyphens and apostrophes vary from page to page."""
    return key_of(text).replace("-", " ").replace("'s ", "s ").replace("s' ", "s ")


def _one_spelling(key: str) -> str:
    """The same for the British and the American spelling."""
    for spelling, other in _OTHER_SPELLINGS:
        key = spelling.sub(other, key)
    return key


@loaded_once
def _by_opening() -> dict[str, list[Sense]]:
    found = defaultdict(list)
    for sense in senses():
        found[_one_spelling(key_of(_PART.findall(sense.headword)[0]))].append(sense)
    return dict(found)


def _forms(sense: Sense) -> Iterator[tuple[str, bool]]:
    headword = key_of(sense.headword).rstrip(".")
    yield headword, False
    for tag in () if sense.pos == "name" and " " not in headword else _TAGS.get(sense.pos, ()):
        yield from ((form, False) for form in inflections(headword, tag))
    if sense.pos in ("abbr", "n") and not re.search("s$|[^aeiou]y$", sense.headword.rstrip(".")):
        yield f"{headword}s", False
    if sense.pos == "adj":
        yield from ((form, False) for tag in ("JJR", "JJS") for form in spellings(headword, tag))
    if sense.pos == "n" and len(words := headword.split()) == 2 and (ending := _NOUN_ENDING.search(words[1])):
        stem = words[1][: ending.start()]
        adverb = re.sub("le$", "", words[0]) + "ly"
        yield from ((f"{adverb} {stem}{other}", True) for other in ("ent", "ant", "ed", "d", "e", "le"))


@lru_cache(maxsize=20_000)
def _opening_with(word: str) -> dict[str, list[tuple[str, Entry]]]:
    """Every form of the headwords that may start with this word. Inflecting them all would slow the start."""
    stems = (word.removesuffix(ending) + stem for ending, stem in (*_ENDINGS, ("ly", ""), ("ly", "le")))
    found = defaultdict(list)
    for base in sorted({_one_spelling(base) for base in (*lemmas(word), *stems)}):
        for sense in _by_opening().get(base, ()):
            for form, variant in dict(_forms(sense)).items():
                found[_one_spelling(_plain(form))].append((_plain(form), Entry(sense, variant)))
    return dict(found)


def entries(phrase: str) -> list[Entry]:
    """The senses of a word or phrase in any of its forms. The other spelling's count only where this one has none."""
    opening, key = _PART.match(phrase), _plain(phrase)
    listed = _opening_with(key_of(opening[0])).get(_one_spelling(key), []) if opening else []
    spelt_so = {entry.sense.pos for form, entry in listed if form == key}
    return list(dict.fromkeys(entry for form, entry in listed if form == key or entry.sense.pos not in spelt_so))


def has_rival(sense: Sense) -> bool:
    """Whether another sense shares one of its forms, as "entitled" does with "entitle"."""
    return any(entry.sense != sense for form, _ in _forms(sense) for entry in entries(form))


def find(text: str) -> Iterator[Match[Entry]]:
    """Every headword in the text, from left to right, but none inside an address."""
    chunks = (chunk for chunk in _CHUNK.finditer(text) if not _ADDRESS.search(chunk[0]))
    parts = [part.span() for chunk in chunks for part in _PART.finditer(text, *chunk.span())]
    for index, (start, first_end) in enumerate(parts):
        longest = max(map(len, _opening_with(key_of(text[start:first_end]))), default=0)
        for _, end in parts[index : index + _LONGEST_TERM] if longest else ():
            if end - start <= longest + _LONGEST_TERM and (found := entries(text[start:end])):
                yield Match(start, end, found)
