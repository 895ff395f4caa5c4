"""What comes of a command: a request, a refusal, or effects to write and cards to store."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.replies.words import Data, Named, Option, Step, Text

SlotKind = Literal["sheet", "item", "gear", "status", "place", "presence", "memory", "order"]


class Slot(TypedDict):
    """Something that a host can read and write. docs/architecture.md lists the kinds."""

    kind: SlotKind
    token: NotRequired[str]
    item: NotRequired[str]
    key: NotRequired[str]


class Effect(Slot):
    """A slot, and what it should hold."""

    value: Any


class Change(Slot):
    """A change that the game system has made, as the host read it."""

    before: NotRequired[Any]
    after: NotRequired[Any]


class Addressed(TypedDict):
    """Who is to answer a request."""

    key: str
    who: str | None
    """The token whose player answers."""
    by_gm: bool
    """The GM answers, whoever owns it."""


class SystemRoll(TypedDict):
    """The game system's own roll that some dice stand for."""

    type: Literal["skill", "ability", "save", "tool", "attack", "damage", "initiative"]
    id: str
    """A skill, ability, tool or item."""
    dc: NotRequired[int | None]
    advantage: NotRequired[bool]
    disadvantage: NotRequired[bool]
    edge: NotRequired[Literal[-1, 0, 1]]
    """What the two come to."""
    secret: NotRequired[Literal["owners", "gm"]]
    critical: NotRequired[bool]
    cancelled: NotRequired[list[str]]
    """The rules and parts of the book whose modifiers a rule has cancelled for this roll."""


class DiceWanted(TypedDict):
    """Roll these."""

    kind: Literal["dice"]
    label: Text
    count: int
    sides: int
    check: SystemRoll | None


class ChoiceWanted(TypedDict):
    """Choose one."""

    kind: Literal["choice"]
    label: Text
    options: list[Option]


class LookupWanted(TypedDict):
    """Ask the game system."""

    kind: Literal["lookup"]
    name: str
    about: Data


class DiceRequest(DiceWanted, Addressed):
    """Dice for someone to roll."""


class ChoiceRequest(ChoiceWanted, Addressed):
    """A choice for someone to make."""

    steps: NotRequired[list[Step]]
    """The working so far."""
    veiled: NotRequired[bool]
    """The working is not for players yet."""
    earlier: NotRequired[str | None]
    """In an edit: what was chosen before."""


class ReviewRequest(ChoiceRequest):
    """Whether to go on with an undo or an edit, whose `steps` list what it will change."""

    cards: list[str]
    """The later cards that cannot stand, and will be undone too."""


class LookupRequest(LookupWanted, Addressed):
    """A question for the game system on someone's client."""


Wanted = DiceWanted | ChoiceWanted | LookupWanted
Request = DiceRequest | ChoiceRequest | ReviewRequest | LookupRequest


class Offer(TypedDict):
    """A button on a card."""

    label: Text
    action: str
    actor: str | None
    to: str | None
    group: str
    lit: str | None
    play: NotRequired[int]
    """Which of the card's plays made it."""
    state: NotRequired[Literal["waiting", "applied", "ignored", "passed_over"]]
    settled: NotRequired[int]
    """When it was applied or ignored."""


class Pause(TypedDict):
    """A request whose prompt was closed."""

    key: str
    label: Text
    who: NotRequired[str | None]


class Play(TypedDict):
    """One action as it was played: the card's own, or one taken from its offers."""

    action: str
    actor: str | None
    params: NotRequired[Data]
    """Of a card's first play."""
    user: str
    at: NotRequired[int]
    """When it was played, as a number that rises."""
    overruled: list[Text]
    steps: list[Step]
    paused: NotRequired[Pause]


class Corrects(TypedDict):
    """What a correction did to an earlier card."""

    card: str
    how: Literal["undone", "edited", "resumed"]
    also: NotRequired[list[str]]
    """The later cards that could not stand, and were undone too."""
    since: int
    """The `at` of the earliest play that the correction added up."""


class Native(Slot):
    """The host's own record of something that a card removed."""

    native: Any


class Card(TypedDict):
    """A card as a host stores it."""

    format: int
    id: str
    title: Text
    actor: Named | None
    round: int
    fight: str | None
    veiled: bool
    undone: bool
    edited: bool
    editable: NotRequired[bool]
    hidden: NotRequired[bool]
    """The card's actor was hidden when the card was made."""
    private: NotRequired[bool]
    """Its label and prose are for the GM alone."""
    corrects: NotRequired[Corrects]
    open_to: NotRequired[dict[str, list[str]]]
    """For each button that players may press: the users who may, or the tokens that they own."""
    label: NotRequired[str]
    prose: NotRequired[str]
    plays: list[Play]
    offers: list[Offer]
    words: NotRequired[dict[str, dict[str, str]]]
    """Sentences of the table's own rules, which the card needs once such a rule is gone."""
    natives: NotRequired[list[Native]]
    packed: NotRequired[str]
    """The parts that only Python reads."""
    basis: NotRequired[Data | None]
    """In format 1, for a card that can be edited."""


class Refused(TypedDict):
    """Why an action will not be played."""

    title: Text
    who: str
    all: list[Text]
    told: list[Text]
    """The reasons that the user may hear."""
    forcible: bool


class CommandResult(TypedDict, total=False):
    """Holds `effects`, or a `request`, or a reason why there is neither."""

    effects: list[Effect]
    cards: list[Card]
    request: Request
    params: Data
    """With a request: the params, with whom the action is about settled."""
    run: int
    """With a request: the number under which the command waits for its answer."""
    stale: Literal[True]
    """The scene has changed while the command waited, so it must be given again."""
    needs_whole_cards: Literal[True]
    """A later card has to change too, and only the ledger's part of it was sent."""
    refused: Refused
    notice: str
    """A catalogue key that says why nothing was done."""
    cancelled: Literal[True]


class PastScene(TypedDict):
    """The snapshot that a card was played on."""

    snapshot: Data
