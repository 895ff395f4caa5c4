"""`pyrules.call` as JavaScript sees it: text in and text out, so that no proxy is left to free."""

import json
from types import SimpleNamespace

from pyrules import api
from pyrules.errors import RulesError
from pyrules.reading import read_json

calls = SimpleNamespace(made=0)
"""Counted so that a written rule's time limit starts afresh with each."""


def call(op: str, params_json: str) -> str:
    """Answer with `{"result": …}`, or with `{"error": …}` for bad input."""
    calls.made += 1
    try:
        return json.dumps({"result": api.call(op, read_json(params_json, "params"))})
    except RulesError as error:
        return json.dumps({"error": {"message": str(error), **vars(error)}})
