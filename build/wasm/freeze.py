"""Compiles the rules' wheel, installs the bundle with micropip and keeps micropip's lock file.

Starting from that file spares every player the cost of micropip itself.
"""

import importlib
import json
import marshal
import sys
import zipfile
from pathlib import Path

import sitecustomize
import to_bytecode


async def main() -> None:
    await to_bytecode.main()
    sys.path = [place for place in sys.path if not place.startswith("/compiler")]
    _precompile(*Path("/out").glob("*.whl"))
    sys.path += map(str, Path("/wheels").glob("micropip-*.whl"))
    micropip = importlib.import_module("micropip")

    wheels = [*Path("/wheels").glob("*.whl"), *Path("/out").glob("*.whl")]
    await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    lock = json.loads(micropip.freeze())
    for package in lock["packages"].values():
        package["file_name"] = Path(package["file_name"]).name
    Path("/out/pyodide-lock.json").write_text(json.dumps(lock, indent=1))


def _precompile(wheel: Path) -> None:
    """Add to the wheel what importing its games compiles from text, such as their dataclasses."""
    for each in [wheel, *Path("/wheels").glob("*.whl")]:
        with zipfile.ZipFile(each) as archive:
            archive.extractall(
                "/unpacked", [n for n in archive.namelist() if ".dist-info" not in n]
            )
    sys.path.append("/unpacked")
    importlib.import_module("pydantic").create_model("Token", x=(float, 0))
    sitecustomize.precompiled.clear()
    for name in ("host.calls", "dnd5e.game", "nwod.game"):
        importlib.import_module(f"pyrules.{name}")
    sys.path.remove("/unpacked")
    with zipfile.ZipFile(wheel, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(sitecustomize.RULES_PRECOMPILED, marshal.dumps(sitecustomize.precompiled))
