"""POST /v1/draft/open, /review, /suggest and /export: the writing desk. Nothing of a draft outlasts its request."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field

from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, Editorial, Effort, Page
from plainly.desk.drafts import Draft
from plainly.desk.results import Change, Mark, Replacement
from plainly.english.readability import Figures, figures
from plainly.report import Json
from plainly.web.cache import NoStore
from plainly.web.forms import form_operation, opened
from plainly.web.operations import caller, client_gone, operation
from plainly.web.routes.files import FileForm
from plainly.web.schemas import Input, ReaderProfile
from plainly.web.services import services

blueprint = Blueprint("desk", __name__)

_EXAMPLE = "A permit must be obtained prior to parking."


class DraftRequest(Input):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": _EXAMPLE}]})

    text: str = Field(description="The draft, as Markdown or plain text.")


class ReviewRequest(DraftRequest):
    profile: ReaderProfile
    original: str | None = Field(None, description="The draft as it first was, to find what has changed.")


class SuggestRequest(DraftRequest):
    profile: ReaderProfile
    at: int = Field(0, ge=0, description="A place in the sentence, in code points of `text`.")
    effort: Effort | None = Field(None, description="Left out, it is `thorough` on a GPU and `quick` otherwise.")


class OpenReply(BaseModel):
    text: str = Field(description="Markdown.")


class DraftSpan(BaseModel):
    start: int
    end: int


class ReviewReply(BaseModel):
    """Offsets count code points in `text`."""

    sentences: list[DraftSpan]
    marks: list[Mark]
    changes: list[Change] = Field(description="Send each one's `source` and `rewrite` to /v1/check.")
    before: Figures | None = Field(description="Of `original`.")
    after: Figures


class SuggestReply(BaseModel):
    suggestion: Replacement | None = Field(description="Null when Plainly has nothing both easier and safe.")
    reasons: list[str]


class ExportReply(BaseModel):
    markdown: str
    html: str = Field(description="A fragment.")


def _rules() -> Editorial:
    """A site that shows readers only approved text still wants suggestions for its writers."""
    return replace(caller().editorial, approved_only=False)


@blueprint.post("/v1/draft/open")
@form_operation("Open a file as a draft", form=FileForm, reply=OpenReply)
def open_draft(form: FileForm) -> Json:
    """Takes PDF, Word, HTML, Markdown or text."""
    from plainly.formats.importing import markdown_of

    document = opened(form.file)
    with services().places.turn(len(document.source), settings().max_wait_seconds):
        text = Draft(markdown_of(document)).source
    if not text.strip():
        raise InputError("This file has no text.")
    return {"text": text}


@blueprint.post("/v1/draft/review")
@operation("Mark what is hard in a draft", body=ReviewRequest, reply=ReviewReply, models="direct")
def review(body: ReviewRequest) -> Json:
    """Long sentences, passives, hard words and faults of style; the grade; and what has changed since `original`."""
    from plainly.analysis import prose_of
    from plainly.desk.changes import changes_between
    from plainly.desk.marks import marks_in

    draft, original = Draft(body.text), None if body.original is None else Draft(body.original)
    return {
        "sentences": [{"start": each.start, "end": each.end} for each in draft.sentences],
        "marks": list(map(asdict, marks_in(draft, body.profile, _rules()))),
        "changes": list(map(asdict, changes_between(original, draft, _rules()))) if original else [],
        "before": original and asdict(figures(prose_of(original.blocks))),
        "after": asdict(figures(prose_of(draft.blocks))),
    }


@blueprint.post("/v1/draft/suggest")
@operation("Suggest a wording for one sentence of a draft", body=SuggestRequest, reply=SuggestReply, models="scheduled")
def suggest(body: SuggestRequest) -> Json:
    """What /v1/simplify makes of the sentence, ready to go into the draft. It is not cached."""
    from plainly.desk.suggestions import suggestion_at

    def simplify(blocks: Sequence[Block], page: Page) -> list[BlockResult]:
        return services().workshop.simplify(
            blocks, body.profile, page=page, editorial=_rules(), effort=body.effort, gone=client_gone, store=NoStore()
        )

    suggestion, reasons = suggestion_at(Draft(body.text), body.at, simplify)
    return {"suggestion": suggestion and asdict(suggestion), "reasons": reasons}


@blueprint.post("/v1/draft/export")
@operation("Write a draft as HTML and as Markdown", body=DraftRequest, reply=ExportReply, models="direct")
def export(body: DraftRequest) -> Json:
    draft = Draft(body.text)
    return {"markdown": draft.as_markdown(), "html": draft.as_html()}
