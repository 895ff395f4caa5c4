"""D14, experience and milestones: levels come from both."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field, field_validator

from pyrules.dnd5e.character import Character, DndGmAction
from pyrules.dnd5e.levels import (
    THRESHOLDS,
    Experience,
    Progress,
    award_xp,
    earned_level,
    milestone,
    xp_bonus,
)
from pyrules.dnd5e.resolve import each_once, is_character
from pyrules.dnd5e.retreat import retreated
from pyrules.engine import Ask, Chart, Play, Step, Text, say
from pyrules.errors import RulesError
from pyrules.model import Model, Whole


class _Table(Model):
    levels: Sequence[Experience] = Field(min_length=2, max_length=100)

    @field_validator("levels")
    @classmethod
    def _rising(cls, levels: Sequence[int]) -> Sequence[int]:
        if list(levels) != sorted(set(levels)):
            raise RulesError("", "invalid")
        return levels


class _PartyAction(DndGmAction):
    characters: list[Character]

    def ask_characters(self) -> Ask:
        party = filter(is_character, [*self.world.creatures(), *retreated(self.world)])
        return Ask(among=is_character, default=each_once(party))

    @property
    def party(self) -> list[Character]:
        return each_once(self.characters)

    @property
    def table(self) -> Sequence[int]:
        return _Table.parse(
            {"levels": self.world.system.get("levels", THRESHOLDS)}, "system"
        ).levels

    def standing(self, progress: Progress) -> Text:
        """Such as 600/900."""
        level, table = earned_level(progress, self.table), self.table
        goal = table[min(level, len(table) - 1)]
        return say("dnd5e.milestone.standing", xp=progress.xp, goal=goal)


def _progress(who: Character) -> Progress:
    return Progress(who.sheet.level, who.sheet.xp)


def _head(*columns: str) -> list[Text]:
    return [say(f"dnd5e.column.{column}") for column in columns]


class GiveXp(_PartyAction):
    """Each character's own share grows with the Resolve that it has at this moment."""

    id = "dnd5e.give_xp"

    amount: Annotated[Whole, Field(ge=0, le=10**9)]
    shared: bool = True

    @property
    def share(self) -> int:
        return self.amount // len(self.party) if self.shared else self.amount

    def resolve_of(self, who: Character) -> int:
        return who.sheet.resolve if self.world.plays("D15") else 0

    def preview(self) -> list[Chart]:
        rows = []
        for who in self.party:
            resolve = self.resolve_of(who)
            gain = award_xp(self.share, resolve)
            bonus = say("dnd5e.give_xp.bonus", resolve=resolve, percent=xp_bonus(resolve))
            rows.append([who.token.name, self.share, bonus, gain, who.sheet.xp + gain])
        return [Chart(_head("character", "share", "resolve", "gain", "total"), rows)]

    def play(self) -> Play:
        for who in self.party:
            resolve, before = self.resolve_of(who), earned_level(_progress(who), self.table)
            gain, name = award_xp(self.share, resolve), who.token.name
            who.sheet.xp += gain
            yield Step(
                "D15",
                "dnd5e.give_xp.done",
                who=name,
                share=self.share,
                percent=xp_bonus(resolve),
                gain=gain,
                total=who.sheet.xp,
            )
            if (level := earned_level(_progress(who), self.table)) > before:
                yield Step("D14", "dnd5e.give_xp.level", tone="good", who=name, level=level)


class Milestone(_PartyAction):
    """Resolve does not multiply it."""

    id = "dnd5e.milestone"
    rule = "D14"

    def at_the_top(self, who: Character) -> bool:
        return earned_level(_progress(who), self.table) >= len(self.table)

    def rising(self) -> Iterator[tuple[Character, Progress, Text]]:
        for who in self.party:
            if not self.at_the_top(who):
                before = _progress(who)
                after = milestone(before, self.table)
                change = say(
                    "core.change", before=self.standing(before), after=self.standing(after)
                )
                yield who, after, change

    def refusals(self) -> Iterator[Text]:
        for who in filter(self.at_the_top, self.party):
            yield say("dnd5e.milestone.top", who=who.token.name)

    def preview(self) -> list[Chart]:
        rows = [
            [who.token.name, say("core.change", before=who.sheet.level, after=after.level), change]
            for who, after, change in self.rising()
        ]
        return [Chart(_head("character", "level", "xp"), rows)]

    def play(self) -> Play:
        for who, after, change in self.rising():
            who.sheet.xp = after.xp
            # In a game system a level is taken on the sheet, with its choices.
            if not self.world.system:
                who.sheet.level = after.level
            yield Step(
                self.rule,
                "dnd5e.milestone.done",
                who=who.token.name,
                level=after.level,
                change=change,
            )
