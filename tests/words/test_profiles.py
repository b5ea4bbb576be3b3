import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from plainly import words
from plainly.cli import main
from plainly.core.errors import InputError
from plainly.core.profiles import available, load_profile
from plainly.words.cognates import is_cognate
from plainly.words.reader import estimate_level, quiz_words, reader_of
from support.words import marks, rewrites


def helps(original, replacement, profile):
    return words.gain(original, replacement, load_profile(profile)) > 0


def test_the_ten_profiles_each_treat_one_text_in_their_own_way():
    sentences = [
        "Since the scheme is popular, we may call off a visit to tackle urgent repairs.",
        "Send your parking permit application in order to obtain sufficient space and make ends meet.",
        "We received the principal amount, and approval will commence.",
    ]
    results = {
        repr([(rewrites(sentence, profile), marks(sentence, profile)) for sentence in sentences])
        for profile in available()
    }
    assert len(results) == len(available()) == 10
    assert available()[0].name == "plain"


@pytest.mark.parametrize(
    ("original", "replacement", "helped", "not_helped"),
    [
        ("commence", "start", "l2-b2", "autism"),
        ("sufficient", "enough", "l2-b1", "l2-b2"),
        ("require", "need", "l2-a2", "l2-b1"),
        ("may", "can", "plain", "l2-b2"),
        ("call off", "cancel", "l2-b1", "dyslexia"),
        ("tackle", "deal with", "autism", {"base": "autism", "known": ["tackle"]}),
        ("Since", "Because", "l2-b2", "dyslexia"),
        ("information", "facts", "dyslexia", "l2-b1"),
        ("entire", "whole", "plain", "dyslexia"),
        ("waive", "give up", "dyslexia", "autism"),
        ("via", "through", "plain", "dyslexia"),
        ("in order to", "to", "l2-b1", "l2-b2"),
        ("permit renewal fee", "fee for the permit renewal", "aphasia", "deaf"),
        ("sufficient", "enough", "l2-b1", {"base": "l2-b1", "first_language": "es"}),
        ("commenced", "started", "plain", {"known": ["commence"]}),
        ("commence", "begin", "plain", {"hard": ["began"]}),
        ("prior to", "before", "plain", {"known": ["prior to"]}),
        ("large", "big", {"base": "l2-b2", "hard": ["Large"]}, "l2-b2"),
        ("terminate", "end", {"base": "autism", "quiz": {"terminate": False}}, "autism"),
        ("sufficient", "enough", {"base": "l2-b2", "strength": "strong"}, "l2-b2"),
        ("may", "can", "plain", {"strength": "gentle"}),
    ],
)
def test_an_edit_helps_one_reader_and_not_another(original, replacement, helped, not_helped):
    assert helps(original, replacement, helped)
    assert not helps(original, replacement, not_helped)


def test_a_harder_word_helps_nobody():
    assert not any(helps("start", "commence", profile) or helps("", "forthwith", profile) for profile in available())


def test_figures_of_speech_and_look_alikes_are_explained():
    assert "rules" in marks("There is too much red tape.", "autism")["red tape"]
    meaning = marks("Repay the principal of the loan.", "dyslexia")["principal"]
    assert "borrowed" in meaning
    assert "principle" not in meaning


def test_children_know_concrete_words_that_learners_meet_late():
    child, learner = (reader_of(load_profile(name)) for name in ("child", "l2-a2"))
    assert all(learner.burden(word) > child.burden(word) == 0 for word in ("crayon", "ladder"))
    assert child.level_of("system") > learner.level_of("system")


def test_aphasia_unpacks_or_marks_strings():
    assert "Send the application for the parking permit." in rewrites("Send the parking permit application.", "aphasia")
    assert "large new garden waste bin" in marks("Order a large new garden waste bin.", "aphasia")


@pytest.mark.parametrize(
    ("word", "language", "expected"),
    [("obtained", "es", True), ("authority", "it", True), ("commence", "fr", True), ("information", "pl", True),
     ("eventually", "es", False), ("actual", "fr", False), ("purchase", "es", False), ("landlord", "de", False)],
)  # fmt: skip
def test_cognates_and_false_friends(word, language, expected):
    assert is_cognate(word, language) is expected


def answered(count):
    return {"base": "l2-b1", "quiz": {word: place < count for place, word in enumerate(quiz_words())}}


def test_the_level_rises_with_the_quiz_and_changes_unmarked_words():
    levels = [estimate_level(load_profile(answered(count))) for count in range(0, 25, 4)]
    assert levels == sorted(levels)
    assert levels[0] < 1.5 < 5 < levels[-1]
    assert helps("purchase", "buy", answered(5))
    assert not helps("commence", "start", answered(24))


def test_marks_move_the_level_too():
    struggling = load_profile({"base": "l2-b1", "hard": ["borrow", "cheap", "empty", "warn"]})
    fluent = load_profile({"base": "l2-b1", "known": ["onerous", "curtail", "thwart", "forfeit"]})
    assert estimate_level(struggling) < 2.7 < 3.3 < estimate_level(fluent)


def test_equal_settings_give_equal_profiles_that_survive_json():
    one = load_profile({"base": "dyslexia", "known": ["b", "A"], "quiz": {"x": True}, "first_language": None})
    other = load_profile({"base": "dyslexia", "known": ["a", "b", "b"], "quiz": {"X": True}})
    assert {one} == {other} == {load_profile(json.loads(one.model_dump_json()))}


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("secret", "Unknown profile"),
        ({"base": ["secret"]}, "Unknown profile"),
        ({"secret": 1}, "Unknown profile setting"),
        ({"strength": "secret"}, "strength"),
        ({"known": "secret"}, "known"),
        ({"known": ["secret"] * 5001}, "5000"),
        ({"quiz": {"secret": "yes"}}, "quiz"),
        ({"first_language": "secret"}, "first_language"),
        ({"display": {"background": "url(secret)"}}, "display.background"),
    ],
)
def test_a_bad_profile_names_its_fault_without_quoting_the_reader(spec, cause):
    with pytest.raises(InputError, match=cause) as raised:
        load_profile(spec)
    assert "secret" not in str(raised.value)


def test_a_file_is_read_only_when_it_is_given_as_a_path(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('base = "dyslexia"\nlevel = "A2"\n[display]\nruler = true\n')
    profile = load_profile(path)
    assert (profile.name, profile.level, profile.display.ruler, profile.display.line_length) == ("mine", "A2", True, 65)
    assert json.loads(CliRunner().invoke(main, ["profiles", str(path)]).output)["level"] == "A2"
    for spec in (str(path), {"base": str(path)}):
        with pytest.raises(InputError, match="Unknown profile"):
            load_profile(spec)


def test_a_folder_adds_profiles_and_a_broken_file_is_named(tmp_path):
    def listed():
        environment = os.environ | {"PLAINLY_PROFILES_DIR": str(tmp_path)}
        return subprocess.run(
            [sys.executable, "-m", "plainly", "profiles"], env=environment, capture_output=True, text=True
        )

    (tmp_path / "newcomer.toml").write_text('base = "l2-a2"\ndescription = "For new arrivals."\n')
    assert "For new arrivals." in listed().stdout
    (tmp_path / "broken.toml").write_text("level = ")
    failed = listed()
    assert failed.returncode == 2
    assert "broken.toml" in failed.stderr
