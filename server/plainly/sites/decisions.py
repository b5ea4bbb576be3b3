"""What editors decide, and the history of it. A decision is tied to its source's exact text."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select, update

from plainly.core.errors import InputError, PlainlyError, TooLarge
from plainly.core.lines import Wording
from plainly.core.tasks import BlockResult
from plainly.english.anchors import AnchorError
from plainly.sites import markup, reviews, suggestions
from plainly.sites.database import editing, owned, transaction
from plainly.sites.reviews import MAX_CHARACTERS, Place
from plainly.sites.rules import glossary_in, revise
from plainly.sites.tables import DECIDED_STATES, Decision, Occurrence, Review, ReviewState, now
from plainly.sites.text import one_line

_BULLET = re.compile(r"[-*] |•")


class Refusal(PlainlyError):
    """Nothing was decided. `details` are for the editor, and may quote the site's text."""

    status = 409

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.details = details


class Warned(Refusal):
    code = "warnings"


class CannotBeShown(Refusal):
    code = "cannot_be_shown"
    status = 422


class Stale(Refusal):
    code = "stale"


@dataclass(frozen=True)
class Author:
    name: str
    saw: int | None = None
    """The review's version when they looked. With it, a decision that a colleague has made since is not overwritten."""


def history(review: Review) -> list[Decision]:
    """Newest first."""
    with transaction() as session:
        query = select(Decision).where(Decision.review_id == review.id).order_by(Decision.version.desc())
        return list(session.scalars(query))


def tidied(text: str) -> str:
    """Wording as it is stored: a line for each line, and "- " before each item."""
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"The text has more than {MAX_CHARACTERS:,} characters, which is the limit.")
    lines = [line for line in map(one_line, text.splitlines()) if line not in ("-", "*", "•")]
    if not (text := "\n".join(lines).strip()):
        raise InputError("The text is empty. To keep the original, reject it.")
    if _BULLET.match(text):
        raise InputError("A list needs a line before it that leads into it, such as “You must bring:”.")
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^(?:[-*] |• ?)", "- ", text))


def shown(review: Review, text: str) -> list[tuple[Place, BlockResult]]:
    """What readers would get in each markup. Raises CannotBeShown unless that is exactly `text` in all of them."""
    if reviews.overruled_on(review)[1]:
        raise CannotBeShown("Its whole paragraph has been decided, and that comes first. Edit the paragraph.", keep=[])
    found = []
    for place in reviews.places_of(review):
        try:
            found.append((place, markup.worded(place.block, text)))
        except AnchorError as error:
            where = f"on {place.pages[0]}" if place.pages else "on a page that no job has read"
            raise CannotBeShown(f"This wording cannot be shown {where}. {error}", keep=list(error.keep)) from None
    return found


def warnings_about(review: Review, text: str) -> list[dict[str, str]]:
    """This runs the models."""
    from plainly import meaning

    with transaction() as session:
        rules = glossary_in(session, review.site_id)
    reasons = meaning.check(review.source, str(Wording.read(text))).reasons
    doubts = [{"kind": reason.kind, "message": reason.message} for reason in reasons]
    return [*suggestions.breaches(review.source, text, rules), *doubts]


def approve(review: Review, text: str | None, author: Author, *, accept_warnings: bool, note: str = "") -> Review:
    """Approve `text`, or else the suggestion. This runs the models."""
    _refuse_stale(review, author)
    text = tidied((review.suggestion or "") if text is None else text)
    shown(review, text)
    warnings = warnings_about(review, text)
    if warnings and not accept_warnings:
        message = "Not approved: the check has warnings. Change the text, or accept the warnings."
        raise Warned(message, warnings=warnings)
    return _decide(review, author, "approved", text, warnings, note)


def reject(review: Review, author: Author) -> Review:
    """Readers get the source as it was written, under every profile."""
    return _decide(review, author, "rejected", None, [], "")


def reopen(review: Review, author: Author) -> Review:
    return _decide(review, author, "pending", None, [], "")


def restore(review: Review, version: int, author: Author) -> Review:
    """Go back to an earlier decision, as a new one. Version 0 is how the review began."""
    _refuse_stale(review, author)
    if version == 0:
        return reopen(review, author)
    if (earlier := next((each for each in history(review) if each.version == version), None)) is None:
        raise InputError("This review has no such version.")
    if earlier.text:
        shown(review, earlier.text)
    return _decide(review, author, earlier.state, earlier.text, earlier.warnings, f"Back to version {version}.")


def forget(review: Review, author: Author) -> None:
    """Its history goes too."""
    with editing(review.site_id) as (session, site):
        _refuse_stale(found := owned(session, Review, site.id, review.id), author)
        session.delete(found)
        revise(site)


def _refuse_stale(review: Review, author: Author) -> None:
    if author.saw not in (None, review.version):
        who = review.decided_by or "Someone"
        raise Stale(f"{who} changed this after you opened it, so your change was not made.", version=review.version)


def _decide(
    seen: Review, author: Author, state: ReviewState, text: str | None, warnings: list[dict[str, str]], note: str
) -> Review:
    with editing(seen.site_id) as (session, site):
        review = owned(session, Review, site.id, seen.id)
        _refuse_stale(review, author)
        review.state, review.text, review.warnings, review.version = state, text, warnings, review.version + 1
        review.decided_by, review.decided_at = (author.name, now()) if state in DECIDED_STATES else (None, None)
        step = {"state": state, "text": text, "warnings": warnings, "note": note, "decided_by": author.name}
        session.add(Decision(review_id=review.id, version=review.version, **step))
        session.execute(update(Occurrence).where(Occurrence.review_id == review.id).values(fits=True))
        revise(site)
    return review
