"""N1 to N5 and N14: checks, traits, the health track, the round, and aiming."""

import pytest

from pyrules import call
from pyrules.nwod.game import GAME
from tests.catalogue import CATALOGUES
from tests.nwod.coterie import (
    BAT,
    PISTOL,
    VEST,
    attack,
    field,
    fight,
    hits,
    labels,
    lines,
    next_round,
    ours,
    pool,
    table,
    theirs,
    words,
    wounds,
)
from tests.playing import marks, refusals


def order(at):
    return [(each["token"], each["initiative"]) for each in at.snapshot["combat"]["order"]]


def turns(at, count):
    taken = []
    for _ in range(count):
        taken.append(at.snapshot["combat"]["current"])
        at.play("nwod.next")
    return "".join(taken)


def summary(at, who="A"):
    return [words(line) for line in at.ask("menu", actor=who)["summary"]]


def stats(at, who="A"):
    return {stat["name"]: stat["value"] for stat in at.ask("menu", actor=who)["stats"]}


def test_untrained_skills_and_resistance():
    at = table(ours(wits=5), theirs(resolve=3))
    assert [pool(at, "nwod.check", trait=t) for t in ("occult", "stealth", "brawl")] == [2, 4, 7]
    assert pool(at, "nwod.check", resistance="resolve", opponent_willpower=True) == 2


def test_teamwork():
    at = table(ours(occult=4), ours("B", 1, 1, occult=1), ours("C", 2, 2))
    card = at.play(
        "nwod.check", "A", trait="occult", helpers=["B", "C"], dice=[8, 8, 2, 1, *hits(1, 4)]
    )
    assert "A: Wits 2 + Occult 4, help from B +2, help from C −4 → pool 4" in lines(card)


def test_willpower_once_a_turn():
    at = fight(ours())
    at.play("nwod.check", "A", willpower_dice=True, dice=hits(0, 7))
    assert refusals(at, "nwod.check", "A", willpower_dice=True) == ["once"]


@pytest.mark.parametrize(
    ("game", "wits", "dice"),
    [("chess", 5, 5), ("puzzle", 5, 7), ("puzzle", 1, 5), ("bluffing", 5, 3)],
)
def test_games(game, wits, dice):
    at = table(ours(investigation=3, empathy=1, wits=wits))
    assert at.play("nwod.games", "A", game=game, dice=hits(1, dice)).requests[0]["count"] == dice


def test_a_game_against_an_opponent():
    at = table(ours(investigation=1), theirs(investigation=1))
    assert (
        lines(at.play("nwod.games", "A", contested=True, dice=hits(1, 3) + hits(2, 3)))[-1]
        == "T wins"
    )


def test_traits():
    who = ours(dexterity=3, stamina=3, ready=[VEST], wounds={"lethal": 7})
    assert summary(table(who)) == [
        "Health 8: 7 lethal (−2)",
        "Initiative 5 · Speed 8 yd",
        "Armour: ballistic 4, general 2, Defense −1, Speed 0",
    ]
    assert stats(table(who)) == {"health": 1, "willpower": 4, "defense": 1}
    assert stats(table(who, defense="2e"))["defense"] == 3
    given = table(ours(defense=4, initiative=1, speed=2))
    assert (stats(given)["defense"], summary(given)) == (4, ["Initiative 1 · Speed 2 yd"])
    assert pool(table(who), "nwod.check") == 2


@pytest.mark.parametrize(
    ("vampire", "kind", "states"),
    [
        (False, "lethal", ["dying"]),
        (False, "aggravated", ["dead"]),
        (True, "bashing", []),
        (True, "lethal", ["torpor"]),
        (True, "aggravated", ["dead"]),
    ],
)
def test_a_full_track_and_healing_it(vampire, kind, states):
    at = table(theirs(vampire=vampire))
    at.play("core.edit_sheet", "T", changes={"wounds": {kind: 7}})
    assert at.token("T")["statuses"] == states
    at.play("nwod.wounds", "T", **{kind: 1})
    assert (at.token("T")["statuses"], marks(at, "track")[0]["boxes"][-1]) == ([], "")


@pytest.mark.parametrize(
    ("vampire", "kind", "state"),
    [(True, "lethal", "Torpor"), (False, "lethal", "Dying"), (True, "aggravated", "Dead")],
)
def test_a_track_that_was_full_before_any_rule_ran(vampire, kind, state):
    full = theirs(vampire=vampire, wounds={kind: 7})
    at = table(ours(), full, theirs("U", 4, 6))
    assert (refusals(at, "nwod.attack", "T"), labels(at, "badge")) == (["cannot_act"], [state])
    assert field(at.form("nwod.attack", "A"), "target")["value"] == "U"


def test_a_battered_mortal_rolls_stamina_each_turn():
    at = fight(ours(), theirs(), theirs("U", 9, 9))
    at.play("nwod.wounds", "T", change="hurt", bashing=9)
    assert wounds(at) == "2L 5B"
    at.play("nwod.next", dice=hits(0, 2))
    assert (at.token("T")["statuses"], at.snapshot["combat"]["current"]) == (["unconscious"], "U")


def test_initiative_ties_go_to_the_higher_trait_and_can_be_recounted():
    slow = ours("B", 1, 1, ready=[BAT | {"initiative": -2}], initiative_bonus=1)
    at = table(ours(), theirs(dexterity=3), slow)
    at.play("nwod.initiative", dice=[6, 5, 6])
    assert order(at) == [("T", 10.05), ("A", 10.04), ("B", 9.04)]
    assert turns(at, 7) == "BATTABB"
    at.play("nwod.initiative", creatures=["B"], dice=[10])
    assert (order(at)[0], at.snapshot["combat"]["round"]) == (("B", 13.04), 2)


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize(
    ("passed", "rest"), [(0, "BAAB"), (1, "AAT"), (2, "BT"), (3, "BT"), (4, "T"), (5, "")]
)
def test_the_round_goes_on_when_the_one_who_has_the_turn_is_deleted(passed, rest, at_once):
    at = table(ours(), ours("B", 1, 1), theirs())
    at.play("nwod.initiative", dice=[9, 5, 1])
    assert turns(at, passed) == "TBAABT"[:passed]
    at.play("core.deleting", tokens=[at.snapshot["combat"]["current"]], pass_turn=at_once)
    if not at_once:
        at.play("nwod.next")
    assert turns(at, len(rest)) == rest
    combat = at.snapshot["combat"]
    assert (combat["round"], combat["current"]) == (2, combat["order"][-1]["token"])
    assert not any("turn" in place for place in combat["order"])


def test_without_n5_the_tracker_only_runs_down():
    at = table(ours(), theirs(), off=["N5"])
    at.play("nwod.initiative", dice=[6, 6])
    assert order(at)[0][1] > order(at)[1][1]
    assert turns(at, 4) == "TATA"


def test_the_surprised_lose_the_first_round():
    at = table(ours(), ours("B", 1, 1), theirs(stealth=1))
    at.play("nwod.ambush", dice=[*hits(2, 3), *hits(1, 4), *hits(2, 4), 9, 5, 1])
    assert refusals(at, "nwod.attack", "A") == ["cannot_act"]
    assert (labels(at, "badge"), pool(at, actor="T")) == (["Surprised"], 4)
    assert turns(at, 7) == "TBBTTBA"
    assert pool(at, actor="T") == 2


@pytest.mark.parametrize(("rolls", "veiled"), [("storyteller", True), ("open", False)])
def test_who_sees_the_dice(rolls, veiled):
    at = table(ours(), rolls=rolls)
    asked = {"action": "nwod.check", "actor": "A"}
    assert at.ask("play", **asked)["request"]["by_gm"] is veiled
    outcome = at.ask("play", **asked, answers={"A/check": {"faces": hits(1, 4)}})["outcome"]
    assert outcome["veiled"] is veiled
    assert [step.get("secret", False) for step in outcome["steps"]] == [veiled, False]


def test_aim_builds_up_on_one_target():
    at = fight(ours(ready=[PISTOL]), theirs(x=12), theirs("U", 4, 15))
    for dice in (5, 6, 7, 7):
        at.play("nwod.aim", "A", target="T")
        next_round(at)
        assert (pool(at), pool(at, target="U")) == (dice, 4)
    at.play("nwod.aim", "A", target="U")
    assert labels(at, "link") == ["Aiming +1"]


def test_celerity_reorders_the_round_without_repeating_a_turn():
    at = fight(theirs(), theirs("U", 4, 15, ready=[PISTOL]), ours(celerity=3, vitae=1))
    at.play("nwod.next")
    at.play("nwod.celerity", "A")
    assert (stats(at)["defense"], summary(at)) == (5, ["Initiative 7 · Speed 36 yd"])
    assert (order(at)[0], pool(at, actor="U", spared=[])) == (("A", 21), 1)
    assert turns(at, 2) == "UA"
    assert order(at) == [("T", 20), ("U", 19), ("A", 18)]
    assert refusals(at, "nwod.celerity", "A") == ["no_vitae"]


def ambushed_aimer():
    aimer = ours(ready=[PISTOL], celerity=1, vitae=2)
    at = fight(theirs(), theirs("U", 3, 5), aimer, theirs("L", 4, 6), theirs("F", 4, 0))
    at.snapshot["combat"]["order"][0]["initiative"] = 30
    at.snapshot["combat"]["order"][1]["initiative"] = 29
    next_round(at)
    at.play("nwod.declare", "A", intention="aim", target="F", use_celerity=True)
    at.play("nwod.resolve")
    return at


def test_keeping_the_aim_costs_defense_until_the_shot():
    at = ambushed_aimer()
    at.play("nwod.attack", "T", choices=["keep_aim"], dice=hits(0, 4))
    assert (pool(at, actor="U"), pool(at)) == (4, 5)
    attack(at, 0, "U")
    attack(at, 0)
    assert pool(at, actor="L") == 2


def test_keeping_defense_spoils_the_aim_but_lower_initiative_does_not():
    at = ambushed_aimer()
    attack(at, 0, "L")
    assert pool(at) == 5
    at.play("nwod.attack", "T", choices=["keep_defense"], dice=hits(0, 2))
    assert (pool(at), refusals(at, "nwod.aim", "A")) == (4, ["too_late"])


@pytest.mark.parametrize(("attacker", "dice"), [("T", 4), ("L", 6), ("S", 6)])
def test_calling_on_celerity_late_does_not_keep_both_defense_and_the_aim(attacker, dice):
    """Only T both acts first and meets Defense: L is slower, and S shoots."""
    sniper = theirs("S", 4, 15, ready=[PISTOL])
    at = fight(theirs(), sniper, ours(ready=[PISTOL], celerity=2, vitae=1), theirs("L", 3, 5))
    attack(at, 0, attacker, target="A")
    form = at.form("nwod.attack", "A", target="S", use_celerity=True)
    assert pool(at, target="S", use_celerity=True) == dice
    assert any("aim is spoiled" in line for line in lines(form)) == (dice == 4)


def test_everything_offered_is_worded():
    for op in ("rules", "sheet", "presets"):
        call(f"host.{op}", {"game": "nwod"})
    at = fight(ours(ready=[PISTOL], packed=[BAT], celerity=1), theirs())
    for action in GAME.base.actions:
        if action.place != "offer":
            at.form(action.id, "A")
    keys = [f"rule.{rule.id}.{part}" for rule in GAME.rules for part in ("name", "text")]
    assert all(key in words for words in CATALOGUES.values() for key in keys)


def quick_shooter():
    vampire = ours(ready=[PISTOL], celerity=2, vitae=5)
    at = fight(theirs(strength=6), vampire, theirs("L", 3, 5, strength=6), theirs("F", 4, 0))
    at.snapshot["combat"]["order"][0]["initiative"] = 30
    next_round(at)
    return at


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("kept", "against", "shot", "later"), [("keep_aim", 8, 6, 6), ("keep_defense", 4, 4, 5)]
)
def test_aiming_and_firing_with_celerity_gives_up_one_thing(declared, kept, against, shot, later):
    at = quick_shooter()
    if declared:
        at.play("nwod.declare", "A", intention="attack", target="F", use_celerity=True)
    else:
        at.play("nwod.celerity", "A")
    at.play("nwod.resolve")
    at.play("nwod.attack", "T", choices=[kept], dice=hits(0, against))
    assert pool(at, target="F") == shot
    attack(at, 0, target="F")
    assert pool(at, actor="L") == later


@pytest.mark.parametrize(("celerity", "bonus"), [(False, 1), (True, 3)])
@pytest.mark.parametrize("played_too", [False, True])
def test_a_declared_aim_is_banked_once(celerity, bonus, played_too):
    at = quick_shooter()
    at.play("nwod.declare", "A", intention="aim", target="F", use_celerity=celerity)
    assert labels(at, "link") == [f"Aiming +{bonus}"]
    if played_too:
        at.play("nwod.aim", "A")
    next_round(at)
    assert pool(at) == 4 + bonus


def test_a_declared_aim_adds_nothing_to_a_shot_in_its_own_round_and_can_be_taken_back():
    at = quick_shooter()
    at.play("nwod.declare", "A", intention="aim", target="F")
    assert pool(at) == 4
    at.play("nwod.declare", "A", intention="attack", target="F")
    next_round(at)
    assert pool(at) == 4
    for _ in range(2):
        at.play("nwod.declare", "A", intention="aim", target="F")
        next_round(at)
    assert pool(at) == 6
    at.play("nwod.declare", "A", intention="aim", target="F")
    at.play("nwod.celerity", "A")
    assert labels(at, "link") == ["Aiming +3"]


@pytest.mark.parametrize(("quick_draw", "bonus"), [(False, 0), (True, 1)])
def test_a_declared_aim_needs_the_gun_in_hand(quick_draw, bonus):
    at = fight(ours(packed=[PISTOL], quick_draw=quick_draw), theirs(x=9))
    next_round(at)
    at.play("nwod.declare", "A", intention="aim")
    assert labels(at, "link") == [f"Aiming +{bonus}"]


@pytest.mark.parametrize(
    "ending",
    [
        lambda at: at.play("nwod.dodge", "A"),
        lambda at: at.play("nwod.stop_aiming", "A"),
        lambda at: at.play("nwod.states", "A", states=["stunned"]),
        lambda at: at.play("core.edit_sheet", "A", changes={"wounds": {"lethal": 7}}),
        lambda at: at.play("nwod.grab", "L", dice=hits(1, 6)),
        lambda at: at.play("core.end_fight"),
    ],
)
def test_what_ends_an_aim(ending):
    at = quick_shooter()
    at.play("nwod.aim", "A", target="F")
    next_round(at)
    ending(at)
    assert "Aiming +1" not in labels(at, "link")


def test_an_intention_in_ones_own_words_is_no_attack():
    at = quick_shooter()
    assert lines(at.play("nwod.declare", "A", words="Runs"))[0] == "A intends: Runs"
    card = at.play("nwod.declare", "A", words="Roars", intention="attack", target="T")
    assert lines(card)[0] == "A intends: Attack → T — Roars"


def test_the_next_round_begins_with_intentions():
    at = fight(ours(), theirs(), theirs("U", 9, 9))
    at.play("nwod.next_round")
    shown = at.ask("tracker")
    assert (words(shown["title"]), at.snapshot["combat"]["current"]) == (
        "Round 2: intentions ↑",
        "U",
    )
    assert shown["buttons"][0]["action"] == "nwod.next"


def test_states_follow_from_the_track_however_it_was_filled():
    full = {"lethal": 7}
    at = table(ours(vampire=True, wounds=full), theirs(wounds=full, statuses=["dead"]))
    at.play("core.derive")
    assert [at.token(name)["statuses"] for name in "AT"] == [["torpor"], ["dead"]]
    assert lines(at.play("nwod.states", "A", states=[]))[-1] == "A: Torpor"
    at.play("core.edit_sheet", "A", changes={"vampire": False})
    assert at.token("A")["statuses"] == ["dying"]
    at.play("core.edit_sheet", "A", changes={"health": 9})
    assert at.token("A")["statuses"] == []
    at.play("nwod.states", "A", states=["torpor"])
    at.play("nwod.wounds", "A", lethal=1)
    assert at.token("A")["statuses"] == ["torpor"]


def test_the_roll_to_stay_conscious_is_not_headed_next():
    at = fight(ours(), theirs(wounds={"bashing": 7}))
    played = at.ask("play", action="nwod.next", answers={"T/conscious": {"faces": [8, 2]}})
    outcome = played["outcome"]
    assert (words(outcome["title"]), lines(outcome)[-1]) == (
        "Start of the turn",
        "T stays conscious",
    )
