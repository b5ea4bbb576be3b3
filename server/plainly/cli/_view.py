"""The before-and-after view of `plainly simplify`."""

import re
from collections import Counter
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from plainly.core.tasks import BlockResult
from plainly.edits import Edit
from plainly.english.readability import figures
from plainly.report import SKIP_REASONS, pieces, printable

_WIDEST = 100


def view(results: Sequence[BlockResult], *, refused: bool, on_terminal: bool) -> str:
    console = Console(force_terminal=None if on_terminal else False, highlight=False, markup=False, emoji=False)
    console.width = min(console.width, _WIDEST) if on_terminal else _WIDEST
    with console.capture() as captured:
        for result in results:
            if result.edits or (refused and result.refused):
                console.print(_comparison(result, refused), "")
        console.print(_summary(results))
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _line(text: str) -> str:
    return printable(re.sub(r"\s+", " ", text))


def _comparison(result: BlockResult, refused: bool) -> Table:
    before, after = Text(), Text()
    for index, piece in enumerate(pieces(result)):
        old, new = (_line(text if index else text.lstrip()) for text in (piece.before, piece.after))
        before.append(old, "red" if piece.edit else None)
        after.append(new, "bold green" if piece.edit else None)
    table = _grid()
    table.add_row("Before", before)
    table.add_row("After", after)
    for label, edits in (("Changed", result.edits), ("Refused", result.refused if refused else ())):
        for index, edit in enumerate(edits):
            table.add_row("" if index else label, _explained(edit))
    return table


def _explained(edit: Edit) -> Text:
    change = f"“{_line(edit.original)}” → “{_line(edit.replacement)}”"
    return Text.assemble(change, (f"  {_line(edit.reason)}", "dim"))


def _summary(results: Sequence[BlockResult]) -> Table:
    before, after = figures(result.source.text for result in results), figures(result.block.text for result in results)
    edits, changed = sum(len(result.edits) for result in results), sum(bool(result.edits) for result in results)
    table = _grid()
    table.add_row("Changes", f"{edits:,}, in {changed:,} of {len(results):,} paragraphs")
    table.add_row("Words", f"{before.words:,} → {after.words:,}")
    table.add_row("Length", f"{before.words_per_sentence} → {after.words_per_sentence} words a sentence")
    table.add_row("Grade", f"{before.grade} → {after.grade} (Flesch-Kincaid; lower is easier)")
    if skipped := Counter(SKIP_REASONS.get(result.skipped, result.skipped) for result in results if result.skipped):
        table.add_row("Skipped", ", ".join(f"{count:,} {reason}" for reason, count in skipped.items()))
    return table


def _grid() -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", width=7, no_wrap=True)
    table.add_column(overflow="fold")
    return table
