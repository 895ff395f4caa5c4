"""Makes up an evening of what GMs do, and holds each Undo and Edit in it to the twin."""

from collections import Counter
from copy import deepcopy
from functools import cache
from itertools import dropwhile, product
from random import Random

from pyrules import RulesError, call
from pyrules.cards.upgrading import read_card
from pyrules.engine.game import game_named
from pyrules.engine.results import Result
from pyrules.engine.slots import Slot
from pyrules.engine.tally import vital_states
from pyrules.testing import Table
from tests.cards import twin
from tests.cards.tables import comparable
from tests.cards.twin import Step, scene_of, slots_of
from tests.engine.games import any_value, named

THEMES = {
    "dnd5e-anything": "attack anything anything anything",
    "dnd5e-wounds": "damage_or_heal damage_or_heal damage_or_heal attack death_save death_save "
    "stabilise short_rest long_rest give_xp milestone",
    "dnd5e-turns": "initiative conditions conditions core.next_turn core.next_turn core.next_turn "
    "attack attack dodge retreat",
    "dnd5e-hands": "wield disarm pick_up attack attack resolve",
    "nwod-anything": "attack anything anything anything",
    "nwod-blood": "attack attack wounds wounds vitae_heal reload",
    "nwod-rounds": "initiative attack attack next next grab struggle dodge aim",
}
"""Each keeps to a few actions, so that its cards bear on one another."""

_DOINGS = {
    "act": 30, "take_an_offer": 4, "undo": 6, "edit": 4, "type_a_total": 3, "type_twice": 2,
    "set_a_status": 1, "grow": 1, "walk": 2, "delete": 0.4, "build": 1, "switch": 1,
    "play_elsewhere": 1.5, "let_the_system": 2,
}  # fmt: skip
_LIKELY = {
    "points": ["4", "9", "2d6", "14", "30"],
    "effect": ["damage", "damage", "damage", "healing", "healing", "temp_hp"],
    "conditions": [["prone"], ["poisoned"], ["stunned"], ["restrained", "blinded"]],
    "lasts": ["until_removed", "its_turn", "rounds", "until_saved"],
    "rounds": [1, 2],
    "change": ["hurt", "hurt", "heal"],
    "bashing": [0, 1, 3],
    "lethal": [0, 2, 4],
}


@cache
def _presets(game):
    return [named(who["data"]) for who in call("host.presets", {"game": game})["people"]]


def _any_switches(game, rng):
    """Any set of all the rules that the game has, so that a new rule joins in by itself."""
    rules = game_named(game)
    off = [rule.id for rule in rules.rules if rng.random() < 0.1]
    share = rng.choice([0, 0.2, 0.8])
    return {"off": off, "on": [rule for rule in sorted(rules.library.ids) if rng.random() < share]}


def _turn_of(scene):
    return [(scene["combat"] or {}).get(part) for part in ("id", "round", "current")]


class Evening:
    """A table, and the steps that the twin remembers of it."""

    def __init__(self, theme, seed):
        self.rng = rng = Random(f"{theme} {seed}")
        self.game = theme.partition("-")[0]
        self.moves = THEMES[theme].split()
        count = rng.choice([3, 4, 4, 14])
        cells = rng.sample([*product(range(2 + count // 4), repeat=2)], count)
        tokens = [
            {"id": f"t{n}", "x": x + 1, "y": y, "side": "ab"[n % 2]}
            | {"sheet": rng.choice(_presets(self.game)[: 4 if n < 2 else None])}
            | ({"character": f"c{n}"} if n < 2 else {})
            for n, (x, y) in enumerate(cells)
        ]
        options = _any_switches(self.game, rng)
        self.table = Table(self.game, tokens, size=[9, 7], walls=[], options=options)
        self.steps = [Step(scene_of(self.table), scene_of(self.table))]
        self.story = []
        self.counts = Counter()

    def play(self, length):
        for _ in range(length):
            [doing] = self.rng.choices([*_DOINGS], [*_DOINGS.values()])
            self.story.append(doing)
            getattr(self, doing)()

    def act(self, table=None):
        table = table or self.table
        move = self.rng.choice(self.moves)
        for actor in self._anyone(table, 4):
            entries = table.ask("menu", actor=actor)["entries"] + table.ask("tracker")["buttons"]
            listed = sorted({each["action"] for each in entries})
            wanted = [each for each in listed if move in {"anything", each, each.partition(".")[2]}]
            if wanted and (command := self._filled_in(table, self.rng.choice(wanted), actor)):
                card = self._give(command, table)
                if card and table is self.table and self.rng.random() < 0.8:
                    self.take_an_offer([card])
                return

    def take_an_offer(self, cards=None):
        waiting = [
            {"type": "take", "card": card["id"], "offer": n, "seen": read_card(card).version}
            for card in cards or self.table.log
            for n, offer in enumerate(card["offers"])
            if "state" not in offer
        ]
        if waiting:
            self._give(self.rng.choice(waiting))

    def type_a_total(self):
        [token] = self._anyone(self.table, 1)
        self._type(token, changes=self._another_total(token))

    def type_twice(self):
        """Types a wrong total, and then the one that was there."""
        [token] = self._anyone(self.table, 1)
        wrong = self._another_total(token)
        right = {key: deepcopy(self.table.sheet(token)[key]) for key in wrong}
        self._type(token, changes=wrong)
        self._type(token, changes=right)

    def set_a_status(self):
        [token] = self._anyone(self.table, 1)
        self._type(token, statuses={"prone": "prone" not in self.table.token(token)["statuses"]})

    def grow(self):
        [token] = self._anyone(self.table, 1)
        sheet = self.table.sheet(token)
        if self.game == "nwod":
            dots = sheet["attributes"] | {"stamina": self.rng.randint(1, 5)}
            changes = [{"willpower": self.rng.randint(0, 2)}, {"attributes": dots}]
            self._type(token, changes=self.rng.choice(changes))
        else:
            more = {"level": 1, "max_hp": 6, "hp": 6}
            self._type(token, changes={key: sheet[key] + n for key, n in more.items()})

    def walk(self):
        [token], before = self._anyone(self.table, 1), scene_of(self.table)
        self.table.token(token).update(x=self.rng.randrange(5), y=self.rng.randrange(4))
        self.steps.append(Step.unseen(before, scene_of(self.table)))

    def delete(self):
        tokens = self.table.snapshot["tokens"]
        if len(self._anyone(self.table, 4)) > 3:
            del tokens[self.rng.randrange(2, len(tokens))]

    def build(self):
        x, y = self.rng.randrange(5), self.rng.randrange(4)
        self.table.snapshot["walls"].append({"from": [x, y], "to": [x, y + 2]})

    def switch(self):
        self.table.snapshot["options"] = _any_switches(self.game, self.rng)
        self._give({"type": "play", "action": "core.derive"})

    def play_elsewhere(self):
        """The two characters play in a second encounter, and come back."""
        ours = self.table.snapshot["tokens"][:2]
        guests = [
            each | {"memory": {}, "away": False, "x": n, "y": 0} for n, each in enumerate(ours)
        ]
        other = Table(self.game, guests, options=self.table.snapshot["options"])
        for _ in range(3):
            self.act(other)

    def let_the_system(self):
        """Foundry's game system writes damage or a rest on the sheet itself, and reports it."""
        [token], before = self._anyone(self.table, 1), scene_of(self.table)
        sheet, new = self.table.sheet(token), self._another_total(token)
        was = {key: sheet[key] for key in new if sheet[key] != new[key]}
        prior = [
            {"kind": "sheet", "token": token, "key": key, "before": was[key], "after": new[key]}
            for key in was
        ]
        sheet |= new
        command = {"type": "play", "action": "core.edited", "actor": token, "prior": prior}
        self._give(command | {"params": {"was": was}}, before=before)

    def undo(self):
        if card := self._any_card():
            self._correct({"type": "undo", "card": card["id"]})

    def edit(self):
        card = self._any_card(editable=True)
        if card and (params := self._other_params(card)):
            self._correct({"type": "edit", "card": card["id"], "params": params, "force": True})

    def _correct(self, command):
        present = scene_of(self.table)
        result, requests = self._answered(self.table, command)
        if "effects" not in result:
            self.counts[result.get("notice", "refused")] += 1
            assert scene_of(self.table) == present
            return
        self.story.append(command)
        turn = next(_turn_of(step.after) for step in self.steps if step.card == command["card"])
        statuses_since = self._whose_statuses_changed_since(command["card"])
        # What was derived after earlier corrections, or under other options, is not reopened.
        derived = Step.unseen(twin.added_up(self.steps, present)[0], present)
        if command["type"] == "undo":
            assert all("cards" in request for request in requests), "Undo rolls nothing"
            self.steps = [step for step in self.steps if step.card != command["card"]]
        else:
            self._edit_steps(read_card(result["cards"][1]), present)
        summed, fallen = twin.added_up([*self.steps, derived], present)
        self.steps = [step for step in self.steps if step not in fallen]
        named_cards = {card for request in requests for card in request.get("cards", ())}
        assert named_cards - {command["card"]} == {s.card for s in fallen} - {command["card"]}
        changed = {each.slot.token for each in twin.changes(present, summed)} - {None}
        is_straight_after = turn == _turn_of(present) and changed.isdisjoint(statuses_since)
        expected, now = deepcopy(summed), scene_of(self.table)
        if command["type"] == "undo" and not requests and is_straight_after:
            # Nothing runs out, but the sum lacks the states that earlier corrections derived.
            twin.derive_from_sheets(expected, changed)
            changed = ()
        expected = twin.with_states_derived(expected, sorted(changed), present)
        self._make_room(expected, now)
        differences = twin.changes(comparable(now), comparable(expected))
        assert not differences, f"{command} gave, where the twin has: {differences}"
        self.steps.append(Step.lasting(summed, now))
        self.counts.update([command["type"], *(["reviewed"] if requests else [])])

    def _whose_statuses_changed_since(self, card):
        later = dropwhile(lambda step: step.card != card, self.steps)
        others = [step for step in later if step.card != card]
        slots = {e.slot for step in others for e in twin.changes(step.before, step.after)}
        return {s.token for s in slots.union(*(e.stands for e in others)) if s.kind == "status"}

    def _edit_steps(self, card, present):
        """Play each of an edited card's plays again, on the whole scene as it then was."""
        plays = {play.at: play for play in card.plays}
        steps = []
        for step in self.steps:
            if step.card != card.id:
                steps.append(step)
            elif step.at in plays:
                first = step.as_played or step
                scene, so_far = deepcopy(first.before), twin.added_up(steps, present)[0]
                slots, totals = slots_of(scene), slots_of(so_far)
                changed = (twin.changes(each.before, each.after) for each in (first, step))
                own = (
                    step.stands
                    | {*first.again, *step.again}
                    | {effect.slot for each in changed for effect in each}
                )
                for slot, _, value in twin.changes(scene, so_far):
                    if slot in own or slot.key in twin.VITALS | vital_states() | {"fights"}:
                        slots[slot] = value if totals.keeper(slot.token) else slots[slot]
                steps.append(twin.played_again(step, plays[step.at], scene))
                steps[-1].as_played = first
        self.steps = steps

    def _make_room(self, expected, now):
        """One who is put back where another stands may be moved aside, to a place of its own."""
        for ours, theirs in zip(expected["tokens"], now["tokens"], strict=True):
            cell, new = ((each["x"], each["y"]) for each in (ours, theirs))
            others = [each for each in now["tokens"] if each is not theirs and not each["away"]]
            taken = {(each["x"], each["y"]) for each in others if "dead" not in each["statuses"]}
            if cell in taken and new not in taken:
                ours.update(x=new[0], y=new[1])

    def _give(self, command, table=None, before=None):
        """Give a command, and remember its step. Gives its card, if it has one."""
        table, before = table or self.table, before or scene_of(self.table)
        try:
            result, _ = self._answered(table, command)
        except RulesError:
            return None
        if "effects" not in result:
            return None
        [card] = result["cards"]
        play = read_card(card).plays[-1]
        stands = {change.slot for change in play.changes if change.how}
        self.story.append((card["id"], play.action, play.actor, play.params))
        if table is self.table and card in table.log:
            times = card["id"], play.at, play.parent
            again = {change.slot: change.again for change in play.changes if change.again}
            self.steps.append(Step(before, scene_of(table), *times, play.results, stands, again))
            return card
        for ours in self.table.snapshot["tokens"][:2] if table is not self.table else ():
            guest = deepcopy(table.token(ours["id"]))
            ours.update(sheet=guest["sheet"], statuses=guest["statuses"])
        for result in play.results:
            keys = (
                Result.kinds[result["kind"]]
                .parse({k: v for k, v in result.items() if k not in {"token", "kind"}})
                .keys()
            )
            stands |= {Slot("sheet", result["token"], key=key) for key in keys}
        self.steps.append(Step.unseen(before, scene_of(self.table), stands))
        return None

    def _answered(self, table, command):
        replies, requests = [], []
        while request := (result := table.command(command, replies)).get("request"):
            requests.append(request)
            replies.append({"key": request["key"], "answer": self._any_answer(request)})
        return result, requests

    def _any_answer(self, request):
        if request["kind"] == "dice":
            # The better of two, so that most attacks do something.
            pairs = (
                self.rng.choices(range(request["sides"]), k=2) for _ in range(request["count"])
            )
            return {"faces": [max(pair) + 1 for pair in pairs]}
        options = [each["value"] for each in request.get("options", ()) if not each["refusal"]]
        return (
            {"choice": options[0] if "cards" in request else self.rng.choice(options)}
            if options
            else {}
        )

    def _type(self, token, **params):
        self._give({"type": "play", "action": "core.edit_sheet", "actor": token, "params": params})

    def _another_total(self, token):
        if self.game == "nwod":
            return {
                "wounds": dict(
                    zip(
                        ("bashing", "lethal", "aggravated"),
                        (self.rng.randint(0, 2), self.rng.randint(0, 3), 0),
                        strict=True,
                    )
                )
            }
        most = self.table.sheet(token)["max_hp"]
        return {
            "hp": self.rng.choice([0, most, self.rng.randint(1, most), self.rng.randint(1, most)])
        }

    def _anyone(self, table, count):
        """Most of an evening is about the first few tokens."""
        tokens = [each["id"] for each in table.snapshot["tokens"] if not each["away"]] or ["t0"]
        tokens = tokens[: 4 if self.rng.random() < 0.8 else None]
        return self.rng.sample(tokens, min(count, len(tokens)))

    def _any_card(self, *, editable=False):
        cards = [c for c in self.table.log if not (c["undone"] or "corrects" in c)]
        cards = [card for card in cards if card["editable"] or not editable]
        return self.rng.choice(cards[-self.rng.choice([3, 10, 1000]) :]) if cards else None

    def _filled_in(self, table, action, actor):
        """The command for an action with some of its form filled in at random, if that will do."""
        asked = {
            "action": action,
            "actor": actor,
            "selected": self._anyone(table, self.rng.choice([1, 2, 9])),
        }
        try:
            params = {
                each["name"]: self._any_value(each)
                for each in table.ask("form", **asked)["fields"]
                if (each["value"] is None and not each.get("optional"))
                or each["name"] in _LIKELY
                or self.rng.random() < 0.1
            }
            form = table.ask("form", **asked, params=params)
        except RulesError:
            return None
        command = {"type": "play", "action": action, "actor": actor, "force": True}
        is_played = form["ready"] and (not form["refusals"] or self.rng.random() < 0.4)
        return command | {"params": form["params"] | form["creatures"]} if is_played else None

    def _other_params(self, card):
        """A card's form with one field changed, or with none."""
        first = card["plays"][0]
        past = {"snapshot": self.table.snapshot, "card": card["id"], "cards": self.table.log}
        intent = {"action": first["action"], "actor": first["actor"], "vouched": True}
        intent |= call("cards.scene_then", past)
        fields = call("host.form", {**intent, "params": first["params"]})["fields"]
        fields = [each for each in fields if not each["kind"].startswith("creature")]
        likely = [each for each in fields if each["name"] in {*_LIKELY, "modifier", "amount"}]
        changed = {
            f["name"]: self._any_value(f) for f in self.rng.sample(likely or fields, bool(fields))
        }
        try:
            form = call("host.form", {**intent, "params": first["params"] | changed})
        except RulesError:
            return None
        return form["params"] | form["creatures"] if form["ready"] else None

    def _any_value(self, blank):
        likely = (
            _LIKELY.get(blank["name"])
            if blank["kind"] != "choice" or blank["name"] == "effect"
            else None
        )
        return self.rng.choice(likely) if likely else any_value(blank, self.rng)
