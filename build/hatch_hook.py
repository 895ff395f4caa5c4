"""Puts the finished bundle into the wheel, so that its commands need no Node and no network."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._dist = tempfile.TemporaryDirectory()
        if version == "editable":
            return
        command = [sys.executable, str(Path(self.root, "build", "bundle.py"))]
        subprocess.run(command, env={**os.environ, "PYRULES_DIST": self._dist.name}, check=True)
        build_data["force_include"][str(Path(self._dist.name, "pyrules"))] = (
            "pyrules/cli/dist/pyrules"
        )

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._dist.cleanup()
