"""Files that the build generates for the bundle, such as icons. Each module here makes one kind.

A module has a function `files()`, which gives each file's content by its path in the bundle, with
the licence of whatever it draws on. Paths under `table/` stay out of the Foundry zip.
"""

import importlib
import pkgutil


def files() -> dict[str, bytes]:
    made: dict[str, bytes] = {}
    for module in pkgutil.iter_modules(__path__):
        made |= importlib.import_module(f"{__name__}.{module.name}").files()
    return made
