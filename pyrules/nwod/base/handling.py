"""The small actions of a fight: drawing, reloading, lying down and getting up."""

from collections.abc import Iterator

from pyrules.engine import Ask, Option, Play, Step, Text
from pyrules.model import Id
from pyrules.nwod.base.actions import FightAction, NwodAction, spend_action
from pyrules.nwod.base.sheet import Gear
from pyrules.nwod.base.weapons import at_hand, draw, is_slow_to_draw, name_of, option_for, wielded


class Draw(FightAction):
    """Draw a weapon, or pick one up."""

    id = "nwod.draw"
    button = "core.button.apply"

    weapon: Id
    keep_other: bool = False

    def _stowed(self) -> list[Gear]:
        return [item for item in at_hand(self.actor) if not item.equipped]

    def listed(self) -> bool:
        return bool(self._stowed())

    def ask_weapon(self) -> Ask:
        return Ask(options=[Option(item.id, name_of(item)) for item in self._stowed()])

    def ask_keep_other(self) -> Ask:
        return Ask(shown=bool(self.actor.in_hand), folded=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.grappling()
        yield from self.cannot_pay()
        if is_slow_to_draw(self.actor, wielded(self.actor, self.weapon)):
            yield from self.already_acted()

    def play(self) -> Play:
        yield from self.pay()
        yield from draw(self.actor, wielded(self.actor, self.weapon), keeping=self.keep_other)


class Reload(NwodAction):
    id = "nwod.reload"
    button = "core.button.apply"

    weapon: Id

    def _spent(self) -> list[Gear]:
        counted = [(gun, gun.ammunition) for gun in self.actor.in_hand if gun.shoots]
        return [gun for gun, left in counted if left is not None and left < (gun.capacity or 0)]

    def listed(self) -> bool:
        return bool(self._spent())

    def suggested(self) -> bool:
        return not wielded(self.actor, self.weapon).is_loaded

    def ask_weapon(self) -> Ask:
        options = [option_for(self.actor, gun) for gun in self._spent()]
        return Ask(options, shown=len(options) > 1)

    def refusals(self) -> Iterator[Text]:
        return self.not_free_to_act()

    def play(self) -> Play:
        gun = wielded(self.actor, self.weapon)
        gun.ammunition = gun.capacity
        yield Step(None, "nwod.reload.done", who=self.actor, weapon=name_of(gun), n=gun.capacity)
        yield from spend_action(self.actor)


class LieDown(NwodAction):
    id = "nwod.lie_down"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return "prone" not in self.actor.statuses

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.grappling()

    def play(self) -> Play:
        self.actor.statuses.add("prone")
        yield Step(None, "nwod.lie_down.done", who=self.actor)


class StandUp(NwodAction):
    """Get up. This takes the action, and in a grapple it needs Break free first."""

    id = "nwod.stand_up"
    section = "nwod.section.state"

    def listed(self) -> bool:
        return "prone" in self.actor.statuses

    def suggested(self) -> bool:
        return True

    def refusals(self) -> Iterator[Text]:
        return self.not_free_to_act()

    def play(self) -> Play:
        self.actor.statuses.discard("prone")
        yield Step(None, "nwod.stand_up.done", who=self.actor)
        yield from spend_action(self.actor)
