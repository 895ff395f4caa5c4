"""One whole night, played from the presets through the calls that a host makes."""

import json

from pyrules import call
from pyrules.testing import Table
from tests.nwod.coterie import (
    apply,
    attack,
    field,
    hits,
    item,
    labels,
    lines,
    next_round,
    pools,
    words,
    wounds,
)
from tests.playing import marks


def from_preset(name, preset, x, y, side, **changes):
    people = call("host.presets", {"game": "nwod"})["people"]
    sheet = next(each["data"] for each in people if each["id"] == preset)
    items = [{**each, "name": words(each["name"])} for each in sheet["items"]]
    return {"id": name, "x": x, "y": y, "side": side, "sheet": sheet | {"items": items} | changes}


def put(at, token, x, y):
    at.token(token).update(x=x, y=y)


def tracker(at):
    shown = at.ask("tracker")
    return words(shown["title"]), next(row["token"] for row in shown["rows"] if row["current"])


def test_the_night():
    at = Table(
        "nwod",
        [
            from_preset("Vera", "vampire", 5, 5, "party"),
            from_preset("Ilya", "mortal", 5, 12, "party"),
            from_preset("Hunter", "hunter", 40, 5, "foes"),
            from_preset("Leader", "hunter_leader", 12, 1, "foes"),
            from_preset("Gunner", "gunner", 15, 12, "foes"),
            from_preset("Thug", "thug", 6, 12, "foes"),
        ],
        grid={"distance": 1, "units": "yd"},
    )
    item(at, "Vera", "pistol")["equipped"] = False
    for scene in (chess, ambush, intentions, shots, dodging, grappling, burst, endings):
        scene(at)
        at.snapshot = json.loads(json.dumps(at.snapshot))


def chess(at):
    card = at.play("nwod.games", "Vera", game="chess", dice=[10, 8, 3, 1, 7, 9])
    assert lines(card) == [
        "Vera: Intelligence 3 + Investigation 2 → pool 5",
        "Vera, Chess: 3 successes",
    ]
    assert card.steps[0]["dice"][0]["added"] == [{"face": 9, "mark": "hit", "added": []}]


def ambush(at):
    stealth, vera, ilya, initiative = [8], hits(1, 6), hits(1, 4), [5, 1, 10, 3, 2, 2]
    card = at.play("nwod.ambush", dice=[*stealth, *vera, *ilya, *initiative])
    assert lines(card)[-1] == "Order: Hunter, Vera, Leader, Gunner, Thug, Ilya"


def intentions(at):
    assert tracker(at) == ("Round 1: intentions ↑", "Ilya")
    at.play("nwod.declare", "Ilya", intention="dodge")
    at.play("nwod.declare", "Thug", intention="all_out")
    at.play("nwod.declare", "Gunner", intention="something_else", words="Blocks the door")
    at.play("nwod.next")
    at.play("nwod.declare", "Vera", intention="aim", target="Leader")
    at.play("nwod.declare", "Hunter", intention="attack", target="Vera")
    assert tracker(at) == ("Round 1: actions ↓", "Hunter")
    notes = [row["note"] and words(row["note"]) for row in at.ask("tracker")["rows"]]
    assert notes == [
        "Attack → Vera",
        "Aim → Leader",
        None,
        "Blocks the door",
        "All-out attack → Ilya",
        "Dodge",
    ]


def shots(at):
    card = at.play("nwod.attack", "Hunter", choices=["keep_aim"], dice=[8, 9, 8])
    assert [each["kind"] for each in card.requests] == ["choice", "dice"]
    assert "; ".join(lines(card)[4:7]) == (
        "3 + 3 − 1 = 5 lethal; Vampire: 5 bashing; Resilience 2: 3 bashing"
    )
    apply(at, card)
    assert (wounds(at, "Vera"), item(at, "Hunter", "pistol")["ammunition"]) == ("3B", 7)

    at.play("nwod.next")
    form = at.form("nwod.attack", "Vera", use_celerity=True, location="head")
    assert [field(form, name)["value"] for name in ("target", "weapon")] == ["Leader", "pistol"]
    assert "Vera: Dexterity 3 + Firearms 3, aim +1, Head −3 → pool 4" in lines(form)
    (chart,) = form["charts"]
    assert (len(chart["rows"]), words(chart["rows"][chart["current"]])) == (
        9,
        "Head, 4, 76.0%, 3.61 lethal",
    )
    apply(at, attack(at, 1, "Vera", use_celerity=True, location="head"))
    assert (wounds(at, "Leader"), at.sheet("Vera")["vitae"]) == ("4L", 9)


def dodging(at):
    next_round(at)
    at.play("nwod.declare", "Ilya", intention="dodge")
    at.play("nwod.resolve")
    seen = labels(at, "caption", "Ilya")
    for name, x, y in (("Thug", 6, 12), ("Hunter", 4, 12), ("Leader", 5, 11), ("Gunner", 5, 13)):
        put(at, name, x, y)
        chosen = {"target": "Ilya", "weapon": "bare-hands", "modifier": 2}
        dodge = pools(at, "nwod.attack", name, **chosen)[1]
        assert not attack(at, 1, name, then=hits(1, dodge), **chosen).offers
        seen += labels(at, "caption", "Ilya")
    assert seen == [
        f"Defense {defense} · dodge {pool}"
        for defense, pool in ((2, 5), (1, 5), (0, 5), (0, 4), (0, 3))
    ]
    next_round(at)
    at.play("nwod.dodge", "Ilya")
    assert labels(at, "caption", "Ilya") == seen[:1]
    next_round(at)


def grappling(at):
    put(at, "Leader", 6, 5)
    put(at, "Ilya", 6, 6)
    at.play("nwod.grab", "Vera", dice=hits(1, 4))
    at.play("nwod.grab", "Ilya", target="Leader", dice=[10, 2])
    assert [(link["token"], link["to"]) for link in marks(at, "link")] == [
        ("Vera", "Leader"),
        ("Ilya", "Leader"),
    ]
    next_round(at)
    dice = [8, *hits(6, 7), *hits(1, 5)]
    card = at.play("nwod.struggle", "Vera", dice=dice, choices=["hold", "take_cover"])
    first = next(each for each in card.requests if each["kind"] == "choice")["options"]
    assert len(first) == 8
    assert {o["value"]: words(o["refusal"]) for o in first if o["refusal"]} == {
        "disarm": "Needs control of the opponent's weapon",
        "restrain": "Needs Hold",
    }


def burst(at):
    at.play("nwod.let_go", "Ilya")
    put(at, "Ilya", 9, 9)
    put(at, "Gunner", 15, 9)
    at.play("nwod.shelter", spot=[10, 9], durability=2)
    chosen = {"target": "Vera", "fire": "medium_burst", "others": ["Ilya"]}
    card = at.play("nwod.attack", "Gunner", dice=[*hits(5, 6), *hits(3, 6)], **chosen)
    assert [line for line in lines(card) if " takes " in line or "unhurt" in line] == [
        "Leader takes 4 bashing",
        "Vera is unhurt",
        "Ilya takes 2 lethal",
    ]
    apply(at, card)
    assert [wounds(at, name) for name in ("Leader", "Ilya")] == ["4L 4B", "2L"]
    assert item(at, "Gunner", "smg")["ammunition"] == 20


def endings(at):
    at.play("nwod.wounds", "Leader", bashing=4)
    put(at, "Thug", 9, 10)
    at.play("nwod.wounds", "Ilya", lethal=2)
    card = attack(at, 5, "Thug", target="Ilya", location="head", modifier=5)
    apply(at, card, dice=[3, 7])
    assert at.token("Ilya")["statuses"] == ["unconscious"]

    put(at, "Hunter", 4, 5)
    at.sheet("Hunter")["quick_draw"] = True
    chosen = {"target": "Vera", "weapon": "stake", "location": "heart", "modifier": 5}
    assert any(
        line.startswith("It takes 6 successes to stake the heart")
        for line in lines(at.form("nwod.attack", "Hunter", **chosen))
    )
    apply(at, attack(at, 6, "Hunter", **chosen))
    assert (wounds(at, "Vera"), at.token("Vera")["statuses"]) == ("5L 2B", ["immobilised"])
    assert not marks(at, "link")
    next_round(at)
    apply(at, attack(at, 4, "Hunter", target="Vera", weapon="stake"))
    assert labels(at, "badge", "Vera") == ["Immobilised", "Torpor"]
