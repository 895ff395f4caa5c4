"""A host in plain Python, for testing rules and rule packs. See docs/rule-packs.md."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from warnings import warn

from pyrules.api import call
from pyrules.cards.upgrading import read_card
from pyrules.engine import Json, Rule
from pyrules.engine.board import Snapshot
from pyrules.engine.game import game_named
from pyrules.engine.slots import Slot, Slots
from pyrules.errors import RulesError
from pyrules.packs.mistakes import suggestion
from pyrules.packs.registry import install, uninstall

__all__ = ["Card", "Refused", "Table", "installed"]

_GM = {"id": "gm", "gm": True}
_clock = count(1)
"""Shared by all tables, since a character's sheet may go from one to another."""


class Refused(Exception):  # noqa: N818
    """The rules did not allow an action. `reasons` holds the catalogue keys.

    For an undo or an edit, `cards` holds the later cards that could not stand.
    """

    def __init__(self, reasons: list[str], cards: Sequence["Card"] = ()) -> None:
        super().__init__(", ".join(reasons))
        self.reasons = reasons
        self.cards = [*cards]


@dataclass
class Card:
    """What an action did. Its steps and offers change only when this card itself is edited."""

    steps: list[Json]
    """The lines of the card, each with its `rule` and its `text`."""
    offers: list[Json]
    """The buttons on the card, for `Table.take` and `Table.ignore`."""
    replaced: list[Json] = field(repr=False)
    requests: list[Json] = field(default_factory=list)
    id: str | None = field(default=None, repr=False)
    """The id of the stored card, in `Table.log`."""
    at: int = field(default=0, repr=False)

    @property
    def keys(self) -> list[str]:
        """The catalogue key of each step."""
        return [step["text"]["key"] for step in self.steps]

    def said(self, key: str) -> Json:
        """The arguments of the first step with this key."""
        args: Json = self.steps[self.keys.index(key)]["text"].get("args", {})
        return args


class _Offer(dict[str, Any]):
    """An offer that knows its card, and its place on it."""

    def __init__(self, offer: Json, about: Json) -> None:
        super().__init__(offer)
        self.about = about


@dataclass
class _Hand:
    """The faces and choices that a test has given, all of which must be used."""

    dice: list[int]
    choices: list[str]
    along: bool = False
    change: bool = False
    requests: list[Json] = field(default_factory=list)

    def finish(self, result: Json) -> None:
        if "refused" in result:
            raise Refused([reason["key"] for reason in result["refused"]["all"]])
        if "notice" in result:
            raise Refused([result["notice"]])
        if self.dice or self.choices:
            raise AssertionError(f"the action did not use {[*self.dice, *self.choices]}")


@contextmanager
def installed(pack: Rule) -> Iterator[None]:
    """Have a rule in play for the length of a `with` block."""
    install(pack)
    try:
        yield
    finally:
        uninstall(pack)


class Table:
    """A scene that actions are played on.

    Each token is a dict with an `id`, `x` and `y`, and optionally a `side`, `sheet` and `statuses`.
    The keywords are `options`, such as `{"on": ["bloodied"], "off": ["D2"]}`; `combat`, such as
    `{"current": "a", "order": [{"token": "a"}]}`; `walls`; `grid`; and the map's `size`.
    """

    def __init__(self, game: str, tokens: Iterable[Json], **rest: object) -> None:
        if unknown := rest.keys() - Snapshot.model_fields.keys():
            known = "options, combat, walls, grid, size"
            raise TypeError(f"Table takes no keyword {min(unknown)!r}. It takes {known}")
        blank = {"statuses": [], "memory": {}, "elevation": 0, "away": False, "sheet": {}}
        tokens = [deepcopy({**blank, "name": each["id"], **each}) for each in tokens]
        for token in tokens:
            if (sheet := token["sheet"]) is not None:
                token["sheet"] = call("host.sheet", {"game": game, "sheet": sheet})["sheet"]
        self.snapshot: Json = {"game": game, "tokens": tokens, "memory": {}, "combat": None, **rest}
        self.log: list[Json] = []
        """The cards as a host stores them, oldest first. Each undo and edit adds one."""
        self._unlogged: dict[str, Json] = {}
        self._cards: dict[str, list[Card]] = {}
        self._name = f"table-{next(_clock)}"
        self._made = 0

    def token(self, token: str) -> Json:
        """A token as it stands."""
        tokens: list[Json] = self.snapshot["tokens"]
        return next(each for each in tokens if each["id"] == token)

    def sheet(self, token: str) -> Json:
        """A token's sheet as it stands."""
        sheet: Json = self.token(token)["sheet"]
        return sheet

    @property
    def combat(self) -> Json | None:
        """The turn order as it stands: its `round`, `current` token and `order`."""
        combat: Json | None = self.snapshot["combat"]
        return combat

    def edit_sheet(self, token: str, statuses: Json | None = None, **changes: object) -> Card:
        """Change a sheet by hand, as in `edit_sheet("a", hp=0, statuses={"prone": True})`."""
        return self.play("core.edit_sheet", token, changes=changes, statuses=statuses or {})

    def move(self, token: str, *cells: Sequence[float], **rest: Any) -> Card:
        """Walk a token through these cells: `move("a", (3, 4))`. The keywords are as for `play`."""
        return self.play("core.move", token, path=[[*cell] for cell in cells], **rest)

    def ask(self, op: str, **params: object) -> Json:
        """One of the shim's own calls, about this table."""
        return call(f"host.{op}", {"snapshot": self.snapshot, **params})

    def form(self, action: str, actor: str | None = None, /, **params: object) -> Json:
        """What the action's form shows."""
        self._warn_of_unknown_options()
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
        """Play an action with these faces and choices, all of which it must use, and apply it.

        The faces go in the order in which the card shows them. A choice is an option's value, and a
        question is answered with `"yes"` or `"no"`.
        """
        self._warn_of_unknown_options()
        command = {"type": "play", "action": action, "actor": actor, "params": params}
        try:
            return self._card({**command, "force": force}, _Hand([*dice], [*choices]))
        except RulesError as error:
            if error.problem == "unknown_action":
                known = game_named(self.snapshot["game"]).rulebook({}).actions()
                error.add_note(suggestion(action, {each.id for each in known}).strip())
            raise

    def take(self, offer: Json, *, dice: Sequence[int] = (), choices: Sequence[str] = ()) -> Card:
        """Press one of a card's offers."""
        hand = _Hand([*dice], [*choices])
        if about := self._about(offer):
            return self._card({"type": "take", **about}, hand)
        intent = {name: offer[name] for name in ("action", "actor", "params")}
        answers: Json = {}
        asked = {**intent, "vouched": True, "answers": answers}
        while request := (result := self.ask("play", **asked)).get("request"):
            answers[request["key"]] = self._reply(request, hand)
        hand.finish(result)
        card = self.apply(result["outcome"])
        card.requests = hand.requests
        return card

    def ignore(self, offer: Json) -> None:
        """Decline one of a card's offers, and the others of its group."""
        self._run({"type": "decline", **(self._about(offer) or {})}, _Hand([], []))

    def apply(self, outcome: Json) -> Card:
        """Write an outcome's effects, as a change that no card records."""
        return Card(outcome["steps"], outcome["offers"], self._write_all(outcome["effects"]))

    def undo(self, card: Card, *, along: bool = False, change: bool = False) -> None:
        """Take a card's results out, and add up the later cards again. Nothing is rolled.

        Later cards that cannot stand without it are undone too with `along`; otherwise it is
        `Refused`. A value that was set since stands. A value that was changed with no card on this
        table is left as it is, unless `change` is given.
        """
        if card.id is None:
            self._write_all(card.replaced[::-1])
        elif (index := self._index_of(card)) is not None:
            command = {"type": "undo", "card": card.id, "play": index}
            self._run(command, _Hand([], [], along, change))

    def edit(
        self,
        card: Card,
        /,
        *,
        dice: Sequence[int] = (),
        choices: Sequence[str] = (),
        force: bool = False,
        along: bool = False,
        **params: object,
    ) -> Card:
        """Undo a card, and play it again with these fields and its own dice.

        `dice` are for any that it now lacks. Each of its choices is asked again, and keeps its
        answer unless the next of `choices` is among the options. `along` is as for `undo`.
        """
        old = self._stored(card.id)["plays"][0]["params"]
        command = {"type": "edit", "card": card.id, "params": {**old, **params}, "force": force}
        hand = _Hand([*dice], [*choices], along)
        self._run(command, hand)
        card.requests = hand.requests
        return card

    def command(self, command: Json, replies: Sequence[Json] = (), user: Json = _GM) -> Json:
        """Give the referee's own command once, and write what comes of it if it is finished."""
        return self._commit(self._ask(command, replies, user))

    def _warn_of_unknown_options(self) -> None:
        """A host keeps the options of a rule that is gone. In a test, such an option is a slip."""
        if not (options := self.snapshot.get("options")):
            return
        game = game_named(self.snapshot["game"])
        rulebook = game.rulebook({})
        rules = rulebook.every_rule()
        names = {*game.options.model_fields}
        names.update(
            n for r in rules if r.options for n in rulebook.stored_names(r.options).values()
        )
        switches = [*options.get("on", ()), *options.get("off", ())]
        for given, known in ((options, names), (switches, {str(rule.id) for rule in rules})):
            for name in sorted({*given} - known):
                hint = suggestion(game.id_of(name), known)
                warn(f"No rule or option is named {name!r}, so it is ignored.{hint}", stacklevel=3)

    def _ask(self, command: Json, replies: Sequence[Json], user: Json) -> Json:
        card = command.get("card")
        cards = [self._stored(card)] if card else []
        if command["type"] in {"undo", "edit", "resume"}:
            aside = [self._unlogged[card]] if card in self._unlogged else []
            cards = sorted([*self.log, *aside], key=lambda each: each["plays"][0].get("at", 0))
        # A log that was made elsewhere may be ahead of this clock.
        latest = max(
            (play.get("at", 0) for each in self.log[-1:] for play in each["plays"]), default=0
        )
        self._made += 1
        made = {"at": max(next(_clock), latest + 1), "new_id": f"card-{self._made}"}
        asked = {"command": command, "user": user, "cards": cards, "replies": [*replies]}
        setting = {"snapshot": self.snapshot, "log": self._name, "every_play": True}
        return call("cards.command", {**asked, **made, **setting})

    def _commit(self, result: Json) -> Json:
        if "effects" in result:
            result["replaced"] = self._write_all(result["effects"])
            for each in result["cards"]:
                self._store(deepcopy(each))
        return result

    def _card(self, command: Json, hand: _Hand) -> Card:
        result = self._run(command, hand)
        [stored] = result["cards"]
        card = Card([], [], result["replaced"], hand.requests, stored["id"])
        card.at = stored["plays"][-1]["at"]
        self._cards.setdefault(stored["id"], []).append(card)
        self._refresh(card)
        return card

    def _run(self, command: Json, hand: _Hand) -> Json:
        result = self._ask(command, (), _GM)
        while request := result.get("request"):
            if request.get("cards") and not hand.along:
                dependent = [self._cards[c][0] for c in request["cards"] if c in self._cards]
                raise Refused(["card.review.with_others"], dependent)
            answer = self._reply(request, hand)
            result = call("cards.answer", {"run": result["run"], "answer": answer})
        hand.finish(result)
        return self._commit(result)

    def _reply(self, request: Json, hand: _Hand) -> Json:
        if "cards" in request:
            may_change = any(each["value"] == "change" for each in request["options"])
            return {"choice": "change" if hand.change and may_change else "undo"}
        hand.requests.append(request)
        return self._answer(request, hand.dice, hand.choices)

    def _answer(self, request: Json, dice: list[int], choices: list[str]) -> Json:
        if request["kind"] == "lookup":
            return {}
        if request["kind"] == "dice" and len(dice) >= request["count"]:
            return {"faces": [dice.pop(0) for _ in range(request["count"])]}
        options = [each["value"] for each in request.get("options", ()) if not each["refusal"]]
        if choices and choices[0] in options:
            return {"choice": choices.pop(0)}
        if request.get("earlier") in options:
            return {"choice": request["earlier"]}
        asked = repr(request["key"])
        if request["kind"] == "dice":
            dice_wanted = f"{request['count']}d{request['sides']}"
            raise AssertionError(f"too few dice: {asked} rolls {dice_wanted}")
        given = f"not {choices[0]!r}" if choices else "and no choice is left"
        raise AssertionError(f"{asked} is answered with one of {options}, {given}")

    def _stored(self, card: str | None) -> Json:
        logged = (each for each in reversed(self.log) if each["id"] == card)
        return self._unlogged.get(str(card)) or next(logged)

    def _store(self, card: Json) -> None:
        """A host keeps no card of a play with no steps, so other cards do not see that play."""
        places = (n for n in reversed(range(len(self.log))) if self.log[n]["id"] == card["id"])
        if (place := next(places, None)) is not None:
            self.log[place] = card
        elif card["plays"][0]["steps"] or "paused" in card["plays"][0]:
            self.log.append(card)
        else:
            self._unlogged[card["id"]] = card
        for each in self._cards.get(card["id"], ()):
            self._refresh(each)

    def _index_of(self, card: Card) -> int | None:
        """Which of its stored card's plays it is; None once it has been undone."""
        stored = self._stored(card.id)
        times = [play.get("at", 0) for play in stored["plays"]]
        return times.index(card.at) if card.at in times and not stored["undone"] else None

    def _refresh(self, card: Card) -> None:
        stored, index = self._stored(card.id), self._index_of(card)
        if index is not None:
            card.steps = stored["plays"][index]["steps"]
            offers = enumerate(read_card(stored).offers)
            about = {"card": stored["id"]}
            card.offers = [
                _Offer(each.model_dump(), about | {"offer": n})
                for n, each in offers
                if each.play == index
            ]

    def _about(self, offer: Json) -> Json | None:
        """How a command names an offer, if it is waiting on a card of this table's."""
        if not isinstance(offer, _Offer) or offer.about["card"] not in self._cards:
            return None
        card = read_card(self._stored(offer.about["card"]))
        now = dict(enumerate(card.offers)).get(offer.about["offer"])
        if now and now.state == "waiting" and now.params == offer["params"]:
            return {**offer.about, "seen": card.version}
        return None

    def _write_all(self, effects: list[Json]) -> list[Json]:
        """Write effects, and give those that would put the slots back."""
        slots, replaced = Slots(self.snapshot, self.token), []
        for effect in effects:
            slot = Slot.of(effect)
            replaced.append({**effect, "value": slots[slot]})
            slots[slot] = deepcopy(effect["value"])
        return replaced
