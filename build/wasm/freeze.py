"""Compiles the rules' wheel, installs the bundle with micropip and keeps micropip's lock file.

Starting from that file spares every player the cost of micropip itself.
"""

import importlib
import json
import sys
from pathlib import Path

import to_bytecode


async def main() -> None:
    await to_bytecode.main()
    sys.path = [place for place in sys.path if not place.startswith("/compiler")]
    sys.path += map(str, Path("/wheels").glob("micropip-*.whl"))
    micropip = importlib.import_module("micropip")

    wheels = [*Path("/wheels").glob("*.whl"), *Path("/out").glob("*.whl")]
    await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    lock = json.loads(micropip.freeze())
    for package in lock["packages"].values():
        package["file_name"] = Path(package["file_name"]).name
    Path("/out/pyodide-lock.json").write_text(json.dumps(lock, indent=1))
