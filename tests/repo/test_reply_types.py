"""The JavaScript is checked against Python's own replies."""

import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"


def test_the_generated_types_are_up_to_date():
    script = "import reply_types as r, sys; sys.exit(r.text() != r.TARGET.read_text('utf-8'))"
    run = subprocess.run([sys.executable, "-c", script], cwd=BUILD, check=False)
    assert run.returncode == 0, "run `make types`"
