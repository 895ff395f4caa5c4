"""Runs the rules' tests inside Pyodide, against the built bundle. Takes pytest's arguments."""

import sys
import sysconfig
from pathlib import Path

import in_pyodide
from bundle import dist
from cache import ROOT

# Not `pyrules`: the tests must import the bundle's wheel.
VISIBLE = ["docs", "examples", "tests", "vtt-module"]
NEED_A_COMPUTER = ["tests/cli", "tests/repo"]

if __name__ == "__main__":
    bundle = dist() / "pyrules"
    mounts = {f"/project/{name}": ROOT / name for name in VISIBLE if (ROOT / name).is_dir()}
    mounts |= {"/bundle": bundle, "/checkout": ROOT, "/venv": Path(sysconfig.get_path("purelib"))}
    ignored = [f"--ignore={folder}" for folder in NEED_A_COMPUTER]
    in_pyodide.run(
        "run_pytest", [*ignored, *sys.argv[1:]], stdlib=bundle / "runtime", mounts=mounts
    )
