"""Losing and regaining hit points, and the states that follow from them."""

from pyrules.dnd5e.base.after import Exhausted, Fell, Healed
from pyrules.dnd5e.base.before import Healing
from pyrules.dnd5e.base.character import Character
from pyrules.dnd5e.sheet import MAX_EXHAUSTION, DeathSaves
from pyrules.engine import Asking, Derive, Edited, Play, Step, derive


def derive_states(event: Derive) -> None:
    """At 0 HP a monster is dead and a character unconscious. Back above 0, neither is."""
    creature, sheet = event.creature, event.creature.sheet
    if not sheet.hp and sheet.max_hp:
        _lay_low(creature, just_now=event.before.hp > 0)
    elif sheet.hp:
        creature.statuses.discard("stable")
        if not event.before.hp:
            creature.statuses -= {"unconscious", "dead"}
            sheet.death_saves = DeathSaves()
    if not creature.can_act:
        creature.statuses.discard("concentrating")


def _lay_low(creature: Character, *, just_now: bool) -> None:
    statuses = creature.statuses
    if "dead" in statuses or ("unconscious" in statuses and not just_now):
        return
    if creature.sheet.character or "stable" in statuses:
        statuses |= {"unconscious", "prone"}
    else:
        statuses.add("dead")


def announce_edit(event: Edited) -> Play:
    """A change on a sheet sets off the same rules as one that an action makes."""
    creature, before, sheet = event.creature, event.before, event.creature.sheet
    if not creature.world.system and (sheet.hp, sheet.max_hp) != (before.hp, before.max_hp):
        sheet.hp = min(sheet.hp, sheet.max_hp or sheet.hp)
    if before.hp and not sheet.hp:
        yield from creature.world.after(Fell(creature))
    levels_gained = sheet.exhaustion - before.exhaustion
    if sheet.hp > before.hp:
        yield from creature.world.after(Healed(creature, sheet.hp - before.hp, not before.hp))
    for _ in range(levels_gained):
        yield from creature.world.after(Exhausted(creature))


def lose_hit_points(victim: Character, amount: int, rule: str | None) -> Asking[int]:
    """Temporary hit points go first. Gives what is left over if this drops the victim to 0."""
    sheet, was_standing = victim.sheet, victim.is_standing
    absorbed = min(sheet.temp_hp, amount)
    lost = min(sheet.hp, amount - absorbed)
    sheet.temp_hp -= absorbed
    sheet.hp -= lost
    yield Step(rule, "dnd5e.damage.taken", tone="result", who=victim, amount=amount)
    yield Step(rule, "dnd5e.damage.hp", secret=victim, before=sheet.hp + lost, after=sheet.hp)
    if sheet.hp or amount == absorbed:
        return 0
    victim.statuses.discard("stable")
    if not was_standing:
        return 0
    yield Step(rule, "dnd5e.damage.dropped", tone="bad", who=victim)
    yield from derive(victim)
    yield from victim.world.after(Fell(victim))
    return amount - absorbed - lost


def heal(creature: Character, points: int, rule: str | None = None) -> Play:
    """Restore hit points, up to the maximum. A creature at 0 wakes; the dead stay dead."""
    if "dead" in creature.statuses:
        yield Step(rule, "dnd5e.heal.dead", who=creature)
        return
    healing = creature.world.before(Healing(creature))
    yield from healing.steps()
    points += sum(each.value for each in healing.of_kind("bonus"))
    sheet, before = creature.sheet, creature.sheet.hp
    regained = max(0, min(points, sheet.max_hp - before))
    sheet.hp += regained
    yield Step(rule, "dnd5e.heal.done", tone="good", who=creature, amount=regained)
    yield Step(rule, "dnd5e.damage.hp", secret=creature, before=before, after=sheet.hp)
    if regained:
        yield from derive(creature)
        yield from creature.world.after(Healed(creature, regained, got_up=not before))


def exhaust(creature: Character) -> Play:
    """Give a creature a level of Exhaustion."""
    if creature.sheet.exhaustion < MAX_EXHAUSTION:
        creature.sheet.exhaustion += 1
        yield from creature.world.after(Exhausted(creature))
