"""POST /v1/read, /v1/simplify/file and /v1/handout"""

import io

from flask import Blueprint, Response, send_file
from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.core.tasks import Page
from plainly.formats.outline import OutlineDocument
from plainly.formats.plaintext import TextDocument
from plainly.letters.handout import MEDIA_TYPES, HandoutFormat, handout
from plainly.letters.parts import parts_of
from plainly.letters.showing import Showing
from plainly.report import Json
from plainly.web.forms import Form, Upload, form_operation, opened
from plainly.web.routes.simplify import Options, Reader, SimplifyReply, rewrite, simplified

blueprint = Blueprint("files", __name__)


class FileForm(Form):
    file: Upload


class SimplifyForm(FileForm, Options):
    model_config = Form.model_config | {"strict": False}


class HandoutForm(Form, Reader):
    model_config = SimplifyForm.model_config

    file: Upload | None = None
    text: str | None = None
    format: HandoutFormat = "html"


class ReadReply(BaseModel):
    text: str
    html: str = Field(description="A fragment of headings, paragraphs, lists and tables.")


@blueprint.post("/v1/read")
@form_operation("Read a PDF or Word file", form=FileForm, reply=ReadReply)
def read(form: FileForm) -> Json:
    """The file's own words in reading order, not rewritten."""
    document = opened(form.file)
    if not isinstance(document, OutlineDocument):
        raise InputError("This is not a PDF or a Word (.docx) file. A link may have led to a sign-in page instead.")
    return {"text": document.source, "html": document.html()}


@blueprint.post("/v1/simplify/file")
@form_operation("Rewrite a PDF, Word, text or HTML file for a reader", form=SimplifyForm, reply=SimplifyReply)
def simplify_file(form: SimplifyForm) -> Json:
    """Replies as /v1/simplify does, with the result in `text`, or in `html` for an HTML file."""
    return simplified(opened(form.file), form, Page())


@blueprint.post("/v1/handout")
@form_operation("Make a handout to print or save", form=HandoutForm, reply="application/octet-stream")
def make_handout(form: HandoutForm) -> Response:
    """The key facts, the easier text beside the original, and the hard words, as HTML or as a Word file."""
    if (form.file is None) == (form.text is None):
        raise InputError("Send exactly one of `file` and `text`.")
    document, page = opened(form.file) if form.file else TextDocument(form.text or ""), Page()
    parts_of(document)
    return handout_reply(Showing.of(document, rewrite(document.blocks, form, page), form.profile, page), form.format)


def handout_reply(showing: Showing, format: HandoutFormat) -> Response:
    data, name = io.BytesIO(handout(showing, format)), f"plainly-handout.{format}"
    reply = send_file(data, MEDIA_TYPES[format], as_attachment=format == "docx", download_name=name)
    # It holds its own styles, so that it looks the same once it is saved.
    reply.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    reply.headers["Cache-Control"] = "no-store"
    return reply
