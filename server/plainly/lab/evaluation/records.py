"""Reading files that hold one item a line."""

import io
import json
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ValidationError

from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.formats.files import decode

Row = TypeVar("Row", bound=BaseModel)


def collapsed(text: str) -> str:
    return Reading(text).text.strip()


def _filled(text: str) -> str:
    if not collapsed(text):
        raise ValueError("it is empty")
    return collapsed(text)


Text = Annotated[str, AfterValidator(_filled)]


def _raw_lines(path: Path) -> list[str]:
    try:
        text = decode(path.read_bytes(), name=str(path))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    # Not splitlines(), which also cuts at separators that a sentence may hold.
    return list(io.StringIO(text, newline=None))


def read_lines(path: Path) -> list[str]:
    """Every line, blank ones too: a blank line is an empty output, and dropping it would shift the rest."""
    return [collapsed(line) for line in _raw_lines(path)]


def read_records(path: Path, model: type[Row]) -> list[Row]:
    rows = []
    for number, line in enumerate(_raw_lines(path), 1):
        if not line.strip():
            continue
        try:
            rows.append(model.model_validate(json.loads(line)))
        except ValidationError as error:
            first = error.errors()[0]
            cause = f'"{first["loc"][0]}": {first["msg"]}' if first["loc"] else "expected a JSON object"
            raise InputError(f"{path}, line {number}: {cause}.") from None
        except (ValueError, RecursionError):
            raise InputError(f"{path}, line {number}: not valid JSON. Write one JSON object a line.") from None
    if not rows:
        raise InputError(f"{path} has no items.")
    return rows


def is_jsonl(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson", ".json")
