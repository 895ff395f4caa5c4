"""The numbers and edges that the other tests would not notice changing."""

import pytest

from pyrules import RulesError, call
from pyrules.packs import Rule
from pyrules.packs.dnd5e import DndAction, exhaust
from pyrules.testing import installed
from tests.dnd5e.party import AXE, BOW, SWORD, edge, fight, foe, hero, hurt, keys, table, value
from tests.playing import marks, refusals

POTION = {"id": "potion", "name": "Potion", "kind": "potion"}


def entries(at, token):
    return {each["action"]: each for each in at.ask("menu", actor=token)["entries"]}


def test_each_level_begins_at_the_published_xp():
    hundreds = [3, 9, 27, 65, 140, 230, 340, 480, 640, 850, 1000]
    hundreds += [1200, 1400, 1650, 1950, 2250, 2650, 3050, 3550]
    reached = [call("dnd5e.milestone", {"level": level, "xp": 0})["xp"] for level in range(1, 20)]
    assert reached == [100 * each for each in hundreds]


@pytest.mark.parametrize(("faces", "verdict"), [([15, 15, 2, 2], "passes"), ([15, 2, 2], "fails")])
def test_a_group_check_needs_half(faces, verdict):
    names = "ABCD"[: len(faces)]
    at = table(*(hero(name, x) for x, name in enumerate(names)))
    card = at.play("dnd5e.check", affected=[*names], dc=10, dice=faces)
    assert card.keys[-1] == f"dnd5e.check.group_{verdict}"


@pytest.mark.parametrize(
    ("traits", "then"),
    [({"exhaustion": 2}, 3), ({"exhaustion": 6}, 6), ({"condition_immunities": ["exhaustion"]}, 0)],
)
def test_a_rule_exhausts_by_one_level_but_not_the_immune(traits, then):
    rule = Rule("toil", "dnd5e", name="Toil")

    @rule.action
    class Work(DndAction):
        def play(self):
            yield from exhaust(self.actor)

    with installed(rule):
        at = table(foe(**traits))
        at.play("toil.work", "T")
    assert at.sheet("T")["exhaustion"] == then


def test_the_card_shows_the_doubling_of_a_vulnerability():
    at = table(foe(hp=30, max_hp=30, vulnerabilities=["fire"]))
    said = hurt(at, "T", "7", damage_type="fire").said("dnd5e.damage.vulnerable")
    assert (said["before"], said["after"], at.sheet("T")["hp"]) == (7, 14, 16)


def test_damage_that_temporary_hit_points_absorb_shows_no_change_of_hit_points():
    card = hurt(table(foe(temp_hp=5)), "T", "3")
    assert card.keys[-1] == "dnd5e.damage.temp_hp"


def test_a_sheet_with_no_maximum_keeps_its_hit_points():
    at = table(foe(hp=0, max_hp=0))
    at.play("core.edit_sheet", "T", changes={"hp": 7})
    assert at.sheet("T")["hp"] == 7


def test_a_weapon_in_hand_is_offered_before_one_that_is_carried():
    at = table(hero(items=[BOW, SWORD]), foe())
    form = at.ask("form", action="dnd5e.attack", actor="A")
    weapons = next(field for field in form["fields"] if field["name"] == "weapon")
    assert [option["value"] for option in weapons["options"]] == ["sword", "bow", "unarmed"]


def test_a_potion_is_for_an_ally_who_is_hurt_and_alive():
    near = [hero("B", 3, 5), hero("C", 4, 4, hp=0, statuses=["dead"]), hero("D", 5, 6, hp=1)]
    form = table(hero(items=[POTION]), *near).ask("form", action="dnd5e.give_potion", actor="A")
    assert value(form, "patient") == "D"


@pytest.mark.parametrize(("hp", "suggested"), [(10, False), (9, True)])
def test_a_rest_is_suggested_to_the_hurt(hp, suggested):
    at = table(hero(hp=hp, max_hp=10))
    assert entries(at, "A")["dnd5e.short_rest"]["suggested"] is suggested


def test_dash_is_offered_only_in_a_fight():
    assert "dnd5e.dash" not in entries(table(hero()), "A")
    assert "dnd5e.dash" in entries(table(hero(), combat=fight("A")), "A")


def test_surprise_costs_nothing_before_the_fight_begins():
    at = table(hero(statuses=["surprised"], items=[SWORD]), foe())
    assert at.ask("form", action="dnd5e.attack", actor="A")["refusals"] == []


@pytest.mark.parametrize(("item", "rolled"), [(SWORD, "plain"), (AXE, "disadvantage")])
def test_only_a_two_handed_grip_hinders_a_disarm(item, rolled):
    at = table(hero(), foe(items=[item]))
    assert edge(at.ask("form", action="dnd5e.disarm", actor="A")) == rolled


def test_an_enemy_two_cells_away_does_not_stop_a_retreat():
    at = table(hero(x=0), foe(x=2), size=[10, 10], grid={"distance": 3})
    at.play("dnd5e.retreat", "A")
    assert at.token("A")["away"]


def test_a_hold_is_drawn_until_it_is_let_go():
    at = table(hero(), foe())
    at.play("dnd5e.hold", "A", target="T")
    assert [(each["token"], each["to"]) for each in marks(at, "link")] == [("A", "T")]
    assert entries(at, "A")["dnd5e.let_go"]["suggested"]
    at.play("dnd5e.let_go", "A")
    assert (marks(at, "link"), at.token("T")["statuses"]) == ([], [])


def test_the_immune_and_the_ethereal_cannot_be_held():
    at = table(hero(), foe(statuses=["ethereal"], condition_immunities=["grappled"]))
    assert refusals(at, "dnd5e.hold", "A", target="T") == ["ethereal", "immune"]


def test_a_sure_success_shows_as_certain():
    at = table(hero(resolve=5))
    form = at.ask("form", action="dnd5e.fear_save", actor="A", params={"boon": "success"})
    assert keys(form) == ["core.chance"]
    assert form["steps"][0]["text"]["args"]["chance"] == {"chance": 1}


def test_a_flanking_call_checks_the_other_rules_options_too():
    tokens = [{"id": name, "x": x, "y": 0} for x, name in enumerate("AT")]
    attack = {"scene": {"tokens": tokens}, "attacker": "A", "target": "T"}
    with pytest.raises(RulesError, match=r"options\.cleave"):
        call("dnd5e.flanking", {**attack, "options": {"cleave": "always"}})
