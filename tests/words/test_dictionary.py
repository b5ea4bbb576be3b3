"""The dictionary's rows and their translations, as data."""

import re
from collections import Counter

from plainly.core.profiles import first_languages
from plainly.words import countries, dictionary, lexicon
from plainly.words.forms import lemmas

SENSES = dictionary.senses()
PARTS_OF_SPEECH = {"n", "v", "adj", "adv", "prep", "conj", "name", "abbr", "phrase"}


def key(sense):
    return sense.headword, sense.pos, sense.meaning


def test_rows_are_well_formed_and_listed_once():
    assert len({sense.headword.lower() for sense in SENSES}) >= 6000
    assert [each for each, count in Counter(map(key, SENSES)).items() if count > 1] == []
    assert [
        sense
        for sense in SENSES
        if sense.pos not in PARTS_OF_SPEECH
        or not {*sense.region.split(",")} <= {"", *countries.NAMES}
        or not 0 < len(sense.meaning.split()) <= 7
        or not sense.example
        or sense.kind not in ("", "term", "rare")
        or (sense.kind == "rare" and not sense.cues)
        or (sense.kind and sense.easier)
    ] == []


def test_meanings_hold_no_amounts_that_could_change():
    assert [sense for sense in SENSES if re.search(r"[£$€]\d|\d%", sense.meaning + sense.fuller)] == []


def test_meanings_use_words_up_to_b1():
    """By the shipped model's CEFR level, which is within half a level of CEFR-J's for the words that it lists."""
    used = {word for sense in SENSES for word in re.findall(r"\b[a-z]+\b", sense.meaning)}
    levels = {word: min(lexicon.shipped().level_and_rating(form)[0] for form in lemmas(word)) for word in used}
    assert {word: level for word, level in levels.items() if level > 3.6 and len(word) > 1} == {}


def test_every_headword_is_found_whole():
    def is_found(sense):
        matches = dictionary.find(f"Ask about {sense.headword} today.")
        return any(entry.sense == sense for match in matches for entry in match.entries if match.start == 10)

    assert [sense.headword for sense in SENSES if not is_found(sense)] == []


def test_every_translation_names_a_sense_in_every_language():
    translated = dictionary.translations()
    assert translated.keys() - set(map(key, SENSES)) == set()
    assert [sense for sense, row in translated.items() if row.keys() != first_languages().keys()] == []
    for language, script in (("uk", "[а-яіїє]"), ("ar", "[\u0620-\u064a]"), ("zh", "[\u4e00-\u9fff]")):
        assert sum(bool(re.search(script, row[language])) for row in translated.values()) > 0.95 * len(translated)
