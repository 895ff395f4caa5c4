"""The turn order, at a table that keeps its own.

Whatever is done to the order, each creature gets one turn a round. A turn begins once and ends
once, though it may be put off in between.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from pyrules.engine.creature import Creature
from pyrules.engine.deriving import derive
from pyrules.engine.events import After
from pyrules.engine.memory import Memory
from pyrules.engine.moments import FightBegun, RoundBegun
from pyrules.engine.requests import Play
from pyrules.engine.snapshot import Combat, Combatant
from pyrules.engine.text import Text, say
from pyrules.engine.world import AnyWorld
from pyrules.errors import RulesError


@dataclass
class TurnBegun(After):
    """A creature's turn has begun."""

    creature: Any
    """Whose turn it is: the game's own `Character`."""


@dataclass
class TurnEnded(After):
    """A creature's turn is over, and the next has yet to begin."""

    creature: Any
    """Whose turn it was: the game's own `Character`."""


class FightEnded(After):
    """The fight is over. Its turn order is still there to be read."""


def keeps_turns(world: AnyWorld) -> bool:
    """Whether Next turn passes the turn. If not, a game system or the game's own rounds do."""
    rulebook = world.rulebook
    return any(each.id == "core.next_turn" and rulebook.offers(each) for each in rulebook.actions())


def has_acted(creature: Creature[Any]) -> bool:
    """Whether a creature has moved or done anything since its latest turn began."""
    now = creature.world.moment("own_turn", creature.id)
    keys = {kind.key for kind in Memory.kinds if kind.records_the_turn}
    memories = map(creature.memories.current().get, keys)
    return any(memory and memory["at"] == now for memory in memories)


def pass_turn(world: AnyWorld) -> Play:
    """End the present turn, and begin the next."""
    if world.combat and world.combat.order:
        yield from _end_turn(world, world.combat)
        yield from begin_next_turn(world)


def begin_next_turn(world: AnyWorld) -> Play:
    """Give the turn to the next living creature that is still to act, or begin a new round."""
    if not (combat := world.combat) or not any(_is_alive(world, c.token) for c in combat.order):
        return
    if not combat.round or not any(_is_alive(world, each) for each in combat.still_to_act()):
        yield from _begin_round(world, combat)
    yield from _come_to_next(world, combat)


def give_turn(creature: Creature[Any]) -> Play:
    """Hand the turn to a creature. If it has had its turn, it carries on with what is left of that.

    The present turn ends if its creature has acted, and is otherwise put off.
    """
    world, combat = creature.world, creature.world.combat
    if not combat or combat.current == creature.id or not combat.turn_of(creature.id):
        return
    holder = world.find(combat.current)
    if holder and has_acted(holder):
        yield from _end_turn(world, combat)
    _put_off(combat)
    yield from _take_turn(combat, creature)


def delay_turn(creature: Creature[Any], until_after: Creature[Any]) -> Play:
    """Move a creature to just after another in the order, for this round and those that follow.

    If the turn is the creature's own, the turn is put off until its new place comes up.
    """
    combat = creature.world.combat
    if not combat or creature is until_after:
        return
    places = {each.token: each for each in combat.order}
    if not {creature.id, until_after.id} <= places.keys():
        return
    turns, moved = combat.turns(), places[creature.id]
    combat.order.remove(moved)
    combat.order.insert(combat.order.index(places[until_after.id]) + 1, moved)
    moved.initiative = places[until_after.id].initiative
    if creature.initiative_step and moved.initiative is not None:
        moved.initiative = round(moved.initiative - creature.initiative_step, 2)
    combat.set_turns(combat.current, turns)
    if combat.current == creature.id:
        _put_off(combat)
        yield from begin_next_turn(creature.world)


def set_initiative(world: AnyWorld, totals: Mapping[str, float]) -> Play:
    """Give creatures new Initiative totals, by token id. Nobody loses or repeats a turn.

    A creature that is not in the fight joins it, and with no fight on, one begins. While nobody has
    acted in the round, the turn goes to the top of the new order. Later, a newcomer whose count
    has passed waits for the next round.
    """
    combat = world.combat
    if not (combat and combat.round):
        order = ranked(world, combat.order if combat else [], totals)
        combat = world.begin_fight(order)
        combat.current = None
        yield from _begin_fight(world)
        yield from _come_to_next(world, combat)
        return
    turns, is_early = combat.turns(), _has_nobody_acted(world, combat)
    combat.order = ranked(world, combat.order, totals)
    if not is_early:
        passed = combat.order[: combat.place_of(combat.current) or 0]
        turns |= {each.token: "missed" for each in passed if each.token not in turns}
    combat.set_turns(combat.current, turns)
    if is_early and combat.current:
        first = next((c.token for c in combat.order if _is_alive(world, c.token)), combat.current)
        if first != combat.current:
            _put_off(combat)
            yield from _take_turn(combat, world.creature(first))


def leave_fight(creature: Creature[Any]) -> Play:
    """Take a creature out of the order. If the turn was the creature's, the next turn begins."""
    yield from take_out_of_order(creature.world, [creature.id], passing_the_turn=True)


def take_out_of_order(world: AnyWorld, tokens: Collection[str], *, passing_the_turn: bool) -> Play:
    """Take tokens out of the order. If one had the turn, it is passed on, or else is nobody's."""
    if not (combat := world.combat):
        return
    own_way, had_the_turn = world.game.pass_turn, combat.current in tokens
    # Beside a game system, its own tracker announces the next turn.
    is_passed_here = combat.round and (own_way or keeps_turns(world))
    for token in sorted(tokens, key=lambda token: token == combat.current):
        (combat.remove if is_passed_here else combat.leave)(token)
    if own_way:
        combat.order = [each.model_copy(update={"turn": None}) for each in combat.order]
    if is_passed_here and had_the_turn and passing_the_turn and combat.order:
        yield from (own_way or begin_next_turn)(world)


def ranked(world: AnyWorld, order: list[Combatant], totals: Mapping[str, float]) -> list[Combatant]:
    """The order, with each of these tokens put in at its total. No other token is moved."""
    order = [each for each in order if each.token not in totals]
    world.given_initiative.update(totals)

    def tiebreak(token: str) -> float:
        creature = world.find(token)
        return creature.tiebreak if creature and creature.has_sheet else 0

    def goes_before(token: str, total: float, other: Combatant) -> bool:
        theirs = -inf if other.initiative is None else other.initiative
        return tiebreak(token) > tiebreak(other.token) if total == theirs else total > theirs

    for token, total in sorted(totals.items(), key=lambda each: -each[1]):
        place = len(order)
        while place and goes_before(token, total, order[place - 1]):
            place -= 1
        order.insert(place, Combatant(token=token, initiative=total))
    return order


def turn_notes(world: AnyWorld) -> dict[str, Text]:
    """The tracker's note for each creature whose place does not show whether it has acted."""
    if not (combat := world.combat):
        return {}
    marked = (each for each in combat.order if each.turn and _is_alive(world, each.token))
    return {each.token: say(f"core.turn.{each.turn}") for each in marked}


def _is_alive(world: AnyWorld, token: str) -> bool:
    creature = world.find(token)
    return bool(creature and not creature.away and "dead" not in creature.statuses)


def _has_nobody_acted(world: AnyWorld, combat: Combat) -> bool:
    holder = world.find(combat.current)
    return "over" not in combat.turns().values() and not (holder and has_acted(holder))


def _begin_fight(world: AnyWorld) -> Play:
    yield from world.after(FightBegun())
    yield from world.after(RoundBegun(world.round))


def _begin_round(world: AnyWorld, combat: Combat) -> Play:
    """Begin a round. Nobody has the turn yet, so a listener may change the order freely."""
    combat.round += 1
    combat.set_turns(None, {})
    yield from _begin_fight(world) if combat.round == 1 else world.after(RoundBegun(combat.round))


def _come_to_next(world: AnyWorld, combat: Combat) -> Play:
    turns = combat.turns()
    for token in combat.still_to_act():
        if _is_alive(world, token):
            combat.set_turns(None, turns)
            yield from _take_turn(combat, world.creature(token))
            return
        turns[token] = "missed" if turns[token] == "waiting" else "over"


def _take_turn(combat: Combat, creature: Creature[Any]) -> Play:
    turns = combat.turns()
    was = turns[creature.id]
    combat.set_turns(creature.id, {**turns, creature.id: "over" if was == "over" else "taking"})
    if was == "paused":
        # No turn begins, but time has passed, and some statuses may have run out.
        for each in [*creature.world.creatures()]:
            with suppress(RulesError):
                yield from derive(each) if each.statuses else ()
    elif creature.has_sheet and was != "over":
        yield from creature.world.after(TurnBegun(creature))


def _end_turn(world: AnyWorld, combat: Combat) -> Play:
    creature, token = world.find(combat.current), combat.current
    if creature and creature.has_sheet and combat.turn_of(token) == "taking":
        yield from world.after(TurnEnded(creature))
    if token and combat.round:
        combat.set_turns(None, {**combat.turns(), token: "over"})


def _put_off(combat: Combat) -> None:
    turns = combat.turns()
    if combat.current and turns.get(combat.current) == "taking":
        turns[combat.current] = "paused"
    combat.set_turns(None, turns)
