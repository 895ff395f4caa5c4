"""The slow, obvious twin of Undo and Edit.

It remembers the whole scene before and after everything that happens, with a card or without.
To undo, it strikes a step out and adds up the whole evening again from its beginning. It needs no
stamps, patches or kept basis, and deals damage with the games' own actions' code.
"""

import re
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product

from pyrules.cards.recording import Recording
from pyrules.dnd5e.base import aftermath, death, hit_points
from pyrules.dnd5e.base.events import BeingHealed, Source
from pyrules.dnd5e.base.hands import take_in_hand
from pyrules.dnd5e.base.resolve import gain_resolve
from pyrules.dnd5e.base.results import take_points
from pyrules.engine import derive
from pyrules.engine.board import Board, Snapshot
from pyrules.engine.deriving import derive_changed
from pyrules.engine.fights import Fights
from pyrules.engine.game import game_named
from pyrules.engine.memory import kept_to
from pyrules.engine.results import CannotStand, Result, gain
from pyrules.engine.slots import Slot, Slots, differences, effects_of
from pyrules.engine.slots.merging import merged
from pyrules.engine.snapshot import Viewer
from pyrules.engine.tally import QuietWorld, quietly
from pyrules.host.actions import Intent
from pyrules.host.open_board import Question
from pyrules.nwod.base.results import clear_wounds, mark_wounds
from pyrules.nwod.base.weapons import draw
from pyrules.nwod.base.wounds import Damage

VITALS = {"hp", "temp_hp", "death_saves", "wounds"}
COUNTS = {"negative_hit_points-BelowZero", "lasting_failures-Failures"}


@dataclass(eq=False)
class Step:
    """Something that happened. With no `card`, this table's log did not see it."""

    before: dict
    after: dict
    card: str | None = None
    at: int = 0
    parent: int | None = None
    results: list = field(default_factory=list)
    stands: set = field(default_factory=set)
    """The slots whose values no undo of an earlier card may change."""
    again: dict = field(default_factory=dict)
    """By slot, the fields and the Initiative that it gave though they were there."""
    as_played: "Step | None" = None
    """The step as it first was, if it has since been edited."""

    @classmethod
    def unseen(cls, before, after, also=()):
        step = cls(before, after)
        changed = (each.slot for each in changes(before, after))
        step.stands = {slot for slot in [*changed, *also] if slot.kind not in {"memory", "order"}}
        return step

    @classmethod
    def lasting(cls, before, after):
        """A correction's own doing, less the statuses and memories that are derived afresh."""
        kept = deepcopy(before)
        slots = slots_of(kept)
        for slot, _, value in changes(before, after):
            if not (slot.token and slot.kind in {"status", "memory"}):
                slots[slot] = value
        return cls.unseen(before, kept)


def scene_of(table):
    """A copy of a table's snapshot, without the stamps that only Undo reads."""
    scene = deepcopy(table.snapshot)
    for token in scene["tokens"]:
        token["sheet"]["stamps"] = None
    return scene


def slots_of(scene):
    scene.setdefault("sheet", None)
    return Slots(scene, {token["id"]: token for token in scene["tokens"]}.get)


def changes(before, after):
    old, new = slots_of({**before}), slots_of({**after})
    for token in before["tokens"]:
        old.keeper(token["id"])
    return old.differences(new)


def added_up(steps, present):
    """The scene after the steps, and those of them that could not stand."""
    scene, fallen = deepcopy(steps[0].before), []
    for step in steps:
        if any((each.card, each.at) == (step.card, step.parent) for each in fallen):
            fallen.append(step)
            continue
        try:
            scene = _after(step, scene, present)
        except CannotStand:
            fallen.append(step)
    there = {token["id"] for token in present["tokens"]}
    tokens = [token for token in scene["tokens"] if token["id"] in there]
    return {
        **present,
        "tokens": tokens,
        "memory": scene["memory"],
        "combat": scene["combat"],
    }, fallen


def _after(step, scene, present):
    scene = deepcopy(scene)
    ours, theirs, after = slots_of(scene), slots_of(deepcopy(step.before)), slots_of({**step.after})
    game = game_named(scene["game"])
    model = game.creature.sheet_model

    def follow(slot, *, stands=False):
        whole = Slot("item", slot.token, slot.item) if slot.kind == "gear" else slot
        compared = slot if ours[whole] else whole
        base, theirs[slot] = theirs[compared], after[slot]
        if (stands or slot in step.stands) and compared == slot:
            ours[slot] = after[slot]
        else:
            _merge(step, game, ours, compared, base, theirs[compared])

    def unexplained(token):
        found = [e.slot for e in differences(token, theirs.keeper(token), after.keeper(token))]
        given = (slot for slot in (*step.stands, *step.again) if slot.token == token)
        return [*dict.fromkeys([*found, *given])]

    for token in [None, *(each["id"] for each in present["tokens"])]:
        pair = theirs.keeper(token), ours.keeper(token)
        had_statuses = {*pair[1]["statuses"]} if token and pair[0] != pair[1] else set()
        if token and pair[0] != pair[1]:
            had = deepcopy(pair[0]["sheet"])
            for each, result in product(pair, (r for r in step.results if r["token"] == token)):
                change = partial(_ARITHMETIC[result["kind"]], result=result)
                items = each["sheet"]["items"] if "item" in result else []
                _alone(present, each, change, result.get("counted_by", ()), items)
            sheets = [model.parse({**each["sheet"], "items": []}) for each in pair]
            if values := [slot for slot in unexplained(token) if slot.kind == "sheet"]:
                for slot in values:
                    is_overruled = theirs[slot] != had[slot.key] or after[slot] == 0
                    follow(slot, stands=slot.key in VITALS and is_overruled)
                for each, sheet in zip(pair, sheets, strict=True):
                    _alone(present, each, partial(derive, before=sheet))
        for slot in unexplained(token):
            follow(slot)
        if had_statuses and had_statuses - {*pair[1]["statuses"]}:
            pair[1]["memory"] = kept_to(pair[1]["memory"], pair[1]["statuses"])
    return scene


def _merge(step, game, ours, slot, base, changed):
    try:
        ours[slot] = merged(game, slot, base, changed, ours[slot], step.again.get(slot, ()))
    except CannotStand:
        # What had no card stands even if it overspends, but brings back nothing that is gone.
        if step.card:
            raise
        if slot.kind != "memory" and ours[slot]:
            ours[slot] = changed


def _alone(present, token, change, counted_by=(), items=()):
    """Change a token's sheet and statuses, with no other token in play."""
    counts = {key: token["memory"].pop(key) for key in COUNTS & token["memory"].keys()}
    bare = {
        **token,
        "memory": counts,
        "away": False,
        "sheet": {**token["sheet"], "items": [*items]},
    }
    options = present.get("options", {})
    options = {**options, "on": [*options.get("on", ()), *counted_by]}
    setting = {"game": present["game"], "options": options, "tokens": [bare]}
    world = QuietWorld(Board(game_named(present["game"]), Snapshot.parse(setting)))
    who = world.creature(token["id"])
    world._counting = counted_by
    quietly(change(who))
    quietly(derive_changed(world))
    token["memory"] |= {k: v for k, v in who.memories.current().items() if v and k in COUNTS}
    token["sheet"] |= who.sheet.model_dump(mode="json", exclude=None if items else {"items"})
    token["statuses"] = sorted(who.statuses)


def _damage(who, result):
    hp, temp_hp, amount = who.sheet.hp * who.is_standing, who.sheet.temp_hp, result["amount"]
    source = Source(critical=result.get("critical", False))
    take_points(who, amount, least=result.get("least", 0))
    if "dead" not in who.statuses:
        yield from aftermath.announce_damage(who, amount, {}, source, hp=hp, temp_hp=temp_hp)


def _healing(who, result):
    hp, source = who.sheet.hp, Source(result.get("source", "other"))
    if "dead" not in who.statuses:
        amount = yield from BeingHealed(who, result["amount"], source).settle()
        who.sheet.hp = max(hp, min(result["most"], hp + amount))
    yield from aftermath.announce_healing(who, source, hp=hp)


def _temporary(who, result):
    return hit_points.give_temporary_hit_points(who, result["amount"])


def _dying(who, result):
    if not who.is_dying:
        raise CannotStand
    who.sheet.death_saves.success += result.get("successes", 0)
    if who.sheet.death_saves.success >= 3:
        who.statuses.add("stable")
    if "failures" in result:
        yield from death.fail_death_saves(who, result["failures"])
    yield from derive(who)


def _on_the_track(change):
    def play(who, result):
        health, who.sheet.health = who.sheet.health, result["boxes"]
        change(who, Damage(*(result.get(kind, 0) for kind in Damage._fields)))
        who.sheet.health = health
        yield from derive(who)

    return play


def _gained(who, result):
    gain(who, result["key"], result["amount"], most=result.get("most"))
    yield from ()


def _resolve(who, result):
    gain_resolve(who, result["reason"], result.get("amount", 0), total=result.get("total"))
    yield from ()


def _got_up(who, result):
    who.statuses -= {"prone"} if who.is_standing else set()
    yield from ()


def _wielded(who, result):
    for item in who.sheet.items:
        if item.id == result["item"] and item.quantity and not item.equipped:
            keeping = {"keeping": result.get("keeping", False)}
            is_dnd = result["kind"].startswith("dnd5e")
            yield from take_in_hand(who, item) if is_dnd else draw(who, item, **keeping)


_ARITHMETIC = {
    "dnd5e.wielded": _wielded,
    "nwod.wielded": _wielded,
    "dnd5e.got_up": _got_up,
    "dnd5e.resolve": _resolve,
    "dnd5e.damage": _damage,
    "dnd5e.healing": _healing,
    "dnd5e.temporary": _temporary,
    "dnd5e.dying": _dying,
    "nwod.wounds": _on_the_track(mark_wounds),
    "nwod.healing": _on_the_track(clear_wounds),
    "gained": _gained,
}


def derive_from_sheets(scene, tokens):
    """Give these tokens the states that follow from their sheets alone."""
    for token in scene["tokens"]:
        if token["id"] in tokens:
            _alone(scene, token, derive)


def with_states_derived(scene, tokens, present):
    """The scene once these tokens' states have been derived in the present turn."""
    scene = deepcopy(scene)
    scene.pop("sheet", None)
    world = QuietWorld(Question.parse({"snapshot": scene}).world().board)
    for token in tokens:
        who, was = world.creature(token), slots_of({**present}).keeper(token)["sheet"]
        maximums = {key: was[key] for key in ("max_hp", "exhaustion") if key in was}
        quietly(derive(who, who.sheet.model_copy(update=maximums)))
    quietly(derive_changed(world))
    fights = world.recall(Fights)
    if re.search(rf"'{fights.next_id}['/]", repr(scene)):
        fights.begun += 1
    slots = slots_of(scene)
    for slot, _, value in effects_of(world):
        slots[slot] = value
    return scene


def played_again(step, play, scene):
    """The step that a card's play makes on a whole scene."""
    scene = {key: value for key, value in scene.items() if key != "sheet"}
    intent = Intent(action=play.action, actor=play.actor, params=play.params, vouched=True)
    recording = Recording(intent, Question.parse({"snapshot": scene}).world().board, Viewer())
    assert next(recording.play(play.answers), None) is None
    after = deepcopy(scene)
    slots = slots_of(after)
    for slot, _, value in recording.attempt.effects:
        slots[slot] = value
    results = [
        {"token": who.id, "kind": each.kind, **each.model_dump(exclude_defaults=True)}
        for who in recording.attempt.world.met.values()
        for each in who.results
        if isinstance(each, Result)
    ]
    stands = {change.slot for change in recording.changes() if change.how == "set"}
    again = {change.slot: change.again for change in recording.changes() if change.again}
    return replace(step, before=scene, after=after, results=results, stands=stands, again=again)
