"""The six rules that are off by default."""

from copy import deepcopy

import pytest

from tests.dnd5e.party import KIT, chance, fight, foe, hero, table
from tests.playing import refusals

MAUL = {"id": "maul", "name": "Maul", "attack": 5, "damage": "2d6+3", "equipped": True}
POTION = {"id": "potion", "name": "Potion", "kind": "potion", "heals": "2d4+2", "quantity": 2}


def rules_in(steps):
    return {step["rule"] for step in steps}


def maximum_criticals(options):
    at = table(hero(items=[MAUL]), foe(hp=50, max_hp=50), options=options)
    return at, "dnd5e.attack", "A", {"dice": [20, 1, 2] + ([] if options else [3, 4])}


def high_ground(options):
    at = table(hero(elevation=5, items=[MAUL]), foe(ac=20), options=options)
    return at, "dnd5e.attack", "A", {"dice": [13, 1, 1] if options else [13]}


def quick_potions(options):
    at = table(hero(hp=1, items=[POTION]), foe(), combat=fight("A", "T"), options=options)
    return at, "dnd5e.use_item", "A", {"dice": [1, 2]}


def injuries(options):
    at = table(hero(hp=5), foe(items=[MAUL]), options=options)
    return at, "dnd5e.attack", "T", {"dice": [15, 2, 2] + ([3] if options else [])}


def weary_recovery(options):
    patient = hero("W", 5, 5, hp=0, hit_dice={"d10": 1}, resolve=4, statuses=["unconscious"])
    at = table(hero(items=[KIT]), patient, options=options)
    return at, "dnd5e.stabilise", "A", {"dice": [6], "choices": ["d10"]}


def slow_healing(options):
    at = table(hero(hp=3, level=4, hit_dice={"d8": 1}), options=options)
    return at, "dnd5e.long_rest", None, {}


VARIANTS = [maximum_criticals, high_ground, quick_potions, injuries, weary_recovery, slow_healing]


def played(variant, *, on=True):
    at, action, actor, answers = variant({"on": [variant.__name__]} if on else {})
    at.play(action, actor, **answers)
    return at


@pytest.mark.parametrize("on", [True, False])
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_shows_on_the_form_and_the_card_only_when_on_and_is_undone(variant, on):
    rule = variant.__name__
    at, action, actor, answers = variant({"on": [rule]} if on else {})
    before = deepcopy(at.snapshot["tokens"])
    assert (rule in rules_in(at.form(action, actor)["steps"])) is on
    card = at.play(action, actor, **answers)
    assert (rule in rules_in(card.steps)) is on
    at.undo(card)
    assert at.snapshot["tokens"] == before


def test_a_critical_deals_twelve_plus_a_roll_instead_of_double_dice():
    assert played(maximum_criticals).sheet("T")["hp"] == 50 - (12 + 1 + 2 + 3)
    assert played(maximum_criticals, on=False).sheet("T")["hp"] == 50 - (1 + 2 + 3 + 4 + 3)


def test_each_type_of_damage_has_its_own_maximum():
    flaming = MAUL | {"extra_damage": "1d8", "extra_damage_type": "fire"}
    target = foe(hp=50, max_hp=50, immunities=["fire"])
    at = table(hero(items=[flaming]), target, options={"on": ["maximum_criticals"]})
    at.play("dnd5e.attack", "A", dice=[20, 1, 1, 8])
    assert at.sheet("T")["hp"] == 50 - (12 + 2 + 3)


@pytest.mark.parametrize(("mine", "theirs", "odds"), [(5, 0, 0.4), (0, 0, 0.3), (0, 5, 0.3)])
def test_only_the_higher_of_the_two_gains(mine, theirs, odds):
    pair = hero(elevation=mine, items=[MAUL]), foe(ac=20, elevation=theirs)
    form = table(*pair, options={"on": ["high_ground"]}).form("dnd5e.attack", "A")
    assert chance(form) == pytest.approx(odds)


def test_a_potion_leaves_the_action_free():
    at = played(quick_potions)
    assert at.sheet("A")["hp"] == 6
    assert refusals(at, "dnd5e.use_item", "A") == ["bonus_action"]
    assert at.form("dnd5e.attack", "A")["refusals"] == []
    assert refusals(played(quick_potions, on=False), "dnd5e.attack", "A") == ["action"]


def test_an_injury_is_a_status_whatever_brought_the_character_down():
    assert "injuries_limp" in played(injuries).token("A")["statuses"]
    at = table(hero(), foe(), options={"on": ["injuries"]})
    at.play("core.edit_sheet", "A", changes={"hp": 0}, dice=[6])
    at.play("core.edit_sheet", "T", changes={"hp": 0})
    assert "injuries_scar" in at.token("A")["statuses"]
    assert at.token("T")["statuses"] == ["dead"]


def test_getting_up_exhausts_and_so_costs_resolve_but_other_healing_does_not():
    at = played(weary_recovery)
    at.play("core.edit_sheet", "W", changes={"hp": 9})
    assert (at.sheet("W")["exhaustion"], at.sheet("W")["resolve"]) == (1, 3)


def test_a_long_rest_gives_back_dice_but_no_hit_points():
    slow, usual = played(slow_healing).sheet("A"), played(slow_healing, on=False).sheet("A")
    assert (slow["hp"], slow["hit_dice"]["d8"]) == (3, 3)
    assert (usual["hp"], usual["hit_dice"]["d8"]) == (10, 3)
