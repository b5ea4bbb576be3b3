"""The handout as a Word file, with real headings, lists, header rows and languages."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

import docx
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from plainly.formats.outline import BULLET
from plainly.letters import facts, handout
from plainly.letters.lines import Line, written_lines
from plainly.letters.parts import Shown
from plainly.letters.showing import Showing

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ACCENT, _QUIET = RGBColor(0x0B, 0x5C, 0x4D), RGBColor(0x39, 0x43, 0x3F)
_HEADING_SCALES = {"Heading 1": 1.7, "Heading 2": 1.3, "Heading 3": 1.08}
_BULLET_STYLES = ("List Bullet", "List Bullet 2", "List Bullet 3")
_NUMBERED_STYLES = ("List", "List 2", "List 3")
_ENGLISH = {"us": "en-US", "ca": "en-CA", "au": "en-AU", "ie": "en-IE"}
_TWIPS_A_POINT = 20
_AFTER_SPACING = ("w:w", "w:kern", "w:position", "w:sz", "w:szCs", "w:highlight", "w:u", "w:vertAlign", "w:lang")
"""Word refuses properties that are out of its schema's order."""


def word_handout(showing: Showing) -> bytes:
    saved = io.BytesIO()
    _Writer(showing).written().save(saved)
    return saved.getvalue()


def _element(name: str, /, **attributes: object) -> Any:
    return OxmlElement(f"w:{name}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})


class _Writer:
    def __init__(self, showing: Showing) -> None:
        self._showing = showing
        self._display = showing.profile.display
        self._points = 12 * (self._display.font_size or 1)
        self._document: Any = docx.Document()
        self._set_page()
        self._set_styles()
        self._style_ids = {style.name: style.style_id for style in self._document.styles}

    def written(self) -> Any:
        document = self._document
        self._add(document, handout.TITLE, "Heading 1")
        self._add(document, handout.CAUTION)
        self._add_facts()
        self._add(document, handout.TEXT_TITLE, "Heading 2")
        for is_table, groups in self._showing.sections:
            if not is_table:
                self._add_side_by_side(groups)
            for rows in groups if is_table else ():
                self._add_table(rows, new=True)
                if self._showing.is_changed(rows):
                    self._add(document, handout.ORIGINAL_TABLE, "Label")
                    self._add_table(rows, new=False)
        self._add_words()
        return document

    def _set_page(self) -> None:
        about = self._document.core_properties
        about.title, about.author, about.comments = handout.TITLE, "Plainly", ""
        section = self._document.sections[0]
        sides = (Mm(215.9), Mm(279.4)) if self._showing.country in ("us", "ca") else (Mm(210), Mm(297))
        landscape = handout.is_landscape(self._showing)
        section.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
        section.page_width, section.page_height = sides[::-1] if landscape else sides
        section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(18)
        section.footer_distance = Mm(8)
        footer = section.footer.paragraphs[0]
        footer.add_run("Page ")
        footer._p.append(_element("fldSimple", instr="PAGE"))
        if background := self._display.background:
            self._document.element.insert(0, _element("background", color=background.removeprefix("#")))
            settings = self._document.settings.element
            settings.find(qn("w:zoom")).addnext(_element("displayBackgroundShape"))

    def _set_styles(self) -> None:
        styles, display = self._document.styles, self._display
        normal = styles["Normal"]
        normal.font.name, normal.font.size = "Arial", Pt(self._points)
        # A browser's line height is a multiple of the font's size. Word's is a multiple of its natural line.
        normal.paragraph_format.line_spacing = (display.line_height or 1.45) / 1.15
        normal.paragraph_format.space_before = normal.paragraph_format.space_after = Pt(self._points / 4)
        self._space_letters(normal, display.letter_spacing or 0)
        normal.element.rPr.append(_element("lang", val=_ENGLISH.get(self._showing.country or "", "en-GB")))
        for name in ("Label", "Note"):
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = normal
        for name, scale in [*_HEADING_SCALES.items(), ("Label", 1)]:
            style = styles[name]
            style.element.get_or_add_rPr()._remove_rFonts()
            style.font.size, style.font.bold, style.font.color.rgb = Pt(self._points * scale), True, _ACCENT
            style.paragraph_format.keep_with_next, style.paragraph_format.space_before = True, Pt(self._points / 2)
        note = styles["Note"]
        note.font.size, note.font.color.rgb = Pt(self._points * 0.9), _QUIET
        note.paragraph_format.left_indent = Pt(self._points)
        # Word has no word spacing, so the spaces are given a style of their own.
        gap = styles.add_style("Word Gap", WD_STYLE_TYPE.CHARACTER)
        self._space_letters(gap, (display.letter_spacing or 0) + (display.word_spacing or 0))

    def _space_letters(self, style: Any, ems: float) -> None:
        spacing = _element("spacing", val=round(ems * self._points * _TWIPS_A_POINT))
        style.element.get_or_add_rPr().insert_element_before(spacing, *_AFTER_SPACING)

    def _paragraph(self, holder: Any, style: str = "Normal") -> Any:
        """A new cell comes with one empty paragraph."""
        first = holder.paragraphs[0] if holder is not self._document else None
        paragraph = first if first is not None and len(first._p) == 0 else holder.add_paragraph()
        paragraph._p.style = self._style_ids[style]
        return paragraph

    def _add(self, holder: Any, text: str, style: str = "Normal", *, bold: bool = False) -> Any:
        paragraph = self._paragraph(holder, style)
        self._write(paragraph, text, bold=bold)
        return paragraph

    def _write(self, paragraph: Any, text: str, *, bold: bool = False) -> None:
        text = _NOT_IN_XML.sub("\ufffd", text)
        for piece in filter(None, re.split("( )", text) if self._display.word_spacing else [text]):
            run = paragraph.add_run(piece)
            if piece == " ":
                run._r.style = self._style_ids["Word Gap"]
            if bold:
                run.bold = True

    def _write_translation(self, paragraph: Any, text: str) -> None:
        run, language = paragraph.add_run(text), self._showing.profile.first_language
        run.font.rtl = self._showing.right_to_left or None
        # Spacing would break the joins of Arabic.
        run._r.get_or_add_rPr().insert(0, _element("spacing", val=0))
        run._r.rPr.append(_element("lang", val=language, bidi=language, eastAsia=language))

    def _table(self, columns: int, headings: Sequence[str] = ()) -> Any:
        table = self._document.add_table(0, columns, "Table Grid")
        if headings:
            for cell, heading in zip(self._row(table, header=True), headings, strict=True):
                self._add(cell, heading, "Label")
        return table

    def _row(self, table: Any, *, header: bool = False) -> Any:
        row = table.add_row()
        if header:
            row._tr.get_or_add_trPr().append(_element("tblHeader"))
        return row.cells

    def _add_facts(self) -> None:
        (box,) = self._row(self._table(1))
        self._add(box, facts.TITLE, "Heading 2")
        for fact in self._showing.facts:
            if fact.label:
                self._add(box, fact.label, "Label")
            written = self._add_lines(box, written_lines(fact.text))
            for paragraph in written:
                link = _element("hyperlink", anchor=self._bookmark(fact))
                link.extend(run._r for run in paragraph.runs)
                paragraph._p.append(link)
        self._add(box, facts.CAUTION if self._showing.facts else facts.NONE_FOUND, "Label")

    def _bookmark(self, fact: facts.KeyFact) -> str:
        return self._showing.place_of(fact).replace("-", "_")

    def _add_lines(self, holder: Any, lines: Iterable[Line], style: str = "Normal", depth: int = 0) -> list[Any]:
        """`style` is the first line's. `depth` counts the lists that they are in."""
        written = []
        for index, line in enumerate(lines):
            further = "List Continue" if depth else "Normal"
            own = {"item": _BULLET_STYLES[min(depth, 2)], "note": "Note"}.get(line.kind, further if index else style)
            written.append(paragraph := self._paragraph(holder, own))
            if line.kind == "paragraph":
                paragraph.paragraph_format.space_before = Pt(self._points * 0.8)
            if note := line.note:
                self._write(paragraph, note.term, bold=True)
                self._write(paragraph, f": {note.meaning}{' (' * bool(note.translation)}")
                if note.translation:
                    self._write_translation(paragraph, note.translation)
                    self._write(paragraph, ")")
            for stretch in line.stretches:
                self._write(paragraph, stretch.text, bold=stretch.strong)
        return written

    def _add_block(self, cell: Any, line: int | str, new: bool, style: str = "Normal", depth: int = 0) -> list[Any]:
        written = self._add_lines(cell, self._showing.lines(line, new=new), style, depth)
        for number, fact in enumerate(self._showing.facts):
            if new and written and fact.block == line:
                written[0]._p.append(_element("bookmarkStart", id=number, name=self._bookmark(fact)))
                written[0]._p.append(_element("bookmarkEnd", id=number))
        return written

    def _add_side_by_side(self, groups: Sequence[Sequence[Shown]]) -> None:
        table = self._table(2, handout.SIDES)
        for parts in groups:
            for cell, new in zip(self._row(table), (True, False), strict=True):
                for part in parts:
                    self._add_part(cell, part, new)
        self._paragraph(self._document)  # Word joins two tables that touch

    def _add_part(self, cell: Any, part: Shown, new: bool) -> None:
        is_item = part.kind == "item"
        if is_item:
            style = (_BULLET_STYLES if part.marker == BULLET else _NUMBERED_STYLES)[min(part.level, 2)]
        else:
            style = "Normal" if part.kind != "heading" else "Heading 3" if new else "Label"
        for index, line in enumerate(part.lines):
            own = "List Continue" if index and is_item else style
            written = self._add_block(cell, line, new, own, (part.level + 1) * is_item)
            # An item keeps its own number, since other text may refer to it.
            if is_item and part.marker != BULLET and not index and written:
                written[0].runs[0].text = f"{part.marker} {written[0].runs[0].text}"

    def _add_table(self, rows: Sequence[Shown], *, new: bool) -> None:
        table = self._table(len(rows[0].cells))
        for row in rows:
            header = row.kind == "header_row"
            for cell, lines in zip(self._row(table, header=header), row.cells, strict=True):
                for line in lines:
                    self._add_block(cell, line, new, "Label" if header else "Normal")
        self._paragraph(self._document)

    def _add_words(self) -> None:
        if not (words := self._showing.words):
            return
        self._add(self._document, handout.WORDS_TITLE, "Heading 2")
        translated = any(word.translation for word in words)
        table = self._table(2 + translated, ["Word", "Meaning", *[""] * translated])
        if translated:
            self._write_translation(table.rows[0].cells[2].paragraphs[0], self._showing.language)
        for word in words:
            cells = self._row(table)
            self._add(cells[0], word.text, bold=True)
            self._add(cells[1], word.definition or "")
            if word.translation:
                self._write_translation(cells[2].paragraphs[0], word.translation)
