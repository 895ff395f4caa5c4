"""Third-party files, exactly as published, checked against pinned hashes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from cache import BUILD, ROOT, cached

# With the tag pyodide_2026_0_wasm32, pip quietly picks pydantic 1.
TARGET = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def node_tool(name: str) -> str:
    """Where `node` or `npm` is."""
    found = shutil.which(name)
    if found is None:
        raise SystemExit(f"Building the bundle needs Node 20 or newer, and {name} is not on PATH.")
    return found


def npm_packages() -> Path:
    """A `node_modules` with the `dependencies` of package.json, and no development tools."""

    def make(folder: Path) -> None:
        for name in ("package.json", "package-lock.json", ".npmrc"):
            shutil.copy(ROOT / name, folder)
        command = [node_tool("npm"), "ci", "--omit=dev", "--loglevel=error"]
        subprocess.run(command, cwd=folder, check=True)

    lock = json.loads((ROOT / "package-lock.json").read_bytes())
    pins = [each.get("integrity") for each in lock["packages"].values() if not each.get("dev")]
    return cached("npm", [pins], make) / "node_modules"


def runtime() -> Path:
    """The npm package `pyodide`."""
    return npm_packages() / "pyodide"


def wheels(purpose: str) -> Path:
    """A folder with the wheels that `requirements-<purpose>.txt` pins."""
    pins = BUILD / f"requirements-{purpose}.txt"

    def make(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", str(folder)]
        exactly = ["--no-deps", "--only-binary=:all:", "--require-hashes", "-r", str(pins)]
        subprocess.run([*pip, *exactly, *TARGET], check=True)

    return cached(purpose, [pins, TARGET], make)
