"""A mortal or a vampire, and what every action in their game has in common."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, TypeAlias

from pyrules.engine import Action, Creature, SceneAction, Text, World, say
from pyrules.nwod import traits, turn, wounds
from pyrules.nwod.holds import grapple_of
from pyrules.nwod.options import NwodOptions
from pyrules.nwod.sheet import Gear, NwodSheet
from pyrules.nwod.turn import Turn
from pyrules.nwod.wounds import Damage

DOWN = frozenset({"unconscious", "dying", "torpor", "dead"})
HELPLESS = DOWN | {"immobilised"}
_CANNOT_ACT = HELPLESS | {"stunned", "surprised"}


class Character(Creature[NwodSheet]):
    sheet_model = NwodSheet
    world: "Night"

    @property
    def turn(self) -> Turn:
        """Outside a fight there are no rounds, and nothing outlasts the action."""
        return self.recall(Turn) if self.world.round else self._passing_turn

    @cached_property
    def _passing_turn(self) -> Turn:
        return Turn()

    @property
    def is_down(self) -> bool:
        return not DOWN.isdisjoint(self.statuses)

    @property
    def hindrances(self) -> list[str]:
        """The states that keep it from acting."""
        return sorted(
            _CANNOT_ACT & self.statuses | ({"surprised"} if self.turn.surprised else set())
        )

    @property
    def boxes(self) -> int:
        return traits.health(self.sheet)

    @property
    def marked(self) -> Damage:
        return wounds.fitted(self.boxes, self.sheet.wounds.as_damage())

    @property
    def wound_penalty(self) -> int:
        return wounds.penalty(self.boxes, self.marked) if self.world.plays("N3") else 0

    @property
    def defense(self) -> int:
        return traits.defense(self.sheet, self.world.options)

    @property
    def celerity(self) -> int:
        """Its dots, while the Discipline is active."""
        return self.sheet.celerity if self.turn.celerity and self.world.plays("N14") else 0

    @property
    def yards_a_turn(self) -> int:
        own = traits.speed(self.sheet, self.world.options) + self.wound_penalty
        return max(0, own) * (self.celerity + 1)

    @property
    def speed(self) -> float:
        stuck = self.hindrances or grapple_of(self)
        return 0 if stuck else self.world.grid.from_yards(self.yards_a_turn)

    @property
    def weapons(self) -> list[Gear]:
        return [item for item in self.sheet.items if item.is_weapon]

    @property
    def in_hand(self) -> list[Gear]:
        return [item for item in self.weapons if item.equipped]

    @property
    def behind_screen(self) -> bool:
        """Whether only the Storyteller sees its dice."""
        return storyteller_rolls(self.world)

    def outpaces(self, other: "Character") -> bool:
        """Whether both are in the fight, and it has the higher Initiative."""
        if not (combat := self.world.combat):
            return False
        mine, theirs = combat.place_of(self.id), combat.place_of(other.id)
        return mine is not None and theirs is not None and mine < theirs


Night: TypeAlias = World[Character, NwodOptions]


def storyteller_rolls(world: Night) -> bool:
    return world.plays("N5") and world.options.rolls == "storyteller"


class NwodAction(Action):
    section: ClassVar[str] = "nwod.section.fight"

    world: Night
    actor: Character

    def unable(self, *despite: str) -> Iterator[Text]:
        for state in self.actor.hindrances:
            if state not in despite:
                yield say("nwod.refusal.cannot_act", state=say(f"nwod.status.{state}"))

    def already_acted(self) -> Iterator[Text]:
        if self.actor.turn.acted and self.world.plays(turn.RULE):
            yield say("nwod.refusal.acted")

    def grappling(self) -> Iterator[Text]:
        if grapple_of(self.actor):
            yield say("nwod.refusal.grappling")

    def not_free_to_act(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.grappling()
        yield from self.already_acted()

    def no_fight(self) -> Iterator[Text]:
        if not self.world.round:
            yield say("nwod.refusal.no_fight")

    def out_of_reach(self, other: Character) -> Iterator[Text]:
        if not self.actor.is_next_to(other):
            distance = self.world.length(self.actor.distance_to(other))
            yield say("nwod.refusal.out_of_reach", who=other, distance=distance)

    def is_other(self, other: Character) -> bool:
        return other is not self.actor and "dead" not in other.statuses

    def nearest_foe(self) -> Character | None:
        foes = [c for c in self.actor.neighbours if self.is_other(c) and self.actor.is_enemy_of(c)]
        return min(foes, key=lambda foe: foe.is_down, default=None)


class NwodGmAction(SceneAction):
    section: ClassVar[str] = "nwod.section.storyteller"

    world: Night
