"""Taking damage, and staying conscious."""

from dataclasses import dataclass, field

from pyrules.engine import After, Play, Step, derive, say
from pyrules.nwod.base.character import Character
from pyrules.nwod.base.damage import UNKNOWN_SOURCE, BeforeDamage, Source, outcome, steps, working
from pyrules.nwod.base.events import Open, RuleOrId
from pyrules.nwod.base.pools import Pool, roll_pool
from pyrules.nwod.base.results import mark_wounds
from pyrules.nwod.base.sheet import Wounds
from pyrules.nwod.base.wounds import Damage, checked_points, wound

_NAMED_CAUSES = {"fire", "sunlight", "fall", "poison"}


@dataclass
class BeingDamaged(Open):
    """Damage has got through a character's protection, and is about to be marked."""

    creature: Character
    """Who is hurt."""
    damage: Damage
    """The `bashing`, `lethal` and `aggravated` points. A listener may put other damage here."""
    source: Source
    """Where the damage came from."""
    _untold: list[Step] = field(default_factory=list)

    @property
    def would_fall(self) -> bool:
        """Whether the damage would leave the character dying, in torpor or dead."""
        sheet = self.creature.sheet
        after = Wounds.of(wound(sheet.boxes, sheet.marked, self.damage))
        fate = self.creature.fate_on(sheet.model_copy(update={"wounds": after}))
        return fate not in {None, self.creature.fate_on(sheet)}

    def reduce(self, points: int) -> None:
        """Take off so many points, the most severe first."""
        left = self.damage.less(max(0, points), aggravated_too=True)
        if left != self.damage:
            self.damage = left
            self._untold.append(self._step("nwod.damage.retyped", left=left))

    def prevent(self) -> None:
        """Take off all of the damage."""
        self.reduce(self.damage.total)

    def _subject(self) -> Character:
        return self.creature

    def check(self) -> None:
        if not isinstance(self.damage, Damage):
            raise TypeError("damage must be a Damage, such as Damage(lethal=2)")
        Wounds.parse(self.damage._asdict(), "damage")

    def settle(self) -> Play:
        yield from self.creature.world.after(self)
        yield from self._untold


@dataclass
class Damaged(After):
    """A character has taken damage, after all its protection."""

    character: Character
    """Who took the damage."""
    damage: Damage
    """The `bashing`, `lethal` and `aggravated` points."""
    source: Source = UNKNOWN_SOURCE
    """Where the damage came from."""


def taken(victim: Character, damage: Damage, rule: RuleOrId) -> Step:
    key = "nwod.damage.taken" if damage.total else "nwod.damage.unhurt"
    return Step(rule, key, tone="result", who=victim, damage=damage)


def suffer(who: Character, damage: Damage, source: Source, rule: RuleOrId) -> Play:
    """Mark damage that is past all protection. The caller has put the amount on the card."""
    if not damage.total:
        return
    coming = BeingDamaged(who, damage, source)
    yield from coming.settle()
    if coming.damage != damage:
        yield taken(who, coming.damage, rule)
    if coming.damage.total:
        mark_wounds(who, coming.damage)
        yield from who.world.after(Damaged(who, coming.damage, source))
        yield from derive(who)


def take_damage(hit: BeforeDamage) -> Play:
    """Show the working of damage that is not from an attack, and mark the wounds."""
    stages, rule = working(hit), hit.world.events.rule.id
    left = outcome(stages, hit.dealt)
    if hit.source.kind in _NAMED_CAUSES:
        cause = say(f"nwod.value.{hit.source.kind}")
        yield Step(rule, "nwod.damage.retyped", why=cause, left=hit.dealt)
    elif stages:
        yield Step(rule, "nwod.damage.dealt", left=hit.dealt)
    yield from steps(stages, hit.victim, hit.dealt)
    yield taken(hit.victim, left, rule)
    yield from suffer(hit.victim, left, hit.source, rule)


def deal_damage(
    who: Character,
    *,
    bashing: int = 0,
    lethal: int = 0,
    aggravated: int = 0,
    armor: bool = True,
    resilience: bool = True,
    source: Source = UNKNOWN_SOURCE,
) -> Play:
    """Hurt a character by the rules: `yield from deal_damage(who, lethal=2)`.

    Worn armour and Resilience count, unless `armor` or `resilience` is False. The wounds are
    marked, and torpor or death follows from them. `source` is such as `Source("fire")`.
    """
    dealt = checked_points(bashing, lethal, aggravated)
    hit = BeforeDamage(
        who, None, attacker=source.creature, source=source, dealt=dealt, armor_counts=armor
    )
    hit.resilience_counts = resilience
    yield from take_damage(who.world.before(hit))


def stay_conscious(who: Character, name: str, rule: RuleOrId) -> Play:
    """Have a character roll Stamina, with no wound penalty, or fall unconscious."""
    pool = Pool.of(who, "stamina", wounds=False, kind="stay_conscious")
    result = yield from roll_pool(pool, name, say("nwod.stay_conscious.name"), rule)
    if result.successes:
        yield Step(rule, "nwod.health.conscious", tone="result", who=who)
    else:
        who.statuses.add("unconscious")
        yield Step(rule, "nwod.health.unconscious", tone="result", who=who)
        yield from derive(who)
