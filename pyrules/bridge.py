"""The door as JavaScript sees it: text in and text out, so that no proxy is left to free."""

import json

from pyrules import api
from pyrules.errors import RulesError
from pyrules.reading import read_json


def call(op: str, params_json: str) -> str:
    """Answer with `{"result": …}`, or with `{"error": …}` for bad input."""
    try:
        return json.dumps({"result": api.call(op, read_json(params_json, "params"))})
    except RulesError as error:
        return json.dumps({"error": {"message": str(error), **vars(error)}})
