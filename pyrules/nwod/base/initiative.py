"""Initiative, rolled once a fight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pyrules.engine import Asking, Combatant, Die, Play, Step, Text, roll, say, signed
from pyrules.nwod.base.character import Character, NwodWorld, Shift
from pyrules.nwod.base.dice import sum_in_words
from pyrules.nwod.base.events import Open
from pyrules.nwod.base.order import Counted, phase_of, rank
from pyrules.nwod.base.rounds import begin_first_round
from pyrules.nwod.base.secrecy import MayBeSecret, kept_for, noting
from pyrules.nwod.base.throw import D10

# A tracker sorts by one number, so the tie-breaking trait goes in that number's hundredths.
_TRAIT, _LAST_RESORT = 0.01, 0.0001
_MOST_DICE = 10


@dataclass
class InitiativeRoll(MayBeSecret):
    """A character is about to roll Initiative. A refusal keeps the character out of the order."""

    then = "InitiativeRolled"

    creature: Character
    """Who rolls."""

    def add(self, points: int, label: Text | str | None = None) -> None:
        """Add to this roll's total, or take from it."""
        if points:
            self.modify("points", points, label)

    def set_dice(self, count: int, sides: int = D10) -> None:
        """Roll so many dice and add them up, in place of one d10."""
        if not (1 <= count <= _MOST_DICE and 2 <= sides <= 100):
            raise ValueError(f"Initiative takes 1 to {_MOST_DICE} dice of 2 to 100 sides")
        self.modify("dice", (count, sides))

    def take(self, face: int) -> None:
        """Use this number in place of rolling."""
        self.modify("taken", face)

    def _ask_dice(self, name: str) -> Asking[list[int]]:
        count, sides = self.latest("dice", (1, D10))
        return (yield from roll(self.creature, name, say("core.initiative"), count, sides))


@dataclass
class InitiativeRolled(Open):
    """A character has rolled Initiative, and has yet to be put in the order."""

    creature: Character
    """Who rolled."""
    roll: InitiativeRoll
    """The roll as it was announced beforehand."""
    faces: list[int]
    """The faces that count."""
    bonus: int
    """All that is added to the dice."""
    _secret: Character | bool
    _untold: list[Step] = field(default_factory=list)

    @property
    def total(self) -> int:
        """The character's Initiative in this fight."""
        return sum(self.faces) + self.bonus

    def reroll(self, keep: Literal["new", "higher", "lower"] = "new") -> Play:
        """Roll again, and keep the `"new"`, `"higher"` or `"lower"` roll."""
        new = yield from self.roll._ask_dice(f"initiative+{self.world.events.rule.id}")
        kept = {"new": new, "higher": max(self.faces, new, key=sum)}
        self.faces = (kept | {"lower": min(self.faces, new, key=sum)})[keep]
        yield self._changed(new, None if self.faces is new else "dropped")

    def add_die(self, sides: int = D10) -> Play:
        """Roll one more die, and add it."""
        name = f"initiative+{self.world.events.rule.id}"
        added = yield from roll(self.creature, name, self.world.events.rule.label, 1, sides)
        self.faces += added
        yield self._changed(added)

    def replace(self, face: int) -> None:
        """Use this number in place of the dice."""
        self.faces = [face]
        self._untold.append(self._changed([face]))

    def add(self, points: int) -> None:
        """Add to the total, or take from it."""
        self.bonus += points
        self._untold.append(self._changed([]))

    def keep_secret(self, blind: bool = False) -> None:
        """Show the roll only to the Storyteller and, unless `blind`, the character's owners."""
        self._secret = blind or self._secret is True or self.creature

    def _changed(self, faces: list[int], mark: Literal["dropped"] | None = None) -> Step:
        step = self._step("nwod.initiative.now", who=self.creature, total=self.total)
        step.dice = [Die(face, mark) for face in faces]
        return step

    def _subject(self) -> Character:
        return self.creature

    def check(self) -> None:
        if not isinstance(self.total, int) or abs(self.total) > 1000:
            raise ValueError("Initiative must come to a whole number from −1000 to 1000")

    def settle(self, working: list[Step]) -> Play:
        yield from (kept_for(self._secret, step) for step in working)
        yield from noting(working, self.creature.world.after(self))
        yield from self._untold
        for step in (*working, *self._untold):
            kept_for(self._secret, step)


def _roll_for(announced: InitiativeRoll) -> Asking[float]:
    who, taken = announced.creature, announced.of_kind("taken")
    trait = who.usual_initiative
    lasting = who.shifts("initiative", trait)
    shifts = [*lasting, *(Shift(m.rule, m.label, m.value) for m in announced.of_kind("points"))]
    weapon = min((item.initiative for item in who.in_hand), default=0)
    added = [trait, *filter(None, (weapon, who.sheet.initiative_bonus))]
    added += [each.points for each in shifts]
    faces = [taken[-1].value] if taken else (yield from announced._ask_dice("initiative"))
    secret = who.token.hidden or announced.by_storyteller or announced.secrecy(who)
    rolled = InitiativeRolled(who, announced, faces, sum(added), secret)
    working = [
        Step(rule, "nwod.initiative.shifted", why=why, who=who, points=signed(points))
        for rule, why, points in shifts
    ]
    summed = say(
        "nwod.initiative.rolled", who=who, sum=sum_in_words(sum(faces), added), total=rolled.total
    )
    working.append(Step.of(taken[-1].rule if taken else None, summed))
    working[-1].dice = [] if taken else [*map(Die, faces)]
    yield from rolled.settle(working)
    return rolled.total + trait * _TRAIT


def join_fight(world: NwodWorld, creatures: Sequence[Character]) -> Play:
    """Roll Initiative, and put these characters in the order of this fight or of a new one.

    A new fight then waits for `begin_first_round`. `roll_initiative` does both.
    """
    combat, numbers = world.combat, dict[Character, float]()
    for who in creatures:
        announced = world.before(InitiativeRoll(who))
        if refused := announced.of_kind("refusal"):
            told = say(
                "nwod.dice.refused", who=who, roll=say("core.initiative"), why=refused[0].label
            )
            yield kept_for(who.token.hidden, Step.of(refused[0].rule, told))
        else:
            numbers[who] = round((yield from _roll_for(announced)), 6)
    rolling = {who.id for who in numbers}
    world.given_initiative |= rolling
    order = [each for each in (combat.order if combat else ()) if each.token not in rolling]
    for who, number in numbers.items():
        while any(each.initiative == number for each in order):
            number = round(number + _LAST_RESORT, 6)  # noqa: PLW2901
        order.append(Combatant(token=who.id, initiative=number))
    if combat and combat.round:
        # Assigned again, so that the phase goes on if the card that began the fight is undone.
        phase_of(world, combat).at = combat.current
        combat.order = order
    else:
        combat = world.begin_fight(order)
    rank(combat)
    for who in numbers:
        world.recall(Counted).note(who)
    seen = (world.find(each.token) for each in combat.order)
    told_order = [who for who in seen if who and not who.token.hidden]
    yield Step(None, "nwod.initiative.order", tone="result", order=told_order)


def fight_is_under_way(world: NwodWorld) -> bool:
    """Whether anyone has rolled Initiative. Foundry's tracker can be in round 1 before that."""
    order = world.combat.order if world.combat and world.round else ()
    return any(each.initiative is not None for each in order)


def roll_initiative(creatures: Iterable[Character]) -> Play:
    """Roll or reroll Initiative for these characters, and begin a fight if none is under way."""
    if creatures := [*creatures]:
        world = creatures[0].world
        under_way = fight_is_under_way(world)
        yield from join_fight(world, creatures)
        if not under_way:
            yield from begin_first_round(world)
