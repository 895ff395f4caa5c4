"""N8: what is in hand, and drawing or reloading it."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.engine import Ask, Memory, Option, Play, Step, Text, say
from pyrules.model import Id
from pyrules.nwod.celerity import MayQuicken
from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.sheet import Gear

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


def wielded(who: Character, weapon: str) -> Gear:
    return who.sheet.item(weapon) or Gear(id=BARE_HANDS, kind="unarmed", size=0, equipped=True)


def name_of(weapon: Gear) -> Text | str:
    return weapon.name or say(f"nwod.value.{weapon.kind}")


def option_for(weapon: Gear, refusal: Text | None = None) -> Option:
    note = None if weapon.equipped else say("nwod.draw.not_in_hand")
    if weapon.equipped and weapon.shoots and weapon.ammunition is not None:
        note = say("nwod.reload.rounds", rounds=weapon.ammunition)
    return Option(weapon.id, name_of(weapon), note, refusal)


class MayDraw(MayQuicken):
    """An action that may begin with drawing its weapon."""

    @property
    def draws_freely(self) -> bool:
        counted = self.world.round and self.world.plays("N8")
        return self.actor.sheet.quick_draw or not counted

    def too_slow_for(self, weapon: Gear) -> Text | None:
        ready = weapon.equipped or self.draws_freely or self.spare_dots
        return None if ready else say("nwod.draw.takes_action")

    def dots_after_drawing(self, weapon: Gear) -> int:
        return max(0, self.spare_dots - (not weapon.equipped and not self.draws_freely))

    def draw(self, weapon: Gear, *, keeping: bool = False) -> Iterator[Step]:
        if weapon.equipped:
            return
        how = "freely" if self.draws_freely else "quickly" if self.spare_dots else "slowly"
        self.actor.turn.dots_on_drawing += how == "quickly"
        self.actor.turn.acted |= how == "slowly"
        for other in self.actor.in_hand:
            other.equipped = keeping
        weapon.equipped = True
        rule = "N14" if how == "quickly" else "N8"
        yield Step(rule, f"nwod.draw.{how}", who=self.actor, weapon=name_of(weapon))


class Draw(MayDraw):
    """Draw a weapon, or pick one up."""

    id = "nwod.draw"
    button = "core.button.apply"

    weapon: Id
    keep_other: bool = False
    deny_defense: bool = False

    def _stowed(self) -> list[Gear]:
        return [item for item in at_hand(self.actor) if not item.equipped]

    def listed(self) -> bool:
        return bool(self._stowed())

    def ask_weapon(self) -> Ask:
        return Ask(options=[Option(item.id, name_of(item)) for item in self._stowed()])

    def ask_keep_other(self) -> Ask:
        return Ask(shown=bool(self.actor.in_hand), folded=True)

    def ask_deny_defense(self) -> Ask:
        return Ask(shown=self.world.viewer.gm and bool(self.world.round), folded=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from self.grappling()
        yield from self.lacks_vitae()
        if self.too_slow_for(wielded(self.actor, self.weapon)):
            yield from self.already_acted()

    def play(self) -> Play:
        yield from self.pay_vitae()
        yield from self.draw(wielded(self.actor, self.weapon), keeping=self.keep_other)
        if self.deny_defense:
            self.actor.turn.exposed = True
            yield Step("N8", "nwod.draw.exposed", who=self.actor)


class Reload(NwodAction):
    id = "nwod.reload"
    button = "core.button.apply"

    weapon: Id

    def _spent(self) -> list[Gear]:
        counted = [(gun, gun.ammunition) for gun in self.actor.in_hand if gun.shoots]
        return [gun for gun, left in counted if left is not None and left < (gun.capacity or 0)]

    def listed(self) -> bool:
        return bool(self._spent())

    def ask_weapon(self) -> Ask:
        return Ask(options=[*map(option_for, self._spent())], shown=len(self._spent()) > 1)

    def refusals(self) -> Iterator[Text]:
        return self.not_free_to_act()

    def play(self) -> Play:
        gun = wielded(self.actor, self.weapon)
        gun.ammunition, self.actor.turn.acted = gun.capacity, True
        yield Step(None, "nwod.reload.done", who=self.actor, weapon=name_of(gun), n=gun.capacity)
