"""What became of each source sentence, worked out from the texts alone so that every system is counted alike."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.lab.evaluation.records import collapsed
from plainly.parsing import sentence_spans

LONG_SENTENCE = 25

_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Fate:
    long: bool
    changed: bool
    split: bool


def _sentences(text: str) -> list[str]:
    # BART straightens quotes, which is no change to a reader.
    text = collapsed(text).translate(STRAIGHT_QUOTES)
    return [text[start:end] for start, end in sentence_spans(text)]


def _descendants(old: list[str], new: list[str]) -> list[list[str]]:
    """Give each output sentence to the source sentence that shares most of its words, rare words counting most."""
    if len(old) == 1:
        return [new]
    homes = defaultdict(list)
    for index, sentence in enumerate(old):
        for word in dict.fromkeys(_WORD.findall(sentence.lower())):
            homes[word].append(index)
    children: list[list[str]] = [[] for _ in old]
    for sentence in new:
        shared: defaultdict[int, float] = defaultdict(float)
        for word in dict.fromkeys(_WORD.findall(sentence.lower())):
            for index in homes[word]:
                shared[index] += 1 / len(homes[word])
        if shared:
            children[max(shared, key=shared.__getitem__)].append(sentence)
    return children


def fates(source: str, output: str) -> list[Fate]:
    old, new = _sentences(source), _sentences(output)
    kept = Counter(old) & Counter(new) if len(old) > 1 or old == new else Counter()
    rewritten = list((Counter(old) - kept).elements())
    children = _descendants(rewritten, list((Counter(new) - kept).elements()))
    return [Fate(len(sentence.split()) > LONG_SENTENCE, False, False) for sentence in kept.elements()] + [
        Fate(len(sentence.split()) > LONG_SENTENCE, True, len(parts) > 1)
        for sentence, parts in zip(rewritten, children, strict=True)
    ]
