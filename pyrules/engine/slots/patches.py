"""The difference between two large JSON values, so that a card need not keep either whole."""

from collections.abc import Iterator, Sequence
from typing import Any

from pyrules.engine.text import Json

Path = list[str | int]
Splice = tuple[Path, int, list[Any], list[Any]] | tuple[Path, None, Json, Json]
"""The path to a list and a place in it, or to an object; what was taken out; what was put in."""

_LONGEST_SHIFT = 10


def are_alike(before: object, after: object) -> bool:
    """Whether there can be a patch between them: both are lists, or both objects."""
    return type(before) is type(after) and isinstance(before, list | dict)


def patch_between(before: Any, after: Any, path: Sequence[str | int] = ()) -> Iterator[Splice]:
    """The splices that turn one list or object into another."""
    if isinstance(before, list):
        yield from _between_lists(before, after, [*path])
        return
    differing = [key for key in {**before, **after} if _entry(before, key) != _entry(after, key)]
    deeper = [key for key in differing if are_alike(before.get(key), after.get(key))]
    for key in deeper:
        yield from patch_between(before[key], after[key], [*path, key])
    if own := [key for key in differing if key not in deeper]:
        removed, added = ({k: each[k] for k in own if k in each} for each in (before, after))
        yield [*path], None, removed, added


def around(value: Any, patch: Sequence[Splice]) -> tuple[Any, Any]:
    """A value before and after a patch, worked out from the value at some later time."""
    for path, index, removed, added in reversed(patch):
        value = _edited(value, path, index, added, removed)
    before = value
    for path, index, removed, added in patch:
        value = _edited(value, path, index, removed, added)
    return before, value


def _entry(holder: Json, key: str) -> list[object]:
    return [holder[key]] if key in holder else []


def _between_lists(before: list[Any], after: list[Any], path: Path) -> Iterator[Splice]:
    if shift := _shift(before, after):
        yield path, 0, before[:shift], []
        before = before[shift:]
    start = _common_length(before, after)
    end = _common_length(before[start:][::-1], after[start:][::-1])
    removed, added = before[start : len(before) - end], after[start : len(after) - end]
    if len(removed) == len(added) and all(map(are_alike, removed, added)):
        for n, pair in enumerate(zip(removed, added, strict=True), start):
            yield from patch_between(*pair, [*path, n])
    else:
        yield path, start, removed, added


def _shift(before: list[Any], after: list[Any]) -> int:
    """How many of its oldest entries a full log has dropped to make room for new ones."""
    if len(before) <= _LONGEST_SHIFT or before == after[: len(before)]:
        return 0
    shifts = range(1, _LONGEST_SHIFT)
    return next((n for n in shifts if before[n:] == after[: len(before) - n]), 0)


def _common_length(first: list[Any], second: list[Any]) -> int:
    unlike = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unlike, min(len(first), len(second)))


def _edited(value: Any, path: Path, index: int | None, removed: Any, added: Any) -> Any:
    if path:
        step, *rest = path
        if isinstance(value, dict) and step in value:
            return {**value, step: _edited(value[step], rest, index, removed, added)}
        if isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value):
            inner = _edited(value[step], rest, index, removed, added)
            return [*value[:step], inner, *value[step + 1 :]]
    elif index is None and isinstance(value, dict):
        return {k: each for k, each in value.items() if k in added or k not in removed} | added
    elif index is not None and isinstance(value, list):
        return _spliced(value, index, removed, added)
    return value


def _spliced(entries: list[Any], index: int, removed: list[Any], added: list[Any]) -> list[Any]:
    """Replace the run of entries nearest `index`, as others may have come or gone since."""
    count = len(removed)
    places = sorted(range(len(entries) - count + 1), key=lambda place: abs(place - index))
    found = next((n for n in places if entries[n : n + count] == removed), None)
    return entries if found is None else [*entries[:found], *added, *entries[found + count :]]
