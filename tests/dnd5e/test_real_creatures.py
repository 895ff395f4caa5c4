"""Creatures as stat blocks and sheets really have them, and the states that follow from HP."""

import pytest

from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, chance, foe, hero, table
from tests.playing import marks, refusals

BITE = {"id": "bite", "name": "Bite", "natural": True, "equipped": True, "reach": 15}


def test_a_goblin_set_to_zero_on_its_sheet_is_dead_and_comes_back_with_its_hp():
    at = table(hero(), foe(statuses=["concentrating"]))
    at.play("core.edit_sheet", "T", changes={"hp": 0})
    assert at.token("T")["statuses"] == ["dead"]
    at.play("core.edit_sheet", "T", changes={"hp": 3})
    assert at.token("T")["statuses"] == []


def test_a_wizard_healed_on_her_sheet_wakes_but_one_put_to_sleep_does_not():
    at = table(hero(hp=0, statuses=["unconscious", "prone", "stable"]))
    at.play("core.edit_sheet", "A", changes={"hp": 4})
    assert at.token("A")["statuses"] == ["prone"]
    at.play("core.edit_sheet", "A", statuses={"unconscious": True})
    at.play("core.edit_sheet", "A", changes={"hp": 6})
    assert "unconscious" in at.token("A")["statuses"]


def test_a_monster_that_the_gm_has_knocked_out_stays_alive():
    at = table(foe(hp=0, statuses=["dead"]))
    at.play("core.edit_sheet", "T", statuses={"dead": False, "unconscious": True})
    assert at.token("T")["statuses"] == ["unconscious"]


def test_opening_an_encounter_derives_what_nobody_has_marked():
    at = table(hero(hp=0), foe(hp=0), foe("U", 9, 9, hp=0, max_hp=0))
    at.play("core.derive")
    assert [at.token(each)["statuses"] for each in "ATU"] == [
        ["prone", "unconscious"],
        ["dead"],
        [],
    ]


@pytest.mark.parametrize("edit", [{"changes": {"hp": 0}}, {"statuses": {"stunned": True}}])
def test_a_hold_ends_with_its_holder(edit):
    at = table(hero(), foe())
    at.play("dnd5e.hold", "T", target="A")
    at.play("core.edit_sheet", "T", **edit)
    assert (at.token("A")["statuses"], marks(at, "link")) == ([], [])


def test_a_creature_at_zero_is_down_without_any_status():
    at = table(hero(x=0, items=[BOW, ARROWS]), foe("D", 1, 5, hp=0), foe(), size=[9, 9])
    form = at.form("dnd5e.attack", "A")
    assert form["creatures"]["target"] == "T"
    assert "dnd5e.cover.half" not in [step["text"]["key"] for step in form["steps"]]
    assert "incapacitated" in refusals(at, "dnd5e.attack", "D")
    assert at.form("dnd5e.retreat", "A")["refusals"] == []
    assert at.ask("walk", token="A", path=[[2, 5]])["refusals"] == []


def test_an_ethereal_enemy_bars_no_space_holds_nobody_and_is_not_near():
    at = table(hero(x=0), foe(x=1, statuses=["ethereal"]), size=[9, 9])
    assert at.ask("walk", token="A", path=[[2, 5]])["refusals"] == []
    assert at.form("dnd5e.retreat", "A")["refusals"] == []
    assert refusals(at, "dnd5e.hold", "T", target="A") == ["ethereal"]


def test_on_ten_foot_squares_a_neighbour_is_in_reach_and_too_near_for_a_retreat():
    at = table(hero(x=0, items=[SWORD]), foe(x=1, items=[AXE]), grid={"distance": 10}, size=[9, 9])
    for action in ("dnd5e.attack", "dnd5e.disarm", "dnd5e.hold"):
        assert at.form(action, "A")["refusals"] == []
    assert refusals(at, "dnd5e.retreat", "A") == ["enemy_near"]


def test_a_bite_cannot_be_knocked_away_but_its_reach_counts():
    at = table(hero(x=2, items=[SWORD]), foe(items=[BITE]))
    assert refusals(at, "dnd5e.disarm", "A") == ["empty_handed"]
    assert at.form("dnd5e.hold", "T")["refusals"] == at.form("dnd5e.disarm", "T")["refusals"] == []


@pytest.mark.parametrize(("movement", "over"), [(None, False), ("swim", False), ("walk", True)])
def test_speed_is_that_of_the_way_it_moves_or_else_the_fastest(movement, over):
    at = table(foe(speed=10, speeds={"swim": 50}) | {"movement": movement})
    assert at.ask("walk", token="T", path=[[15, 5]])["over"] is over


def past_an_ally(target=(), **traits):
    archer = hero("A", 0, 0, items=[BOW, ARROWS], **traits)
    return table(archer, hero("B", 2, 0), foe("T", 4, 0, ac=11, statuses=[*target]))


@pytest.mark.parametrize(("feat", "odds"), [("sharpshooter", 0.5), ("spell-sniper", 0.4)])
def test_only_the_feat_for_its_kind_of_attack_ignores_cover(feat, odds):
    assert chance(past_an_ally(feats=[feat]).form("dnd5e.attack", "A")) == pytest.approx(odds)


def test_no_feat_shoots_through_total_cover_but_the_form_can_waive_any():
    at = past_an_ally(["coverTotal"], feats=["sharpshooter"])
    assert refusals(at, "dnd5e.attack", "A") == ["total_cover"]
    assert chance(at.form("dnd5e.attack", "A", waive_cover=True)) == pytest.approx(0.5)


@pytest.mark.parametrize(("kind", "left"), [("consumable", 0), ("ammunition", 1)])
def test_a_used_bead_of_force_is_gone_but_a_magic_arrow_is_not(kind, left):
    at = table(hero())
    at.play("dnd5e.used_item", "A", item={"id": "it", "kind": kind, "magical": True})
    assert len(marks(at, "pin")) == left


def test_a_picked_up_weapon_is_in_hand_with_its_new_owners_numbers():
    axe = AXE | {"attack": 5, "damage": "1d12+3", "two_handed": False}
    orc, wizard = foe(items=[axe], abilities={"strength": 3}), hero(abilities={"strength": -1})
    for who, numbers in (("A", (1, "1d12-1")), ("T", (5, "1d12+3"))):
        at = table(wizard, orc)
        at.play("dnd5e.disarm", "A", dice=[20, 1])
        at.play("dnd5e.pick_up", who)
        [held] = at.sheet(who)["items"]
        assert (held["equipped"], held["attack"], held["damage"]) == (True, *numbers)


def volley():
    archers = (hero(name, 0, y, items=[BOW, ARROWS]) for name, y in (("A", 5), ("B", 9)))
    at = table(*archers, foe())
    for archer in "AABA":
        at.play("dnd5e.attack", archer, dice=[1])
    return at


def test_like_things_in_a_cell_are_one_counted_pile():
    at = volley()
    assert [pin["label"]["args"]["count"] for pin in marks(at, "pin")] == [4]
    assert len(at.snapshot["memory"]["ground"]["data"]["drops"]) == 1


@pytest.mark.parametrize(("fate", "arrows"), [("hand_back", [20, 20]), ("destroy", [17, 19])])
def test_the_gm_hands_back_or_clears_everything_at_once(fate, arrows):
    at = volley()
    at.play("dnd5e.clear_ground", fate=fate)
    assert [at.sheet(each)["items"][1]["quantity"] for each in "AB"] == arrows
    assert marks(at, "pin") == []


def test_drops_that_the_first_format_kept_apart_are_a_pile_too():
    arrow = ARROWS | {"quantity": 1}
    drops = [{"place": {"id": f"drop-{n}", "x": 5, "y": 5}, "item": arrow} for n in (1, 2, 3)]
    at = table(hero(), memory={"ground": {"at": "", "data": {"drops": drops, "ever": 3}}})
    at.play("dnd5e.pick_up", "A")
    assert [pin["label"]["args"]["count"] for pin in marks(at, "pin")] == [2]
