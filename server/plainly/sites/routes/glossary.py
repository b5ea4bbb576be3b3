"""/v1/sites/ID/glossary"""

from typing import Any

from flask import Response, request
from pydantic import BaseModel, Field

from plainly.core.errors import InputError
from plainly.sites import glossary
from plainly.sites.access import current_site, owners_blueprint, window
from plainly.sites.database import some
from plainly.sites.replies import NO_CONTENT, Shown, download
from plainly.sites.text import Line
from plainly.web.operations import body_bytes, operation
from plainly.web.schemas import Input

blueprint = owners_blueprint("site_glossary")


class NewTerm(Input):
    """A rule that is left out stays as it was. `false` or "" removes it."""

    term: Line
    protected: bool | None = Field(None, description="Never change this term.")
    replacement: Line | None = Field(None, description="Always use these words instead. They are not checked.")
    definition: Line | None = Field(None, description="Shown when a reader asks about the term.")


class NewTerms(Input):
    terms: list[NewTerm] = Field(max_length=glossary.MAX_TERMS, fail_fast=True)


class TermReply(Shown):
    id: int
    term: str
    protected: bool
    replacement: str
    definition: str


class TermList(BaseModel):
    terms: list[TermReply]
    total: int


class GlossaryChange(BaseModel):
    added: int
    changed: int
    removed: int


@blueprint.get("/glossary")
@operation("List protected terms, replacements and definitions", reply=TermList, needs_key=True)
def list_terms() -> dict[str, Any]:
    """Takes `search`, `offset` and `limit` in the query."""
    rows, total = some(glossary.listing(current_site().id, request.args.get("search", "")), *window())
    return {"terms": [TermReply.of(row) for row in rows], "total": total}


@blueprint.post("/glossary")
@operation("Add or change terms", body=NewTerms, reply=GlossaryChange, needs_key=True)
def save_terms(body: NewTerms) -> dict[str, int]:
    return glossary.save(current_site().id, [glossary.Entry(**term.model_dump()) for term in body.terms])


@blueprint.delete("/glossary/<int:number>")
@operation("Remove a term", status=204, needs_key=True)
def remove_term(number: int) -> tuple[str, int]:
    glossary.remove(current_site().id, number)
    return NO_CONTENT


@blueprint.get("/glossary.csv")
@operation("Export the glossary", reply="text/csv", needs_key=True)
def export_terms() -> Response:
    return download(glossary.export_csv(current_site().id), "glossary.csv")


@blueprint.route("/glossary.csv", methods=["POST", "PUT"])
@operation("Import a glossary", body="application/octet-stream", reply=GlossaryChange, needs_key=True)
def import_terms() -> dict[str, int]:
    """The body is the CSV file. POST adds and changes rules, and removes none. PUT also removes the terms that the
    file lacks, and the rules whose cells are empty. A column that the file lacks is never touched.
    """
    if request.mimetype == "multipart/form-data":
        raise InputError("Send the file itself as the body, as `curl --data-binary @glossary.csv` does.")
    encoding = request.mimetype_params.get("charset")
    return glossary.import_csv(current_site().id, body_bytes(), encoding, only=request.method == "PUT")
