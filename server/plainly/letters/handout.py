"""The handout: key facts, the easier text beside the original, and the word list."""

from functools import cache
from typing import Literal

from jinja2 import Environment, PackageLoader

from plainly.core.errors import InputError
from plainly.letters import facts
from plainly.letters.showing import Showing

HandoutFormat = Literal["html", "docx"]

TITLE = "Your text, made easier"
CAUTION = "A computer program, Plainly, made this. It can make mistakes. If it matters, check the original."
SIDES = ("Easier", "Original")
TEXT_TITLE = "The whole text"
WORDS_TITLE = "Hard words"
ORIGINAL_TABLE = "The same table in the original words"
MEDIA_TYPES: dict[HandoutFormat, str] = {
    "html": "text/html",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}


@cache
def templates() -> Environment:
    """The home page includes the box and its styles from here."""
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.globals["box"] = facts
    return environment


def is_landscape(showing: Showing) -> bool:
    """Two columns of large or spaced type need the page's long side."""
    display = showing.profile.display
    return (display.font_size or 1) * (1 + 2 * (display.letter_spacing or 0)) > 1.2


def handout(showing: Showing, format: HandoutFormat) -> bytes:
    if format not in MEDIA_TYPES:
        raise InputError("A handout's format is html or docx.")
    if format == "docx":
        from plainly.letters.handout_word import word_handout

        return word_handout(showing)
    wording = {"title": TITLE, "caution": CAUTION, "sides": SIDES, "text": TEXT_TITLE, "words": WORDS_TITLE}
    page = templates().get_template("handout.html")
    html = page.render(showing=showing, landscape=is_landscape(showing), says=wording | {"table": ORIGINAL_TABLE})
    return html.encode(errors="replace")
