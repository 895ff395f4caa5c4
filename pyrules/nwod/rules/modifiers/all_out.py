"""An all-out attack adds two dice, and gives up Defense for the round."""

from collections.abc import Iterator

from pyrules.engine import Ask, Badge, Fields, Text, say
from pyrules.nwod.base.actions import Affording, Committed
from pyrules.nwod.base.attack import Attacking
from pyrules.nwod.base.character import Character, NwodWorld
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.pools import reason
from pyrules.nwod.base.rolling import Effort
from pyrules.nwod.base.rounds import Declared, Planning
from pyrules.nwod.base.turn import Turn
from pyrules.nwod.base.weapon_attack import WeaponAttack
from pyrules.nwod.rules.modifiers.switch import rule

_DICE = 2


def _too_late(who: Character) -> Text | None:
    used = who.turn.attackers and not who.turn.all_out
    return say("nwod.attack.defense_used") if used else None


@rule.fields(Attacking, order=5)
class AllOut(Fields):
    all_out: bool = False

    def ask_all_out(self) -> Ask:
        armed = isinstance(self.action, WeaponAttack)
        possible = not armed or self.action.style == "strike"
        default = possible and self.action.actor.turn.all_out
        return Ask(shown=possible, default=default, folded=not armed)


@rule.on(Affording)
def not_once_defense_is_used(asked: Affording) -> None:
    if AllOut.of(asked.world).all_out and (refusal := _too_late(asked.action.actor)):
        asked.refuse(refusal)


@rule.on(Effort)
def add_dice(effort: Effort) -> None:
    if AllOut.of(effort.world).all_out:
        effort.add_dice(_DICE, reason("all_out"))


@rule.on(Committed)
def go_all_out(committed: Committed) -> None:
    if AllOut.of(committed.world).all_out:
        committed.action.actor.turn.all_out = True


@rule.on(Planning)
def allow_declaring_it(planning: Planning) -> None:
    planning.allow("all_out", _too_late(planning.character))


@rule.on(Declared)
def count_from_the_intention(declared: Declared) -> None:
    declared.character.turn.all_out = declared.plan == "all_out"


@rule.on(BeforeDefense)
def lose_defense(defense: BeforeDefense) -> None:
    if defense.defender.turn.all_out:
        defense.deny(say("nwod.defense.why.all_out"))


@rule.marks
def badges(world: NwodWorld) -> Iterator[Badge]:
    for who in world.remembering(Turn):
        if who.turn.all_out:
            yield Badge(say("nwod.value.all_out"), who, "⚔")
