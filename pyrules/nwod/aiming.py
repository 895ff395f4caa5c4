"""N14: aiming, and what spoils it."""

from collections.abc import Iterator

from pydantic import Field

from pyrules.engine import Ask, Memory, Option, Play, Step, Text, choose, say
from pyrules.model import Id, Whole
from pyrules.nwod.character import Character, NwodAction
from pyrules.nwod.intent import declared_target, seen_by_viewer
from pyrules.nwod.weapons import MayDraw, at_hand, option_for, wielded

MAX_AIM = 3


class Aim(Memory):
    key = "aim"

    at: Id | None = None
    banked: Whole = Field(default=0, ge=0, le=MAX_AIM)
    unguarded: bool = False
    """It has given up Defense to keep the aim."""


def aim_bonus(banked: int, dots: int, *, rests: bool) -> int:
    """`rests` is a round that goes wholly on aiming."""
    return min(MAX_AIM, banked + dots + rests)


def is_aiming(who: Character) -> bool:
    if target := who.world.find(who.recall(Aim).at):
        target.involved = True
    return who.world.plays("N14") and target is not None


def banked_at(who: Character, target: Character) -> int:
    aim = who.recall(Aim)
    return aim.banked if aim.at == target.id and who.world.plays("N14") else 0


def take_aim(who: Character, target: Character) -> Aim:
    """A new target starts it again."""
    aim = who.recall(Aim)
    aim.at, aim.banked = target.id, banked_at(who, target)
    return aim


def likely_target(action: NwodAction) -> Character | None:
    who = action.actor
    aimed_at = seen_by_viewer(who, who.recall(Aim).at)
    living = aimed_at if aimed_at and action.is_other(aimed_at) else None
    return declared_target(who) or living or action.nearest_foe()


def disturb(attacker: Character, aimer: Character) -> Play:
    """An attack from higher Initiative costs the aimer either the aim or Defense."""
    if not is_aiming(aimer) or aimer.recall(Aim).unguarded or not attacker.outpaces(aimer):
        return
    options = [
        Option(kept, say(f"nwod.aim.{kept}"), say(f"nwod.aim.{kept}_note"))
        for kept in ("keep_aim", "keep_defense")
    ]
    question = say("nwod.aim.question", who=aimer, attacker=attacker)
    if (yield from choose(aimer, "aim", question, options)) == "keep_aim":
        aimer.recall(Aim).unguarded = True
        yield Step("N14", "nwod.aim.kept", who=aimer)
    else:
        aimer.forget(Aim)
        aimer.turn.aim_spoiled = True
        yield Step("N14", "nwod.aim.spoiled", who=aimer)


class TakeAim(MayDraw):
    """A round of aiming without firing."""

    id = "nwod.aim"
    rule = "N14"
    button = "nwod.aim.name"

    target: Character
    weapon: Id

    def listed(self) -> bool:
        return any(item.shoots for item in at_hand(self.actor))

    def ask_target(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=likely_target(self), empty=nobody)

    def ask_weapon(self) -> Ask:
        guns = [option_for(g, self.too_slow_for(g)) for g in at_hand(self.actor) if g.shoots]
        return Ask(options=guns, shown=len(guns) > 1)

    def _bonus(self) -> int:
        dots = self.dots_after_drawing(wielded(self.actor, self.weapon))
        return aim_bonus(banked_at(self.actor, self.target), dots, rests=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.not_free_to_act()
        yield from self.lacks_vitae()
        if self.actor.turn.aim_spoiled:
            yield say("nwod.aim.too_late")

    def preview(self) -> Iterator[Step]:
        yield Step("N14", "nwod.aim.held", who=self.actor, target=self.target, bonus=self._bonus())

    def play(self) -> Play:
        bonus = self._bonus()
        yield from self.pay_vitae()
        yield from self.draw(wielded(self.actor, self.weapon))
        take_aim(self.actor, self.target).banked = bonus
        self.actor.turn.acted = self.actor.turn.aimed = True
        yield Step("N14", "nwod.aim.held", who=self.actor, target=self.target, bonus=bonus)


class StopAiming(NwodAction):
    id = "nwod.stop_aiming"
    rule = "N14"

    def listed(self) -> bool:
        return is_aiming(self.actor)

    def play(self) -> Play:
        self.actor.forget(Aim)
        yield Step("N14", "nwod.stop_aiming.done", who=self.actor)
