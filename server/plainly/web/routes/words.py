"""POST /v1/words"""

from dataclasses import asdict
from typing import Any

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field

from plainly.core.tasks import Editorial
from plainly.web.operations import caller, operation
from plainly.web.routes.simplify import PageState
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
    page: PageState = Field(PageState(), description="The `page` of /v1/simplify's reply: its country and its terms.")
    unchecked: bool = Field(False, description="Give the language model's raw substitutes. Not for readers.")


class FoundWord(BaseModel):
    text: str
    start: int
    end: int
    hard: bool = Field(description="For this reader.")
    difficulty: float = Field(description="For readers in general, from 0 to 1.")
    substitutes: list[str] = Field(description="Up to three, best first, in the form that the sentence needs.")
    definition: str | None = Field(description="For the sense used here.")
    meaning: str | None = Field(description="The definition in a few words.")
    example: str | None
    translation: str | None = Field(description="In the profile's `first_language`.")
    headword: str | None = Field(description="The same for every form of the word.")
    syllables: list[str]


class WordsReply(BaseModel):
    """Offsets count code points."""

    words: list[FoundWord]


@blueprint.post("/v1/words")
@operation("Find hard words, their meanings, and easier ones", body=WordsRequest, reply=WordsReply, models="direct")
def words(body: WordsRequest) -> dict[str, Any]:
    """A substitute is given only where the dictionary or the phrase table vouches for it, and it is not harder."""
    from plainly.words import find_words

    found = find_words(body.text, body.profile, body.word, page=body.page.bounded(), unchecked=body.unchecked)
    return {"words": [_in_sites_words(asdict(word), caller().editorial) for word in found]}


def _in_sites_words(word: dict[str, Any], rules: Editorial) -> dict[str, Any]:
    """An entry of /v1/words under the site's rules, so that word help says nothing that a rewrite may not."""
    from plainly.words.identify import own_term
    from plainly.words.matching import key_of

    lower = key_of(word["text"])
    forms = (lower, lower.removesuffix("s"))
    ours = dict.fromkeys(("definition", "meaning", "example", "translation"))
    if rules.approved_only:
        word = word | ours | {"substitutes": []}
    if any(key_of(term) in forms for term in rules.protected):
        word = word | {"substitutes": []}
    elif lower in rules.replacements:
        word = word | {"substitutes": [rules.replacements[lower]]}
    if term := next((form for form in forms if form in rules.definitions), None):
        own = own_term(term, 0, len(term), term, rules.definitions[term])
        return word | ours | {"definition": own.definition, "meaning": own.meaning, "headword": term}
    return word
