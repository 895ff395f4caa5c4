"""Plays an evening at random and writes it down, so that it can be played afresh with one change.

The fresh play uses no undo: it gives the same commands again, with the same dice and choices.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from random import Random

from pyrules import RulesError, call
from pyrules.cards.format import read_card
from pyrules.testing import Table
from tests.engine.games import any_value, named

CAST = 4
TELLING = {"weapon", "modifier", "amount", "willpower_dice", "location", "damage_bonus"}
"""Fields whose change is likely to change what a card does."""


@dataclass(eq=False)
class Turn:
    """One command or one edit by hand."""

    order: dict | None
    """The turn order as it found it."""
    command: dict | None = None
    things: dict = field(default_factory=dict)
    """The weapon and so on that its form had by default."""
    refusals: set = field(default_factory=set)
    by_hand: tuple | None = None
    offer: tuple | None = None
    """The turn whose card made the offer, and which offer it was."""
    card: str | None = None
    play: int = 0
    given: dict = field(default_factory=dict)


def comparable(table):
    """The table without the order of items, and without memories that have lapsed."""
    snapshot = deepcopy(table.snapshot)
    moments = {""}
    if (combat := snapshot["combat"]) and combat["round"]:
        now, last = (f"{combat['id']}/{combat['round'] - back}" for back in (0, 1))
        moments |= {combat["id"], now, last, f"{now}/{combat['current']}"}
    for holder in (snapshot, *snapshot["tokens"]):
        holder["memory"] = {k: v for k, v in holder["memory"].items() if v["at"] in moments}
    for token in snapshot["tokens"]:
        token["sheet"]["items"].sort(key=lambda item: item["id"])
    return snapshot


def which(offer):
    return offer["action"], offer["actor"], offer["lit"], offer["label"]["key"]


class Evening:
    MOVES = ("attack",) * 5 + ("anything",) * 4 + ("offer", "tracker", "hurt", "status", "step")

    def __init__(self, game, cast):
        rng = Random(cast)
        people = rng.choices(call("host.presets", {"game": game})["people"], k=CAST)
        cells = rng.sample([(x, y) for x in range(3) for y in range(2)], CAST)
        tokens = [
            {"id": f"t{n}", "x": x, "y": y, "side": "ab"[n % 2], "sheet": named(who["data"])}
            for n, (who, (x, y)) in enumerate(zip(people, cells, strict=True))
        ]
        self.game, self.table, self.turns = game, Table(game, tokens, size=[5, 5]), []
        self.passed_in_another_order = False
        self.ids = [token["id"] for token in tokens]

    # Making an evening up.

    def improvise(self, move, rng):
        here = [token for token in self.ids if not self.table.token(token)["away"]]
        if not here:
            return
        token = rng.choice(here)
        if move == "offer":
            self._take_any(self.carded(), rng)
        elif move in {"hurt", "status", "step"}:
            self._any_edit(move, token, rng)
        elif turn := self._any_action(move, token, rng):
            self._give(turn, rng)
            if turn.card and rng.random() < 0.8:
                self._take_any([turn], rng)

    def _any_action(self, move, actor, rng):
        entries = self.table.ask("menu", actor=actor)["entries"]
        actions = {
            "attack": [f"{self.game}.attack"],
            "anything": [each["action"] for each in entries if not each["refusals"]],
            "tracker": [each["action"] for each in self.table.ask("tracker")["buttons"]],
        }[move]
        intent = {"action": rng.choice(sorted(actions)), "actor": actor}
        params = self._filled(intent, {}, rng)
        if params is None:
            return None
        command = {"type": "play", **intent, "params": params, "force": True}
        turn = Turn(self._order(), command, refusals=self._refusals(command))
        turn.things = self._things(command)
        return turn if not turn.refusals or rng.random() < 0.4 else None

    def _filled(self, intent, params, rng):
        try:
            params = {**params}
            for each in self.table.ask("form", **intent, params=params, selected=self.ids)[
                "fields"
            ]:
                if (each["value"] is None and not each.get("optional")) or rng.random() < 0.12:
                    params[each["name"]] = any_value(each, rng)
            form = self.table.ask("form", **intent, params=params, selected=self.ids)
        except RulesError:
            return None
        return form["params"] | form["creatures"] if form["ready"] else None

    def _take_any(self, turns, rng):
        offers = [(turn, offer) for turn in turns for _, offer in self._waiting(turn.card)]
        if offers:
            parent, offer = rng.choice(offers)
            self._take(Turn(self._order(), offer=(parent, which(offer))), parent.card, rng)

    def _any_edit(self, move, token, rng):
        if move == "hurt":
            # Two edits with no card between them are one difference to whoever looks back.
            if any(turn.by_hand and turn.by_hand[:2] == (move, token) for turn in self.turns):
                return
            value = self._hurt(token, rng.choice([-3, -2, -1, 1, 2]))[1]
        elif move == "status":
            value = "prone" not in self.table.token(token)["statuses"]
        else:
            value = rng.randrange(4), rng.randrange(3)
        self._edit(Turn(self._order(), by_hand=(move, token, value)))

    def carded(self):
        logged = {card["id"] for card in self.table.log}
        return [turn for turn in self.turns if turn.card in logged and not turn.offer]

    def editable(self):
        return [turn for turn in self.carded() if self._card(turn.card)["editable"]]

    def changed_a_sheet(self, turn):
        plays = read_card(self._card(turn.card)).plays
        return any(change.kind != "memory" for play in plays for change in play.changes)

    def other_params(self, turn, rng):
        """The card's form with some field changed, other than whom it is about."""
        snapshot = self.table.snapshot
        past = {"snapshot": snapshot, "card": turn.card, "cards": self.table.log}
        intent = {"action": turn.command["action"], "actor": turn.command["actor"], "vouched": True}
        intent |= call("cards.scene_then", past)
        params = turn.command["params"]
        fields = call("host.form", {**intent, "params": params})["fields"]
        fields = [each for each in fields if not each["kind"].startswith("creature")]
        telling = [each for each in fields if each["name"] in TELLING and rng.random() < 0.8]
        for each in rng.choices(telling or fields, k=20) if fields else ():
            changed = {**params, each["name"]: any_value(each, rng)}
            try:
                form = call("host.form", {**intent, "params": changed})
            except RulesError:
                continue
            if form["ready"] and changed[each["name"]] != each["value"]:
                return form["params"] | form["creatures"]
        return None

    # Changing it, in the two ways that must agree.

    def revise(self, turn, params):
        """Undo or edit a turn's card. Gives the later turns that were named as in the way."""
        command = {"type": "undo", "card": turn.card}
        if params is not None:
            command |= {"type": "edit", "params": params, "force": True}
        by_play = {(each.card, each.play): each for each in self.turns}
        replies, named_cards = [], []
        while request := (result := self.table.command(command, replies)).get("request"):
            if "cards" in request:
                named_cards, answer = request["cards"], {"choice": "undo"}
            else:
                card, play, key = request["key"].split(" ", 2)
                answer = _lacking({**request, "key": key}, by_play[card, int(play)])
            replies.append({"key": request["key"], "answer": answer})
        assert "effects" in result, result
        return [by_play[card, 0] for card in named_cards]

    def repeat(self, played, changed, params):
        """Play another evening again, without one turn or with other params for it.

        Gives the turns that the rules now refuse, which are left out too.
        """
        cards, impossible, with_cards = {}, [], played.carded()
        for old in played.turns:
            if old is changed and params is None:
                continue
            self._keep_the_turn(old.order)
            order = self._order()
            turn = Turn(old.order, old.command, by_hand=old.by_hand, offer=old.offer)
            if old.by_hand:
                self._edit(turn)
            elif old.offer:
                self._take(turn, cards.get(old.offer[0]), old)
            elif old is changed:
                turn.command = {**old.command, "params": params}
                self._give(turn, old)
            elif command := self._again(old):
                turn.command = command
                self._give(turn, old)
            elif old in with_cards:
                impossible.append(old)
            cards[old] = turn.card
            if old.command and not old.offer and old not in with_cards and order != old.order:
                self.passed_in_another_order = True
        if played.turns[-1] not in with_cards:
            self._keep_the_turn(played.table.snapshot["combat"])
        return impossible

    def _again(self, old):
        command = {**old.command, "params": old.things | old.command["params"]}
        try:
            listed = self.table.ask("menu", actor=command["actor"])["entries"]
            listed += self.table.ask("tracker")["buttons"]
            refused = self._refusals(command) - old.refusals
        except RulesError:
            return None
        return None if refused or all(e["action"] != command["action"] for e in listed) else command

    def _keep_the_turn(self, order):
        combat = self.table.snapshot["combat"]
        if not (combat and order and combat["id"] == order["id"]):
            return
        if order["current"] in {None, *(place["token"] for place in combat["order"])}:
            combat |= {"round": order["round"], "current": order["current"]}

    # Giving commands.

    def _give(self, turn, source):
        """`source` is the luck to roll with, or the turn whose dice and choices to use again."""
        replies = []
        while request := (result := self.table.command(turn.command, replies)).get("request"):
            fresh = isinstance(source, Random)
            answer = _rolled(request, source) if fresh else _repeated(request, source)
            turn.given[request["key"], request.get("sides")] = answer
            replies.append({"key": request["key"], "answer": answer})
        if "cards" in result:
            [card] = result["cards"]
            turn.card, turn.play = card["id"], len(card["plays"]) - 1
            self.turns.append(turn)

    def _take(self, turn, card, source):
        waiting = self._waiting(card) if card else []
        for n, offer in waiting:
            if which(offer) == turn.offer[1]:
                seen = f"{len(self._card(card)['plays'])}/{len(waiting)}"
                turn.command = {"type": "take", "card": card, "offer": n, "seen": seen}
                return self._give(turn, source)
        return None

    def _edit(self, turn):
        move, token, value = turn.by_hand
        if move == "step":
            self.table.token(token).update(x=value[0], y=value[1])
            self.turns.append(turn)
            return
        hurt = move == "hurt"
        params = (
            {"changes": self._hurt(token, value)[0]} if hurt else {"statuses": {"prone": value}}
        )
        turn.command = {
            "type": "play",
            "action": "core.edit_sheet",
            "actor": token,
            "params": params,
        }
        self._give(turn, Random(0))

    def _hurt(self, token, points):
        """The change to a sheet, and how many of the points there was room for."""
        sheet = self.table.sheet(token)
        if self.game == "dnd5e":
            hp = min(sheet["max_hp"], max(0, sheet["hp"] - points))
            return {"hp": hp}, sheet["hp"] - hp
        had = sheet["wounds"]["bashing"]
        bashing = max(0, had + points)
        return {"wounds": {**sheet["wounds"], "bashing": bashing}}, bashing - had

    def _refusals(self, command):
        intent = {name: command[name] for name in ("action", "actor", "params")}
        refused = self.table.ask("play", **intent).get("refused", {})
        return {each["key"] for each in refused.get("all", ())}

    def _things(self, command):
        intent = {name: command[name] for name in ("action", "actor", "params")}
        fields = self.table.ask("form", **intent)["fields"]
        things = {"weapon", "item", "drop"}
        return {each["name"]: each["value"] for each in fields if each["name"] in things}

    def _order(self):
        return deepcopy(self.table.snapshot["combat"])

    def _card(self, card):
        return next((each for each in self.table.log if each["id"] == card), {"offers": []})

    def _waiting(self, card):
        return [
            (n, each) for n, each in enumerate(self._card(card)["offers"]) if "state" not in each
        ]


def _open_options(request):
    return [each["value"] for each in request["options"] if not each["refusal"]]


def _rolled(request, rng):
    if request["kind"] == "dice":
        sides = request["sides"]
        # The better of two, so that most attacks do something.
        faces = [max(rng.randint(1, sides), rng.randint(1, sides)) for _ in range(request["count"])]
        return {"faces": faces}
    return {"choice": rng.choice(_open_options(request))} if request["kind"] == "choice" else {}


def _lacking(request, turn):
    """What is rolled or chosen that was not the first time. It depends only on who asks what."""
    if request["kind"] == "dice":
        luck = Random(f"{turn.card} {request['key'].partition('@')[0]}")
        return {"faces": [luck.randint(1, max(1, request["sides"] - 1))] * request["count"]}
    return {"choice": _open_options(request)[0]} if request["kind"] == "choice" else {}


def _repeated(request, turn):
    given, lacking = turn.given.get((request["key"], request.get("sides"))), _lacking(request, turn)
    if given and request["kind"] == "dice":
        return {"faces": (given["faces"] + lacking["faces"])[: request["count"]]}
    return given if given and given["choice"] in _open_options(request) else lacking
