"""Initiative, rolled once a fight."""

from collections.abc import Iterable, Sequence

from pyrules.engine import (
    Ask,
    Asking,
    Combat,
    Combatant,
    Die,
    Play,
    Step,
    roll,
    say,
)
from pyrules.nwod.base.actions import NwodGmAction
from pyrules.nwod.base.character import Character, NwodWorld, initiative_of
from pyrules.nwod.base.order import phase_of, rank
from pyrules.nwod.base.pools import storyteller_rolls, sum_in_words
from pyrules.nwod.base.rounds import OrderSet, begin_round
from pyrules.nwod.base.throw import D10

# A tracker sorts by one number, so the trait that breaks a tie goes in its hundredths.
_TRAIT, _LAST_RESORT = 0.01, 0.0001


def yet_to_roll(world: NwodWorld, creatures: Iterable[Character]) -> list[Character]:
    order = world.combat.order if world.combat else ()
    rolled = {each.token for each in order if each.initiative is not None}
    return [who for who in creatures if who.id not in rolled]


def _roll_for(who: Character) -> Asking[float]:
    trait = initiative_of(who).lasting
    weapon = min((item.initiative for item in who.in_hand), default=0)
    (face,) = yield from roll(who, "initiative", say("core.initiative"), 1, D10)
    added = [trait, *filter(None, (weapon, who.sheet.initiative_bonus))]
    total = face + sum(added)
    secret = who.token.hidden or storyteller_rolls(who.world)
    yield Step(
        None,
        "nwod.initiative.rolled",
        dice=[Die(face)],
        secret=secret,
        who=who,
        sum=sum_in_words(face, added),
        total=total,
    )
    return total + trait * _TRAIT


def join_fight(world: NwodWorld, creatures: Sequence[Character]) -> Asking[Combat]:
    """Roll for these, and put them in the order of this fight or of a new one."""
    combat = world.combat
    combatants = {each.token: each for each in combat.order} if combat else {}
    for who in creatures:
        combatants.pop(who.id, None)
    for who in creatures:
        number = round((yield from _roll_for(who)), 6)
        while any(each.initiative == number for each in combatants.values()):
            number = round(number + _LAST_RESORT, 6)
        combatants[who.id] = Combatant(token=who.id, initiative=number)
    if combat and combat.round:
        phase_of(world, combat)
        combat.order = [*combatants.values()]
        rank(combat)
        yield from world.after(OrderSet([*creatures]))
    else:
        combat = world.begin_fight([*combatants.values()])
        rank(combat)
    seen = (world.find(each.token) for each in combat.order)
    order = [who for who in seen if who and not who.token.hidden]
    yield Step(None, "nwod.initiative.order", tone="result", order=order)
    return combat


class Gathering(NwodGmAction):
    """An action for everyone selected, or else for everyone who has yet to roll."""

    button = "core.button.roll"

    creatures: list[Character]

    def ask_creatures(self) -> Ask:
        living = [who for who in self.world.creatures() if not who.is_down]
        waiting = yet_to_roll(self.world, living)
        return Ask(among=lambda who: not who.is_dead, default=waiting or living)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def is_under_way(self) -> bool:
        """Whether anyone has rolled. A host's own tracker may begin its rounds before that."""
        order = self.world.combat.order if self.world.combat and self.world.round else ()
        return any(each.initiative is not None for each in order)


class RollInitiative(Gathering):
    """Begins a fight, brings newcomers in, or recounts for those who are in it."""

    id = "nwod.initiative"
    menu_order = 1

    def play(self) -> Play:
        under_way = self.is_under_way()
        combat = yield from join_fight(self.world, self.creatures)
        if not under_way:
            yield from begin_round(self.world, combat)


class RollInitiativeFromTracker(RollInitiative):
    id = "nwod.tracker_initiative"
    place = "tracker"

    def listed(self) -> bool:
        return any(self.world.creatures())
