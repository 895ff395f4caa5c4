"""build/wasm/sitecustomize.py on this computer's Python, whose private names are other ones."""

import subprocess
import sys
from pathlib import Path

WASM = Path(__file__).parents[2] / "build" / "wasm"

START = """
import dataclasses, re, sys, zipimport
del zipimport._get_module_code, dataclasses._process_class
before = dict(vars(re._compiler))
sys.path.insert(0, sys.argv[1])
import sitecustomize
assert vars(re._compiler) != before
assert re.fullmatch("[0-9]d(4|6)", "2d6")[1] == "6"
sitecustomize.started()
assert vars(re._compiler) == before
print(*sitecustomize.skipped)
"""


def test_a_name_that_has_gone_costs_only_its_own_shortcut():
    skipped = subprocess.check_output([sys.executable, "-S", "-c", START, WASM], text=True).split()
    assert {"_unpack_each_module_once", "_write_no_docstrings"} <= set(skipped)
    assert "_precompile_patterns" not in skipped
