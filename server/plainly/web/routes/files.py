"""POST /v1/read and /v1/simplify/file"""

from flask import Blueprint
from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.formats.outline import OutlineDocument
from plainly.report import Json
from plainly.web.forms import Form, Upload, form_operation, opened
from plainly.web.routes.simplify import Options, SimplifyReply, simplified

blueprint = Blueprint("files", __name__)


class FileForm(Form):
    file: Upload


class SimplifyForm(FileForm, Options):
    model_config = Form.model_config | {"strict": False}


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
    return simplified(opened(form.file), form)
