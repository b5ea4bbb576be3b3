"""Figures as Markdown tables, which also read well in a terminal."""

import re
from collections.abc import Iterable, Sequence

from plainly.lab.evaluation.bootstrap import Figure

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_MARKUP = re.compile(r"[\\|<`\[]")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text))


def number(value: float | None, places: int) -> str:
    return "–" if value is None else f"{value:z.{places}f}"


def interval(figure: Figure | None, places: int) -> str:
    if figure is None or figure["low"] is None:
        return ""
    return f"{number(figure['low'], places)} to {number(figure['high'], places)}"


def value(figure: Figure | None, places: int) -> str:
    return number(figure["value"] if figure else None, places)


def with_interval(figure: Figure | None, places: int) -> str:
    spread = interval(figure, places)
    return f"{value(figure, places)} ({spread})" if spread else value(figure, places)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    cells = [[escaped(cell) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)
