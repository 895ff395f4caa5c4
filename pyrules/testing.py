"""A host in plain Python, for testing rules and rule packs. See docs/rule-packs.md."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from pyrules.api import call
from pyrules.engine import Json, Rule
from pyrules.packs.registry import install, uninstall

__all__ = ["Card", "Refused", "Table", "installed"]


class Refused(Exception):  # noqa: N818
    """The rules did not allow an action. `reasons` holds the catalogue keys."""

    def __init__(self, reasons: list[str]) -> None:
        super().__init__(", ".join(reasons))
        self.reasons = reasons


@dataclass
class Card:
    """What an action did."""

    steps: list[Json]
    offers: list[Json]
    replaced: list[Json] = field(repr=False)
    requests: list[Json] = field(default_factory=list)

    @property
    def keys(self) -> list[str]:
        """The catalogue key of each step."""
        return [step["text"]["key"] for step in self.steps]

    def said(self, key: str) -> Json:
        """The arguments of the first step with this key."""
        args: Json = self.steps[self.keys.index(key)]["text"].get("args", {})
        return args


@contextmanager
def installed(pack: Rule) -> Iterator[None]:
    """Have a pack's actions in play for the length of a `with` block."""
    install(pack)
    try:
        yield
    finally:
        uninstall(pack)


class Table:
    """A snapshot that actions are played on. The keywords are the snapshot's other parts."""

    def __init__(self, game: str, tokens: Iterable[Json], **rest: object) -> None:
        blank = {"statuses": [], "memory": {}, "elevation": 0, "away": False, "sheet": {}}
        pieces = [deepcopy({**blank, "name": each["id"], **each}) for each in tokens]
        for piece in pieces:
            if piece["sheet"] is not None:
                piece["sheet"] = call("host.sheet", {"game": game, "sheet": piece["sheet"]})[
                    "sheet"
                ]
        self.snapshot: Json = {"game": game, "tokens": pieces, "memory": {}, "combat": None, **rest}

    def token(self, token: str) -> Json:
        """A token as it stands."""
        tokens: list[Json] = self.snapshot["tokens"]
        return next(each for each in tokens if each["id"] == token)

    def sheet(self, token: str) -> Json:
        """A token's sheet as it stands."""
        sheet: Json = self.token(token)["sheet"]
        return sheet

    def ask(self, op: str, **params: object) -> Json:
        """One of the shim's own calls, about this table."""
        return call(f"host.{op}", {"snapshot": self.snapshot, **params})

    def form(self, action: str, actor: str | None = None, /, **params: object) -> Json:
        """What the action's form shows."""
        return self.ask("form", action=action, actor=actor, params=params)

    def play(
        self,
        action: str,
        actor: str | None = None,
        /,
        *,
        dice: Sequence[int] = (),
        choices: Sequence[str] = (),
        force: bool = False,
        **params: object,
    ) -> Card:
        """Play an action with these faces and choices, all of which it must use, and apply it."""
        intent = {"action": action, "actor": actor, "params": params, "force": force}
        return self._play(intent, [*dice], [*choices])

    def take(self, offer: Json, *, dice: Sequence[int] = (), choices: Sequence[str] = ()) -> Card:
        """Press one of a card's offers."""
        intent = {name: offer[name] for name in ("action", "actor", "params")}
        return self._play({**intent, "vouched": True}, [*dice], [*choices])

    def apply(self, outcome: Json) -> Card:
        """Write an outcome's effects."""
        replaced = [{**effect, "value": self._write(effect)} for effect in outcome["effects"]]
        return Card(outcome["steps"], outcome["offers"], replaced)

    def undo(self, card: Card) -> None:
        """Put back what a card replaced."""
        for effect in reversed(card.replaced):
            self._write(effect)

    def _play(self, intent: Json, dice: list[int], choices: list[str]) -> Card:
        answers: dict[str, Json] = {}
        requests = []
        while request := (result := self.ask("play", **intent, answers=answers)).get("request"):
            requests.append(request)
            answers[request["key"]] = self._answer(request, dice, choices)
        if "refused" in result:
            raise Refused([reason["key"] for reason in result["refused"]["all"]])
        if dice or choices:
            raise AssertionError(f"the action did not use {[*dice, *choices]}")
        return replace(self.apply(result["outcome"]), requests=requests)

    def _answer(self, request: Json, dice: list[int], choices: list[str]) -> Json:
        if request["kind"] == "lookup":
            return {}
        if request["kind"] == "dice" and len(dice) >= request["count"]:
            return {"faces": [dice.pop(0) for _ in range(request["count"])]}
        options = [each["value"] for each in request.get("options", ()) if not each["refusal"]]
        if choices and choices[0] in options:
            return {"choice": choices.pop(0)}
        raise AssertionError(f"nothing left answers {request}")

    def _write(self, effect: Json) -> object:
        kind, key, value = effect["kind"], effect.get("key", ""), deepcopy(effect["value"])
        keeper = self.token(effect["token"]) if "token" in effect else self.snapshot
        if kind == "status":
            was = key in keeper["statuses"]
            keeper["statuses"] = sorted({*keeper["statuses"], key} - (set() if value else {key}))
            return was
        if kind == "place":
            return {name: _swap(keeper, name, value[name]) for name in value}
        if kind == "presence":
            return not _swap(keeper, "away", not value)
        if kind in {"item", "gear"}:
            return _write_item(keeper["sheet"]["items"], effect["item"], key, value)
        if kind == "order":
            return _swap(keeper, "combat", value)
        replaced = _swap(keeper[kind], key, value)
        if kind == "memory" and value is None:
            del keeper[kind][key]
        return replaced


def _swap(holder: Json, key: str, value: object) -> object:
    was, holder[key] = holder.get(key), value
    return was


def _write_item(items: list[Json], item: str, key: str, value: Any) -> object:
    held = next((each for each in items if each["id"] == item), None)
    if held and key:
        return _swap(held, key, value)
    items[:] = [each for each in items if each is not held] + ([value] if value else [])
    return held
