"""Willpower, one point a turn: three dice on a roll, or +2 to resist another's."""

from collections.abc import Iterator

from pyrules.engine import Ask, Fields, Play, Step, Text, say
from pyrules.nwod.base.actions import Affording, Committed, NwodAction
from pyrules.nwod.base.attack import Attacking, AttackRolled, BeforeAttack
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.pools import BeforeRoll, reason
from pyrules.nwod.base.rolling import Effort, Rolling
from pyrules.nwod.base.turn import Resistance
from pyrules.nwod.rules.modifiers.switch import rule

_HEROIC_EFFORT = 3
_RESISTANCE = 2


def _cannot_spend(who: Character) -> Iterator[Text]:
    if not who.sheet.willpower:
        yield say("nwod.willpower.none", who=who)
    elif who.turn.willpower:
        yield say("nwod.willpower.once", who=who)


def _spend(who: Character) -> Step:
    who.sheet.willpower = max(0, who.sheet.willpower - 1)
    who.turn.willpower, who.turn.braced = True, "no_willpower"
    return Step(rule, "nwod.willpower.spent", secret=who, who=who, left=who.sheet.willpower)


@rule.fields(Rolling, order=6)
class Willpower(Fields):
    willpower_dice: bool = False
    opponent_willpower: bool = False

    def _opponent(self) -> Character | None:
        opponent: Character | None = self.action.rival() or self.action.resister()
        return opponent

    def ask_opponent_willpower(self) -> Ask:
        opponent = self._opponent()
        return Ask(shown=bool(opponent and opponent.world.viewer.controls(opponent.token)))

    @property
    def spenders(self) -> Iterator[Character]:
        if self.willpower_dice:
            yield self.action.actor
        if self.opponent_willpower and (opponent := self._opponent()):
            yield opponent


@rule.on(Affording)
def need_a_point(asked: Affording) -> None:
    for who in Willpower.of(asked.world).spenders:
        for refusal in _cannot_spend(who):
            asked.refuse(refusal)


@rule.on(Committed)
def spend_it(committed: Committed) -> Iterator[Step]:
    return map(_spend, Willpower.of(committed.world).spenders)


@rule.on(Effort)
def add_dice(effort: Effort) -> None:
    """Add the dice that Willpower buys. Of several rolls, it helps only the first."""
    form = Willpower.of(effort.world)
    if effort.first and effort.character in form.spenders:
        effort.add_dice(_HEROIC_EFFORT, reason("willpower"))
    if effort.is_actors and form.opponent_willpower and effort.action.resister():
        effort.add_dice(-_RESISTANCE, reason("their_willpower"))


def _braced_for(who: Character) -> Resistance:
    return "no_willpower" if any(_cannot_spend(who)) else who.turn.braced


@rule.fields(Attacking, order=31)
class TargetsWillpower(Fields):
    resists: Resistance = "no_willpower"

    def ask_resists(self) -> Ask:
        target = self.action.target
        theirs = target.world.viewer.controls(target.token)
        return Ask(default=_braced_for(target), shown=theirs, folded=True)


def _resistance_of(who: Character) -> Resistance:
    form = TargetsWillpower.of(who.world)
    return form.resists if form.action and form.action.target is who else _braced_for(who)


def _is_resisted(attack: BeforeAttack) -> bool:
    resistance = _resistance_of(attack.target)
    if resistance == "on_dodge":
        return attack.dodge is not None
    return resistance == "on_defense" and attack.meets_defense


@rule.on(BeforeRoll)
def add_to_the_dodge(roll: BeforeRoll) -> None:
    if roll.is_dodge and _resistance_of(roll.character) == "on_dodge":
        roll.add_dice(_HEROIC_EFFORT, reason("willpower"))


@rule.on(BeforeAttack, order=10)
def add_to_defense(attack: BeforeAttack) -> None:
    if not _is_resisted(attack):
        return
    if _resistance_of(attack.target) == "on_defense":
        attack.add_dice(-_RESISTANCE, reason("their_willpower"))
    for refusal in _cannot_spend(attack.target):
        attack.refuse(refusal)


@rule.on(AttackRolled, order=-10)
def spend_the_targets(rolled: AttackRolled) -> Iterator[Step]:
    if _is_resisted(rolled.attack):
        yield _spend(rolled.attack.target)


@rule.action
class Brace(NwodAction):
    """Set this turn's Willpower aside for the next attack, so that nobody need be asked."""

    id = "nwod.brace"
    button = "core.button.apply"

    on_dodge: bool = False

    def listed(self) -> bool:
        return bool(self.world.round) and self.actor.turn.braced == "no_willpower"

    def ask_on_dodge(self) -> Ask:
        return Ask(shown=self.actor.turn.dodging, default=self.actor.turn.dodging)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from _cannot_spend(self.actor)

    def play(self) -> Play:
        braced = self.actor.turn.braced = "on_dodge" if self.on_dodge else "on_defense"
        yield Step(rule, f"nwod.brace.{braced}", secret=self.actor, who=self.actor)
