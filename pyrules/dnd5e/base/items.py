"""Using up a consumable."""

from collections.abc import Iterator
from functools import cached_property

from pyrules.dnd5e.base.after import ItemUsed
from pyrules.dnd5e.base.before import Healing, ItemUse
from pyrules.dnd5e.base.character import Character, DndAction
from pyrules.dnd5e.base.damage import roll_formula
from pyrules.dnd5e.base.economy import already_spent, spend
from pyrules.dnd5e.base.hit_points import heal
from pyrules.dnd5e.formula import Formula
from pyrules.dnd5e.sheet import CONSUMABLES, Gear
from pyrules.engine import Ask, Asking, Die, Option, Play, Spot, Step, Text, look_up, say
from pyrules.grid import Token
from pyrules.model import Id


def use_up(owner: Character, item: Gear, at: Token | None = None) -> Play:
    """Take one of an item off its owner's sheet. `at` is the token where it ends up."""
    used = yield from as_it_changes_hands(owner, item)
    item.quantity = max(0, item.quantity - 1)
    yield Step(None, "dnd5e.use_item.left", secret=owner, item=item.name, left=item.quantity)
    yield from owner.world.after(ItemUsed(owner, used, at or owner.token))


def as_it_changes_hands(owner: Character, item: Gear) -> Asking[Gear]:
    """A copy of an item, with the host's own record of it to make it again from."""
    source = (yield from look_up(owner, "source", item=item.id)) if owner.world.system else None
    return item.model_copy(update={"source": source and str(source)})


class UseItem(DndAction):
    """Drink a potion, scatter caltrops or throw a flask, at a table with no game system."""

    id = "dnd5e.use_item"
    button = "core.button.apply"

    item: Id
    spot: Spot

    def _usable(self) -> list[Gear]:
        return [i for i in self.actor.sheet.items if i.kind in CONSUMABLES and i.quantity]

    def listed(self) -> bool:
        return not self.world.system and bool(self._usable())

    def ask_item(self) -> Ask:
        return Ask(options=[Option(item.id, item.name) for item in self._usable()])

    def ask_spot(self) -> Ask:
        here = self.actor.token.x, self.actor.token.y
        return Ask(default=here, shown=not self.use.item.heals)

    @cached_property
    def use(self) -> ItemUse:
        item = next(each for each in self._usable() if each.id == self.item)
        return self.world.before(ItemUse(self.actor, item))

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, self.use.cost or "action")
        yield from self.use.refusals

    def preview(self) -> Iterator[Step]:
        yield from self.use.preview()
        if self.use.item.heals:
            yield from self.world.before(Healing(self.actor)).preview()

    def play(self) -> Play:
        spend(self.actor, self.use.cost or "action")
        item = self.use.item
        yield Step(None, "dnd5e.use_item.done", who=self.actor, item=item.name)
        yield from self.use.steps()
        if item.heals:
            label = say("dnd5e.heal.label", formula=item.heals)
            faces, points = yield from roll_formula(
                self.actor, "healing", label, Formula.read(item.heals)
            )
            yield Step(None, "dnd5e.heal.rolled", dice=map(Die, faces), amount=points)
            yield from heal(self.actor, points)
        yield from use_up(self.actor, item, self.actor.token.at(*self.spot))
