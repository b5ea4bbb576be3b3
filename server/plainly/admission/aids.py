"""Admitting notes and lists on evidence. They change no word, but a wrong sense or grouping misleads all the same."""

import math
from collections.abc import Mapping, Sequence

from plainly.admission.judge import judge
from plainly.admission.marking import as_note
from plainly.admission.network import Network, Signals, verdict_odds
from plainly.core.lines import marked
from plainly.core.tasks import HardWord
from plainly.english.sentences import Sentence
from plainly.parsing import Doc
from plainly.words.lexicon import frequency

NOTE_LIMITS = {"gentle": (0.01, 0.05), "normal": (0.02, 0.08), "strong": (0.03, 0.12)}
LIST_LIMITS = {"gentle": (0.03, 0.12), "normal": (0.12, 0.3), "strong": (0.16, 0.35)}
"""The highest chances that one misleads, and that it is at least clumsy, by the reader's strength setting.
Those of lists are overstated, as they were fitted with lists that the structural test refuses."""

Explained = tuple[int, int, str]
"""A term's start and end, and its meaning."""
Record = Mapping[str, Sequence[int]]
"""For each meaning, how often it was labelled ok as a note, and how often not."""


def sound_notes(asked: Sequence[tuple[Sentence, Sequence[HardWord]]]) -> list[list[bool]]:
    """For each of a sentence's hard words, whether its meaning is sure enough to show on the page.

    The more the reader needs it, the more doubt is allowed.
    """
    notes = [(sentence.doc, [(word.start, word.end, word.meaning or "") for word in some]) for sentence, some in asked]
    found = note_signals(notes, judge().network, judge().meanings)
    return [
        [
            _within("note", signals, NOTE_LIMITS[sentence.task.profile.strength], word.burden)
            for word, signals in zip(words, some, strict=True)
        ]
        for (sentence, words), some in zip(asked, found, strict=True)
    ]


def sound_lists(sentences: Sequence[Sentence]) -> list[bool]:
    """For each sentence, whether its `breaks` set it out well enough."""
    found = list_signals([(each.text, marked(each.text, each.breaks)) for each in sentences], judge().network)
    return [
        _within("list", signals, LIST_LIMITS[sentence.task.profile.strength])
        for sentence, signals in zip(sentences, found, strict=True)
    ]


def _within(aid: str, signals: Signals, limits: tuple[float, float], allowance: float = 1) -> bool:
    misleading, flawed = judge().chances(signals, f"misleading_{aid}", f"flawed_{aid}")
    return misleading <= limits[0] * allowance and flawed <= limits[1] * allowance


def note_signals(
    notes: Sequence[tuple[Doc, Sequence[Explained]]], network: Network, record: Record
) -> list[list[Signals]]:
    read = network.logits([(doc.text, [as_note(*note) for note in some]) for doc, some in notes])
    return [
        [_of_note(doc, note, record) | verdict_odds(each) for note, each in zip(some, logits, strict=True)]
        for (doc, some), logits in zip(notes, read, strict=True)
    ]


def _of_note(doc: Doc, note: Explained, record: Record) -> Signals:
    start, end, meaning = note
    term = doc.char_span(start, end, alignment_mode="expand") or doc[:]
    passed, faulted = record.get(meaning, (0, 0))
    return {
        "common": max(0.0, frequency(term.text.lower()) - 3.5) * (len(term) == 1),
        "opens_a_term": term.root.dep_ in ("compound", "amod"),
        "ends_a_term": any(word.dep_ == "compound" and word.i < term.start for word in term.root.lefts),
        "capitals": term.text.isupper(),
        "passed": math.log1p(passed),
        "faulted_share": faulted / (passed + faulted + 1),
    }


def list_signals(pairs: Sequence[tuple[str, str]], network: Network) -> list[Signals]:
    """For each sentence, and the same with its "•" and "¶"."""
    return [
        signals | {"bare_lead_in": len(listed.partition("•")[0].split()) == 1}
        for (_, listed), signals in zip(pairs, network.of_rewrites(pairs), strict=True)
    ]
