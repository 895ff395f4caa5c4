"""After any undo or edit, a creature is as at a new table where only what stands was played.

Unlike the twin, this shares none of Undo's code: the new table plays the actions themselves.
"""

from contextlib import suppress
from random import Random

import pytest

from pyrules.testing import Refused
from tests.cards.tables import on_the_ground
from tests.cards.test_any_evening import EVENINGS
from tests.dnd5e.party import ARROWS, BOW, fight, foe, hero, table
from tests.nwod import coterie

ABOUT_HEALTH = ["negative_hit_points", "lasting_failures", "weary_recovery", "bloodied"]
EDITED = {"dnd5e.damage_or_heal", "nwod.wounds", "dnd5e.give_xp", "dnd5e.resolve"}


def dnd5e(rng):
    options = {"on": [rule for rule in ABOUT_HEALTH if rng.random() < 0.6]}
    who = rng.choice([hero, hero, hero, foe])("A", hp=12, max_hp=20)

    def any_play():
        effect = rng.choice(["damage", "damage", "damage", "healing", "healing", "temp_hp"])
        points = str(rng.choice([1, 2, 4, 6, 9, 13]))
        hurt = "dnd5e.damage_or_heal", None, {"affected": ["A"], "effect": effect, "points": points}
        save = "dnd5e.death_save", "A", {"dice": [rng.choice([1, 5, 5, 15])]}
        return rng.choice([hurt, hurt, hurt, save])

    return lambda: table(who, options=options), any_play


def nwod(rng):
    who = coterie.ours(vampire=rng.random() < 0.5)

    def any_play():
        wounds = {kind: rng.choice([0, 0, 1, 3]) for kind in ("bashing", "lethal", "aggravated")}
        return "nwod.wounds", "A", {"change": rng.choice(["hurt", "hurt", "heal"]), **wounds}

    return lambda: coterie.table(who), any_play


def counters(rng):
    """Arrows in a quiver and on the ground, XP, and Resolve with its log."""
    # Resolve raises an award of XP, and an award's amount stands, so an evening has only one.
    gives_xp, has = rng.random() < 0.5, rng.choice([0, 9])

    def any_play():
        miss = {"target": "T", "weapon": "bow", "dice": [2]}
        xp = "dnd5e.give_xp", None, {"amount": rng.choice([10, 25])}
        reason = rng.choice(["courage", "endured", "fear"])
        resolve = "dnd5e.resolve", None, {"characters": ["A"], "reason": reason}
        return rng.choice([("dnd5e.attack", "A", miss), xp if gives_xp else resolve])

    return lambda: table(hero(items=[BOW, ARROWS], resolve=has), foe(x=9)), any_play


def conditions(rng):
    def any_play():
        lasts = rng.choice([{}, {"lasts": "its_turn"}, {"lasts": "rounds", "rounds": 2}])
        given = rng.sample(["poisoned", "prone", "blinded"], rng.choice([1, 1, 2]))
        return "dnd5e.conditions", None, {"affected": ["A"], "conditions": given, **lasts}

    return lambda: table(hero(), foe(), combat=fight("A", "T")), any_play


def played(at, action, actor, params):
    if "dice" in params and at.sheet("A")["exhaustion"] >= 3:
        params = {"dice": params["dice"] * 2}
    try:
        return at.play(action, actor, **params)
    except Refused:
        return None


def corrected(at, card, old, new):
    """Edit a card into another play of its action, or else undo it. Gives what now stands."""
    if new[0] == old[0] in EDITED:
        with suppress(Refused):
            at.edit(card, along=True, **new[2])
            return new
    return at.undo(card, along=True)


def state(at):
    token = at.token("A")
    return {**token["sheet"], "stamps": None}, token["statuses"], token["memory"], on_the_ground(at)


@pytest.mark.parametrize("seed", range(EVENINGS * 5))
@pytest.mark.parametrize("game", [dnd5e, nwod, counters, conditions])
def test_a_correction_leaves_what_the_standing_cards_would_have(game, seed):
    rng = Random(seed)
    new_table, any_play = game(rng)
    at, cards = new_table(), {}
    for _ in range(4):
        for play in (any_play() for _ in range(5)):
            if card := played(at, *play):
                cards[card.id] = card, play
        for _ in range(2):
            if not cards:
                break
            card, old = rng.choice([*cards.values()])
            cards[card.id] = card, corrected(at, card, old, any_play())
            standing = (each["id"] for each in at.log if not each["undone"])
            cards = {each: cards[each] for each in standing if each in cards}
        fresh = new_table()
        for _, play in cards.values():
            played(fresh, *play)
        assert state(at) == state(fresh), [play for _, play in cards.values()]
