import pytest

from plainly.sites.app import create_app
from support.server import running_server
from support.sites import configured, new_owner, serving


@pytest.fixture
def data_dir(tmp_path):
    with configured({"PLAINLY_DATA_DIR": tmp_path / "data"}):
        yield tmp_path / "data"


@pytest.fixture
def client(data_dir):
    """An app without models: a request that is let in gets 503, and no job runs."""
    return create_app(load_models=False).test_client()


@pytest.fixture
def website():
    with serving() as started:
        yield started


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    """A real one-machine server's settings and URL."""
    env = {"PLAINLY_DATA_DIR": tmp_path_factory.mktemp("sites"), "PLAINLY_FETCH_NETWORKS": "127.0.0.1"}
    with running_server(env | {"PLAINLY_MAX_WAIT_SECONDS": 120}) as url:
        yield env, url


@pytest.fixture
def owner(live, website):
    """A new site on the real server, whose origin is `website`."""
    env, url = live
    with configured(env):
        yield new_owner(website.url, url)
