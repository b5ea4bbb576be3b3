"""Running the app under gunicorn: one worker, because each would hold its own copy of the models."""

import ctypes
import errno
import logging
import platform
import signal
import socket
from collections.abc import Callable
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter

from plainly.core.errors import SetupError
from plainly.core.settings import settings

log = logging.getLogger(__name__)

# Free even when every place is taken, for health checks and quick refusals.
_SPARE_THREADS = 32
# A proxy must drop an idle connection first, or it may send a request down one that is closing.
KEEP_ALIVE_SECONDS = 30
_M_ARENA_MAX = -8


class _Arbiter(Arbiter):
    """To gunicorn, Ctrl+C means stop at once, failing the requests in flight, and a closed terminal means restart."""

    def init_signals(self) -> None:
        self._under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        super().init_signals()

    def handle_int(self) -> None:
        self.handle_term()

    def handle_hup(self) -> None:
        if not self._under_nohup:
            self.handle_term()


def _finish_requests_on_signals(worker: Any) -> None:
    def interrupted(number: int, frame: Any) -> None:
        log.info("Finishing the requests in flight. Press Ctrl+C again to stop at once.")
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        worker.handle_exit(number, frame)

    signal.signal(signal.SIGINT, interrupted)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the arbiter gets it too, and decides


class _Server(BaseApplication):
    def __init__(self, listener: socket.socket, create_app: Callable[[], Any]) -> None:
        self._create_app = create_app
        self._descriptor = listener.detach()
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": f"fd://{self._descriptor}",
            "workers": 1,
            "worker_class": "gthread",
            "threads": settings().max_requests + _SPARE_THREADS,
            "graceful_timeout": settings().shutdown_seconds,
            "timeout": 120,
            "keepalive": KEEP_ALIVE_SECONDS,
            "loglevel": "warning",
            "proc_name": "plainly",
            "control_socket_disable": True,
            "post_worker_init": _finish_requests_on_signals,
        }
        for name in options.keys() & self.cfg.settings.keys():
            self.cfg.set(name, options[name])

    def load(self) -> Any:
        return self._create_app()


def address(port: int) -> str:
    host = settings().host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def listen() -> socket.socket:
    """Bound here, since gunicorn would retry a taken port for seconds and never says which port 0 became."""
    host, port = settings().host, settings().port
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise SetupError(f"Could not listen on {host}, port {port}: {cause}. See --port and --host.") from None


def serve(create_app: Callable[[], Any]) -> None:
    """`create_app` is called in the worker, after the fork."""
    listener = listen()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)  # or each busy thread keeps a heap of its own
    log.info("Plainly is at %s", address(listener.getsockname()[1]))
    log.info("Loading the models. Press Ctrl+C to stop.")
    _Arbiter(_Server(listener, create_app)).run()
