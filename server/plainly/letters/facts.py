"""Key facts: the text's own sentences that its reader must not miss. docs/letters.md says how they are chosen."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from plainly.core.blocks import Block
from plainly.core.lines import written
from plainly.core.resources import MODELS
from plainly.core.tasks import BlockResult
from plainly.english.screening import sentence_skip_reason
from plainly.formats.opening import Document
from plainly.letters.features import features, is_order_or_limit
from plainly.letters.parts import labelled_values
from plainly.letters.statements import Excerpt, Statement, statements

FactKind = Literal["amount", "deadline", "action", "consequence", "challenge"]
Chances = NDArray[np.float64]
"""For each statement: its chance of being a key fact, then of being one of each kind."""

KINDS: tuple[FactKind, ...] = get_args(FactKind)
TITLE = "What you need to know"
CAUTION = "This may not be everything. Read the rest too."
NONE_FOUND = "Plainly found no amounts, dates or things to do here. Read the whole text."
_LABELS: dict[FactKind, str] = {
    "amount": "Money",
    "deadline": "By when",
    "action": "What to do",
    "consequence": "What can happen",
    "challenge": "If you disagree",
}
_MONEY = re.compile(r"[£$€%]|\b(?:pounds|dollars|euros?|pay\w*|paid|owe\w*)\b")

LEAST_CHANCE = 0.2
_MOST_ENTRIES = 12
_SHARE_OF_WORDS = 0.44
_FEWEST_WORDS, _MOST_WORDS = 45, 220
_GUIDE_WORDS, _LEAST_CHANCE_IN_GUIDE = 700, 0.5
"""A long text that greets nobody is a guide, where many sentences look a little like facts."""
_GREETING = re.compile(r"Dear\b|Yours (?:sincerely|faithfully|truly)\b|Sincerely\b")
_EXAMPLE = re.compile(
    r"(?:(?:An?|Worked) )?(?:examples?|case stud(?:y|ies))(?:$|\s*[\d:.–—-])|For (?:example|instance)\b|Suppose\b",
    re.IGNORECASE,
)
_TO_THE_READER = re.compile(r"\b(?:you|your|please)\b", re.IGNORECASE)
_LEANS_BACK = re.compile(
    r"(?:Otherwise|Some (?:may|can|are)|In practice,? (?:it|this)|Failing (?:this|that)|In (?:that|this) case"
    r"|In (?:most|some) cases,? (?:it|they|this)\b|If (?:so|not)\b|If you do(?: not|n[’']t)?(?: so)?,"
    r"|(?:It|They)(?! is (?:an?|important|\w+ed that|\w+ to)\b) |This (?:must|will|should|can|is due|applies)\b)"
    r"|.{0,60}\b(?:do so|do this|by then|that date|this amount|that amount|this sum)\b"
    r"|.{0,60}\b(?:while|until|after|before|during|within|by|from|to|with) (?:that|those) (?!(?:wh\w+|of|in)\b)\w"
)
_QUALIFIES = re.compile(
    r"(?:However|But|Unless|Except|Provided)\b"
    r"|(?:This|That|These|It)(?: \w+)? (?:(?:does|do|will) not apply|(?:doesn|don|won)[’']t apply|only|(?:is|applies) only)\b"  # noqa: E501
    r"|You (?:do not|don[’']t|will not|won[’']t|need not) (?:have|need|pay)\b.*\b(?:if|unless)\b"
)
_CONDITIONAL_HEADING = re.compile(r"(?:If|Unless|For (?!more|further))\b", re.IGNORECASE)


@dataclass(frozen=True)
class Choice:
    statement: Statement
    kinds: tuple[FactKind, ...]
    is_context: bool = False
    """It is here because the fact beside it would mislead alone."""
    in_guide: bool = False


@dataclass(frozen=True)
class KeyFact:
    kind: FactKind
    kinds: tuple[FactKind, ...]
    label: str
    """Its heading in the box. Empty when it goes on from the entry before."""
    original: str
    text: str
    block: int
    start: int
    end: int
    """Where `original` starts and its first sentence ends, in the block's source text."""


@dataclass(frozen=True)
class Classifier:
    columns: Mapping[str, int]
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    def chances(self, rows: Sequence[Mapping[str, float]]) -> Chances:
        scores = np.zeros((len(rows), len(self.bias)))
        for index, row in enumerate(rows):
            known = {self.columns[name]: value for name, value in row.items() if name in self.columns}
            scores[index] = np.fromiter(known.values(), float) @ self.weights[list(known)] + self.bias
        chances = 1 / (1 + np.exp(-scores))
        # Being a key fact and being of some kind are two views of one question, and their mean beats either.
        chances[:, 0] = (chances[:, 0] + 1 - np.prod(1 - chances[:, 1:], axis=1)) / 2
        return chances


@cache
def classifier() -> Classifier:
    with np.load(MODELS / "key-facts" / "classifier.npz") as saved:
        return Classifier(
            {name: at for at, name in enumerate(saved["names"].tolist())}, saved["weights"], saved["bias"]
        )


def of_document(document: Document, results: Sequence[BlockResult]) -> list[KeyFact]:
    return worded(choose(document.blocks, labelled_values(document)), results)


def choose(blocks: Sequence[Block], values: Mapping[int, str] | None = None) -> list[Choice]:
    """`values` holds the figure beside each block that is only a label."""
    found = statements(blocks, values or {})
    is_letter = any(_GREETING.match(block.text) for block in blocks)
    return select(found, classifier().chances(features(found)), is_letter=is_letter)


def select(
    found: Sequence[Statement], chances: Chances, least: float = LEAST_CHANCE, *, is_letter: bool = False
) -> list[Choice]:
    """The likeliest of each kind first, then the rest while there is room. They stay in the text's order."""
    words = sum(each.words for each in found)
    room = min(max(_SHARE_OF_WORDS * words, _FEWEST_WORDS), _MOST_WORDS)
    is_guide = words > _GUIDE_WORDS and not is_letter
    least = max(least, _LEAST_CHANCE_IN_GUIDE) if is_guide else least
    likely = [
        index
        for index in np.argsort(-chances[:, 0], kind="stable").tolist()
        if chances[index, 0] >= least and _may_be_a_fact(found[index], is_guide)
    ]
    kinds = {index: _kinds(chances[index]) for index in likely}
    of_each_kind = {
        max((index for index in likely if kind in kinds[index]), key=chances[:, column].__getitem__, default=None)
        for column, kind in enumerate(KINDS, 1)
    }
    chosen: dict[int, Choice] = {}
    said: set[str] = set()
    for index in sorted(likely, key=lambda index: index not in of_each_kind):
        needed = [at for at in _with_context(found, index, is_guide) if at not in chosen]
        cost = sum(found[at].words for at in needed)
        if index in chosen or (cost <= room and len(chosen) < _MOST_ENTRIES and found[index].text not in said):
            chosen |= {at: Choice(found[at], kinds[index], is_context=True, in_guide=is_guide) for at in needed}
            chosen[index] = Choice(found[index], kinds[index], in_guide=is_guide)
            said.add(found[index].text)
            room -= cost
    return [chosen[index] for index in sorted(chosen)]


def _may_be_a_fact(statement: Statement, in_guide: bool) -> bool:
    """A worked example is about somebody else. So, in a guide, is most of what does not say "you"."""
    if _EXAMPLE.match(statement.heading) or _EXAMPLE.match(statement.text):
        return False
    addressed = statement.value or _TO_THE_READER.search(statement.text) or is_order_or_limit(statement.text)
    readable = sentence_skip_reason(statement.text) not in ("not_english", "too_long")
    return readable and bool(addressed or not in_guide)


def _kinds(chances: Chances) -> tuple[FactKind, ...]:
    """The likeliest kind first."""
    ranked = np.argsort(-chances[1:]).tolist()
    return tuple(KINDS[at] for at in ranked if chances[1 + at] >= 0.5 * chances[1 + ranked[0]])


def _with_context(found: Sequence[Statement], index: int, in_guide: bool) -> range:
    """A sentence, any that it points back to, and any exception that follows it."""
    first = last = index
    # A guide's paragraph opens by saying whose case it is.
    while in_guide and first and found[first - 1].sentence.block == found[index].sentence.block:
        first -= 1
    opening = first
    while first and opening - first < 2 and _LEANS_BACK.match(found[first].text):
        first -= 1
    while last + 1 < len(found) and last - index < 2 and _QUALIFIES.match(found[last + 1].text):
        last += 1
    return range(first, last + 1)


def blocks_of(choices: Iterable[Choice]) -> list[int]:
    """The blocks that must be simplified to word these facts."""
    return sorted({excerpt.block for each in choices for excerpt in (each.statement.sentence, *each.statement.items)})


def worded(choices: Sequence[Choice], results: Mapping[int, BlockResult] | Sequence[BlockResult]) -> list[KeyFact]:
    facts = []
    for before, choice in zip([None, *choices], choices, strict=False):
        statement, excerpt = choice.statement, choice.statement.sentence
        items = [_simplified(item, results[item.block], set_out=False) for item in statement.items]
        text = statement.written(_simplified(excerpt, results[excerpt.block], set_out=not items), items)
        goes_on = before is not None and (
            (choice.is_context and _QUALIFIES.match(statement.text))
            or (before.is_context and before.kinds == choice.kinds)
        )
        label = "" if goes_on or (before and _label(before) == _label(choice)) else _label(choice)
        place = (excerpt.block, excerpt.start, excerpt.end)
        facts.append(KeyFact(choice.kinds[0], choice.kinds, label, statement.text, text, *place))
    return facts


def _label(choice: Choice) -> str:
    """A heading such as "If you are under 18" is a condition of all that stands under it. So is any in a guide."""
    names = [_LABELS[kind] for kind in KINDS if kind in choice.kinds]
    if not _MONEY.search(choice.statement.text):
        names = ["The decision" if name == _LABELS["amount"] else name for name in names]
    heading = choice.statement.heading
    return heading if heading and (choice.in_guide or _CONDITIONAL_HEADING.match(heading)) else " · ".join(names)


def _simplified(excerpt: Excerpt, result: BlockResult, *, set_out: bool) -> str:
    sentences = [each for each in result.sentences if each.start < excerpt.end and excerpt.start < each.end]
    if not sentences or any(each.operation == "delete" for each in sentences):
        return excerpt.text
    start, end = sentences[0].new_start, sentences[-1].new_end
    breaks = [each.shifted(-start) for each in result.breaks if set_out and start < each.start and each.end < end]
    # A hard wrap's line ends are not the text's own lines.
    lines = written(re.sub(r"\s", " ", result.block.text[start:end]), breaks).split("\n")
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def as_text(facts: Sequence[KeyFact]) -> str:
    entries = "".join(f"\n{fact.label}\n{fact.text}\n" if fact.label else f"{fact.text}\n" for fact in facts)
    return f"{TITLE}\n{entries}\n{CAUTION if facts else NONE_FOUND}\n"
