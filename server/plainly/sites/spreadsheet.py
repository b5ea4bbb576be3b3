"""CSV as spreadsheets save it, and CSV that they can open without running anything."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from plainly.core.errors import InputError
from plainly.sites.text import one_line

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 30
# Some spreadsheets split at semicolons, so a formula can start after one too. Text that is already escaped is escaped
# again, which is what lets every cell come back as it was.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r"""(?=['\s"]*[=+\-@＝＋－＠])"""


def write(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """The byte-order mark tells Excel that the file is UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    for row in rows:
        writer.writerow(re.sub(_CELL_START + _FORMULA, "'", cell) if isinstance(cell, str) else cell for cell in row)
    return text.getvalue().encode("utf-8-sig")


def read(text: str, headings: Mapping[str, str], needed: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row that is not empty, with its number in a spreadsheet. `headings` maps what people call a column to its
    name. The header is the first row with the `needed` column and another; it also shows which delimiter is used."""
    delimiter, header_row, columns = _header(text, headings, needed)
    number = 0
    try:
        for number, row in enumerate(_rows(text, delimiter, strict=True), 1):
            cells = [re.sub(f"{_CELL_START}'{_FORMULA}", "", one_line(cell)) for cell in row]
            if number <= header_row or _columns(row, headings) == columns:
                continue
            if any(cells[len(columns) :]):
                raise InputError(f"Row {number} has more cells than the header. Quote text that holds “{delimiter}”.")
            if any(
                (named := {name: cell for name, cell in zip_longest(columns, cells, fillvalue="") if name}).values()
            ):
                yield number, named
    except csv.Error:
        raise InputError(f"Row {number + 1} has a quotation mark that is not closed, or text after one.") from None


def _rows(text: str, delimiter: str, *, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _columns(row: list[str], headings: Mapping[str, str]) -> list[str | None]:
    return [headings.get(one_line(cell[:100]).lower().replace("_", " ").strip(" ?:*")) for cell in row]


def _header(text: str, headings: Mapping[str, str], needed: str) -> tuple[str, int, list[str | None]]:
    start = text[: csv.field_size_limit()]
    for delimiter in _DELIMITERS:
        for number, row in zip(range(1, _MOST_TITLE_ROWS), _rows(start, delimiter, strict=False), strict=False):
            columns = _columns(row, headings)
            names = [name for name in columns if name]
            if needed in names and len(names) > 1:
                if twice := next((name for name in names if names.count(name) > 1), None):
                    raise InputError(f"Row {number} has two columns for “{twice}”. Keep one.")
                return delimiter, number, columns
    others = ", ".join(name for name in dict.fromkeys(headings.values()) if name != needed)
    raise InputError(f"The file has no header row. It needs a column “{needed}”, and at least one of: {others}.")
