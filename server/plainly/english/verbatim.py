"""Words that must stay as they are, because they are someone else's or the reader will need them letter for letter."""

import re
from collections.abc import Iterator
from functools import lru_cache

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans

# A quotation of several paragraphs opens in one and closes in another.
_QUOTATION = re.compile(
    r"""“[^”]*+(?:”|$) | ^[^“”]*+” | (?<![\w"])"(?=\S)[^"]*+(?:"|$) | ^[^"]*+(?<=[.,?!])" | «[^»]*+»
    | (?<!\w)‘(?>(?:[^‘’]|’(?=\w)|(?<=s)’(?=\ [a-z][^‘]*’))*)(?:’|$)
    | (?<!\w)'(?=\w)(?>(?:[^']|(?<=\w)'(?=\w))+)'(?!\w)""",
    re.VERBOSE,
)
_FIELD = re.compile(r"\(\([^()]++\)\)|\$?\{++[^{}]++\}++|\[++[^\[\]]++\]++|<++[^<>]++>++|%\w[\w ]*+%|\*\|[^|]++\|\*")
_DECLARATION = re.compile(
    r"(?:\W*|\(?\w{1,3}[.)] )(?:(?:I|I ?/ ?[Ww]e|I,[^,]{1,80},) (?:\w+ly |hereby |also |do |further )*"
    r"(?:declare|certify|confirm|agree|consent|understand|acknowledge|authori[sz]e|swear|affirm|accept|attest|undertake"
    r"|promise|give (?:my )?(?:consent|permission)|have read|am aware)\b|We,? (?:hereby|the undersigned)"
    r"|(?:By (?:signing|ticking|checking|clicking|submitting)|Under penalt|To the best of my)\b.*\b(?:I|my|you agree"
    r"|you confirm|you declare|you certify|you consent)\b)"
)
_USES = (
    r"type|enter|say|select|click|press|tap|choose|tick|text|reply|write|dial|quote|search|look|ask|go|open|mark(?:ed)?"
    r"|label(?:l?ed)?|called|named|headed|titled|entitled|says|reads"
)
_CONTROLS = r"button|option|tab|link|box|checkbox|menu|field|section|heading|icon|screen|page"
_BEFORE_LITERAL = re.compile(rf"\b(?:{_USES}):? (?:(?:on|in|for|to|with|the|words?|phrase|option):? )*$", re.IGNORECASE)
_AFTER_LITERAL = re.compile(rf" (?:{_CONTROLS})\b")
_NAME = r"(?:(?!(?:and|or|then|to|in|into|on|at|from|if|when|the|an?|your|this|that)\b)[\w’'-]++[ ]?)"
_LITERAL = re.compile(
    rf"""\b(?:the\ (?:words?|phrase)|label+ed|marked|headed|titled):?\ (?P<named>{_NAME}{{1,5}})
    | \b(?i:type|say|text|reply|enter|write)\ (?P<typed>{_NAME}{{1,3}})
        (?=in(?:to)?\ the\ (?:\w+\ )?(?:box|field|bar)|to\ \d|(?:when|at\ the|after\ the)\ (?:prompt|asked|tone))
    | \b(?i:select|click|press|tap|choose|tick|go\ to)(?:\ on)?\ (?P<chosen>(?=[A-Z]){_NAME}{{1,5}})
    | \bthe\ (?P<control>{_NAME}{{1,4}})(?=(?:button|option|tab|checkbox|menu)\b)""",
    re.VERBOSE,
)


def verbatim(sentence: Sentence) -> set[str]:
    """The stretches of this sentence that no edit may touch."""
    start, end = sentence.start, sentence.start + len(sentence.text)
    spans = (span for span in _spans(sentence.task.block) if span[0] < end and start < span[1])
    found = {sentence.reading.text[max(start, first) : min(end, last)].strip() for first, last in spans}
    defined = (match[0] for term in sentence.task.page.defined for match in sentence.find(term, plural=True))
    return (found | set(defined)) - {""}


def is_verbatim(sentence: Sentence) -> bool:
    return sentence.text in verbatim(sentence)


@lru_cache(maxsize=64)
def _spans(block: Block) -> list[tuple[int, int]]:
    reading = Reading(block.text)
    text = reading.text
    if block.kind == "quotation":
        return [(0, len(text))]
    spans = [match.span() for pattern in (_QUOTATION, _FIELD) for match in pattern.finditer(text)]
    spans += [match.span(match.lastgroup or 0) for match in _LITERAL.finditer(text)]
    # What follows a declaration's first sentence is signed too.
    spans += [(start, len(text)) for start, end in sentence_spans(text) if _DECLARATION.match(text[start:end])][:1]
    return [*spans, *_marked_literals(block, reading)]


def _marked_literals(block: Block, reading: Reading) -> Iterator[tuple[int, int]]:
    for at, run in zip(block.starts, block.runs, strict=True):
        if run.role != "text" and run.text.strip():
            start = reading.offset_of(at + len(run.text) - len(run.text.lstrip()))
            end = reading.offset_of(at + len(run.text.rstrip()))
            before = reading.text[max(0, start - 40) : start]
            if run.role == "term" or _BEFORE_LITERAL.search(before) or _AFTER_LITERAL.match(reading.text, end):
                yield start, end
