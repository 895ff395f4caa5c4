"""Makes a slot's change again on another value, as the slot's field says.

A number is a counter and a list is a set, unless the field is marked `PLAIN`. A model goes field
by field. Anything else is plain: the change's own value stands.

In each function the change is from `base` to `changed`, and `onto` is the other value.
"""

import json
from collections.abc import Collection, Iterator
from math import inf
from typing import Any

from pyrules.engine.game import Game
from pyrules.engine.memory import Memory, memory_named
from pyrules.engine.results import PLAIN, STOCK, CannotStand
from pyrules.engine.sheet import Item
from pyrules.engine.slots.shapes import Shape, shape_of, without_defaults
from pyrules.engine.slots.values import Slot
from pyrules.engine.snapshot import Combat, Combatant
from pyrules.engine.text import Json
from pyrules.errors import RulesError


def merged(
    game: Game, slot: Slot, base: Any, changed: Any, onto: Any, again: Collection[str] = ()
) -> Any:
    """What a slot's value `onto` becomes. Raises `CannotStand` if it lacks what the change used.

    `again` names the fields, or tokens' Initiative, that the change gave though `base` had them.
    """
    if base == onto or (base == changed and not again):
        return onto if changed == base else changed
    sheet = game.creature.sheet_model
    item = shape_of(sheet, "items").model
    if slot.kind in {"sheet", "gear"}:
        return _value(shape_of(item if slot.item else sheet, slot.key), base, changed, onto)
    if slot.kind == "item":
        return _entry(item, base, changed, onto)
    if slot.kind == "memory":
        if again and base:
            base = {**base, "data": {k: v for k, v in base["data"].items() if k not in again}}
        return _memory(slot.key, base or {}, changed or {}, onto or {})
    return _order(game, base, changed, onto, again) if slot.kind == "order" else changed


def _value(shape: Shape, base: Any, changed: Any, onto: Any) -> Any:
    kinds = {float if type(each) is int else type(each) for each in (base, changed, onto)}
    if base in (changed, onto) or PLAIN in shape.marks:
        return onto if changed == base else changed
    if kinds == {float}:
        return _counter(shape, base, changed, onto)
    if kinds == {list}:
        return _set(shape.model, base, changed, onto)
    if kinds == {dict} and shape.is_map:
        return _map(shape, base, changed, onto)
    return _fields(shape.model, base, changed, onto) if kinds == {dict} else changed


def _counter(shape: Shape, base: float, changed: float, onto: float) -> float:
    total, least, most = onto + changed - base, shape.limit("ge"), shape.limit("le")
    if total < 0 and STOCK in shape.marks:
        raise CannotStand
    if least is None:
        least = 0 if min(base, changed, onto) >= 0 else -inf
    return max(least, min(total, inf if most is None else most))


def _fields(model: Any, base: Json, changed: Json, onto: Json) -> Json:
    """Merge a model's values. A value that is missing counts as its default."""
    shapes = {key: shape_of(model, key) for key in {**onto, **changed, **base}}
    return {
        key: _value(shape, *(each.get(key, shape.default) for each in (base, changed, onto)))
        for key, shape in shapes.items()
    }


def _map(shape: Shape, base: Json, changed: Json, onto: Json) -> Json:
    """A dict's values. A number or a list that is missing counts as empty; the rest are plain."""
    values, inner = {}, Shape(shape.marks, shape.model)
    for key in {**onto, **changed, **base}:
        some = next(each[key] for each in (onto, changed, base) if key in each)
        empty = type(some)() if type(some) in {int, float, list} else None
        sides = (each.get(key, empty) for each in (base, changed, onto))
        value = _value(Shape((PLAIN,)) if empty is None else inner, *sides)
        if value != empty or (key in changed and key in onto):
            values[key] = value
    return values


def _set(model: Any, base: list[Any], changed: list[Any], onto: list[Any]) -> list[Any]:
    """Merge lists. An entry that is a model is identified by its `known_by` field, or its `id`."""
    name = getattr(model, "known_by", "id")
    if model and name in model.model_fields:
        was, now, ours = (
            {json.dumps(e.get(name), sort_keys=True): e for e in each}
            for each in (base, changed, onto)
        )
        sides = ((was.get(key), now.get(key), ours.get(key)) for key in {**ours, **now, **was})
        return [*filter(None, (_entry(model, *each) for each in sides))]
    # A name is in a set once, while a log may well repeat itself.
    added = [
        e for e in _without(changed, base) if isinstance(e, dict) or e in base or e not in onto
    ]
    return [*_without(onto, [*_without(base, changed)]), *added]


def _without(entries: list[Any], others: list[Any]) -> Iterator[Any]:
    """The entries that are left when each of `others` has cancelled one."""
    unmatched = [*others]
    for entry in entries:
        if entry in unmatched:
            unmatched.remove(entry)
        else:
            yield entry


def _entry(model: Any, base: Json | None, changed: Json | None, onto: Json | None) -> Json | None:
    """One thing in a list. A missing item, or pile of items, counts as none of that item."""
    if base in (changed, onto):
        return onto if changed == base else changed
    empty = _emptied(model, base or changed or {})
    if empty is not None:
        entry = _fields(model, base or empty, changed or empty, onto or empty)
        is_empty = entry == entry | (_emptied(model, entry) or {})
        # A sheet keeps its empty quiver, but there is no such thing as an empty pile.
        is_kept_empty = changed and onto and issubclass(model, Item)
        return None if is_empty and not is_kept_empty else entry
    if base and changed and not onto:
        raise CannotStand
    if not (base and changed and onto):
        return changed
    entry = _fields(model, base, changed, onto)
    # Such as a grapple that has no grabber left.
    is_over = any(entry[key] == [] and shape_of(model, key).limit("min_length") for key in entry)
    return None if is_over else entry


def _emptied(model: Any, entry: Json) -> Json | None:
    """An item, or something that holds one, with a quantity of 0. None for anything else."""
    if issubclass(model, Item):
        return {**entry, "quantity": 0}
    shapes = {key: shape_of(model, key) for key in entry}
    items = [key for key, shape in shapes.items() if shape.model and issubclass(shape.model, Item)]
    others = {key: value for key, value in entry.items() if not shapes[key].is_map}
    return others | {key: {**entry[key], "quantity": 0} for key in items} if items else None


def _memory(key: str | None, base: Json, changed: Json, onto: Json) -> Json | None:
    """Merge memories. Only memories of the same turn, round or fight are added up."""
    moment = (changed or base).get("at", "")
    if not changed and onto.get("at", "") != moment:
        return onto or None
    kind = memory_named(key)
    if kind and kind.is_plain:
        return changed or None
    sides: Iterator[Json] = (
        each.get("data", {}) if each.get("at", "") == moment else {}
        for each in (base, changed, onto)
    )
    data = without_defaults(kind, _fields(kind, *sides))
    if kind:
        _check(kind, data)
    return {"at": moment, "data": data} if data else None


def _check(kind: type[Memory], data: Json) -> None:
    """Changes that a rule allows one by one may add up to a memory that it could not read."""
    try:
        kind.parse(data)
    except RulesError:
        raise CannotStand from None


def _order(
    game: Game, base: Json | None, changed: Json | None, onto: Json | None, again: Collection[str]
) -> Json | None:
    """Merge turn orders. Whoever joined or left does so again, and a passed turn stays passed."""
    if not (base and changed) or len({each["id"] for each in (base, changed, onto or base)}) > 1:
        return changed
    was, now, ours = (Combat.parse(each) for each in (base, changed, onto or {**base, "order": []}))
    has_passed = (was.round, was.current) != (now.round, now.current)
    if not game.pass_turn:
        # The turn may have gone to others and come back.
        turns = was.turns()
        has_passed |= any(turns.get(token, turn) != turn for token, turn in now.turns().items())
    before, after, mine = ({p.token: p.initiative for p in c.order} for c in (was, now, ours))
    before = {token: total for token, total in before.items() if token not in again}
    order = mine if [*before.items()] == [*after.items()] else _places(before, after, mine)
    leader = now if has_passed else ours
    for token in [each for each in leader.turns() if each not in order]:
        # Only the game knows who is next in its own rounds, so there the turn waits for Next.
        (leader.remove if game.pass_turn else leader.leave)(token)
    if not order:
        return None
    places = [Combatant(token=token, initiative=total) for token, total in order.items()]
    if leader.order:
        current = leader.current
    elif game.pass_turn:
        current = now.current if now.current in order else None
    else:
        current = places[0].token
    combat = Combat(id=now.id, round=leader.round, current=current, order=places)
    if not game.pass_turn:
        as_changed = now.turns() if current == now.current else {}
        late = {token: turn for token, turn in as_changed.items() if turn == "missed"}
        combat.set_turns(current, combat.turns() | late | leader.turns())
    return combat.model_dump(mode="json")


def _places(base: Json, changed: Json, onto: Json) -> Json:
    """Each token's Initiative, in the order of play. A total that the change rolled stands."""
    rolled = {token: n for token, n in changed.items() if token not in base or n != base[token]}
    order = [token for token in changed if token in onto or token in rolled]
    for n, token in enumerate(onto):
        if token not in base and token not in changed:
            ahead = (place for place, each in enumerate(order, 1) if each in [*onto][:n])
            order.insert(max(ahead, default=0), token)
    totals = onto | rolled
    ranks = [total or 0 for total in changed.values()]
    if ranks == sorted(ranks, reverse=True) and None not in totals.values():
        order.sort(key=lambda token: -totals[token])
    return {token: totals[token] for token in order}
