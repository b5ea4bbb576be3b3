import pytest

from plainly import pipeline
from plainly.admission.review import take_back
from plainly.core.blocks import Block
from plainly.core.profiles import load_profile
from plainly.core.tasks import Editorial, Task
from plainly.edits import Edit, Proposal
from plainly.english.sentences import Candidate
from plainly.parsing import parse


def reviewed(text, *changes, editorial=None):
    """The paragraph, and its refusals, after the first use of each old wording was changed and then reviewed."""
    paragraph = pipeline._sentences(Task(Block.of(text), load_profile(), editorial=editorial or Editorial()), None)
    for sentence in paragraph:
        sentence.parsed = parse(sentence.text)
    for old, new in changes:
        sentence = next(each for each in paragraph if old in each.text)
        start = sentence.text.index(old)
        proposal = Proposal((Edit(start, start + len(old), old, new, "phrase", "bart"),), "light")
        sentence.candidates.append(Candidate(proposal, 0.0, 1.0))
        sentence.chosen.append(proposal)
    take_back(paragraph)
    return " ".join(each.rewrite for each in paragraph), [each for some in paragraph for each in some.refused]


def test_only_the_edit_that_strands_a_later_noun_is_taken_back():
    text = "You must obtain a permit before you park. This permit lasts for a year."
    rewrite, [refused] = reviewed(text, ("obtain", "get"), ("a permit", "a pass"))
    assert rewrite == text.replace("obtain", "get")
    assert "“This permit” no longer matches" in refused.edits[0].reason


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Bring your documents. They must be signed.", "documents", "paperwork"),
        ("Most people pay. However, students are exempt.", "However, students", "Students"),
        ("We offer help and assistance.", "assistance", "help"),
        ("Send an application to us. The application is free.", "The application", "The form"),
    ],
)
def test_an_edit_that_brings_a_fault_is_taken_back(text, old, new):
    rewrite, refused = reviewed(text, (old, new))
    assert (rewrite, len(refused)) == (text, 1)


@pytest.mark.parametrize(
    ("sentence", "old", "new"),
    [
        ("The council checks each claim and writes to you.", " and writes", ". The council writes"),
        ("We check each claim, which takes a week.", ", which", ". This"),
        ("We send you a letter, which explains the decision.", ", which", ". It"),
        ("We pass claims to assessors, who check the figures.", ", who", ". They"),
        ("We check each claim, although most are correct.", ", although", ". But"),
        ("Claims take a week and therefore you should apply early.", " and therefore", ". So"),
        ("We check each claim and we may visit you.", " and we", ". Also, we"),
    ],
)
def test_ordinary_splits_stay(sentence, old, new):
    text = f"You can claim help with your rent. {sentence} You can appeal if your claim is refused."
    assert reviewed(text, (old, new)) == (text.replace(old, new), [])


def test_a_fault_of_the_source_is_not_blamed_on_an_edit():
    assert reviewed("However, they must obtain the the form.", ("obtain", "get"))[1] == []


def test_the_sites_own_wording_stays():
    rules = Editorial(replacements={"assistance": "help"})
    rewrite, _ = reviewed("You can obtain help and assistance.", ("obtain", "get"), editorial=rules)
    assert rewrite == "You can get help and help."


def test_a_fault_far_into_a_long_paragraph_is_found():
    text = " ".join(f"Office {number} opens at nine." for number in range(12)) + " We offer help and assistance."
    assert reviewed(text, ("assistance", "help"))[0] == text


def test_a_clear_fall_in_the_score_is_enough():
    text = "A permit is a pass for parking. It also covers loading."
    rewrite, [refused] = reviewed(text, ("It also covers loading", "Bananas are a yellow fruit"))
    assert rewrite == text
    assert "no longer follow" in refused.edits[0].reason
