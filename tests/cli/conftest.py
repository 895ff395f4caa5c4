import contextlib
import importlib
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest

from pyrules.cli import main

Ran = namedtuple("Ran", "code out err")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may find a real Foundry."""
    folder = tmp_path / "Мастер"
    folder.mkdir()
    monkeypatch.setattr("pathlib.Path.home", lambda: folder)
    for name in ("FOUNDRY_VTT_DATA_PATH", "LOCALAPPDATA", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def build(monkeypatch):
    """Imports a module of build/, which is a folder of scripts and not a package."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "build")
    return importlib.import_module


@pytest.fixture
def pyrules(capsys):
    def run(*arguments):
        code = main([str(each) for each in arguments])
        return Ran(code, *capsys.readouterr())

    return run


@pytest.fixture
def table():
    """Starts `pyrules play` on a free port, and gives the port."""
    with contextlib.ExitStack() as running:

        def start(*arguments, command=(sys.executable, "-m", "pyrules"), **options):
            play = [*command, "play", "--port", "0", "--no-browser", *arguments]
            process = subprocess.Popen(play, stdout=subprocess.PIPE, text=True, **options)
            running.enter_context(process)
            running.callback(process.terminate)
            address = process.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            return int(address.removeprefix("http://127.0.0.1:").rstrip("/"))

        yield start
