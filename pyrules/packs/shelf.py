"""The rule packs that have been loaded."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from pyrules.engine import SceneAction
from pyrules.engine.snapshot import GameId
from pyrules.errors import RulesError
from pyrules.model import Model

_RESERVED = {"core", "dnd5e", "nwod", "error", "rule", "option", "ui", "table", "foundry"}


@dataclass(frozen=True)
class Pack:
    """A table's own rule. Its id names the rule, and begins its actions' ids and its keys."""

    id: str
    game: GameId
    actions: Sequence[type[SceneAction]]
    strings: Mapping[str, Mapping[str, Any]]
    """For each language, what the catalogue holds under `PYRULES`."""
    options: type[Model] | None = None


_loaded: dict[str, Pack] = {}


def shelve(pack: Pack) -> None:
    """Make a pack's actions and options part of its game."""
    if not isinstance(pack, Pack):
        raise TypeError("the entry point is not a Pack")
    if pack.id in _RESERVED or not pack.id.isidentifier():
        raise ValueError(f"{pack.id!r} cannot be a pack's id")
    for action in pack.actions:
        if not action.id.startswith(f"{pack.id}."):
            raise ValueError(f"the action {action.id!r} must begin with '{pack.id}.'")
        action.model_rebuild()
    _loaded[pack.id] = pack


def unshelve(pack: Pack) -> None:
    """Take a pack out again."""
    _loaded.pop(pack.id, None)


def packs_of(game: GameId) -> list[Pack]:
    """The loaded packs of one game."""
    return [pack for pack in _loaded.values() if pack.game == game]


@contextmanager
def blaming(action: str) -> Iterator[None]:
    """Turn a fault in a pack's action into an error that names the pack."""
    name = action.partition(".")[0]
    try:
        yield
    except Exception as fault:
        if name not in _loaded or isinstance(fault, RulesError):
            raise
        raise failure(name, fault) from fault


def failure(name: str, fault: Exception) -> RulesError:
    """The error that names a pack and its fault."""
    return RulesError("pack", "pack_failed", name=name, reason=f"{type(fault).__name__}: {fault}")
