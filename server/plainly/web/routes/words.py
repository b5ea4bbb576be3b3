"""POST /v1/words"""

from dataclasses import asdict
from typing import Any

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field

from plainly.core.tasks import Editorial
from plainly.web.operations import caller, operation
from plainly.web.schemas import Input, ReaderProfile

blueprint = Blueprint("words", __name__)


class WordsRequest(Input):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"text": "Attendance is compulsory.", "profile": "l2-b1", "word": "compulsory"}]
        }
    )

    text: str
    profile: ReaderProfile
    word: str | None = Field(None, description="Report each use of this word or phrase in `text`, hard or not.")


class FoundWord(BaseModel):
    text: str
    start: int
    end: int
    hard: bool = Field(description="For this reader.")
    difficulty: float = Field(description="For readers in general, from 0 to 1.")
    substitutes: list[str] = Field(description="Up to three, best first, in the form that the sentence needs.")
    definition: str | None
    syllables: list[str]


class WordsReply(BaseModel):
    """Offsets count code points."""

    words: list[FoundWord]


@blueprint.post("/v1/words")
@operation("Find hard words, and easier ones", body=WordsRequest, reply=WordsReply, models="direct")
def words(body: WordsRequest) -> dict[str, Any]:
    """Substitutes are suggestions for a reader to weigh. Unlike the edits of /v1/simplify, none has been admitted."""
    from plainly.words import find_words

    found = find_words(body.text, body.profile, body.word)
    return {"words": [_in_sites_words(asdict(word), caller().editorial) for word in found]}


def _in_sites_words(word: dict[str, Any], rules: Editorial) -> dict[str, Any]:
    """An entry of /v1/words under the site's rules, so that word help says nothing that a rewrite may not."""
    lower = " ".join(word["text"].lower().split())
    forms = (lower, lower.removesuffix("s"))
    definition = next((rules.definitions[form] for form in forms if form in rules.definitions), None)
    if rules.approved_only:
        word = word | {"substitutes": [], "definition": None}
    if any(term.lower() in forms for term in rules.protected):
        word = word | {"substitutes": []}
    elif lower in rules.replacements:
        word = word | {"substitutes": [rules.replacements[lower]]}
    return word | {"definition": definition or word["definition"]}
