"""Makes wheels importable without importing an installer."""

import site
import zipfile
from collections.abc import Iterable
from pathlib import Path


def unpack(wheels: Iterable[Path]) -> None:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site.getsitepackages()[0])
