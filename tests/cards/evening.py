"""An evening at a table, written down so that it can be played afresh with one turn changed."""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from pyrules.engine import World
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.game import game_named
from pyrules.engine.snapshot import Viewer
from pyrules.host.actions import Attempt, Intent


@dataclass(eq=False)
class Turn:
    """One command, or one edit by hand."""

    command: dict | None = None
    by_hand: tuple | None = None
    """The kind of edit, its token and its value."""
    offer: tuple | None = None
    """The turn whose card made the offer, and which offer it was."""
    defaults: dict = field(default_factory=dict)
    """The weapon and so on that its form chose by itself."""
    refusals: set = field(default_factory=set)
    """Those that the GM overruled."""
    before: dict | None = None
    """The snapshot as the turn found it."""
    card: str | None = None
    play: int = 0
    answers: dict = field(default_factory=dict)
    is_silent: bool = False
    """It was a command that left no card."""


class Evening:
    """Gives commands to a table. A `source` of answers is a `Random`, or the turn to repeat."""

    def __init__(self, table):
        self.table = table
        self.turns = []

    def attempt(self, command):
        """What the rules make of a command, which is not played."""
        snapshot = Snapshot.parse(self.table.snapshot)
        world = World(Board(game_named(snapshot.game), snapshot), Viewer())
        intent = Intent(action=command["action"], actor=command["actor"], params=command["params"])
        return Attempt(intent, world)

    def card(self, card):
        return next((each for each in self.table.log if each["id"] == card), None)

    def with_cards(self):
        """The turns that began a card."""
        return [turn for turn in self.turns if self.card(turn.card) and not turn.offer]

    def waiting_offers(self, card):
        offers = self.card(card)["offers"] if self.card(card) else []
        return {n: offer for n, offer in enumerate(offers) if "state" not in offer}

    def give(self, turn, source):
        turn.before, replies = deepcopy(self.table.snapshot), []
        while request := (result := self.table.command(turn.command, replies)).get("request"):
            is_new = isinstance(source, Random)
            answer = _at_random(request, source) if is_new else _as_before(request, source)
            turn.answers[request["key"], request.get("sides")] = answer
            replies.append({"key": request["key"], "answer": answer})
        if "cards" in result:
            [card] = result["cards"]
            turn.card, turn.play = card["id"], len(card["plays"]) - 1
            turn.is_silent = not self.card(turn.card)
            # What left no card and changed nothing, such as drawing a drawn sword, never happened.
            if not turn.is_silent or self.table.snapshot != turn.before:
                self.turns.append(turn)

    def take(self, turn, card, source):
        """Take a turn's offer, if it is waiting on this card."""
        waiting = self.waiting_offers(card)
        for n, offer in waiting.items():
            if name_of(offer) == turn.offer[1]:
                seen = f"{len(self.card(card)['plays'])}/{len(waiting)}"
                turn.command = {"type": "take", "card": card, "offer": n, "seen": seen}
                self.give(turn, source)
                return

    def edit_by_hand(self, turn):
        kind, token, value = turn.by_hand
        if kind == "step":
            turn.before = deepcopy(self.table.snapshot)
            self.table.token(token).update(x=value[0], y=value[1])
            self.turns.append(turn)
            return
        if kind == "hurt":
            params = {"changes": self.hurt(token, value)[0]}
        else:
            params = {"statuses": {"prone": value}}
        turn.command = {
            "type": "play",
            "action": "core.edit_sheet",
            "actor": token,
            "params": params,
        }
        self.give(turn, Random(0))

    def hurt(self, token, points):
        """The change to a sheet, and how many of the points there was room for."""
        sheet = self.table.sheet(token)
        if "hp" in sheet:
            hp = min(sheet["max_hp"], max(0, sheet["hp"] - points))
            return {"hp": hp}, sheet["hp"] - hp
        had = sheet["wounds"]["bashing"]
        bashing = max(0, had + points)
        return {"wounds": {**sheet["wounds"], "bashing": bashing}}, bashing - had

    def revise(self, turn, params):
        """Undo a turn's card, or edit it to `params`. Gives the turns named as in the way."""
        command = {"type": "undo", "card": turn.card}
        if params is not None:
            command |= {"type": "edit", "params": params, "force": True}
        by_play = {(each.card, each.play): each for each in self.turns}
        replies, in_the_way = [], []
        while request := (result := self.table.command(command, replies)).get("request"):
            if "cards" in request:
                in_the_way, answer = request["cards"], {"choice": "undo"}
            else:
                card, play, key = request["key"].split(" ", 2)
                answer = _never_given({**request, "key": key}, by_play[card, int(play)])
            replies.append({"key": request["key"], "answer": answer})
        assert "effects" in result, result
        return [by_play[card, 0] for card in in_the_way]


def name_of(offer):
    return offer["action"], offer["actor"], offer["lit"], offer["label"]["key"]


def _open_options(request):
    return [each["value"] for each in request["options"] if not each["refusal"]]


def _at_random(request, rng):
    if request["kind"] == "dice":
        sides = request["sides"]
        # The better of two, so that most attacks do something.
        faces = [max(rng.randint(1, sides), rng.randint(1, sides)) for _ in range(request["count"])]
        return {"faces": faces}
    return {"choice": rng.choice(_open_options(request))} if request["kind"] == "choice" else {}


def _never_given(request, turn):
    """What is rolled or chosen that was not the first time. It depends only on who asks what."""
    if request["kind"] == "dice":
        luck = Random(f"{turn.card} {request['key'].partition('@')[0]}")
        return {"faces": [luck.randint(1, max(1, request["sides"] - 1))] * request["count"]}
    return {"choice": _open_options(request)[0]} if request["kind"] == "choice" else {}


def _as_before(request, turn):
    if turn.is_silent and request["kind"] == "dice":
        # No die is rolled afterwards for a turn that passed without a card, so no save is made.
        return {"faces": [1] * request["count"]}
    given = turn.answers.get((request["key"], request.get("sides")))
    new = _never_given(request, turn)
    if given and request["kind"] == "dice":
        return {"faces": (given["faces"] + new["faces"])[: request["count"]]}
    return given if given and given["choice"] in _open_options(request) else new
