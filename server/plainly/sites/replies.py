"""What the site owners' routes and the console have in common in what they take and give."""

from typing import Any

from flask import Response
from pydantic import BaseModel, ConfigDict, Field

from plainly.sites.tables import Runs
from plainly.web.routes.simplify import SourceRun
from plainly.web.schemas import Input

NO_CONTENT = ("", 204)
_TYPES = {"csv": "text/csv; charset=utf-8", "html": "text/html", "zip": "application/zip"}


class Shown(BaseModel):
    """The part of a stored row that its owner sees."""

    model_config = ConfigDict(from_attributes=True)

    @classmethod
    def of(cls, row: object, **more: Any) -> dict[str, Any]:
        return cls.model_validate(row).model_dump(mode="json") | more


class MarkedUp(Input):
    runs: list[SourceRun] = Field([], max_length=500, description="The text as its page's markup cuts it.")

    def markup(self) -> Runs:
        return [(run.text, run.locked, run.role) for run in self.runs]


def download(data: bytes, name: str) -> Response:
    """`name` must be safe in a header. A page declares its own encoding."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, content_type=_TYPES[name.rpartition(".")[2]], headers=headers)
