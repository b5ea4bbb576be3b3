import pytest

from plainly.core.settings import Settings
from plainly.runtime import cache


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "settings", lambda: Settings(cache_dir=tmp_path / "cache"))
    return tmp_path / "cache"
