"""The shapes that several routes take or give."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema

from plainly.core.errors import InputError
from plainly.core.profiles import Profile, load_profile


class Input(BaseModel):
    """A misspelt field or a wrong type is an error, not a guess."""

    model_config = ConfigDict(extra="forbid", strict=True)


def _load(spec: Any) -> Profile:
    if not isinstance(spec, str | dict):
        raise InputError("profile: give a profile's name, or an object with `base` and personal settings.")
    return load_profile(spec)


_PROFILE_SCHEMA = {
    "description": "A name from /v1/profiles, or an object with `base` and personal settings.",
    "anyOf": [
        {"type": "string", "examples": ["plain", "l2-b1", "dyslexia"]},
        {
            "type": "object",
            "properties": {
                "base": {"type": "string", "examples": ["plain", "l2-b1"]},
                "strength": {"enum": ["gentle", "normal", "strong"]},
                "sentences": {"type": "boolean"},
                "mark_only": {"type": "boolean"},
                "layout": {"enum": ["none", "lists", "lines"]},
                "explain": {"enum": ["card", "notes"]},
                "stand_out": {"type": "boolean"},
                "known": {"type": "array", "items": {"type": "string"}},
                "hard": {"type": "array", "items": {"type": "string"}},
                "quiz": {"type": "object", "additionalProperties": {"type": "boolean"}},
                "first_language": {"type": "string", "examples": ["es"]},
            },
        },
    ],
}

ReaderProfile = Annotated[
    Profile, PlainValidator(_load), WithJsonSchema(_PROFILE_SCHEMA), Field(default_factory=lambda: load_profile())
]
"""A field that takes a profile's name or object and holds the loaded Profile; `plain` when it is left out."""

SentTo = Annotated[
    str | None, Field(description="The other machine that this server passes text on to, if any. Tell the reader.")
]


class Problem(BaseModel):
    code: str = Field(examples=["bad_input", "too_large", "busy", "loading", "unauthorized", "forbidden", "not_found"])
    message: str


class ErrorReply(BaseModel):
    error: Problem
