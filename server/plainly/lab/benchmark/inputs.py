"""Pages and files of a given size, made from prose."""

import io
import random
import textwrap
from collections.abc import Callable, Sequence
from html import escape

import docx
import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

LETTER_WORDS = 700
"""Two pages."""
_LINES = 42


def page_of(paragraphs: Sequence[str], words: int, seed: float | str = 0) -> list[str]:
    """Random paragraphs that come to `words`, numbered so that no two are the same."""
    chance, page = random.Random(seed), []
    while words > 0:
        page.append(f"{chance.choice(paragraphs)} See note {chance.randrange(10**8)}.")
        words -= len(page[-1].split())
    return page


def words_in(page: Sequence[str]) -> int:
    return sum(len(text.split()) for text in page)


def as_text(page: Sequence[str]) -> str:
    return "\n\n".join(page)


def as_html(page: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>\n" for text in page)


def as_word(page: Sequence[str]) -> bytes:
    document, saved = docx.Document(), io.BytesIO()
    for text in page:
        document.add_paragraph(text)
    document.save(saved)
    return saved.getvalue()


def as_pdf(page: Sequence[str]) -> bytes:
    lines, saved = [line for text in page for line in (*textwrap.wrap(text, 80), "")], io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42, "text.parse_math": False}), PdfPages(saved) as pdf:
        for first in range(0, len(lines), _LINES):
            sheet = Figure(figsize=(8.27, 11.69))
            for row, line in enumerate(lines[first : first + _LINES]):
                sheet.text(0.1, 0.88 - 0.018 * row, line, size=11)
            pdf.savefig(sheet)
    return saved.getvalue()


FILES: dict[str, Callable[[Sequence[str]], bytes]] = {
    "pdf": as_pdf,
    "docx": as_word,
    "html": lambda page: as_html(page).encode(),
    "txt": lambda page: as_text(page).encode(),
}
"""By the ending of the file's name."""


def upload(kind: str, page: Sequence[str]) -> dict[str, tuple[str, bytes]]:
    return {"file": (f"letter.{kind}", FILES[kind](page))}
