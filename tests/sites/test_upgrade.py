"""Opening a database that the first release made: released/ holds dumps of it, after real jobs and decisions."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, create_engine

from plainly.core.tasks import Editorial
from plainly.formats.markup import HtmlDocument
from plainly.sites import database, decisions, glossary, jobs, leases, markup, pages, reading, registry, reviews, rules
from plainly.sites.tables import Base
from support.services import postgresql
from support.sites import configured, store_page

RELEASED = Path(__file__).parent / "released"
PARKING = (RELEASED / "parking.html").read_text("utf-8")
OFF = re.compile("zebrawood|quarterage", re.IGNORECASE)


@pytest.fixture(params=["sqlite", "postgresql"])
def released(request, tmp_path):
    dump = (RELEASED / f"{request.param}.sql").read_text("utf-8")
    if request.param == "sqlite":
        with closing(sqlite3.connect(tmp_path / "sites.db")) as connection:
            connection.executescript(dump)
        with configured({"PLAINLY_DATA_DIR": tmp_path}):
            yield tmp_path
    else:
        with postgresql() as url, configured({"PLAINLY_DATABASE_URL": url}):
            with psycopg.connect(url, client_encoding="utf8") as connection:
                connection.execute(dump)
            yield tmp_path


def everything():
    """Each table's rows, read without migrating."""
    engine, found = create_engine(database.location()), MetaData()
    with engine.connect() as connection:
        found.reflect(connection)
        rows = {
            name: [*map(dict, connection.execute(table.select()).mappings())] for name, table in found.tables.items()
        }
    engine.dispose()
    return rows


def test_a_released_database_opens_whole_and_purged(released):
    before = everything()
    assert OFF.search(repr(before))
    [site] = registry.all_sites()
    after = everything()
    with database.engine().connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []

    assert not OFF.search(repr(after))
    assert not any(OFF.search(file.read_bytes().decode("latin-1")) for file in released.iterdir())
    for table in ("sites", "origins", "keys", "editors", "terms"):
        assert after[table] == before[table] != []
    assert after["reports"] == [row | {"runs": None} for row in before["reports"]]
    kept = {row["id"]: row for row in after["reviews"]}
    for row in before["reviews"]:
        if row["decided_by"] or not any(locked for _, locked in row["runs"]):
            assert kept[row["id"]].items() >= {name: row[name] for name in row if name != "runs"}.items()
    [step] = decisions.history(reviews.find(site.id, 2))
    assert (step.text, step.decided_by) == ("You must pay within 28 days.", "web@example.org")
    assert [page.words for page in pages.audit_of(site.id)[0].pages] == [75, 8]
    assert reviews.add(site.id, "This one is new.").id > max(row["id"] for row in before["reviews"])

    document = HtmlDocument(PARKING)
    shown = " ".join(markup.under_rules(block, rules.editorial_of(site)).block.text for block in document.blocks)
    for wording in ("You must pay within 28 days.", "an appeal before Friday", "will start the inspection"):
        assert wording in shown
    [successor] = reviews.successors(reviews.find(site.id, 9))
    assert successor.source == "You must remit the rent within 21 days."
    assert glossary.save(site.id, [glossary.Entry("Carer's Allowance", definition="Pay for carers.")])["changed"] == 1

    upload, again = leases.claim(), leases.claim()
    assert reading.read(upload.item.html, "a file").blocks[0].text == "We will notify you by post."
    assert (again.item.name, again.job.profiles) == ("http://127.0.0.1:8814/parking", ["l2-b1"])
    assert jobs.progress(again.job).total == 1

    store_page(site.id, again.item.name, PARKING, Editorial())
    assert "Marrowfat" not in repr(everything())
    assert reviews.find(site.id, 8).text == "We will contact […] before the visit."
    assert reviews.find(site.id, 3).text == "You must submit an appeal before Friday."
    assert "Read the parking rules prior to arrival." in {row["source"] for row in everything()["reviews"]}
