"""N15, and N13's human shield."""

import pytest

from tests.nwod.coterie import (
    CHAIN,
    KNIFE,
    PISTOL,
    STAKE,
    VEST,
    apply,
    attack,
    fight,
    hits,
    item,
    labels,
    lines,
    next_round,
    ours,
    pool,
    pools,
    table,
    theirs,
    words,
    wounds,
)
from tests.playing import marks, refusals


def grappling(*others, mine=None, foe=None, **options):
    pair = ours(strength=5, **mine or {}), theirs(strength=3, **foe or {})
    at = fight(*pair, *others, off=["one_action"], **options)
    at.play("nwod.grab", "A", target="T", dice=hits(1, pool(at, "nwod.grab", target="T")))
    return at


def contest(at, *choices, actor="A", mine=1, against=0):
    own, other = pools(at, "nwod.struggle", actor)
    dice = hits(mine, own) + hits(against, other)
    return at.play("nwod.struggle", actor, dice=dice, choices=choices)


def locked(card):
    return {each["value"] for each in card.requests[-1]["options"] if each["refusal"]}


def test_a_grab_takes_the_action_and_a_chain_helps():
    at = fight(ours(ready=[CHAIN]), theirs())
    at.play("nwod.grab", "A", dice=hits(1, 4))
    assert refusals(at, "nwod.struggle", "A") == ["acted"]
    assert refusals(at, "nwod.attack", "T") == ["grappling"]
    assert pools(at, "nwod.struggle", "T") == [4, 6]


def test_an_exceptional_grab_gives_a_move():
    at = table(ours(strength=5), theirs())
    apply(at, at.play("nwod.grab", "A", dice=hits(5, 5), choices=["damage"]))
    assert wounds(at) == "5B"


@pytest.mark.parametrize(("mine", "against", "moves"), [(1, 4, 0), (2, 2, 0), (6, 2, 1), (6, 1, 2)])
def test_only_the_acting_side_moves(mine, against, moves):
    card = contest(grappling(), *["hold", "drop_prone"][:moves], mine=mine, against=against)
    assert sum(each["kind"] == "choice" for each in card.requests) == moves


@pytest.mark.parametrize(("option", "marked"), [("successes", "4B"), ("margin", "1B")])
def test_damage(option, marked):
    at = grappling(grapple_damage=option)
    apply(at, contest(at, "damage", mine=4, against=3))
    assert wounds(at) == marked


def test_a_controlled_weapon_adds_its_whole_rating_until_it_is_taken_back():
    at = grappling(foe={"ready": [KNIFE, VEST]})
    contest(at, "control_weapon")
    apply(at, contest(at, "damage", mine=4))
    assert wounds(at) == "3L"
    contest(at, "control_weapon", actor="T")
    assert "disarm" in locked(contest(at, "hold"))


def test_a_disarmed_weapon_is_out_of_the_fight():
    at = grappling(foe={"ready": [KNIFE]})
    contest(at, "control_weapon", "disarm", mine=5)
    assert not item(at, "T", "knife")["equipped"]
    assert "control_weapon" in locked(contest(at, "hold", actor="T"))


def test_standing_up_needs_breaking_free_which_leaves_the_action():
    at = grappling()
    contest(at, "drop_prone")
    at.snapshot["options"] = {}
    assert refusals(at, "nwod.stand_up", "T") == ["grappling"]
    contest(at, "break_free", actor="T")
    at.play("nwod.stand_up", "T")
    assert [at.token(name)["statuses"] for name in "AT"] == [["prone"], []]


def test_a_hold_takes_defense_from_both_and_a_lock_ends_with_the_grapple():
    at = grappling(ours("B", 5, 4))
    contest(at, "hold", "restrain", "pin", mine=5)
    assert (pool(at, actor="B", target="A"), at.token("T")["statuses"]) == (4, ["immobilised"])
    assert len(locked(contest(at, "break_free", actor="T"))) == 7
    assert (pool(at, actor="B", target="A"), at.token("T")["statuses"]) == (2, [])


def test_whoever_ties_the_opponent_may_leave():
    at = grappling()
    contest(at, "hold", "restrain", "tie_and_leave", mine=5)
    assert (marks(at, "link"), at.token("T")["statuses"]) == ([], ["immobilised"])


@pytest.mark.parametrize(
    ("shield", "holder", "marked"),
    [([], [], ["6L", "4L"]), ([VEST], [], ["4B", "2B"]), ([], [VEST], ["6L", "2B"])],
)
def test_a_human_shield(shield, holder, marked):
    at = grappling(
        theirs("S", 15, 5, ready=[PISTOL]), mine={"ready": holder}, foe={"ready": shield}
    )
    contest(at, "take_cover")
    assert pool(at, actor="S", target="A") == 4
    apply(at, attack(at, 4, "S", target="A"))
    assert [wounds(at, name) for name in "TA"] == marked
    next_round(at)
    assert pool(at, actor="S", target="A") == 0


def test_several_grabbers_are_one_attack():
    at = fight(ours(), ours("B", 5, 4), ours("C", 5, 6), theirs())
    at.play("nwod.grab", "A", helpers=["B"], dice=hits(2, 2) + hits(1, 4))
    assert pool(at, "nwod.grab", "C") == 2
    at.play("nwod.grab", "C", dice=hits(1, 2))
    dice = [*hits(2, 4), *hits(1, 4), *hits(1, 4), *hits(1, 6)]
    apply(at, at.play("nwod.struggle", "T", dice=dice, choices=["damage"]))
    assert [wounds(at, name) for name in "ABC"] == ["2B", "", ""]


def test_a_grapple_ends_when_one_side_falls_or_leaves_the_map():
    at = grappling()
    card = at.play("nwod.wounds", "T", change="hurt", lethal=7)
    assert not marks(at, "link")
    at.undo(card)
    assert marks(at, "link")
    at.snapshot["tokens"].pop()
    assert not marks(at, "link")


def test_editing_a_card_leaves_a_distant_grapple_alone():
    at = grappling(ours("B", 50, 50), theirs("U", 51, 50))
    card = at.play("nwod.attack", "B", dice=[8, 2])
    at.edit(card, modifier=-1)
    assert marks(at, "link")


def test_breaking_free_leaves_the_ropes_on():
    at = grappling(foe={"vampire": True})
    contest(at, "hold", "restrain", "tie", mine=5)
    card = contest(at, "break_free", actor="T")
    assert (card.keys[-1], at.token("T")["statuses"]) == (
        "nwod.move.break_free.bound",
        ["immobilised"],
    )
    assert not marks(at, "link")


@pytest.mark.parametrize(
    "foe",
    [
        {"vampire": True, "statuses": ["immobilised"]},
        {"vampire": True, "statuses": ["torpor"]},
        {"statuses": ["unconscious"]},
    ],
)
def test_the_staked_the_torpid_and_the_unconscious_do_not_resist(foe):
    at = grappling(ours("B", 9, 9), foe=foe)
    assert refusals(at, "nwod.struggle", "T") == ["cannot_act"]
    at.play("nwod.next")
    assert at.snapshot["combat"]["current"] == "B"
    assert pools(at, "nwod.struggle") == [7]
    apply(at, at.play("nwod.struggle", "A", dice=hits(1, 7), choices=["damage"]))
    assert (wounds(at), len(marks(at, "link"))) == ("1B", 1)
    at.play("nwod.struggle", "A", dice=hits(1, 7), choices=["break_free"])
    assert at.token("T")["statuses"] == foe["statuses"]


@pytest.mark.parametrize("way", ["pin", "tie"])
def test_a_stake_in_someone_already_restrained_stays_in(way):
    at = grappling(ours("B", 5, 4, ready=[STAKE], strength=9), foe={"vampire": True})
    contest(at, "hold", "restrain", way, mine=5)
    apply(at, attack(at, 4, "B", target="T", location="heart"))
    assert (marks(at, "link"), at.token("T")["statuses"]) == ([], ["immobilised"])
    at.play("nwod.grab", "A", target="T", dice=hits(1, 7))
    assert refusals(at, "nwod.struggle", "T") == ["cannot_act"]


def test_a_vampire_brought_to_the_next_scene_in_ropes_is_not_taken_for_staked():
    at = grappling(foe={"vampire": True})
    contest(at, "hold", "restrain", "tie_and_leave", mine=5)
    captive = at.token("T")
    at = grappling(foe={**captive["sheet"], "statuses": captive["statuses"]})
    assert at.form("nwod.struggle", "T")["refusals"] == []
    at.play("nwod.states", "T", states=[])
    assert not at.token("T")["sheet"].get("tied")


@pytest.mark.parametrize(
    "edit", [{"statuses": {"dead": True}}, {"changes": {"vampire": True, "wounds": {"lethal": 7}}}]
)
def test_a_dead_or_torpid_grapplers_lock_ends(edit):
    at = grappling()
    contest(at, "hold", "restrain", "pin", mine=5)
    at.play("core.edit_sheet", "A", **edit)
    assert (marks(at, "link"), at.token("T")["statuses"]) == ([], [])


def test_a_new_grapple_starts_without_the_old_human_shield():
    at = grappling()
    contest(at, "take_cover", "break_free", mine=5)
    at.play("nwod.grab", "A", dice=hits(1, 5))
    assert "Behind a human shield" not in labels(at, "badge")


def test_a_move_is_chosen_with_the_successes_in_sight():
    request = contest(grappling(), "hold", mine=4, against=1).requests[-1]
    assert words(request["label"]) == "A: choose a move (4 successes against 1)"
    (damage,) = (each for each in request["options"] if each["value"] == "damage")
    assert words(damage["note"]).startswith("4 successes as bashing")


def test_a_grabber_who_is_staked_by_hand_lets_go():
    at = table(ours(vampire=True), theirs())
    at.play("nwod.grab", "A", dice=hits(1, 2))
    at.play("nwod.states", "A", states=["immobilised"])
    assert at.form("nwod.attack", "T")["refusals"] == []


def test_a_failed_grab_spends_the_action():
    at = fight(ours(), theirs())
    assert lines(at.play("nwod.grab", "A", dice=hits(0, 2)))[-1] == "T is not caught"
    assert (marks(at, "link"), refusals(at, "nwod.attack", "A")) == ([], ["acted"])
    assert refusals(at, "nwod.struggle", "T") == ["not_grappling"]


def holds(at):
    return sorted(f"{link['token']}>{link['to']}" for link in marks(at, "link"))


@pytest.mark.parametrize(("statuses", "left"), [([], ["T>A", "U>A"]), (["torpor"], ["U>A"])])
def test_a_lone_grabber_who_is_grabbed_is_one_against_several(statuses, left):
    at = table(ours(), theirs(statuses=statuses), theirs("U", 4, 6))
    at.play("nwod.grab", "A", target="T", dice=hits(1, pool(at, "nwod.grab", target="T")))
    at.play("nwod.grab", "U", target="A", dice=hits(1, 2))
    assert holds(at) == left


def test_one_of_several_grabbers_is_pulled_off_only_by_force():
    at = table(ours(), ours("B", 5, 4), theirs(), theirs("U", 4, 6))
    for who in "AB":
        at.play("nwod.grab", who, target="T", dice=hits(1, 2))
    assert refusals(at, "nwod.grab", "U", target="A") == ["one_of_several"]
    at.play("nwod.grab", "U", target="A", force=True, dice=hits(1, 2))
    assert holds(at) == ["B>T", "U>A"]


def test_a_grabber_who_leaves_takes_its_control_of_a_weapon_along():
    at = table(ours(strength=5), ours("B", 5, 4), theirs(packed=[KNIFE]))
    at.play("nwod.grab", "A", dice=hits(5, 5), choices=["control_weapon"])
    at.play("nwod.grab", "B", dice=hits(1, 2))
    at.play("nwod.let_go", "A")
    (grapple,) = at.snapshot["memory"]["grapples"]["data"]["going_on"]
    assert (grapple["grabbers"], grapple.get("control")) == (["B"], None)


def test_a_human_shield_is_marked():
    at = fight(ours(strength=5), theirs())
    at.play("nwod.grab", "A", dice=hits(5, 5), choices=["take_cover"])
    assert "Behind a human shield" in labels(at, "badge", "A")


def carried(at, token):
    return [(each["id"], each["quantity"], each["equipped"]) for each in at.sheet(token)["items"]]


def test_a_seized_weapon_stays_with_its_taker():
    at = grappling(foe={"ready": [PISTOL]})
    card = contest(at, "control_weapon", "break_free", mine=5)
    assert (carried(at, "A"), carried(at, "T")) == ([("pistol", 1, True)], [])
    at.undo(card)
    assert (carried(at, "A"), carried(at, "T")) == ([], [("pistol", 1, True)])


def test_one_of_several_is_seized_and_gets_an_id_of_its_own():
    at = grappling(mine={"packed": [KNIFE]}, foe={"packed": [KNIFE | {"quantity": 3}]})
    contest(at, "control_weapon", "theirs/knife")
    assert carried(at, "A") == [("knife", 1, False), ("knif2", 1, True)]
    assert carried(at, "T") == [("knife", 2, False)]


def test_each_weapon_has_its_own_holder():
    at = grappling(foe={"ready": [PISTOL], "packed": [STAKE]})
    contest(at, "control_weapon", "theirs/pistol")
    contest(at, "control_weapon", "own/stake", actor="T")
    apply(at, contest(at, "damage", mine=3, against=1))
    assert (wounds(at), item(at, "A", "pistol")["ammunition"]) == ("6L", 7)


def test_a_weapon_controlled_under_format_2_still_counts():
    at = grappling(foe={"ready": [KNIFE]})
    (grapple,) = at.snapshot["memory"]["grapples"]["data"]["going_on"]
    grapple["control"] = {"by": "A", "owner": "T", "item": "knife"}
    apply(at, contest(at, "damage", "disarm", mine=5))
    assert (wounds(at), carried(at, "T")) == ("6L", [("knife", 1, False)])


def test_a_controlled_stake_can_go_for_the_heart():
    at = grappling(mine={"packed": [STAKE]}, foe={"vampire": True})
    contest(at, "control_weapon")
    assert pools(at, "nwod.struggle", location="heart") == [4, 5]
    dice = hits(3, 4) + hits(0, 5)
    apply(at, at.play("nwod.struggle", "A", location="heart", dice=dice, choices=["damage"]))
    assert (wounds(at), at.token("T")["statuses"], holds(at)) == ("5L", ["immobilised"], [])


@pytest.mark.parametrize(("way", "left"), [("pin", []), ("tie", ["immobilised"])])
@pytest.mark.parametrize("ends_the_fight", [True, False])
def test_a_lock_does_not_follow_to_the_next_scene_as_ropes_do(way, left, ends_the_fight):
    at = grappling(foe={"vampire": True})
    contest(at, "hold", "restrain", way, mine=5)
    if ends_the_fight:
        at.play("core.end_fight")
        assert (at.token("T")["statuses"], holds(at)) == (left, [])
    captive = at.token("T")
    at = table(theirs(**captive["sheet"], statuses=captive["statuses"]))
    at.play("core.derive")
    assert at.token("T")["statuses"] == left


def test_undoing_the_second_grab_ends_a_grapple_that_the_first_grabber_has_left():
    at = grappling(ours("B", 5, 4))
    joined = at.play("nwod.grab", "B", target="T", dice=hits(1, pool(at, "nwod.grab", "B")))
    at.play("nwod.let_go", "A")
    at.undo(joined)
    assert "grapples" not in at.snapshot["memory"]
