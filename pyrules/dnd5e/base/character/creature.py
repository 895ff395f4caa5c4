"""A 5e creature, with its worked-out values and its turn."""

from typing import Any, ClassVar, Literal, TypeAlias

from pydantic import Field

from pyrules.dnd5e.base.character.equipment import Equipment
from pyrules.dnd5e.base.character.position import Position
from pyrules.dnd5e.geometry.conditions import CANNOT_ACT
from pyrules.dnd5e.sheet import DndSheet, Gear
from pyrules.dnd5e.terms import Count
from pyrules.engine import Asking, Memory, World
from pyrules.engine.modified import least_of, with_changes
from pyrules.model import Id
from pyrules.options import Options

Cost = Literal["action", "bonus_action", "attack", "reaction"]
"""An `"action"`, a `"bonus_action"`, a `"reaction"`, or one `"attack"` of the Attack action."""

_CANNOT_MOVE = CANNOT_ACT - {"incapacitated"} | {"grappled", "restrained"}
_HALVES_SPEED, _STOPS_MOVEMENT = 2, 5
"""Levels of Exhaustion."""


class ThisTurn(Memory):
    """What a creature has done since its turn began."""

    key = "this_turn"
    lasts = "own_turn"
    records_the_turn = True

    attacked_with: list[Id] = Field(default_factory=list)
    """The weapon of each attack that the creature has made on its own turn."""
    dashes: Count = 0
    disengaged: bool = False
    saved_against_death: bool = False
    reacted: bool = False


class Character(Position, Equipment):
    """A creature in D&D: a player's character or a monster."""

    sheet_model = DndSheet
    peeked_at = ("character", "creature_type")
    visible = ("size", "character")
    visible_of_items = ("id", "name", "kind", "equipped", "two_handed", "reach", "natural")
    modifiable = ("speed", "ac", "initiative", "attunement")
    world: "DndWorld"

    # Whether pyrules keeps the sheet's level, Hit Dice, hands and weapon bonuses up to date.
    keeps_its_own_figures: ClassVar[bool] = True

    @property
    def suffers_at_zero(self) -> bool:
        # Whether damage at 0 HP can fail a death save, or kill outright.
        return not self.sheet.in_another_form

    def record_of(self, item: Gear) -> Asking[str | None]:
        # The record from which a game system can create one of the creature's items again.
        yield from ()
        return None

    def own_resisting(self, damage: dict[str, int], source: Any) -> Asking[int | None]:
        # The points that a game system lets through; None if pyrules counts the resistances.
        yield from ()
        return None

    def own_damage_roll(self, planned: Any) -> Asking[list[Any] | None]:
        # The parts of a `DamageRoll` as a game system rolls them; None if pyrules asks for dice.
        yield from ()
        return None

    @property
    def ac(self) -> int:
        """The creature's Armour Class without cover, with what rules have changed."""
        return self.modified("ac", self.sheet.ac)

    @property
    def initiative(self) -> int:
        """The creature's bonus to initiative, with what rules have changed."""
        return self.modified("initiative", self.sheet.abilities.dexterity + self.sheet.initiative)

    @property
    def attunement(self) -> int:
        """How many items the creature may be attuned to, with what rules have changed."""
        return self.modified("attunement", self.sheet.attunement)

    @property
    def tiebreak(self) -> float:
        return self.sheet.abilities.dexterity

    @property
    def has_reaction(self) -> bool:
        """Whether the creature can act, and has taken no reaction since its turn began."""
        return self.can_act and not self.is_surprised and not self.recall(ThisTurn).reacted

    @property
    def has_disengaged(self) -> bool:
        """Whether the creature has taken the Disengage action, and its turn is not yet over."""
        return self.has_the_turn and self.recall(ThisTurn).disengaged

    @property
    def has_inspiration(self) -> bool:
        """Whether the creature has Inspiration. Set `sheet.inspiration` to give or spend it."""
        return self.sheet.inspiration

    @property
    def has_the_turn(self) -> bool:
        """Whether a fight is on, and it is this creature's turn."""
        combat = self.world.combat
        return bool(combat and combat.round and combat.current == self.id)

    @property
    def is_still_to_act(self) -> bool:
        """Whether the creature is alive, and its turn has yet to come in this round."""
        combat = self.world.combat
        is_waiting = bool(combat and combat.turn_of(self.id) in {"waiting", "paused"})
        return is_waiting and "dead" not in self.statuses

    @property
    def speed(self) -> float:
        """How far the creature can move this turn, dashing or crawling, in the grid's units."""
        distance = self.speed_on_its_feet * (1 + self.recall(ThisTurn).dashes)
        return max(distance / 2, self._least_speed) if "prone" in self.statuses else distance

    @property
    def _least_speed(self) -> float:
        return self.world.grid.from_feet(max(0, least_of(self.changes_to("speed"), 0)))

    @property
    def speed_on_its_feet(self) -> float:
        """The speed for the present way of moving, or else the fastest, in the grid's units."""
        exhaustion = self._exhaustion_to_count
        is_held = _CANNOT_MOVE & self.statuses or self.is_surprised
        if is_held or self.is_down or exhaustion >= _STOPS_MOVEMENT:
            return self._least_speed
        speeds, way = {"walk": self.sheet.speed, **dict(self.sheet.speeds)}, self.token.movement
        on_foot = self.sheet.speed if way in {"swim", "climb"} else 0
        feet = speeds.get(way or "") or on_foot or max(speeds.values())
        if changes := self.changes_to("speed"):
            feet = max(0, with_changes(int(feet), changes))
        distance = self.world.grid.from_feet(feet)
        return max(distance / 2, self._least_speed) if exhaustion >= _HALVES_SPEED else distance

    @property
    def is_surprised(self) -> bool:
        """Whether surprise is costing the creature its first turn."""
        return "surprised" in self.statuses and self.world.round > 0


DndWorld: TypeAlias = World[Character, Options]
"""The type of `event.world`: a `World` whose creatures are each a `Character`."""
