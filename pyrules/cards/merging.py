"""Three-way merging of JSON values: makes one change again on top of another."""

from collections.abc import Iterator
from typing import Any

from pyrules.engine import Json
from pyrules.engine.effects import Slot

_MAY_BE_EMPTY = (int, float, list, dict)


def merge(base: Any, changed: Any, onto: Any) -> Any:
    """What `onto` becomes if it undergoes the change that turned `base` into `changed`.

    Numbers move by the same amount, and lists gain and lose the same entries.
    """
    if changed == base:
        return onto
    if onto == base:
        return changed
    values = base, changed, onto
    if all(isinstance(each, dict) for each in values):
        return _merge_objects(*values)
    if all(isinstance(each, list) for each in values):
        return _merge_lists(*values)
    if all(map(_is_number, values)):
        total = onto + changed - base
        return max(0, total) if min(values) >= 0 else total
    return changed


def merge_slot(slot: Slot, base: Any, changed: Any, onto: Any) -> Any:
    """As `merge`, for what a slot holds."""
    if base in (changed, onto) or slot.kind == "place":
        return onto if changed == base else changed
    if slot.kind == "memory":
        return _merge_memories(base, changed, onto)
    if slot.kind in {"item", "order"} and base and not onto:
        return None
    if slot.kind == "order" and base and changed:
        return _merge_orders(base, changed, onto)
    return merge(base, changed, onto)


def takes_what_is_missing(base: Any, changed: Any, onto: Any) -> bool:
    """Whether the change from `base` to `changed` takes or alters a thing that `onto` lacks."""
    if isinstance(base, dict):
        changed, onto = (each if isinstance(each, dict) else {} for each in (changed, onto))
        return any(takes_what_is_missing(base[k], changed.get(k), onto.get(k)) for k in base)
    if not isinstance(base, list):
        return False
    changed, onto = (each if isinstance(each, list) else [] for each in (changed, onto))
    taken = [entry for entry in _without(base, changed) if isinstance(entry, dict)]
    return any(_without(taken, onto))


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _without(entries: list[Any], others: list[Any]) -> Iterator[Any]:
    """The entries that are left when each of `others` has cancelled one."""
    unmatched = [*others]
    for entry in entries:
        if entry in unmatched:
            unmatched.remove(entry)
        else:
            yield entry


def _merge_objects(base: Json, changed: Json, onto: Json) -> Json:
    """Merge entry by entry. One that the change removed is left out."""
    merged = {}
    for key in {**onto, **changed}:
        value = merge(base.get(key), changed.get(key), onto.get(key))
        if value is not None or (key in changed and key in onto) or key not in base:
            merged[key] = value
    return merged


def _merge_lists(base: list[Any], changed: list[Any], onto: list[Any]) -> list[Any]:
    if all(isinstance(each, dict) and "id" in each for each in (*base, *changed, *onto)):
        was, now, ours = (
            {str(each["id"]): each for each in part} for part in (base, changed, onto)
        )
        kept = (key for key in {**ours, **now} if key not in was or key in now.keys() & ours.keys())
        return [merge(was.get(key), now.get(key), ours.get(key)) for key in kept]
    added = [*_without(changed, base)]
    # A list of names is a set, while a log may well repeat itself.
    new = [each for each in added if isinstance(each, dict) or each not in onto or each in base]
    return [*_without(onto, [*_without(base, changed)]), *new]


def _merge_memories(*memories: Any) -> Any:
    """Merge memories. Only those of one and the same stretch of time add up."""
    base, changed, onto = (each if isinstance(each, dict) else {} for each in memories)
    moment = (changed or base).get("at", "")
    parts = [_data_at(moment, each) for each in (base, changed, onto)]
    if not changed and onto.get("at", "") != moment:
        return onto or None
    data = {}
    for key in {**parts[2], **parts[1]}:
        values = [each.get(key) for each in parts]
        # A memory leaves out its defaults, which mean "nothing".
        nothing = next((type(v)() for v in values if isinstance(v, _MAY_BE_EMPTY)), None)
        value = merge(*(nothing if each is None else each for each in values))
        is_spelt_out = value is not None and value in values[1:]
        if value != nothing or is_spelt_out:
            data[key] = value
    return {"at": moment, "data": data} if data else None


def _data_at(moment: object, memory: Json) -> Json:
    data = memory.get("data")
    return data if isinstance(data, dict) and memory.get("at", "") == moment else {}


def _merge_orders(base: Json, changed: Json, onto: Json) -> Json:
    """Merge turn orders: those who joined or left do so again, and passed turns stay passed."""
    if not base["id"] == changed["id"] == onto["id"]:
        return changed
    is_same = base["order"] == changed["order"]
    merged = onto if is_same else {**onto, "order": _merge_places(base, changed, onto)}
    passed = (base["round"], base["current"]) != (changed["round"], changed["current"])
    return at_turn(merged, _passed_on(changed, merged)) if passed else merged


def _merge_places(base: Json, changed: Json, onto: Json) -> list[Json]:
    was, now, ours = ({p["token"]: p for p in each["order"]} for each in (base, changed, onto))
    order = [
        ours[token] if token in ours and place == was.get(token) else place
        for token, place in now.items()
        if token in ours or token not in was
    ]
    for n, (token, place) in enumerate(ours.items()):
        if token not in was and token not in now:
            ahead = [*ours][:n]
            last = max((i for i, p in enumerate(order) if p["token"] in ahead), default=-1)
            order.insert(last + 1, place)
    if all(place["initiative"] is not None for place in order) and _is_ranked(changed):
        order.sort(key=lambda place: -place["initiative"])
    return order


def _passed_on(combat: Json, among: Json) -> Json:
    """A turn order, with the turn moved on to the next who is in the order `among`."""
    tokens = [place["token"] for place in combat["order"]]
    if combat["current"] not in tokens:
        return combat
    place, round_ = tokens.index(combat["current"]), combat["round"]
    coming = [(round_, token) for token in tokens[place:]]
    coming += [(round_ + 1, token) for token in tokens[:place]]
    present = {place["token"] for place in among["order"]}
    for when, token in coming:
        if token in present:
            return {**combat, "round": when, "current": token}
    return combat


def _is_ranked(combat: Json) -> bool:
    initiatives = [place["initiative"] or 0 for place in combat["order"]]
    return initiatives == sorted(initiatives, reverse=True)


def at_turn(combat: Json, other: Json) -> Json:
    """A turn order at the round and turn that `other` has reached, if it has such a turn."""
    present = {None, *(place["token"] for place in combat["order"])}
    if combat["id"] != other["id"] or other["current"] not in present:
        return combat
    return {**combat, "round": other["round"], "current": other["current"]}
