"""Shortens Python's start in the browser. Python runs this module before any other import.

It swaps a few names of the standard library for ones that skip work that is the same at every
start, and `started` puts the originals back. Some of the names are private. If one has gone, its
shortcut is left out, and the start is only slower.
"""

import functools
import gc
import importlib
import marshal
import os
import sys
from collections.abc import Callable, MutableMapping
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any

PRECOMPILED = "precompiled.marshal"
RULES_PRECOMPILED = f"pyrules/{PRECOMPILED}"

precompiled: dict[tuple[object, ...], Any] = {}
"""What a start would compile from text, by the arguments. The build's own start fills it."""

skipped: list[str] = []
"""The shortcuts that could not be taken."""

_ABSENT = object()
_replaced: list[tuple[MutableMapping[str, Any], str, object]] = []


def _members(module: str) -> dict[str, Any]:
    return vars(importlib.import_module(module))


def _replace(members: MutableMapping[str, Any], name: str, value: object) -> None:
    _replaced.append((members, name, members.get(name, _ABSENT)))
    members[name] = value


def _put_back() -> None:
    while _replaced:
        members, name, original = _replaced.pop()
        if original is _ABSENT:
            del members[name]
        else:
            members[name] = original


def _load_precompiled(loader: Any, name: str) -> bool:
    try:
        precompiled.update(marshal.loads(loader.get_data(name)))
    except OSError:
        return False
    return True


def load_for_the_rules(wheel: str) -> None:
    """Take in what the rules' own wheel has precompiled. Call it before importing them."""
    _load_precompiled(_members("zipimport")["zipimporter"](wheel), RULES_PRECOMPILED)


def _remembered(make: Callable[..., Any]) -> Callable[..., Any]:
    def recall(*arguments: object) -> Any:
        made = precompiled.get(arguments) or make(*arguments)
        return made if _is_shipped else precompiled.setdefault(arguments, made)

    return recall


def _unpack_each_module_once() -> None:
    """Keep the module last unpacked: zipimport reads it for its name, and again to run it."""
    zipimport = _members("zipimport")
    once = functools.lru_cache(maxsize=1)(zipimport["_get_module_code"])
    _replace(zipimport, "_get_module_code", once)


def _precompile_patterns() -> None:
    """Recall the numbers that Python turns each regular expression into before C gets it."""
    compiler = _members("re._compiler")
    finish = compiler["_sre"].compile

    def numbers(pattern: object, flags: int, code: list[int], *groups: object) -> object:
        return pattern, int(flags), [*map(int, code)], *groups

    stopping_short = {**compiler, "_sre": SimpleNamespace(compile=numbers)}
    prepare = _remembered(FunctionType(compiler["compile"].__code__, stopping_short))
    _replace(compiler, "compile", lambda pattern, flags=0: finish(*prepare(pattern, int(flags))))


def _precompile_generated_code() -> None:
    """Recall the code of named tuples, annotations and dataclasses, which begins as text."""
    code = _remembered(compile)

    def evaluate(text: str, *scopes: Any) -> object:
        return eval(code(text, "<string>", "eval"), *scopes)

    def execute(text: str, *scopes: Any) -> None:
        exec(code(text, "<string>", "exec"), *scopes)

    _replace(_members("collections"), "eval", evaluate)
    _replace(_members("annotationlib"), "compile", code)
    _replace(_members("dataclasses"), "exec", execute)


def _write_no_docstrings() -> None:
    """Give a dataclass its name for a docstring, or it would work out its signature for one."""
    dataclasses = _members("dataclasses")
    process = dataclasses["_process_class"]

    def process_named(cls: type, *options: object, **named: object) -> object:
        cls.__doc__ = cls.__doc__ or cls.__name__
        return process(cls, *options, **named)

    _replace(dataclasses, "_process_class", process_named)


def _look_for_no_time_zones() -> None:
    """Skip the search for time zones, which imports a great deal and finds none in a browser."""
    _replace(os.environ, "PYTHONTZPATH", "")


def _look_for_no_plugins() -> None:
    """Switch pydantic's plugins off. This one stays: pydantic looks again for every new model."""
    plugins = sys.modules["pydantic.plugin._loader"] = ModuleType("pydantic.plugin._loader")
    vars(plugins)["get_plugins"] = tuple


def started() -> None:
    """End the start: put the standard library back as it was, and collect garbage again."""
    _put_back()
    precompiled.clear()
    # What a start has made lives for good, so it is never swept.
    gc.freeze()
    # Swept at Python's usual pace, what calls leave behind goes on raising the heap for a while.
    gc.set_threshold(500)
    gc.enable()


gc.disable()
_is_shipped = _load_precompiled(__spec__.loader, PRECOMPILED)
for _shortcut in (
    _unpack_each_module_once,
    _precompile_patterns,
    _precompile_generated_code,
    _write_no_docstrings,
    _look_for_no_time_zones,
    _look_for_no_plugins,
):
    try:
        _shortcut()
    except (AttributeError, ImportError, KeyError):
        skipped.append(_shortcut.__name__)
