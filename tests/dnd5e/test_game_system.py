"""What the rules say to Foundry's dnd5e system, and make of its reports."""

import pytest

from pyrules.testing import Refused
from tests.dnd5e.party import BOW, KIT, fight, foe, hero, table

SYSTEM = {"edition": "modern"}
POTION = {"id": "potion", "name": "Potion", "kind": "potion"}


def world(*tokens, **rest):
    return table(*tokens, system=SYSTEM, **rest)


def advice(at, actor="A", **facts):
    return at.ask("query", name="advice", params={"actor": actor, "facts": facts})


def keys(steps):
    return [step["text"]["key"] for step in steps]


def activity(name, item_type="weapon", type="attack", **rest):  # noqa: A002
    usual = {"activation": "action", "identifier": name.lower().replace(" ", "-")}
    return {"name": name, "item_type": item_type, "type": type, **usual, **rest}


BITE = activity("Bite")
KNOCK_DOWN = activity("Bite", type="save", first=False)
MULTIATTACK = activity("Multiattack", "feat", "utility")
GRAPPLE = activity("Unarmed Strike", type="save", first=False)
SURGE = activity("Action Surge", "feat", "utility", activation="special")
FIREBALL = activity("Fireball", "spell", "save")
HEALING_WORD = activity("Healing Word", "spell", "heal", activation="bonus")


def stopped(uses, *, enforce=True, current="A"):
    """The names of the uses that are refused, in one turn."""
    combat = fight("A", "T", current=current)
    at = world(hero(), foe(), combat=combat, options={"enforce_actions": enforce})
    refused = []
    for use in uses:
        said = advice(at, kind="use", activity=use)
        if said["refused"]:
            refused.append(use["name"])
        elif report := said.get("report"):
            at.play(report["action"], "A", **report["params"])
    return refused


@pytest.mark.parametrize(
    "uses",
    [
        [MULTIATTACK, BITE, KNOCK_DOWN, BITE, FIREBALL],
        [BITE, MULTIATTACK, BITE],
        [BITE, KNOCK_DOWN, HEALING_WORD],
        [GRAPPLE, BITE, GRAPPLE],
        [activity("Grapple", "feat", "check"), BITE],
        [FIREBALL, SURGE, FIREBALL],
        [SURGE, BITE, BITE, FIREBALL],
    ],
)
def test_ordinary_play_goes_through_even_when_actions_are_enforced(uses):
    assert stopped(uses) == []


def test_a_second_action_is_stopped_only_when_enforced_and_on_its_own_turn():
    uses = [FIREBALL, BITE, HEALING_WORD, HEALING_WORD]
    assert stopped(uses) == ["Bite", "Healing Word"]
    assert stopped(uses, enforce=False) == []
    assert stopped(uses, current="T") == []


def test_a_request_to_the_gm_names_what_is_being_used():
    at = world(hero(), combat=fight("A"), options={"enforce_actions": True})
    at.play("dnd5e.acted", "A", activity=FIREBALL)
    facts = {"kind": "use", "activity": BITE}
    refused = at.ask("play", action="dnd5e.attempt", actor="A", params={"facts": facts})["refused"]
    assert refused["title"]["args"] == {"what": "Bite"}
    with pytest.raises(Refused, match=r"spent\.action"):
        at.play("dnd5e.attempt", "A", facts=facts)


def test_one_roll_has_advantage_only_if_it_would_against_each_target():
    at = world(hero(), foe(), hero("B", 6, 5), foe("U", 4, 6))
    assert advice(at, kind="attack", targets=["T"])["advantage"]
    both = advice(at, kind="attack", targets=["T", "U"])
    assert (both["advantage"], both["steps"]) == (False, [])
    assert advice(at, kind="attack", targets=["T"], waived=["advantage"])["steps"] == []


def past_an_ally(**archer):
    return world(hero(x=0, y=0, items=[BOW], **archer), hero("B", 2, 0), foe(x=4, y=0, ac=14))


def test_cover_is_added_unless_it_is_waived():
    at, shot = past_an_ally(), {"kind": "attack", "targets": ["T"], "melee": False}
    said = advice(at, **shot)
    assert (said["armor"], keys(said["steps"])) == ({"T": 16}, ["dnd5e.cover.half"])
    waived = advice(at, **shot, waived=["cover"])
    assert (waived["armor"], waived["steps"], waived["boxes"]) == ({"T": 14}, [], said["boxes"])
    swing = {"natural": 10, "total": 15, "ranged": True}
    assert at.play("dnd5e.attacked", "A", swing=swing, **said["report"]["params"]).offers
    assert not at.play("dnd5e.attacked", "A", swing=swing, **waived["report"]["params"]).steps


@pytest.mark.parametrize(
    ("feat", "spell", "ac"),
    [("sharpshooter", False, 14), ("sharpshooter", True, 16), ("spell-sniper", True, 14)],
)
def test_a_feat_ignores_cover_for_its_own_kind_of_attack(feat, spell, ac):
    said = advice(
        past_an_ally(feats=[feat]), kind="attack", targets=["T"], melee=False, spell=spell
    )
    assert said["armor"] == {"T": ac}
    assert bool(said["boxes"]) == (ac == 16)


def test_total_cover_is_an_armour_class_that_nothing_reaches():
    at = world(hero(x=0, y=0), foe(x=4, y=0), walls=[{"from": [2, -9], "to": [2, 9]}])
    said = advice(at, kind="attack", targets=["T"], melee=False)
    assert (said["armor"], said["cannot_hit"]) == ({"T": 99}, True)


def test_the_published_game_is_left_to_the_system():
    at = world(hero(statuses=["poisoned"], exhaustion=2), foe(statuses=["prone"]))
    said = advice(at, kind="attack", targets=["T"])
    assert (said["advantage"], said["disadvantage"], said["bonus"]) == (False, False, 0)


@pytest.mark.parametrize(
    ("kind", "name", "boons"),
    [
        ("save", "wisdom", ["advantage", "success"]),
        ("save", "death", []),
        ("save", "concentration", []),
        ("skill", "persuasion", ["success"]),
        ("skill", "stealth", []),
    ],
)
def test_what_resolve_can_buy(kind, name, boons):
    at = world(hero(resolve=10), foe())
    assert [each["grants"] for each in advice(at, kind=kind, name=name)["purchases"]] == boons
    assert advice(at, "T", kind=kind, name=name)["purchases"] == []


def test_a_kit_and_medicine_reach_the_dying():
    at = world(hero(items=[KIT]), hero("W", 5, 5, hp=0))
    assert advice(at, kind="skill", name="arcana", targets=["W"])["report"] is None
    medicine = advice(at, kind="skill", name="medicine", targets=["W"])["report"]
    assert medicine == {"action": "dnd5e.tended", "params": {"patient": "W"}}
    kit = activity("Kit", "consumable", "utility", gear=KIT)
    at.play(
        "dnd5e.acted",
        "A",
        **advice(at, kind="use", activity=kit, targets=["W"])["report"]["params"],
    )
    assert "stable" in at.token("W")["statuses"]


def test_the_further_rules_change_the_systems_damage_potions_and_rests():
    on = ["maximum_criticals", "quick_potions", "slow_healing"]
    at = world(hero(), combat=fight("A"), options={"on": on, "enforce_actions": True})
    parts = [{"type": "slashing", "dice": [[2, 6]]}, {"type": "fire", "dice": [[1, 4]]}]
    critical = advice(at, kind="damage", parts=parts, critical=True)
    assert (critical["times"], critical["added"]) == (1, [[12, "slashing"], [4, "fire"]])
    assert advice(at, kind="damage", parts=parts)["times"] is None
    assert advice(at, kind="rest", long=True)["no_hit_points"]
    assert not advice(at, kind="rest", long=False)["no_hit_points"]
    at.play("dnd5e.acted", "A", activity=activity("Potion", "consumable", "heal", gear=POTION))
    assert not advice(at, kind="use", activity=FIREBALL)["refused"]
    assert advice(at, kind="use", activity=HEALING_WORD)["refused"]


@pytest.mark.parametrize(
    ("subtype", "identifier", "weightless", "monsters", "natural"),
    [
        ("natural", "beak", True, True, True),
        ("simpleM", "bite", True, True, True),
        ("martialR", "hurl-flame", True, True, True),
        ("simpleM", "spiked-bone-club", True, True, False),
        ("martialM", "harpoon", False, True, False),
        ("simpleM", "unarmed-strike", True, False, True),
        ("simpleM", "my-heirloom", True, False, False),
    ],
)
def test_which_weapons_are_natural(subtype, identifier, weightless, monsters, natural):
    item = {"type": "weapon", "subtype": subtype, "identifier": identifier}
    facts = {**item, "weightless": weightless, "monsters": monsters}
    assert world().ask("query", name="gear", params=facts) == {"kind": "weapon", "natural": natural}


@pytest.mark.parametrize(
    ("subtype", "identifier", "kind"),
    [
        ("potion", "potion-of-healing", "potion"),
        ("potion", "acid-vial", "flask"),
        ("trinket", "oil-flask", "flask"),
        ("scroll", "spell-scroll", "flask"),
        ("trinket", "caltrops", "consumable"),
        ("trinket", "healers-kit", "healers_kit"),
        ("ammo", "arrow", "ammunition"),
    ],
)
def test_what_kind_of_gear_a_consumable_is(subtype, identifier, kind):
    facts = {"type": "consumable", "subtype": subtype, "identifier": identifier}
    assert world().ask("query", name="gear", params=facts)["kind"] == kind
