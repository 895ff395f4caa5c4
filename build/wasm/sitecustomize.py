"""Ships in the browser's standard library, where Python runs it before any other import.

It spares a start the work that is the same every time, or that nothing here has a use for.
"""

import contextlib
import functools
import gc
import importlib
import marshal
import os
import sys
from types import CodeType, ModuleType
from typing import Any

GENERATED = "generated.marshal"

generated: dict[tuple[str, str, str], CodeType] = {}
"""Code that the standard library writes as text while pydantic is imported, already compiled."""


def _patch(module: str, **members: object) -> None:
    vars(importlib.import_module(module)).update(members)


def _compile(source: str, filename: str, mode: str) -> CodeType:
    key = source, filename, mode
    if key not in generated:
        generated[key] = compile(*key, dont_inherit=True)
    return generated[key]


def _exec(source: str, *namespaces: dict[str, Any]) -> None:
    exec(_compile(source, "<string>", "exec"), *namespaces)


def _eval(source: str, *namespaces: dict[str, Any]) -> object:
    return eval(_compile(source, "<string>", "eval"), *namespaces)


def _unpack_each_module_once() -> None:
    """zipimport unpacks a module to learn its file name, and again to run it."""
    unpack = vars(sys.modules["zipimport"])["_get_module_code"]
    _patch("zipimport", _get_module_code=functools.lru_cache(maxsize=1)(unpack))


def _reuse_generated_code() -> None:
    loader: Any = __spec__.loader
    # The build's own first start has none yet.
    with contextlib.suppress(OSError):
        generated.update(marshal.loads(loader.get_data(GENERATED)))
    _patch("collections", eval=_eval)
    _patch("annotationlib", compile=_compile)
    _patch("dataclasses", exec=_exec)


def _leave_out_what_a_browser_lacks() -> None:
    """Looking for time zones and for pydantic's plugins imports a great deal, and finds none."""
    os.environ["PYTHONTZPATH"] = ""
    plugins = sys.modules["pydantic.plugin._loader"] = ModuleType("pydantic.plugin._loader")
    vars(plugins)["get_plugins"] = tuple


# What a start makes lives for good. Whoever started Python enables the collector again.
gc.disable()
_unpack_each_module_once()
_reuse_generated_code()
_leave_out_what_a_browser_lacks()
