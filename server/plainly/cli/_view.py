"""The before-and-after view of `plainly simplify`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from plainly.core.lines import Break
from plainly.core.tasks import BlockResult, Note
from plainly.edits import Edit
from plainly.english.readability import figures
from plainly.english.screening import skip_cause
from plainly.report import pieces, printable

_WIDEST = 100


def view(results: Sequence[BlockResult], *, refused: bool, on_terminal: bool) -> str:
    console = Console(force_terminal=None if on_terminal else False, highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _WIDEST) if on_terminal else _WIDEST
    with console.capture() as captured:
        for result in results:
            if result.edits or result.breaks or result.notes or result.standouts or (refused and result.refused):
                console.print(_comparison(result, refused), "")
        console.print(_summary(results))
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))


def _comparison(result: BlockResult, refused: bool) -> Table:
    before, after = Text(), Text()
    for piece in pieces(result):
        before.append(_same_length(piece.before), "red" if piece.edit else None)
        after.append(_same_length(piece.after), "bold green" if piece.edit else None)
    for start, end in result.standouts:
        after.stylize("bold", start, end)
    table = _grid()
    table.add_row("Before", _collapsed(before))
    table.add_row("After", Group(*_lines(after, result.breaks)))
    for index, note in enumerate(result.notes):
        table.add_row("" if index else "Notes", _noted(note))
    for label, edits in (("Changed", result.edits), ("Refused", result.refused if refused else ())):
        for index, edit in enumerate(edits):
            table.add_row("" if index else label, _explained(edit))
    return table


def _same_length(text: str) -> str:
    return printable(re.sub(r"\s", " ", text))


def _collapsed(text: Text) -> Text:
    return Text(" ").join(text[word.start() : word.end()] for word in re.finditer(r"\S+", text.plain))


def _lines(text: Text, breaks: Sequence[Break]) -> Iterator[Text | Table]:
    for before, after in pairwise([Break(0, 0, "line"), *breaks, Break(len(text), len(text), "line")]):
        line = _collapsed(text[before.end : after.start]) + ":" * after.colon
        if before.kind == "paragraph":
            yield Text()
        yield _hung(line) if before.kind == "item" else line


def _hung(item: Text) -> Table:
    table = Table.grid()
    table.add_column(width=2, no_wrap=True)
    table.add_column(overflow="fold")
    table.add_row("- ", item)
    return table


def _noted(note: Note) -> Text:
    translation = f" ({note.translation})" if note.translation else ""
    return Text.assemble((_line(note.term), "bold"), _line(f": {note.meaning}{translation}"))


def _explained(edit: Edit) -> Text:
    change = f"“{_line(edit.original)}” → “{_line(edit.replacement)}”"
    return Text.assemble(change, (f"  {_line(edit.reason)}", "dim"))


def _summary(results: Sequence[BlockResult]) -> Table:
    before, after = figures(result.source.text for result in results), figures(result.block.text for result in results)
    edits, changed = sum(len(result.edits) for result in results), sum(bool(result.edits) for result in results)
    table = _grid()
    table.add_row("Changes", f"{edits:,}, in {changed:,} of {len(results):,} paragraphs")
    if breaks := [result.breaks for result in results if result.breaks]:
        lists = sum(kind == "item" for some in breaks for kind, _ in groupby(each.kind for each in some))
        table.add_row("Layout", f"{len(breaks):,} of {len(results):,} paragraphs set out; lists: {lists:,}")
    table.add_row("Words", f"{before.words:,} → {after.words:,}")
    table.add_row("Length", f"{before.words_per_sentence} → {after.words_per_sentence} words a sentence")
    table.add_row("Grade", f"{before.grade} → {after.grade} (Flesch-Kincaid; lower is easier)")
    if skipped := Counter(filter(None, map(skip_cause, results))):
        table.add_row("Skipped", ", ".join(f"{count:,} {reason}" for reason, count in skipped.items()))
    return table


def _grid() -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", width=7, no_wrap=True)
    table.add_column(overflow="fold")
    return table
