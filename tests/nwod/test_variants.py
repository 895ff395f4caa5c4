"""The two rules that are off by default, and what else a table's own rule can do."""

import pytest

from pyrules.nwod.game import GAME
from pyrules.packs import Rule
from pyrules.packs.nwod import (
    AttackRolled,
    BeforeDamage,
    BeforeDefense,
    BeforeRoll,
    Damaged,
    FightEnded,
    Healed,
    NwodAction,
    TurnBegun,
    deal_damage,
    heal,
)
from pyrules.packs.wording import catalogue
from pyrules.testing import installed
from tests.nwod.coterie import (
    BAT,
    KNIFE,
    PISTOL,
    VEST,
    apply,
    attack,
    fight,
    hits,
    lines,
    ours,
    pool,
    table,
    theirs,
    wounds,
)


def test_a_dramatic_failure_returns_willpower_and_is_undone():
    at = table(ours(willpower=3), on=["willpower_from_failure"])
    told = "A dramatic failure (10%) would return a point of Willpower"
    assert told in lines(at.form("nwod.check", "A", modifier=-4))
    assert told not in lines(at.form("nwod.check", "A", modifier=-3))
    card = at.play("nwod.check", "A", modifier=-4, dice=[1])
    assert (card.steps[-1]["rule"], lines(card)[-1]) == (
        "willpower_from_failure",
        "A regains a point of Willpower",
    )
    assert at.sheet("A")["willpower"] == 4
    at.undo(card)
    assert at.sheet("A")["willpower"] == 3


@pytest.mark.parametrize(("willpower", "face"), [(4, 1), (3, 2)])
def test_it_returns_none_past_the_most_or_for_a_plain_failure(willpower, face):
    at = table(ours(willpower=willpower), on=["willpower_from_failure"])
    at.play("nwod.pool", "A", pool=0, dice=[face])
    assert at.sheet("A")["willpower"] == willpower


def test_a_weapon_adds_dice_instead_of_damage():
    at = table(ours(ready=[PISTOL]), theirs(x=9), on=["weapon_dice"])
    form = at.form("nwod.attack", "A")
    parts = form["steps"][1]["text"]["args"]["parts"]
    assert (pool(at), parts[1]["parts"]) == (7, [{"key": "rule.weapon_dice.name"}, "+3"])
    assert form["charts"][0]["rows"][0][3]["parts"][0]["args"]["n"] == round(7 / 3, 2)
    card = attack(at, 2)
    assert card.steps[card.keys.index("nwod.damage.no_rating")]["rule"] == "weapon_dice"
    applied = apply(at, card)
    assert wounds(at) == "2L"
    at.undo(applied)
    assert wounds(at) == ""


def test_it_leaves_a_touch_and_a_grapple_alone():
    at = table(ours(ready=[KNIFE], strength=5), theirs(), on=["weapon_dice"])
    assert pool(at, style="touch") == 2
    at.play("nwod.grab", "A", dice=hits(1, 5))
    moves = ["control_weapon", "damage"]
    apply(at, at.play("nwod.struggle", "A", dice=hits(5, 7) + hits(0, 4), choices=moves))
    assert wounds(at) == "6L"


@pytest.mark.parametrize("rule", GAME.variants, ids=lambda rule: rule.id)
def test_each_is_worded_in_russian(rule):
    words = catalogue(rule)
    for part in ("name", "text"):
        assert words["ru"][f"rule.{rule.id}.{part}"] != words["en"][f"rule.{rule.id}.{part}"]


def test_a_tables_own_rule_hurts_and_heals_by_the_rules():
    rule = Rule("sun", "nwod", name="Sunlight")

    @rule.action
    class Burn(NwodAction):
        lethal: int = 0
        armor: bool = True

        def play(self):
            yield from deal_damage(self.actor, lethal=self.lethal, armor=self.armor)

    @rule.action
    class Mend(NwodAction):
        def play(self):
            yield from heal(self.actor, lethal=2, bashing=9)

    at = table(ours(vampire=True, resilience=1, ready=[VEST]))
    with installed(rule):
        assert lines(at.play("sun.burn", "A", lethal=5))[-2] == "A takes 2 lethal"
        at.play("sun.burn", "A", lethal=6, armor=False)
        assert (wounds(at, "A"), at.token("A")["statuses"]) == ("7L", ["torpor"])
        assert lines(at.play("sun.mend", "A"))[0] == "A heals 2 lethal"
        assert (wounds(at, "A"), at.token("A")["statuses"]) == ("5L", [])


def test_a_tables_own_rule_hears_every_public_event():
    rule, heard = Rule("all", "nwod", name="Everything"), []
    rule.on(BeforeRoll)(lambda roll: roll.add_dice(1, "a bit"))
    rule.on(BeforeDefense)(lambda defense: defense.lower(1))
    rule.on(BeforeDamage)(lambda hit: hit.add(2, "spite of it"))
    rule.on(BeforeDamage)(lambda hit: hit.reduce("body", "Hide so: {left}", lambda d: d.less(1)))
    rule.on(AttackRolled)(lambda rolled: setattr(rolled, "successes", rolled.successes + 1))
    for event in (Damaged, Healed, TurnBegun, FightEnded):
        rule.on(event)(lambda event: heard.append(type(event)))
    at = fight(ours(ready=[BAT]), theirs())
    with installed(rule):
        assert pool(at) == 4
        card = attack(at, 1)
        assert {"spite of it +2: 5 bashing", "Hide so: 4 bashing"} <= set(lines(card))
        apply(at, card)
        at.play("nwod.wounds", "T", bashing=1)
        at.play("nwod.next")
        at.play("core.end_fight")
    assert (wounds(at), set(heard)) == ("3B", {Damaged, Healed, TurnBegun, FightEnded})
