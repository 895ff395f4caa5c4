"""The stored form of a card. It is checked before anything is undone, edited or taken from it."""

import json
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from pyrules.cards.basis import Basis, is_small
from pyrules.cards.patches import Edit, are_alike, patch_between, patched
from pyrules.cards.upgrading import from_format_1
from pyrules.engine import Answer, Json
from pyrules.engine.effects import Effect, Kind, Slot
from pyrules.errors import RulesError
from pyrules.model import Id, Model, Name, Whole

CARD_FORMAT = 2
MAX_PROSE = 20_000


class Change(Model):
    """A slot, with what it held before and after. Of a large value only the `patch` is kept."""

    kind: Kind
    token: Id | None = None
    item: Id | None = None
    key: Id | None = None
    before: Any = None
    after: Any = None
    patch: list[Edit] | None = None
    native: Any = None
    """The host's own record of what was removed, so that it comes back exactly as it was."""

    @classmethod
    def of(cls, effect: Effect) -> Self:
        """The record of an effect."""
        slot, before, after = effect
        small = is_small(before) and is_small(after)
        if slot.kind in {"sheet", "memory"} and are_alike(before, after) and not small:
            return cls(**slot.to_json(), patch=[*patch_between(before, after)])
        return cls(**slot.to_json(), before=before, after=after)

    @property
    def slot(self) -> Slot:
        """Where it was made."""
        return Slot(self.kind, self.token, self.item, self.key)


class Pause(Model):
    """A request whose prompt was closed."""

    key: str
    label: Json
    who: Id | None = None
    """The token whose player may answer it."""


class StoredOffer(Model):
    """A button on a card, and what has come of it."""

    label: Json
    action: Id
    actor: Id | None
    params: Json
    to: Id | None
    group: str
    lit: Id | None
    play: Whole = Field(default=0, ge=0)
    """Which of the card's plays made it."""
    state: Literal["waiting", "applied", "ignored", "passed_over"] = "waiting"
    """An offer is passed over when another of its group is applied."""


class StoredPlay(Model):
    """One action as it was played: the card's own, or one taken from its offers."""

    action: Id
    actor: Id | None
    params: Json
    answers: dict[str, Answer]
    user: Id
    at: Whole = 0
    """When it was played, as a number that rises."""
    lit: Id | None = None
    overruled: list[Json]
    steps: list[Json]
    paused: Pause | None = None
    changes: list[Change]
    prior: Whole = Field(default=0, ge=0)
    """How many of the changes the game system had made before the action began."""
    basis: Basis | None = None


class Card(Model):
    """An action, and those taken from its offers."""

    format: Whole = Field(ge=CARD_FORMAT, le=CARD_FORMAT)
    id: Id
    title: Json
    actor: Json | None
    round: Whole
    fight: Id | None
    veiled: bool
    undone: bool
    edited: bool
    editable: bool
    label: Name = ""
    """The GM's own name for the roll."""
    prose: str = Field(default="", max_length=MAX_PROSE)
    """The GM's own words, which stand before the card."""
    plays: list[StoredPlay] = Field(min_length=1)
    offers: list[StoredOffer]

    @model_validator(mode="before")
    @classmethod
    def _with_whole_bases(cls, data: Any) -> Any:
        """A later play stores its basis as a patch to the first play's, where that is shorter."""
        plays = data.get("plays") if isinstance(data, dict) else None
        if not (isinstance(plays, list) and plays and all(isinstance(p, dict) for p in plays)):
            return data
        first = plays[0].get("basis")
        return {**data, "plays": [_with_whole_basis(play, first) for play in plays]}

    def to_json(self) -> Json:
        """As a host stores it."""
        stored = self.model_dump(mode="json", exclude_defaults=True)
        first, *later = stored["plays"]
        for play in stored["plays"]:
            if "basis" in play:
                play["basis"] = _without_decimal_points(play["basis"])
        for play in later:
            if "basis" in first and "basis" in play:
                patch = _one_way(first["basis"], play["basis"])
                play["basis"] = min(play["basis"], patch, key=lambda each: len(json.dumps(each)))
        return stored

    @property
    def version(self) -> str:
        """Changes whenever its offers do, so that a second click takes nothing."""
        return f"{len(self.plays)}/{sum(offer.state == 'waiting' for offer in self.offers)}"

    def add(self, play: StoredPlay, offers: list[StoredOffer]) -> None:
        """Put a play on the card, with the offers that it made."""
        self.offers += [offer.model_copy(update={"play": len(self.plays)}) for offer in offers]
        self.plays.append(play)

    def settle(self, offer: StoredOffer, *, applied: bool) -> None:
        """Apply or ignore an offer, which closes the others of its group."""
        for each in self.offers:
            if each.state == "waiting" and each.group == offer.group:
                each.state = "passed_over" if applied else "ignored"
        offer.state = "applied" if applied else "ignored"


class _Patch(Model):
    basis: list[Edit]


def _with_whole_basis(play: Json, first: object) -> Json:
    if not isinstance(play.get("basis"), list):
        return play
    return {**play, "basis": patched(first, _Patch.parse({"basis": play["basis"]}).basis)}


def _one_way(before: Json, after: Json) -> list[list[Any]]:
    """A patch that need never be taken back can forget the values of the keys that it removes."""
    edits = [[*edit] for edit in patch_between(before, after)]
    for edit in edits:
        if isinstance(edit[2], dict):
            edit[2] = dict.fromkeys(edit[2].keys() - edit[3].keys())
    return edits


def _without_decimal_points(value: Any) -> Any:
    """As JavaScript writes numbers, so that a card is the same on every host."""
    if isinstance(value, dict):
        return {key: _without_decimal_points(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_without_decimal_points(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read_card(data: object, field: str = "card") -> Card:
    """A card from storage, which may be old, damaged, forged, or from a newer version."""
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, int) and found > CARD_FORMAT:
        raise RulesError(field, "newer", found=found, limit=CARD_FORMAT)
    if found != 1:
        return Card.parse(data, field)
    card = Card.parse(from_format_1(data, field), field)
    for play in card.plays:
        play.changes = [_shortened(change) for change in play.changes]
    return card


def _shortened(change: Change) -> Change:
    short = Change.of(Effect(change.slot, change.before, change.after))
    return short.model_copy(update={"native": change.native})
