"""One sentence on its way through the pipeline."""

import logging
import re
import traceback
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from plainly.core.blocks import Block
from plainly.core.lines import Break, Wording
from plainly.core.profiles import Profile
from plainly.core.reading import Reading
from plainly.core.tasks import Editorial, Task
from plainly.edits import Edit, Proposal, Proposer, apply_proposals
from plainly.english.anchors import reword
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.parsing import Doc

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Candidate:
    """A proposal that has been admitted alone, with its chance of being wrong and its worth to the reader."""

    proposal: Proposal
    risk: float
    worth: float
    flawed: float = 0.0
    """Its chance of being at least clumsy."""


@dataclass(eq=False)
class Sentence:
    task: Task
    reading: Reading
    start: int
    """Offset in `reading.text`. Proposals count from here."""
    text: str
    skipped: str | None = None
    operation: str = "copy"
    parsed: Doc | None = None
    parsed_rewrite: Doc | None = None
    """As verification left it, without the site's own wording; None if we changed nothing."""
    required: list[Proposal] = field(default_factory=list)
    """The site's own wording, which needs no evidence."""
    proposals: list[Proposal] = field(default_factory=list)
    candidates: list[Candidate] = field(default_factory=list)
    chosen: list[Proposal] = field(default_factory=list)
    refused: list[Proposal] = field(default_factory=list)
    breaks: tuple[Break, ...] = ()
    """The lines and lists that an editor's wording or a whole rewrite brings, with offsets into `rewrite`."""
    provisional: bool = False
    """The outside model was asked for a draft, and failed."""

    @property
    def doc(self) -> Doc:
        assert self.parsed is not None, "skipped sentences are not parsed"
        return self.parsed

    @property
    def rewrite(self) -> str:
        return apply_proposals(self.text, self.chosen)

    @property
    def ours(self) -> list[Proposal]:
        """The chosen edits that Plainly proposed, and so may take back."""
        return [proposal for proposal in self.chosen if proposal not in self.required]

    @cached_property
    def words(self) -> int:
        return len(self.text.split())

    @property
    def stands_alone(self) -> bool:
        """False for a heading, a fragment, or a list item that completes its lead-in."""
        ended = self.text.rstrip("\"'”’)]").endswith((".", "?", "!", ":"))
        return (
            ended
            and not self.text[0].islower()
            and self.task.block.kind not in ("heading", "label")
            and not self.has_own_lines
        )

    @cached_property
    def has_own_lines(self) -> bool:
        """The page breaks it, as in an address or a list of doses, and each line must keep its words."""
        block, (start, end) = self.task.block, self.span_in_block(0, len(self.text))
        inside = block.runs[bisect_right(block.starts, start) : bisect_left(block.starts, end)]
        return any(run.locked and "\n" in run.text and run.text.isspace() for run in inside)

    @property
    def has_room(self) -> bool:
        """For lines and lists, if the reader wants them."""
        block, profile = self.task.block, self.task.profile
        wanted = profile.layout != "none" and not profile.mark_only
        return wanted and block.kind not in ("heading", "label") and not block.narrow

    def find(self, phrase: str, plural: bool = False) -> list[re.Match[str]]:
        """Where the phrase stands as whole words, in any case, and not inside an address."""
        straight = phrase.translate(STRAIGHT_QUOTES)
        if straight.lower() not in self.text.translate(STRAIGHT_QUOTES).lower():
            return []
        spelt = re.escape(straight).replace("'", "['‘’]").replace('"', '["“”]')
        pattern = rf"(?<![\w/@.-]){spelt}{'s?' if plural else ''}(?![\w/@-]|\.\w)"
        return list(re.finditer(pattern, self.text, re.IGNORECASE))

    def fits_runs(self, proposal: Proposal) -> bool:
        edits = map(self.in_block, proposal.edits)
        return all(self.task.block.run_of(edit.start, edit.end) is not None for edit in edits)

    def span_in_block(self, start: int, end: int) -> tuple[int, int]:
        return self.reading.raw_span(self.start + start, self.start + end)

    def in_block(self, edit: Edit) -> Edit:
        """The same edit, with offsets into the block's raw text."""
        return self.reading.raw_edit(edit.shifted(self.start))

    def reworded(self, wording: Wording, proposer: Proposer, source: str) -> Proposal:
        """The whole sentence in other words. Raises AnchorError if they cannot be shown."""
        edit = Edit(0, len(self.text), self.text, wording.text, "sentence", proposer)
        self.placed(edit)
        return Proposal((edit,), source)

    def placed(self, edit: Edit) -> tuple[Edit, ...]:
        """The edit in the block's raw text. A whole sentence is cut into the pieces between its anchors."""
        raw = self.in_block(edit)
        if edit.kind != "sentence":
            return (raw,)
        pieces = reword(self.task.block, raw.start, raw.end, edit.replacement, edit.proposer)
        return tuple(replace(piece, reason=edit.reason) for piece in pieces)

    def risk(self, proposal: Proposal) -> float:
        return next(candidate.risk for candidate in self.candidates if candidate.proposal == proposal)

    @contextmanager
    def contained(self) -> Iterator[None]:
        """A rule that trips over one odd sentence must cost that sentence only, not the batch of pages around it."""
        try:
            yield
        except (LookupError, ValueError, StopIteration) as error:
            place = traceback.extract_tb(error.__traceback__)[-1]  # the message might quote the reader's text
            log.error("%s at %s:%s; a sentence was left unchanged", type(error).__name__, place.filename, place.lineno)
            self.skipped = "error"

    def refuse(self, proposal: Proposal, reason: str) -> None:
        self.refused.append(proposal.because(reason))
        self.candidates = [each for each in self.candidates if each.proposal != proposal]
        self.chosen = [each for each in self.chosen if each != proposal]
        if proposal.kind == "sentence" and not self.chosen:
            self.breaks = ()


def as_sentence(block: Block) -> Sentence:
    reading = Reading(block.text)
    start = len(reading.text) - len(reading.text.lstrip())
    return Sentence(Task(block, Profile()), reading, start, reading.text.strip())


def lost_terms(source: str, written: str, rules: Editorial) -> list[str]:
    """A warning for each of a site's protected terms that the wording has lost."""
    old, new = (as_sentence(Block.of(text)) for text in (source, written))
    lost = (term for term in rules.protected if old.find(term, plural=True) and not new.find(term, plural=True))
    return [f"The glossary protects “{term}”, which is not here." for term in lost]
