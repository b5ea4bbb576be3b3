"""POST /v1/analyze"""

from typing import Any, Self

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field, model_validator

from plainly.core.errors import InputError
from plainly.core.settings import settings
from plainly.document.findings import Finding, Label, Richness
from plainly.english.readability import Figures
from plainly.formats.markup import HtmlDocument
from plainly.formats.plaintext import TextDocument
from plainly.web.errors import ClientGone
from plainly.web.operations import body_bytes, caller, client_gone, operation
from plainly.web.schemas import Input, ReaderProfile
from plainly.web.services import services

blueprint = Blueprint("analyze", __name__)


class AnalyzeRequest(Input):
    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [{"required": ["text"]}, {"required": ["html"]}],
            "examples": [{"text": "A permit must be obtained prior to commencement. It is valid for one year."}],
        }
    )

    profile: ReaderProfile
    text: str = ""
    html: str = ""
    rewrite: str | None = Field(None, description="Anyone's rewrite, as text or HTML like the source, to compare.")
    simplify: bool = Field(False, description="Compare with Plainly's own rewrite.")

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if len(self.model_fields_set & {"text", "html"}) != 1:
            raise InputError("Send exactly one of `text` and `html`.")
        if self.simplify and self.rewrite is not None:
            raise InputError("Send `rewrite` or `simplify`, not both.")
        return self


class Measures(BaseModel):
    coherence: float = Field(ge=-1, le=1, description="0 when no two sentences follow each other.")
    coherence_label: Label | None = Field(description="Null when no two sentences follow each other.")
    readability: Figures
    long_sentences: int
    passives: int
    hard_words: int
    lexical_richness: Richness


class Analysed(Measures):
    findings: list[Finding]


class AnalyzeReply(Analysed):
    """The top level describes the source. The other fields come with `rewrite` or `simplify`."""

    before: Measures | None = None
    after: Analysed | None = None
    rewrite: str | None = Field(None, description="Plainly's rewrite, with `simplify`.")


@blueprint.post("/v1/analyze")
@operation("Measure how hard a text is, and find where", body=AnalyzeRequest, reply=AnalyzeReply, models="scheduled")
def analyze(body: AnalyzeRequest) -> dict[str, Any]:
    """Reading grade, long sentences, passives, hard words, lexical richness and coherence, before and after."""
    from plainly import analysis

    is_html = "html" in body.model_fields_set
    read = HtmlDocument if is_html else TextDocument
    source = read(body.html if is_html else body.text)
    rewrite, written = None if body.rewrite is None else read(body.rewrite).blocks, {}
    if body.simplify:
        results = services().workshop.simplify(
            source.blocks, body.profile, editorial=caller().editorial, gone=client_gone
        )
        rewrite = [result.block for result in results]
        written = {"rewrite": source.render(results)}
    # Taken only now, so that a long rewrite does not hold up other requests' turns.
    with services().places.turn(len(body_bytes()), settings().max_wait_seconds):
        if client_gone():
            raise ClientGone
        return analysis.report(source.blocks, rewrite, body.profile) | written
