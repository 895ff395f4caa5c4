"""The finished bundle: inside an installed wheel, or wherever a checkout built it."""

import json
import os
from pathlib import Path

from pyrules.cli.errors import CommandError

HERE = Path(__file__).resolve().parent
MODULE_ID = "pyrules"


def bundle_folder() -> Path:
    checkout = HERE.parent.parent
    for dist in (HERE / "dist", checkout / (os.environ.get("PYRULES_DIST") or "dist")):
        if (dist / MODULE_ID / "module.json").is_file():
            return (dist / MODULE_ID).resolve()
    raise CommandError(f"The bundle has not been built. Run `make bundle` in {checkout}.")


def module_files() -> dict[str, bytes]:
    """What Foundry gets: the bundle without the table."""
    folder = bundle_folder()
    names = json.loads((folder / "files.json").read_bytes())
    return {name: (folder / name).read_bytes() for name in names}


def is_our_manifest(file: Path) -> bool:
    try:
        manifest = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(manifest, dict) and manifest.get("id") == MODULE_ID
