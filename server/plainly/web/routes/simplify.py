"""POST /v1/simplify and /v1/key-facts"""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Self

from flask import Blueprint
from pydantic import BaseModel, ConfigDict, Field, model_validator

from plainly.core import limits
from plainly.core.blocks import Block, BlockKind, Run, RunRole
from plainly.core.errors import InputError
from plainly.core.lines import BreakKind
from plainly.core.settings import settings
from plainly.core.tasks import BlockResult, Country, Effort, Page
from plainly.edits import Kind, Proposer
from plainly.english.readability import Figures
from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import Document
from plainly.formats.plaintext import TextDocument
from plainly.letters import facts
from plainly.letters.facts import FactKind
from plainly.letters.parts import labelled_values
from plainly.report import Json, report
from plainly.web.operations import caller, client_gone, operation
from plainly.web.scheduler import Priority
from plainly.web.schemas import Input, ReaderProfile, SentTo
from plainly.web.services import services

blueprint = Blueprint("simplify", __name__)

_SOURCES = ("text", "html", "blocks")
_MAX_SETTLED = 5000
_MAX_TERM_LENGTH = 200


class TextRun(Input):
    text: str
    locked: bool = Field(False, description="Read for context, and never changed.")


class SourceRun(TextRun):
    role: RunRole = Field("text", description="A rewrite keeps emphasis, and a term being defined, on its words.")


class SourceBlock(Input):
    id: str | int | None = Field(None, description="Anything; it comes back with the block.")
    kind: BlockKind = "paragraph"
    lang: str | None = None
    narrow: bool = Field(False, description="There is no room for lines and lists.")
    lead_in: str = Field("", max_length=limits.MAX_LEAD_IN, description="For a list item, the text before its list.")
    runs: list[SourceRun] = Field(fail_fast=True)

    def block(self) -> Block:
        runs = tuple(Run(run.text, run.locked, run.role) for run in self.runs)
        return Block(runs, self.kind, self.lang or None, self.narrow, self.lead_in)


class PageState(Input):
    """What a page has settled so far. Send a reply's `page` with the same page's next request."""

    terms: dict[str, str] = Field({}, fail_fast=True)
    abbreviations: dict[str, str] = Field({}, fail_fast=True)
    defined: dict[str, str] = Field({}, fail_fast=True)
    noted: list[str] = Field([], fail_fast=True)
    country: Country | None = Field(None, description="Left out, it is worked out from the text.")

    def bounded(self) -> Page:
        """A page that outgrows the limit forgets the excess, so that its own `page` is never refused."""

        def kept(settled: dict[str, str], shortest: int = 1) -> dict[str, str]:
            pairs = [
                (term, value)
                for term, value in settled.items()
                if 0 < len(term) <= _MAX_TERM_LENGTH and shortest <= len(value) <= _MAX_TERM_LENGTH
            ]
            return dict(pairs[:_MAX_SETTLED])

        noted = self.noted[:_MAX_SETTLED]
        return Page(kept(self.terms), kept(self.abbreviations), kept(self.defined, shortest=0), noted, self.country)


class Reader(Input):
    profile: ReaderProfile
    effort: Effort | None = Field(None, description="Left out, it is `thorough` on a GPU and `quick` otherwise.")
    priority: Priority = "visible"


class Options(Reader):
    key_facts: bool = Field(False, description="Also give the sentences that the reader must not miss.")
    key_points: bool = Field(False, description="Also leave out sentences that matter least, each shown as […].")
    refused: bool = Field(False, description="Also list the edits that were refused, and why.")


class Source(Input):
    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [{"required": [source]} for source in _SOURCES],
            "examples": [{"profile": "l2-b1", "text": "You must notify us prior to commencing employment."}],
        }
    )

    text: str = ""
    html: str = ""
    blocks: list[SourceBlock] = Field([], fail_fast=True)
    page: PageState = PageState()

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, body: dict[str, Any]) -> dict[str, Any]:
        if isinstance(blocks := body.get("blocks"), list):
            limits.at_most(len(blocks), limits.MAX_BLOCKS, "blocks")
            runs = (block.get("runs") for block in blocks if isinstance(block, dict))
            limits.at_most(sum(len(some) for some in runs if isinstance(some, list)), limits.MAX_RUNS, "runs of text")
        return body

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if len(self.model_fields_set.intersection(_SOURCES)) != 1:
            raise InputError("Send exactly one of `text`, `html` and `blocks`.")
        return self

    def document(self) -> Document | None:
        if "blocks" in self.model_fields_set:
            return None
        return HtmlDocument(self.html) if "html" in self.model_fields_set else TextDocument(self.text)


class SimplifyRequest(Source, Options):
    pass


class KeyFactsRequest(Source, Reader):
    pass


class RewrittenBlock(BaseModel):
    id: str | int | None
    runs: list[TextRun]


class Place(BaseModel):
    block: int
    start: int
    end: int


class RefusedEdit(Place):
    """`start` and `end` are in the block's old text."""

    original: str
    replacement: str
    kind: Kind
    proposer: Proposer
    reason: str


class MadeEdit(RefusedEdit):
    """`start` and `end` are in the run's old text; `new_start` and `new_end` in its new text."""

    run: int
    new_start: int
    new_end: int


class Sentence(Place):
    """`start` and `end` are in the block's old text; `new_start` and `new_end` in its new text."""

    new_start: int
    new_end: int
    original: str
    text: str
    operation: str
    skipped: str | None


class PlaceInRun(Place):
    """`start` and `end` are in the run's new text."""

    run: int


class PlacedBreak(PlaceInRun):
    """This span of the run's new text gives way to a new line, list item or paragraph."""

    kind: BreakKind
    colon: bool = Field(description="Show a colon before the break: the line leads into a list.")


class MarkedWord(PlaceInRun):
    """A hard word. `start` and `end` are in the run's new text."""

    text: str
    definition: str | None
    meaning: str | None = Field(description="The definition in a few words.")
    translation: str | None
    headword: str
    burden: float


class PlacedNote(PlaceInRun):
    """A meaning to show by its sentence. `start` and `end` are the term's, in the run's new text."""

    after: int = Field(description="Where the sentence ends, in the block's new text.")
    term: str
    meaning: str
    translation: str | None
    headword: str


class SkippedBlock(BaseModel):
    block: int
    reason: str


class Fact(Place):
    """One of the text's own sentences. `start` and `end` are in the block's old text."""

    kind: FactKind
    kinds: list[FactKind] = Field(description="`kind`, then any others that it also is.")
    label: str = Field(description="Its heading in the box. Empty when it goes on from the entry before.")
    original: str
    text: str


class KeyFactsReply(BaseModel):
    key_facts: list[Fact]
    sent_to: SentTo


class SimplifyReply(BaseModel):
    """Holds whichever of `text`, `html` and `blocks` was sent. Offsets count code points."""

    text: str = ""
    html: str = ""
    blocks: list[RewrittenBlock] = []
    edits: list[MadeEdit]
    sentences: list[Sentence]
    layout: list[PlacedBreak]
    standouts: list[PlaceInRun]
    hard_words: list[MarkedWord]
    notes: list[PlacedNote]
    skipped: list[SkippedBlock]
    refused: list[RefusedEdit] = []
    key_facts: list[Fact] = []
    left_out: int | None = Field(description="With `key_points`, how many sentences were left out.")
    effort: Effort = Field(description="The effort that was used.")
    preparing: float | None = Field(description="While the thorough model downloads, how far it is, from 0 to 1.")
    sent_to: SentTo
    page: PageState
    before: Figures
    after: Figures


@blueprint.post("/v1/simplify")
@operation("Rewrite text, HTML or blocks for a reader", body=SimplifyRequest, reply=SimplifyReply, models="scheduled")
def simplify(body: SimplifyRequest) -> Json:
    """Gives back the key that was sent, rewritten, with each edit and its reason."""
    page = body.page.bounded()
    if document := body.document():
        return simplified(document, body, page)
    readiness = services().workshop.readiness(body.effort)
    blocks = [source.block() for source in body.blocks]
    results = rewrite(blocks, body, page, key_points=body.key_points)
    rewritten = [
        {"id": source.id, "runs": [{"text": run.text, "locked": run.locked} for run in result.block.runs]}
        for source, result in zip(body.blocks, results, strict=True)
    ]
    found = facts.worded(facts.choose(blocks), results) if body.key_facts else None
    reply = report(results, page, found, refused=body.refused, key_points=body.key_points)
    return {"blocks": rewritten, **reply, **readiness}


@blueprint.post("/v1/key-facts")
@operation("Find what a reader must not miss", body=KeyFactsRequest, reply=KeyFactsReply, models="scheduled")
def key_facts(body: KeyFactsRequest) -> Json:
    """Send a whole page. Only the blocks that hold a key fact are rewritten, so it is quick for a long one."""
    from plainly import words

    document, page = body.document(), body.page.bounded()
    blocks = document.blocks if document else [source.block() for source in body.blocks]
    limits.check_blocks(blocks)
    words.survey(blocks, page)
    choices = facts.choose(blocks, labelled_values(document) if document else {})
    needed = facts.blocks_of(choices)
    results = rewrite([blocks[index] for index in needed], body, page)
    found = facts.worded(choices, dict(zip(needed, results, strict=True)))
    return {"key_facts": list(map(vars, found)), "sent_to": settings().sent_to}


def simplified(document: Document, options: Options, page: Page) -> Json:
    readiness = services().workshop.readiness(options.effort)
    results = rewrite(document.blocks, options, page, key_points=options.key_points)
    found = facts.of_document(document, results) if options.key_facts else None
    key = "html" if isinstance(document, HtmlDocument) else "text"
    reply = report(results, page, found, refused=options.refused, key_points=options.key_points)
    return {key: document.render(results), **reply, **readiness}


def rewrite(
    blocks: list[Block],
    reader: Reader,
    page: Page,
    *,
    key_points: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> list[BlockResult]:
    with services().places.background_place() if reader.priority == "background" else nullcontext():
        return services().workshop.simplify(
            blocks,
            reader.profile,
            page=page,
            editorial=caller().editorial,
            key_points=key_points,
            effort=reader.effort,
            priority=reader.priority,
            progress=progress,
            gone=client_gone,
        )
