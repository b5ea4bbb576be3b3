"""The `plainly` command. Each module of this package is one subcommand and exports it as `command`."""

import logging
import pkgutil
from importlib import import_module
from typing import Any

import click

from plainly import __version__
from plainly.core.errors import PlainlyError


class Refusal(click.ClickException):
    exit_code = 2  # 1 is kept for "the check failed"


class Commands(click.Group):
    """The commands that the modules of `package` export, imported only when they are needed."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(import_module(self.package).__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return import_module(f"{self.package}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PlainlyError as error:
            raise Refusal(str(error)) from error


@click.group(cls=Commands, package=__name__)
@click.version_option(__version__)
def main() -> None:
    """Rewrite public-service text in plain English."""
    log = logging.getLogger("plainly")
    log.setLevel(logging.INFO)
    if not log.handlers:
        log.addHandler(logging.StreamHandler())
