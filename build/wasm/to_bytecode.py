"""Compiles every archive in /out with `pyodide py-compile`, which needs the target's Python."""

import importlib
import sys
from pathlib import Path


async def main() -> None:
    sys.path += map(str, Path("/compiler").glob("*.whl"))
    command = importlib.import_module("pyodide_build.cli.py_compile").main
    command(["/out", "--silent", "--compression-level", sys.argv[1]], standalone_mode=False)
