"""A tiny model, fetched from a loopback stand-in for the hub into a cache of the test's own."""

import os
import shutil
from hashlib import sha256

import numpy as np
import pytest

from plainly.core.errors import SetupError
from plainly.runtime import conversion, integrity
from plainly.runtime.encoder import Encoder
from plainly.runtime.sources import Source
from support.sites import serving, until

TINY = Source("tests/tiny", "sequence", revision="a" * 40)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    import transformers

    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    vocabulary = {token: at for at, token in enumerate(["<s>", "<pad>", "</s>", "<unk>", "<mask>", "a"])}
    config = transformers.RobertaConfig(vocab_size=len(vocabulary), **sizes)
    transformers.RobertaForSequenceClassification(config).save_pretrained(tmp_path / "hub")
    transformers.RobertaTokenizer(vocab=vocabulary, merges=[]).save_pretrained(tmp_path / "hub")
    (tmp_path / "hub" / "pytorch_model.bin").write_bytes(b"the same weights again")
    with serving() as website:
        website.RequestHandlerClass = type("Hub", (website.RequestHandlerClass,), {"do_HEAD": head})
        for path in (tmp_path / "hub").iterdir():
            website.pages[f"/{TINY.base}/resolve/{TINY.revision}/{path.name}"] = path.read_bytes()
        website.pages[f"/api/models/{TINY.base}"] = b'{"id": "tests/tiny"}'
        monkeypatch.setenv("HF_ENDPOINT", website.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "downloads"))
        monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield website


def head(handler):
    content = handler.server.pages.get(handler.path)
    handler.send_response(200 if content else 404)
    found = {"ETag": sha256(content or b"").hexdigest(), "Content-Length": len(content or "")}
    for name, value in (found if content else {"X-Error-Code": "EntryNotFound"}).items():
        handler.send_header(name, value)
    handler.send_header("X-Repo-Commit", TINY.revision)
    handler.end_headers()


def test_a_model_is_fetched_in_the_background_and_mended_when_damaged(hub, empty_cache, tmp_path, monkeypatch, caplog):
    caplog.set_level("INFO", "plainly")
    weights = f"/{TINY.base}/resolve/{TINY.revision}/model.safetensors"
    hub.held.add(weights)
    assert not conversion.is_converted(TINY)
    with conversion.without_waiting(), pytest.raises(conversion.NotConverted, match="tests/tiny: starting"):
        Encoder(TINY)
    until(lambda: weights in hub.asked or conversion.progress(TINY).stage == "failed")
    assert conversion.convert_in_background(TINY) in conversion.unfinished()
    hub.held.clear()
    until(lambda: conversion.progress(TINY).stage in ("ready", "failed"))
    assert conversion.is_converted(TINY) and TINY.base not in [each.model for each in conversion.unfinished()]
    assert "tests/tiny: downloading" in caplog.text and "tests/tiny: converting" in caplog.text
    assert [path for path in hub.asked if path.endswith((".bin", ".safetensors"))] == [weights]

    encoder = Encoder(TINY)
    before = encoder.states([[0, 5, 2]], [[1]])
    shutil.copytree(encoder.folder, tmp_path / "made")
    monkeypatch.setattr(conversion, "_convert", lambda _, folder, __: copy_into(tmp_path / "made", folder))
    # As on a failing disk, the file looks untouched.
    monkeypatch.setattr(integrity, "stamp", lambda path: "unchanged")
    assert conversion.is_converted(TINY)
    os.truncate(encoder.folder / "engine" / "model.bin", 1000)
    np.testing.assert_array_equal(Encoder(TINY).states([[0, 5, 2]], [[1]]), before)


def copy_into(made, folder):
    shutil.copytree(made, folder, dirs_exist_ok=True)


def test_a_failed_download_is_reported_and_tried_again_later(empty_cache, monkeypatch):
    tries = []

    def offline_at_first(source, folder, background):
        tries.append(source)
        if len(tries) == 1:
            raise SetupError("No network.")

    monkeypatch.setattr(conversion, "_convert", offline_at_first)
    source = Source("tests/far", "causal")
    conversion.convert_in_background(source)
    until(lambda: conversion.progress(source).stage == "failed")
    with conversion.without_waiting(), pytest.raises(SetupError, match=r"needs huggingface\.co"):
        conversion.converted(source)
    assert len(tries) == 1
    monkeypatch.setattr(conversion, "RETRY_SECONDS", 0)
    conversion.convert_in_background(source)
    until(lambda: conversion.is_converted(source))
    assert len(tries) == 2
