"""A real `plainly serve` on a free loopback port."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest

# The first start downloads and converts the models.
START_SECONDS = 900
_WITHOUT_MODELS = (
    "from plainly.cli import main, serve; from plainly.sites.app import create_app\n"
    "serve._create_app = lambda: create_app(load_models=False); main()"
)


@dataclass
class Started:
    url: str
    process: subprocess.Popen
    log: Path


@contextmanager
def server_process(env=None, *, port=0, args=(), ready=True, models=True):
    """The server's URL, process and log. With `ready=False`, its models may still be loading."""
    program = ["-m", "plainly"] if models else ["-c", _WITHOUT_MODELS]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder) / "server.log").open("wb") as output:
        command = [sys.executable, *program, "serve", "--port", str(port), *args]
        # Keeps the tests away from the user's own sites database.
        environment = os.environ | {"XDG_DATA_HOME": folder} | {key: str(value) for key, value in (env or {}).items()}
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output, start_new_session=True)
        try:
            yield Started(_wait(process, log, "/readyz" if ready and models else "/healthz"), process, log)
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(15)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _wait(process, log, route):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if bound := re.search(r"Plainly is at http://\S+:(\d+)\n", log.read_text()):
            url = f"http://127.0.0.1:{bound[1]}"
            with suppress(httpx.TransportError):
                reply = httpx.get(url + route, trust_env=False)
                if reply.is_success:
                    return url
                if reply.json()["error"]["code"] != "loading":
                    break
        time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")


@contextmanager
def running_server(env=None, **options):
    """The base URL of a server with these extra settings. Options are those of `server_process`."""
    with server_process(env, **options) as started:
        yield started.url


@pytest.fixture(scope="session")
def server_env(tmp_path_factory):
    """Its jobs may fetch from this machine, and a busy machine makes its readers wait rather than go away."""
    folder = tmp_path_factory.mktemp("sites")
    return {"PLAINLY_DATA_DIR": folder, "PLAINLY_FETCH_NETWORKS": "127.0.0.1", "PLAINLY_MAX_WAIT_SECONDS": 120}


@pytest.fixture(scope="session")
def server(server_env):
    """The base URL of the one server that the whole test run shares."""
    from plainly.rewriter.generator import large_source
    from plainly.runtime.conversion import converted

    converted(large_source())  # or thorough work would get quick results until the download happened to end
    with running_server(server_env) as url:
        yield url
