"""Picking items up from the map, and clearing them away."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from pyrules.dnd5e.base.character import DndAction, DndGmAction
from pyrules.dnd5e.base.economy import already_spent, spend
from pyrules.dnd5e.base.events import PickedUp, PickingUp
from pyrules.dnd5e.base.ground import Ground, Pile, take
from pyrules.dnd5e.base.hands import in_the_way_of, take_in_hand
from pyrules.engine import Ask, Option, Play, Step, Text, say
from pyrules.model import Id


class PickUp(DndAction):
    """Pick up one item from the same or the next cell, as a bonus action. A weapon is wielded."""

    id = "dnd5e.pick_up"
    button = "core.button.apply"

    drop: Id

    def suggested(self) -> bool:
        return True

    def ask_drop(self) -> Ask:
        piles = sorted(self.world.recall(Ground).drops, key=self._distance)
        options = [Option(p.place.id, p.label, refusal=self._out_of_reach(p)) for p in piles]
        return Ask(options=options, empty=say("dnd5e.pick_up.nothing"), submits=True)

    def _distance(self, pile: Pile) -> float:
        return self.world.scene.distance(self.actor.token, pile.place)

    def _out_of_reach(self, pile: Pile) -> Text | None:
        scene, me = self.world.scene, self.actor.token
        if scene.adjacent(me, pile.place) and not scene.wall_between(me, pile.place, "move"):
            return None
        distance = self.world.length(self._distance(pile))
        return say("dnd5e.refusal.out_of_reach", who=pile.item.name, distance=distance)

    def refusals(self) -> Iterator[Text]:
        yield from self.unable()
        yield from already_spent(self.actor, self._picking.cost)
        yield from self._picking.refusals

    @cached_property
    def _picking(self) -> PickingUp:
        item = self.world.recall(Ground).pile(self.drop).item
        return self.world.before(PickingUp(self.actor, item))

    def play(self) -> Play:
        spend(self.actor, self._picking.cost)
        yield from self._picking.steps()
        item = take(self.actor, self.world.recall(Ground).pile(self.drop))
        yield Step(None, "dnd5e.pick_up.done", tone="good", who=self.actor, item=item.name)
        if not self.actor.keeps_its_own_figures:
            item.equipped |= item.kind in {"weapon", "shield"}
        elif item.kind == "weapon" or (
            item.kind == "shield" and not in_the_way_of(self.actor, item)
        ):
            yield from take_in_hand(self.actor, item)
        yield from self.world.after(PickedUp(self.actor, item))


class _OnTheGround(DndGmAction):
    def listed(self) -> bool:
        return bool(self.world.recall(Ground).drops)


class Destroy(_OnTheGround):
    """Take one thing that lies on the map out of play."""

    id = "dnd5e.destroy"

    drop: Id

    def ask_drop(self) -> Ask:
        options = [Option(pile.place.id, pile.label) for pile in self.world.recall(Ground).drops]
        return Ask(options=options, submits=True)

    def play(self) -> Play:
        ground = self.world.recall(Ground)
        pile = ground.pile(self.drop)
        ground.take_off(pile)
        yield Step(None, "dnd5e.destroy.done", item=pile.item.name)


class ClearGround(_OnTheGround):
    """Hand everything on the map back to whoever dropped it, or take it all out of play."""

    id = "dnd5e.clear_ground"

    fate: Literal["hand_back", "destroy"]

    def ask_fate(self) -> Ask:
        fates = ("hand_back", "destroy")
        return Ask(options=[Option(f, say(f"dnd5e.value.{f}")) for f in fates], submits=True)

    def play(self) -> Play:
        ground = self.world.recall(Ground)
        if self.fate == "destroy":
            yield Step(None, "dnd5e.destroy.done", item=[pile.label for pile in ground.drops])
            ground.drops = []
            return
        for pile in [*ground.drops]:
            yield from self._hand_back(pile)
        if ground.drops:
            yield Step(None, "dnd5e.clear_ground.left", items=[p.label for p in ground.drops])

    def _hand_back(self, pile: Pile) -> Play:
        for token, dropped in pile.owners.items():
            quantity = min(dropped, pile.item.quantity)
            if quantity and token in self.world.board.tokens:
                owner = self.world.creature(token)
                name = take(owner, pile, quantity).name
                yield Step(None, "dnd5e.clear_ground.back", who=owner, item=name, count=quantity)
