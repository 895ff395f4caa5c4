"""Celerity, for one Vitae a round: Initiative, Speed, Defense, and a dot to draw with."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import Field

from pyrules.engine import After, Ask, Badge, Fields, Memory, Play, Step, Text, say
from pyrules.model import Id, Whole
from pyrules.nwod.base.actions import Affording, Committed, FightAction, NwodAction
from pyrules.nwod.base.character import Character, DerivedTrait, NwodWorld
from pyrules.nwod.base.order import phase_of, rank
from pyrules.nwod.base.rounds import OrderSet
from pyrules.nwod.base.sheet import Gear
from pyrules.nwod.base.turn import Turn
from pyrules.nwod.base.vitae import cannot_spend_vitae, spend_vitae
from pyrules.nwod.base.weapons import Drawing, Drawn, pace_of_drawing
from pyrules.nwod.rules.aiming.switch import rule


class Hastened(Memory):
    """The dots of Celerity that are counted in the tracker's numbers."""

    key = "hastened"
    lasts = "fight"

    dots: dict[Id, Whole] = Field(default_factory=dict)


@dataclass
class Quickened(After):
    """A character has called on its Celerity."""

    character: Character


def active_dots(who: Character) -> int:
    return who.sheet.celerity if who.turn.celerity else 0


def _can_quicken(who: Character) -> bool:
    return who.sheet.celerity > 0 and not who.turn.celerity


def _quicken(who: Character) -> Play:
    spend_vitae(who, 1)
    who.turn.celerity = True
    _recount_initiative(who.world)
    yield Step(rule, "nwod.celerity.active", secret=who, who=who, dots=who.sheet.celerity)
    yield from who.world.after(Quickened(who))


@rule.fields(FightAction, order=-1)
class Quickening(Fields):
    use_celerity: bool = False

    def ask_use_celerity(self) -> Ask:
        return Ask(shown=_can_quicken(self.action.actor))


def _spare_dots(who: Character) -> int:
    """The dots that are active, or that the form will make so, less any spent on drawing."""
    form = Quickening.of(who.world)
    about_to = form.use_celerity and form.action.actor is who
    dots = who.sheet.celerity if about_to else active_dots(who)
    return max(0, dots - who.turn.dots_on_drawing)


def dots_after_drawing(who: Character, weapon: Gear) -> int:
    return _spare_dots(who) - (1 if pace_of_drawing(who, weapon) == "quickly" else 0)


@rule.on(Affording)
def need_a_vitae(asked: Affording) -> None:
    if Quickening.of(asked.world).use_celerity:
        asked.ask_for_vitae(1)


@rule.on(Committed, order=-10)
def quicken_first(committed: Committed) -> Play:
    if Quickening.of(committed.world).use_celerity:
        yield from _quicken(committed.action.actor)


@rule.action
class Celerity(NwodAction):
    """Call on Celerity. This takes no action."""

    id = "nwod.celerity"

    def listed(self) -> bool:
        return _can_quicken(self.actor)

    def suggested(self) -> bool:
        return True

    def refusals(self) -> Iterator[Text]:
        yield from self.no_fight()
        yield from self.unable()
        yield from cannot_spend_vitae(self.actor, 1)

    def play(self) -> Play:
        return _quicken(self.actor)


@rule.on(Drawing, order=10)
def draw_with_a_dot(drawing: Drawing) -> None:
    if drawing.pace == "slowly" and _spare_dots(drawing.character):
        drawing.go("quickly")


@rule.on(Drawn)
def use_up_the_dot(drawn: Drawn) -> None:
    if drawn.pace == "quickly":
        drawn.character.turn.dots_on_drawing += 1


@rule.on(DerivedTrait)
def hasten(asked: DerivedTrait) -> None:
    if asked.trait == "speed":
        asked.multiply(active_dots(asked.character) + 1)
    elif asked.trait == "initiative":
        asked.add_for_now(active_dots(asked.character))


@rule.on(OrderSet)
def keep_the_order_true(order: OrderSet) -> None:
    for who in order.rolled:
        order.world.recall(Hastened).dots.pop(who.id, None)
    _recount_initiative(order.world)


def _recount_initiative(world: NwodWorld) -> None:
    """Bring each Initiative into line with the Celerity that is active now."""
    if not (combat := world.combat):
        return
    phase_of(world, combat)
    counted = world.recall(Hastened).dots
    for combatant in combat.order:
        if not (who := world.find(combatant.token)) or combatant.initiative is None:
            continue
        dots, before = active_dots(who), counted.pop(combatant.token, 0)
        if dots != before:
            combatant.initiative = round(combatant.initiative + dots - before, 6)
        if dots:
            counted[combatant.token] = dots
    rank(combat)


@rule.marks
def badges(world: NwodWorld) -> Iterator[Badge]:
    for who in world.remembering(Turn):
        if active_dots(who):
            yield Badge(say("nwod.celerity.name"), who, "»")
