"""What the rules say to Foundry's dnd5e system."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from pyrules.replies.words import Data, Option, Step, Text


class Report(TypedDict):
    """The action to play once the system has finished."""

    action: str
    params: Data


class Purchase(Option, Report):
    """Something that can be bought for a roll."""

    grants: Literal["advantage", "success"]
    heading: Text


class TickBox(TypedDict):
    """Unticking it waives the rule, or the kind of modifier, with this id."""

    id: str
    label: Text


class Points(TypedDict):
    """Damage or healing that a rule adds."""

    points: int
    type: str


class SystemChanges(TypedDict, total=False):
    """What the system must do differently. Each kind of roll, use or rest has some of these."""

    report: Report | None
    edges: list[str]
    """`advantage`, `disadvantage` or both."""
    bonus: int
    purchases: list[Purchase]
    armor: dict[str, int]
    """Each target's AC."""
    cannot_hit: bool
    critical_from: int | None
    """The total from which a hit is critical, whatever its die."""
    times: int | None
    """How often each die of damage is rolled."""
    added: list[Points]
    no_hit_points: bool
    all_hit_dice: bool


class Advice(SystemChanges):
    """The changes, with what to show of them."""

    steps: list[Step]
    mentions: list[Step]
    boxes: list[TickBox]
    refused: bool


class Permits(TypedDict):
    """Pairs of a mover and the enemy whose space it may cross."""

    permits: list[list[str]]


class Stopping(TypedDict):
    """Why a move may not end where it would."""

    refusal: Text | None


class IdentifiedRoll(TypedDict):
    """A roll's facts, and the system's `method` that would begin it again."""

    facts: dict[str, str]
    method: str


class SystemMethod(TypedDict):
    """The system's `method` for a roll, if it has one, and its arguments."""

    method: str | None
    item: NotRequired[str]
    """Whose attack has the method. Otherwise the actor has."""
    config: dict[str, str]


class ShownD20(TypedDict):
    """The answer to a request for a d20."""

    faces: list[int]
    bonus: int
    edge: NotRequired[Literal[-1, 0, 1]]
