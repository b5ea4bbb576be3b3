"""Every single rating as CSV."""

import csv
import io
import re

from plainly.lab.study.questions import BACKGROUND, SCALES
from plainly.lab.study.store import Study

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
# Where a spreadsheet would start a formula. Some split a line at semicolons instead of commas.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[=+\-@＝＋－＠])')


def _cell(value: str | int) -> str | int:
    return _FORMULA.sub("'", _CONTROL.sub(" ", value)) if isinstance(value, str) else value


def ratings_csv(study: Study) -> bytes:
    """One row for each rating and system. The byte-order mark tells Excel that the file is UTF-8."""
    scales, background = [scale.key for scale in SCALES], [question.key for question in BACKGROUND]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["rater", "item", "system", *scales, "comment", "position", "rated_at", *background, "source", "output"]
    )
    for rating in study.ratings():
        for system in rating.item.systems:
            row: list[str | int] = [rating.rater.id, rating.item.id, system, *(rating.scores[key] for key in scales)]
            row += [rating.comment, rating.position, rating.rated_at]
            row += [*(rating.rater.background.get(key, "") for key in background), rating.item.source]
            writer.writerow(map(_cell, [*row, rating.item.output]))
    return text.getvalue().encode("utf-8-sig")
