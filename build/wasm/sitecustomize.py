"""Ships in the browser's standard library, where Python runs it before any other import.

It spares a start the work that is the same every time, or that nothing here has a use for. Some of
the names that it replaces are private; should one go, the start fails, and its tests with it.
"""

import functools
import gc
import importlib
import marshal
import os
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

PRECOMPILED = "precompiled.marshal"

precompiled: dict[tuple[object, ...], Any] = {}
"""What a start would compile from text, by the arguments. The build's own start fills it."""


def _members(module: str) -> dict[str, Any]:
    return vars(importlib.import_module(module))


def _load_precompiled() -> bool:
    loader: Any = __spec__.loader
    try:
        precompiled.update(marshal.loads(loader.get_data(PRECOMPILED)))
    except OSError:
        return False
    return True


def _remembered(make: Callable[..., Any]) -> Callable[..., Any]:
    def recall(*arguments: object) -> Any:
        made = precompiled.get(arguments) or make(*arguments)
        return made if _is_shipped else precompiled.setdefault(arguments, made)

    return recall


def _unpack_each_module_once() -> None:
    """zipimport unpacks a module to learn its file name, and again to run it."""
    zipimport = _members("zipimport")
    zipimport["_get_module_code"] = functools.lru_cache(maxsize=1)(zipimport["_get_module_code"])


def _precompile_patterns() -> None:
    """Python turns a regular expression into numbers, and only then hands them to C."""
    compiler, finish = _members("re._compiler"), _members("_sre")["compile"]

    def numbers(pattern: object, flags: int, code: list[int], *groups: object) -> object:
        return pattern, int(flags), [*map(int, code)], *groups

    stopping_short = {**compiler, "_sre": SimpleNamespace(compile=numbers)}
    prepare = _remembered(FunctionType(compiler["compile"].__code__, stopping_short))
    compiler["compile"] = lambda pattern, flags=0: finish(*prepare(pattern, int(flags)))


def _precompile_generated_code() -> None:
    """Named tuples, annotations and dataclasses are all written as text, and then compiled."""
    code = _remembered(compile)
    _members("collections")["eval"] = lambda text, *at: eval(code(text, "<string>", "eval"), *at)
    _members("annotationlib")["compile"] = code
    _members("dataclasses")["exec"] = lambda text, *at: exec(code(text, "<string>", "exec"), *at)


def _write_no_docstrings() -> None:
    """The bundle's bytecode has none, and a dataclass without one works out its signature."""
    dataclasses = _members("dataclasses")
    process = dataclasses["_process_class"]

    def process_named(cls: type, *options: object) -> object:
        cls.__doc__ = cls.__doc__ or cls.__name__
        return process(cls, *options)

    dataclasses["_process_class"] = process_named


def _look_for_nothing() -> None:
    """Looking for time zones and for pydantic's plugins imports a great deal, and finds none."""
    os.environ["PYTHONTZPATH"] = ""
    plugins = sys.modules["pydantic.plugin._loader"] = ModuleType("pydantic.plugin._loader")
    vars(plugins)["get_plugins"] = tuple


def started() -> None:
    """Whoever starts Python calls this. What a start has made lives for good, and is not swept."""
    if _is_shipped:
        precompiled.clear()
    gc.freeze()
    # Swept at Python's usual pace, what calls leave behind goes on raising the heap for a while.
    gc.set_threshold(500)
    gc.enable()


gc.disable()
_is_shipped = _load_precompiled()
_unpack_each_module_once()
_precompile_patterns()
_precompile_generated_code()
_write_no_docstrings()
_look_for_nothing()
