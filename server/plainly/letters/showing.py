"""A simplified document, with all that the home page and the handout show of it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from markupsafe import Markup, escape

from plainly.core.profiles import Profile, first_languages
from plainly.core.tasks import BlockResult, Country, HardWord, Page
from plainly.formats.opening import Document
from plainly.formats.outline import as_html, grouped
from plainly.letters.facts import KeyFact, of_document
from plainly.letters.lines import Line, Stretch, new_lines, source_line, written_lines
from plainly.letters.parts import Shown, parts_of

_FIGURE = re.compile(r"[-–−+(]?[£$€]?\d[\d,.]{0,14}[%)]?")


@dataclass(frozen=True)
class Showing:
    parts: Sequence[Shown]
    results: Sequence[BlockResult]
    facts: Sequence[KeyFact]
    profile: Profile
    country: Country | None = None

    @classmethod
    def of(cls, document: Document, results: Sequence[BlockResult], profile: Profile, page: Page) -> "Showing":
        return cls(parts_of(document), results, of_document(document, results), profile, page.country)

    @property
    def language(self) -> str:
        """The reader's first language, by its own name."""
        return first_languages()[self.profile.first_language or ""]["native_name"]

    @property
    def words(self) -> list[HardWord]:
        """Each hard word's senses once, in alphabetical order. A row that gives two senses stands for either."""
        found = (word for result in reversed(self.results) for word in reversed(result.hard_words) if word.definition)
        rows: dict[str, dict[frozenset[str], HardWord]] = {}
        for word in found:
            senses = frozenset((word.meaning or word.definition or "").split("; or "))
            rows.setdefault(word.headword or word.text.lower(), {})[senses] = word
        kept = (word for own in rows.values() for senses, word in own.items() if not any(senses < each for each in own))
        return sorted(kept, key=lambda word: word.text.casefold())

    @property
    def right_to_left(self) -> bool:
        return first_languages().get(self.profile.first_language or "", {}).get("direction") == "rtl"

    @property
    def sections(self) -> list[tuple[bool, list[list[Shown]]]]:
        """Each table, and each stretch of text between tables as its paragraphs and lists."""
        runs = groupby(grouped(self.parts), lambda group: group[0].group == "table")
        return [(is_table, list(groups)) for is_table, groups in runs]

    def is_changed(self, parts: Iterable[Shown]) -> bool:
        return any(isinstance(line, int) and self.results[line].edits for part in parts for line in part.lines)

    def lines(self, line: int | str, *, new: bool) -> list[Line]:
        if isinstance(line, str):
            return [Line("line", (Stretch(line),))]
        return list(new_lines(self.results[line])) if new else [source_line(self.results[line])]

    def html(self, parts: Iterable[Shown], *, new: bool, top_heading: int, marked: bool = False) -> Markup:
        """`marked` shows what changed. Only the new text has real headings, so that none is listed twice."""
        tag = ("ins" if new else "del") if marked else None

        def shown(line: int | str) -> str:
            return str(self._lines_html(self.lines(line, new=new), tag, line if new else ""))

        html = as_html((part.map(shown) for part in parts), top_heading=top_heading if new else None, paragraph="div")
        return Markup(html)

    def fact_html(self, fact: KeyFact) -> Markup:
        return self._lines_html(written_lines(fact.text), None, "")

    def place_of(self, fact: KeyFact) -> str:
        """The id of the place in the new text where the fact's sentence is."""
        return f"fact-{self.facts.index(fact) + 1}"

    def translation(self, text: str) -> Markup:
        direction = "rtl" if self.right_to_left else "ltr"
        return Markup('<bdi lang="{}" dir="{}">{}</bdi>').format(self.profile.first_language, direction, text)

    def _lines_html(self, lines: Sequence[Line], tag: str | None, block: int | str) -> Markup:
        targets: dict[int, Markup] = {}
        for fact in (fact for fact in self.facts if fact.block == block):
            sentences = self.results[fact.block].sentences
            start = next((each.new_start for each in sentences if each.end > fact.start), 0)
            at = max((index for index, line in enumerate(lines) if not line.note and line.start <= start), default=0)
            target = Markup('<span class="place" id="{}" tabindex="-1"></span>').format(self.place_of(fact))
            targets[at] = targets.get(at, Markup()) + target
        inner = [targets.get(index, "") + self._line_html(line, tag) for index, line in enumerate(lines)]
        if len(lines) == 1:
            return inner[0]
        html = Markup()
        for is_item, run in groupby(zip(lines, inner, strict=True), lambda pair: pair[0].kind == "item"):
            if is_item:
                html += Markup('<ul class="item">{}</ul>').format(
                    Markup().join(Markup("<li>{}</li>").format(words) for _, words in run)
                )
            else:
                html += Markup().join(Markup('<p class="{}">{}</p>').format(line.kind, words) for line, words in run)
        return html

    def _line_html(self, line: Line, tag: str | None) -> Markup:
        if note := line.note:
            translated = Markup("&nbsp;· {}").format(self.translation(note.translation)) if note.translation else ""
            return Markup("<b>{}</b>: {}{}").format(note.term, note.meaning, translated)
        return Markup().join(_stretch_html(stretch, tag) for stretch in line.stretches)


def _stretch_html(stretch: Stretch, tag: str | None) -> Markup:
    html = escape(stretch.text)
    if _FIGURE.fullmatch(stretch.text):  # or a narrow cell parts an amount from its minus sign
        html = Markup('<span class="figure">{}</span>').format(html)
    if stretch.strong:
        html = Markup("<strong>{}</strong>").format(html)
    return Markup("<{0}>{1}</{0}>").format(tag, html) if tag and stretch.changed and stretch.text.strip() else html
