"""The damage and healing that the system applies, and the outcome of the system's death saves."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from pyrules import replies
from pyrules.dnd5e.base.aftermath import announce_damage, announce_healing
from pyrules.dnd5e.base.character import Character, DndAction
from pyrules.dnd5e.base.death import SAVES_TO_SETTLE, die
from pyrules.dnd5e.base.events import (
    UNTYPED,
    BeforeDamage,
    BeingDamaged,
    BeingHealed,
    CheckSettled,
    Damage,
    Healing,
    Source,
)
from pyrules.dnd5e.base.hit_points import heal, take_damage
from pyrules.dnd5e.base.swing import D20
from pyrules.dnd5e.system.advice import Facts
from pyrules.dnd5e.system.finishing import finish_use_behind
from pyrules.dnd5e.system.origins import Origin
from pyrules.dnd5e.system.settling import does_anything
from pyrules.dnd5e.terms import Count
from pyrules.engine import Edited, Play, Step, Text, say
from pyrules.model import HIDDEN, Name


class _Applying(Facts):
    """Damage or healing that the system is about to apply. No prompt could give a secret away."""

    pressed: bool = True
    origin: Origin = Field(default_factory=Origin)

    def _report(self, action: type[DndAction], **params: object) -> replies.Report:
        origin = self.origin.model_dump(mode="json", exclude_defaults=True)
        return {"action": action.id, "params": {"origin": origin, **params}}


class BlowFacts(_Applying):
    """Damage. The host asks twice: with what is `dealt`, then with the `amount` once resisted."""

    kind: Literal["blow"]
    dealt: list[tuple[Name, Count]] = Field(max_length=50)
    amount: Count | None = None

    def events(self, actor: Character) -> list[BeforeDamage]:
        dealt: Damage = {}
        for kind, points in self.dealt:
            dealt[kind or UNTYPED] = dealt.get(kind or UNTYPED, 0) + points
        return [actor.world.before(BeforeDamage(actor, dealt, self.origin.source(actor)))]

    def changes(self, actor: Character, events: Sequence[BeforeDamage]) -> replies.SystemChanges:
        [blow], world = events, actor.world
        if self.amount is None:
            damage = dict.fromkeys(blow.dealt, 0) if blow.refusals else blow.damage
            return {
                "damage": damage if blow.modifiers else None,
                "magical": bool(blow.of_kind("magical")),
                "unresisted": bool(blow.of_kind("unresisted")),
            }
        being = BeingDamaged(actor, self.amount, blow.source, blow.damage)
        acts = blow.modifiers or _is_felt_at_zero(actor, self.amount)
        acts = acts or (self.amount > 0 and does_anything(world, being.settle()))
        return {
            "takes_over": bool(acts or world.events.faults()),
            "report": self._report(TookDamage, damage=blow.dealt, amount=self.amount),
        }


def _is_felt_at_zero(victim: Character, amount: int) -> bool:
    """Whether damage may fail a death save or kill outright. The system plays neither."""
    sheet = victim.sheet
    past_zero = amount - sheet.temp_hp - sheet.hp
    is_massive = sheet.character and past_zero >= victim.max_hp
    return past_zero > 0 and (not sheet.hp or is_massive) and "dead" not in victim.statuses


class HealingFacts(_Applying):
    """Healing. The `amount` may be more than the creature has lost."""

    kind: Literal["healing"]
    amount: Count

    def events(self, actor: Character) -> list[Healing]:
        return [actor.world.before(Healing(actor, self.origin.source(actor)))]

    def changes(self, actor: Character, events: Sequence[Healing]) -> replies.SystemChanges:
        [healing], world = events, actor.world
        being = BeingHealed(actor, self.amount, healing.source)
        acts = healing.of_kind("bonus", "refusal", "explanation") or does_anything(
            world, being.settle()
        )
        return {
            "takes_over": bool(acts or world.events.faults()) and "dead" not in actor.statuses,
            "report": self._report(WasHealed, amount=self.amount),
        }


class _Applied(DndAction):
    place = "event"

    amount: Count
    origin: Annotated[Origin, HIDDEN] = Field(default_factory=Origin)
    applied: Annotated[bool, HIDDEN] = True
    """Whether the system has written the Hit Points. If not, this action does."""
    hp: Count = 0
    """`hp` and `temp_hp` are the values from before the system wrote the change."""
    temp_hp: Count = 0

    def play(self) -> Play:
        yield from self._land()
        yield from finish_use_behind(self.origin, self.actor)

    def _land(self) -> Play:
        raise NotImplementedError


class TookDamage(_Applied):
    """Damage from the game system: `damage` as it was dealt, and the `amount` once resisted."""

    id = "dnd5e.damaged"

    attacker: Character | None = None
    """The attacker, for a report that has no `origin`."""
    damage: Annotated[Damage, HIDDEN] = Field(default_factory=dict)

    def _land(self) -> Play:
        me, damage = self.actor, self.damage or {UNTYPED: self.amount}
        source = Source("attack", self.attacker) if self.attacker else self.origin.source(me)
        if self.applied:
            before = {"hp": self.hp, "temp_hp": self.temp_hp}
            yield from announce_damage(me, self.amount, damage, source, rule=None, **before)
            return
        blow = self.world.before(BeforeDamage(me, damage, source))
        yield from blow.steps()
        yield from (Step.of(each.rule, each.label) for each in blow.of_kind("refusal"))
        if not blow.refusals:
            yield from take_damage(me, self.amount, blow.damage, source)


class WasHealed(_Applied):
    """Healing from the game system."""

    id = "dnd5e.healed"

    def title(self) -> Text:
        return say("dnd5e.system.healing")

    def _land(self) -> Play:
        source = self.origin.source(self.actor)
        if self.applied:
            return announce_healing(self.actor, source, hp=self.hp)
        return heal(self.actor, self.amount, None, source)


def die_of_the_third_failure(edit: Edited) -> Play:
    """Kill a creature at its third failed death save. The system only counts the failures."""
    who = edit.creature
    is_third = edit.before.death_saves.failure < SAVES_TO_SETTLE <= who.sheet.death_saves.failure
    if edit.world.system and is_third and "dead" not in who.statuses:
        yield from die(who, "saves")


def be_stable_at_the_third_success(save: CheckSettled) -> Play:
    """Stabilise a creature at its third success. The system only clears the tally."""
    who, world = save.creature, save.world
    if not (world.system and save.is_death_save and world.plays("death_saves")):
        return
    if (
        save.succeeded
        and save.natural != D20
        and who.sheet.death_saves.success + 1 >= SAVES_TO_SETTLE
    ):
        who.statuses |= {"stable"}
        yield Step(None, "dnd5e.stabilise.stable", secret=save.secret, tone="good", who=who)
