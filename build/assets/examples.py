"""The source of each off-by-default rule, for the editor to copy. The wheel holds only bytecode."""

import json
import re

from cache import ROOT

RULE_ID = re.compile(r'\bRule\(\s*"(\w+)"')


def files() -> dict[str, bytes]:
    examples: dict[str, dict[str, str]] = {}
    for path in sorted(ROOT.glob("pyrules/*/variants/*.py")):
        source = path.read_text("utf-8")
        if found := RULE_ID.search(source):
            examples.setdefault(path.parent.parent.name, {})[found[1]] = source
    return {"editor/examples.json": json.dumps(examples, ensure_ascii=False).encode()}
