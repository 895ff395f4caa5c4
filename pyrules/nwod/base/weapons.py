"""What is in hand, and drawing it."""

from dataclasses import dataclass

from pydantic import Field

from pyrules.engine import After, Before, Memory, Option, Play, Step, Text, say
from pyrules.model import Id
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.sheet import Gear

BARE_HANDS = "bare-hands"


class Disarmed(Memory):
    """Its weapons that are out of this fight."""

    key = "disarmed"
    lasts = "fight"

    of: list[Id] = Field(default_factory=list)


def at_hand(who: Character) -> list[Gear]:
    """The weapons that it holds or could draw, those in hand first."""
    lost = who.recall(Disarmed).of
    usable = (item for item in who.weapons if item.equipped or item.id not in lost)
    return sorted(usable, key=lambda item: not item.equipped)


def guns_of(who: Character) -> list[Gear]:
    return [item for item in at_hand(who) if item.shoots]


def bare_hands() -> Gear:
    return Gear(id=BARE_HANDS, kind="unarmed", size=0, equipped=True)


def wielded(who: Character, weapon: str) -> Gear:
    return who.sheet.item(weapon) or bare_hands()


def name_of(weapon: Gear) -> Text | str:
    return weapon.name or say(f"nwod.value.{weapon.kind}")


def option_for(who: Character, weapon: Gear) -> Option:
    """A weapon on a form: locked if there is no time to draw it."""
    note = None if weapon.equipped else say("nwod.draw.not_in_hand")
    if weapon.equipped and weapon.shoots and weapon.ammunition is not None:
        note = say("nwod.reload.rounds", rounds=weapon.ammunition)
    refusal = say("nwod.draw.takes_action") if is_slow_to_draw(who, weapon) else None
    return Option(weapon.id, name_of(weapon), note, refusal)


@dataclass
class Drawing(Before):
    """A character is about to draw a weapon. Unless a rule says otherwise, that is free."""

    character: Character

    def go(self, pace: str) -> None:
        """Make it go `slowly`, which takes the action, or `quickly`."""
        self.modify("pace", pace)

    @property
    def pace(self) -> str:
        return str(self.latest("pace", "freely"))


@dataclass
class Drawn(After):
    """A character has drawn a weapon."""

    character: Character
    pace: str


def pace_of_drawing(who: Character, weapon: Gear) -> str:
    return "freely" if weapon.equipped else who.world.before(Drawing(who)).pace


def is_slow_to_draw(who: Character, weapon: Gear) -> bool:
    return pace_of_drawing(who, weapon) == "slowly"


def draw(who: Character, weapon: Gear, *, keeping: bool = False) -> Play:
    """Take a weapon in hand, and put the others away unless `keeping` them."""
    if weapon.equipped:
        return
    drawing = who.world.before(Drawing(who))
    for other in who.in_hand:
        other.equipped = keeping
    weapon.equipped = True
    rule = next((each.rule for each in reversed(drawing.of_kind("pace"))), None)
    yield Step(rule, f"nwod.draw.{drawing.pace}", who=who, weapon=name_of(weapon))
    yield from who.world.after(Drawn(who, drawing.pace))
