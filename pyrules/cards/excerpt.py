"""What a card keeps of the scene that it was played in, so that it can be played again.

Tokens move, turns pass and sheets are edited with no card to say so. An excerpt therefore holds the
few small values that an action is likely to have read. Whatever is large, or grows with a campaign,
is left out: it is found by taking the later cards' changes back from the present.
"""

import json
from collections.abc import Collection, Iterable, Iterator
from math import hypot
from typing import Annotated, Self

from pydantic import Field

from pyrules.cards.state import State
from pyrules.engine import Combat, Json, Sheet
from pyrules.engine.board import Board
from pyrules.engine.effects import Slot
from pyrules.engine.snapshot import TokenData
from pyrules.grid import Wall
from pyrules.grid.limits import MAX_TOKENS
from pyrules.grid.models import Coordinate
from pyrules.model import Id, Model, Name, Whole

_MARGIN = 3
"""In cells: far enough to hold the flankers and bystanders of whoever took part."""
_BYSTANDERS = 10
_SHEETS = 8
_ITEMS = 4
_DOORS = 6
_SMALL = 200
"""In characters of JSON."""
_SHORT_TEXT = 60

Line = tuple[Coordinate, Coordinate, Coordinate, Coordinate]


class _Token(Model):
    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0
    statuses: Annotated[list[Name], Field(max_length=500)] = Field(default_factory=list)
    hidden: bool = False
    away: bool = False
    side: Id | None = None
    """This and the rest are kept only for those who took part."""
    memory: Json = Field(default_factory=dict)
    sheet: Json | None = None


class SceneExcerpt(Model):
    """Those who took part in an action, their surroundings, and whose turn it was."""

    tokens: dict[Id, _Token] = Field(default_factory=dict, max_length=MAX_TOKENS)
    turn: tuple[Id, Annotated[Whole, Field(ge=0, le=1_000_000)], Id | None] | None = None
    """The fight, its round, and the token whose turn it was."""
    order: list[Id] = Field(default_factory=list, max_length=MAX_TOKENS)
    """Those who took part, as they stood in the turn order."""
    recalled: list[Id] = Field(default_factory=list)
    """The scene's memories that the action read."""
    memory: Json = Field(default_factory=dict)
    open: list[Line] = Field(default_factory=list)
    shut: list[Line] = Field(default_factory=list)
    """The nearest doors, as is `open`."""

    @classmethod
    def of(
        cls, board: Board, actors: Iterable[str], named: Collection[str], recalled: Iterable[str]
    ) -> Self:
        """The excerpt of an action by or on `actors`, which `named` these tokens and items."""
        tokens = [
            board.tokens[token_id] for token_id in dict.fromkeys(actors) if token_id in board.tokens
        ]
        on_map = [token for token in tokens if not token.away]
        near, walls = board.scene.around(on_map, _MARGIN)
        others = {token.id: token for token in near if token not in tokens}
        others |= {
            token_id: board.tokens[token_id]
            for token_id in sorted(named)
            if token_id in board.tokens
        }
        ranked = sorted(others.values(), key=lambda p: (p.id not in named, _gap(p.x, p.y, on_map)))
        bystanders = [token for token in ranked if token not in tokens][:_BYSTANDERS]
        combat, keys = board.setting.combat, sorted(recalled)
        turn = (combat.id, combat.round, combat.current) if combat else None
        kept_tokens = {token.id: _where(token) for token in (*tokens, *bystanders)}
        for token in tokens[:_SHEETS]:
            kept = kept_tokens[token.id]
            kept.side, kept.memory = token.side, _small_memories(token.memory, turn)
            kept.sheet = _small_sheet(board.game.creature.sheet_model, token, named)
        doors = sorted((w for w in walls if w.door), key=lambda w: _gap(w.to[0], w.to[1], on_map))[
            :_DOORS
        ]
        ranks = [place.token for place in combat.order] if combat else []
        memory = _small_memories(board.setting.memory, turn)
        return cls(
            tokens=kept_tokens,
            turn=turn,
            order=[
                token_id
                for token_id in ranks
                if token_id in kept_tokens and kept_tokens[token_id].sheet is not None
            ],
            recalled=keys,
            memory={key: memory[key] for key in keys if key in memory},
            open=[_line(door) for door in doors if door.open],
            shut=[_line(door) for door in doors if not door.open],
        )

    @property
    def actors(self) -> list[str]:
        """The tokens whose sheets it keeps."""
        return [token for token, kept in self.tokens.items() if kept.sheet is not None]

    @property
    def items(self) -> list[str]:
        """The ids of the items that it keeps."""
        sheets = (kept.sheet for kept in self.tokens.values() if kept.sheet)
        return [*(item for sheet in sheets for item in _kept_items(sheet))]

    def restore(self, state: State) -> State:
        """A state, corrected by what is kept here."""
        for token_id, kept in self.tokens.items():
            if not (token := state.token(token_id)):
                continue
            token = token.at(kept.x, kept.y)
            values: Json = {name: getattr(kept, name) for name in ("elevation", "hidden", "away")}
            values["statuses"] = (*kept.statuses,)
            sheet = None
            if kept.sheet is not None:
                values |= {"side": kept.side, "memory": self._memories(token.memory, kept.memory)}
                sheet = _restored_sheet(state.sheet(token_id), kept.sheet)
            state = state.placing(token.model_copy(update=values), sheet)
        memory = self._memories(state.memory, self.memory)
        scene = [(Slot("memory", key=key), memory.get(key)) for key in self.recalled]
        return state.setting([*scene, (Slot("order"), self._combat(state.combat))])

    def board(self, state: State, also: Collection[str] = ()) -> Board:
        """A board of that state, with only these tokens, `also`, and whoever was not near them."""
        present, scene = state.board, state.board.scene
        wanted = (
            state.whole(token_id) for token_id in dict.fromkeys([*self.tokens, *sorted(also)])
        )
        tokens = {token.id: token for token in wanted if token}
        area = [p for p in tokens.values() if not p.away and (p.id in self.actors or p.id in also)]
        fighting = [place["token"] for place in state.combat["order"]] if state.combat else []
        away = [token.id for token in present.tokens.values() if token.away]
        for token in filter(None, map(state.whole, [*fighting, *away])):
            if token.id not in tokens and (token.away or not _is_among(token, area)):
                tokens[token.id] = token
        walls = [self._door(wall) for wall in scene.around(area, _MARGIN)[1]]
        return board_of(state, tokens.values(), walls)

    def _door(self, wall: Wall) -> Wall:
        if wall.door and _line(wall) in (*self.open, *self.shut):
            return wall.model_copy(update={"open": _line(wall) in self.open})
        return wall

    def _memories(self, later: Json, kept: Json) -> Json:
        small = _small_memories(later, self.turn)
        return {key: value for key, value in later.items() if key not in small} | kept

    def _combat(self, later: Json | None) -> Json | None:
        if not self.turn:
            return None
        fight, round_, current = self.turn
        order = later["order"] if later and later["id"] == fight else []
        places = {place["token"]: place for place in order}
        for token in filter(None, [*self.order, current]):
            places.setdefault(token, {"token": token})
        ranks = iter(dict.fromkeys(self.order))
        ranked = [places[next(ranks) if token in self.order else token] for token in places]
        return {"id": fight, "round": round_, "current": current, "order": ranked}


def board_of(state: State, tokens: Iterable[TokenData], walls: Iterable[Wall]) -> Board:
    """A board with these tokens and walls, and the state's turn order and memories."""
    combat = Combat.parse(state.combat) if state.combat else None
    parts = {"tokens": (*tokens,), "walls": (*walls,), "memory": state.memory, "combat": combat}
    return Board(state.board.game, state.board.setting.model_copy(update=parts))


def surroundings(state: State, token_ids: Iterable[str]) -> Board:
    """A board of these tokens and whoever is near them, for an action that kept no excerpt."""
    tokens = {token.id: token for token in map(state.whole, token_ids) if token}
    area = [token for token in tokens.values() if not token.away]
    near, walls = state.board.scene.around(area, _MARGIN)
    fighting = [place["token"] for place in state.combat["order"]] if state.combat else []
    others = filter(None, map(state.whole, [*(token.id for token in near), *fighting]))
    return board_of(state, ({token.id: token for token in others} | tokens).values(), walls)


def is_small(value: object) -> bool:
    """Whether a card can afford to keep a value whole, again and again."""
    if isinstance(value, str):
        return len(value) <= _SHORT_TEXT
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return False
    return _is_flat(value) or len(json.dumps(value)) <= _SMALL


def strings_in(value: object) -> Iterator[str]:
    """Every string among some JSON's values: its token and item ids, with others."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings_in(each)


def _is_flat(value: object) -> bool:
    """Whether it is a group of numbers, such as skills, which its model keeps short."""
    return isinstance(value, dict) and all(isinstance(v, int | None) for v in value.values())


def _gap(x: float, y: float, tokens: list[TokenData]) -> float:
    return min((hypot(token.x - x, token.y - y) for token in tokens), default=0)


def _is_among(token: TokenData, others: list[TokenData]) -> bool:
    """Whether it would have been kept as a bystander, had it stood there at the time."""
    spans = ((token.x, [p.x for p in others]), (token.y, [p.y for p in others]))
    return bool(others) and all(min(s) - _MARGIN <= at <= max(s) + _MARGIN for at, s in spans)


def _line(wall: Wall) -> Line:
    return (*wall.from_, *wall.to)


def _where(token: TokenData) -> _Token:
    place = {name: getattr(token, name) for name in ("x", "y", "elevation", "hidden", "away")}
    return _Token(**place, statuses=[*token.statuses])


def _small_memories(memories: Json, turn: tuple[str, int, str | None] | None) -> Json:
    """The memories that are small, and may not have lapsed."""
    moments = [""]
    if turn:
        fight, round_, current = turn
        rounds = f"{fight}/{round_}", f"{fight}/{round_ - 1}"
        moments += [fight, *rounds, f"{rounds[0]}/{current}"]
    return {
        key: memory
        for key, memory in memories.items()
        if isinstance(memory, dict) and memory.get("at", "") in moments and is_small(memory)
    }


def _small_values(values: Json) -> Json:
    return {key: value for key, value in values.items() if is_small(value)}


def _small_sheet(model: type[Sheet], token: TokenData, named: Collection[str]) -> Json | None:
    """Its small values that are not defaults, with the items that were named or in use."""
    if token.sheet is None:
        return None
    values = model.parse(token.sheet).model_dump(mode="json", exclude_defaults=True)
    items = [i for i in values.pop("items", ()) if i["id"] in named or i.get("equipped")]
    chosen = sorted(items, key=lambda item: item["id"] not in named)[:_ITEMS]
    kept = [{**_small_values(item), "id": item["id"]} for item in items if item in chosen]
    return _small_values(values) | ({"items": kept} if kept else {})


def _large_values(values: Json) -> Json:
    return {key: value for key, value in values.items() if not is_small(value)}


def _kept_items(sheet: Json) -> dict[str, Json]:
    listed = sheet.get("items")
    items = listed if isinstance(listed, list) else []
    return {str(item.get("id")): item for item in items if isinstance(item, dict)}


def _restored_sheet(later: Json, kept: Json) -> Json:
    used = _kept_items(kept)
    items = {item["id"]: item for item in later["items"]}
    if len(used) < _ITEMS:
        items = {key: {**item, "equipped": False} for key, item in items.items()}
    items |= {key: _large_values(items.get(key, {})) | item for key, item in used.items()}
    # A form's default is the first that fits, so those in use go back in the order that they had.
    in_order = iter(used)
    ordered = [items[next(in_order) if key in used else key] for key in items]
    return _large_values(later) | kept | {"items": ordered}
