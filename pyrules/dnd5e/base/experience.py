"""Awarding experience."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field, field_validator

from pyrules.dnd5e.base.before import XpAward
from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.base.party import PartyAction
from pyrules.dnd5e.levels import THRESHOLDS, Experience, Progress, earned_level, with_percent
from pyrules.engine import Chart, Play, Step, Text, say
from pyrules.engine.events import Modifier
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


def level_table(world: DndWorld) -> Sequence[int]:
    """The XP at which each level begins: the game system's own, where there is one."""
    return _Table.parse({"levels": world.system.get("levels", THRESHOLDS)}, "system").levels


def progress_of(who: Character) -> Progress:
    return Progress(who.sheet.level, who.sheet.xp)


def column_heads(*columns: str) -> list[Text]:
    return [say(f"dnd5e.column.{column}") for column in columns]


class GiveXp(PartyAction):
    """Divide XP among the characters, or give it to each."""

    id = "dnd5e.give_xp"

    amount: Annotated[Whole, Field(ge=0, le=10**9)]
    shared: bool = True

    @property
    def share(self) -> int:
        return self.amount // len(self.party) if self.shared else self.amount

    def bonuses(self, who: Character) -> list[Modifier]:
        return self.world.before(XpAward(who)).of_kind("percent")

    def preview(self) -> list[Chart]:
        rows = []
        for who in self.party:
            bonuses = self.bonuses(who)
            gain = with_percent(self.share, sum(each.value for each in bonuses))
            labels = [each.label for each in bonuses]
            rows.append([who.token.name, self.share, labels, gain, who.sheet.xp + gain])
        return [Chart(column_heads("character", "share", "bonus", "gain", "total"), rows)]

    def play(self) -> Play:
        table = level_table(self.world)
        for who in self.party:
            bonuses, before = self.bonuses(who), earned_level(progress_of(who), table)
            percent = sum(each.value for each in bonuses)
            gain, name = with_percent(self.share, percent), who.token.name
            who.sheet.xp += gain
            yield Step(
                bonuses[0].rule if bonuses else None,
                "dnd5e.give_xp.done",
                who=name,
                share=self.share,
                percent=percent,
                gain=gain,
                total=who.sheet.xp,
            )
            if (level := earned_level(progress_of(who), table)) > before:
                yield Step(None, "dnd5e.give_xp.level", tone="good", who=name, level=level)
