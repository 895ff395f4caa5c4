"""Initiative, for a table with no tracker of its own."""

from functools import cached_property

from pyrules.dnd5e.base.character import Character, DndGmAction
from pyrules.dnd5e.base.checks import Check, make
from pyrules.engine import Ask, Combatant, Play, say


class RollInitiative(DndGmAction):
    """Begins a fight, or brings newcomers into the one that is on."""

    id = "dnd5e.initiative"
    place = "tracker"
    button = "core.button.roll"

    creatures: list[Character]

    @cached_property
    def fighting(self) -> set[str]:
        return {each.token for each in self.world.combat.order} if self.world.combat else set()

    def _outside(self, creature: Character) -> bool:
        return "dead" not in creature.statuses and creature.id not in self.fighting

    def listed(self) -> bool:
        return not self.world.system and any(map(self._outside, self.world.creatures()))

    def ask_creatures(self) -> Ask:
        return Ask(among=self._outside, default=[*filter(self._outside, self.world.creatures())])

    def play(self) -> Play:
        combat, rolled = self.world.combat, []
        for who in sorted(self.creatures, key=lambda each: -each.sheet.abilities.dexterity):
            label, bonus = say("core.initiative"), who.sheet.abilities.dexterity
            result = yield from make(
                Check(who, "initiative", "initiative", label, bonus).announced(), None
            )
            rolled.append(Combatant(token=who.id, initiative=result.total))
        order = {each.token: each for each in [*(combat.order if combat else ()), *rolled]}
        ranked = sorted(order.values(), key=lambda each: -(each.initiative or 0))
        if combat and combat.round:
            combat.order = ranked
        else:
            self.world.begin_fight(ranked)
