"""Reader profiles: data that says what is hard for a reader and which edits help."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StringConstraints, ValidationError, field_validator

from plainly.core.errors import InputError, SetupError
from plainly.core.resources import DATA
from plainly.core.settings import settings

LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
MAX_MARKED_WORDS = 5000
MAX_QUIZ_WORDS = 200

Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
RuleName = Literal["clauses", "relative", "appositive", "discourse", "passive", "nominal"]
Barrier = Literal[
    "official", "formal", "wordy", "phrasal", "idiom", "figurative", "connective", "confusable", "string", "passive"
]
Word = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=100)]


class Display(BaseModel):
    """How the page is shown. None leaves the page's own style."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    font_size: float | None = Field(default=None, ge=0.5, le=3, description="Times the page's own size.")
    line_height: float | None = Field(default=None, ge=1, le=3, description="Times the font size.")
    letter_spacing: float | None = Field(default=None, ge=0, le=0.5, description="In em.")
    word_spacing: float | None = Field(default=None, ge=0, le=1.5, description="In em.")
    line_length: int | None = Field(default=None, ge=20, le=120, description="In characters.")
    background: str | None = Field(default=None, pattern=r"^#[0-9a-fA-F]{6}$")
    ruler: bool | None = None


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(default="plain", max_length=100)
    label: str = Field(default="Plain English", max_length=100)
    description: str = Field(default="", max_length=500)

    strength: Literal["gentle", "normal", "strong"] = "normal"
    sentences: bool = True
    """False changes words only."""
    split_over: int = Field(default=16, ge=1, le=1000)
    """Sentences with more words than this are split where that is safe."""
    rules: tuple[RuleName, ...] = Field(default=get_args(RuleName), max_length=20)
    mark_only: bool = False

    layout: Literal["none", "lists", "lines"] = "lists"
    """Lists also breaks up long paragraphs. Lines also starts a new line between clauses."""
    line_words: int = Field(default=16, ge=4, le=60)
    """Under `lines`, a stretch of more words than this is broken where a clause or phrase starts."""
    paragraph_words: int = Field(default=70, ge=10, le=1000)
    """A paragraph of more words than this is broken between its sentences."""
    stand_out: bool = False
    """Make amounts, deadlines and the small words that turn a rule stand out."""
    explain: Literal["card", "notes"] = "card"
    """Where meanings show: on a word's card, or for the hardest terms on the page too."""

    level: Level = "B2"
    """The CEFR level up to which the reader knows words."""
    vocabulary: Literal["learner", "childhood"] = "learner"
    """The order in which the reader learnt words: a learner's syllabus, or a child's, with concrete words first."""
    barriers: tuple[Barrier, ...] = Field(default=("official", "formal", "wordy", "idiom", "connective"), max_length=20)
    """What gets in this reader's way, apart from words above their level."""
    long_word: int | None = Field(default=None, ge=4, le=50)
    """Words of this many letters or more are hard, whatever their level."""
    abbreviations: bool = True
    """Spell out the abbreviations that the page has defined."""
    masked_from: Literal["gentle", "normal", "strong", "never"] = "strong"
    """From this strength up, a masked language model proposes substitutes that the phrase table lacks."""
    display: Display = Display()

    first_language: str | None = None
    known: tuple[Word, ...] = Field(default=(), max_length=MAX_MARKED_WORDS)
    hard: tuple[Word, ...] = Field(default=(), max_length=MAX_MARKED_WORDS)
    quiz: tuple[tuple[Word, StrictBool], ...] = Field(default=(), max_length=MAX_QUIZ_WORDS)

    @field_validator("quiz", mode="before")
    @classmethod
    def _answers_as_pairs(cls, answers: Any) -> Any:
        return tuple(answers.items()) if isinstance(answers, Mapping) else answers

    @field_validator("known", "hard", "quiz")
    @classmethod
    def _in_order(cls, words: tuple[Any, ...]) -> tuple[Any, ...]:
        """Readers with the same settings are equal, and so share cache entries."""
        return tuple(sorted(set(words)))

    @field_validator("first_language")
    @classmethod
    def _listed_language(cls, code: str | None) -> str | None:
        if code and code not in first_languages():
            raise ValueError(f"choose one of {', '.join(first_languages())}")
        return code or None

    @property
    def long_over(self) -> int:
        """A sentence of more words than this is long for the reader: 25 by default."""
        return self.split_over + 9

    def public(self) -> dict[str, Any]:
        """What a client needs to offer the profile and to show a page under it."""
        shown = {"name", "label", "description", "strength", "sentences", "mark_only", "level", "display"}
        return self.model_dump(mode="json", include=shown | {"layout", "stand_out", "explain"})


ProfileSpec = str | Mapping[str, Any] | Path | Profile
"""A name, an object with a `base` and settings, or a file. A string is never read as a path."""


@cache
def first_languages() -> dict[str, dict[str, Any]]:
    """The languages into which meanings are translated, by BCP 47 code."""
    return tomllib.loads((DATA / "words" / "languages.toml").read_text("utf-8"))


def load_profile(spec: ProfileSpec = "plain") -> Profile:
    if isinstance(spec, Profile):
        return spec
    if isinstance(spec, Path):
        return _from_file(spec, _installed())
    if isinstance(spec, str):
        return _named(spec, _installed())
    if not isinstance(spec, Mapping):
        raise InputError("A profile is a name, or an object with a base and settings.")
    return _built(spec, _installed())


def available() -> list[Profile]:
    """Plainly's own profiles and those in PLAINLY_PROFILES_DIR, the default first."""
    return sorted(_installed().values(), key=lambda profile: (profile.name != "plain", profile.name))


def _installed() -> dict[str, Profile]:
    return _read_folders(settings().profiles_dir)


@cache
def _read_folders(extra: Path | None) -> dict[str, Profile]:
    own = {path.stem: _from_file(path, {"plain": Profile()}) for path in (DATA / "profiles").glob("*.toml")}
    try:
        return own | {path.stem: _from_file(path, own) for path in (extra.glob("*.toml") if extra else ())}
    except InputError as error:
        raise SetupError(f"PLAINLY_PROFILES_DIR: {error}") from None


def _from_file(path: Path, bases: Mapping[str, Profile]) -> Profile:
    try:
        fields = tomllib.loads(path.read_text("utf-8-sig"))
        return _built({"label": path.stem, **fields, "name": path.stem}, bases)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def _named(name: object, profiles: Mapping[str, Profile]) -> Profile:
    if not isinstance(name, str) or name not in profiles:
        raise InputError(f"Unknown profile. Choose one of: {', '.join(sorted(profiles))}.")
    return profiles[name]


def _built(fields: Mapping[str, Any], bases: Mapping[str, Profile]) -> Profile:
    own = {key: value for key, value in fields.items() if value is not None}
    base = _named(own.pop("base", "plain"), bases).model_dump()
    if isinstance(own.get("display"), Mapping):
        own["display"] = base["display"] | dict(own["display"])
    try:
        return Profile.model_validate(base | own)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "extra_forbidden":
            allowed = Display.model_fields if len(first["loc"]) > 1 else ["base", *Profile.model_fields]
            raise InputError(f"Unknown profile setting. Choose from: {', '.join(allowed)}.") from None
        setting = ".".join(part for part in first["loc"] if part in Profile.model_fields | Display.model_fields)  # type: ignore[misc]
        raise InputError(f"Profile setting {setting}: {first['msg'].removeprefix('Value error, ')}.") from None
