"""Reads docstrings, signatures and types for the reference, the same on every Python version."""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pyrules.engine import Action, Creature, Memory, SceneAction, World
from pyrules.engine.events import Event
from pyrules.engine.snapshot import Combat, Combatant
from pyrules.grid import Grid, Token
from pyrules.model import Model
from pyrules.packs.mistakes import must_be_played

# What the engine and the hosts use, and a rule has no need of. It may change in any release.
_PLUMBING = {
    *("to_json", "of_kind", "latest", "modifiers", "steps", "mentions"),
    *("kinds", "check", "crossed", "last_derived", "flows", "parse", "modified_by"),
    *("is_stopped_by", "is_slowed_by", "is_crowded_by", "query"),
    *("moment", "seen", "begin_fight", "veiled", "apply"),
}
_PLUMBING_OF = {
    "Event": {"preview", "refusals", "hit_by", "modify", "drop_cancelled", "then"},
    "WorkingOut": {"changes"},
    "Rule": {"worded", "defines"},
    "Mark": {"kind"},
    "Grid": {"alternating"},
    "Creature": {
        *("source", "results", "visible", "visible_of_items", "peeked_at", "check_edit"),
        *("end_changes", "lasting_changes", "tiebreak"),
    },
    "Combat": {"id", "set_turns", "leave", "remove"},
    "Combatant": {"turn"},
    "World": {"options", "has"},
    "Table": {"ask"},
    "Item": {"source"},
    "Card": {"requests"},
}

# An attribute that `__init__` sets has nowhere to keep a docstring.
_UNDECLARED: dict[type, dict[str, str]] = {
    Action: {"actor": "Who does it."},
    SceneAction: {"world": "The scene that it happens in."},
    Creature: {
        "statuses": 'A set of ids, such as `"prone"`, to add to and discard from.',
        "away": "Whether it is off the map.",
        "token": "Its place on the map. It is for reading: `displace` moves a creature.",
        "world": "The scene that it is in.",
    },
    Memory: {"lasts": 'When it lapses: `"turn"`, `"own_turn"`, `"round"`, `"fight"` or `"ever"`.'},
    World: {"grid": "The kind of map and its units, as a `Grid`."},
    Grid: {
        "type": '`"square"`, `"hex"` or `"gridless"`.',
        "distance": "The width of a cell, in the grid's units.",
        "units": 'Such as `"ft"` or `"m"`.',
    },
    Combat: {
        "round": "The number of the round, from 1.",
        "current": "The id of the token whose turn it is, or None.",
        "order": "A list with a `Combatant` for each token in the fight.",
    },
    Combatant: {
        "token": "The token's id. `world.find` gives its creature.",
        "initiative": "Its total, or None until that has been rolled.",
    },
}
_OF_A_TOKEN = {
    "name": "Its name.",
    "side": 'Such as `"party"`; None if it has no side.',
    "x": "The column of its top-left corner.",
    "y": "The row of its top-left corner.",
    "width": "In cells.",
    "height": "In cells.",
    "elevation": "How far it is above the ground, in the grid's units.",
    "hidden": "Whether the players cannot see it.",
}
_WORDS = {bool: "bool", int: "int", float: "float", str: "str", NoneType: "None"}


class Member(NamedTuple):
    """A field, property or method of a class. Only a method has a `signature`."""

    name: str
    text: str
    signature: str = ""
    is_played: bool = False
    """Whether it is a method that is called with `yield from`."""

    @property
    def usage(self) -> str:
        """The member as a rule writes it."""
        return f"{'yield from ' if self.is_played else ''}{self.name}{self.signature}"


def exported(module: str) -> dict[str, Any]:
    """A module's public values, by name."""
    found = import_module(module)
    return {name: getattr(found, name) for name in found.__all__}


def about(name: str, value: object) -> str:
    """A public value's own docstring, and not the one that Python makes up for a dataclass."""
    is_defined = inspect.isfunction(value) or inspect.isclass(value)
    text = (value.__doc__ if is_defined else _under_assignment(name, value)) or ""
    return "" if text.startswith(f"{name}(") else inspect.cleandoc(text)


def _under_assignment(name: str, value: object) -> str | None:
    """The docstring of a constant or a type alias: the string that follows its assignment."""
    modules = (each for path, each in [*sys.modules.items()] if path.startswith("pyrules."))
    for module in (each for each in modules if vars(each).get(name) is value):
        source = inspect.getsource(module)
        if not re.search(rf"^{name}\b", source, re.MULTILINE):
            continue
        for node, following in pairwise(ast.parse(source).body):
            match node, following:
                case (
                    ast.Assign([ast.Name(found)]) | ast.AnnAssign(ast.Name(found)),
                    ast.Expr(ast.Constant(str(text))),
                ) if found == name:
                    return text
    return None


def signature(function: Callable[..., Any]) -> str:
    """A function's parameters and their defaults, without types."""
    whole = inspect.signature(function)
    kept = [each for each in whole.parameters.values() if each.name not in ("self", "cls")]
    bare = [each.replace(annotation=each.empty) for each in kept]
    written = str(inspect.Signature(bare)).replace(", /", "").replace("<factory>", "…")
    return re.sub(r"=Source\([^)]*\)", "=Source()", written)


def members(bases: Iterable[type], cls: type) -> list[Member]:
    """The public members of `cls` from these bases: each that has a docstring, and each field."""
    if issubclass(cls, Token):
        return [Member(name, text) for name, text in _OF_A_TOKEN.items()]
    hidden = _PLUMBING.union(*(_PLUMBING_OF.get(base.__name__, ()) for base in cls.__mro__))
    is_data = issubclass(cls, Model) and not issubclass(cls, SceneAction)
    fields = {*getattr(cls, "model_fields", ())} - {"action"} if is_data else set()
    found: dict[str, Member] = {}
    for base in (base for base in bases if base.__module__.startswith("pyrules.")):
        undeclared = [Member(name, text) for name, text in _UNDECLARED.get(base, {}).items()]
        for member in (*_declared_in(base), *undeclared):
            if member.name not in found or not found[member.name].text:
                found[member.name] = member
    public = (each for each in found.values() if each.text or each.name in fields)
    return [each for each in public if each.name not in hidden and not each.name.startswith("_")]


def _declared_in(cls: type) -> Iterator[Member]:
    [definition] = ast.parse(inspect.getsource(cls)).body
    assert isinstance(definition, ast.ClassDef)
    for node, following in pairwise([*definition.body, None]):
        match node, following:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                yield Member(name, " ".join(text.split()))
            case ast.AnnAssign(ast.Name(name)), _:
                yield Member(name, "")
            case ast.FunctionDef(name) as function, _:
                method, text = getattr(cls, name, None), ast.get_docstring(function) or ""
                called = signature(method) if callable(method) else ""
                yield Member(name, " ".join(text.split()), called, must_be_played(method))


def is_handed_to_rules(cls: type) -> bool:
    """Whether a rule only subclasses this class or is handed its objects, and never calls it."""
    return issubclass(cls, Event | Model | Creature | Exception) or cls.__name__ in (
        "World",
        "Card",
    )


def type_in_words(hint: Any) -> str:
    """What a field of a sheet holds."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return type_in_words(arguments[0])
    if origin is Literal:
        return ", ".join(f"`{choice}`" for choice in arguments)
    if origin in (Union, UnionType):
        return " or ".join(map(type_in_words, arguments))
    if origin in (list, tuple, set, frozenset, Sequence):
        return f"list of {type_in_words(arguments[0])}"
    if origin is dict:
        return f"dict of {type_in_words(arguments[1])}"
    return "the fields below" if model_within(hint) else _WORDS.get(hint, "any value")


def model_within(hint: Any) -> type[Model] | None:
    """The model that a field is, or is a list of."""
    if get_origin(hint) is None:
        return hint if inspect.isclass(hint) and issubclass(hint, Model) else None
    return next(filter(None, map(model_within, get_args(hint))), None)
