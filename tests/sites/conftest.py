import pytest

from plainly.sites.app import create_app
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
def live(server_env, server):
    """The shared server's settings and URL."""
    return server_env, server


@pytest.fixture
def owner(live, website):
    """A new site on the real server, whose origin is `website`."""
    env, url = live
    with configured(env):
        yield new_owner(website.url, url)
