"""The stored form of a card. It is checked before anything is undone, edited or taken from it."""

from typing import Any, Literal, Self, cast

from pydantic import Field

from pyrules import replies
from pyrules.cards.excerpt import SceneExcerpt, is_small
from pyrules.cards.packing import packed, unpacked
from pyrules.cards.patches import Edit, are_alike, patch_between
from pyrules.cards.upgrading import from_format_1
from pyrules.engine import Answer, Json
from pyrules.engine.effects import Effect, Kind, Slot
from pyrules.errors import RulesError
from pyrules.model import Id, Model, Name, Whole

CARD_FORMAT = 2
MAX_PROSE = 20_000


class _AtSlot(Model):
    kind: Kind
    token: Id | None = None
    item: Id | None = None
    key: Id | None = None

    @property
    def slot(self) -> Slot:
        """What it is about."""
        return Slot(self.kind, self.token, self.item, self.key)


class HostRecord(_AtSlot):
    """A host's own record of what a card removed, so that it comes back exactly as it was."""

    data: Any = Field(alias="native")


class Change(_AtSlot):
    """A slot, with what it held before and after. Of a large value only the `patch` is kept."""

    before: Any = None
    after: Any = None
    patch: list[Edit] | None = None

    @classmethod
    def of(cls, effect: Effect) -> Self:
        """The record of an effect."""
        slot, before, after = effect
        small = is_small(before) and is_small(after)
        if slot.kind in {"sheet", "memory"} and are_alike(before, after) and not small:
            return cls(**slot.to_json(), patch=[*patch_between(before, after)])
        return cls(**slot.to_json(), before=before, after=after)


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
    excerpt: SceneExcerpt | None = Field(default=None, alias="basis")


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
    host_records: list[HostRecord] = Field(default_factory=list, alias="natives")

    def to_json(self) -> replies.Card:
        """As a host stores it."""
        stored = self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return cast("replies.Card", packed(stored))

    @property
    def version(self) -> str:
        """A stamp that changes whenever its offers do, so that a second click takes nothing."""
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


def read_card(data: object, field: str = "card") -> Card:
    """A card from storage, which may be old, damaged, forged, or from a newer version."""
    found = data.get("format") if isinstance(data, dict) else None
    if isinstance(found, int) and found > CARD_FORMAT:
        raise RulesError(field, "newer", found=found, limit=CARD_FORMAT)
    if found != 1:
        is_packed = isinstance(data, dict) and "packed" in data
        return Card.parse(unpacked(data, field) if is_packed else data, field)
    card = Card.parse(from_format_1(data, field), field)
    for play in card.plays:
        play.changes = [Change.of(Effect(e.slot, e.before, e.after)) for e in play.changes]
    return card
