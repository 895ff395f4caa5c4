"""Packs the parts of a stored card that only Python reads, to a fraction of their size."""

import json
import zlib
from base64 import b64decode, b64encode

from pyrules.errors import RulesError

_MAX_UNPACKED = 32 * 2**20
_USUAL_WORDS = (
    b'"attributes":{"intelligence":3,"wits":3,"resolve":3,"strength":3,"dexterity":3,"stamina":3,'
    b'"presence":3,"composure":3},"skills":{"investigation":2,"athletics":2,"brawl":3,"firearms":3,'
    b'"stealth":2,"weaponry":2},"vampire":true,"willpower":5,"vitae":10,"short_range":30.0,'
    b'"ammunition":8,"capacity":8,"blows":[{"token":"damage":{"bashing":0,"lethal":0,"aggravated":0}'
    b',"weapon":"location":"unaimed","kind":"nwod.wounds","boxes":7,"character":true,"max_hp":'
    b'"temp_hp","abilities":{"constitution":"wisdom":"charisma":"attack":"damage_type":"piercing",'
    b'"items":[{"id":"name":"equipped":true,"quantity":"area":["everyone":true,"walled_area":['
    b'"setting":{"options":{"rulings":""},"memory":{},"combat":{"id":"fight-1","round":1,"current":'
    b'"order":[{"token":"initiative":"offers":[{"params":{"target":"answers":{"faces":[1],"of":"d10"'
    b'},"basis":{"tokens":[{"id":"name":"x":4.0,"y":4.0,"side":"party","memory":{},"peeked":{},'
    b'"sheet":{"hp":"results":[{"token":"kind":"dnd5e.damage","amount":"parent":"written":"undid":'
    b'{"plays":[{"at":"changes":[[["sheet",",null,"hp"],null,null,null],[["gear",",null,"max_hp"],'
    b'[["status",[["memory",null,{"at":"fight-1/1","data":{"acted":true}},null,null,null]],"turn":'
)
"""A preset dictionary for the compressor. Stored cards need it, so it must never change."""


def packed(*parts: object) -> str:
    """Pieces of JSON, one to a line, compressed, as text."""
    lines = "\n".join(json.dumps(part, separators=(",", ":")) for part in parts)
    compressor = zlib.compressobj(zdict=_USUAL_WORDS)
    return b64encode(compressor.compress(lines.encode()) + compressor.flush()).decode()


def unpacked(text: str, field: str) -> list[bytes]:
    """The pieces of JSON that were packed, not yet read."""
    try:
        data = zlib.decompressobj(zdict=_USUAL_WORDS).decompress(b64decode(text), _MAX_UNPACKED)
    except (ValueError, TypeError, zlib.error):
        raise RulesError(field, "invalid") from None
    return data.split(b"\n")
