"""Items that lie on the map. Identical items in one cell make a pile."""

from collections import Counter
from itertools import count
from typing import ClassVar, Self

from pydantic import Field, model_validator

from pyrules.dnd5e.base.character import Character, DndWorld
from pyrules.dnd5e.base.weapons import ability_bonus, refitted
from pyrules.dnd5e.sheet import Gear
from pyrules.dnd5e.terms import Bonus, Count
from pyrules.engine import Memory, Pin, Text, say
from pyrules.grid import Token
from pyrules.model import Id, Model

_NOT_WHAT_IT_IS = {"id", "quantity", "equipped", "source"}


class Pile(Model):
    """Identical items in one cell. `place` is a token one cell wide, whose id is the pile's id."""

    known_by: ClassVar[str] = "place"

    place: Token
    item: Gear
    """The item's quantity is the size of the pile."""
    owners: dict[Id, Count] = Field(default_factory=dict)
    """How many of the items each token dropped."""
    ability: Bonus | None = None
    """The owner's ability modifier that a weapon's numbers include."""

    @property
    def label(self) -> Text:
        key = "dnd5e.pick_up.pile" if self.item.quantity > 1 else "dnd5e.pick_up.one"
        return say(key, item=self.item.name, count=self.item.quantity)

    def is_like(self, other: "Pile") -> bool:
        places = ((p.place.x, p.place.y, p.place.elevation, p.place.level) for p in (self, other))
        return len(set(places)) == 1 and _alike(self.item, other.item)


class Ground(Memory):
    key = "ground"

    drops: list[Pile] = Field(default_factory=list)
    ever: Count = 0
    """Unused. Format 1 numbered its drops by it."""

    @model_validator(mode="after")
    def _in_piles(self) -> Self:
        """Gather identical items into piles. Format 1 stored each item separately."""
        apart, self.drops = self.drops, []
        for pile in apart:
            self.add(pile)
        return self

    def add(self, new: Pile) -> None:
        if pile := next((each for each in self.drops if each.is_like(new)), None):
            pile.item.quantity += new.item.quantity
            pile.owners = dict(Counter(pile.owners) + Counter(new.owners))
        else:
            self.drops.append(new)

    def take_off(self, pile: Pile, quantity: int = 1, *, owner: str = "") -> None:
        """Take items off a pile: the `owner`'s if it dropped any, or else those dropped first."""
        owner = owner if owner in pile.owners else next(iter(pile.owners), owner)
        pile.owners = dict(Counter(pile.owners) - Counter({owner: quantity}))
        pile.item.quantity -= quantity
        if pile.item.quantity <= 0:
            self.drops.remove(pile)

    def pile(self, pile: str) -> Pile:
        return next(each for each in self.drops if each.place.id == pile)


def _alike(one: Gear, other: Gear) -> bool:
    return one.model_dump(exclude=_NOT_WHAT_IT_IS) == other.model_dump(exclude=_NOT_WHAT_IT_IS)


def _cell_under(world: DndWorld, token: Token) -> tuple[float, float]:
    return (token.x, token.y) if world.grid.type == "gridless" else world.scene.cells(token)[0]


def put_on_ground(owner: Character, item: Gear, at: Token) -> None:
    """Put one of an item on the map, in the cell of `at`, without taking it off any sheet."""
    world, ground = owner.world, owner.world.recall(Ground)
    x, y = _cell_under(world, at)
    # The id comes from the cell and the item, so that undoing another drop does not change it.
    name, taken = f"{x:g},{y:g}:{item.id}"[:190], {pile.place.id for pile in ground.drops}
    ids = (f"{name}#{n}" if n else name for n in count())
    free = next(each for each in ids if each not in taken)
    pile = Pile(
        place=Token(id=free, x=x, y=y, elevation=at.elevation, level=at.level),
        item=item.model_copy(update={"quantity": 1, "equipped": False}),
        owners={owner.id: 1},
        ability=ability_bonus(owner, item) if item.kind == "weapon" else None,
    )
    ground.add(pile)


def move_missile(owner: Character, thrown: Gear | None, lying_by: Token, to: Token) -> None:
    """Move a thrown weapon, or a piece of ammunition, from the cell of `lying_by` to `to`."""
    ground, cell = owner.world.recall(Ground), _cell_under(owner.world, lying_by)
    for pile in ground.drops:
        is_it = pile.item.id == thrown.id if thrown else pile.item.kind == "ammunition"
        if is_it and owner.id in pile.owners and (pile.place.x, pile.place.y) == cell:
            ground.take_off(pile, owner=owner.id)
            put_on_ground(owner, pile.item, to)
            return


def take(who: Character, pile: Pile, quantity: int = 1) -> Gear:
    """Move some of a pile to a creature's sheet, and return the sheet's item."""
    item = pile.item.model_copy(update={"quantity": quantity})
    if who.id not in pile.owners and item.kind == "weapon" and who.keeps_its_own_figures:
        item = refitted(item, who, pile.ability)
    who.world.recall(Ground).take_off(pile, quantity, owner=who.id)
    return _stow(who, item)


def _stow(who: Character, item: Gear) -> Gear:
    for held in who.sheet.items:
        # Two swords of one name may differ in their magic; two arrows do not.
        is_the_same = held.id == item.id or held.kind == item.kind != "weapon"
        if is_the_same and (held.name, held.magical) == (item.name, item.magical):
            held.quantity += item.quantity
            return held
    # Foundry's ids are sixteen letters and digits.
    ids = (f"pickedUp{n:08}" if n else item.id for n in count())
    item.id = next(each for each in ids if not who.sheet.item(each))
    who.sheet.items.append(item)
    return item


def pile_marks(world: DndWorld) -> list[Pin]:
    return [Pin(p.label, p.place.x, p.place.y, "◆") for p in world.recall(Ground).drops]
