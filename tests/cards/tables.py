"""A fighter and an orc, and what the tests of cards do to them."""

import json

from tests.dnd5e.party import ARROWS, AXE, BOW, SWORD, foe, hero, table

DAGGER = {"id": "dagger", "name": "Dagger", "attack": 5, "damage": "1d4"}
GREATSWORD = {"id": "greatsword", "name": "Greatsword", "attack": 5, "damage": "2d6"}
PLAYER = {"id": "player", "gm": False, "owns": ["A"]}


def duel(*others, **rest):
    fighter = hero(items=[SWORD, DAGGER, GREATSWORD, BOW, ARROWS])
    return table(fighter, foe(hp=15, max_hp=15, items=[AXE]), *others, **rest)


def hit(at, damage, target="T"):
    return at.play("dnd5e.attack", "A", target=target, weapon="sword", dice=[15, damage])


def shoot(at, target="T"):
    """A miss, which rolls one die or two."""
    command = {"type": "play", "action": "dnd5e.attack", "actor": "A"}
    command["params"], replies = {"target": target, "weapon": "bow"}, []
    while request := at.command(command, replies).get("request"):
        answer = {"faces": [2] * request["count"]} if request["kind"] == "dice" else {}
        replies.append({"key": request["key"], "answer": answer})
    return at.log[-1]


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
