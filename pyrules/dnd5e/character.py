"""A 5e creature, and what every 5e action has in common."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self, TypeAlias

from pydantic import Field

from pyrules.dnd5e.geometry.flanking import CANNOT_ACT
from pyrules.dnd5e.options import DndOptions
from pyrules.dnd5e.sheet import SIZES, DndSheet, Gear
from pyrules.engine import Action, Ask, Creature, Memory, SceneAction, Text, World, say
from pyrules.model import Id

_CANNOT_MOVE = CANNOT_ACT - {"incapacitated"} | {"grappled", "restrained"}
_SIZES_TO_SLIP_PAST = 2


class MayPass(Memory):
    """The enemies whose space a creature has won the right to cross, once, this turn."""

    key = "may_pass"
    lasts = "turn"

    through: list[Id] = Field(default_factory=list)


class Character(Creature[DndSheet]):
    sheet_model = DndSheet
    world: "Battle"

    @property
    def can_act(self) -> bool:
        return CANNOT_ACT.isdisjoint(self.statuses)

    @property
    def is_standing(self) -> bool:
        return self.sheet.hp > 0 and "dead" not in self.statuses

    @property
    def speed(self) -> float:
        if _CANNOT_MOVE & self.statuses:
            return 0
        return self.world.grid.from_feet(self.sheet.speed)

    @property
    def in_hand(self) -> list[Gear]:
        held = (item for item in self.sheet.items if item.equipped and item.quantity)
        return [item for item in held if item.kind != "ammunition"]

    def sizes_over(self, other: "Character") -> int:
        """How many sizes larger it is; negative if smaller."""
        return SIZES.index(self.sheet.size) - SIZES.index(other.sheet.size)

    def is_slowed_by(self, other: Self) -> bool:
        return "dead" not in other.statuses

    def is_stopped_by(self, other: Self) -> bool:
        return (
            self.is_enemy_of(other)
            and other.can_act
            and abs(self.sizes_over(other)) < _SIZES_TO_SLIP_PAST
            and other.id not in self.recall(MayPass).through
        )

    def crossed(self, others: Sequence[Self]) -> None:
        permits, passed = self.recall(MayPass), {other.id for other in others}
        permits.through = [enemy for enemy in permits.through if enemy not in passed]


Battle: TypeAlias = World[Character, DndOptions]


class DndAction(Action):
    section: ClassVar[str] = "dnd5e.section.fight"

    world: Battle
    actor: Character

    def unable(self) -> Iterator[Text]:
        if not self.actor.can_act:
            yield say("dnd5e.refusal.incapacitated")

    def out_of_reach(self, other: Character, feet: float) -> Iterator[Text]:
        if not self.actor.reaches(other, self.world.grid.from_feet(feet)):
            distance = self.world.length(self.actor.distance_to(other))
            yield say("dnd5e.refusal.out_of_reach", who=other, distance=distance)

    def is_foe(self, other: Character) -> bool:
        return self.actor.is_enemy_of(other) and "dead" not in other.statuses

    def any_foe(self) -> Ask:
        return Ask(among=self.is_foe, empty=say("dnd5e.refusal.no_enemy"))


class DndGmAction(SceneAction):
    world: Battle
