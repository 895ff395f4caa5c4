"""Losing and regaining hit points, and the states that follow from them."""

from pyrules.dnd5e.base.aftermath import announce_damage, announce_healing
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.base.death import most_exhaustion
from pyrules.dnd5e.base.events import (
    UNKNOWN,
    BeingDamaged,
    BeingHealed,
    Damage,
    DeathSaveFailed,
    Exhausted,
    Fell,
    Healed,
    Healing,
    LevelGained,
    Source,
    TemporaryHitPointsGained,
)
from pyrules.dnd5e.base.points import healing_roll, roll_healing
from pyrules.dnd5e.base.results import keep_temporary_points, regain_points, take_points
from pyrules.dnd5e.base.statuses import EXHAUSTION, is_immune, status_name
from pyrules.dnd5e.sheet import DeathSaves
from pyrules.engine import After, Derive, Edited, Play, Step, say
from pyrules.engine.results import ValueSet, gain, note_set


def derive_states(event: Derive) -> None:
    """At 0 HP, mark a monster dead and a character unconscious. Above 0, take those marks off."""
    creature, sheet = event.creature, event.creature.sheet
    if not sheet.hp and sheet.max_hp:
        _lay_low(creature, just_now=event.before.hp > 0)
    elif sheet.hp:
        creature.statuses.discard("stable")
        if not event.before.hp:
            creature.statuses -= {"unconscious", "dead"}
            sheet.death_saves = DeathSaves()


def _lay_low(creature: Character, *, just_now: bool) -> None:
    statuses = creature.statuses
    if "dead" in statuses or ("unconscious" in statuses and not just_now):
        return
    if creature.sheet.character or "stable" in statuses or creature.regrows:
        statuses |= {"unconscious", "prone"}
    else:
        statuses |= {"dead"}


def announce_edit(event: Edited) -> Play:
    """Announce an edit of a sheet with the events that an action would have announced."""
    creature, before, sheet = event.creature, event.before, event.after
    typed, events = Source("typed"), list[After]()
    if before.hp and not sheet.hp:
        events.append(Fell(creature, typed))
    if not sheet.hp and (before.hp or ValueSet("sheet", "hp") in creature.results):
        # A total of 0 gives Prone even to one who is prone already, and outlasts an earlier Prone.
        note_set(creature, status="prone" if "prone" in creature.statuses else None)
    if bool(sheet.hp) != bool(before.hp):
        # A total that crosses 0 settles whether the creature is dead. No earlier card changes that.
        note_set(creature, status="dead")
    if sheet.hp > before.hp:
        events.append(Healed(creature, sheet.hp - before.hp, not before.hp, typed))
    if sheet.temp_hp > before.temp_hp:
        events.append(TemporaryHitPointsGained(creature, sheet.temp_hp, before.temp_hp))
    if (failures := sheet.death_saves.failure - before.death_saves.failure) > 0:
        events.append(DeathSaveFailed(creature, failures))
    events += [Exhausted(creature) for _ in range(sheet.exhaustion - before.exhaustion)]
    events += [LevelGained(creature, n + 1) for n in range(before.level, sheet.level)]
    for each in events:
        yield from creature.world.after(each)


def take_damage(
    victim: Character, amount: int, damage: Damage, source: Source, rule: str | None = None
) -> Play:
    """Take off hit points for damage that has passed resistances, unless a rule stops it."""
    being = BeingDamaged(victim, amount, source, damage)
    amount = (yield from being.settle()) if amount else 0
    sheet, was_standing = victim.sheet, victim.is_standing
    hp, temp_hp = sheet.hp, sheet.temp_hp
    take_points(victim, amount, critical=source.critical, least=being.least)
    yield Step(rule, "dnd5e.damage.taken", tone="result", who=victim, amount=amount)
    if sheet.temp_hp < temp_hp:
        yield Step(rule, "dnd5e.damage.temp_hp", secret=victim, before=temp_hp, after=sheet.temp_hp)
    if sheet.hp < hp or (was_standing and sheet.temp_hp == temp_hp):
        yield Step(rule, "dnd5e.damage.hp", secret=victim, before=hp, after=sheet.hp)
    # A creature that died with hit points left, as from Exhaustion, does not fall again.
    hp = hp if was_standing else 0
    yield from announce_damage(victim, amount, damage, source, hp=hp, temp_hp=temp_hp, rule=rule)


def heal(
    creature: Character, points: int | str, rule: str | None = None, source: Source = UNKNOWN
) -> Play:
    """Restore a number of hit points, or dice such as `"2d4+2"`, up to the maximum.

    A creature at 0 HP wakes. The dead stay dead.
    """
    if isinstance(points, str):
        points = yield from roll_healing(healing_roll(creature, points, source), rule)
    if "dead" in creature.statuses:
        regain_points(BeingHealed(creature, points, source))
        yield Step(rule, "dnd5e.heal.dead", who=creature)
        return
    healing = creature.world.before(Healing(creature, source))
    yield from healing.steps()
    for refusal in healing.of_kind("refusal"):
        yield Step.of(refusal.rule, refusal.label)
    if not healing.refusals:
        points += sum(each.value for each in healing.of_kind("bonus"))
        yield from take_healing(creature, max(0, points), source, rule)


def take_healing(creature: Character, points: int, source: Source, rule: str | None = None) -> Play:
    """Restore hit points for healing whose amount is known, unless a rule changes the amount."""
    being = BeingHealed(creature, points, source)
    yield from being.settle()
    hp = creature.sheet.hp
    regained = regain_points(being)
    yield Step(rule, "dnd5e.heal.done", tone="good", who=creature, amount=regained)
    yield Step(rule, "dnd5e.damage.hp", secret=creature, before=hp, after=creature.sheet.hp)
    yield from announce_healing(creature, source, hp=hp)


def give_temporary_hit_points(creature: Character, points: int, rule: str | None = None) -> Play:
    """Give temporary hit points. They do not add up: the higher of old and new is kept."""
    before = creature.sheet.temp_hp
    keep_temporary_points(creature, points)
    key = "dnd5e.heal.temporary" if points > before else "dnd5e.heal.temporary_kept"
    yield Step(rule, key, tone="good", who=creature, amount=creature.sheet.temp_hp)
    if points > before:
        yield from creature.world.after(TemporaryHitPointsGained(creature, points, before))


def exhaust(creature: Character, rule: str | None = None) -> Play:
    """Give a creature a level of Exhaustion, unless it is immune."""
    if is_immune(creature, EXHAUSTION):
        name = status_name(creature.world, EXHAUSTION)
        yield Step(rule, "dnd5e.conditions.immune", who=creature, status=name)
        return
    is_gained = gain(creature, "exhaustion", 1, most=most_exhaustion(creature))
    yield exhaustion_step(creature, rule)
    if is_gained:
        yield from creature.world.after(Exhausted(creature))


def exhaustion_step(creature: Character, rule: str | None = None) -> Step:
    """The step that gives a creature's present level of Exhaustion."""
    level = say("dnd5e.conditions.exhaustion", level=creature.sheet.exhaustion)
    return Step(rule, "dnd5e.conditions.given", tone="result", who=creature, status=level)
