"""Brings a character of format 1 up to date."""

from pyrules import replies
from pyrules.host.lasting import LASTING
from pyrules.model import Model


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
