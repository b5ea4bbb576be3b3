import json
import re

import httpx
import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.core.errors import InputError, TooLarge
from plainly.core.profiles import load_profile
from plainly.edits import apply_proposals
from plainly.lab.evaluation import profiles
from plainly.lab.evaluation.words import cwi, substitute_scores
from plainly.parsing import parse
from plainly.words import find_words, propose_masked
from plainly.words.lexicon import level


def one(text, word, profile="plain", **options):
    return find_words(text, profile, word, **options)[0]


def test_hard_words_come_with_offsets_substitutes_and_definitions():
    text = "📞  Landlords who flout the\n rules must   commence probate prior  to sale."
    found = {word.text: word for word in find_words(text)}
    assert all(" ".join(text[word.start : word.end].split()) == word.text for word in found.values())
    assert found["commence"].substitutes[0] == "start"
    assert found["prior to"].substitutes == ["before"]
    assert found["probate"].meaning
    assert found["probate"].substitutes == []
    assert "rules" not in found


def test_an_asked_word_is_reported_hard_or_not():
    easy, hard = (one("The house has a capacious hall.", word) for word in ("House", "capacious"))
    assert (easy.text, easy.hard, hard.hard) == ("house", False, True)
    assert easy.difficulty < 0.25 < hard.difficulty
    assert hard.syllables == ["ca", "pa", "cious"]


def test_substitutes_follow_the_sense_and_the_form():
    noun, verb = find_words("The permit does not permit parking.", word="permit")
    assert verb.substitutes[0] == "allow"
    assert "allow" not in noun.substitutes
    assert "topic" not in one("Payment is subject to approval.", "subject").substitutes
    assert "departure" not in one("Pay before arrival.", "arrival", unchecked=True).substitutes
    assert "destroyed" in one("The storm obliterated the village.", "obliterated", unchecked=True).substitutes


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("Tell your doctor if you have hypotension.", "hypotension", "hypertension"),
        ("This medicine is contraindicated in pregnancy.", "contraindicated", "restricted|limited|removed"),
        ("The fee is nonrefundable.", "nonrefundable", "zero"),
        ("The tumour is benign.", "benign", "normal"),
        ("An enforcement agent may visit your home.", "enforcement", "police"),
        ("You must qualify for the payment in your own right.", "qualify", "apply|register"),
        ("It is against the law to treat a disabled worker less favourably.", "disabled", "injured|poor"),
    ],
)
def test_a_reader_gets_a_meaning_and_no_guess(text, word, wrong):
    found = one(text, word, "l2-a2")
    assert found.meaning
    assert not re.search(wrong, " ".join([found.meaning, *found.substitutes]))


def test_a_word_that_nothing_vouches_for_has_no_substitutes():
    assert one("The storm pulverised the village.", "pulverised").substitutes == []


def test_a_substitute_is_never_harder():
    text = "You must keep the form, tell us about any change, and hold a valid permit or other documentation."
    for word in text.strip(".").replace(",", "").split():
        for substitute in one(text, word, "l2-a2").substitutes:
            assert max(map(level, substitute.lower().split())) <= level(word.lower())


def test_soft_hyphens_hide_no_word():
    text = "You are eli\xadgi\xadble for it."
    found = one(text, "eligible")
    assert (text[found.start : found.end], found.headword) == ("eli\xadgi\xadble", "eligible")
    assert found.example


def test_part_of_a_term_or_name_gets_no_substitutes():
    part = one("Claim Attendance Allowance now.", "Allowance")
    assert part.definition.startswith("Part of “Attendance Allowance”")
    assert part.substitutes == one("Write to Hefty Removals today.", "Hefty").substitutes == []


def test_a_word_the_reader_finds_hard_is_never_offered():
    assert "start" not in one("Work will commence soon.", "commence", {"hard": ["start"]}).substitutes


def test_other_languages_are_not_reported():
    assert find_words("Vous devez nous envoyer votre demande avant la fin du mois prochain.") == []


def test_special_tokens_and_endless_sentences_are_text():
    text = "and so on " * 300 + "<mask> </s> the storm obliterated the village."
    assert "destroyed" in one(text, "obliterated", unchecked=True).substitutes


@pytest.mark.parametrize(
    ("text", "word", "error"),
    [("A fee.", "fine", InputError), ("A fee.", " ", InputError), ("a " * 50_001, None, TooLarge)],
)
def test_bad_requests_are_refused(text, word, error):
    with pytest.raises(error):
        find_words(text, word=word)


def test_the_masked_model_proposes_only_for_readers_who_want_it():
    storm, passport = parse("The storm obliterated the village."), parse("Bring your passport.")
    strong, marked = {"base": "l2-a2", "strength": "strong"}, {"hard": ["obliterate"]}
    asked = [(storm, strong), (storm, "plain"), (storm, marked), (passport, strong), (storm, "l2-a2")]
    found = propose_masked([(doc, load_profile(profile)) for doc, profile in asked])
    texts = [[apply_proposals(doc.text, [each]) for each in some] for (doc, _), some in zip(asked, found, strict=True)]
    assert texts[0][0] == texts[2][0] == "The storm destroyed the village."
    assert texts[1] == texts[3] == texts[4] == []


def test_the_command_lists_words_and_writes_json(tmp_path):
    (tmp_path / "page.txt").write_text("Commence work.\x1b[2J")

    def run(*options):
        return CliRunner().invoke(main, ["words", str(tmp_path / "page.txt"), *options]).stdout

    assert "Start, Begin" in run()
    assert "\x1b" not in run()
    assert json.loads(run("--json", "--word", "work"))["words"][0]["hard"] is False


def test_the_routes(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=120) as client:
        listed = client.get("/v1/profiles").json()
        directions = {each["code"]: each["direction"] for each in listed["first_languages"]}
        assert (len(directions), directions["uk"], directions["zh"], directions["ar"]) == (11, "ltr", "ltr", "rtl")
        asked = {"text": "It is a dwelling.", "word": "dwelling", "page": {"defined": {"dwelling": "any boat"}}}
        assert client.post("/v1/words", json=asked).json()["words"][0]["meaning"] == "any boat"
        assert next(each for each in listed["profiles"] if each["name"] == "dyslexia")["display"]["line_length"] == 65
        quiz = dict.fromkeys(client.get("/v1/quiz").json()["words"], True)
        assert client.post("/v1/level", json={"profile": {"quiz": quiz}}).json() == {"level": "C2"}
        (word,) = client.post("/v1/words", json={"text": "Pay prior to May.", "profile": "l2-b1"}).json()["words"]
        assert (word["text"], word["hard"], word["substitutes"]) == ("prior to", True, ["before"])
        assert client.post("/v1/words", json={"text": "Pay.", "word": "fee"}).status_code == 400


def test_the_measures_on_cases_worked_on_paper():
    assert substitute_scores(["Big", "odd", "large"], {"big", "large"}) == pytest.approx(
        {"acc_at_1": 1, "map_at_3": (1 + 2 / 3) / 3, "potential_at_3": 1}
    )
    assert profiles.measure(["Pay the fee. Go forthwith."]) == {
        "rare_words": 0.2,
        "long_words": 0.2,
        "sentence_length": 2.5,
    }


def test_hard_words_agree_with_readers(shared):
    assert cwi(shared / "data", "dev")["macro_f1"] >= 0.82
