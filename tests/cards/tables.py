"""A fighter and an orc, and what the tests of cards do to them."""

import json
from copy import deepcopy

from pyrules.testing import Table
from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, foe, hero, hurt, table
from tests.nwod import coterie
from tests.nwod.coterie import words

DAGGER = {"id": "dagger", "name": "Dagger", "attack": 5, "damage": "1d4"}
GREATSWORD = {"id": "greatsword", "name": "Greatsword", "attack": 5, "damage": "2d6"}
PLAYER = {"id": "player", "gm": False, "owns": ["A"]}


def duel(*others, **rest):
    fighter = hero(items=[SWORD, DAGGER, GREATSWORD, BOW, ARROWS])
    return table(fighter, foe(hp=15, max_hp=15, items=[AXE]), *others, **rest)


def brawl():
    return coterie.table(coterie.ours(), coterie.theirs())


def answering(at, command, *answers):
    """Gives the answers in turn; None closes the prompt."""
    replies = []
    for answer in answers:
        replies.append({"key": at.command(command, replies)["request"]["key"], "answer": answer})
    return at.command(command, replies)


def hit(at, damage, target="T"):
    return at.play("dnd5e.attack", "A", target=target, weapon="sword", dice=[15, damage])


def heal(at, token, points):
    return hurt(at, token, points, effect="healing")


def shoot(at, target="T"):
    """A miss, with disadvantage for the enemy beside the archer."""
    return at.play("dnd5e.attack", "A", target=target, weapon="bow", dice=[2, 2])


def typed(at, token, **changes):
    return at.play("core.edit_sheet", token, changes=changes)


def played_elsewhere(at, token, play):
    """A character plays in a second encounter, and comes back."""
    other = Table(at.snapshot["game"], [at.token(token)])
    play(other)
    at.token(token).update({part: other.token(token)[part] for part in ("sheet", "statuses")})


def told(play):
    return [words(step["text"]) for step in play["steps"]]


def review(at, card):
    """What undoing a card would list first, and the answers that it would take."""
    request = at.command({"type": "undo", "card": card.id})["request"]
    return told(request), [option["value"] for option in request["options"]]


def health(at, token="T"):
    return at.sheet(token)["hp"], *at.token(token)["statuses"]


def carried(at, token, name):
    return sum(item["quantity"] for item in at.sheet(token)["items"] if item["name"] == name)


def on_the_ground(at):
    pins = (mark["label"]["args"] for mark in at.ask("marks")["marks"] if mark["kind"] == "pin")
    return {pin["item"]: pin.get("count", 1) for pin in pins}


def states(card):
    return [offer.get("state", "waiting") for offer in card["offers"]]


def size(data):
    """In bytes, as a browser writes it."""
    return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode())


def comparable(snapshot):
    """A scene without the order of items, and without memories that have lapsed."""
    snapshot = deepcopy(snapshot)
    moments = {""}
    if (combat := snapshot["combat"]) and combat["round"]:
        now, last = (f"{combat['id']}/{combat['round'] - back}" for back in (0, 1))
        moments |= {combat["id"], now, last, f"{now}/{combat['current']}"}
    for holder in (snapshot, *snapshot["tokens"]):
        holder["memory"] = {k: v for k, v in holder["memory"].items() if v["at"] in moments}
    for token in snapshot["tokens"]:
        token["sheet"]["items"].sort(key=lambda item: item["id"])
    return snapshot
