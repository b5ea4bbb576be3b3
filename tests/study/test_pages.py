import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from bs4 import BeautifulSoup

from plainly.lab.study.app import create_app

ANSWERS = {"simplicity": "-1", "meaning": "4", "grammar": "5"}


@pytest.fixture
def client(study):
    return create_app(study, ["localhost"]).test_client()


def begin(client, **background):
    return client.post("/", data=background).location


def page(response):
    return BeautifulSoup(response.text, "html5lib")


@contextmanager
def killed_afterwards(study):
    command = [sys.executable, "-m", "plainly", "study", "serve", study.path, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = next(word for word in process.stdout.readline().split() if word.startswith("http://127.0.0.1:"))
            with httpx.Client(base_url=address, follow_redirects=True, trust_env=False) as client:
                yield client
        finally:
            process.kill()


def test_a_rater_sees_every_pair_once_and_never_a_system(client, study):
    link, seen = begin(client), []
    for _ in study.items:
        shown = client.get(link, follow_redirects=True)
        assert "-system" not in shown.text + shown.request.url
        assert not page(shown).select("b")
        seen.append(tuple(text.text for text in page(shown).select(".text p")))
        client.post(shown.request.path, data=ANSWERS)
    assert sorted(seen) == sorted((item.source, item.output) for item in study.items.values())
    assert [(rating.item.source, rating.item.output) for rating in study.ratings()] == seen
    assert page(client.get(link)).h1.text == "Thank you"


def test_raters_get_their_own_orders(study):
    assert len({tuple(study.order(study.add_rater({}))) for _ in range(5)}) > 1


def test_a_killed_server_loses_no_rating_and_the_rater_carries_on(study):
    with killed_afterwards(study) as client:
        first = client.post("/", data={"english": "beginner"}).url.path
        second = client.post(first, data=ANSWERS)
    with killed_afterwards(study) as client:
        assert client.get(first.removesuffix("/1")).text == second.text
    [rating] = study.ratings()
    assert (rating.scores["simplicity"], rating.rater.background["english"]) == (-1, "beginner")


def test_a_missing_answer_is_named_and_the_rest_are_kept(client, study):
    shown = client.post(f"{begin(client)}/1", data={"simplicity": "0", "meaning": "9", "comment": "Hm"})
    assert shown.status_code == 400
    assert [link["href"] for link in page(shown).select("[role=alert] a")] == ["#meaning", "#grammar"]
    assert [(box["name"], box["value"]) for box in page(shown).select("[checked]")] == [("simplicity", "0")]
    assert page(shown).textarea.text == "Hm"
    assert study.ratings() == []


def test_answering_again_replaces_the_answer(client, study):
    first = f"{begin(client)}/1"
    client.post(first, data=ANSWERS)
    assert len(page(client.get(first)).select("[checked]")) == 3
    client.post(first, data=ANSWERS | {"meaning": "1"})
    assert [rating.scores["meaning"] for rating in study.ratings()] == [1]


def test_bad_requests_store_nothing(client, study):
    link = begin(client)
    assert client.post("/rate/unknown/1", data=ANSWERS).status_code == 404
    assert [client.post(f"{link}/{position}", data=ANSWERS).status_code for position in (0, 8)] == [404, 404]
    assert client.post(f"{link}/1", data=ANSWERS | {"comment": "a" * 2001}).status_code == 400
    assert client.post(f"{link}/1", data=ANSWERS, headers={"Origin": "http://localhost:1"}).status_code == 403
    assert client.get("/", headers={"Host": "other.invalid"}).status_code == 400
    assert client.post("/", data={"age": "200"}).status_code == 400
    assert study.ratings() == []
