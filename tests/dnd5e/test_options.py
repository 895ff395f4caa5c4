"""Every option changes what happens, and each preset is what the rule book says."""

import pytest

from pyrules import call
from pyrules.engine.game import game_named
from pyrules.options import Options
from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, edge, fight, foe, hero, table
from tests.playing import marks


def an_archer_gains_from_a_flank(**options):
    archer = hero("C", 5, 0, items=[BOW, ARROWS])
    at = table(hero(), foe(), hero("B", 6, 5), archer, options=options)
    return edge(at.form("dnd5e.attack", "C")) == "advantage"


def a_flank_gives_advantage(**options):
    at = table(hero(), foe(), hero("B", 6, 5), options=options)
    return edge(at.form("dnd5e.attack", "A")) == "advantage"


def a_pike_flanks_only_from_next_door(**options):
    pikeman = hero("B", 7, 5, items=[{"id": "pike", "reach": 10, "equipped": True}])
    return not marks(table(hero(), foe(), pikeman, options=options), "link")


def athletics_disarms(**options):
    at = table(hero(skills={"athletics": 9}), foe(items=[SWORD]), options=options)
    return "dnd5e.disarm.won" in at.play("dnd5e.disarm", "A", dice=[5, 10]).keys


def a_blow_in_melee_hits_the_cover(**options):
    pike = AXE | {"reach": 10}
    at = table(hero(items=[pike]), hero("B", 5, 5, ac=1), foe(x=6), options=options)
    return bool(at.play("dnd5e.attack", "A", dice=[11]).offers)


def a_shot_cleaves(**options):
    at = table(hero(items=[BOW, ARROWS]), foe(x=6, hp=1, max_hp=1), foe("U", 6, 6), options=options)
    return bool(at.play("dnd5e.attack", "A", target="T", dice=[15, 8]).offers)


def sailing_is_no_trade(**options):
    fields = table(hero(), options=options).form("dnd5e.trade", "A")["fields"]
    [tool] = [field for field in fields if field["name"] == "tool"]
    return "Sailing" not in [option["value"] for option in tool["options"]]


def a_cook_needs_no_kitchen(**options):
    at = table(hero(tools=[{"tool": "cook"}]), options=options)
    return not at.form("dnd5e.trade", "A", tool="cook")["refusals"]


def the_system_may_act_twice(**options):
    at = table(hero(), foe(), combat=fight("A", "T"), options=options)
    at.play("dnd5e.dodge", "A")
    at.snapshot["system"] = {"edition": "legacy"}
    spell = {"name": "Fireball", "item_type": "spell", "type": "save", "activation": "action"}
    asked = {"actor": "A", "facts": {"kind": "use", "activity": spell}}
    return not at.ask("query", name="advice", params=asked)["refused"]


BY_DEFAULT = {
    "flanking_benefits": (an_archer_gains_from_a_flank, "flankers"),
    "flanking_bonus": (a_flank_gives_advantage, 2),
    "flanking_reach": (a_pike_flanks_only_from_next_door, True),
    "disarm": (athletics_disarms, "dmg"),
    "hitting_cover": (a_blow_in_melee_hits_the_cover, "dmg"),
    "cleave": (a_shot_cleaves, "dmg"),
    "trades": (sailing_is_no_trade, ["Sailing"]),
    "workshop_crafts": (a_cook_needs_no_kitchen, ["cook"]),
    "enforce_actions": (the_system_may_act_twice, True),
}
"""What holds by default, and a value under which it does not."""


@pytest.mark.parametrize(
    "option", sorted(game_named("dnd5e").options.model_fields.keys() - Options.model_fields.keys())
)
def test_an_option_changes_what_happens(option):
    holds, other = BY_DEFAULT[option]
    assert holds() is True
    assert holds(**{option: other}) is False


def test_the_house_preset_is_the_defaults_and_the_dmg_changes_four_readings():
    told = call("host.rules", {"game": "dnd5e"})
    house, dmg = (preset["options"] for preset in told["presets"])
    assert house.items() <= told["options"].items()
    changed = {name: value for name, value in dmg.items() if value != house[name]}
    assert changed == {
        name: BY_DEFAULT[name][1]
        for name in ("flanking_benefits", "disarm", "hitting_cover", "cleave")
    }
