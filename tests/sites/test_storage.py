"""Migrations and leases on both databases, and what may go to Redis."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from limits import RateLimitItemPerMinute
from sqlalchemy import Engine, event, func, select, text, update

from plainly.core.errors import InputError, SetupError, TooLarge
from plainly.sites import database, decisions, exports, jobs, leases, registry, reviews
from plainly.sites.app import create_app
from plainly.sites.rates import Rates
from plainly.sites.stores import RedisStore
from plainly.sites.tables import Base, Item, now
from plainly.web.cache import MemoryStore
from plainly.web.errors import Busy
from support.services import postgresql, redis_server
from support.sites import configured, new_owner, store_page

ORIGIN = "https://www.example.org"


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def database_env(request, tmp_path_factory):
    if request.param == "sqlite":
        yield {"PLAINLY_DATA_DIR": tmp_path_factory.mktemp("sites")}
    else:
        with postgresql() as url:
            yield {"PLAINLY_DATABASE_URL": url}


@pytest.fixture
def site(database_env):
    with configured(database_env):
        yield new_owner(ORIGIN, max_pages=30)
        for each in registry.all_sites():
            registry.delete_site(each.id)


def start(site, pages):
    return jobs.create(site.id, uploads={f"{number}.html": "<p>Hello.</p>" for number in range(pages)})


def test_migrations_match_the_tables(site):
    with database.engine().connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_database_from_a_newer_release_is_refused(site):
    with database.engine().connect() as connection:  # never committed
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        with pytest.raises(SetupError, match="newer Plainly"):
            database._migrate(connection)


def test_workers_never_share_an_item(site):
    start(site, 24)
    with ThreadPoolExecutor(6) as pool:
        taken = pool.map(lambda _: [lease.item.name for lease in iter(leases.claim, None)], range(6))
        assert sorted(name for names in taken for name in names) == sorted(f"{number}.html" for number in range(24))


def test_only_the_present_holder_stores_a_result(site):
    job, stored = start(site, 1), []
    stalled = leases.claim()
    assert leases.claim() is None
    with database.transaction(writes=True) as session:
        session.execute(update(Item).values(due_at=now()))
    successor = leases.claim()
    stalled.finish("done", store=lambda *_: stored.append("stalled"))
    for _ in range(2):
        successor.finish("done", store=lambda *_: stored.append("successor"))
    assert (stored, jobs.progress(job).state) == (["successor"], "done")


def test_cancelling_ends_the_lease(site):
    job = start(site, 2)
    lease = leases.claim()
    with configured({"PLAINLY_LEASE_SECONDS": 1}), lease.kept():
        jobs.cancel(site.id, job.id)
        assert lease.lost.wait(60)
    lease.finish("done")
    assert (jobs.progress(job).counts["cancelled"], leases.claim()) == (2, None)


def test_jobs_are_limited(site):
    with pytest.raises(TooLarge):
        start(site, 31)
    with pytest.raises(InputError, match="not one of the site's origins"):
        jobs.create(site.id, urls=["https://other.example/"])
    job = jobs.create(site.id, sitemap=f"{ORIGIN}/sitemap.xml")
    with database.editing(site.id) as (session, row):
        listed = [f"{ORIGIN}/{number}" for number in (0, *range(32))]
        assert "left out: 2" in jobs.add_listed(session, row, job.id, listed, [f"{ORIGIN}/sitemap.xml"])
    assert jobs.progress(job).total == 31
    with pytest.raises(Busy):
        for _ in range(jobs.MAX_OPEN_JOBS):
            start(site, 1)


def test_jobs_need_nothing_that_an_old_sqlite_lacks(tmp_path, monkeypatch):
    monkeypatch.setattr("sqlite3.dbapi2.sqlite_version_info", (3, 22, 0))
    statements = []

    def note(connection, cursor, statement, *_):
        statements.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    with configured({"PLAINLY_DATA_DIR": tmp_path}):
        site = new_owner(ORIGIN)
        job = start(site, 1)
        for _ in range(2):
            store_page(site.id, "a.html", "<p>Hello there. Come in.</p>")
        leases.claim().finish("done")
        assert jobs.progress(job).state == "done"
        assert list(reviews.pages_of([reviews.add(site.id, "Come in.")]).values()) == [["a.html"]]
    event.remove(Engine, "before_cursor_execute", note)
    assert not re.search(r"RETURNING|\bOVER\b|(?:DROP|RENAME) COLUMN|NULLS", " ".join(statements))


def test_deleting_a_site_leaves_nothing(site):
    start(site, 2)
    store_page(site.id, "a.html", "<p>Hello there. Come in.</p>")
    paragraph = reviews.add(site.id, "Hello there. Come in.")
    decisions.reject(paragraph, decisions.Author("web@example.org"))
    assert reviews.counts(site.id)["untouched"] == 0
    assert reviews.overruled_on(reviews.add(site.id, "Come in.")) == (["a.html"], True)
    assert exports.approved_csv(site.id).count(b"\n") == 1
    registry.delete_site(site.id)
    with database.transaction() as session:
        assert not any(session.scalar(select(func.count()).select_from(each)) for each in Base.metadata.sorted_tables)


def store_at(url):
    return RedisStore(url, 60, MemoryStore(10_000, 60))


def test_readers_text_goes_only_to_a_redis_without_a_disk(caplog):
    with redis_server() as url:
        mine, theirs, server = store_at(url), store_at(url), redis.Redis.from_url(url)
        mine.set("first", b"shared")
        assert theirs.get("first") == b"shared"
        assert 0 < server.ttl("plainly:block:first") <= 60
        server.config_set("save", "3600 1")
        mine.set("second", b"private")
        assert (mine.get("second"), server.dbsize()) == (b"private", 1)
        assert "saves to disk" in caplog.text


def test_limits_are_shared_and_outlast_redis():
    limit = RateLimitItemPerMinute(1)
    with redis_server() as url:
        first, second, store = Rates(url), Rates(url), store_at(url)
        first.spend(limit, "reader", "Too many.")
        with pytest.raises(Busy):
            second.spend(limit, "reader", "Too many.")
    first.spend(limit, "reader", "Too many.")
    with pytest.raises(Busy):
        first.spend(limit, "reader", "Too many.")
    store.set("key", b"value")
    assert store.get("key") == b"value"


@pytest.mark.parametrize("odd", ["", " ", "a\0b", "\ud800", "%_'\\", "http://[", "é" * 3000], ids=range(7))
def test_odd_text_is_stored_or_refused_without_a_fault(site, odd):
    client = create_app(load_models=False).test_client()
    bodies = [
        ("glossary", {"terms": [{"term": odd, "definition": odd}]}),
        ("reviews", {"source": odd}),
        ("reports", {"url": f"{ORIGIN}/{odd}", "original": odd, "rewrite": odd, "comment": odd}),
        ("jobs", {"urls": [odd]}),
        ("jobs", {"sitemap": f"{ORIGIN}/{odd}", "pages": [{"name": odd, "html": odd}]}),
    ]
    for route, body in bodies:
        path = f"/v1/sites/{site.id}/{route}"
        assert client.post(path, json=body, headers=site.headers).status_code < 500
        search = {"search": odd.encode("utf-8", "replace")}
        assert client.get(path, query_string=search, headers=site.headers).status_code == 200
