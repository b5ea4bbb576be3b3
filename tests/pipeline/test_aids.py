"""Notes and lists are admitted on evidence, as rewrites are."""

import plainly
from plainly.admission import aids
from plainly.core.blocks import Block
from plainly.core.lines import Wording
from plainly.core.tasks import HardWord
from plainly.english.sentences import as_sentence
from plainly.parsing import parse

LISTED = "You must tell us within 14 days if you move to a new home, start a new job, or go abroad for a month."


def test_a_meaning_that_does_not_fit_its_sentence_is_not_sound():
    sentence = as_sentence(Block.of("The nurse will put a clean dressing on the wound."))
    sentence.parsed, start = parse(sentence.text), sentence.text.index("dressing")
    meanings = ["cloth that covers a cut", "putting on your clothes"]
    notes = [HardWord(start, start + 8, "dressing", meaning=each, burden=1.0) for each in meanings]
    assert aids.sound_notes([(sentence, notes)]) == [[True, False]]


def test_a_list_that_groups_things_wrongly_is_not_sound():
    def listed(typed):
        wording = Wording.read(typed)
        sentence = as_sentence(Block.of(wording.text))
        sentence.breaks = wording.breaks
        return sentence

    good = "You must tell us if you\n- move to a new home,\n- start a new job, or\n- go abroad."
    bad = "You must tell us if you move to\n- a new home,\n- start a new job, or\n- go abroad."
    assert aids.sound_lists([listed(good), listed(bad)]) == [True, False]


def test_a_refused_list_leaves_lines_and_a_refused_note_leaves_the_card(monkeypatch):
    text = f"{LISTED} We may suspend your benefit."
    before = plainly.simplify(text, "l2-a2")
    assert "\n- " in before.text and before.notes
    monkeypatch.setitem(aids.LIST_LIMITS, "normal", (0, 0))
    monkeypatch.setitem(aids.NOTE_LIMITS, "normal", (0, 0))
    after = plainly.simplify(text, "l2-a2")
    assert "\n- " not in after.text and ":" not in after.text and ",\n" in after.text
    assert not after.notes
    assert [word.definition for word in after.blocks[0].hard_words] == [
        word.definition for word in before.blocks[0].hard_words
    ]
    assert [note.term for note in plainly.simplify(text, {"base": "l2-a2", "hard": ["suspend"]}).notes] == ["suspend"]
