"""A heavy blow to a mortal's head calls for Stamina to stay conscious."""

from pyrules.engine import Play, Step
from pyrules.nwod.base.attack import AttackHit
from pyrules.nwod.base.health import BlowLanded, stay_conscious
from pyrules.nwod.base.locations import HEAD
from pyrules.nwod.rules.knockout_stake_shield.switch import KnockoutOptions, rule

_HEAVY = 5


@rule.on(AttackHit)
def weigh_the_blow(landed: AttackHit) -> None:
    hit, blow = landed.hit, landed.blow
    by_damage = landed.world.options_of(KnockoutOptions).knockout == "damage"
    force = blow.damage.as_damage().total if by_damage else landed.successes
    struck = not landed.attack.weapon.shoots and not hit.of_kind("stopped")
    blow.knockout = (
        struck and hit.location in HEAD and force >= _HEAVY and not hit.victim.sheet.vampire
    )


@rule.on(BlowLanded)
def roll_stamina(landed: BlowLanded) -> Play:
    if landed.blow.knockout and not landed.victim.is_down:
        yield Step(rule, "nwod.apply.knockout", who=landed.victim)
        yield from stay_conscious(landed.victim, "knockout", rule.id)
