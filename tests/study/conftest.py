import pytest

from plainly.lab.study.store import Study


@pytest.fixture
def outputs():
    """Two systems on four texts. They agree on the last, so there are seven pairs to rate."""
    systems = ("alpha-system", "beta-system")
    apart = [(name, f"Text {n}.", f"<b>Rewrite</b> {n}.{k}") for n in range(3) for k, name in enumerate(systems)]
    return [*apart, *((name, "Text 3.", "=1+1") for name in systems)]


@pytest.fixture
def study(tmp_path, outputs):
    return Study.create(tmp_path / "study.db", outputs)
