"""What can be checked of the container files without Docker."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from plainly.web.server import KEEP_ALIVE_SECONDS

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text().replace("$$", "$"))
CADDYFILE = COMPOSE["configs"]["proxy"]["content"]


def start_proxy(folder, hosts, in_place_of_caddy):
    (folder / "caddy").write_text(f"#!/bin/sh\n{in_place_of_caddy}\n")
    (folder / "caddy").chmod(0o755)
    env = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "PLAINLY_HOSTS": hosts}
    return subprocess.check_output(COMPOSE["services"]["proxy"]["command"], env=env, text=True)


def test_the_image_installs_the_pinned_versions():
    assert "--constraint /source/constraints.txt" in (ROOT / "Dockerfile").read_text()
    assert "!constraints.txt" in (ROOT / ".dockerignore").read_text().split()


def test_the_proxy_drops_an_idle_connection_before_the_server_does():
    assert int(re.search(r"keepalive (\d+)s", CADDYFILE)[1]) < KEEP_ALIVE_SECONDS


@pytest.mark.parametrize("hosts", ["a.example,b.example", "a.example, b.example", "a.example b.example"])
def test_the_proxy_is_given_each_host_name(tmp_path, hosts):
    assert CADDYFILE.startswith("{$HOSTS} {")
    assert start_proxy(tmp_path, hosts, 'echo "$HOSTS"').split() == ["a.example", "b.example"]


@pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")
def test_caddy_accepts_its_file(tmp_path):
    (tmp_path / "Caddyfile").write_text(CADDYFILE)
    adapt = f"exec '{shutil.which('caddy')}' adapt --config '{tmp_path}/Caddyfile'"
    config = json.loads(start_proxy(tmp_path, "a.example,b.example", adapt))
    assert config["apps"]["http"]["servers"]["srv0"]["routes"][0]["match"] == [{"host": ["a.example", "b.example"]}]
