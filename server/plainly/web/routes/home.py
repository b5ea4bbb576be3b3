"""The page where a newcomer tries Plainly and gets the extension. It works without scripts."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from flask import Blueprint, Response, current_app, make_response, render_template, request, send_file
from markupsafe import Markup
from werkzeug.exceptions import HTTPException

from plainly.core import limits, profiles
from plainly.core.errors import InputError, PlainlyError
from plainly.core.resources import EXTENSION
from plainly.core.tasks import Page
from plainly.english.readability import figures
from plainly.english.screening import skip_cause
from plainly.formats.plaintext import TextDocument
from plainly.letters.handout import templates
from plainly.letters.parts import parts_of
from plainly.letters.showing import Showing
from plainly.report import NOTHING_LEFT_OUT, left_out
from plainly.web.errors import Busy
from plainly.web.forms import admitted_form, opened
from plainly.web.operations import body_bytes
from plainly.web.routes.files import handout_reply
from plainly.web.routes.simplify import Reader, rewrite
from plainly.web.services import is_local, services

blueprint = Blueprint("home", __name__)

EXAMPLE = (
    "Applicants are required to notify the council prior to commencing any building work, and they must retain "
    "sufficient evidence of the costs for 6 years.\n\n"
    "In the event that you require additional assistance, telephone 020 7946 0123. We will endeavour to respond to "
    "your enquiry within 10 working days."
)
LAYOUTS = {"none": "Keep the paragraphs", "lists": "Make lists", "lines": "Short lines and lists"}
_FEWEST_WORDS_FOR_A_BOX = 60
"""A shorter text would only be said twice."""
_TICKET = re.compile(r"[0-9a-f]{32}")


@blueprint.get("/")
def home() -> str:
    return _page()


@blueprint.post("/")
def try_it() -> Response:
    """The address may name a `layout`, a `handout` to make, and a `ticket` to ask for progress by."""
    try:
        with admitted_form() as fields, _progress() as progress:
            showing, shown = _simplified(fields, progress)
            if format := request.args.get("handout"):
                return handout_reply(showing, "docx" if format == "docx" else "html")
            return make_response(_page(showing=showing, **shown, **_summary(showing, "file" in fields)))
    except PlainlyError as error:
        retry = {"Retry-After": f"{error.retry_after:.0f}"} if isinstance(error, Busy) else {}
        return make_response(_page(problem=str(error)), error.status, retry)


@blueprint.get("/progress/<ticket>")
def progress(ticket: str) -> dict[str, float | None]:
    return {"done": _under_way().get(ticket)}


def _under_way() -> dict[str, float]:
    return current_app.extensions.setdefault("plainly.progress", {})


@contextmanager
def _progress() -> Iterator[Callable[[float], None]]:
    ticket = request.args.get("ticket", "")
    shares = _under_way() if _TICKET.fullmatch(ticket) else {}
    try:
        yield lambda share: shares.update({ticket: share})
    finally:
        shares.pop(ticket, None)


def _simplified(fields: dict[str, Any], progress: Callable[[float], None]) -> tuple[Showing, dict[str, Any]]:
    chosen = {"first_language": fields.get("first_language") or None, "layout": request.args.get("layout")}
    profile = profiles.load_profile({"base": fields.get("profile", "plain"), **chosen})
    document = (
        opened(request.files["file"]) if request.files.get("file") else TextDocument(request.form.get("text", ""))
    )
    if not document.source.strip():
        raise InputError("There is no text to simplify. Type or paste some into the box, or choose a file.")
    parts_of(document)
    if not document.blocks:
        raise InputError("This has only numbers, symbols or code. Plainly makes sentences easier, and found none.")
    progress(0)
    page, readiness = Page(), services().workshop.readiness("thorough")
    reader = Reader.model_construct(profile=profile, effort="thorough")
    results = rewrite(document.blocks, reader, page, key_points="key_points" in fields, progress=progress)
    return Showing.of(document, results, profile, page), {"text": document.source, **readiness}


def _summary(showing: Showing, from_file: bool) -> dict[str, Any]:
    results = showing.results
    before, causes = figures(result.source.text for result in results), list(map(skip_cause, results))
    # An address or a heading is left alone too, which is only worth saying when there is nothing else.
    expected = {None} if all(causes) else {None, "not a sentence", "mostly numbers"}
    box = from_file or before.words >= _FEWEST_WORDS_FOR_A_BOX
    return {
        "box": box and Markup(templates().get_template("facts.html").render(showing=showing, level=3)),
        "edits": [edit for result in results for edit in result.edits],
        "set_out": any(result.breaks for result in results),
        "explained": any(result.notes for result in results),
        "left_out": left_out(results),
        "nothing_left_out": NOTHING_LEFT_OUT,
        "causes": Counter(cause for cause in causes if cause not in expected),
        "nothing_to_read": all(causes),
        "before": before,
        "after": figures(result.block.text for result in results),
    }


def _typed() -> Mapping[str, str]:
    """What the reader put in the form, to give back. A body that was too long or broken gives nothing."""
    try:
        body_bytes()
        return request.form
    except (PlainlyError, HTTPException):
        return {}


def _page(**shown: Any) -> str:
    return render_template(
        "home.html",
        form=_typed(),
        example=EXAMPLE,
        profiles=[profile.public() for profile in profiles.available()],
        languages=profiles.first_languages(),
        layouts=LAYOUTS,
        limits=limits,
        local=is_local(),
        folder=EXTENSION.resolve(),
        **shown,
    )


@blueprint.get("/letter.css")
def letter_styles() -> Response:
    return Response(templates().get_template("letter.css").render(), mimetype="text/css")


@blueprint.get("/extension.zip")
def extension() -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(EXTENSION.rglob("[!.]*")):
            archive.write(path, path.relative_to(EXTENSION))
    packed.seek(0)
    return send_file(packed, as_attachment=True, download_name="plainly-extension.zip")
