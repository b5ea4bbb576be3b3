"""Every route of a real server gets requests made from its own description, and every kind of file, damaged."""

import io
import zipfile
from base64 import b64encode

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from plainly.lab.benchmark.inputs import FILES
from support.server import running_server
from support.sites import configured, new_owner

PAGE = ["You must pay £240 prior to 6 April 2025.", "Notify us if you require assistance."]
FILE_ROUTES = ("/v1/read", "/v1/simplify/file", "/v1/handout", "/v1/draft/open")
SCRAPS = [b"", b"\0", b"\xff\xfe", b"-1", b"9" * 20, b"<", b">", b"/", b'"', b"(", b"[", b" 0 R", b"&#xD800;", b"\n"]
DAMAGE = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 40), st.sampled_from(SCRAPS)), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    """Jobs fetch only from a site's own origin, which here is this server."""
    env = {"PLAINLY_DATA_DIR": tmp_path_factory.mktemp("sites"), "PLAINLY_EFFORT": "quick"}
    with running_server(env | {"PLAINLY_MAX_WAIT_SECONDS": 120}) as url:
        with configured(env):
            site = new_owner(url, url, requests_per_minute=10**6)
        yield site


@pytest.fixture(scope="module")
def http(owner):
    with httpx.Client(base_url=owner.server, timeout=120, trust_env=False) as client:
        yield client


def test_requests_from_the_description(owner, http):
    schema = schemathesis.openapi.from_dict(http.get("/openapi.json").json())
    schema.validate()
    operations = [each.ok() for each in schema.get_all_operations()]
    owner.run(pages=[{"name": "fees", "html": FILES["html"](PAGE).decode()}])
    let_in = set()
    for operation in operations:
        is_sites = operation.path.startswith("/v1/sites")
        for mode in schemathesis.GenerationMode:

            @settings(max_examples=4 if is_sites else 15, suppress_health_check=list(HealthCheck))
            @given(operation.as_strategy(generation_mode=mode))
            def answers(case):
                ours = {"site_id": owner.id, "number": 1}
                case.path_parameters = {name: ours.get(name, value) for name, value in case.path_parameters.items()}
                checks = [not_a_server_error, response_schema_conformance]
                reply = case.call_and_validate(owner.server, headers=owner.headers, checks=checks)
                if reply.status_code not in (401, 403):
                    let_in.add(case.operation.label)

            # Only JSON and forms can be made wrong: any bytes are a file, and the path is ours.
            if mode.is_positive or {body.media_type for body in operation.body} - {"application/octet-stream"}:
                answers()
    assert let_in == {operation.label for operation in operations}
    assert {*FILE_ROUTES, "/v1/simplify", "/v1/sites/{site_id}/jobs"} <= {each.path for each in operations}


def damaged(data, damage):
    for thousandths, length, scrap in damage:
        at = len(data) * thousandths // 1000
        data = data[:at] + scrap + data[at + length :]
    return data


def damaged_inside(data, damage):
    """A sound archive gets further than a broken one."""
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
        parts = [name for name in old.namelist() if name.startswith("word/")]
        for name in old.namelist():
            hit = name in ("word/document.xml", parts[damage[0][1] % len(parts)])
            new.writestr(name, damaged(old.read(name), damage) if hit else old.read(name))
    return packed.getvalue()


@pytest.mark.parametrize("kind", FILES)
def test_damaged_files(owner, http, kind):
    whole, statuses, pages = FILES[kind](PAGE), [], []

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(DAMAGE, st.booleans())
    def answers(damage, inside):
        data = (damaged_inside if inside and kind == "docx" else damaged)(whole, damage)
        pages.append({"name": f"{kind} {len(pages)}", "file": b64encode(data).decode()})
        for route in FILE_ROUTES:
            reply = http.post(route, files={"file": (f"letter.{kind}", data)})
            assert reply.status_code in (200, 400, 413), f"{route}: {reply.text}"
            statuses.append(reply.status_code)

    answers()
    assert 200 in statuses
    assert set(owner.run(pages=pages[:5])) <= {"done", "skipped", "failed"}
