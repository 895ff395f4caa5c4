"""Taking damage and healing it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from pyrules.engine import After, Ask, Joined, Offer, Play, Step, Text, derive, say
from pyrules.model import HIDDEN, Id, Model
from pyrules.nwod.base import damage as damage_steps
from pyrules.nwod.base.actions import NwodAction
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.damage import BeforeDamage, Layer, outcome, through
from pyrules.nwod.base.pools import Pool, roll_pool, storyteller_rolls
from pyrules.nwod.base.sheet import Wounds
from pyrules.nwod.base.wounds import Damage

# fmt: off
State = Literal[
    "prone", "surprised", "immobilised", "stunned", "blind",
    "unconscious", "dying", "torpor", "dead",
]
# fmt: on
STATES: tuple[State, ...] = get_args(State)


@dataclass
class Damaged(After):
    """A character has taken damage, after all its protection."""

    character: Character
    """Who took it."""
    damage: Damage
    """Its `bashing`, `lethal` and `aggravated` points."""


@dataclass
class Healed(After):
    """Some of a character's wounds have been healed."""

    character: Character
    """Who was healed."""
    healed: Damage
    """The `bashing`, `lethal` and `aggravated` wounds that are gone."""


def taken(victim: Character, damage: Damage, rule: str | None) -> Step:
    key = "nwod.damage.taken" if damage.total else "nwod.damage.unhurt"
    return Step(rule, key, tone="result", who=victim, damage=damage)


def suffer(who: Character, damage: Damage) -> Play:
    """Take damage that has already been through its protection."""
    if damage.total:
        yield from who.world.after(Damaged(who, damage))
        yield from derive(who)


def _points(bashing: int, lethal: int, aggravated: int) -> Damage:
    if min(bashing, lethal, aggravated) < 0:
        raise ValueError("points of damage or healing cannot be negative")
    return Damage(bashing, lethal, aggravated)


def deal_damage(
    who: Character, *, bashing: int = 0, lethal: int = 0, aggravated: int = 0, armor: bool = True
) -> Play:
    """Hurt a character by the rules: `yield from deal_damage(who, lethal=2)`.

    Worn armour counts unless `armor` is False, and Resilience always does. The wounds are marked,
    and torpor or death follows from them.
    """
    damage = _points(bashing, lethal, aggravated)
    hit = who.world.before(BeforeDamage(who, None))
    layers: tuple[Layer, ...] = ("armor", "body") if armor else ("body",)
    stages = [*through(hit, damage, *layers)]
    yield from damage_steps.steps(stages, who, damage)
    yield taken(who, outcome(stages, damage), None)
    yield from suffer(who, outcome(stages, damage))


def heal(who: Character, *, bashing: int = 0, lethal: int = 0, aggravated: int = 0) -> Play:
    """Heal up to so many wounds of each type: `yield from heal(who, bashing=2)`."""
    marked = who.sheet.marked
    healed = Damage(*map(min, marked, _points(bashing, lethal, aggravated)))
    key = "nwod.health.healed" if healed.total else "nwod.health.nothing_healed"
    yield Step(None, key, tone="result", who=who, healed=healed)
    if healed.total:
        left = Damage(*(had - gone for had, gone in zip(marked, healed, strict=True)))
        who.sheet.wounds = Wounds.of(left)
        yield from who.world.after(Healed(who, healed))
        yield from derive(who)


def stay_conscious(who: Character, name: str, rule: str | None) -> Play:
    """Roll Stamina, with no wound penalty, or fall unconscious."""
    pool = Pool.of(who, "stamina", wounds=False)
    result = yield from roll_pool(pool, name, say("nwod.stay_conscious.name"), rule)
    if result.successes:
        yield Step(rule, "nwod.health.conscious", tone="result", who=who)
    else:
        who.statuses.add("unconscious")
        yield Step(rule, "nwod.health.unconscious", tone="result", who=who)
        yield from derive(who)


class Blow(Model):
    """What an attack will do to one creature, once it is applied."""

    token: Id
    damage: Wounds
    knockout: bool = False
    staked: bool = False
    dazed: Literal["stunned", "blind"] | None = None

    @classmethod
    def to(cls, victim: Character, damage: Damage) -> "Blow":
        return cls(token=victim.id, damage=Wounds.of(damage))

    @property
    def matters(self) -> bool:
        return bool(self.damage.as_damage().total or self.knockout or self.dazed)


@dataclass
class BlowLanded(After):
    """A blow has been applied, and its damage taken."""

    victim: Character
    blow: Blow


class Apply(NwodAction):
    id = "nwod.apply"
    place = "offer"

    blows: Annotated[list[Blow], HIDDEN] = Field(max_length=1000)

    def veiled(self) -> bool:
        return storyteller_rolls(self.world)

    def refusals(self) -> Iterator[Text]:
        if self.blows and not any(self.world.find(blow.token) for blow in self.blows):
            yield say("nwod.apply.gone")

    def play(self) -> Play:
        for blow in self.blows:
            victim = self.world.find(blow.token)
            if victim and victim.has_sheet:
                yield from suffer(victim, blow.damage.as_damage())
                yield from self.world.after(BlowLanded(victim, blow))


def offer_to_apply(attacker: Character, blows: Sequence[Blow]) -> Iterator[Offer]:
    blows = [blow for blow in blows if blow.matters]
    wounds = [
        say("nwod.apply.to", damage=damage, who=attacker.world.creature(blow.token))
        for blow in blows
        if (damage := blow.damage.as_damage()).total
    ]
    label = (
        say("nwod.apply.wounds", wounds=Joined(wounds, "; ")) if wounds else say("nwod.apply.name")
    )
    if blows:
        yield Offer(label, Apply, attacker, to=attacker, blows=blows)


class SetStates(NwodAction):
    """Set a character's states by hand: pull out a stake, wake a sleeper, untie a captive."""

    id = "nwod.states"
    section = "nwod.section.state"
    button = "core.button.apply"
    gm_only = True
    menu_order = 1

    states: list[State] = Field(default=[])

    def ask_states(self) -> Ask:
        return Ask(default=[state for state in STATES if state in self.actor.statuses])

    def play(self) -> Play:
        who = self.actor
        who.statuses = who.statuses.difference(STATES).union(self.states)
        yield from derive(who)
        named: list[Text] = [say(f"nwod.status.{s}") for s in STATES if s in who.statuses]
        yield Step(None, "nwod.states.set", who=who, states=named or say("core.none"))
