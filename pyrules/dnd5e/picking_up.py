"""D11, "Oh, I can use that!": what was not destroyed in use lies where it fell."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import Annotated

from pydantic import Field

from pyrules.dnd5e.character import Battle, Character, DndAction, DndGmAction
from pyrules.dnd5e.economy import already_spent, spend
from pyrules.dnd5e.sheet import Count, Gear
from pyrules.engine import Ask, Memory, Option, Pin, Play, Spot, Step, Text, look_up, say
from pyrules.grid import Token
from pyrules.model import HIDDEN, Id, Model

RULE = "D11"


class Drop(Model):
    """One item on the map. Its id is that of its place, a token one cell wide."""

    place: Token
    item: Gear


class Ground(Memory):
    key = "ground"

    drops: list[Drop] = Field(default_factory=list)
    ever: Count = 0
    """How many have been dropped, so that no id comes twice."""


def _drop(world: Battle, item: Gear, at: Token) -> None:
    ground = world.recall(Ground)
    ground.ever += 1
    x, y = (at.x, at.y) if world.grid.type == "gridless" else world.scene.cells(at)[0]
    place = Token(id=f"drop-{ground.ever}", x=x, y=y, elevation=at.elevation, level=at.level)
    ground.drops.append(
        Drop(place=place, item=item.model_copy(update={"quantity": 1, "equipped": False}))
    )


def let_fall(owner: Character, item: Gear, at: Token) -> Play:
    """Take one of an item off its owner's sheet and put it on the map."""
    source = yield from look_up(owner, "source", item=item.id)
    _drop(owner.world, item.model_copy(update={"source": source and str(source)}), at)
    item.quantity -= 1


def leave_behind(world: Battle, item: Gear, at: Token) -> Play:
    """One of an item has been used, and is already off the sheet."""
    if world.plays(RULE) and item.survives_use:
        _drop(world, item, at)
        yield Step(RULE, "dnd5e.pick_up.lies", item=item.name)


def use_up(owner: Character, item: Gear, at: Token) -> Play:
    item.quantity -= 1
    yield Step(None, "dnd5e.use_item.left", secret=owner, item=item.name, left=item.quantity)
    yield from leave_behind(owner.world, item, at)


def _stow(who: Character, item: Gear) -> None:
    for held in who.sheet.items:
        # Two swords of one name may differ in their magic; two arrows do not.
        if held.name == item.name and (held.id == item.id or held.kind == item.kind != "weapon"):
            held.quantity += 1
            return
    # Foundry's ids are sixteen letters and digits.
    ids = (item.id if n == 0 else f"pickedUp{n:08}" for n in count())
    who.sheet.items.append(
        item.model_copy(update={"id": next(i for i in ids if not who.sheet.item(i))})
    )


def _piles(world: Battle) -> list[tuple[Drop, Text]]:
    """The top item of each pile of like ones, with its label."""
    drops = world.recall(Ground).drops
    piles = {(d.place.x, d.place.y, d.item.name): d for d in drops}
    sizes = Counter((d.place.x, d.place.y, d.item.name) for d in drops)
    return [
        (
            drop,
            say(
                "dnd5e.pick_up.pile" if sizes[pile] > 1 else "dnd5e.pick_up.one",
                item=drop.item.name,
                count=sizes[pile],
            ),
        )
        for pile, drop in piles.items()
    ]


def _lift(world: Battle, drop: str) -> Gear:
    ground = world.recall(Ground)
    lifted = next(each for each in ground.drops if each.place.id == drop)
    ground.drops.remove(lifted)
    return lifted.item


def dropped_marks(world: Battle) -> list[Pin]:
    return [Pin(label, drop.place.x, drop.place.y, "◆") for drop, label in _piles(world)]


class PickUp(DndAction):
    """A bonus action, from on or next to its cell, one item at a time.

    It has no switch of its own, since a disarmed weapon needs picking up too.
    """

    id = "dnd5e.pick_up"
    button = "core.button.apply"

    drop: Id

    def listed(self) -> bool:
        return self.world.plays(RULE) or bool(self.world.recall(Ground).drops)

    def ask_drop(self) -> Ask:
        scene, me, options = self.world.scene, self.actor.token, []
        for drop, label in sorted(_piles(self.world), key=lambda p: scene.distance(me, p[0].place)):
            near = scene.adjacent(me, drop.place) and not scene.wall_between(me, drop.place, "move")
            distance = self.world.length(scene.distance(me, drop.place))
            far = say("dnd5e.refusal.out_of_reach", who=drop.item.name, distance=distance)
            options.append(Option(drop.place.id, label, refusal=None if near else far))
        return Ask(options=options, empty=say("dnd5e.pick_up.nothing"), submits=True)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, "bonus_action")

    def play(self) -> Play:
        spend(self.actor, "bonus_action")
        item = _lift(self.world, self.drop)
        _stow(self.actor, item)
        yield Step(RULE, "dnd5e.pick_up.done", tone="good", who=self.actor, item=item.name)


class UseItem(DndAction):
    """Scatter caltrops or throw a flask, at a table with no game system to do it."""

    id = "dnd5e.use_item"
    rule = RULE
    button = "core.button.apply"

    item: Id
    spot: Spot

    def _usable(self) -> list[Gear]:
        return [
            i for i in self.actor.sheet.items if i.kind in {"consumable", "potion"} and i.quantity
        ]

    def listed(self) -> bool:
        return not self.world.system and bool(self._usable())

    def ask_item(self) -> Ask:
        return Ask(options=[Option(item.id, item.name) for item in self._usable()])

    def ask_spot(self) -> Ask:
        return Ask(default=(self.actor.token.x, self.actor.token.y))

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, "action")

    def play(self) -> Play:
        spend(self.actor, "action")
        item = next(each for each in self._usable() if each.id == self.item)
        yield Step(RULE, "dnd5e.use_item.done", who=self.actor, item=item.name)
        yield from use_up(self.actor, item, self.actor.token.at(*self.spot))


class UsedItem(DndAction):
    """The game system has used up a consumable."""

    id = "dnd5e.used_item"
    rule = RULE
    place = "event"

    item: Annotated[Gear, HIDDEN]
    target: Character | None = None

    def title(self) -> Text:
        return say("dnd5e.use_item.name")

    def play(self) -> Play:
        return leave_behind(self.world, self.item, (self.target or self.actor).token)


class MarkDestroyed(DndAction):
    """Say which of a creature's items are destroyed in use."""

    id = "dnd5e.mark_destroyed"
    rule = RULE
    section = "core.section.gm"
    button = "core.button.apply"
    gm_only = True

    destroyed: list[Id] = Field(default_factory=list)

    def _spendable(self) -> list[Gear]:
        kinds = {"ammunition", "consumable", "potion"}
        return [item for item in self.actor.sheet.items if item.thrown or item.kind in kinds]

    def listed(self) -> bool:
        return bool(self._spendable())

    def ask_destroyed(self) -> Ask:
        items = self._spendable()
        options = [Option(item.id, item.name) for item in items]
        return Ask(options=options, default=[item.id for item in items if not item.survives_use])

    def play(self) -> Play:
        for item in self._spendable():
            if item.survives_use == (item.id in self.destroyed):
                item.destroyed = item.id in self.destroyed
                key = "dnd5e.mark_destroyed.yes" if item.destroyed else "dnd5e.mark_destroyed.no"
                yield Step(RULE, key, secret=self.actor, item=item.name)


class Destroy(DndGmAction):
    """Take something that lies on the map out of play."""

    id = "dnd5e.destroy"

    drop: Id

    def listed(self) -> bool:
        return bool(self.world.recall(Ground).drops)

    def ask_drop(self) -> Ask:
        return Ask(
            options=[Option(d.place.id, label) for d, label in _piles(self.world)], submits=True
        )

    def play(self) -> Play:
        yield Step(RULE, "dnd5e.destroy.done", item=_lift(self.world, self.drop).name)
