import os

import click


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), help="8765 by default; 0 takes any free port.")
@click.option("--host", help="The address to listen on; 127.0.0.1 by default. Any other than loopback needs keys.")
def command(port: int | None, host: str | None) -> None:
    """Start the server for the extension and the API."""
    from plainly.core.settings import settings
    from plainly.web.server import serve

    given = {"PLAINLY_PORT": port, "PLAINLY_HOST": host}
    os.environ.update({name: str(value) for name, value in given.items() if value is not None})
    settings.cache_clear()
    serve(_create_app)


def _create_app() -> object:
    from plainly.sites.app import create_app

    return create_app()
