"""The edges of the rules: defaults, limits, and the last value on each side of a threshold."""

import pytest

from pyrules import RulesError, call
from pyrules.packs import Rule
from pyrules.packs.nwod import TurnBegun, deal_damage, heal
from pyrules.testing import installed
from tests.nwod.coterie import (
    BAT,
    PISTOL,
    SMG,
    VEST,
    attack,
    field,
    fight,
    hits,
    item,
    labels,
    lines,
    menu,
    next_round,
    ours,
    players_lines,
    pool,
    pools,
    table,
    theirs,
    words,
    wounds,
)
from tests.playing import refusals

PLAYER = {"gm": False, "owns": ["A"]}


def test_a_blank_sheet_is_an_average_mortal_drawn_in_dots():
    told = call("host.sheet", {"game": "nwod", "sheet": {}})
    sheet, fields = told["sheet"], {each["name"]: each for each in told["fields"]}
    assert (set(sheet["attributes"].values()), set(sheet["skills"].values())) == ({2}, {0})
    assert (sheet["blood_potency"], sheet["humanity"], sheet["size"]) == (1, 7, 5)
    for group, each_column in (("attributes", 3), ("skills", 8)):
        drawn = [(each["column"], each["dots"]) for each in fields[group]["fields"]]
        columns = ("mental", "physical", "social")
        assert drawn == [(column, 5) for column in columns for _ in range(each_column)]
    rated = ("celerity", "resilience", "blood_potency", "humanity")
    assert [fields[name]["dots"] for name in rated] == [5, 5, 10, 10]


def test_each_suggested_discipline_is_translated_in_a_pool():
    fields = call("host.sheet", {"game": "nwod", "sheet": {}})["fields"]
    disciplines = next(each for each in fields if each["name"] == "disciplines")
    suggested = disciplines["fields"][0]["suggest"]
    at = table(ours(disciplines=[{"name": name} for name in suggested]))
    options = field(at.form("nwod.check", "A"), "attribute")["options"]
    assert {o["value"]: o["label"] for o in options if o["value"] in suggested} == suggested


def test_the_public_calls_take_8_again_and_nothing_lower():
    assert call("nwod.roll", {"pool": 1, "again": 8, "dice": [8, 1]})["successes"] == 1
    with pytest.raises(RulesError, match="again"):
        call("nwod.odds", {"pool": 1, "again": 7})


def test_a_pool_of_none_is_called_a_chance_die():
    told = [lines(table(ours()).form("nwod.pool", "A", pool=size))[0] for size in (0, 1)]
    assert told == ["A: Dice 0 → a chance die", "A: Dice 1 → pool 1"]


def test_an_extended_action_at_its_limits():
    at = table(ours(wits=1))
    assert field(at.form("nwod.extended", "A", trait=None), "rolls")["value"] == 1
    assert at.form("nwod.extended", "A", needed=3, gathered=3)["charts"] == []
    with pytest.raises(RulesError, match="needed"):
        at.play("nwod.extended", "A", needed=0)


@pytest.mark.parametrize(
    ("potency", "limit"),
    [*enumerate((1, 1, 1, 1, 2, 2, 3, 5, 7, 10, 15)), (11, 15)],
)
def test_the_vitae_that_blood_potency_allows_in_a_turn(potency, limit):
    at = fight(ours(vampire=True, vitae=20, blood_potency=potency), theirs())
    assert not at.form("nwod.attack", "A", vitae_dice=limit)["refusals"]
    assert refusals(at, "nwod.attack", "A", vitae_dice=limit + 1) == ["limit"]


@pytest.mark.parametrize(
    ("marked", "left"), [({"lethal": 3, "aggravated": 1}, "1A 2L"), ({"aggravated": 2}, "1A")]
)
def test_healing_with_vitae_starts_at_one_of_the_lightest_wounds(marked, left):
    at = table(ours(vampire=True, vitae=9, wounds=marked))
    at.play("nwod.vitae_heal", "A")
    assert wounds(at, "A") == left


def test_a_rules_damage_meets_armour_and_its_healing_needs_no_other_type():
    rule = Rule("thorns", "nwod", name="Thorns")

    @rule.on(TurnBegun)
    def prick(turn):
        yield from deal_damage(turn.character, bashing=5)
        yield from heal(turn.character, bashing=1)

    with installed(rule):
        at = fight(ours(), theirs(ready=[VEST]))
        at.play("nwod.next")
    assert wounds(at) == "2B"


@pytest.mark.parametrize(
    ("rounds", "locked"), [(1, ["short", "medium", "long"]), (3, ["medium", "long"]), (20, [])]
)
def test_a_burst_needs_its_rounds(rounds, locked):
    at = table(ours(ready=[SMG | {"ammunition": rounds}]), theirs(x=9))
    options = field(at.form("nwod.attack", "A"), "fire")["options"]
    assert [o["value"].removesuffix("_burst") for o in options if o["refusal"]] == locked


def test_a_shot_spends_a_round_without_the_modifiers():
    at = table(ours(ready=[PISTOL]), theirs(x=9), off=["N8"])
    attack(at, 0)
    assert item(at, "A", "pistol")["ammunition"] == 7


def test_an_attacks_dice_outlast_a_change_of_target():
    at = table(ours(), theirs(), theirs("U", 4, 6))
    card = attack(at, 2, target="T")
    assert "U takes 2 bashing" in lines(at.edit(card, target="U"))


def test_shelter_half_in_the_line_of_fire_counts():
    at = table(ours(ready=[PISTOL]), theirs(x=9))
    at.play("nwod.shelter", spot=[7, 5.25], durability=2)
    assert field(at.form("nwod.attack", "A"), "shelter")["value"] == 2


def test_a_tracker_moved_by_hand_goes_on_from_there():
    at = fight(ours(), theirs(), theirs("U", 9, 9), theirs("V", 9, 1))
    at.snapshot["combat"]["current"] = "U"
    at.play("nwod.next")
    assert at.snapshot["combat"]["current"] == "V"


def test_the_fallen_do_not_roll_to_notice_an_ambush():
    at = table(ours(), ours("B", 1, 1, statuses=["unconscious"]), theirs(stealth=1))
    assert pools(at, "nwod.ambush", None, creatures=["A", "B", "T"], ambushers=["T"]) == [3, 4]


def test_a_grab_and_its_help_each_take_the_action():
    at = fight(ours(), ours("B", 5, 4), theirs())
    at.play("nwod.grab", "A", helpers=["B"], dice=hits(0, 4))
    assert [refusals(at, "nwod.attack", who) for who in "AB"] == [["acted"], ["acted"]]


def test_only_the_storyteller_takes_someone_out_of_a_grapple():
    at = table(ours(), theirs())
    at.play("nwod.grab", "A", dice=hits(1, 2))
    assert "nwod.let_go" in menu(at, "A")
    assert "nwod.let_go" not in menu(at, "A", viewer=PLAYER)


def test_willpower_is_set_aside_once_and_only_in_a_fight():
    at = fight(ours(), theirs())
    at.play("nwod.brace", "A")
    assert "nwod.brace" not in [*menu(at, "A"), *menu(table(ours()), "A")]


def test_an_all_out_attack_can_be_declared_until_defense_is_used():
    at = fight(theirs(), ours())
    next_round(at)

    def is_locked():
        options = field(at.form("nwod.declare", "A"), "intention")["options"]
        return next(bool(o["refusal"]) for o in options if o["value"] == "all_out")

    assert not is_locked()
    attack(at, 0, "T")
    assert is_locked()


def test_celerity_called_on_after_declaring_an_aim_adds_to_it():
    at = fight(ours(ready=[PISTOL], celerity=1, vitae=2), theirs(x=9))
    next_round(at)
    at.play("nwod.declare", "A", intention="aim")
    at.play("nwod.celerity", "A")
    assert labels(at, "link") == ["Aiming +2"]


def test_keeping_defense_against_a_shot_spoils_the_aim_too():
    at = fight(theirs(x=9, ready=[PISTOL]), ours(ready=[PISTOL], celerity=1, vitae=1))
    at.snapshot["combat"]["order"][0]["initiative"] = 30
    at.play("nwod.celerity", "A")
    attack(at, 0, "T", choices=["keep_defense"])
    assert pool(at) == 4


def test_celerity_that_went_on_aiming_adds_no_defense_once_the_aim_is_dropped():
    at = fight(ours(ready=[PISTOL], celerity=2, vitae=1), theirs(strength=5))
    at.play("nwod.aim", "A", use_celerity=True)
    at.play("nwod.stop_aiming", "A")
    assert pool(at, actor="T") == 5


def test_aiming_asks_which_gun_only_of_someone_with_two():
    forms = [
        table(ours(ready=guns), theirs()).form("nwod.aim", "A") for guns in ([SMG], [SMG, PISTOL])
    ]
    assert [bool(field(form, "weapon")) for form in forms] == [False, True]


def test_a_bursts_form_names_the_first_targets_shelter():
    at = table(ours(ready=[SMG]), theirs(x=9), theirs("U", 4, 12))
    burst = {"target": "T", "fire": "medium_burst", "others": ["U"]}
    told = lines(at.form("nwod.attack", "A", **burst, shelter=1, others_shelter=2))
    assert told[-1] == "Shelter, Durability 1"


def test_the_public_calls_defaults():
    assert call("nwod.odds", {"pool": 3})["chance"] == pytest.approx(0.657)
    blow = {"successes": 2, "weapon": {"kind": "blunt"}}
    assert call("nwod.damage", blow) == {"bashing": 2, "lethal": 0, "aggravated": 0}
    with pytest.raises(RulesError, match="resilience"):
        call("nwod.damage", blow | {"target": {"resilience": -1}})


def test_weapons_in_hand_are_listed_first_and_the_rest_say_so():
    armed = ours(ready=[PISTOL], packed=[BAT])
    armed["sheet"]["items"].reverse()
    options = field(table(armed, theirs()).form("nwod.attack", "A"), "weapon")["options"]
    assert [(o["value"], words(o["note"] or "")) for o in options] == [
        ("pistol", "8 rounds"),
        ("bat", "not in hand"),
        ("bare-hands", ""),
    ]


def test_a_blow_asks_nothing_about_range_or_concealment():
    form = table(ours(), theirs()).form("nwod.attack", "A")
    ranged = ("range", "concealment", "own_concealment", "close_combat", "spared")
    assert [name for name in ranged if field(form, name)] == []


def test_players_see_an_aim_and_the_tracker_puts_a_state_before_an_intention():
    at = fight(ours(ready=[PISTOL]), theirs(x=9))
    next_round(at)
    assert "A aims at T: +1" in players_lines(at.play("nwod.declare", "A", intention="aim"))
    at.play("nwod.states", "A", states=["stunned"])
    assert words(at.ask("tracker")["rows"][0]["note"]) == "Stunned"
