"""What a user gets from `pip install`: built from the sdist, run far from the checkout."""

import json
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from tests.cli.helpers import get, in_folder, in_zip

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The `pyrules` command in a clean environment of its own."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=ROOT)
    with tarfile.open(next(folder.glob("*.tar.gz"))) as sdist:
        sdist.extractall(folder / "source", filter="data")
    [source] = (folder / "source").iterdir()
    pip = [sys.executable, "-m", "pip", "--quiet"]
    run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, source)

    run(sys.executable, "-m", "venv", "--without-pip", folder / "venv")
    pinned = ["--constraint", ROOT / "requirements-dev.txt"]
    run(*pip, "--python", folder / "venv/bin/python", "install", *pinned, *folder.glob("*.whl"))
    source.rename(folder / "out of reach")
    return folder / "venv/bin/pyrules"


@pytest.fixture
def elsewhere(tmp_path):
    """Another folder, and a PATH with no Node on it."""
    return {"cwd": tmp_path, "env": {"PATH": os.fspath(tmp_path), "HOME": os.fspath(tmp_path)}}


def test_play(installed, table, elsewhere):
    port = table(command=[installed], **elsewhere)
    names = ["table/index.html", *json.loads(get(port, "/files.json")[1])]
    assert "runtime/pyodide.asm.wasm" in names
    assert [name for name in names if get(port, f"/{name}")[0].status != 200] == []


def test_install_and_bundle(installed, tmp_path, elsewhere):
    run(installed, "install", "--data", "foundry", **elsewhere)
    run(installed, "bundle", "module.zip", **elsewhere)
    files = in_folder(tmp_path / "foundry/Data/modules/pyrules")
    assert json.loads(files["module.json"])["id"] == "pyrules"
    assert files == in_zip(tmp_path / "module.zip")


def test_call(installed, elsewhere):
    answer = run(installed, "call", "grid.measure", input='{"path": [[0,0],[3,3]]}', **elsewhere)
    assert json.loads(answer)["distance"] == 20
