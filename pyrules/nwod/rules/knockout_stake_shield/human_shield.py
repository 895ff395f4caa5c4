"""A human shield takes the shot, and its holder takes what passes through."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules.engine import Badge, Memory, Step, say
from pyrules.model import Id
from pyrules.nwod.base.attack import AttackHit, AttackRolled, BeforeAttack, GrappleMoves
from pyrules.nwod.base.character import Character, NwodWorld
from pyrules.nwod.base.damage import Stage, amount, outcome, steps, through
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.health import Blow, taken
from pyrules.nwod.rules.knockout_stake_shield.switch import rule


class Shielded(Memory):
    """It has taken cover behind its opponent."""

    key = "human_shield"
    lasts = "round"

    behind: Id | None = None


def _shield_of(holder: Character) -> Character | None:
    behind = holder.recall(Shielded).behind
    return next((c for c in holder.grappling_with if c.id == behind), None) if behind else None


@rule.on(GrappleMoves)
def offer_the_move(moves: GrappleMoves) -> None:
    mover, opponent = moves.mover, moves.opponent

    def take_cover() -> Iterator[Step]:
        opponent.forget(Shielded)
        mover.recall(Shielded).behind = opponent.id
        yield Step(rule, "nwod.move.take_cover.done", tone="result", who=mover, opponent=opponent)

    moves.offer("take_cover", take_cover, locked="done" if _shield_of(mover) else None)


@rule.on(AttackRolled)
def a_new_grapple_starts_without_it(rolled: AttackRolled) -> None:
    if rolled.attack.style == "grapple":
        for who in (rolled.attack.attacker, rolled.attack.target):
            if not who.grappling_with:
                who.forget(Shielded)


@rule.on(BeforeDefense)
def neither_has_defense(defense: BeforeDefense) -> None:
    who = defense.defender
    if _shield_of(who) or any(_shield_of(other) is who for other in who.grappling_with):
        defense.deny(say("nwod.defense.why.shield"))


@rule.on(BeforeAttack, order=-20)
def take_the_shot(attack: BeforeAttack) -> None:
    shield = _shield_of(attack.target) if attack.ranged else None
    if shield and shield is not attack.attacker:
        attack.modify("victim", shield)
        attack.note(say("nwod.attack.shielded", who=attack.target, shield=shield))


@rule.on(AttackHit, order=10)
def pass_through(landed: AttackHit) -> Iterator[Step]:
    """Deal the holder an unaimed hit: the amount, less the shield's Stamina and armour."""
    shield, holder = landed.hit.victim, landed.attack.target
    if shield is holder:
        return
    onward = landed.world.before(replace(landed.hit, victim=holder, location="unaimed"))
    dealt = outcome(amount(onward, landed.successes))
    dealt = outcome([*through(onward, dealt, "shelter")], dealt)
    stamina = shield.sheet.attributes.stamina
    slowed = dealt.less(stamina, aggravated_too=True)
    sentence = say("nwod.damage.shield", amount=dealt, stamina=stamina)
    stages = [Stage(rule.id, sentence, slowed, private=True), *through(landed.hit, slowed, "armor")]
    passed = outcome(stages)
    yield from steps([*stages, Stage(rule.id, say("nwod.damage.passed"), passed)], shield)
    stages = [*through(onward, passed, "armor", "body")]
    yield from steps(stages, holder, passed)
    yield taken(holder, outcome(stages, passed), rule.id)
    landed.further.append(Blow.to(holder, outcome(stages, passed)))


@rule.marks
def badges(world: NwodWorld) -> Iterator[Badge]:
    for who in world.remembering(Shielded):
        if _shield_of(who):
            yield Badge(say("nwod.mark.shielded"), who, "▣")
