"""POST /v1/check"""

from dataclasses import asdict
from typing import Any, Literal

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field

from plainly.web.operations import operation
from plainly.web.schemas import Input

blueprint = Blueprint("check", __name__)


class CheckRequest(Input):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"source": "Apply within 28 days.", "rewrite": "Apply after 28 days."}]}
    )

    source: str = Field(min_length=1, description="The original, as plain text.")
    rewrite: str = Field(min_length=1, description="Anyone's rewrite of it.")
    standalone: bool = Field(False, description="Also require each condition to share a sentence with its result.")


class CheckReason(BaseModel):
    kind: str = Field(examples=["number", "bound", "negation", "force", "condition", "omission"])
    message: str
    certainty: Literal["sure", "probable", "possible"]
    source_span: tuple[int, int] | None = Field(description="Where the words are in `source`, in code points.")
    rewrite_span: tuple[int, int] | None = Field(description="The same for `rewrite`.")


class CheckReply(BaseModel):
    ok: bool
    reasons: list[CheckReason]


@blueprint.post("/v1/check")
@operation("Check that a rewrite says what its source says", body=CheckRequest, reply=CheckReply, models="direct")
def check(body: CheckRequest) -> dict[str, Any]:
    """`ok` is true when no change of meaning was found. Otherwise each reason says what changed."""
    from plainly import meaning

    return asdict(meaning.check(body.source, body.rewrite, standalone=body.standalone))
