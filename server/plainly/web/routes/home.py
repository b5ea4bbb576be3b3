"""The page where a newcomer tries Plainly and gets the extension. It works without scripts."""

import io
import zipfile
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file

from plainly.core import profiles
from plainly.core.errors import InputError, PlainlyError
from plainly.core.resources import EXTENSION
from plainly.core.settings import settings
from plainly.english.readability import figures
from plainly.formats.plaintext import TextDocument
from plainly.report import SKIP_REASONS, pieces
from plainly.web.errors import Busy
from plainly.web.operations import admitted, caller, client_gone
from plainly.web.services import services

blueprint = Blueprint("home", __name__)

EXAMPLE = (
    "Applicants are required to notify the council prior to commencing any building work, and they must retain "
    "sufficient evidence of the costs for 6 years.\n\n"
    "In the event that you require additional assistance, telephone 020 7946 0123. We will endeavour to respond to "
    "your enquiry within 10 working days."
)


@blueprint.get("/")
def home() -> str:
    return _page()


@blueprint.post("/")
def try_it() -> tuple[str, int, dict[str, str]]:
    request.max_form_memory_size = request.max_content_length
    try:
        with admitted():
            return _page(**_simplified()), 200, {}
    except PlainlyError as error:
        retry = {"Retry-After": f"{error.retry_after:.0f}"} if isinstance(error, Busy) else {}
        return _page(problem=str(error)), error.status, retry


def _simplified() -> dict[str, Any]:
    blocks = TextDocument(request.form.get("text", "")).blocks
    if not blocks:
        raise InputError("There is no text to simplify. Type or paste some into the box.")
    results = services().workshop.simplify(
        blocks,
        profiles.load_profile(request.form.get("profile", "plain")),
        editorial=caller().editorial,
        key_points="key_points" in request.form,
        gone=client_gone,
    )
    return {
        "paragraphs": [(pieces(result), SKIP_REASONS.get(result.skipped or "")) for result in results],
        "edits": [edit for result in results for edit in result.edits],
        "hard_words": {word.text.lower(): word.definition for result in results for word in result.hard_words},
        "before": figures(result.source.text for result in results),
        "after": figures(result.block.text for result in results),
    }


def _page(**shown: Any) -> str:
    # A body past the limit was never read.
    form = request.form if (request.content_length or 0) <= (request.max_content_length or 0) else {}
    return render_template(
        "home.html",
        form=form,
        example=EXAMPLE,
        profiles=[profile.public() for profile in profiles.available()],
        local=settings().on_loopback,
        folder=EXTENSION.resolve(),
        **shown,
    )


@blueprint.get("/extension.zip")
def extension() -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(EXTENSION.rglob("[!.]*")):
            archive.write(path, path.relative_to(EXTENSION))
    packed.seek(0)
    return send_file(packed, as_attachment=True, download_name="plainly-extension.zip")
