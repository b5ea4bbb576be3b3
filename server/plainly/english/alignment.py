"""Matching a rewrite with its source: word by word, sentence by sentence, and as groups of edits."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import SequenceMatcher

from plainly.edits import Edit, Kind, Proposer
from plainly.english.quotes import STRAIGHT_QUOTES

REACH = 40
"""How many sentences from its expected place a sentence's counterpart is looked for."""
_TOKEN = re.compile(r"(?:\w\.){2,}|\w+(?:['’.,:/@-]\w+)*|\S")
_WORD = re.compile(r"\w+")
_SENTENCE_BREAK = re.compile(r"[.?!][\"')]?(?: |$)")
_GLUE = frozenset(
    "a an the and or but of to in on at by for with as that this it they them their its is are be been was were "  # noqa: SIM905
    "has have do does also which who".split()
)


@dataclass(frozen=True)
class Change:
    """A span of the source, and the span of the rewrite that stands in its place."""

    start: int
    end: int
    new_start: int
    new_end: int


def stretches(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[bool, slice, slice]]:
    """Both lists of words, whole and in order: whether each stretch is the same in both, and where it lies in each."""
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        yield tag == "equal", slice(start, end), slice(new_start, new_end)


def differences(source: str, rewrite: str) -> list[tuple[str, str]]:
    """Each stretch of the two texts, for display. The two sides are equal where nothing changed."""
    old, new = (re.findall(r"\s*(?:\w+|\S)", text) for text in (source, rewrite))
    return [("".join(old[here]), "".join(new[there])) for _, here, there in stretches(old, new)]


def counterparts(ones: Sequence[Set[str]], others: Sequence[Set[str]]) -> list[int | None]:
    """For each sentence's words, the sentence of the other text that shares most of its rarer words, if any does."""
    spread = Counter(word for words in others for word in words)
    found: list[int | None] = []
    for index, words in enumerate(ones):
        expected = int((index + 0.5) * len(others) / len(ones))
        nearby = range(max(0, expected - REACH), min(len(others), expected + REACH + 1))
        shared = {at: sum(1 / spread[word] for word in sorted(words & others[at])) for at in nearby}
        best = max(nearby, key=lambda at: shared[at] / (1 + 0.1 * abs(at - expected)), default=None)
        found.append(best if best is not None and shared[best] else None)
    return found


def align(source: str, rewrite: str) -> list[list[Change]]:
    """Groups of changes. Making all of them gives the rewrite, apart from its spacing and quote marks."""
    old, new = list(_TOKEN.finditer(source)), list(_TOKEN.finditer(rewrite))
    ranges: list[list[int]] = []
    for same, here, there in stretches(_keys(old), _keys(new)):
        i1, i2, j1, j2 = here.start, here.stop, there.start, there.stop
        if not same:
            found = [[i1, i2, j1, j2]]
        else:  # a word that gains or loses its capital belongs to the change beside it
            pairs = zip(range(i1, i2), range(j1, j2), strict=True)
            found = [[i, i + 1, j, j + 1] for i, j in pairs if old[i][0][0].isupper() != new[j][0][0].isupper()]
        for each in found:
            if ranges and _entangled(ranges[-1], each):
                ranges[-1][1], ranges[-1][3] = each[1], each[3]
            else:
                ranges.append(each)
    changes = [_change(source, rewrite, old, new, *each) for each in ranges]
    return _grouped_by_moves(source, rewrite, changes)


def as_edits(source: str, rewrite: str, group: list[Change], proposer: Proposer) -> tuple[Edit, ...]:
    texts = [(source[each.start : each.end], rewrite[each.new_start : each.new_end]) for each in group]
    kind: Kind = "word" if len(group) == 1 and " " not in texts[0][0].strip() else "phrase"
    if sum(len(_SENTENCE_BREAK.findall(new)) - len(_SENTENCE_BREAK.findall(old)) for old, new in texts) > 0:
        kind = "split"
    if "’" in source:
        texts = [(old, new.replace("'", "’")) for old, new in texts]
    return tuple(Edit(each.start, each.end, *pair, kind, proposer) for each, pair in zip(group, texts, strict=True))


def _keys(tokens: list[re.Match[str]]) -> list[str]:
    return [token[0].translate(STRAIGHT_QUOTES).lower() for token in tokens]


def _entangled(left: list[int], right: list[int]) -> bool:
    """Whether two nearby changes are probably one: "requisite documents" to "documents needed"."""
    gap = right[0] - left[1]
    (left_old, left_new), (right_old, right_new) = ((each[1] - each[0], each[3] - each[2]) for each in (left, right))
    if gap == 1:
        return not (left_old == left_new == 1 and right_old and right_new)
    return gap == 0 or (gap <= 3 and (left_new == right_old == 0 or left_old == right_new == 0))


def _change(
    source: str, rewrite: str, old: list[re.Match[str]], new: list[re.Match[str]], i1: int, i2: int, j1: int, j2: int
) -> Change:
    """Everything between the unchanged tokens on either side, less the spaces that both versions have there."""
    start, end = old[i1 - 1].end() if i1 else 0, old[i2].start() if i2 < len(old) else len(source)
    new_start, new_end = new[j1 - 1].end() if j1 else 0, new[j2].start() if j2 < len(new) else len(rewrite)
    if source[start:end][:1] == rewrite[new_start:new_end][:1] == " ":
        start, new_start = start + 1, new_start + 1
    if source[start:end][-1:] == rewrite[new_start:new_end][-1:] == " ":
        end, new_end = end - 1, new_end - 1
    return Change(start, end, new_start, new_end)


def _stems(text: str) -> set[str]:
    return {word[:5] for word in _WORD.findall(text.lower()) if word not in _GLUE}


def _grouped_by_moves(source: str, rewrite: str, changes: list[Change]) -> list[list[Change]]:
    """Words that leave one place and turn up in another tie the two changes together."""
    groups: list[tuple[list[Change], set[str], set[str]]] = []
    for change in changes:
        old, new = _stems(source[change.start : change.end]), _stems(rewrite[change.new_start : change.new_end])
        members, lost, gained = [change], old - new, new - old
        for group in [group for group in groups if group[1] & gained or group[2] & lost]:
            groups.remove(group)
            members, lost, gained = group[0] + members, lost | group[1], gained | group[2]
        groups.append((members, lost, gained))
    return [sorted(members, key=lambda change: change.start) for members, _, _ in groups]
