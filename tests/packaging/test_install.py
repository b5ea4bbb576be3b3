import runpy
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PINS = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines() if not line.startswith("#")]
DEBIAN_12 = {
    "python_version": "3.11.2",
    "python_implementation": "CPython",
    "system": "Linux",
    "machine": "x86_64",
    "libc_ver": ("glibc", "2.36"),
}
MAC = {"system": "Darwin", "machine": "arm64", "mac_ver": ("14.5",)}


@pytest.mark.parametrize(
    ("differences", "cause"),
    [
        ({}, None),
        ({"python_version": "3.14.1", "machine": "aarch64", "libc_ver": ("glibc", "2.28")}, None),
        (MAC, None),
        ({"python_version": "3.9.2"}, "this is 3.9.2"),
        ({"python_version": "3.15.0a1"}, "3.11 to 3.14"),
        ({"python_implementation": "PyPy"}, "CPython"),
        ({"libc_ver": ("glibc", "2.17")}, "glibc 2.28"),
        ({"libc_ver": ("", "")}, "glibc 2.28"),
        ({"machine": "armv7l"}, "64-bit"),
        (MAC | {"machine": "x86_64"}, "Apple silicon"),
        (MAC | {"mac_ver": ("13.6.1",)}, "macOS 14"),
        ({"system": "Windows"}, "WSL"),
    ],
)
def test_platforms(monkeypatch, differences, cause):
    for name, value in (DEBIAN_12 | differences).items():
        monkeypatch.setattr(f"platform.{name}", lambda value=value: value)
    problem = runpy.run_path(str(ROOT / "scripts" / "check-platform"))["problem"]()
    assert cause in problem if cause else problem is None


def test_nothing_is_installed_on_a_platform_that_is_refused(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import platform; platform.python_version = lambda: '3.10.12'")
    command = ["env", f"PYTHON={sys.executable}", f"PYTHONPATH={tmp_path}", tmp_path / "scripts" / "start"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 1 and "this is 3.10.12" in run.stderr
    assert not (tmp_path / ".venv").exists()


def test_the_installed_pins_allow_every_python_that_they_apply_to():
    installed = {canonicalize_name(each.name): each for each in distributions()}
    for pin in PINS:
        if (found := installed.get(canonicalize_name(pin.name))) and found.version in pin.specifier:
            for python in ("3.11.0", "3.11.2", "3.12.0", "3.13.0", "3.14.0", "3.14.1"):
                if not pin.marker or pin.marker.evaluate({"python_full_version": python}):
                    assert python in SpecifierSet(found.metadata.get("Requires-Python", "")), pin


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["scale"]
    assert {canonicalize_name(Requirement(each).name) for each in needed} <= {canonicalize_name(p.name) for p in PINS}


@pytest.fixture
def wheel(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    return zipfile.ZipFile(next(tmp_path.glob("*.whl")))


def test_the_wheel_carries_every_data_file(wheel):
    homes = {
        "server/plainly": "plainly",
        "models": "plainly/_bundled/models",
        "extension": "plainly/_bundled/extension",
    }
    wanted = {
        f"{home}/{path.relative_to(ROOT / folder).as_posix()}"
        for folder, home in homes.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert not wanted - set(wheel.namelist())
