"""Packs the parts of a stored card that only Python reads, which halves its size."""

import json
import zlib
from base64 import b64decode, b64encode

from pyrules.engine import Json
from pyrules.errors import RulesError
from pyrules.model import Model
from pyrules.reading import read_json

_OF_A_PLAY = ("answers", "changes", "prior", "basis", "lit")
_MAX_UNPACKED = 8 * 2**20


class _Parts(Model):
    plays: list[Json]
    offers: list[Json]


class _Packed(_Parts, extra="allow"):
    packed: str


def packed(card: Json) -> Json:
    """A card with those parts moved into one string. The first play's params stay, for its form."""
    first, *later = card["plays"]
    plays, hidden_plays = zip(
        _split(first, _OF_A_PLAY),
        *(_split(play, (*_OF_A_PLAY, "params")) for play in later),
        strict=True,
    )
    offers = [_split(offer, ("params",)) for offer in card["offers"]]
    shown = {"plays": [*plays], "offers": [shown for shown, _ in offers]}
    hidden = {"plays": hidden_plays, "offers": [hidden for _, hidden in offers]}
    text = json.dumps(hidden, separators=(",", ":"))
    return {**card, **shown, "packed": b64encode(zlib.compress(text.encode())).decode()}


def unpacked(data: object, field: str) -> Json:
    """The card that was packed, not yet checked."""
    card = _Packed.parse(data, field)
    try:
        text = zlib.decompressobj().decompress(b64decode(card.packed), _MAX_UNPACKED)
    except (ValueError, zlib.error):
        raise RulesError(f"{field}.packed", "invalid") from None
    hidden = _Parts.parse(read_json(text, f"{field}.packed"), f"{field}.packed")
    if (len(card.plays), len(card.offers)) != (len(hidden.plays), len(hidden.offers)):
        raise RulesError(f"{field}.packed", "invalid")
    plays = [shown | rest for shown, rest in zip(card.plays, hidden.plays, strict=True)]
    offers = [shown | rest for shown, rest in zip(card.offers, hidden.offers, strict=True)]
    return {**(card.model_extra or {}), "plays": plays, "offers": offers}


def _split(whole: Json, hidden: tuple[str, ...]) -> tuple[Json, Json]:
    shown = {key: value for key, value in whole.items() if key not in hidden}
    return shown, {key: whole[key] for key in hidden if key in whole}
