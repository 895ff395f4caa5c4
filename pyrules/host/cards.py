"""The stored form of a card. It is checked before anything is undone, edited or taken from it."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from pyrules.engine import Answer, Json
from pyrules.engine.effects import Kind
from pyrules.errors import RulesError
from pyrules.grid.limits import MAX_TOKENS
from pyrules.host.open_board import Question
from pyrules.model import Id, Model, Whole

CARD_FORMAT = 1


def _no_path(name: str) -> str:
    if not name.replace("_", "a").replace("-", "a").isalnum() or name.startswith("__"):
        raise RulesError("", "invalid")
    return name


class Change(Model):
    """A slot, with what the host read there before and after writing it."""

    kind: Kind
    token: Id | None = None
    item: Id | None = None
    key: Annotated[Id, AfterValidator(_no_path)] | None = None
    before: Any = None
    after: Any = None


class _Offer(Model):
    label: Json
    action: Id
    actor: Id | None
    params: Json
    to: Id | None
    group: str
    lit: Id | None


class _Play(Model):
    action: Id
    actor: Id | None
    params: Json
    answers: dict[str, Answer]
    user: Id
    lit: Id | None = None
    overruled: list[Json]
    steps: list[Json]
    changes: list[Change]
    prior: Whole = Field(default=0, ge=0)
    """How many of the changes the game system had made before the action began."""


class Card(Model):
    """An action, and those taken from its offers."""

    format: Whole = Field(ge=1, le=CARD_FORMAT)
    id: Id
    title: Json
    actor: Json | None
    round: Whole
    fight: Id | None
    veiled: bool
    undone: bool
    edited: bool
    plays: list[_Play] = Field(min_length=1)
    offers: list[_Offer]
    basis: Json | None


def check_card(data: object, field: str = "card") -> Card:
    """A card from storage, which may be damaged, forged, or from a newer version."""
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, int) and found > CARD_FORMAT:
        raise RulesError(field, "newer", found=found, limit=CARD_FORMAT)
    return Card.parse(data, field)


class _Check(Question):
    card: Any = None
    changes: list[Change] = Field(default_factory=list, max_length=10_000)
    tokens: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)


def check(params: object) -> Json:
    """Refuse a bad card or change, or a board on which these tokens' sheets cannot be read."""
    asked = _Check.parse(params)
    if asked.card is not None:
        check_card(asked.card)
    if asked.tokens:
        world = asked.world()
        for token in world.board.pieces.keys() & asked.tokens:
            _ = world.creature(token).sheet
    return {}
