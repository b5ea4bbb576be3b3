"""What a Markdown parser finds in a text: which lines are prose, and the marks inside a paragraph."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from markdown_it import MarkdownIt, rules_inline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from plainly.core.blocks import Run

LineKind = Literal["paragraph", "heading", "quotation"]
_Rule = Callable[[rules_inline.StateInline, bool], bool]

_FRONT_MATTER = re.compile(r"(---|\+\+\+)\n[\w-]+ ?[:=].*?\n\1\n", re.DOTALL)
_MAY_BE_MARKED = re.compile(r"[*_`\[<\\&]")
# Lists, quotes, underlines and indents are as common in plain text.
_ONLY_MARKDOWN = re.compile(
    r"^#{1,6} |^```|\]\(\S|\*\*\w|`\w[^`\n]{0,80}`|^\[[^\]\n]{1,80}\]: \S|\| ?:?---", re.MULTILINE
)
_CODE = re.compile(r"[{}=\\|`]|^\s*[$>] |\s--\w|\w\(\)")
_SENTENCE_OR_ITEM = re.compile(r"\s*(?:\S{1,4}\t|[^\w\s$/.]|\(?\w{1,3}[.)] |[A-Z][a-z' ])")
_KEPT_WHOLE = ("escape", "backticks", "link", "image", "autolink", "html_inline", "entity")
_RULES: dict[str, _Rule] = {name: getattr(rules_inline, name.removesuffix("s")) for name in _KEPT_WHOLE}
_OPENING_TAG = re.compile(r"<([a-zA-Z][\w-]*)")
_LONGEST_ELEMENT = 50  # in tokens


@dataclass(frozen=True)
class Piece:
    """A run, and how the source wrote it."""

    run: Run
    source: str
    marks: tuple[str, ...] = ()
    """The marks of emphasis that are open around it, outermost first."""


def _noting_its_end(rule: _Rule) -> _Rule:
    """The parser gives places only for lines."""

    def noted(state: rules_inline.StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        found = rule(state, silent)
        if found and len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
        return found

    return noted


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "text_join", "newline"])
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _noting_its_end(rule))
    return parser


class Outline:
    """`kinds` holds the number of each line of prose, and its kind. `markdown` is None when nobody has said."""

    def __init__(self, lines: Sequence[str], markdown: bool | None) -> None:
        text = "\n".join(lines).removeprefix("\ufeff") + "\n"
        if front_matter := _FRONT_MATTER.match(text):
            text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
        self.markdown = bool(front_matter or _ONLY_MARKDOWN.search(text)) if markdown is None else markdown
        self.kinds: dict[int, LineKind] = {}
        self._references: EnvType = {}
        quotes = 0
        for token in _parser().parse(text, self._references):
            quotes += token.nesting * (token.tag == "blockquote")
            numbers = range(*token.map) if token.map else range(0)
            if token.type in ("paragraph_open", "heading_open") or self._is_indented_prose(token, lines):
                # A rule under several lines only divides a letter.
                heading = token.type == "heading_open" and len(numbers) <= 2
                kind: LineKind = "quotation" if quotes else "heading" if heading else "paragraph"
                self.kinds |= dict.fromkeys(numbers, kind)

    def _is_indented_prose(self, token: Token, lines: Sequence[str]) -> bool:
        """Letters indent their paragraphs and lists, which Markdown would take for code."""
        if self.markdown or token.type != "code_block" or not token.map or _CODE.search(token.content):
            return False
        runs_on = any(line.strip() for line in lines[token.map[1] : token.map[1] + 1])
        return runs_on or bool(_SENTENCE_OR_ITEM.match(token.content)) or token.content.rstrip().endswith(".")

    def pieces(self, paragraph: str) -> Iterator[Piece]:
        """Links, code and HTML are locked, and show only their words."""
        if not _MAY_BE_MARKED.search(paragraph):
            yield Piece(Run(paragraph), paragraph)
            return
        tokens: list[Token] = []
        _parser().inline.parse(paragraph, _parser(), self._references, tokens)
        marks: tuple[str, ...] = ()
        done = index = 0
        while index < len(tokens):
            token, last = tokens[index], _last_of(tokens, index)
            if token.tag in ("em", "strong"):
                marks = (*marks, token.markup) if token.nesting > 0 else marks[:-1]
                done += len(token.markup)
            else:
                locked = token.type != "text"
                source = paragraph[done : tokens[last].meta["end"] if locked else done + len(token.content)]
                words = "".join(each.content for each in tokens[index : last + 1] if each.type != "html_inline")
                if source:
                    run = Run((words.strip() and words) or source, locked, "emphasis" if marks else "text")
                    yield Piece(run, source, marks)
                done += len(source)
            index = last + 1


def _last_of(tokens: Sequence[Token], index: int) -> int:
    """The last token of the link or the HTML element that starts here, else this one."""
    token = tokens[index]
    if token.type == "link_open":
        later = range(index, len(tokens))
        return next(at for at in later if tokens[at].type == "link_close" and tokens[at].level == token.level)
    if token.type == "html_inline" and (tag := _OPENING_TAG.match(token.content)):
        closing, depth = f"</{tag[1]}>".lower(), 0
        for at in range(index, min(len(tokens), index + _LONGEST_ELEMENT)):
            depth += tokens[at].nesting
            if depth < 0:
                break
            if depth == 0 and tokens[at].type == "html_inline" and tokens[at].content.lower() == closing:
                return at
    return index
