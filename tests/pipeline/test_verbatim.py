import pytest

import plainly
from plainly import Block, Run
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import Page, Task
from plainly.english.sentences import Sentence
from plainly.english.verbatim import verbatim
from plainly.parsing import sentence_spans


def kept(block, page=None):
    block = Block.of(block) if isinstance(block, str) else block
    task, reading = Task(block, load_profile(), page or Page()), Reading(block.text)
    sentences = (Sentence(task, reading, start, reading.text[start:end]) for start, end in sentence_spans(reading.text))
    return {text for sentence in sentences for text in verbatim(sentence)}


@pytest.mark.parametrize(
    ("text", "stays"),
    [
        ("She wrote: “We will assist. We shall not cease.” Reply soon.", {"“We will assist.", "We shall not cease.”"}),
        ('He said "Remit it. Do not delay." and left.', {'"Remit it.', 'Do not delay."'}),
        ("It says ‘The tenant’s duty remains. Comply.’", {"‘The tenant’s duty remains.", "Comply.’"}),
        ("“We will commence in May. It is overdue.", {"“We will commence in May.", "It is overdue."}),
        ("Parents’ and carers' views matter, and the 6\" pipe doesn't.", set()),
        ("To close it, type terminate in the box.", {"terminate"}),
        ("Select Additional assistance and then wait.", {"Additional assistance"}),
        ("Use the purchase button.", {"purchase"}),
        ("Text cease to 60066.", {"cease"}),
        ("Select the correct form and enter your address in the box.", set()),
        ("Send ((additional forms)) by {{commencement date}} to [your adviser].",
         {"((additional forms))", "{{commencement date}}", "[your adviser]"}),
        ("Sign below. I hereby certify this. It is accurate.", {"I hereby certify this.", "It is accurate."}),
        ("I am unable to attend. What can I do?", set()),
    ],
)  # fmt: skip
def test_what_must_stay_letter_for_letter(text, stays):
    assert kept(text) == stays


def test_emphasis_stays_only_where_the_reader_must_use_the_word():
    assert kept(Block((Run("Now type "), Run("terminate", role="emphasis"), Run(".")))) == {"terminate"}
    assert kept(Block((Run("We may "), Run("terminate", role="emphasis"), Run(" it.")))) == set()


def test_a_defined_term_stays_in_any_form():
    assert kept("Dwellings must be safe.", Page(defined={"dwelling": ""})) == {"Dwellings"}


def test_the_words_around_a_quotation_still_change():
    quoted = "“I require additional time. I will notify you prior to my visit.”"
    blocks = [
        Block.of(f"Prior to the visit, write: {quoted}"),
        Block((Run("You must notify us prior to May."),), "quotation"),
    ]
    first, second = plainly.simplify_blocks(blocks)
    assert first.block.text == f"Before the visit, write: {quoted}"
    assert second.block == second.source
