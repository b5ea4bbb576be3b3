"""Celery, for workers on other machines.

A message only says "there may be work": the item comes from the database, under a lease. So the broker holds no text,
needs no disk, and may lose or repeat messages.
"""

import logging
import threading
import time
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.sites import leases
from plainly.sites.worker import POLL_SECONDS, Worker

log = logging.getLogger(__name__)

_TASK = "plainly.work"
_MOST_WORKERS_WOKEN = 16


def _verifying(url: str) -> str:
    """Celery checks no certificate unless the URL says so. What the URL does say stands."""
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    options = {"ssl_cert_reqs": "required"} | dict(parse_qsl(parts.query))
    options.setdefault("ssl_check_hostname", str("none" not in options["ssl_cert_reqs"].lower()))
    return parts._replace(query=urlencode(options)).geturl()


@cache
def _celery(url: str) -> Any:
    try:
        from celery import Celery
    except ImportError:
        raise SetupError("PLAINLY_BROKER_URL needs more packages: pip install 'plainly[scale]'") from None
    app = Celery("plainly", broker=_verifying(url))
    app.conf.update(
        task_default_queue="plainly",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_prefetch_multiplier=1,
        worker_enable_remote_control=False,
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_transport_options={"socket_connect_timeout": 2, "max_retries": 0},
    )
    return app


def wake_workers(pages: int = _MOST_WORKERS_WOKEN) -> None:
    """Without a broker there is nothing to do: the server's own runner looks for work every second."""
    if url := settings().broker_url:
        app = _celery(url)
        from kombu.exceptions import OperationalError

        try:
            for _ in range(min(pages, _MOST_WORKERS_WOKEN)):
                app.send_task(_TASK, expires=settings().lease_seconds)
        except OperationalError as error:
            log.warning("The broker cannot be reached (%s). Jobs go on when it is back.", error)


def run_celery_worker(url: str, worker: Worker) -> None:
    app, busy = _celery(url), threading.Lock()

    @app.task(name=_TASK, shared=False)
    def work() -> None:
        with busy:
            worked = worker.step()
        if worked:
            wake_workers(1)

    def look_for_forgotten_work() -> None:
        """Leases that ran out, retries that came due, and messages that were lost."""
        while True:
            time.sleep(2 * POLL_SECONDS)
            with suppress(SetupError):
                if not busy.locked() and leases.work_is_due():
                    wake_workers(1)

    threading.Thread(target=look_for_forgotten_work, name="plainly-sweep", daemon=True).start()
    log.info("Waiting for jobs.")
    # One thread and no forking: CTranslate2 is not fork-safe, and already uses every core.
    options = ["--pool=threads", "--concurrency=1", "--loglevel=WARNING"]
    app.worker_main(["--quiet", "worker", *options, "--without-gossip", "--without-mingle", "--without-heartbeat"])
