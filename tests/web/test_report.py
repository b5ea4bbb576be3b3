from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.admission import assembly
from plainly.core.blocks import Block, Run
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import HardWord, Task
from plainly.edits import Edit, Proposal
from plainly.english.readability import figures, syllables
from plainly.english.sentences import Sentence
from plainly.report import pieces, printable, report
from support.rewriting import replaced

TEXTS = st.lists(st.sampled_from(["commence", "very ", "📞", " ", "fee"])).map("".join)


@given(st.lists(st.builds(Run, TEXTS, st.booleans()), min_size=1, max_size=5))
def test_offsets_point_at_their_text(runs):
    result = replaced(Block((*runs, Run(" levy"))), {"commence": "start", "very ": "", "fee": "sum to pay"})
    end = len(result.block.text)
    result = replace(result, hard_words=(HardWord(end - 4, end, "levy"),))
    reply, old, new = report([result]), result.source.runs, result.block.runs
    for edit in reply["edits"]:
        assert old[edit["run"]].text[edit["start"] : edit["end"]] == edit["original"]
        assert new[edit["run"]].text[edit["new_start"] : edit["new_end"]] == edit["replacement"]
    [sentence], [word] = reply["sentences"], reply["hard_words"]
    assert result.block.text[sentence["new_start"] : sentence["new_end"]] == sentence["text"]
    assert new[word["run"]].text[word["start"] : word["end"]] == "levy"
    assert "".join(piece.after for piece in pieces(result)) == result.block.text


def test_an_insertion_at_a_sentence_start_belongs_to_it():
    block, edit = Block.of("Go. Pay."), Edit(4, 4, "", "Then: ", "split", "syntax")
    task, reading = Task(block, load_profile()), Reading(block.text)
    inserted = Proposal((edit.shifted(-4),), "rule")
    sentences = [Sentence(task, reading, 0, "Go."), Sentence(task, reading, 4, "Pay.", chosen=[inserted])]
    reply = report([assembly.result(task, sentences, None)])
    assert [(each["new_start"], each["new_end"]) for each in reply["sentences"]] == [(0, 3), (4, 14)]
    assert "refused" not in reply


def test_figures():
    found = figures(["The cat sat on the mat. It paid £16,000.50, e.g. Form No. 5.", "A heading", "…"])
    assert (found.words, found.sentences, found.words_per_sentence) == (15, 3, 5.0)
    assert figures("The cat sat on the mat.").grade == pytest.approx(0.39 * 6 + 11.8 - 15.59, abs=0.06)
    assert figures([]).words == 0


@pytest.mark.parametrize(
    ("count", "words"),
    [
        (1, "the rate paid claimed rules league eyes 14"),
        (2, "table notice taxes granted being statement doesn’t"),
        (3, "area period requirement employer benefit"),
        (4, "eligible application appropriate self-employment"),
    ],
)
def test_syllables(count, words):
    assert {word: syllables(word) for word in words.split()} == dict.fromkeys(words.split(), count)


def test_text_cannot_command_a_terminal():
    assert printable("a\x1b[2J\x9b\r\nb\rc") == "a\ufffd[2J\ufffd\nb\ufffdc"
