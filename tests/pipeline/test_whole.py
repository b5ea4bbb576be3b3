"""Whole rewrites. The judge and the checks are always real; BART-large is too, unless a test needs one exact draft."""

import re
from dataclasses import replace

import pytest

import plainly
from plainly import Block, Run
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import Task
from plainly.document.worth import worth_a_large_draft
from plainly.english.sentences import Sentence
from plainly.formats.markup import HtmlDocument
from plainly.formats.plaintext import TextDocument
from plainly.parsing import parse
from plainly.rewriter.controls import Wishes, context_for
from plainly.rewriter.generator import Draft, Prompt, large_generator
from plainly.rewriter.whole import wording_of

LETTER = [
    "Should you fail to notify us of a change in your circumstances within 14 days, your payments may cease.",
    "Although the permit is issued by the council, it is the responsibility of the holder to renew it annually.",
    "We have received your application, and we will endeavour to inform you of our decision prior to 6 April.",
    "You will receive a reminder in March, and you will be able to submit additional documents at that time.",
]
SOURCE = "You must notify the council prior to commencing the work, and you must retain the receipts for 6 years."
GOOD = "You must tell the council before you start the work. You must keep the receipts for 6 years."


def is_whole(result):
    return any(edit.kind == "sentence" for edit in result.edits)


@pytest.fixture
def drafted(monkeypatch):
    """Rewrites a block as if BART-large were sure of this draft."""

    def rewrite(block, draft, profile="l2-a2"):
        class Large:
            def generate(self, prompts):
                return [Draft(draft, ((len(draft), 0.95),)) for _ in prompts]

        monkeypatch.setattr("plainly.rewriter.whole.large_generator", Large)
        return plainly.simplify_blocks([block], profile, effort="thorough")[0]

    return rewrite


def test_only_thorough_effort_rewrites_sentences_whole_and_figures_survive():
    blocks = [Block.of(text) for text in LETTER]
    assert not any(map(is_whole, plainly.simplify_blocks(blocks, "l2-a2", effort="quick")))
    results = plainly.simplify_blocks(blocks, "l2-a2", effort="thorough")
    assert sum(map(is_whole, results)) >= 2
    assert [re.findall(r"\d+", each.block.text) for each in results] == [re.findall(r"\d+", text) for text in LETTER]


def test_a_draft_keeps_out_the_readers_own_hard_words_whatever_was_drafted_before():
    large_generator().generate([Prompt(text, Wishes()) for text in LETTER])
    free, barred = large_generator().generate(
        [Prompt(SOURCE, Wishes(common_words=True), avoided) for avoided in [(), ("tell",)]]
    )
    assert " tell " in free.text and " tell " not in barred.text


def test_each_reader_asks_for_what_suits_them():
    wishes = {name: Wishes.of(load_profile(name)) for name in ("l2-a2", "dyslexia", "aphasia")}
    assert wishes["l2-a2"].common_words and wishes["l2-a2"].short_sentences and not wishes["l2-a2"].short_words
    assert wishes["dyslexia"].short_words and not wishes["dyslexia"].common_words
    assert wishes["aphasia"].active
    assert not Wishes.of(load_profile({"base": "l2-a2", "layout": "none"})).lists


def test_the_sentence_before_is_read_only_by_one_that_points_back():
    assert context_for("This must be paid in May.", "There is a fee.") == "There is a fee."
    assert context_for("You must pay in May.", "There is a fee.") == ""


@pytest.mark.parametrize(
    "draft",
    [
        GOOD.replace("must keep", "can keep"),
        GOOD.replace("must keep", "must not keep"),
        "You must tell the council before you start the work.",
    ],
)
def test_a_misleading_draft_is_refused_however_sure_the_model_is(draft, drafted):
    result = drafted(Block.of(SOURCE), draft)
    assert not is_whole(result)
    assert re.fullmatch(r"You must \w+ the council before .* must \w+ the receipts for 6 years\.", result.block.text)


def test_a_draft_with_one_bad_swap_is_used_with_the_sources_words_there(drafted):
    result = drafted(Block.of(SOURCE), GOOD.replace("6", "7"))
    assert is_whole(result) and result.block.text == GOOD
    result = drafted(Block.of(SOURCE), GOOD.replace("before", "after"))
    assert "after" not in result.block.text and "prior to" in result.block.text


def test_a_refused_draft_still_offers_its_good_edits(drafted):
    result = drafted(Block.of(SOURCE), "You must tell the council before you start the work.")
    assert not is_whole(result) and "tell the council" in result.block.text and "6 years" in result.block.text


def test_a_link_keeps_its_words_inside_a_whole_rewrite(drafted):
    before, link, after = SOURCE.partition("the council")
    block = Block((Run(before), Run(link, locked=True), Run(after)))
    result = drafted(block, GOOD)
    assert [run.text for run in result.block.runs] == list(GOOD.partition(link))
    assert not is_whole(drafted(block, GOOD.replace(link, "them")))


def test_a_drafts_list_also_reads_as_one_sentence():
    wording = wording_of("You must: • sign, and • pay. ¶ Then wait.", "You must sign and pay, then wait.")
    assert wording.text == "You must sign, and pay. Then wait."
    assert [each.kind for each in wording.breaks][:2] == ["item", "item"]
    assert wording_of("You must: • sign, and • pay", "You must sign and pay.").text == "You must sign, and pay."


def test_a_large_draft_is_spent_only_where_it_is_likely_to_be_used():
    def is_drafted(text, effort):
        task = Task(Block.of(text), load_profile("l2-a2"), effort=effort)
        return worth_a_large_draft(Sentence(task, Reading(text), 0, text, parsed=parse(text)))

    assert is_drafted(SOURCE, "thorough")
    assert not is_drafted(SOURCE, "quick") and not is_drafted(
        "Call 0300 123 4567 from 9am to 5pm, Monday to Friday.", "thorough"
    )


def test_an_item_is_drafted_after_its_lead_in_whatever_else_was_drafted():
    large_generator().generate([Prompt(text, Wishes()) for text in LETTER])
    opening = "You can get a grant if you"
    led = Prompt(f"{opening} have resided in the property for a minimum of 12 months.", Wishes(), opening=opening)
    drafts = large_generator().generate([led, Prompt(SOURCE, Wishes())])
    assert drafts[0].text.startswith(f"{opening} have lived") and drafts[1].text.startswith("You must tell")


def test_an_item_that_completes_its_lead_in_is_rewritten_whole_and_still_completes_it(drafted):
    item = Block((Run("have resided in the property for a minimum of 12 months, and"),), "item")
    led, draft = replace(item, lead_in="Grants are paid in May. You can get one if you:"), "You can get one if you {}."
    good = "have lived in the property for at least 12 months"
    result = drafted(led, draft.format(good))
    assert is_whole(result) and result.block.text == f"{good}, and"
    assert not is_whole(drafted(item, draft.format(good)))
    for bad in ("have lived in the property. This must be for at least 12 months", good.replace("least", "most")):
        assert not is_whole(drafted(led, draft.format(bad)))


def test_a_lists_items_get_its_lead_in_until_an_inner_list_or_other_text():
    text = "You must:\n\n- sign it\n- send these:\n  - a photo\n- wait\n\nMore help\n\n- call us\n"
    html = (
        "<p>You <b>must</b>:</p><ul><li>sign it<li>send these:<ul><li>a photo</ul><li>wait</ul><p>More help<li>call us"
    )
    for document in (TextDocument(text), HtmlDocument(html)):
        assert [block.lead_in for block in document.blocks] == ["", "You must:", "You must:", "", "", "", ""]
