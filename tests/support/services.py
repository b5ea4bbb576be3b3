"""Real PostgreSQL, Redis and model servers of the tests' own, on free loopback ports."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.sites import until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, ready, log, *, stop=subprocess.Popen.kill, **options):
    """A process, once `ready` stands in its log."""
    with log.open("wb") as output:
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options)
    try:
        until(lambda: process.poll() is not None or ready in log.read_text())
        assert process.poll() is None, log.read_text()
        yield process
    finally:
        stop(process)
        process.wait()


def _postgresql_programs():
    """Debian keeps them off the PATH, in a folder for each version."""
    packaged = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not (initdb := shutil.which("initdb") or (packaged and packaged[-1])):
        pytest.skip("PostgreSQL is not installed (apt-get install postgresql)")
    return Path(initdb).resolve().parent


@contextmanager
def postgresql():
    """Its URL. PostgreSQL refuses to run as root."""
    programs, port = _postgresql_programs(), free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [programs / "initdb", "-D", "data", "-U", "plainly", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(create, check=True, capture_output=True, **options)
        serve = [programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", folder, "-F"]
        log = Path(folder) / "log"
        with running(serve, "ready to accept connections", log, stop=lambda it: it.send_signal(2), **options):
            yield f"postgresql://plainly@127.0.0.1:{port}/postgres"


@contextmanager
def redis_server(save="", certificate=None):
    """Its URL. With `certificate`, a file that also holds the key, it speaks TLS."""
    if not (program := shutil.which("redis-server") or shutil.which("valkey-server")):
        pytest.skip("Redis is not installed (apt-get install redis-server)")
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        command = [program, "--bind", "127.0.0.1", "--port", port, "--dir", folder, "--save", save]
        if certificate:
            command += ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            command += ["--tls-cert-file", certificate, "--tls-key-file", certificate]
        with running(command, "Ready to accept connections", Path(folder) / "log"):
            yield f"{'rediss' if certificate else 'redis'}://127.0.0.1:{port}/0"


@contextmanager
def chat_server(model, revision):
    """The settings for a model under `transformers serve`."""
    from huggingface_hub import snapshot_download

    folder = snapshot_download(model, revision=revision, allow_patterns=["*.json", "model.safetensors"])
    port = free_port()
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, "--host", "127.0.0.1", "--port", port]
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1", "OMP_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as logs:
        options = ["--device", "cpu", "--dtype", "float32", "--log-level", "info"]
        with running([*command, *options], "Uvicorn running on", Path(logs) / "log", env=environment):
            yield {"PLAINLY_OUTSIDE_URL": f"http://127.0.0.1:{port}/v1", "PLAINLY_OUTSIDE_MODEL": folder}
