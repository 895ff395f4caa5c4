"""N5: declaring an intention."""

from collections.abc import Iterator
from typing import get_args

from pyrules.engine import Ask, Option, Play, Step, Text, say
from pyrules.model import Name
from pyrules.nwod.aiming import Aim, is_aiming, likely_target, take_aim
from pyrules.nwod.all_out import cannot_go_all_out
from pyrules.nwod.celerity import MayQuicken
from pyrules.nwod.character import Character
from pyrules.nwod.defense import start_dodging
from pyrules.nwod.holds import grapple_of
from pyrules.nwod.intent import Intent, Plan, intent_in_words
from pyrules.nwod.rounds import is_declaring, pass_turn
from pyrules.nwod.weapons import at_hand

_RULE_OF = {"dodge": "N7", "aim": "N14", "all_out": "N8", "grapple": "N15"}
_UNTARGETED = frozenset({"dodge", "something_else"})


class Declare(MayQuicken):
    """A dodge, an aim and an all-out attack count from now, against those who act earlier."""

    id = "nwod.declare"
    rule = "N5"
    button = "nwod.declare.button"

    intention: Plan
    target: Character | None = None
    words: Name = ""

    def listed(self) -> bool:
        return is_declaring(self.world)

    def _lock(self, plan: Plan) -> Text | None:
        if plan not in {"grapple", "something_else"} and grapple_of(self.actor):
            return say("nwod.refusal.grappling")
        if plan == "aim" and not any(item.shoots for item in at_hand(self.actor)):
            return say("nwod.declare.no_gun")
        return next(cannot_go_all_out(self.actor), None) if plan == "all_out" else None

    def ask_intention(self) -> Ask:
        plans = [plan for plan in get_args(Plan) if self.world.plays(_RULE_OF.get(plan))]
        return Ask(
            options=[Option(p, say(f"nwod.value.{p}"), refusal=self._lock(p)) for p in plans]
        )

    def ask_target(self) -> Ask:
        if self.intention in _UNTARGETED:
            return Ask(shown=False)
        grapple = grapple_of(self.actor)
        likely = grapple.opponent_of(self.actor) if grapple else likely_target(self)
        return Ask(among=self.is_other, default=likely)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable(*(["immobilised"] if grapple_of(self.actor) else []))
        yield from self.lacks_vitae()
        if not is_declaring(self.world):
            yield say("nwod.declare.too_late")

    def play(self) -> Play:
        who, combat = self.actor, self.world.combat
        self._commit()
        yield Step("N5", "nwod.declare.done", who=who, intention=intent_in_words(who))
        yield from self.pay_vitae()
        if combat and combat.current == who.id and is_declaring(self.world):
            yield from pass_turn(self.world, combat)

    def _commit(self) -> None:
        who, target, intent = self.actor, self.target, self.actor.recall(Intent)
        if who.turn.dodging:
            who.turn.dodging = who.turn.acted = False
        who.turn.all_out = self.intention == "all_out"
        intent.plan, intent.target = self.intention, target.id if target else None
        intent.words = self.words.strip()
        if self.intention == "dodge":
            start_dodging(who)
        elif self.intention == "aim" and target:
            take_aim(who, target)
        elif is_aiming(who) and (self.intention, intent.target) != ("attack", who.recall(Aim).at):
            who.forget(Aim)
