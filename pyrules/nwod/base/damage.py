"""From successes to points of damage, a named step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pyrules.engine import Before, Step, Text, say, signed
from pyrules.engine.text import as_text
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.locations import HitLocation, Severity
from pyrules.nwod.base.pools import sum_in_words
from pyrules.nwod.base.sheet import Gear
from pyrules.nwod.base.wounds import Damage

Style = Literal["strike", "shoot", "throw", "touch", "grapple"]
Layer = Literal["shelter", "armor", "body"]
"""What damage goes through, in this order."""

_TERMS = "terms"
_NONE = Damage()


class Stage(NamedTuple):
    """One line of the working, with the damage that is left after it."""

    rule: str | None
    sentence: Text
    left: Damage
    private: bool = False
    """It would give the victim's sheet away."""


@dataclass
class BeforeDamage(Before):
    """Damage is about to be worked out. The odds announce it for each location that can be hit."""

    victim: Character
    """Who is hit."""
    weapon: Gear | None
    """What it is hit with. Bare hands are of the kind `unarmed`; a fire or a fall has None."""
    style: Style | None = None
    """`strike`, `shoot`, `throw` or `grapple`; None if it is no attack."""
    location: HitLocation = "unaimed"
    """Where it is hit."""
    attacker: Character | None = None
    """Who hits it, if anyone."""
    shelter: int = 0
    """The Durability of what is in the way."""

    def add(self, points: int, label: Text | str | None = None) -> None:
        """Add points to an attack's damage, or take them off, before shelter and armour."""
        if points:
            self.modify("points", points, label)

    def ignore_rating(self, label: Text | str | None = None) -> None:
        """Leave the weapon's damage rating out."""
        self.modify("no_rating", label=label)

    def set_severity(self, severity: Severity) -> None:
        """Make an attack's damage `bashing`, `lethal` or `aggravated`."""
        self.modify("severity", severity)

    def reduce(
        self, layer: Layer, sentence: Text | str, change: Callable[[Damage], Damage]
    ) -> None:
        """Have `change` turn the damage into what gets through the `shelter`, `armor` or `body`.

        If that alters it, the card shows `sentence`, in which `{left}` is what got through.
        """
        self.modify(layer, change, sentence)

    def count_successes(self, *terms: int) -> None:
        """Make the attack deal its successes, plus these terms for the weapon's rating."""
        self.modify(_TERMS, terms)

    @property
    def wounds(self) -> bool:
        """Whether any rule turns this attack's successes into damage."""
        return bool(self.of_kind(_TERMS))


def amount(hit: BeforeDamage, successes: int) -> list[Stage]:
    """What the successes and the weapon come to."""
    rule, terms = hit.of_kind(_TERMS)[-1].rule, hit.latest(_TERMS)
    if not terms:
        return [Stage(rule, say("nwod.damage.bare"), _points(hit, successes))]
    if ignoring := hit.of_kind("no_rating"):
        sentence = say("nwod.damage.no_rating", why=ignoring[0].label)
        return [Stage(ignoring[0].rule, sentence, _points(hit, successes))]
    sentence = say("nwod.damage.amount", sum=sum_in_words(successes, terms))
    return [Stage(rule, sentence, _points(hit, successes + sum(terms)))]


def _points(hit: BeforeDamage, points: int) -> Damage:
    return Damage.of(max(0, points), hit.latest("severity", "bashing"))


def through(hit: BeforeDamage, damage: Damage, *layers: Layer) -> Iterator[Stage]:
    """A stage for each thing in these layers that has something to say of the damage."""
    for layer in layers:
        for each in hit.of_kind(layer):
            left = each.value(damage) if each.value else damage
            if damage.total and (left != damage or not each.value):
                yield Stage(each.rule, as_text(each.label), left, private=layer != "shelter")
            damage = left


def working(hit: BeforeDamage, successes: int) -> list[Stage]:
    """Every stage of an attack's damage. There are none if it deals none."""
    if successes <= 0 or not hit.wounds:
        return []
    stages = amount(hit, successes)
    for each in hit.of_kind("points"):
        sentence = say("nwod.damage.changed", why=each.label, points=signed(each.value))
        stages.append(Stage(each.rule, sentence, _points(hit, outcome(stages).total + each.value)))
    return [*stages, *through(hit, outcome(stages), "shelter", "armor", "body")]


def outcome(stages: list[Stage], start: Damage = _NONE) -> Damage:
    return stages[-1].left if stages else start


def steps(stages: list[Stage], victim: Character, start: Damage = _NONE) -> Iterator[Step]:
    """The working as a card shows it.

    Only the victim's owners read the private stages. So that the rest still adds up, one line
    for everyone says what they left.
    """
    for rule, sentence, left, private in stages:
        step = Step.of(rule, Text(sentence.key, {**sentence.args, "left": left}))
        step.secret = victim.id if private else False
        yield step
    left = outcome(stages, start)
    if left != outcome([stage for stage in stages if not stage.private], start):
        yield Step(None, "nwod.damage.protected", who=victim, left=left)
