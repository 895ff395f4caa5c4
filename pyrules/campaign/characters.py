"""What goes with a character from one encounter to the next, besides the sheet."""

from pyrules import replies
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import GameId
from pyrules.model import Model

LASTING = frozenset(
    {"dead", "dying", "stable", "unconscious", "exhaustion", "petrified", "torpor", "immobilised"}
)


class _Table(Model):
    game: GameId


def lasting_statuses(params: object) -> replies.Statuses:
    """The statuses that outlast a scene: the game's own, and those that house rules name."""
    table = _Table.parse(params)
    rules = game_named(table.game).rulebook({}).rules
    return {"statuses": sorted(LASTING.union(*(rule.statuses for rule in rules)))}


class _Appearances(Model):
    hp: int | None = None
    statuses: list[list[str]]
    """Of each of the character's tokens: the open encounter's, then from newest to oldest."""


def upgrade_character(params: object) -> replies.Statuses:
    """The one state of a character from format 1, where each token had its own.

    The first token decides. But hit points cannot tell the dead from the dying, so one at 0
    takes the state of the latest token that has any.
    """
    seen = _Appearances.parse(params)
    states = [sorted(LASTING.intersection(statuses)) for statuses in seen.statuses]
    candidates = states if seen.hp == 0 else states[:1]
    return {"statuses": next(filter(None, candidates), [])}
