"""What is stored. A change here needs a migration; see docs/deployment.md."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from plainly.core.blocks import BlockKind, RunRole

ReviewState = Literal["pending", "untouched", "approved", "rejected"]
ItemKind = Literal["sitemap", "url", "upload", "file"]
"""An upload's name says which page it is. A file's does not: a site has many called index.html."""
ItemState = Literal["queued", "running", "done", "unchanged", "skipped", "failed", "cancelled"]

Runs = list[tuple[str, bool, RunRole]]
"""Text as its markup cuts it: each piece, whether it is locked, and its role."""

OPEN_STATES = ("queued", "running")
DECIDED_STATES = ("approved", "rejected")


def now() -> datetime:
    return datetime.now(UTC)


class Moment(TypeDecorator[datetime]):
    """A time in UTC. SQLite would forget the zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


class Base(DeclarativeBase):
    # SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map = {str: Text, float: Double, datetime: Moment}  # noqa: RUF012


Created = Annotated[datetime, mapped_column(default=now)]
# Without this, SQLite would give a deleted row's number to the next row, and a stale form would act on that.
_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


def _part_of(table: str, **options: Any) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


class Site(Base):
    __tablename__ = "sites"

    id: Mapped[str] = mapped_column(primary_key=True)
    """Public: it stands in the site's pages."""
    name: Mapped[str]
    approved_only: Mapped[bool] = mapped_column(default=False)
    requests_per_minute: Mapped[int] = mapped_column(default=1200)
    reader_requests_per_minute: Mapped[int] = mapped_column(default=120)
    max_request_bytes: Mapped[int] = mapped_column(default=200_000)
    max_pages: Mapped[int] = mapped_column(default=5000)
    revision: Mapped[str] = mapped_column(default="")
    """Changes with the glossary and with each decision, so that every process knows when to read them again."""
    created_at: Mapped[Created]


class Origin(Base):
    __tablename__ = "origins"

    site_id: Mapped[str] = _part_of("sites", primary_key=True)
    origin: Mapped[str] = mapped_column(primary_key=True, index=True)


class Owned(Base):
    """A numbered row of one site."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-2)
    site_id: Mapped[str] = _part_of("sites", index=True, sort_order=-1)


class Key(Owned):
    __tablename__ = "keys"
    __table_args__ = _NEVER_REUSE_IDS

    label: Mapped[str]
    digest: Mapped[str] = mapped_column(unique=True)
    ending: Mapped[str]
    created_at: Mapped[Created]
    revoked_at: Mapped[datetime | None]


class Editor(Owned):
    __tablename__ = "editors"
    __table_args__ = _NEVER_REUSE_IDS

    email: Mapped[str] = mapped_column(unique=True)
    password_hash: Mapped[str]


class Login(Base):
    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    editor_id: Mapped[int] = _part_of("editors", index=True)
    expires_at: Mapped[datetime]


class Term(Owned):
    __tablename__ = "terms"
    __table_args__ = (UniqueConstraint("site_id", "lower"), _NEVER_REUSE_IDS)

    lower: Mapped[str]
    term: Mapped[str]
    protected: Mapped[bool]
    replacement: Mapped[str]
    definition: Mapped[str]


class Review(Owned):
    """One sentence or paragraph of the site, wherever it occurs, and the decision about it that now holds."""

    __tablename__ = "reviews"
    __table_args__ = (UniqueConstraint("site_id", "digest"), Index(None, "site_id", "state"), _NEVER_REUSE_IDS)

    digest: Mapped[str]
    source: Mapped[str]
    whole: Mapped[bool] = mapped_column(default=False, server_default=false())
    """A paragraph of several sentences."""
    markups: Mapped[list[Runs]] = mapped_column("runs", JSON, default=list)
    """How it is marked up on pages that no job has read."""
    suggestion: Mapped[str | None]
    state: Mapped[ReviewState] = mapped_column(Text)
    text: Mapped[str | None]
    warnings: Mapped[list[dict[str, str]]] = mapped_column(JSON, default=list)
    lapsed: Mapped[bool] = mapped_column(default=False)
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    version: Mapped[int] = mapped_column(default=0, server_default="0")
    """How many decisions there have been."""


class Decision(Base):
    """One step of a review's history."""

    __tablename__ = "decisions"

    review_id: Mapped[int] = _part_of("reviews", primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    state: Mapped[ReviewState] = mapped_column(Text)
    text: Mapped[str | None]
    warnings: Mapped[list[dict[str, str]]] = mapped_column(JSON)
    note: Mapped[str]
    decided_by: Mapped[str]
    decided_at: Mapped[Created]


class Report(Owned):
    """The only row that can hold a reader's text. It says nothing of who they are or which profile they use."""

    __tablename__ = "reports"
    __table_args__ = _NEVER_REUSE_IDS

    url: Mapped[str]
    original: Mapped[str]
    runs: Mapped[Runs | None] = mapped_column(JSON)
    rewrite: Mapped[str]
    comment: Mapped[str]
    created_at: Mapped[Created]


class SitePage(Owned):
    __tablename__ = "pages"
    __table_args__ = (UniqueConstraint("site_id", "name"), _NEVER_REUSE_IDS)

    name: Mapped[str]
    """Its address, or the name that it was uploaded under."""
    fingerprint: Mapped[str]
    audit: Mapped[dict[str, Any]] = mapped_column(JSON)
    updated_at: Mapped[Created]


class Paragraph(Base):
    """A block of several sentences, which an editor may want to rewrite as a whole."""

    __tablename__ = "paragraphs"

    page_id: Mapped[int] = _part_of("pages", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(index=True)
    kind: Mapped[BlockKind] = mapped_column(Text)
    runs: Mapped[Runs] = mapped_column(JSON)


class Occurrence(Base):
    """One place where a review's source stands."""

    __tablename__ = "occurrences"

    page_id: Mapped[int] = _part_of("pages", primary_key=True)
    review_id: Mapped[int] = _part_of("reviews", primary_key=True, index=True)
    paragraph: Mapped[int] = mapped_column(primary_key=True)
    """Its block's position on the page. Below 0 if the job that found it also read `data-plainly="off"`."""
    start: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[BlockKind] = mapped_column(Text)
    runs: Mapped[Runs] = mapped_column(JSON)
    fits: Mapped[bool] = mapped_column(default=True)
    """False if the approved wording cannot be shown in this markup."""


class Prepared(Base):
    """A cache entry that a job made from the site's own page."""

    __tablename__ = "prepared"

    page_id: Mapped[int] = _part_of("pages", primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True, index=True)
    value: Mapped[bytes]


class Job(Owned):
    __tablename__ = "jobs"
    __table_args__ = _NEVER_REUSE_IDS

    profiles: Mapped[list[str]] = mapped_column(JSON)
    created_at: Mapped[Created]


class Item(Base):
    """One page or sitemap of a job. A job's progress is nothing but the states of its items."""

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("job_id", "name"), Index(None, "state", "position"), _NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    job_id: Mapped[int] = _part_of("jobs")
    position: Mapped[int]
    kind: Mapped[ItemKind] = mapped_column(Text)
    name: Mapped[str]
    html: Mapped[bytes | None] = mapped_column(deferred=True)
    """An upload or a file, until it has been dealt with."""
    state: Mapped[ItemState] = mapped_column(Text, default="queued")
    detail: Mapped[str] = mapped_column(default="")
    attempts: Mapped[int] = mapped_column(default=0)
    holder: Mapped[str | None]
    due_at: Mapped[Created]
    """When a queued item may start, or when a running one's lease ends."""
