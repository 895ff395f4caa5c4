"""The stored form of a card. It is checked before anything is undone, edited or taken from it."""

from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal, NamedTuple, Self, cast

from pydantic import AfterValidator, Field

from pyrules import replies
from pyrules.cards.basis import Basis, is_small
from pyrules.cards.packing import packed
from pyrules.engine import Answer, Json
from pyrules.engine.results import Result
from pyrules.engine.sheet import Stamp
from pyrules.engine.slots import Slot, check_outline
from pyrules.engine.slots.patches import Splice, are_alike, patch_between
from pyrules.model import Id, Model, Name, Whole

CARD_FORMAT = 3
MAX_PROSE = 20_000

How = Literal["undone", "edited", "resumed"]


class Change(NamedTuple):
    """A slot, with what it held before and after. If the two are equal, it was only read or set."""

    slot: Slot
    before: Any
    after: Any
    how: Literal["set", "system"] | None = None
    """`set`: the value was set outright. `system`: something other than an action changed it."""
    stamp: Stamp | None = None
    """The slot's stamp before the change."""
    patch: list[Splice] | None = None
    """Kept in place of `before` and `after` if those are large."""
    again: list[str] | None = None
    """What the play gave though it was there: a memory's fields, or these tokens' Initiative."""

    @property
    def is_change(self) -> bool:
        """Whether the play did more than read the slot."""
        return bool(self.how or self.patch or self.again) or self.before != self.after

    def kept_small(self) -> Self:
        """The change as a patch, if its values are large."""
        slot, before, after = self[:3]
        may_be_large = slot.kind in {"sheet", "memory"} and are_alike(before, after)
        if not may_be_large or (is_small(before) and is_small(after)):
            return self
        return self._replace(before=None, after=None, patch=[*patch_between(before, after)])


def _checked(change: Change) -> Change:
    check_outline(change.slot, change.before, change.after)
    return change


Changes = list[Annotated[Change, AfterValidator(_checked)]]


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
    settled: Whole | None = None
    """When the offer was applied or ignored. A play taken from the offer has this as its `at`."""


class LoggedPlay(Model, extra="ignore"):
    """As much of a play as the ledger reads."""

    at: Whole = 0
    """The time of the play, as a rising number that is unique among its card's plays."""
    parent: Whole | None = None
    """The `at` of the play whose offer it was taken from."""
    turn: str = ""
    """The turn that the fight was at when the play ended."""
    changes: Changes
    written: Changes | None = None
    """What was written on the sheets at the time, if that was not `changes`: the play has since
    been edited or undone, or is a correction."""
    results: list[Json] = Field(default_factory=list)
    sharing: list[Id] = Field(default_factory=list)
    """The tokens that the play moved or killed while they already shared a space."""
    upgraded: bool = False
    """The play was stored in an earlier format, which noted only the values that changed."""
    undid: list[tuple[Id, "LoggedPlay"]] = Field(default_factory=list)
    """Of a correction: the plays that it undid, each with its card's id."""

    def results_by_token(self) -> dict[str | None, list[Result]]:
        """The results, checked. Those of a game that is not loaded are left out."""
        results: dict[str | None, list[Result]] = {}
        for stored in self.results:
            values = {**stored}
            token, kind = values.pop("token", None), Result.kinds.get(str(values.pop("kind", "")))
            if kind and isinstance(token, str):
                results.setdefault(token, []).append(kind.parse(values, "card.results"))
        return results


class StoredPlay(LoggedPlay, extra="forbid"):
    """One action as it was played: the card's own, or one taken from its offers."""

    action: Id
    actor: Id | None
    params: Json = Field(default_factory=dict)
    answers: dict[str, Answer] = Field(default_factory=dict)
    user: Id
    overruled: list[Json]
    steps: list[Json]
    paused: Pause | None = None
    basis: Basis | None = None
    original: "StoredPlay | None" = None
    """Of an edited play: the play as it first was. That one has the basis."""


class Corrects(Model):
    """What a correction did to an earlier card."""

    card: Id
    how: How
    also: list[Id] = Field(default_factory=list)
    since: Whole
    """The `at` of the earliest play that the correction added up."""


class LoggedCard(Model, extra="ignore"):
    """As much of a card as the ledger reads."""

    id: Id
    undone: bool
    plays: list[LoggedPlay] = Field(min_length=1)
    corrects: Corrects | None = None
    natives: list[replies.Native] = Field(default_factory=list)


class Card(LoggedCard, extra="forbid"):
    """An action and those taken from its offers; or a correction of an earlier card."""

    format: Whole = Field(ge=CARD_FORMAT, le=CARD_FORMAT)
    title: Json
    actor: Json | None
    round: Whole
    fight: Id | None
    veiled: bool
    edited: bool
    editable: bool
    hidden: bool | None = None
    """Whether its actor was hidden when it was made. Earlier formats do not say."""
    label: Name = ""
    prose: str = Field(default="", max_length=MAX_PROSE)
    private: bool = False
    """The label and the prose, which are the GM's own words, are not for players."""
    plays: list[StoredPlay] = Field(min_length=1)  # type: ignore[assignment]
    offers: list[StoredOffer]
    words: dict[str, dict[str, str]] = Field(default_factory=dict)
    """The sentences of the table's own rules that the card uses, by language and key."""

    def to_json(self) -> replies.Card:
        """The card as a host stores it, with the parts that only Python reads packed into one
        string.

        The ledger's part comes first, so that Undo need not read the rest of each later card.
        """
        # The steps are JSON already, and are most of a card.
        without_steps = {"plays": {"__all__": {"steps"}}}
        card = self.model_dump(mode="json", exclude_defaults=True, exclude=without_steps)
        plays, params = card["plays"], card["plays"][0].get("params", {})
        for_the_ledger = {"plays": [_taken(play, LoggedPlay.model_fields) for play in plays]}
        for_an_edit = {
            "plays": [_taken(play, ("params", "answers", "basis", "original")) for play in plays],
            "offers": [_taken(offer, ("params",)) for offer in card["offers"]],
        }
        for shown, play in zip(plays, self.plays, strict=True):
            shown["at"], shown["steps"] = play.at, play.steps
        plays[0]["params"] = params
        card |= {"open_to": self.open_to, "packed": packed(for_the_ledger, for_an_edit)}
        return cast("replies.Card", card)

    @property
    def open_to(self) -> dict[str, list[str]]:
        """Who besides the GM may press each button: users, and tokens that stand for their owners.

        Commands are checked against this, and hosts draw the buttons from it.
        """
        if self.undone or self.veiled or self.corrects:
            return {}
        users = {play.user for play in self.plays}
        buttons = {"undo": [*users]} if len(users) == 1 else {}
        for n, play in enumerate(self.plays):
            if play.paused:
                buttons[f"resume {n}"] = [play.user, *filter(None, [play.paused.who])]
        for n, offer in enumerate(self.offers):
            if offer.to and offer.state == "waiting":
                buttons[f"offer {n}"] = [offer.to]
        return buttons

    @property
    def version(self) -> str:
        """A value that changes whenever the offers do, so that a second click takes nothing."""
        return f"{len(self.plays)}/{sum(offer.state == 'waiting' for offer in self.offers)}"

    def offer_of(self, at: int) -> StoredOffer | None:
        """The offer that the play at this time was taken from."""
        return next((o for o in self.offers if o.state == "applied" and o.settled == at), None)

    def add(self, play: StoredPlay, offers: list[StoredOffer]) -> None:
        """Put a play on the card, with the offers that it made."""
        self.offers += [offer.model_copy(update={"play": len(self.plays)}) for offer in offers]
        self.plays.append(play)

    def settle(self, offer: StoredOffer, at: int, *, applied: bool) -> None:
        """Apply or ignore an offer, which closes the others of its group."""
        for each in self.offers:
            if each.state == "waiting" and each.group == offer.group:
                each.state, each.settled = "passed_over" if applied else "ignored", at
        offer.state = "applied" if applied else "ignored"

    def take_back(self, times: Collection[int | None]) -> None:
        """Take off the plays with these times, and open their offers again.

        Without its first play the card is undone, and keeps its working to be shown struck through.
        """
        plays, offers = self.plays, self.offers
        if plays[0].at in times:
            self.undone, self.editable, self.natives = True, False, []
            self.offers = [offer for offer in offers if offer.state != "waiting"]
            for play in plays:
                play.basis, play.original, play.paused, play.answers = None, None, None, {}
            return
        self.plays, self.offers = [], []
        for n, play in enumerate(plays):
            if play.at not in times:
                self.add(play, [offer for offer in offers if offer.play == n])
        for offer in self.offers:
            if offer.settled in times:
                offer.state, offer.settled = "waiting", None


def _taken(whole: Json, keys: Iterable[str]) -> Json:
    return {key: whole.pop(key) for key in keys if key in whole}
