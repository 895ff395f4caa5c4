"""Reads a stored card of any format, as the present one."""

from collections.abc import Iterator
from typing import Any, cast

from pydantic_core import from_json

from pyrules.cards.format import CARD_FORMAT, Card, LoggedCard
from pyrules.cards.host_records import host_records_in, without_host_records
from pyrules.cards.packing import unpacked
from pyrules.engine import Json
from pyrules.errors import RulesError
from pyrules.reading import read_json

_RESULT_TOLD_BY = {
    "dnd5e.damage.taken": "dnd5e.damage",
    "dnd5e.heal.done": "dnd5e.healing",
    "dnd5e.heal.temporary": "dnd5e.temporary",
}
"""The steps from which the results of an earlier format's play can be read."""

_WHERE = {"x": 0, "y": 0, "elevation": 0, "statuses": [], "hidden": False, "away": False}


def read_card(data: Any, field: str = "card") -> Card:
    """A card from storage, which may be old, damaged, forged, or from a newer version."""
    if not isinstance(data, dict):
        raise RulesError(field, "object")
    found = data.get("format")
    if isinstance(found, int) and found > CARD_FORMAT:
        raise RulesError(field, "newer", found=found, limit=CARD_FORMAT)
    try:
        card = _from_format_1(data) if found == 1 else _whole(data, f"{field}.packed")
        return Card.parse(_from_format_2(card) if found in {1, 2} else card, field)
    except RulesError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):
        raise RulesError(field, "invalid") from None


def read_logged(data: Any) -> LoggedCard:
    """As much of a stored card as the ledger reads, which is much quicker than all of it."""
    if not isinstance(data, dict) or data.get("format") != CARD_FORMAT:
        return read_card(data)
    for_the_ledger = unpacked(data.get("packed", ""), "card.packed")[0]
    # Pydantic's parser has a limit of its own on nesting.
    return LoggedCard.parse({**data, "plays": from_json(for_the_ledger)["plays"]}, "card")


def _whole(stored: Json, field: str) -> Json:
    card = {key: value for key, value in stored.items() if key not in {"packed", "open_to"}}
    for line in unpacked(stored["packed"], field):
        for part, hidden in cast("Json", read_json(line, field)).items():
            card[part] = [shown | rest for shown, rest in zip(card[part], hidden, strict=True)]
    return card


def _from_format_1(old: Json) -> Json:
    """Format 1 kept the host's own values, a whole snapshot, and only the waiting offers."""
    card = {**old}
    tokens = (card.pop("basis") or {}).get("tokens", ())
    items = {(t["id"], i["id"]): i for t in tokens for i in (t.get("sheet") or {}).get("items", ())}
    plays = [{**play, "items": items} for play in old["plays"]]
    plays[0]["basis"] = {"tokens": {token["id"]: token for token in tokens}}
    taken = [
        {name: play.get(name) for name in ("action", "actor", "params", "lit")}
        | {"label": {"key": f"{play['action']}.name"}, "to": None, "group": ""}
        | {"play": n, "state": "applied"}
        for n, play in enumerate(plays[1:])
    ]
    offers = taken + [{**offer, "play": len(plays) - 1} for offer in old["offers"]]
    natives = host_records_in([change for play in old["plays"] for change in play["changes"]])
    return {**card, "plays": plays, "offers": offers, "natives": natives, "editable": bool(tokens)}


def _from_format_2(old: Json) -> Json:
    """Format 2 kept no results, and did not say which offer a play was taken from."""
    plays: list[Json] = []
    offers = [{**offer} for offer in old["offers"]]
    for stored in old["plays"]:
        play = {**stored, "upgraded": True, "results": [*_results_of(stored)]}
        prior, lit, items = play.pop("prior", 0), play.pop("lit", None), play.pop("items", {})
        play["changes"] = [
            without_host_records(each, items)._replace(
                how="system" if n < prior else None, patch=each.get("patch")
            )
            for n, each in enumerate(play["changes"])
        ]
        tokens = (play.get("basis") or {}).get("tokens", {}).items()
        where = [{"id": id_} | {k: t.get(k, v) for k, v in _WHERE.items()} for id_, t in tokens]
        play["basis"] = {"tokens": where, "partial": True}
        if plays:
            play["at"] = max(play.get("at", 0), plays[-1].get("at", 0) + 1)
            _link(play, lit, offers, plays)
        plays.append(play)
    return {**old, "plays": plays, "offers": offers, "format": CARD_FORMAT}


def _link(play: Json, lit: str | None, offers: list[Json], earlier: list[Json]) -> None:
    """Find the offer that a play was taken from, and mark it and its group with the play's time."""
    applied = (o for o in offers if o.get("state") == "applied" and "settled" not in o)
    source = (play["action"], play["actor"], lit)
    if taken := next((o for o in applied if (o["action"], o["actor"], o["lit"]) == source), None):
        play["parent"] = earlier[taken.get("play", 0)].get("at", 0)
        for offer in offers:
            is_rival = offer.get("state") == "passed_over" and offer["group"] == taken["group"]
            if offer is taken or is_rival:
                offer.setdefault("settled", play["at"])


def _results_of(play: Json) -> Iterator[Json]:
    for step in play["steps"]:
        if kind := _RESULT_TOLD_BY.get(step["text"].get("key")):
            args = step["text"]["args"]
            yield {"token": args["who"]["token"], "kind": kind, "amount": args["amount"]}
    for blow in play["params"]["blows"] if play["action"] == "nwod.apply" else ():
        yield {"token": blow["token"], "kind": "nwod.wounds", **blow["damage"]}
