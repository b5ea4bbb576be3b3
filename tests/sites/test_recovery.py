"""Real processes, killed in the middle of a job."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

import redis
from sqlalchemy import select

from plainly.sites import database, registry
from plainly.sites.tables import Item
from support.server import running_server, server_process
from support.services import postgresql, redis_server, running
from support.sites import configured, new_owner, until

PAGES = 5
COMMON = "You must obtain a permit prior to parking."
ENV = {
    "PLAINLY_EFFORT": "quick",
    "PLAINLY_FETCH_NETWORKS": "127.0.0.1",
    "PLAINLY_LEASE_SECONDS": "4",
    "PLAINLY_MAX_WAIT_SECONDS": "120",
}


def own_sentence(number):
    return f"We will notify you within {number + 2} days."


def start_job(owner, website):
    """Returns when the third page is being fetched, which cannot end until the test lets it."""
    website.pages |= {f"/{number}": f"<p>{own_sentence(number)}</p><p>{COMMON}</p>" for number in range(PAGES)}
    website.held.add("/2")
    job = owner.call("POST", "/jobs", {"urls": [website.url + path for path in website.pages]})
    until(lambda: "/2" in website.asked)
    return job


def assert_nothing_lost_or_doubled(owner, website, job):
    assert owner.finished(job) == {"done": PAGES}
    names = sorted(page["name"] for page in owner.call("GET", "/pages")["pages"])
    assert names == [f"{website.url}/{number}" for number in range(PAGES)]
    sources = [review["source"] for review in owner.call("GET", "/reviews")["reviews"]]
    assert sorted(sources) == sorted([COMMON, *map(own_sentence, range(PAGES))])
    attempts = [item["attempts"] for item in owner.call("GET", f"/jobs/{job['id']}/items")["items"]]
    assert attempts == [1, 1, 2, 1, 1]


def test_one_machine_finishes_a_job_after_it_is_killed(tmp_path, website):
    with configured(ENV | {"PLAINLY_DATA_DIR": tmp_path}):
        with server_process() as first:
            owner = new_owner(website.url, first.url)
            job = start_job(owner, website)
            os.killpg(first.process.pid, signal.SIGKILL)
        website.held.clear()
        with running_server() as url:
            assert_nothing_lost_or_doubled(replace(owner, server=url), website, job)


def test_two_web_processes_and_two_workers(tmp_path, website):
    with ExitStack() as stack:
        shared = stack.enter_context(redis_server())
        urls = {"PLAINLY_DATABASE_URL": stack.enter_context(postgresql()), "PLAINLY_REDIS_URL": shared}
        stack.enter_context(configured(ENV | urls | {"PLAINLY_BROKER_URL": shared, "PLAINLY_THREADS": 1}))
        command = [sys.executable, "-m", "plainly", "worker"]
        workers = [running(command, "Waiting for jobs", tmp_path / f"worker-{number}.log") for number in range(2)]
        with ThreadPoolExecutor(4) as pool:
            first, second, *workers = pool.map(stack.enter_context, [running_server(), running_server(), *workers])
        here = new_owner(website.url, first)
        there = replace(here, server=second)

        job = start_job(here, website)
        until(lambda: there.call("GET", f"/jobs/{job['id']}")["finished"] == PAGES - 1)
        with database.transaction() as session:
            holder = session.scalar(select(Item.holder).where(Item.state == "running"))
        [busy] = [worker for worker in workers if str(worker.pid) == holder.split()[1]]
        busy.kill()
        busy.wait()
        server = redis.Redis.from_url(shared)
        server.delete("plainly")  # the broker's messages are lost as well
        website.held.clear()
        assert_nothing_lost_or_doubled(there, website, job)
        assert there.run(urls=[f"{website.url}/2"]) == {"unchanged": 1}

        text = "Kindly retain the receipt."
        rewrite = here.reads(text)
        [key] = server.keys("plainly:block:*")
        server.persist(key)  # a process that wrote it again would give it a lifetime again
        assert (there.reads(text), server.ttl(key)) == (rewrite, -1)

        assert there.reads(COMMON) != COMMON
        here.call("PATCH", f"/reviews/{here.reviews()[COMMON]['id']}", {"state": "rejected"})
        assert there.reads(COMMON) == COMMON

        here = new_owner(website.url, first, reader_requests_per_minute=2)
        there = replace(here, server=second)
        assert [each.as_reader("/v1/simplify", text="").status_code for each in (here, there, here)] == [200, 200, 429]
        registry.revoke_key(here.id, registry.keys_of(here.id)[0].id)
        assert [each.request("GET", "").status_code for each in (here, there)] == [401, 401]
