import os
from fnmatch import fnmatch
from pathlib import Path

import pytest
from hypothesis import settings

from support.server import server, server_env  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
TESTS = Path(__file__).parent

# --no-models runs these folders and files, less the tests that use one of these fixtures.
WITHOUT_MODELS = (
    *("desk/*", "formats/*", "packaging/*", "evaluation/test_scorers.py", "words/test_dictionary.py"),
    "outside/test_protocol.py",
    *(f"runtime/test_{name}.py" for name in ("cache", "conversion", "device", "doctor")),
    *(f"sites/test_{name}.py" for name in ("broker", "fetcher", "keys", "storage")),
    *(f"study/test_{name}.py" for name in ("pages", "results")),
    *(f"web/test_{name}.py" for name in ("access", "cache", "report", "scheduler", "server")),
)
HEAVY_FIXTURES = {"server", "playwright", "shared", "hub", "wheel"}
# It holds four copies of the models, so it runs before the shared server adds a fifth.
FIRST = TESTS / "sites" / "test_recovery.py"


def pytest_addoption(parser):
    parser.addoption("--all-pages", action="store_true", help="Rewrite every saved page, not just a few.")
    parser.addoption("--no-models", action="store_true", help="Run only the quick tests that need no model.")


def pytest_configure(config):
    if config.getoption("--no-models"):
        # No folder can be made there, so loading a model fails, in child processes too.
        os.environ["PLAINLY_CACHE_DIR"] = f"{os.devnull}/this-test-needs-a-model"


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--no-models") and collection_path.name.startswith("test_"):
        name = collection_path.relative_to(TESTS).as_posix()
        return not any(fnmatch(name, pattern) for pattern in WITHOUT_MODELS) or None
    return None


def share_out(items):
    """Among pytest-xdist's workers: one takes every file that needs the shared server, and no file is divided."""
    served = {FIRST, *(item.path for item in items if "server" in item.fixturenames)}
    items.sort(key=lambda item: item.path != FIRST)
    for item in items:
        item.add_marker(pytest.mark.xdist_group("server" if item.path in served else item.path.stem))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("loadgroup", False):
        share_out(items)
    if config.getoption("--no-models"):
        config.hook.pytest_deselected(items=[item for item in items if HEAVY_FIXTURES & set(item.fixturenames)])
        items[:] = [item for item in items if not HEAVY_FIXTURES & set(item.fixturenames)]


@pytest.fixture(scope="session")
def shared():
    """The folder of real pages and public data sets, which is not part of the repository."""
    if not SHARED.is_dir():
        pytest.skip(f"no real pages or data sets at {SHARED}")
    return SHARED
