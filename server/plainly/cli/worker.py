import click

from plainly.core.errors import SetupError


@click.command("worker")
def command() -> None:
    """Run sites' jobs from Celery. One machine needs no worker: the server runs them itself."""
    from plainly.core.settings import settings

    if not (url := settings().broker_url):
        raise SetupError("A worker needs PLAINLY_BROKER_URL. Without a broker, `plainly serve` runs jobs itself.")

    from plainly.sites.broker import run_celery_worker
    from plainly.sites.worker import Worker
    from plainly.web.workshop import Workshop

    workshop = Workshop()
    workshop.load()
    workshop.require_ready()
    run_celery_worker(url, Worker(workshop))
