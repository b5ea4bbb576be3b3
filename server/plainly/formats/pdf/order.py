"""A page's strips in reading order: down each column, and along each row of a table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from plainly.formats.outline import MARKER, SENTENCE_END
from plainly.formats.pdf.strips import Strip

Band = list[Strip]
"""Strips that stand side by side."""
Extent = tuple[float, float]


@dataclass
class Column:
    """Lines, one under another."""

    lines: list[Strip]


@dataclass
class Table:
    rows: list[list[list[Strip]]]
    """The lines of each cell of each row."""


def bands(strips: Iterable[Strip]) -> list[Band]:
    found: list[Band] = []
    bottom = float("-inf")
    for strip in sorted(strips, key=lambda strip: strip.top):
        if strip.top > bottom - 0.25 * strip.size:
            found.append([])
        found[-1].append(strip)
        bottom = max(bottom, strip.bottom)
    return [_mended(band) for band in found]


def _mended(band: Band) -> Band:
    """Join a list marker to its item, and the pieces of a line that were drawn apart."""
    mended: Band = []
    for strip in sorted(band, key=lambda strip: strip.left):
        level = [index for index, each in enumerate(mended) if abs(each.bottom - strip.bottom) < 0.4 * strip.size]
        if level:
            before = mended[level[-1]]
            gap = (strip.left - before.right) / max(strip.size, 1)
            marker = MARKER.match(f"{before.text} {strip.text}")
            if gap < 0.5 or (marker and marker.end() > len(before.text) and gap < 4):
                text = before.text + " " * (gap > 0.15 or bool(marker)) + strip.text
                mended[level[-1]] = replace(strip, text=text, left=before.left)
                continue
        mended.append(strip)
    return mended


def arranged(strips: Sequence[Strip]) -> Iterator[Column | Table]:
    rows, done, at = bands(strips), 0, 0
    while at < len(rows):
        if len(_extents(rows[at])) == 1:
            at += 1
            continue
        start, end, regions = _side_by_side(rows, at, done)
        yield from _column(rows[done:start])
        yield from regions
        done = at = end
    yield from _column(rows[done:])


def _column(rows: Sequence[Band]) -> list[Column]:
    return [Column([strip for band in rows for strip in sorted(band, key=lambda strip: strip.top)])] if rows else []


def _extents(strips: Iterable[Strip]) -> list[Extent]:
    """Where the columns lie."""
    extents: list[Extent] = []
    for left, right in sorted((strip.left, strip.right) for strip in strips):
        if extents and left < extents[-1][1]:
            extents[-1] = (extents[-1][0], max(right, extents[-1][1]))
        else:
            extents.append((left, right))
    return extents


def _by_column(rows: Sequence[Band]) -> list[list[Strip]]:
    strips = sorted(chain(*rows), key=lambda strip: strip.top)
    return [[strip for strip in strips if left <= strip.left <= right] for left, right in _extents(strips)]


def _gap(above: Band, below: Band) -> float:
    """In ems."""
    return (min(strip.top for strip in below) - max(strip.bottom for strip in above)) / max(below[0].size, 1)


def _side_by_side(rows: Sequence[Band], first: int, earliest: int) -> tuple[int, int, list[Column | Table]]:
    """The bands around `first` that share its gutters, and what they hold."""
    start, end, held = first, first + 1, list(rows[first])

    def keeps_gutters(band: Band) -> bool:
        return len(_extents([*held, *band])) >= len(_extents(held))

    while end < len(rows) and keeps_gutters(rows[end]) and (_gap(rows[end - 1], rows[end]) < 3 or _is_prose(held)):
        held += rows[end]
        end += 1
    while start > earliest and keeps_gutters(above := rows[start - 1]):
        gap, under = _gap(above, rows[start]), min(rows[start], key=lambda strip: strip.left)
        in_later_column = above[0].left > _extents(held)[0][1] and above[0].order > min(strip.order for strip in held)
        if not ((in_later_column and gap < 2) or (gap < 0.6 and under.text[0].islower())):
            break
        held += above
        start -= 1
    end = (_end_of_prose if _is_prose(held) else _end_of_blocks)(rows, first, end)
    columns = _by_column(rows[start:end])
    if _is_table(rows[start:end], columns):
        return start, end, [_table(rows[start:end], columns)]
    return start, end, [region for column in columns for region in arranged(column)]


def _end_of_prose(rows: Sequence[Band], first: int, end: int) -> int:
    """Text under the first column belongs to it, unless it was drawn after the last column and stands apart."""
    last = _by_column(rows[first:end])[-1][-1]
    for index in range(first + 1, end):
        strip = rows[index][0]
        if strip.top > last.top and strip.order > last.order and _gap(rows[index - 1], rows[index]) > 0.6:
            return index
    return end


def _end_of_blocks(rows: Sequence[Band], first: int, end: int) -> int:
    """A table or a pair of addresses ends where the first column goes on alone."""
    columns = _by_column(rows[first:end])
    later = {id(strip): strip.order for column in columns[1:] for strip in column}
    for index in range(first + 1, end):
        if not any(id(strip) in later for strip in rows[index]):
            so_far = max(later.get(id(strip), -1) for band in rows[first:index] for strip in band)
            wrapped = index + 1 < end and _gap(rows[index], rows[index + 1]) < 0.6
            if rows[index][0].order > so_far and not (wrapped and rows[index + 1][0].text[0].islower()):
                return index
    return end


def _is_prose(strips: Iterable[Strip]) -> bool:
    """Whether sentences run on from line to line in two columns or more."""

    def runs_on(lines: list[Strip]) -> bool:
        wraps = sum(
            len(line.text.split()) > 3 and not SENTENCE_END.search(line.text) and following.text[0].islower()
            for line, following in pairwise(lines)
        )
        return wraps >= max(2, 0.4 * len(lines))

    return sum(map(runs_on, _by_column([list(strips)]))) > 1


def _drawn_in_turn(columns: Sequence[list[Strip]]) -> bool:
    drawn = sorted((strip.order, index) for index, column in enumerate(columns) for strip in column)
    return sum(one != other for (_, one), (_, other) in pairwise(drawn)) < len(columns)


def _is_table(rows: Sequence[Band], columns: Sequence[list[Strip]]) -> bool:
    if _is_prose(chain(*columns)):
        # Long cells look like columns of prose, but each is drawn whole before the cell beside it.
        line_by_line = all(one[-1].order < other[0].order for one, other in pairwise(rows)) and len(rows) > 3
        ragged = any(len(band) != len(columns) for band in rows[:-1])
        return not _drawn_in_turn(columns) and not (line_by_line and not ragged)
    return not _drawn_in_turn(columns) or _has_values(columns) or len(rows) == 1


def _has_values(columns: Sequence[list[Strip]]) -> bool:
    """Whether the last column is of figures, which must stay with their labels in whatever order they were drawn."""
    figures = sum(sum(map(str.isdigit, strip.text)) > sum(map(str.isalpha, strip.text)) for strip in columns[-1])
    return figures > 0.6 * len(columns[-1])


def _table(rows: Sequence[Band], columns: Sequence[list[Strip]]) -> Table:
    column_of = {id(strip): index for index, column in enumerate(columns) for strip in column}
    by_rows = not _drawn_in_turn(columns) and all(
        min(strip.order for strip in one) <= max(strip.order for strip in other) for one, other in pairwise(rows)
    )
    strips = sorted(chain(*rows), key=lambda strip: strip.order) if by_rows else list(chain(*rows))
    table: list[list[list[Strip]]] = []
    for strip in strips:
        column, row = column_of[id(strip)], list(chain(*table[-1])) if table else []
        below = not row or strip.top > max(each.bottom for each in row) - 0.25 * strip.size
        goes_back = row and column < max(column_of[id(each)] for each in row)
        wraps = row and table[-1][column] and strip.text[0].islower() and _gap(table[-1][column], [strip]) < 0.6
        if not row or (below and not wraps and (goes_back or _gap(row, [strip]) > 0.6 or _is_value(strip))):
            table.append([[] for _ in columns])
        # A cell that starts beside earlier lines shows that those were paragraphs of one cell.
        while len(table) > 1 and not table[-2][column] and _gap(list(chain(*table[-2])), [strip]) < -0.25:
            table[-2:] = [[upper + lower for upper, lower in zip(*table[-2:], strict=True)]]
        table[-1][column].append(strip)
    return Table(table)


def _is_value(strip: Strip) -> bool:
    return not any(map(str.isalpha, strip.text))
