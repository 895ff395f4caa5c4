"""D12, "I've never done that", and D13, the anvil: who may try a trade, and where."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from pyrules.dnd5e.character import Battle, Character, DndAction
from pyrules.dnd5e.checks import Check, Rolled, make, odds
from pyrules.dnd5e.sheet import Training
from pyrules.dnd5e.tools import TOOLS
from pyrules.engine import Ask, Memory, Option, Play, Step, Text, say
from pyrules.model import Id, Whole

Difficulty = Annotated[Whole, Field(ge=0, le=100)]


class Workshops(Memory):
    """The crafts that this scene has a workshop for."""

    key = "workshops"

    crafts: list[Id] = Field(default_factory=list)


def name_of(world: Battle, trade: str) -> Text | str:
    known = world.system.get("tools")
    own = known.get(trade) if isinstance(known, dict) else None
    return say(f"dnd5e.value.{trade}") if trade in TOOLS else str(own or trade)


def _options(world: Battle, trades: Iterable[str]) -> list[Option]:
    return [Option(trade, name_of(world, trade)) for trade in dict.fromkeys(trades)]


def _training(who: Character, trade: str) -> Training:
    untrained = Training(tool=trade, proficiency="untrained", bonus=0)
    return next((each for each in who.sheet.tools if each.tool == trade), untrained)


def barred_from(who: Character, trade: str) -> Iterator[Text]:
    world, name = who.world, name_of(who.world, trade)
    if world.plays("D12") and _training(who, trade).proficiency not in {"proficient", "expert"}:
        yield say("dnd5e.trade.never_done", trade=name)
    at_hand = [*world.recall(Workshops).crafts, *who.sheet.workshops]
    if world.plays("D13") and trade in world.options.workshop_crafts and trade not in at_hand:
        yield say("dnd5e.trade.no_workshop", trade=name)


class TradeCheck(Rolled):
    """A check with a tool, an instrument or another trade on the GM's list."""

    id = "dnd5e.trade"
    section = "dnd5e.section.checks"

    tool: Id
    dc: Difficulty = 15

    def ask_tool(self) -> Ask:
        system = self.world.system.get("tools")
        own = [each.tool for each in self.actor.sheet.tools]
        others = [*TOOLS, *(system if isinstance(system, dict) else ()), *self.world.options.trades]
        open_to_it = (tool for tool in own if not any(barred_from(self.actor, tool)))
        return Ask(options=_options(self.world, [*own, *others]), default=next(open_to_it, None))

    def check(self) -> Check:
        bonus = _training(self.actor, self.tool).bonus
        return self.adjusted(
            Check(self.actor, "tool", self.tool, name_of(self.world, self.tool), bonus)
        )

    def refusals(self) -> Iterator[Text]:
        return barred_from(self.actor, self.tool)

    def preview(self) -> list[Step]:
        return odds("D12", self.check().chance(self.dc), self.check())

    def play(self) -> Play:
        result = yield from make(self.check(), "D12", self.dc)
        if result.total >= self.dc:
            yield Step("D12", "dnd5e.check.success", tone="good", dc=self.dc)
        else:
            yield Step("D12", "dnd5e.check.failure", tone="bad", dc=self.dc)


class MarkWorkshops(DndAction):
    """Say which workshops this scene has, and which this character has wherever it goes."""

    id = "dnd5e.workshops"
    rule = "D13"
    section = "core.section.gm"
    button = "core.button.apply"
    gm_only = True

    here: list[Id] = Field(default_factory=list)
    own: list[Id] = Field(default_factory=list)

    def listed(self) -> bool:
        return bool(self.world.options.workshop_crafts)

    def _among_crafts(self, marked: list[str]) -> Ask:
        crafts = [*self.world.options.workshop_crafts, *marked]
        return Ask(options=_options(self.world, crafts), default=marked)

    def ask_here(self) -> Ask:
        return self._among_crafts(self.world.recall(Workshops).crafts)

    def ask_own(self) -> Ask:
        return self._among_crafts(self.actor.sheet.workshops)

    def play(self) -> Play:
        self.world.recall(Workshops).crafts = self.here
        self.actor.sheet.workshops = self.own
        here, own = (
            [name_of(self.world, craft) for craft in crafts] or say("core.none")
            for crafts in (self.here, self.own)
        )
        yield Step(self.rule, "dnd5e.workshops.here", crafts=here)
        yield Step(self.rule, "dnd5e.workshops.own", secret=self.actor, who=self.actor, crafts=own)
