"""Dice pools: what goes into one, and rolling it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from pyrules.engine import After, Asking, Before, Die, Joined, Step, Text, roll, say, signed
from pyrules.engine.text import as_text
from pyrules.nwod.base import odds
from pyrules.nwod.base.character import Character, NwodWorld
from pyrules.nwod.base.throw import D10, MAX_POOL, Result, Throw
from pyrules.nwod.base.traits import dots_of, label_of

_BUNGLED_HELP = -4


class Modifier(NamedTuple):
    """Some dice in a pool, and where they come from."""

    why: Text
    """What the working calls them."""
    dice: int
    """How many; a penalty is negative."""


def modifier(why: str, dice: int, **details: object) -> Modifier:
    return Modifier(reason(why, **details), dice)


def reason(why: str, **details: object) -> Text:
    return say(f"nwod.modifier.{why}", **details)


class ChangesDice(Before):
    """Something that rules may add dice to."""

    def add_dice(self, dice: int, label: Text | str | None = None) -> None:
        """Add dice, or take them away. The working shows `label`, or else the rule's name."""
        if dice:
            self.modify("dice", dice, label)

    @property
    def dice(self) -> list[Modifier]:
        """The dice that rules have added so far."""
        return [Modifier(each.label, each.value) for each in self.of_kind("dice")]


class TakesNotes(Before):
    """Something that rules may add a line of working to."""

    def note(self, line: Step | Text | str) -> None:
        """Add a line to what the form or the card shows."""
        self.modify("note", line)

    @property
    def notes(self) -> list[Step]:
        """The lines that rules have added so far."""
        return [
            each.value if isinstance(each.value, Step) else Step.of(each.rule, as_text(each.value))
            for each in self.of_kind("note")
        ]


@dataclass
class BeforeRoll(ChangesDice):
    """A character's pool is being put together, for any kind of roll."""

    character: Character
    """Whose pool it is."""
    traits: Sequence[str]
    """The traits in it, such as `("wits", "composure")`."""
    wounds: bool = True
    """False for a roll that wounds do not hinder."""
    is_dodge: bool = False
    """Whether it is a dodge, which names no traits."""


@dataclass(frozen=True)
class Pool:
    """Someone's dice, with where each of them comes from."""

    who: Character
    """Whose dice they are."""
    traits: Sequence[Modifier]
    """The dice of its traits."""
    modifiers: Sequence[Modifier] = ()
    """Its bonuses and penalties."""
    again: int | None = D10
    """The lowest face that adds a die: 10, 9 or 8. None if none does."""
    rote: bool = False
    """Whether each failed die is rolled once more."""

    @classmethod
    def of(cls, who: Character, *traits: str, wounds: bool = True) -> "Pool":
        """The sum of these traits, with wound penalties and whatever else the rules add.

        A trait is an Attribute or Skill such as `"wits"`, or a Discipline or Merit by its name.
        """
        rated = [Modifier(label_of(each), dots_of(who.sheet, each)) for each in traits]
        return cls(who, rated, who.world.before(BeforeRoll(who, traits, wounds)).dice)

    def plus(self, *modifiers: Modifier) -> "Pool":
        """The same pool with more modifiers."""
        return replace(self, modifiers=[*self.modifiers, *(m for m in modifiers if m.dice)])

    @property
    def size(self) -> int:
        """How many dice it has. At 0 or less it is a chance die."""
        return min(MAX_POOL, sum(each.dice for each in (*self.traits, *self.modifiers)))

    @property
    def throw(self) -> Throw:
        """Its size, and the terms that it is rolled on."""
        return Throw(max(0, self.size), self.again, self.rote)

    @property
    def spread(self) -> Sequence[float]:
        """The chance of each number of successes, from none up."""
        return odds.spread(self.throw)

    def step(self, rule: str | None, dice: Iterable[Die] = (), *, secret: bool = False) -> Step:
        """The line that adds it up."""
        traits = Joined([Joined(trait) for trait in self.traits], " + ")
        parts: list[object] = [traits] if self.traits else []
        parts += [Joined([why, signed(dice)]) for why, dice in self.modifiers]
        parts += terms_of(self.throw)
        key = "nwod.dice.pool" if self.size > 0 else "nwod.dice.no_pool"
        told = parts or say("core.none")
        return Step(rule, key, dice=dice, secret=secret, who=self.who, parts=told, pool=self.size)

    def preview(self, rule: str | None) -> list[Step]:
        """What a form shows of it: that line, and any that rules add."""
        return [self.step(rule), *self.who.world.before(PoolPreview(self)).notes]


@dataclass
class PoolPreview(TakesNotes):
    """A form is showing the odds of a finished pool."""

    pool: Pool
    """The pool, with all its modifiers."""


@dataclass
class PoolRolled(After):
    """A character has rolled a pool, of any kind."""

    character: Character
    """Who rolled."""
    pool: Pool
    """What was rolled."""
    result: Result
    """Its `successes`, and whether it is `exceptional` or a `dramatic_failure`."""


class WhoRolls(Before):
    """Do the players roll their own dice, for all to see?"""

    def hide(self) -> None:
        """Say that the Storyteller rolls, and releases the results."""
        self.modify("hidden")


def storyteller_rolls(world: NwodWorld) -> bool:
    return bool(world.before(WhoRolls()).of_kind("hidden"))


def terms_of(throw: Throw) -> Iterator[Text]:
    """Whatever is unusual in how the dice are rolled, in words."""
    if throw.again is None:
        yield say("nwod.dice.no_again")
    elif throw.again != D10:
        yield say("nwod.dice.again", again=throw.again)
    if throw.rote:
        yield say("nwod.dice.rote")


def sum_in_words(first: int, terms: Iterable[int]) -> Joined:
    """A sum as it is written out: `3 + 2 − 1`."""
    written: list[object] = [first]
    for term in terms:
        written += ["−" if term < 0 else "+", abs(term)]
    return Joined(written)


def dice_in_words(pool: Pool) -> Text | int:
    return pool.size if pool.size > 0 else say("nwod.dice.chance_die")


def roll_dice(
    who: Character | None, throw: Throw, name: str, label: Text
) -> Asking[tuple[Result, list[Die]]]:
    """Ask for every face of a throw. Gives the result, and the dice as a card shows them.

    Each wave of dice has a name of its own, so an edit that adds dice keeps them all.
    """
    # A run is one die of the pool, and then each that was rolled because of it.
    runs = [[face] for face in (yield from roll(who, name, label, throw.dice, D10))]
    going = [run for run in runs if throw.rerolls(run[0])]
    yield from _roll_on(who, going, f"{name}+rote", say("nwod.dice.rerolled", roll=label))
    wave, going = 0, runs
    while going := [run for run in going if throw.adds_a_die(run[-1])]:
        wave += 1
        yield from _roll_on(who, going, f"{name}+{wave}", say("nwod.dice.added", roll=label))
    result = throw.result([face for run in runs for face in run])
    return result, [_shown(throw, *run) for run in runs]


def _roll_on(who: Character | None, runs: list[list[int]], name: str, label: Text) -> Asking[None]:
    faces = yield from roll(who, name, label, len(runs), D10)
    for run, face in zip(runs, faces, strict=True):
        run.append(face)


def _shown(throw: Throw, face: int, *added: int) -> Die:
    later = [_shown(throw, each) for each in added]
    return Die(face, "hit" if throw.succeeds(face) else "dropped" if later else None, later)


def roll_pool(pool: Pool, name: str, label: Text, rule: str | None) -> Asking[Result]:
    """Roll a pool, put it on the card, and give its result: `yield from roll_pool(...)`.

    `name` keeps its dice apart from the action's other rolls, and `label` is what players read.
    """
    who = pool.who
    result, dice = yield from roll_dice(who, pool.throw, name, label)
    yield pool.step(rule, dice, secret=who.token.hidden or storyteller_rolls(who.world))
    yield verdict(who, label, result, rule, secret=who if who.token.hidden else False)
    yield from who.world.after(PoolRolled(who, pool, result))
    return result


def verdict(
    who: Character | Text, label: Text, result: Result, rule: str | None, secret: Character | bool
) -> Step:
    if not result.successes:
        key = "nwod.dice.dramatic_failure" if result.dramatic_failure else "nwod.dice.failure"
        return Step(rule, key, tone="bad", secret=secret, who=who, roll=label)
    key = "nwod.dice.exceptional" if result.exceptional else "nwod.dice.successes"
    successes = result.successes
    return Step(rule, key, tone="good", secret=secret, who=who, roll=label, successes=successes)


def teamwork(leader: Pool, helpers: Iterable[Pool], rule: str | None) -> Asking[Pool]:
    """Roll the helpers' pools. A success gives the leader a die; a dramatic failure takes four."""
    for helper in helpers:
        result = yield from roll_pool(helper, "help", say("nwod.dice.help"), rule)
        dice = _BUNGLED_HELP if result.dramatic_failure else result.successes
        leader = leader.plus(modifier("help", dice, who=helper.who))
    return leader
