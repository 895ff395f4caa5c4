"""One attack on one target, whether a blow, a shot or a grab: its pool, and rolling it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pyrules.engine import After, Ask, Asking, Before, Step, Text, say
from pyrules.nwod.base import odds
from pyrules.nwod.base.actions import FightAction, likely_target
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.damage import BeforeDamage, Style
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.distance import behind_walls
from pyrules.nwod.base.health import Blow
from pyrules.nwod.base.locations import HitLocation
from pyrules.nwod.base.pools import ChangesDice, Modifier, Pool, TakesNotes, modifier, roll_pool
from pyrules.nwod.base.rolling import Rolling
from pyrules.nwod.base.sheet import Gear


class Attacking(Rolling, FightAction):
    """An action that is rolled against a target's Defense."""

    target: Character

    def ask_target(self) -> Ask:
        nobody = say("nwod.refusal.nobody")
        return Ask(among=self.is_other, default=likely_target(self), empty=nobody)


@dataclass
class BeforeAttack(ChangesDice, TakesNotes):
    """An attack on one target is about to be rolled, or its odds shown."""

    attacker: Character
    """Who attacks."""
    target: Character
    """Who is attacked."""
    weapon: Gear
    """What with. Bare hands are of the kind `unarmed`, with a `damage` of 0."""
    style: Style
    """`strike`, `shoot`, `throw`, `touch`, or `grapple` for a grab."""
    defense: BeforeDefense
    """The target's Defense against this attacker."""
    location: HitLocation = "unaimed"
    """Where it is aimed."""
    first: bool = True
    """False for the other targets of a burst."""

    @property
    def ranged(self) -> bool:
        """Whether it is a shot or a throw."""
        return self.style in {"shoot", "throw"}

    @property
    def defense_applies(self) -> bool:
        """Whether Defense counts. Against a shot it does only in close combat."""
        return self.style != "shoot" or bool(self.latest("close_combat"))

    @property
    def meets_defense(self) -> bool:
        """Whether Defense applies, and the target has not lost it."""
        return self.defense_applies and not self.defense.denied

    @property
    def victim(self) -> Character:
        """Who is hurt by a hit: the target, unless someone else is in the way."""
        found: Character = self.latest("victim", self.target)
        return found

    @property
    def dodge(self) -> Pool | None:
        """What the target rolls against it, if it dodges."""
        found: Pool | None = self.latest("dodge")
        return found

    @property
    def shelter(self) -> int:
        """The Durability of what is in the way."""
        return int(self.latest("shelter", 0))

    @property
    def out_of_sight(self) -> bool:
        """Whether the target of a shot or throw is wholly concealed."""
        if told := self.of_kind("out_of_sight"):
            return bool(told[-1].value)
        return self.ranged and behind_walls(self.target, self.attacker) == 1


@dataclass
class Targeted(After):
    """An attack has been declared on a target, and is yet to be worked out."""

    attacker: Character
    target: Character


@dataclass
class AttackRolled(After):
    """An attack on one target has been rolled, and its damage is yet to be worked out."""

    attack: BeforeAttack
    """Who attacked whom, with what and how."""
    successes: int
    """How many it has. A listener may change this, as a dodge does; with none it misses."""


@dataclass
class AttackHit(After):
    """An attack's damage has been worked out, and will be offered to apply."""

    attack: BeforeAttack
    hit: BeforeDamage
    successes: int
    blow: Blow
    """A listener may add what else follows from it."""
    further: list[Blow] = field(default_factory=list)
    """Blows to others, which a listener may add."""


@dataclass
class GrappleMoves(Before):
    """What may the winner of a grapple's contest do?"""

    mover: Character
    opponent: Character

    def offer(
        self, move: str, make: Callable[[], Iterable[Any]], locked: str | None = None
    ) -> None:
        """Add the move `nwod.move.<move>`. `locked` names why it cannot be made now."""
        self.modify("move", (move, make, locked))


def defense_dice(attack: BeforeAttack, set_by_hand: int | None = None) -> list[Modifier]:
    """What the target's Defense takes from the pool."""
    worked_out = attack.defense.defense if attack.meets_defense else 0
    points = worked_out if set_by_hand is None else set_by_hand
    return [modifier("defense", -points), *attack.defense.against_all]


def spread_after_dodge(attack: BeforeAttack, pool: Pool) -> Sequence[float]:
    """The chance of each number of successes that the target's dodge leaves."""
    return odds.less(pool.spread, attack.dodge.spread) if attack.dodge else pool.spread


def _notes(attack: BeforeAttack, rule: str | None) -> Iterator[Step]:
    yield from attack.notes
    if attack.defense_applies and attack.defense.denied:
        yield Step(rule, "nwod.defense.gone", who=attack.target, why=attack.defense.denied)


def preview_attack(attack: BeforeAttack, pool: Pool, rule: str | None) -> Iterator[Step]:
    yield from pool.preview(rule)
    yield from _notes(attack, rule)
    if attack.dodge:
        yield from attack.dodge.preview(attack.of_kind("dodge")[-1].rule)
    yield Step(rule, "core.chance", chance=odds.reaching(1, spread_after_dodge(attack, pool)))


def roll_attack(
    attack: BeforeAttack, pool: Pool, name: str, label: Text, rule: str | None
) -> Asking[int]:
    """Roll it, and give the successes that are left once the rules have answered."""
    yield from _notes(attack, rule)
    result = yield from roll_pool(pool, name, label, rule)
    rolled = AttackRolled(attack, result.successes)
    yield from attack.world.after(rolled)
    return max(0, rolled.successes)
