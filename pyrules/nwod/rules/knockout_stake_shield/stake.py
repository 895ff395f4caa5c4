"""Five points from wood through the heart immobilise a vampire."""

from collections.abc import Iterator

from pyrules.nwod.rules.knockout_stake_shield.switch import rule
from pyrules.packs import Step, note_set, say
from pyrules.packs.nwod import AttackHit, AttackLanded, AttackPreview, Character, Gear

_POINTS = 5


def _can_stake(weapon: Gear | None, victim: Character) -> bool:
    pointed = weapon and weapon.wooden and weapon.kind in {"blade", "bow"}
    return bool(pointed) and victim.sheet.vampire


@rule.on(AttackPreview, part="stake")
def show_the_odds(preview: AttackPreview) -> None:
    attack = preview.attack
    if _can_stake(attack.weapon, attack.victim) and (
        odds := preview.needed_to_deal(_POINTS, "heart")
    ):
        preview.note(say("nwod.attack.to_stake", successes=odds[0], chance=odds[1]))


@rule.on(AttackHit, part="stake")
def pierce_the_heart(blow: AttackHit) -> None:
    hit = blow.hit
    if (
        _can_stake(hit.weapon, hit.victim)
        and hit.location == "heart"
        and blow.damage.total >= _POINTS
    ):
        blow.add_effect("staked")


@rule.on(AttackLanded)
def immobilise(landed: AttackLanded) -> Iterator[Step]:
    who = landed.creature
    if "staked" in landed.effects and "dead" not in who.statuses:
        who.statuses.add("immobilised")
        who.sheet.staked = True
        note_set(who, "staked")
        yield Step(rule, "nwod.apply.staked", tone="result", who=who)
