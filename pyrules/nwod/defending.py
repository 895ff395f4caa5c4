"""N7: how one creature meets one attack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyrules.engine import Asking, Step, Text, say
from pyrules.nwod import odds, willpower
from pyrules.nwod.character import Character
from pyrules.nwod.defense import celerity_bonus, dodge_pool, guard_of, wear_down, why_defenseless
from pyrules.nwod.dice import Modifier, Pool, modifier, roll_pool
from pyrules.nwod.turn import Resistance


def braced_for(who: Character) -> Resistance:
    return "no_willpower" if any(willpower.cannot_spend(who)) else who.turn.braced


@dataclass(frozen=True)
class Defending:
    who: Character
    attacker: Character
    applies: bool = True
    """False for a shot from a distance."""
    dodging: bool = False
    resists: Resistance = "no_willpower"
    gun_size: int = 0
    """That of a gun in close combat."""
    defense: int | None = None
    """Set by hand."""

    @classmethod
    def as_it_stands(cls, who: Character, attacker: Character) -> "Defending":
        return cls(who, attacker, dodging=who.turn.dodging, resists=braced_for(who))

    @property
    def defends(self) -> bool:
        return self.applies and not why_defenseless(self.who)

    @property
    def dodges(self) -> bool:
        return self.dodging and self.defends and self.who.world.plays("N7")

    @property
    def spends_willpower(self) -> bool:
        return (
            self.dodges
            if self.resists == "on_dodge"
            else self.resists == "on_defense" and self.defends
        )

    def modifiers(self) -> Iterator[Modifier]:
        if self.defense is not None:
            yield modifier("defense", -self.defense)
        elif self.defends:
            yield modifier("defense", -guard_of(self.who, self.attacker).defense)
        if self.defends:
            yield modifier("gun_size", -max(0, self.gun_size - 1))
            yield modifier(
                "their_willpower", -willpower.RESISTANCE * (self.resists == "on_defense")
            )
        if not why_defenseless(self.who):
            yield modifier("celerity", -celerity_bonus(self.who))

    def dodge(self) -> Pool:
        effort = willpower.HEROIC_EFFORT * (self.resists == "on_dodge")
        return dodge_pool(self.who, self.attacker).plus(modifier("willpower", effort))

    def refusals(self) -> Iterator[Text]:
        if self.spends_willpower:
            yield from willpower.cannot_spend(self.who)

    def notes(self) -> Iterator[Step]:
        if self.applies and (why := why_defenseless(self.who)):
            yield Step("N7", "nwod.defense.gone", who=self.who, why=why)

    def preview(self) -> Iterator[Step]:
        yield from self.notes()
        if self.dodges:
            yield self.dodge().step("N7")

    def spread(self, attack: Pool) -> Sequence[float]:
        """The chance of each number of successes that the dodge leaves."""
        return odds.less(attack.spread, self.dodge().spread) if self.dodges else attack.spread

    def meet(self, attack: Pool, name: str, label: Text, rule: str) -> Asking[int]:
        """Roll the attack, and the dodge if there is one. What is left of the successes."""
        yield from self.notes()
        if self.spends_willpower:
            yield willpower.spend(self.who)
        successes = (yield from roll_pool(attack, name, label, rule)).successes
        if successes and self.dodges:
            dodged = yield from roll_pool(self.dodge(), "dodge", say("nwod.dodge.name"), "N7")
            left = max(0, successes - dodged.successes)
            yield Step("N7", "nwod.dodge.left", hits=successes, dodged=dodged.successes, left=left)
            successes = left
        if self.defends:
            wear_down(self.who, self.attacker)
        return successes
