"""Five points from wood through the heart immobilise a vampire."""

from collections.abc import Iterator

from pyrules.engine import Step, say
from pyrules.nwod.base.attack import AttackHit, BeforeAttack
from pyrules.nwod.base.damage import outcome, working
from pyrules.nwod.base.health import BlowLanded
from pyrules.nwod.base.strike import StrikePreview
from pyrules.nwod.rules.knockout_stake_shield.switch import rule

_POINTS = 5
_MOST_SUCCESSES = 400


def _can_stake(attack: BeforeAttack) -> bool:
    pointed = attack.weapon.wooden and attack.weapon.kind in {"blade", "bow"}
    return pointed and attack.victim.sheet.vampire


@rule.on(StrikePreview)
def show_the_odds(preview: StrikePreview) -> None:
    strike = preview.strike
    if not _can_stake(strike.attack) or (hit := strike.hit_at("heart")).of_kind("stopped"):
        return
    for needed in range(1, _MOST_SUCCESSES):
        if outcome(working(hit, needed)).total >= _POINTS:
            chance = strike.chance_at("heart", needed)
            preview.note(say("nwod.attack.to_stake", successes=needed, chance=chance))
            return


@rule.on(AttackHit)
def pierce_the_heart(landed: AttackHit) -> None:
    deep = landed.blow.damage.as_damage().total >= _POINTS
    landed.blow.staked = _can_stake(landed.attack) and landed.hit.location == "heart" and deep


@rule.on(BlowLanded)
def immobilise(landed: BlowLanded) -> Iterator[Step]:
    if landed.blow.staked and "dead" not in landed.victim.statuses:
        landed.victim.statuses.add("immobilised")
        yield Step(rule, "nwod.apply.staked", tone="result", who=landed.victim)
