"""N1: pools of d10s, and what they come to."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from pyrules.engine import Asking, Die, Joined, Step, Text, roll, say, signed
from pyrules.nwod import odds
from pyrules.nwod.sheet import ATTRIBUTES, MENTAL_SKILLS, Trait
from pyrules.nwod.throw import D10, MAX_POOL, Result, Throw

if TYPE_CHECKING:
    from pyrules.nwod.character import Character

_UNTRAINED_MENTAL, _UNTRAINED = -3, -1
_BUNGLED_HELP = -4


class Modifier(NamedTuple):
    why: Text
    dice: int


def modifier(why: str, dice: int, **details: object) -> Modifier:
    return Modifier(say(f"nwod.modifier.{why}", **details), dice)


@dataclass(frozen=True)
class Pool:
    """Someone's dice, with where each of them comes from."""

    who: "Character"
    traits: Sequence[Modifier]
    modifiers: Sequence[Modifier] = ()
    again: int = D10

    @classmethod
    def of(cls, who: "Character", *traits: Trait, wounds: bool = True) -> "Pool":
        rated = [Modifier(say(f"nwod.value.{each}"), who.sheet.dots(each)) for each in traits]
        hurt = modifier("wounds", who.wound_penalty if wounds else 0)
        return cls(who, rated).plus(*_untrained(who, traits), hurt)

    def plus(self, *modifiers: Modifier) -> "Pool":
        return replace(self, modifiers=[*self.modifiers, *(m for m in modifiers if m.dice)])

    @property
    def size(self) -> int:
        return min(MAX_POOL, sum(each.dice for each in (*self.traits, *self.modifiers)))

    @property
    def spread(self) -> Sequence[float]:
        return odds.spread(Throw(max(0, self.size), self.again))

    @property
    def dice_in_words(self) -> Text | int:
        return self.size if self.size > 0 else say("nwod.dice.chance_die")

    def step(self, rule: str, dice: Iterable[Die] = (), *, secret: bool = False) -> Step:
        parts: list[object] = [Joined([Joined(trait) for trait in self.traits], " + ")]
        parts += [Joined([why, signed(dice)]) for why, dice in self.modifiers]
        if self.again != D10:
            parts.append(say("nwod.dice.again", again=self.again))
        key = "nwod.dice.pool" if self.size > 0 else "nwod.dice.no_pool"
        return Step(rule, key, dice=dice, secret=secret, who=self.who, parts=parts, pool=self.size)


def _untrained(who: "Character", traits: Iterable[Trait]) -> Iterator[Modifier]:
    for skill in traits:
        if skill not in ATTRIBUTES and not who.sheet.dots(skill) and who.world.plays("N1"):
            yield modifier("untrained", _UNTRAINED_MENTAL if skill in MENTAL_SKILLS else _UNTRAINED)


def roll_pool(pool: Pool, name: str, label: Text, rule: str) -> Asking[Result]:
    """Each wave of added dice has a name of its own, so an edit that adds dice keeps them all."""
    throw = Throw(pool.size, pool.again)
    runs = [[face] for face in (yield from roll(pool.who, name, label, throw.dice, D10))]
    wave, going = 0, runs
    while going := [run for run in going if throw.adds_a_die(run[-1])]:
        wave += 1
        added = say("nwod.dice.added", roll=label)
        faces = yield from roll(pool.who, f"{name}+{wave}", added, len(going), D10)
        for run, face in zip(going, faces, strict=True):
            run.append(face)
    result = throw.result([face for run in runs for face in run])
    yield pool.step(rule, [_shown(throw, *run) for run in runs], secret=pool.who.behind_screen)
    yield _verdict(pool.who, label, result)
    return result


def _shown(throw: Throw, face: int, *added: int) -> Die:
    return Die(face, "hit" if throw.succeeds(face) else None, [_shown(throw, f) for f in added])


def _verdict(who: "Character", label: Text, result: Result) -> Step:
    if result.successes:
        key = "nwod.dice.exceptional" if result.exceptional else "nwod.dice.successes"
        return Step("N1", key, tone="good", who=who, roll=label, successes=result.successes)
    key = "nwod.dice.dramatic_failure" if result.dramatic_failure else "nwod.dice.failure"
    return Step("N1", key, tone="bad", who=who, roll=label)


def teamwork(leader: Pool, helpers: Iterable[Pool]) -> Asking[Pool]:
    """Each helper's success gives the leader a die, and a dramatic failure takes four."""
    for helper in helpers:
        result = yield from roll_pool(helper, "help", say("nwod.dice.help"), "N1")
        dice = _BUNGLED_HELP if result.dramatic_failure else result.successes
        leader = leader.plus(modifier("help", dice, who=helper.who))
    return leader
