"""What each condition does by the 2014 rules, and how long it lasts."""

import pytest

from tests.dnd5e.party import (
    ARROWS,
    BOW,
    SWORD,
    chance,
    edge,
    fight,
    foe,
    give,
    hero,
    hurt,
    keys,
    next_turn,
    speed,
    statuses,
    table,
)
from tests.playing import marks, refusals

UP, DOWN, PLAIN, FAILS = "advantage", "disadvantage", "plain", "fails"

# fmt: off
BOOK = {
    #                 its attack, one on it: near, far; a check; Dex save, Str save; speed
    "blinded":       (DOWN,  UP,    UP,         PLAIN, PLAIN, PLAIN, 30),
    "charmed":       (PLAIN, PLAIN, PLAIN,      PLAIN, PLAIN, PLAIN, 30),
    "deafened":      (PLAIN, PLAIN, PLAIN,      PLAIN, PLAIN, PLAIN, 30),
    "frightened":    (DOWN,  PLAIN, PLAIN,      DOWN,  PLAIN, PLAIN, 30),
    "grappled":      (PLAIN, PLAIN, PLAIN,      PLAIN, PLAIN, PLAIN, 0),
    "incapacitated": (None,  PLAIN, PLAIN,      PLAIN, PLAIN, PLAIN, 30),
    "invisible":     (UP,    DOWN,  DOWN,       PLAIN, PLAIN, PLAIN, 30),
    "paralyzed":     (None,  UP,    UP,         PLAIN, FAILS, FAILS, 0),
    "petrified":     (None,  UP,    UP,         PLAIN, FAILS, FAILS, 0),
    "poisoned":      (DOWN,  PLAIN, PLAIN,      DOWN,  PLAIN, PLAIN, 30),
    "prone":         (DOWN,  UP,    DOWN,       PLAIN, PLAIN, PLAIN, 15),
    "restrained":    (DOWN,  UP,    UP,         PLAIN, DOWN,  PLAIN, 0),
    "stunned":       (None,  UP,    UP,         PLAIN, FAILS, FAILS, 0),
    "unconscious":   (None,  UP,    "straight", PLAIN, FAILS, FAILS, 0),
    "sleeping":      (None,  UP,    "straight", PLAIN, FAILS, FAILS, 0),
    "dodging":       (PLAIN, DOWN,  DOWN,       PLAIN, UP,    PLAIN, 30),
}
# fmt: on


def duel(**traits):
    archer = foe("U", 4, 0, items=[BOW, ARROWS])
    return table(hero(items=[SWORD], **traits), foe(items=[SWORD]), archer)


def save(at, ability):
    return edge(at.form("dnd5e.check", affected=["A"], roll="saving_throw", ability=ability))


def own_attack(at):
    form = at.form("dnd5e.attack", "A")
    return None if form["refusals"] else edge(form)


def skill(at):
    return edge(at.form("dnd5e.check", affected=["A"]))


@pytest.mark.parametrize("condition", BOOK)
def test_a_condition_does_what_the_book_says(condition):
    at = duel()
    give(at, "A", condition)
    near, far = (edge(at.form("dnd5e.attack", who, target="A")) for who in "TU")
    saves = save(at, "dexterity"), save(at, "strength")
    assert (own_attack(at), near, far, skill(at), *saves, speed(at, "A")) == BOOK[condition]
    assert save(at, "wisdom") == PLAIN


@pytest.mark.parametrize(
    ("level", "check", "feet", "attack", "most"),
    [
        (0, PLAIN, 30, PLAIN, 10),
        (1, DOWN, 30, PLAIN, 10),
        (2, DOWN, 15, PLAIN, 10),
        (3, DOWN, 15, DOWN, 10),
        (4, DOWN, 15, DOWN, 5),
        (5, DOWN, 0, DOWN, 5),
    ],
)
def test_each_level_of_exhaustion(level, check, feet, attack, most):
    at = duel()
    for _ in range(level):
        give(at, "A", "exhaustion")
    hurt(at, "A", 20, effect="healing")
    assert (skill(at), speed(at, "A"), own_attack(at)) == (check, feet, attack)
    assert (save(at, "wisdom"), at.sheet("A")["hp"]) == (attack, most)


def test_the_sixth_level_kills_and_a_level_can_be_taken_off():
    at = table(hero(exhaustion=5), hero("B", 0, 0, exhaustion=5))
    give(at, "A", "exhaustion")
    give(at, "B", ended=["exhaustion"])
    assert (statuses(at, "A"), at.sheet("B")["exhaustion"]) == ({"dead"}, 4)


@pytest.mark.parametrize(
    ("condition", "attacker", "critical"),
    [
        ("paralyzed", "T", True),
        ("unconscious", "T", True),
        ("stunned", "T", False),
        ("petrified", "T", False),
        ("paralyzed", "U", False),
    ],
)
def test_a_hit_on_the_helpless_is_critical_within_five_feet(condition, attacker, critical):
    at = duel(statuses=[condition])
    card = at.play("dnd5e.attack", attacker, target="A", dice=[15, 15, 1] + [1] * critical)
    assert ("dnd5e.attack.critical" in card.keys) is critical


@pytest.mark.parametrize(
    ("mine", "sense", "result"),
    [
        ([], "truesight", PLAIN),
        (["blinded"], "truesight", DOWN),
        (["blinded"], "blindsight", PLAIN),
    ],
)
def test_a_special_sense_makes_up_for_sight(mine, sense, result):
    at = table(hero(statuses=mine, senses={sense: 10}), foe(statuses=["invisible"]))
    assert edge(at.form("dnd5e.attack", "A")) == result


@pytest.mark.parametrize("other", ["grappled", "incapacitated", "blinded"])
def test_a_dodge_needs_speed_wits_and_sight(other):
    at = duel(statuses=["dodging", other])
    assert edge(at.form("dnd5e.attack", "T")) == (UP if other == "blinded" else PLAIN)


@pytest.mark.parametrize(
    ("cover", "bonus"), [("coverHalf", "+2"), ("coverThreeQuarters", "+5"), ("coverTotal", "+0")]
)
def test_cover_that_the_gm_set_helps_a_dexterity_save(cover, bonus):
    at = duel(statuses=[cover])
    for ability, expected in ("dexterity", bonus), ("wisdom", "+0"):
        form = at.form("dnd5e.check", affected=["A"], roll="saving_throw", ability=ability)
        assert form["charts"][0]["rows"][0][1] == expected


def test_the_immune_are_left_out():
    zombie = foe(condition_immunities=["poisoned", "exhaustion"])
    at = table(hero(), zombie, foe("U", 0, 0, statuses=["petrified"]))
    give(at, "ATU", "poisoned")
    give(at, "T", "exhaustion")
    assert [statuses(at, each) for each in "ATU"] == [{"poisoned"}, set(), {"petrified"}]
    assert at.sheet("T")["exhaustion"] == 0


def test_the_form_says_what_each_condition_does():
    form = duel().form("dnd5e.conditions", affected=["A"], conditions=[*BOOK, "exhaustion"])
    assert keys(form) == ["dnd5e.conditions.effect"] * (len(BOOK) + 1)


def in_a_fight(current="T"):
    return table(hero(), foe(), foe("U", 0, 0), combat=fight("A", "T", "U", current=current))


@pytest.mark.parametrize(
    ("who", "duration", "turns"),
    [
        ("U", {"lasts": "its_turn"}, 2),
        ("A", {"lasts": "its_turn"}, 3),
        ("T", {"lasts": "its_turn"}, 4),
        ("A", {"lasts": "this_turn"}, 4),
        ("A", {"lasts": "rounds", "rounds": 1}, 3),
        ("U", {"lasts": "rounds", "rounds": 2}, 6),
    ],
)
def test_a_condition_given_on_the_middle_turn_of_three_ends_on_time(who, duration, turns):
    at = in_a_fight()
    give(at, who, "poisoned", **duration)
    next_turn(at, turns - 1)
    assert statuses(at, who) == {"poisoned"}
    card = next_turn(at)
    assert (statuses(at, who), card.keys) == (set(), ["dnd5e.conditions.ended"])
    at.undo(card)
    assert statuses(at, who) == {"poisoned"}


def test_it_ends_even_if_the_turn_that_it_waited_for_never_comes():
    at = in_a_fight()
    give(at, "A", "poisoned", lasts="this_turn")
    hurt(at, "T", 10)
    next_turn(at, 3)
    assert statuses(at, "A") == set()


def test_a_save_at_the_end_of_each_of_its_turns_ends_it():
    at = in_a_fight("A")
    give(at, "A", "paralyzed", lasts="until_saved", save="wisdom", dc=13)
    at.play("core.next_turn", dice=[12])
    next_turn(at, 2)
    assert statuses(at, "A") == {"paralyzed"}
    at.play("core.next_turn", dice=[13])
    assert statuses(at, "A") == set()


@pytest.mark.parametrize("taken_off", [True, False])
def test_a_condition_given_again_for_good_forgets_its_duration(taken_off):
    at = in_a_fight()
    give(at, "A", "poisoned", lasts="its_turn")
    if taken_off:
        at.play("core.edit_sheet", "A", statuses={"poisoned": False})
        at.play("core.edit_sheet", "A", statuses={"poisoned": True})
    else:
        give(at, "A", "poisoned")
    next_turn(at, 6)
    assert statuses(at, "A") == {"poisoned"}


def test_the_end_of_a_fight_is_a_minute_and_rests_are_hours():
    at = in_a_fight()
    for status, rounds in {
        "blinded": 10,
        "charmed": 600,
        "deafened": 4800,
        "poisoned": 9999,
    }.items():
        give(at, "A", status, lasts="rounds", rounds=rounds)
    left = []
    for action in ("core.end_fight", "dnd5e.short_rest", "dnd5e.long_rest"):
        at.play(action)
        left.append(min(statuses(at, "A")))
    assert left == ["charmed", "deafened", "poisoned"]


def test_one_given_before_a_fight_counts_from_its_start():
    at = table(hero(), foe())
    give(at, "A", "invisible", lasts="rounds", rounds=1)
    at.play("dnd5e.initiative", dice=[15, 5])
    next_turn(at)
    assert statuses(at, "A") == {"invisible"}
    next_turn(at)
    assert statuses(at, "A") == set()


def test_the_menu_says_how_long_is_left():
    at = in_a_fight()
    give(at, "U", "poisoned", lasts="rounds", rounds=3)
    until = at.ask("menu", actor="U")["summary"][0]["args"]["until"]["args"]
    assert (until["who"]["token"], until["round"]) == ("T", 4)


def test_surprise_costs_the_first_turn():
    at = in_a_fight("A")
    give(at, "A", "surprised")
    assert (refusals(at, "dnd5e.attack", "A"), speed(at, "A")) == (["surprised"], 0)
    next_turn(at)
    assert chance(at.form("dnd5e.attack", "A"))
    assert statuses(at, "A") == set()


@pytest.mark.parametrize(("crawled", "left"), [(0, 15), (1, 5)])
def test_standing_up_takes_half_of_the_speed(crawled, left):
    at = in_a_fight("A")
    give(at, "A", "prone")
    at.play("core.move", "A", path=[[4 - crawled, 5]])
    at.play("dnd5e.stand_up", "A")
    [caption] = marks(at, "caption")
    assert (statuses(at, "A"), caption["label"]["args"]["left"]["args"]["distance"]) == (
        set(),
        left,
    )


def test_nobody_stands_up_after_crawling_far_or_while_held():
    at = in_a_fight("A")
    give(at, "AT", "prone")
    give(at, "T", "grappled")
    at.play("core.move", "A", path=[[2, 5]])
    assert refusals(at, "dnd5e.stand_up", "A") == ["too_late"]
    assert refusals(at, "dnd5e.stand_up", "T") == ["cannot_move"]
