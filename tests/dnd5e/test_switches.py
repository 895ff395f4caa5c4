"""Every rule does something that it does not do when it is switched off."""

import pytest

from pyrules import RulesError
from pyrules.engine.game import game_named
from tests.dnd5e.party import ARROWS, BOW, KIT, SWORD, fight, foe, hero, keys, table
from tests.playing import marks


def can_start(action):
    def shows(**off):
        at = table(hero(), foe(), **off)
        listed = action in [entry["action"] for entry in at.ask("menu", actor="A")["entries"]]
        if not listed:
            with pytest.raises(RulesError, match="switched off"):
                at.form(action, "A")
        return listed

    return shows


def diagonals(**off):
    length = table(hero(), **off).ask("walk", token="A", path=[[6, 7]])["length"]
    return length["args"]["distance"] == 15


def flanking(**off):
    at = table(hero(), foe(), hero("B", 6, 5), **off)
    seen = {
        "dnd5e.flanking.advantage" in keys(at.form("dnd5e.attack", "A")),
        any(marks(at, "link")),
    }
    return seen.pop() if len(seen) == 1 else None


def past_an_ally(**off):
    return table(hero("A", 0, 0, items=[BOW, ARROWS]), hero("B", 2, 0), foe("T", 4, 0), **off)


def cover(**off):
    return "dnd5e.cover.half" in keys(past_an_ally(**off).form("dnd5e.attack", "A"))


def hitting_cover(**off):
    return bool(past_an_ally(**off).play("dnd5e.attack", "A", dice=[11]).offers)


def cleave(**off):
    at = table(hero(items=[SWORD]), foe(), foe("U", 5, 6), **off)
    return bool(at.play("dnd5e.attack", "A", target="T", dice=[15, 18]).offers)


def i_can_walk(**off):
    at = table(hero(items=[KIT]), hero("W", 5, 5, hp=0), **off)
    return "dnd5e.stabilise.no_die" in at.play("dnd5e.stabilise", "A").keys


def can_use_that(**off):
    at = past_an_ally(**off)
    at.play("dnd5e.attack", "A", dice=[1])
    return any(marks(at, "pin"))


def refuses_a_trade(tool):
    def shows(**off):
        at = table(hero(tools=[{"tool": "smith"}]), **off)
        return bool(at.form("dnd5e.trade", "A", tool=tool)["refusals"])

    return shows


def resolve(**off):
    at = table(hero(resolve=5), **off)
    at.play("dnd5e.give_xp", amount=100)
    at.play("core.edit_sheet", "A", changes={"exhaustion": 1})
    return {(150, 4): True, (100, 5): False}[at.sheet("A")["xp"], at.sheet("A")["resolve"]]


def counting_actions(**off):
    at = table(hero(attacks=1), foe(), combat=fight("A", "T"), **off)
    at.play("dnd5e.attack", "A", dice=[1])
    return bool(at.form("dnd5e.attack", "A")["refusals"])


SHOWS = {
    "D1": diagonals,
    "D2": flanking,
    "D3": cover,
    "D4": can_start("dnd5e.tumble"),
    "D5": can_start("dnd5e.overrun"),
    "D6": can_start("dnd5e.disarm"),
    "D7": hitting_cover,
    "D8": cleave,
    "D9": can_start("dnd5e.retreat"),
    "D10": i_can_walk,
    "D11": can_use_that,
    "D12": refuses_a_trade("thief"),
    "D13": refuses_a_trade("smith"),
    "D14": can_start("dnd5e.milestone"),
    "D15": resolve,
    "turn": counting_actions,
}


@pytest.mark.parametrize("rule", [rule.id for rule in game_named("dnd5e").rules])
def test_a_rule_acts_only_while_it_is_on(rule):
    assert SHOWS[rule]() is True
    assert SHOWS[rule](options={"off": [rule]}) is False


def test_cover_that_the_gm_set_counts_with_the_rule_off():
    at = table(hero(), foe(statuses=["coverHalf"]), options={"off": ["D3"]})
    assert "dnd5e.cover.half" in keys(at.form("dnd5e.attack", "A"))
