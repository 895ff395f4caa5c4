"""Both languages' catalogues, flattened to `key: sentence`."""

import json
import re
from pathlib import Path

LANG = Path(__file__).parent.parent / "vtt-module" / "lang"


def flattened(tree, prefix=""):
    for key, value in tree.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _read(language):
    parts = (json.loads(part.read_text("utf-8")) for part in (LANG / language).glob("*.json"))
    return {key: words for part in parts for key, words in flattened(part["PYRULES"])}


CATALOGUES = {language: _read(language) for language in ("en", "ru")}


def placeholders(sentence):
    return set(re.findall(r"\{(\w+)\}", sentence))
