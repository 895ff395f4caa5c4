"""Drawing a weapon takes the action without Quick-Draw, and the Storyteller may deny Defense."""

from collections.abc import Iterator

from pyrules.engine import Ask, Fields, Play, Step, say
from pyrules.nwod.base.actions import spend_action
from pyrules.nwod.base.defense import BeforeDefense
from pyrules.nwod.base.handling import Draw
from pyrules.nwod.base.weapons import Drawing, Drawn
from pyrules.nwod.rules.modifiers.switch import rule


@rule.on(Drawing)
def slow_it(drawing: Drawing) -> None:
    if drawing.world.round and not drawing.character.sheet.quick_draw:
        drawing.go("slowly")


@rule.on(Drawn)
def take_the_action(drawn: Drawn) -> Play:
    if drawn.pace == "slowly":
        yield from spend_action(drawn.character)


@rule.fields(Draw)
class Exposure(Fields):
    deny_defense: bool = False

    def ask_deny_defense(self) -> Ask:
        world = self.action.world
        return Ask(shown=world.viewer.gm and bool(world.round), folded=True)


@rule.on(Drawn)
def expose(drawn: Drawn) -> Iterator[Step]:
    if Exposure.of(drawn.world).deny_defense:
        drawn.character.turn.exposed = True
        yield Step(rule, "nwod.draw.exposed", who=drawn.character)


@rule.on(BeforeDefense)
def lose_defense(defense: BeforeDefense) -> None:
    if defense.defender.turn.exposed:
        defense.deny(say("nwod.defense.why.drawing"))
