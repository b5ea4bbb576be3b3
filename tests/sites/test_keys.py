"""Keys, site ids, limits and the walls between sites. A request that is let in gets 503 here: no models are loaded."""

import json
import re

import pytest
from click.testing import CliRunner

from plainly.cli import main
from plainly.sites import glossary, jobs, registry, reports, reviews
from plainly.sites.app import create_app
from support.sites import configured, new_owner

ORIGIN, OTHER = "https://www.example.org", "https://other.example"
LET_IN = 503


def sites(*arguments):
    return CliRunner().invoke(main, ["sites", *arguments])


def simplify(client, headers, text="Hello.", **options):
    return client.post("/v1/simplify", json={"text": text}, headers=headers, **options).status_code


def test_no_database_is_made_until_a_site_is(client, data_dir):
    assert simplify(client, {}) == LET_IN
    assert simplify(client, {"Authorization": "Bearer plainly_x"}) == 401
    assert simplify(client, {"X-Plainly-Site": "site_x"}) == 401
    assert simplify(client, {"Origin": ORIGIN}) == 403
    assert client.get("/console/", follow_redirects=True).status_code == 200
    assert (sites("list").exit_code, sites("show", "site_x").exit_code) == (0, 2)
    assert not data_dir.exists()


def test_a_key_is_shown_once_stored_hashed_and_revocable(client, data_dir):
    made = json.loads(sites("create", "Council", "--origin", "HTTPS://WWW.Example.org:443/", "--json").stdout)
    headers = {"Authorization": f"Bearer {made['key']}"}
    assert client.get(f"/v1/sites/{made['id']}", headers=headers).json["origins"] == [ORIGIN]
    shown = sites("show", made["id"]).stdout
    assert made["key"] not in shown
    assert not any(made["key"].encode() in file.read_bytes() for file in data_dir.iterdir())
    second = sites("add-key", made["id"]).stdout.strip()
    assert sites("revoke-key", made["id"], re.search(r"Key (\d+)", shown)[1]).exit_code == 0
    assert simplify(client, headers) == 401
    assert simplify(client, {"Authorization": f"Bearer {second}"}) == LET_IN
    assert sites("delete", made["id"], "--yes").exit_code == 0
    assert simplify(client, {"Authorization": f"Bearer {second}"}) == 401


@pytest.mark.parametrize("origin", ["example.org", "https://example.org/news", "https://*.example.org", "ftp://a.org"])
def test_a_bad_origin_is_explained(data_dir, origin):
    result = sites("create", "Council", "--origin", origin)
    assert (result.exit_code, "https://" in result.stderr) == (2, True)


def test_a_site_id_is_good_only_on_its_origins_and_for_readers(client):
    mine, _ = new_owner(ORIGIN), new_owner(OTHER)
    assert simplify(client, mine.readers_headers) == LET_IN
    assert simplify(client, {"X-Plainly-Site": mine.id, "Origin": OTHER}) == 403
    assert simplify(client, {"X-Plainly-Site": mine.id}) == 403
    assert simplify(client, {"Origin": ORIGIN}) == 401
    for path in ("/v1/check", "/v1/analyze", "/"):
        assert client.post(path, json={}, headers=mine.readers_headers).status_code == 403
    assert client.get("/console/login", headers={"Origin": ORIGIN}).status_code == 403


@pytest.mark.parametrize("setting", [{"PLAINLY_HOST": "0.0.0.0"}, {"PLAINLY_PROXIES": 1}])
def test_a_public_server_runs_no_model_for_strangers(data_dir, setting):
    with configured(setting):
        client, mine = create_app(load_models=False).test_client(), new_owner(ORIGIN)
        for path in ("/v1/simplify", "/v1/check", "/v1/words", "/v1/analyze", "/v1/level", "/"):
            assert client.post(path, json={}).status_code == 401
        assert simplify(client, mine.headers) == simplify(client, mine.readers_headers) == LET_IN


def test_every_owners_route_needs_that_sites_key(client):
    mine, theirs = new_owner(ORIGIN), new_owner(OTHER)
    rules = [rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/v1/sites")]
    assert len(rules) > 15
    for rule in rules:
        path = rule.rule.replace("<site_id>", mine.id).replace("<int:number>", "1")
        for method in rule.methods - {"OPTIONS"}:
            assert client.open(path, method=method).status_code == 401
            assert client.open(path, method=method, headers=theirs.headers).status_code == 403
            if rule.endpoint not in ("embed.report", "embed.revision"):
                assert client.open(path, method=method, headers=mine.readers_headers).status_code == 403


def test_another_sites_rows_are_not_there(client):
    mine, theirs = new_owner(ORIGIN), new_owner(OTHER)
    glossary.save(theirs.id, [glossary.Entry("Blue Badge", protected=True)])
    reviews.add(theirs.id, "We will notify you.")
    reports.add(theirs.id, OTHER, "Old.", "New.", "")
    jobs.create(theirs.id, uploads={"a.html": "<p>Hello there.</p>"})

    def call(owner, method, path):
        return client.open(
            f"/v1/sites/{owner.id}{path}", method=method, json={"state": "rejected"}, headers=owner.headers
        )

    for listed in ("/glossary", "/reviews", "/reports", "/jobs"):
        assert [call(each, "GET", listed).json["total"] for each in (mine, theirs)] == [0, 1]
    requests = ["PATCH /reviews/1", "DELETE /reviews/1", "DELETE /glossary/1", "DELETE /reports/1", "GET /jobs/1"]
    for request in [*requests, "GET /jobs/1/items", "POST /jobs/1/cancel"]:
        assert call(mine, *request.split()).status_code == 404
        assert call(theirs, *request.split()).status_code in (200, 204)
    assert call(mine, "GET", f"/jobs/{10**30}").status_code == 404
    for query in ("offset=-1", "limit=501", "state=new", "page=x"):
        assert call(mine, "GET", f"/reviews?{query}").status_code == 400


def test_rate_limits_hold_for_a_reader_and_for_the_site(client):
    mine, theirs = new_owner(ORIGIN, requests_per_minute=3, reader_requests_per_minute=2), new_owner(OTHER)

    def reader(number):
        return simplify(client, mine.readers_headers, environ_base={"REMOTE_ADDR": f"127.0.0.{number}"})

    assert [reader(1), reader(1), reader(1), reader(2), reader(3)] == [LET_IN, LET_IN, 429, LET_IN, 429]
    refused = client.post("/v1/simplify", json={}, headers=mine.readers_headers)
    assert 0 < int(refused.headers["Retry-After"]) <= 60
    assert simplify(client, mine.headers) == simplify(client, theirs.readers_headers) == LET_IN


def test_size_is_limited_and_counts_towards_the_rate(client):
    mine = new_owner(ORIGIN, max_request_bytes=40_000, reader_requests_per_minute=5)
    assert simplify(client, mine.readers_headers, "a" * 40_000) == 413
    assert [simplify(client, mine.readers_headers, "a" * 25_000) for _ in range(2)] == [LET_IN, 429]
    registry.update_site(mine.id, max_request_bytes=50_000)
    assert simplify(client, mine.headers, "a" * 40_000) == LET_IN


def test_a_report_keeps_no_query_and_is_limited(client):
    mine = new_owner(ORIGIN)
    path = f"/v1/sites/{mine.id}/reports"

    def report(url):
        body = {"url": url, "original": "Old.", "rewrite": "New\0.", "comment": "Not\nright"}
        return client.post(path, json=body, headers=mine.readers_headers).status_code

    assert [report(f"{ORIGIN}/rent?claim=123#top"), report(OTHER), report("javascript:void(0)")] == [201, 400, 400]
    [stored] = client.get(path, headers=mine.headers).json["reports"]
    assert (stored["url"], stored["rewrite"], stored["comment"]) == (f"{ORIGIN}/rent", "New\ufffd.", "Not right")
    assert [report(ORIGIN) for _ in range(18)][-2:] == [201, 429]
