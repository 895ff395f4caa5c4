"""Turns a card of format 1 into the present format.

Format 1 kept the host's own values in its changes, a whole snapshot as its basis, and only those
offers that were still waiting.
"""

from contextlib import suppress
from typing import Any

from pydantic import Field

from pyrules.cards.excerpt import SceneExcerpt, strings_in
from pyrules.engine import Json
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.game import game_named
from pyrules.errors import RulesError
from pyrules.model import Id, Model


class _Play(Model, extra="allow"):
    action: Id
    actor: Id | None
    params: Json
    lit: Id | None = None
    answers: Json
    steps: list[Json]
    changes: list[Json]


class _Card(Model, extra="allow"):
    plays: list[_Play] = Field(min_length=1)
    offers: list[Json]
    basis: Json | None


def from_format_1(data: object, field: str) -> Json:
    """The same card, not yet checked."""
    old = _Card.parse(data, field)
    snapshot = None
    # Without its basis a card can still be undone, which is better than losing it.
    with suppress(RulesError):
        snapshot = Snapshot.parse(old.basis)
    plays = [
        {
            **play.model_dump(),
            "changes": [without_host_records(each, snapshot) for each in play.changes],
        }
        for play in old.plays
    ]
    natives = host_records_in([change for play in old.plays for change in play.changes])
    if snapshot:
        with suppress(RulesError):
            plays[0]["basis"] = _excerpt(old.plays[0], snapshot)
    taken = [_applied(play, n) for n, play in enumerate(old.plays[1:])]
    waiting = [{**offer, "play": len(plays) - 1} for offer in old.offers]
    parts = {"plays": plays, "offers": taken + waiting, "editable": "basis" in plays[0]}
    return {**(old.model_extra or {}), **parts, "natives": natives, "format": 2}


def _excerpt(play: _Play, snapshot: Snapshot) -> Json:
    board = Board(game_named(snapshot.game), snapshot)
    changed = [str(change.get("token")) for change in play.changes]
    rolled = [key.rpartition("/")[0] for key in play.answers]
    actors = [play.actor or "", *strings_in(play.params), *changed, *rolled]
    named = {*strings_in([play.params, play.steps, [each.get("item") for each in play.changes]])}
    excerpt = SceneExcerpt.of(board, actors, named, snapshot.memory)
    return excerpt.model_dump(exclude_defaults=True)


def _applied(play: _Play, after: int) -> Json:
    offer = {"action": play.action, "actor": play.actor, "params": play.params, "lit": play.lit}
    label = {"key": f"{play.action}.name"}
    return {**offer, "label": label, "to": None, "group": "", "play": after, "state": "applied"}


def host_records_in(changes: list[Json]) -> list[Json]:
    """The host's own records among some changes, as the host read them."""
    natives = []
    for change in changes:
        kind, before = change.get("kind"), change.get("before")
        slot = {name: change.get(name) for name in ("kind", "token", "item", "key")}
        if kind == "order" and _has_native(before):
            natives.append({**slot, "native": change["before"]["native"]})
        elif (kind == "item" and _has_native(before)) or (
            kind == "status" and type(before) is list
        ):
            natives.append({**slot, "native": before})
    return natives


def without_host_records(old: Json, snapshot: Snapshot | None = None) -> Json:
    """A change as a host read it, without the host's own records."""
    before, after = old.get("before"), old.get("after")
    if old.get("kind") == "status":
        before, after = bool(before), bool(after)
    elif old.get("kind") == "item":
        before = _item(old, snapshot) if _has_native(before) else before
        after = _item(old, None) if _has_native(after) else after
    elif old.get("kind") == "order":
        before, after = _without_native(before), _without_native(after)
    return {**old, "before": before, "after": after}


def _has_native(value: Any) -> bool:
    return isinstance(value, dict) and "native" in value


def _without_native(value: Any) -> Any:
    return {k: v for k, v in value.items() if k != "native"} if _has_native(value) else value


def _item(change: Json, snapshot: Snapshot | None) -> Json:
    """The item as the rules saw it, if the card's snapshot has it."""
    for token in snapshot.tokens if snapshot else ():
        items = (token.sheet or {}).get("items") if token.id == change.get("token") else None
        for item in items if isinstance(items, list) else ():
            if isinstance(item, dict) and item.get("id") == change.get("item"):
                return item
    return {"id": change.get("item")}
