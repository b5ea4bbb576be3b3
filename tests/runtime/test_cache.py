import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from plainly.core.errors import SetupError
from plainly.runtime import integrity
from plainly.runtime.cache import cached_folder, is_cached


def build(folder):
    (folder / "engine").mkdir()
    (folder / "engine" / "model.bin").write_bytes(b"weights")


def never(*arguments):
    pytest.fail("this work was not needed")


def later():
    time.sleep(0.02)  # file times move in ticks of the kernel's clock


def overwrite_keeping_the_date(path):
    before = path.stat()
    path.write_bytes(b"\0" * before.st_size)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_killed_first_start_leaves_nothing_broken(empty_cache):
    code = (
        "import os; from plainly.runtime.cache import cached_folder\n"
        "cached_folder('model', lambda folder: ((folder / 'half').touch(), os.kill(os.getpid(), 9)))"
    )
    killed = subprocess.run([sys.executable, "-c", code], env=os.environ | {"PLAINLY_CACHE_DIR": str(empty_cache)})
    assert killed.returncode == -9 and not (empty_cache / "model").exists()
    assert not (cached_folder("model", build) / "half").exists()


def test_first_starts_at_the_same_time_build_once(empty_cache):
    builds = []

    def slowly(folder):
        builds.append(folder)
        time.sleep(0.2)
        build(folder)

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: (cached_folder("model", slowly) / "engine").exists(), range(4)))
    assert found == [True] * 4 and len(builds) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: os.truncate(path, 3),
        overwrite_keeping_the_date,
        lambda path: path.unlink(),
        lambda path: shutil.rmtree(path.parent),
        lambda path: (path.parent.parent / ".checksums").write_bytes(b""),
    ],
)
def test_a_damaged_folder_is_made_again(empty_cache, damage):
    weights = cached_folder("model", build) / "engine" / "model.bin"
    later()
    damage(weights)
    assert not is_cached("model")
    cached_folder("model", build)
    assert weights.read_bytes() == b"weights" and is_cached("model")


def test_a_warm_start_reads_no_weights_and_a_copied_cache_is_read_once(empty_cache, monkeypatch):
    shutil.copytree(cached_folder("model", build), empty_cache / "copy")
    cached_folder("copy", never)
    monkeypatch.setattr(integrity, "_checksum", never)
    assert cached_folder("model", never).is_dir() and cached_folder("copy", never).is_dir()


def test_damage_that_only_a_full_reading_finds_is_remembered(empty_cache, monkeypatch):
    monkeypatch.setattr(integrity, "stamp", lambda path: "unchanged")
    folder = cached_folder("model", build)
    (folder / "engine" / "model.bin").write_bytes(b"weighty")
    assert is_cached("model")
    assert not integrity.is_whole(folder, reread=True)
    assert not is_cached("model")


@pytest.mark.parametrize("touched", [False, True])
def test_a_folder_without_checksums_is_kept_unless_it_was_written_to(empty_cache, touched):
    (empty_cache / "partial").mkdir(parents=True)
    build(empty_cache / "partial")
    folder = (empty_cache / "partial").rename(empty_cache / "model")
    later()
    if touched:
        os.truncate(folder / "engine" / "model.bin", 3)
    assert is_cached("model") == (folder / ".checksums").exists() == (not touched)


def test_a_cache_that_cannot_be_written_names_its_setting(empty_cache):
    empty_cache.touch()
    with pytest.raises(SetupError, match="PLAINLY_CACHE_DIR"):
        cached_folder("model", build)
