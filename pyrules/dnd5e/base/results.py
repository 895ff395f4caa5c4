"""The arithmetic of hit points. An action does it once, and Undo does it again for later cards."""

from pyrules.dnd5e.base.aftermath import announce_damage, announce_healing
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.death import SAVES_TO_SETTLE, fail_death_saves
from pyrules.dnd5e.base.events import BeingHealed, Source
from pyrules.dnd5e.base.events.source import SourceKind
from pyrules.dnd5e.base.hands import take_in_hand
from pyrules.dnd5e.terms import Count
from pyrules.engine import Play, derive
from pyrules.engine.results import CannotStand, Result, WithAnItem, note
from pyrules.model import Whole


class _OfHitPoints(Result):
    vitals = ("hp", "temp_hp", "death_saves")
    states = ("dead", "unconscious", "stable", "prone")
    limits = ("max_hp", "exhaustion")


class TookPoints(_OfHitPoints):
    """Damage, after resistances. A rule may have kept the creature on at `least` so many HP."""

    kind = "dnd5e.damage"

    amount: Whole
    critical: bool = False
    least: Count = 0

    def add_to(self, victim: Character) -> None:
        sheet = victim.sheet
        absorbed = min(sheet.temp_hp, self.amount)
        sheet.temp_hp -= absorbed
        sheet.hp = max(min(sheet.hp, self.least), sheet.hp - (self.amount - absorbed))

    def add_again(self, victim: Character) -> Play:
        had = {"hp": victim.sheet.hp * victim.is_standing, "temp_hp": victim.sheet.temp_hp}
        self.add_to(victim)
        if "dead" not in victim.statuses:
            source = Source(critical=self.critical)
            yield from announce_damage(victim, self.amount, {}, source, rule=None, **had)


class RegainedPoints(_OfHitPoints):
    """Healing, before any `recount` listener changed it, and before the maximum cut it off."""

    kind = "dnd5e.healing"

    amount: Whole
    most: Count | None = None
    """The creature's maximum at the time."""
    source: SourceKind = "other"

    def add_to(self, creature: Character, points: int) -> None:
        most = creature.max_hp if self.most is None else self.most
        if "dead" not in creature.statuses:
            creature.sheet.hp += max(0, min(points, most - creature.sheet.hp))

    def add_again(self, creature: Character) -> Play:
        had, source = creature.sheet.hp, Source(self.source)
        self.add_to(creature, (yield from BeingHealed(creature, self.amount, source).settle()))
        yield from announce_healing(creature, source, hp=had)


class TemporaryPoints(_OfHitPoints):
    """Temporary hit points, which take the place of fewer and do not add to them."""

    kind = "dnd5e.temporary"

    amount: Whole

    def add_to(self, creature: Character) -> None:
        creature.sheet.temp_hp = max(creature.sheet.temp_hp, self.amount)

    def add_again(self, creature: Character) -> Play:
        self.add_to(creature)
        yield from ()


class WasDying(_OfHitPoints):
    """A death save or first aid, which makes sense only for a creature that is dying."""

    kind = "dnd5e.dying"

    successes: Count = 0
    failures: Count = 0

    def add_again(self, creature: Character) -> Play:
        if not creature.is_dying:
            raise CannotStand
        saves = creature.sheet.death_saves
        saves.success += self.successes
        if saves.success >= SAVES_TO_SETTLE:
            creature.statuses |= {"stable"}
        if self.failures:
            yield from fail_death_saves(creature, self.failures)
        yield from derive(creature, creature.sheet)


class GotUp(_OfHitPoints):
    """A rest, after which a creature that is able to stand is no longer prone."""

    kind = "dnd5e.got_up"

    def add_again(self, creature: Character) -> Play:
        if creature.is_standing:
            creature.statuses.discard("prone")
        yield from ()


class Wielded(WithAnItem):
    """An attack was made with an item, which was therefore in hand."""

    kind = "dnd5e.wielded"

    def add_again(self, creature: Character) -> Play:
        item = creature.sheet.item(self.item)
        if item and item.quantity and not item.equipped:
            yield from take_in_hand(creature, item)


def take_points(victim: Character, amount: int, *, critical: bool = False, least: int = 0) -> None:
    """Take hit points off, temporary ones first, and no further down than `least`."""
    _apply(victim, TookPoints(amount=amount, critical=critical, least=least))


def regain_points(healing: BeingHealed) -> int:
    """Restore hit points up to the maximum, and return how many. The dead regain none."""
    creature, had = healing.creature, healing.creature.sheet.hp
    result = RegainedPoints(
        amount=healing.before_recounts, most=creature.max_hp, source=healing.source.kind
    )
    note(creature, result)
    result.add_to(creature, healing.amount)
    return creature.sheet.hp - had


def keep_temporary_points(creature: Character, amount: int) -> None:
    """Leave a creature with the higher of its temporary hit points and these."""
    _apply(creature, TemporaryPoints(amount=amount))


def note_dying(creature: Character, *, successes: int = 0, failures: int = 0) -> None:
    """Note that the action needs the creature to be dying, and any death saves about to count."""
    if creature.is_dying:
        note(creature, WasDying(successes=successes, failures=failures))


def _apply(creature: Character, result: TookPoints | TemporaryPoints) -> None:
    note(creature, result)
    result.add_to(creature)
