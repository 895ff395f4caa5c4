"""A mistake in a rule's file, and the checks that find one before the rule is ever played."""

import ast
import builtins
import dis
from collections.abc import Iterator
from difflib import get_close_matches
from inspect import isclass
from types import CodeType, ModuleType, NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from pyrules.engine import Rule


class Mistake(Exception):  # noqa: N818 (the word that its readers use)
    """What is wrong with a rule's file, and at which line."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line

    def with_line(self) -> str:
        """The message, after the line's number if it is known."""
        return f"line {self.line}: {self}" if self.line else str(self)


def check_names(code: CodeType, module: ModuleType) -> None:
    """Refuse a function that uses a name which is neither defined nor imported."""
    steps = [step for each in _with_inner(code) for step in dis.get_instructions(each)]
    assigned = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    known = {*vars(module), *vars(builtins), *assigned}
    for step in steps:
        if step.opname == "LOAD_GLOBAL" and step.argval not in known:
            hint = _suggestion(step.argval, known) or " Is its import missing?"
            line = step.positions.lineno if step.positions else None
            raise Mistake(f"The name {step.argval} is not defined.{hint}", line)


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _with_inner(inner)


def check_listeners(tree: ast.Module, rule: Rule) -> None:
    """Refuse a listener that reads something which its event lacks, as in `attack.atacker`."""
    events: dict[str, list[type]] = {}
    for listener in rule.listeners:
        events.setdefault(getattr(listener.hear, "__name__", ""), []).append(listener.event)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    for function in functions:
        heard = events.get(function.name, [])
        if len(heard) == 1:
            _check_listener(function, heard[0])


def _check_listener(function: ast.FunctionDef, event: type) -> None:
    takes = [*function.args.posonlyargs, *function.args.args]
    if not (takes or function.args.vararg) or len(takes) - len(function.args.defaults) > 1:
        raise Mistake(f"{function.name} must take one argument: the event.", function.lineno)
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    rebound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    rebound |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    if takes and takes[0].arg not in rebound:
        for node in nodes:
            _class_of(node, takes[0].arg, event)


def _class_of(node: ast.AST, argument: str, event: type) -> type | None:
    """The class of an expression such as `attack.target.sheet`, or None if it is not known."""
    if isinstance(node, ast.Name):
        return event if node.id == argument else None
    if not isinstance(node, ast.Attribute):
        return None
    owner = _class_of(node.value, argument, event)
    if owner is None:
        return None
    members = _members(owner)
    if node.attr not in members:
        hint = _suggestion(node.attr, members)
        raise Mistake(f"{ast.unparse(node.value)} has no {node.attr}.{hint}", node.lineno)
    return _member_class(owner, node.attr)


def _members(cls: type) -> set[str]:
    """Every name that an object of this class, or of a subclass, may have."""
    names = set(dir(cls))
    for base in cls.__mro__:
        names.update(getattr(base, "__annotations__", ()))
        # What `__init__` sets on the object is not on the class.
        if code := getattr(vars(base).get("__init__"), "__code__", None):
            names.update(code.co_names)
    return names.union(*map(_members, cls.__subclasses__()))


def _member_class(owner: type, name: str) -> type | None:
    if name == "sheet":
        return getattr(owner, "sheet_model", None)
    try:
        hint: Any = get_type_hints(owner).get(name)
    except NameError:
        hint = getattr(owner, "__annotations__", {}).get(name)
    if get_origin(hint) in (Union, UnionType):
        kinds = [kind for kind in get_args(hint) if kind is not NoneType]
        hint = kinds[0] if len(kinds) == 1 else None
    return hint if isclass(hint) and hint.__module__.startswith("pyrules.") else None


def _suggestion(name: str, known: set[str]) -> str:
    close = get_close_matches(name, sorted(known), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""
