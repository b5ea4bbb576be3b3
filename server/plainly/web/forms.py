"""Operations that take a form, which may hold a file."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Annotated, Any

from flask import request
from pydantic import BaseModel, ConfigDict, PlainValidator, WithJsonSchema, field_validator
from werkzeug.datastructures import FileStorage

from plainly.core import limits
from plainly.core.errors import InputError
from plainly.core.settings import settings
from plainly.formats.opening import Document, open_document
from plainly.web.operations import View, admitted, operation, validated
from plainly.web.services import services

_ROOM_FOR_FIELDS = 500_000


def _file(value: Any) -> FileStorage:
    if not isinstance(value, FileStorage):
        raise InputError("file: send it as a file with a name, not as a text field: `curl -F file=@letter.pdf`.")
    return value


Upload = Annotated[FileStorage, PlainValidator(_file), WithJsonSchema({"type": "string", "format": "binary"})]


class Form(BaseModel):
    """Its fields arrive as text. A profile is a name, or an object in JSON."""

    model_config = ConfigDict(extra="forbid")

    @field_validator("profile", mode="before", check_fields=False)
    @classmethod
    def _from_json(cls, profile: Any) -> Any:
        if not (isinstance(profile, str) and profile.lstrip().startswith("{")):
            return profile
        try:
            return json.loads(profile)
        except (ValueError, RecursionError):
            raise InputError("profile: give a profile's name, or an object in JSON.") from None


@contextmanager
def admitted_form() -> Iterator[dict[str, Any]]:
    """The form's fields and files, for a caller who has a place. A browser sends an empty file when none was chosen."""
    request.max_content_length = request.max_form_memory_size = limits.MAX_FILE_BYTES + _ROOM_FOR_FIELDS
    limits.at_most((request.content_length or 0) - _ROOM_FOR_FIELDS, limits.MAX_FILE_BYTES, "bytes")
    with admitted():
        yield request.form.to_dict() | {name: file for name, file in request.files.items() if file.filename}


def form_operation(summary: str, *, form: type[Form], reply: type[BaseModel] | str) -> Callable[[View], View]:
    """Like `operation`. The view gets the validated form."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded() -> Any:
            with admitted_form() as fields:
                if not fields:
                    raise InputError("Send a form, as multipart/form-data: `curl -F file=@letter.pdf`.")
                return view(validated(form, fields))

        described = operation(summary, reply=reply)(guarded)
        described.form = form  # type: ignore[attr-defined]
        return described

    return decorate


def opened(file: FileStorage) -> Document:
    data = file.read()
    with services().places.turn(len(data), settings().max_wait_seconds):
        return open_document(data, file.filename or "")
