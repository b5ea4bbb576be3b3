"""GET /v1/profiles, GET /v1/quiz and POST /v1/level"""

from typing import Any, Literal

from flask import Blueprint
from pydantic import BaseModel

from plainly.core.profiles import Display, Level, available, first_languages
from plainly.core.settings import settings
from plainly.web.operations import operation
from plainly.web.schemas import Input, ReaderProfile, SentTo

blueprint = Blueprint("profiles", __name__)


class PublicProfile(BaseModel):
    name: str
    label: str
    description: str
    strength: Literal["gentle", "normal", "strong"]
    sentences: bool
    mark_only: bool
    layout: str
    stand_out: bool
    explain: str
    level: Level
    display: Display


class Language(BaseModel):
    code: str
    name: str
    native_name: str
    direction: Literal["ltr", "rtl"]


class ProfilesReply(BaseModel):
    profiles: list[PublicProfile]
    first_languages: list[Language]
    sent_to: SentTo


class QuizReply(BaseModel):
    words: list[str]


class LevelRequest(Input):
    profile: ReaderProfile


class LevelReply(BaseModel):
    level: Level


@blueprint.get("/v1/profiles")
@operation("List the reader profiles", reply=ProfilesReply)
def profiles() -> dict[str, Any]:
    """With the first languages into which meanings are translated."""
    return {
        "profiles": [profile.public() for profile in available()],
        "first_languages": [
            Language(code=code, **language).model_dump() for code, language in first_languages().items()
        ],
        "sent_to": settings().sent_to,
    }


@blueprint.get("/v1/quiz")
@operation("Get the word quiz", reply=QuizReply)
def quiz() -> dict[str, Any]:
    """From easy to hard. Ask which words the reader knows, and send the answers as the profile's `quiz`."""
    from plainly.words.reader import quiz_words

    return {"words": quiz_words()}


@blueprint.post("/v1/level")
@operation("Estimate a reader's level", body=LevelRequest, reply=LevelReply, models="direct")
def level(body: LevelRequest) -> dict[str, Any]:
    """From the profile's `quiz`, `known` and `hard`. Nothing is stored."""
    from plainly.words.reader import estimate_level, level_name

    return {"level": level_name(estimate_level(body.profile))}
