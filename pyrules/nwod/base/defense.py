"""The Defense that an attack meets."""

from dataclasses import dataclass

from pyrules.engine import Before, Text, say
from pyrules.nwod.base.character import HELPLESS, Character
from pyrules.nwod.base.pools import Modifier

_NO_DEFENSE = HELPLESS | {"surprised"}


@dataclass
class BeforeDefense(Before):
    """A character's Defense against one attacker is being worked out."""

    defender: Character
    """Who is attacked."""
    attacker: Character | None
    """Who attacks; None for whoever will be the next new one."""

    def deny(self, why: Text | str | None = None) -> None:
        """Leave it with no Defense at all."""
        self.modify("denied", label=why)

    def lower(self, points: int) -> None:
        """Take points off its Defense."""
        self.modify("lowered", points)

    def add_against_all(self, points: int, label: Text | str | None = None) -> None:
        """Add points that count against shots too."""
        self.modify("against_all", points, label)

    @property
    def denied(self) -> Text | None:
        """Why it has no Defense, if it has none."""
        if states := sorted(_NO_DEFENSE.intersection(self.defender.hindrances)):
            return say(f"nwod.status.{states[0]}")
        return next((each.label for each in self.of_kind("denied")), None)

    @property
    def defense(self) -> int:
        """What is left of its Defense, unless that is denied."""
        lowered = sum(int(each.value) for each in self.of_kind("lowered"))
        return max(0, self.defender.defense - lowered)

    @property
    def against_all(self) -> list[Modifier]:
        """The dice that any attack on it loses, a shot included."""
        added = [] if self.denied else self.of_kind("against_all")
        return [Modifier(each.label, -each.value) for each in added]

    @property
    def total(self) -> int:
        """All the dice that a blow at it loses."""
        return 0 if self.denied else self.defense - sum(each.dice for each in self.against_all)


def defense_of(who: Character, attacker: Character | None = None) -> BeforeDefense:
    return who.world.before(BeforeDefense(who, attacker))


def defense_in_words(who: Character) -> Text:
    """What the next attacker will meet."""
    defense = defense_of(who)
    if defense.denied:
        return say("nwod.summary.no_defense", why=defense.denied)
    return say("nwod.summary.defense", defense=defense.total)
