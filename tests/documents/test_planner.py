import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly import pipeline
from plainly.core.blocks import Block, Run
from plainly.core.profiles import load_profile
from plainly.core.tasks import Editorial, Page, Task
from plainly.document import planner
from plainly.document.omission import MARK, can_go
from plainly.document.operations import OPERATIONS, Place, Seen, model, surroundings
from plainly.parsing import parse

LONG = (
    "The authority will acknowledge each application on receipt and will forward it to the relevant committee, which "
    "meets in the town hall and publishes its decisions on the website of the council."
)
DUTY = "You must register your dog with the council."
BACKGROUND = "Dogs have been popular companions in the town for generations."
FEE = "Registration costs £20."


def planned(*blocks, profile="plain", **options):
    page, reader = Page(), load_profile(profile)
    tasks = [Task(block, reader, page, **options) for block in blocks]
    sentences = [sentence for task in tasks for sentence in pipeline._sentences(task, None) if not sentence.skipped]
    for sentence in sentences:
        sentence.parsed = parse(sentence.text)
    planner.assign(sentences)
    return [sentence.operation for sentence in sentences]


def test_easy_sentences_are_copied_hard_ones_rephrased_and_long_ones_split():
    easy, hard, long = planner.plan(["You can call us.", "Remuneration is contingent upon attendance.", LONG])
    assert (easy, hard) == ("copy", "rephrase")
    assert long in ("ssplit", "dsplit")


def test_a_word_that_this_reader_finds_hard_is_not_copied():
    assert planned(Block.of("You can call us."), profile={"hard": ["call"]}) == ["rephrase"]


@pytest.mark.parametrize(
    ("text", "profile"),
    [(LONG, {"sentences": False}), (LONG, {"split_over": 40}), ("t" + LONG[1:-1] + "; and", "plain")],
)
def test_no_split_is_planned_where_none_could_be_made(text, profile):
    assert planned(Block.of(text), profile=profile) == ["rephrase"]


def test_neighbours_and_settled_terms_reach_the_model():
    seen = [Seen.of(parse(text)) for text in ("Remuneration is reviewed.", BACKGROUND)]
    arounds = [
        surroundings(seen, 1, Place(0.5, 1, 2), {}),
        surroundings(seen, 1, Place(0.5, 1, 2), {"remuneration": "pay"}),
        surroundings(seen[::-1], 0, Place(0, 0, 2), {}),
    ]
    later, simplified, first = (model().chances(seen[1], around, "wiki")["delete"] for around in arounds)
    assert later != simplified
    assert later > first


def test_background_is_deleted_only_in_key_points_mode():
    assert "delete" not in planner.plan([DUTY, BACKGROUND, FEE])
    assert [each == "delete" for each in planner.plan([DUTY, BACKGROUND, FEE], key_points=True)] == [False, True, False]


@pytest.mark.parametrize(
    "sentence",
    [
        "Owners are required to clean up.",
        "Tenants are entitled to a copy.",
        "Help is given if the roof leaks.",
        "The list closes in March.",
        "The grant is fifty thousand.",
        "The water is dangerous.",
        "Dogs are not welcome.",
        "Keep the gate shut.",
        "The map is at example.org/map.",
        "The park has these things:",
        "Cars left overnight are towed away.",
        "The gates are locked at dusk.",
        "The footbridge was swept away.",
        "A case was opened against the tenant.",
        "The beach is popular, and the tide comes in fast.",
        "The council is pleased to announce a new bus route.",
    ],
)
def test_what_a_reader_may_act_on_is_never_deleted(sentence):
    assert not can_go(parse(sentence), [])


@pytest.mark.parametrize(
    "following", ["They need a tag.", "However, cats are rare.", "This explains the fee.", "Ask the warden for a tag."]
)
def test_a_sentence_that_the_next_leans_on_stays(following):
    sentence = parse("The town is proud of a warden for stray dogs.")
    assert can_go(sentence, [parse(FEE)])
    assert not can_go(sentence, [parse(following)])


def test_links_items_lead_ins_and_the_sites_terms_stay():
    text = f"{DUTY} {BACKGROUND}"
    before, after = text.split("companions")
    item = Block((Run("a collar for the dog"),), "item")
    assert "delete" in planned(Block.of(text), key_points=True)
    assert "delete" not in planned(Block((Run(before), Run("companions", locked=True), Run(after))), key_points=True)
    assert "delete" not in planned(Block((Run(text),), "item"), key_points=True)
    assert "delete" not in planned(Block.of(text), item, key_points=True)
    assert "delete" not in planned(Block.of(text), key_points=True, editorial=Editorial(protected=("companion",)))


def test_the_reader_sees_that_something_was_left_out():
    block = Block.of(f"{DUTY}\n{BACKGROUND} {FEE}")
    [result] = pipeline.run([Task(block, load_profile(), key_points=True)])
    [omitted] = [edit for edit in result.edits if edit.start < len(block.text) - len(FEE) and edit.end > len(DUTY)]
    assert (omitted.original, omitted.replacement) == (BACKGROUND, MARK)
    assert (omitted.kind, omitted.proposer) == ("omit", "planner")
    assert omitted.reason
    assert f"\n{MARK} " in result.block.text


@settings(max_examples=25)
@given(st.lists(st.text(max_size=30) | st.sampled_from([DUTY, BACKGROUND]), max_size=4), st.booleans())
def test_every_text_gets_one_operation(sentences, key_points):
    operations = planner.plan(sentences, key_points=key_points)
    assert len(operations) == len(sentences)
    assert set(operations) <= set(OPERATIONS if key_points else OPERATIONS[:-1])
