"""The names that the last release offered are still there."""

import pkgutil
import tomllib
from pathlib import Path

import click
import pytest

from plainly.cli import main
from plainly.core.profiles import load_profile
from plainly.core.settings import Settings
from plainly.sites.app import create_app

RELEASED = Path(__file__).with_name("released")
INTERFACE = tomllib.loads((RELEASED / "interface.toml").read_text())


def test_python_names_and_settings():
    assert all(callable(pkgutil.resolve_name(f"plainly.{name}")) for name in INTERFACE["python"])
    assert set(INTERFACE["settings"]) <= set(Settings.model_fields)


@pytest.mark.parametrize(("path", "options"), INTERFACE["commands"].items(), ids=list(INTERFACE["commands"]))
def test_commands(path, options):
    command = main
    for name in path.split():
        command = command.get_command(click.Context(command), name)
    assert set(options.split()) <= {name for each in command.params for name in each.opts + each.secondary_opts}


def test_routes():
    now = {
        (rule.rule, method) for rule in create_app(load_models=False).url_map.iter_rules() for method in rule.methods
    }
    assert {(path, method) for path, methods in INTERFACE["routes"].items() for method in methods.split()} <= now


def test_a_stored_profile_opens_whole():
    stored = tomllib.loads((RELEASED / "arrivals.toml").read_text())
    del stored["base"]
    assert stored.items() <= load_profile(RELEASED / "arrivals.toml").model_dump(mode="json").items()
