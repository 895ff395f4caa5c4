"""The public calculators, against the rule book's own figures."""

import pytest

from pyrules import RulesError, call

FIST, BAT = {"kind": "unarmed"}, {"kind": "blunt", "damage": 2}
KNIFE, PISTOL = {"kind": "blade", "damage": 3}, {"kind": "firearm", "damage": 3}
BOW, CLAWS = {"kind": "bow", "damage": 3}, KNIFE | {"aggravated": True}
VEST, VAMPIRE = {"armor": "4/2/-1,0"}, {"vampire": True}


def short(points):
    return " ".join(f"{n}{kind[0].upper()}" for kind, n in reversed(points.items()) if n)


def damage(weapon, successes=3, **params):
    return short(call("nwod.damage", {"successes": successes, "weapon": weapon, **params}))


@pytest.mark.parametrize(
    ("pool", "dice", "again", "result"),
    [
        (4, [8, 9, 7, 1], 10, (2, False, False)),
        (2, [10, 1, 10, 8], 10, (3, False, False)),
        (2, [9, 8, 7], 9, (2, False, False)),
        (2, [9, 8, 8, 8, 9, 2, 3], 8, (5, True, False)),
        (1, [1], 10, (0, False, False)),
        (0, [9], 8, (0, False, False)),
        (-3, [10, 10, 8], 10, (2, False, False)),
        (0, [10, 1], 10, (1, False, False)),
        (0, [1], 10, (0, False, True)),
    ],
)
def test_roll(pool, dice, again, result):
    found = call("nwod.roll", {"pool": pool, "dice": dice, "again": again})
    assert (found["successes"], found["exceptional"], found["dramatic_failure"]) == result


@pytest.mark.parametrize(
    ("params", "chance"),
    [
        ({"pool": 3}, 0.657),
        ({"pool": 10, "successes": 5}, 0.2339209893),
        ({"pool": 0, "successes": 2, "again": 8}, 0.01),
        ({"pool": 5, "successes": 0}, 1),
        ({"pool": 200, "successes": 1000, "again": 8}, 0),
    ],
)
def test_odds(params, chance):
    assert call("nwod.odds", params)["chance"] == pytest.approx(chance, abs=1e-10)


def test_defense_wears_down_before_the_dodge_pool():
    asked = [{"defense": 2, "athletics": 3, "earlier_attackers": n} for n in (0, 1, 2, 3, 4, 99)]
    guards = [call("nwod.defense", each) for each in asked]
    assert [each["defense"] for each in guards] == [2, 1, 0, 0, 0, 0]
    assert [each["dodge_pool"] for each in guards] == [5, 5, 5, 4, 3, 0]


@pytest.mark.parametrize(
    ("dots", "bonuses"),
    [(0, (0, 1, 1, 1)), (1, (1, 2, 3, 2)), (2, (2, 3, 3, 3)), (3, (3,) * 4), (5, (3,) * 4)],
)
def test_aim(dots, bonuses):
    def aim(**params):
        return call("nwod.aim", params)["bonus"]

    banked = aim(celerity=dots, fire=False)
    later = aim(celerity=dots, banked=banked, fire=True), aim(banked=banked, fire=True)
    assert (aim(celerity=dots, fire=True), banked, *later) == bonuses
    assert aim(celerity=dots, fire=False, draw=True) == min(3, dots)


@pytest.mark.parametrize(
    ("weapon", "mortal", "vampire"),
    [
        (FIST, "3B 4B 3B 4B", "3B 3B 3B 3B"),
        (BAT, "4B 4L 4B 6L", "4B 4B 4B 4B"),
        (KNIFE, "5L 6L 6L 7L", "5L 6L 6L 6L"),
        (PISTOL, "5L 6L 6L 7L", "5B 5L 5L 5L"),
        (BOW, "5L 6L 6L 7L", "5L 5L 5L 5L"),
        (CLAWS, "5A 6A 6A 7A", "5A 6A 6A 6A"),
    ],
)
def test_where_it_hits(weapon, mortal, vampire):
    for target, expected in (({}, mortal), (VAMPIRE, vampire)):
        for locations in (("leg", "head", "heart", "eye"), (None, "head", "heart", "temple")):
            found = [damage(weapon, location=location, target=target) for location in locations]
            assert found == expected.split()


@pytest.mark.parametrize(
    ("weapon", "params", "expected"),
    [
        (PISTOL, {"dodge_successes": 2}, "3L"),
        (PISTOL, {"dodge_successes": 3, "location": "head"}, ""),
        ({"kind": "blade"}, {}, "3L"),
        (PISTOL, {"options": {"weapon_ratings": "2e"}}, "6L"),
        (PISTOL, {"shelter": 3}, "2L"),
        (PISTOL, {"shelter": 4}, ""),
        (PISTOL, {"target": VEST}, "3B"),
        (PISTOL, {"target": {"armor": {"ballistic": 4, "general": 0}}}, "1L 4B"),
        (PISTOL | {"piercing": 5}, {"target": VEST}, "4L"),
        (PISTOL | {"piercing": 9}, {"target": VEST | {"resilience": 1}}, "4L"),
        (KNIFE, {"target": VEST}, "3L"),
        (KNIFE | {"piercing": 1}, {"target": VEST}, "4L"),
        (BOW, {"target": VEST}, "3L"),
        (FIST, {"target": {"armor": "0/5"}}, ""),
        (PISTOL, {"target": VEST, "location": "heart"}, "4B"),
        (PISTOL, {"target": VEST, "location": "arm"}, "5L"),
        (KNIFE, {"target": {"armor": {"general": 2, "covers": ["head"]}}}, "5L"),
        (CLAWS, {"target": VEST}, "5A"),
        (PISTOL, {"target": VAMPIRE | {"resilience": 2}}, "3B"),
        (KNIFE | {"damage": 2}, {"target": {"resilience": 2}}, "2L"),
        (CLAWS, {"target": {"resilience": 2}}, "3A 2L"),
        (PISTOL, {"target": VEST, "options": {"off": ["N11"]}}, "5L"),
        (PISTOL, {"target": {"resilience": 2}, "options": {"off": ["N12"]}}, "5L"),
        (PISTOL, {"target": VAMPIRE, "location": "eye", "options": {"off": ["N10"]}}, "5B"),
    ],
)
def test_damage(weapon, params, expected):
    assert damage(weapon, **params) == expected


@pytest.mark.parametrize("armor", ["4/2", " 4 / 2 / -1 , 0 ", "4/2/−1,0", "4/2/–1,–2", "4/2/-1"])
def test_armour_as_people_type_it(armor):
    assert damage(PISTOL, target={"armor": armor}) == "3B"


@pytest.mark.parametrize(
    ("marked", "taken", "after", "penalty"),
    [
        ({"bashing": 5}, {"bashing": 4}, "2L 5B", -3),
        ({}, {"lethal": 4}, "4L", 0),
        ({}, {"lethal": 5}, "5L", -1),
        ({"bashing": 1}, {"aggravated": 5}, "5A 1B", -2),
        ({"bashing": 7}, {"aggravated": 1, "lethal": 1}, "1A 1L 5B", -3),
        ({"lethal": 7}, {"bashing": 1}, "1A 6L", -3),
        ({}, {"bashing": 1_000_000}, "7A", -3),
    ],
)
def test_wound(marked, taken, after, penalty):
    found = call("nwod.wound", {"boxes": 7, "marked": marked, "damage": taken})
    assert (short(found["marked"]), found["penalty"]) == (after, penalty)


@pytest.mark.parametrize(
    ("op", "params", "field", "problem"),
    [
        ("roll", {"pool": 1, "dice": [11]}, "dice.0", "at_most"),
        ("roll", {"pool": 1, "dice": [10]}, "dice", "dice_count"),
        ("roll", {"pool": 1, "dice": [2, 10]}, "dice", "dice_count"),
        ("roll", {"pool": 1, "dice": [2], "again": 1}, "again", "at_least"),
        ("odds", {"pool": 201}, "pool", "at_most"),
        ("odds", {"pool": True}, "pool", "number"),
        ("odds", {"pool": 5, "successes": 10**9}, "successes", "at_most"),
        ("aim", {}, "fire", "missing"),
        ("defense", {"defense": -1, "athletics": 1}, "defense", "at_least"),
        ("damage", {"successes": 1, "weapon": {"kind": "laser"}}, "weapon.kind", "one_of"),
        (
            "damage",
            {"successes": 1, "weapon": FIST, "target": {"armor": "4"}},
            "target.armor",
            "armor",
        ),
        ("wound", {"boxes": 2, "marked": {"lethal": 3}, "damage": {}}, "marked", "at_most"),
    ],
)
def test_bad_input_names_its_field(op, params, field, problem):
    with pytest.raises(RulesError) as refused:
        call(f"nwod.{op}", params)
    assert (refused.value.field, refused.value.problem) == (field, problem)
