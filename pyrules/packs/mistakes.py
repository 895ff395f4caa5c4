"""A mistake in a rule's file, and the checks that find one before the rule is ever played."""

import ast
import builtins
import dis
from collections.abc import Generator, Iterator
from difflib import get_close_matches
from inspect import get_annotations, isclass, isgeneratorfunction
from types import CodeType, ModuleType, NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from pyrules.engine import Creature, Rule, World
from pyrules.grid import Token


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
    member = getattr(owner, node.attr, None)
    if isinstance(node.ctx, ast.Store) and isinstance(member, property) and not member.fset:
        raise Mistake(f"{ast.unparse(node)} can be read, but not set.", node.lineno)
    return member_class(owner, node.attr)


def _members(cls: type) -> set[str]:
    """Every name that an object of this class, or of a subclass, may have."""
    names = set(dir(cls))
    for base in cls.__mro__:
        names.update(_annotations(base))
        # What `__init__` sets on the object is not on the class.
        if code := getattr(vars(base).get("__init__"), "__code__", None):
            names.update(code.co_names)
    return names.union(*map(_members, cls.__subclasses__()))


def member_class(owner: type, name: str) -> type | None:
    """The class of one of pyrules' own that a member holds, if its annotation says so."""
    if issubclass(owner, Creature) and name in ("sheet", "token"):
        return Token if name == "token" else getattr(owner, "sheet_model", None)
    if name == "world":
        return World
    hint: Any = next(filter(None, (_annotations(base).get(name) for base in owner.__mro__)), None)
    if get_origin(hint) in (Union, UnionType):
        kinds = [kind for kind in get_args(hint) if kind is not NoneType]
        hint = kinds[0] if len(kinds) == 1 else None
    is_own = isclass(hint) and hint.__module__.startswith("pyrules.")
    return hint if is_own else None


def _annotations(cls: type) -> dict[str, Any]:
    try:
        return get_annotations(cls)
    except NameError:
        return {}


def check_calls(tree: ast.Module, module: ModuleType) -> None:
    """Refuse a call such as `heal(who, 3)` without `yield from`, which would do nothing."""
    for node in ast.walk(tree):
        match node:
            case ast.Expr(call) | ast.Yield(call) | ast.Assign(value=call) | ast.If(test=call):
                name = getattr(getattr(call, "func", None), "id", "")
                if must_be_played(vars(module).get(name)):
                    raise Mistake(f"Write it with yield from: yield from {name}(…)", node.lineno)


def must_be_played(function: object) -> bool:
    """Whether it is one of those that roll or tell, and so run only under `yield from`."""
    returns = getattr(function, "__annotations__", {}).get("return")
    return isgeneratorfunction(function) and get_origin(returns) is Generator


def _suggestion(name: str, known: set[str]) -> str:
    close = get_close_matches(name, sorted(known), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""
