"""Keep each decision's history and each place's markup, and purge text that may have been in data-plainly="off".

Jobs stored an inline data-plainly="off" as a locked run, just as they stored a link. So whatever a job made from a
sentence with a locked run goes, and a new job reads the pages again. Editors' decisions stay until that job has shown
which of them hold such text.
"""

import codecs
import re
from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_DECIDED = ("approved", "rejected")


def upgrade() -> None:
    connection, old = op.get_bind(), sa.MetaData()
    old.reflect(connection)
    reviews = {row.id: row for row in connection.execute(old.tables["reviews"].select())}
    places = connection.execute(old.tables["occurrences"].select()).all()
    purged = {number for number, row in reviews.items() if _has_locked_text(row) and row.state not in _DECIDED}
    _change_tables()
    new = sa.MetaData()
    new.reflect(connection)
    tables = new.tables

    def insert(table: str, rows: list[dict[str, Any]]) -> None:
        if rows:
            connection.execute(tables[table].insert(), rows)

    connection.execute(tables["prepared"].delete())
    for number in purged:
        connection.execute(tables["reviews"].delete().where(tables["reviews"].c.id == number))
    kept = [place for place in places if place.review_id not in purged]
    insert("occurrences", [_occurrence(place.page_id, reviews[place.review_id]) for place in kept])
    insert("decisions", [_decision(row) for row in reviews.values() if row.state in _DECIDED])
    connection.execute(tables["reviews"].update().values(runs=[]))
    connection.execute(tables["reviews"].update().where(tables["reviews"].c.state.in_(_DECIDED)).values(version=1))

    waiting = tables["items"]
    for item in connection.execute(waiting.select().where(waiting.c.html.is_not(None))).all():
        # Uploads are now files, which may declare any encoding. These are UTF-8 whatever they declare.
        connection.execute(waiting.update().where(waiting.c.id == item.id).values(html=codecs.BOM_UTF8 + item.html))

    on_page = defaultdict(list)
    for place in places:
        on_page[place.page_id].append(reviews[place.review_id])
    addresses = defaultdict(list)
    for page in connection.execute(tables["pages"].select().order_by("id")).all():
        change = tables["pages"].update().where(tables["pages"].c.id == page.id)
        connection.execute(change.values(fingerprint="", audit=_purged_audit(page.audit, on_page[page.id])))
        if page.name.startswith(("http://", "https://")):
            addresses[page.site_id].append(page.name)
    for site_id, names in addresses.items():
        insert("items", _reading_again(connection, tables, site_id, names))


def _has_locked_text(review: sa.Row[Any]) -> bool:
    return any(locked and text.strip() for text, locked in review.runs)


def _occurrence(page_id: int, review: sa.Row[Any]) -> dict[str, Any]:
    runs = [(text, locked, "text") for text, locked in review.runs]
    fits = all(warning["kind"] != "markup" for warning in review.warnings)
    place = {"page_id": page_id, "review_id": review.id, "paragraph": -1, "start": 0}
    return place | {"kind": "paragraph", "runs": runs, "fits": fits}


def _decision(review: sa.Row[Any]) -> dict[str, Any]:
    kept = {name: getattr(review, name) for name in ("state", "text", "warnings", "decided_by", "decided_at")}
    return kept | {"review_id": review.id, "version": 1, "note": ""}


def _purged_audit(audit: dict[str, Any], reviews: list[sa.Row[Any]]) -> dict[str, Any]:
    free = " ".join(text for review in reviews for text, locked in review.runs if not locked)
    words = set(re.findall(r"[\w'’-]+", free.lower()))
    safe = {review.source for review in reviews if not _has_locked_text(review)}
    return audit | {
        "hard_words": {word: uses for word, uses in audit["hard_words"].items() if words.issuperset(word.split())},
        "longest_sentence": audit["longest_sentence"] if audit["longest_sentence"] in safe else "",
    }


def _reading_again(connection: sa.Connection, tables: Any, site_id: str, names: list[str]) -> list[dict[str, Any]]:
    """The items of a new job, for the pages that jobs fetched. An upload may be named by an address too."""
    jobs, items, now = tables["jobs"], tables["items"], datetime.now(UTC)
    ours = sa.select(items.c.name, items.c.kind, jobs.c.profiles).join(jobs).where(jobs.c.site_id == site_id)
    last = {item.name: item for item in connection.execute(ours.order_by(items.c.id))}
    fetched = [name for name in names if name not in last or last[name].kind == "url"]
    if not fetched:
        return []
    profiles = next((last[name].profiles for name in reversed(fetched) if name in last), ["plain"])
    connection.execute(jobs.insert().values(site_id=site_id, profiles=profiles, created_at=now))
    number = connection.scalar(sa.select(sa.func.max(jobs.c.id)))
    waiting = {"kind": "url", "state": "queued", "detail": "", "attempts": 0, "due_at": now}
    return [waiting | {"job_id": number, "position": at, "name": name} for at, name in enumerate(fetched)]


def _part_of(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=f"fk_{table}_{column}", ondelete="CASCADE")


def _required(**types: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in types.items()]


def _change_tables() -> None:
    op.drop_table("occurrences")
    op.add_column("reviews", sa.Column("whole", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("reviews", sa.Column("version", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("reports", sa.Column("runs", sa.JSON(), nullable=True))
    op.create_table(
        "occurrences",
        *_required(page_id=sa.Integer, review_id=sa.Integer, paragraph=sa.Integer, start=sa.Integer),
        *_required(kind=sa.Text, runs=sa.JSON, fits=sa.Boolean),
        _part_of("occurrences", "page_id", "pages"),
        _part_of("occurrences", "review_id", "reviews"),
        sa.PrimaryKeyConstraint("page_id", "review_id", "paragraph", "start", name="pk_occurrences"),
    )
    op.create_index("ix_occurrences_review_id", "occurrences", ["review_id"])
    op.create_table(
        "paragraphs",
        *_required(page_id=sa.Integer, position=sa.Integer, digest=sa.Text, kind=sa.Text, runs=sa.JSON),
        _part_of("paragraphs", "page_id", "pages"),
        sa.PrimaryKeyConstraint("page_id", "position", name="pk_paragraphs"),
    )
    op.create_index("ix_paragraphs_digest", "paragraphs", ["digest"])
    op.create_table(
        "decisions",
        *_required(review_id=sa.Integer, version=sa.Integer, state=sa.Text),
        sa.Column("text", sa.Text(), nullable=True),
        *_required(warnings=sa.JSON, note=sa.Text, decided_by=sa.Text, decided_at=sa.DateTime(timezone=True)),
        _part_of("decisions", "review_id", "reviews"),
        sa.PrimaryKeyConstraint("review_id", "version", name="pk_decisions"),
    )
