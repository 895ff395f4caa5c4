"""Makes evenings up. Each keeps to a theme, so that its cards bear on one another."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

from pyrules import RulesError, call
from pyrules.nwod.base.sheet import NwodSheet
from pyrules.testing import Table
from tests.cards.evening import Evening, Turn, name_of
from tests.engine.games import any_value, named


@dataclass(frozen=True)
class Theme:
    game: str
    moves: str
    """The game's actions, or `anything` from the menu. One that is repeated comes up more often."""
    opening: dict = field(default_factory=dict)
    """The actions that set the scene, with their params."""
    preset: str | None = None
    """What the first two of the cast are."""

    @property
    def actions(self):
        return {_action(self.game, move) for move in self.moves.split() if move != "anything"}


THEMES = {
    "dnd5e-anything": Theme("dnd5e", "attack anything anything"),
    "dnd5e-wounds": Theme(
        "dnd5e",
        "damage_or_heal damage_or_heal attack death_save death_save short_rest long_rest",
        {"damage_or_heal": {"affected": ["t0", "t1"], "points": "25"}},
        preset="fighter",
    ),
    "dnd5e-conditions": Theme(
        "dnd5e",
        "conditions conditions core.next_turn core.next_turn core.next_turn attack dodge",
        {"initiative": {}},
    ),
    "dnd5e-hands": Theme("dnd5e", "wield disarm pick_up attack", preset="fighter"),
    "nwod-anything": Theme("nwod", "attack anything anything"),
    "nwod-blood": Theme(
        "nwod",
        "attack attack vitae_heal extended",
        {"wounds": {"change": "hurt", "lethal": 3}},
        preset="vampire",
    ),
    "nwod-rounds": Theme("nwod", "attack attack next next grab dodge aim", {"initiative": {}}),
}

_CAST = ["t0", "t1", "t2", "t3"]
_FAR_AWAY = (11, 0)
"""Too far to be one of the bystanders that a card keeps."""
_BY_HAND = ["hurt", "status", "step"]
_DEFAULTS = {"weapon", "item", "drop"}
_TELLING = {
    "weapon", "modifier", "amount", "points", "location", "damage_bonus", "willpower_dice",
    "vitae_dice", "lasts", "rounds", "conditions", "held",
}  # fmt: skip
"""Fields whose change is likely to change what a card does."""
_LIKELY = {
    "points": ["4", "9", "2d6", "30", "45"],
    "effect": ["damage", "damage", "damage", "healing", "temp_hp"],
    "conditions": [["prone"], ["poisoned"], ["stunned"], ["restrained", "blinded"]],
    "lasts": ["until_removed", "its_turn", "rounds", "until_saved"],
    "rounds": [1, 2],
    "vitae_dice": [0, 0, 1],
    "rolls": [1, 2, 3],
}


def new_table(theme, cast):
    rng = Random(cast)
    presets = _presets(theme.game)
    people = rng.choices(sorted(presets), k=len(_CAST))
    if theme.preset:
        people[:2] = [theme.preset] * 2
    cells = rng.sample([(x, y) for x in range(3) for y in range(2)], len(_CAST))
    if rng.random() < 0.3:
        cells[-1] = _FAR_AWAY
    tokens = [
        {"id": token, "x": x, "y": y, "side": "ab"[n % 2], "sheet": presets[who]}
        for n, (token, who, (x, y)) in enumerate(zip(_CAST, people, cells, strict=True))
    ]
    return Table(theme.game, tokens, size=[12, 5])


class Improvised(Evening):
    def __init__(self, theme, cast, script):
        """Each number in the script is the luck of one move."""
        super().__init__(new_table(theme, cast))
        self._game = theme.game
        for move, chosen in theme.opening.items():
            intent = {"action": _action(theme.game, move), "actor": _CAST[0], "selected": _CAST}
            params = self.table.ask("form", **intent, params=chosen)["creatures"] | chosen
            command = {"type": "play", "action": intent["action"], "actor": _CAST[0]}
            self.give(Turn({**command, "params": params}), Random(cast))
        for luck in script:
            rng = Random(f"{cast} {luck}")
            kind = rng.choices(["action", "offer", "by hand"], [9, 1, 3])[0]
            if kind == "action":
                self._act(rng.choice(theme.moves.split()), rng)
            elif kind == "offer":
                self._take_any(self.with_cards(), rng)
            else:
                self._edit_any(rng)

    def other_params(self, turn, rng):
        """A card's form with some field changed, other than whom it is about."""
        past = {"snapshot": self.table.snapshot, "card": turn.card, "cards": self.table.log}
        intent = {"action": turn.command["action"], "actor": turn.command["actor"], "vouched": True}
        intent |= call("cards.scene_then", past)
        params = turn.command["params"]
        fields = call("host.form", {**intent, "params": params})["fields"]
        fields = [each for each in fields if not each["kind"].startswith("creature")]
        telling = [each for each in fields if each["name"] in _TELLING and rng.random() < 0.8]
        for each in rng.choices(telling or fields, k=20) if fields else ():
            changed = {**params, each["name"]: _any_value(each, rng)}
            try:
                form = call("host.form", {**intent, "params": changed})
            except RulesError:
                continue
            if form["ready"] and changed[each["name"]] != each["value"]:
                return form["params"] | form["creatures"]
        return None

    def _present(self, rng):
        tokens = [token for token in _CAST if not self.table.token(token)["away"]]
        return rng.sample(tokens, len(tokens))

    def _act(self, move, rng):
        """The first who can make the move does. Now and then the GM overrules a refusal."""
        for actor in self._present(rng):
            action = _action(self._game, move)
            if move == "anything":
                action = rng.choice(self._open_to(actor))
            turn = self._turn({"action": action, "actor": actor}, rng)
            if turn and (not turn.refusals or rng.random() < 0.2):
                self.give(turn, rng)
                if rng.random() < 0.8:
                    self._take_any([turn], rng)
                return

    def _open_to(self, actor):
        entries = self.table.ask("menu", actor=actor)["entries"]
        entries += self.table.ask("tracker")["buttons"]
        return sorted(each["action"] for each in entries if not each.get("refusals"))

    def _turn(self, intent, rng):
        """The action with some of its form filled in at random. None if that does not do."""
        asked = {**intent, "selected": _CAST}
        try:
            params = {}
            for each in self.table.ask("form", **asked)["fields"]:
                is_needed = each["value"] is None and not each.get("optional")
                if is_needed or each["name"] in _LIKELY or rng.random() < 0.12:
                    params[each["name"]] = _any_value(each, rng)
                elif each["name"] in {"affected", "held"}:
                    params[each["name"]] = any_value(each, rng)
            form = self.table.ask("form", **asked, params=params)
            if not form["ready"]:
                return None
            params = form["params"] | form["creatures"]
            command = {"type": "play", **intent, "params": params, "force": True}
            attempt = self.attempt(command)
        except RulesError:
            return None
        defaults = {f["name"]: f["value"] for f in form["fields"] if f["name"] in _DEFAULTS}
        refusals = {each.key for each in attempt.refusals}
        return Turn(command, defaults=defaults, refusals=refusals) if attempt.listed else None

    def _take_any(self, turns, rng):
        offers = [(turn, o) for turn in turns for o in self.waiting_offers(turn.card).values()]
        if offers:
            parent, offer = rng.choice(offers)
            self.take(Turn(offer=(parent, name_of(offer))), parent.card, rng)

    def _edit_any(self, rng):
        kind = rng.choice(_BY_HAND)
        for token in self._present(rng)[:1]:
            if kind == "step":
                value = rng.randrange(4), rng.randrange(3)
            elif any(turn.by_hand and turn.by_hand[:2] == (kind, token) for turn in self.turns):
                # Two edits with no card between them are one difference to whoever looks back.
                return
            elif kind == "hurt":
                value = self.hurt(token, min(rng.choice([-3, -2, -1, 1, 2]), self._room(token)))[1]
            else:
                value = "prone" not in self.table.token(token)["statuses"]
            self.edit_by_hand(Turn(by_hand=(kind, token, value)))

    def _room(self, token):
        """Past a full track, the sheet shows a worse wound and not the point that was typed."""
        sheet = self.table.sheet(token)
        if "hp" in sheet:
            return sheet["hp"]
        return NwodSheet.parse(sheet).boxes - sum(sheet["wounds"].values())


@cache
def _presets(game):
    return {who["id"]: named(who["data"]) for who in call("host.presets", {"game": game})["people"]}


def _action(game, move):
    return move if "." in move else f"{game}.{move}"


def _any_value(blank, rng):
    likely = _LIKELY.get(blank["name"])
    return rng.choice(likely) if likely else any_value(blank, rng)
