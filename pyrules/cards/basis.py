"""What an action read of its scene, kept so that Edit can play it again as it was.

Tokens move, turns pass, and sheets and options are edited with no card to say so. A large value,
such as a log, is not kept: Edit takes it from the present, with the later cards taken back.
"""

from collections.abc import Collection, Iterable
from math import hypot
from typing import Any, Self

from pydantic import Field

from pyrules.engine import Combat, Json, World
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.game import Game
from pyrules.engine.slots import Slots
from pyrules.engine.slots.shapes import without_defaults
from pyrules.engine.snapshot import TokenData, Viewer
from pyrules.engine.tally import vitals
from pyrules.grid import Wall
from pyrules.grid.lattice import Box, grown, joined
from pyrules.grid.scene import Searched
from pyrules.model import Model

_LARGE = "…"
"""Marks a value that is not kept. In a list of items, marks the items that are not kept."""
_SMALL = 400
"""In characters, as the value is written."""
_ONLOOKERS = 40
_ITEMS = 6
_WALLS = 60
_SURROUNDINGS = 30
"""In cells: how far from what the action read an edit may pick another target."""


class Basis(Model):
    """The tokens, walls, memories and options that an action read."""

    tokens: list[Json] = Field(default_factory=list)
    """A token has a `sheet` or a `memory` here only if the action read it."""
    area: Box | None = None
    """Where the action looked for tokens. No others were there."""
    everyone: bool = False
    """The action went through all the creatures, so there were no others anywhere."""
    walls: list[Json] = Field(default_factory=list)
    walled_area: Box | None = None
    """Where the action looked for walls, unless there were too many to keep."""
    setting: Json = Field(default_factory=dict)
    viewer: Viewer = Field(default_factory=Viewer)
    partial: bool = False
    """From an earlier format, whose tokens have only their places and statuses."""

    @classmethod
    def of(cls, world: World[Any, Any], searched: Searched, named: Collection[str]) -> Self:
        """What an action read. `named` holds the ids of the tokens and items that it names."""
        board, scene, viewer = world.board, world.scene, world.viewer
        area, walled = (
            _rounded(joined(each)) if each else None for each in (searched.tokens, searched.walls)
        )
        found = [each.id for each in scene.tokens_in(area, None)] if area else []
        read = [board.tokens[each] for each in dict.fromkeys([*world.met, *found])]
        tokens = [token for token in read if token.id in named]
        onlookers = [token for token in read if token.id not in named]
        onlookers.sort(key=lambda a: min((hypot(a.x - b.x, a.y - b.y) for b in tokens), default=0))
        tokens += onlookers[:_ONLOOKERS]
        ids = {token.id for token in tokens}
        walls = scene.walls_touching(walled) if walled else []
        if len(walls) > _WALLS:
            walls, walled = [], None
        setting = board.setting.model_dump(mode="json", include={"grid"}, exclude_defaults=True)
        setting["options"] = {**board.setting.options, "rulings": ""}
        setting["memory"] = _slim(board.setting.memory)
        # An action that changes the turn order has read all of it.
        is_reordered = world.combat != board.setting.combat
        in_order = board.tokens if is_reordered else [each for each in ids if each in named]
        setting["combat"] = _among(board.setting.combat, in_order)
        return cls(
            tokens=[_kept(world, token, named) for token in tokens],
            area=area,
            everyone=all(t.id in world.met or not t.sheet for t in scene.tokens.values()),
            walls=[wall.model_dump(mode="json", exclude_defaults=True) for wall in walls],
            walled_area=walled,
            setting=setting,
            viewer=Viewer(gm=viewer.gm, owns=viewer.owns & ids, unseen=viewer.unseen & ids),
        )

    def board(self, present: Board, then: Slots, named: Collection[str]) -> Board:
        """The scene as the action found it. `then` is the present, less the later cards."""

        def as_then(token: TokenData) -> TokenData:
            return then.token(token) if token.id in then.keepers else token

        tokens = {}
        for kept in self.tokens:
            later = present.tokens.get(str(kept.get("id")))
            if later or not self.partial:
                token = self._restored(kept, later and as_then(later), present.game)
                tokens[token.id] = token
        asked_for = [as_then(present.tokens[each]) for each in named if each in present.tokens]
        tokens = {token.id: token for token in asked_for} | tokens
        scene = present.scene
        boxes = [scene.space(token).box for token in tokens.values()]
        surroundings = grown(joined(boxes or [(0, 0, 0, 0)]), _SURROUNDINGS)
        others = [
            *scene.tokens_in(surroundings, None),
            *(t for t in present.tokens.values() if t.away),
        ]
        for token in () if self.everyone else map(as_then, others):
            if token.away or not _touch(scene.space(token).box, self.area):
                tokens.setdefault(token.id, token)
        since = scene.walls_touching(self.walled_area) if self.walled_area else []
        walls = [wall for wall in scene.walls_touching(surroundings) if wall not in since]
        setting = {"memory": then.scene["memory"], "combat": then.scene["combat"]} | self.setting
        setting["memory"] = _filled(setting["memory"], then.scene["memory"])
        setting["combat"] = _with_the_rest(setting["combat"], then.scene["combat"])
        parts = {"tokens": [*tokens.values()], "walls": [*walls, *map(Wall.parse, self.walls)]}
        return Board(present.game, Snapshot.parse({**vars(present.setting), **setting, **parts}))

    def _restored(self, kept: Json, later: TokenData | None, game: Game) -> TokenData:
        token = {**vars(later), "cells": None} if later and self.partial else {}
        token |= {"sheet": later.sheet, "memory": later.memory} if later else {"sheet": {}}
        if isinstance(peeked := kept.get("peeked"), dict):
            others = {k: v for k, v in (token["sheet"] or {}).items() if k not in _peeked(game)}
            token["sheet"], kept = others | peeked, {k: kept[k] for k in kept.keys() - {"peeked"}}
        for part in ("sheet", "memory"):
            if isinstance(kept.get(part), dict):
                kept = {**kept, part: _filled(kept[part], token.get(part) or {})}
        return TokenData.parse(token | kept, "basis")


def is_small(value: object) -> bool:
    """Whether a card can afford to keep a value whole."""
    if not isinstance(value, str | list | dict):
        return True
    return len(value) <= _SMALL and len(repr(value)) <= _SMALL


def _peeked(game: Game) -> set[str]:
    return {*vitals(), *game.creature.peeked_at}


def _slim(values: Json) -> Json:
    return {key: value if is_small(value) else _LARGE for key, value in values.items()}


def _filled(kept: Json, later: Json) -> Json:
    """Kept values, with the large ones taken from a later time."""
    values = {
        k: later.get(k) if v == _LARGE else v for k, v in kept.items() if v != _LARGE or k in later
    }
    if isinstance(items := kept.get("items"), list):
        rest = {item["id"]: item for item in later.get("items", ())}
        named = [_filled(each, rest.pop(each["id"], {})) for each in items if each != _LARGE]
        values["items"] = [*named, *(rest.values() if _LARGE in items else ())]
    return values


def _kept(world: World[Any, Any], token: TokenData, named: Collection[str]) -> Json:
    kept = token.model_dump(mode="json", exclude_defaults=True, exclude={"sheet", "memory"})
    creature = world.met.get(token.id)
    if creature:
        kept["memory"] = _slim(token.memory)
    model = world.game.creature.sheet_model
    if token.sheet is None:
        kept["sheet"] = None
    elif creature and "sheet" in vars(creature):
        sheet = without_defaults(model, world.board.plain_sheet(token.id))
        stamps = sheet.pop("stamps", {})
        sheet["stamps"] = {key: stamps[key] for key in stamps if key in vitals()} or None
        items = sheet.pop("items", [])
        ranked = sorted(items, key=lambda i: (i["id"] not in named, not i.get("equipped")))
        chosen = (each for each in items if each in ranked[:_ITEMS])
        left_out = [_LARGE] if len(items) > _ITEMS else []
        kept["sheet"] = _slim(sheet) | {"items": [*map(_slim, chosen), *left_out]}
    else:
        # These are read from a sheet that has not been parsed.
        values = {key: token.sheet[key] for key in sorted(_peeked(world.game) & token.sheet.keys())}
        kept["peeked"] = without_defaults(model, values)
        if world.scene.reach(token) > 1:
            kept["reach"] = token.reach or world.game.reach(token, world.grid)
    return kept


def _among(combat: Combat | None, tokens: Iterable[str]) -> Json | None:
    """A turn order, with only these tokens and the one whose turn it is."""
    if not combat:
        return None
    wanted = {*tokens, combat.current}
    order = [place for place in combat.order if place.token in wanted]
    return combat.model_copy(update={"order": order}).model_dump(mode="json")


def _with_the_rest(kept: Json | None, later: Json | None) -> Json | None:
    """A kept turn order, with the fight's other combatants filled in from a later order."""
    if not (kept and later and kept["id"] == later["id"]):
        return kept
    ours, tokens = iter(kept["order"]), {place["token"] for place in kept["order"]}
    order = [next(ours) if place["token"] in tokens else place for place in later["order"]]
    return {**kept, "order": [*order, *ours]}


def _rounded(box: Box) -> Box:
    left, top, right, bottom = box
    return round(left, 4), round(top, 4), round(right, 4), round(bottom, 4)


def _touch(a: Box, b: Box | None) -> bool:
    return bool(b and a[0] <= b[2] and a[2] >= b[0] and a[1] <= b[3] and a[3] >= b[1])
