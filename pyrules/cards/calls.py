"""The referee's calls, by name. They serve the shim and are not public."""

from typing import Any

from pydantic import Field

from pyrules.cards.commands import COMMANDS, Context, User, revision_of
from pyrules.cards.format import read_card
from pyrules.cards.recording import Reply
from pyrules.cards.revising import Interrupted
from pyrules.engine import Json
from pyrules.errors import RulesError
from pyrules.grid.limits import MAX_TOKENS
from pyrules.host.open_board import Question
from pyrules.model import Id, Whole
from pyrules.replies import CommandResult, PastScene


class _Command(Question):
    command: Json
    user: User
    cards: list[Any] = Field(default_factory=list)
    replies: list[Reply] = Field(default_factory=list, max_length=5000)
    at: Whole = 0
    new_id: Id = "card"
    allowed: bool = False
    every_play: bool = False


def command(params: object) -> CommandResult:
    """Work out one of a user's commands. Nothing is changed: the host writes what comes of it."""
    asked = _Command.parse(params)
    kind = COMMANDS.get(str(asked.command.get("type")))
    if kind is None:
        return {"notice": "ui.notice.not_allowed"}
    context = Context(
        asked.world().board,
        asked.user,
        asked.cards,
        asked.replies,
        asked.at,
        asked.new_id,
        asked.allowed,
        asked.every_play,
    )
    try:
        return kind.parse(asked.command).run(context)
    except Interrupted as interruption:
        return interruption.reply


class _Past(Question):
    card: Id
    cards: list[Json]


def scene_then(params: object) -> PastScene:
    """The snapshot that a card was played on, for its form."""
    asked = _Past.parse(params)
    card = next((read_card(each) for each in asked.cards if each.get("id") == asked.card), None)
    if not card or card.undone:
        raise RulesError("card", "missing")
    board = revision_of(asked.world().board, asked.cards, card, 0).board_then()
    parts = {"tokens": (*board.tokens.values(),), "walls": (*board.scene.walls.values(),)}
    snapshot = board.setting.model_copy(update=parts)
    return {"snapshot": snapshot.model_dump(mode="json", by_alias=True, exclude_defaults=True)}


class _Written(Question):
    tokens: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)


def check(params: object) -> Json:
    """Refuse a board on which these tokens' sheets cannot be read."""
    asked = _Written.parse(params)
    world = asked.world()
    for token in world.board.tokens.keys() & asked.tokens:
        _ = world.creature(token).sheet
    return {}


CALLS = {"cards.command": command, "cards.scene_then": scene_then, "cards.check": check}
