"""Turns the text of a `.py` file into a checked rule."""

import ast
import re
import sys
from traceback import walk_tb
from types import ModuleType
from weakref import WeakKeyDictionary

from pyrules.engine import Memory, Rule
from pyrules.engine.rule import WRITTEN_PACKAGE
from pyrules.packs import registry, watchdog
from pyrules.packs.mistakes import Mistake, check_calls, check_names
from pyrules.packs.proofreading import check_members

WATCHDOGS: WeakKeyDictionary[Rule, watchdog.Watchdog] = WeakKeyDictionary()


def read_rule(source: str, *, proofread: bool = True) -> Rule:
    """Run a file, and give the one rule that it makes. Anything wrong raises `Mistake`.

    `proofread` also looks for mistakes in code that has not run yet. A stored rule is loaded
    without that, so that a new check never stops a rule that a table has been playing.
    """
    try:
        tree = ast.parse(_as_typed(source))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise _mistake(error, "<unknown>") from None
    making = rule_call(tree)
    # A memory's key holds its module's name, so the module is named after the rule's id.
    module = ModuleType(f"{WRITTEN_PACKAGE}.{_id_in(making)}")
    in_play = sys.modules.get(module.__name__)
    sys.modules[module.__name__] = module
    try:
        rule = _run(tree, module)
        if proofread:
            check_calls(tree, module)
            check_members(tree, module, rule)
        registry.check(rule)
    except Mistake:
        raise
    except (Exception, SystemExit) as error:
        mistake = _mistake(error, module.__name__)
        mistake.line = mistake.line or _line_of(error, tree) or getattr(making, "lineno", None)
        raise mistake from error
    finally:
        sys.modules[module.__name__] = in_play or module
    _prefix_memories(module, rule)
    WATCHDOGS[rule] = vars(module)[watchdog.NAME]
    return rule


def _as_typed(source: str) -> str:
    """The source with plain indentation. Pasted code is often indented with no-break spaces."""
    text = source.removeprefix("\ufeff")
    return re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text)


def _run(tree: ast.Module, module: ModuleType) -> Rule:
    watchdog.watch_loops(tree)
    vars(module)[watchdog.NAME] = watchdog.Watchdog()
    code = compile(tree, module.__name__, "exec", dont_inherit=True)
    exec(code, vars(module))
    check_names(code, module)
    rules = {each for each in vars(module).values() if isinstance(each, Rule)}
    if not rules:
        raise Mistake('The file has no rule. Make one: rule = Rule("my_rule", "dnd5e").', 1)
    if len(rules) > 1:
        raise ValueError(f"The file has {len(rules)} rules. Give each a file of its own.")
    return rules.pop()


def rule_call(tree: ast.Module) -> ast.Call | None:
    """The call of `Rule` in a file."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("Rule") | ast.Attribute(attr="Rule")):
                return node
    return None


def _id_in(making: ast.Call | None) -> str:
    named = [each.value for each in making.keywords if each.arg == "id"] if making else []
    match [*named, *(making.args if making else [])]:
        case [ast.Constant(str() as text), *_] if text.isidentifier():
            return text
    return "rule"


def _prefix_memories(module: ModuleType, rule: Rule) -> None:
    """Begin every memory's key with the rule's id, so that no two written rules share one."""
    for kind in Memory.kinds:
        if kind.__module__ == module.__name__ and not kind.key.startswith(f"{rule.id}-"):
            kind.key = f"{rule.id}-{kind.key}"


def _mistake(error: BaseException, file: str) -> Mistake:
    """An error as a `Mistake`, placed at the last line of the rule's file in its traceback."""
    if isinstance(error, SyntaxError) and error.filename == file:
        return Mistake(f"{type(error).__name__}: {error.msg}", error.lineno)
    frames = walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == file]
    message = str(error).strip().partition("\n\n")[0]
    if isinstance(error, ImportError) and error.path:
        message = message.removesuffix(f" ({error.path})")
    if lines or not isinstance(error, ValueError):
        message = f"{type(error).__name__}: {message}"
    return Mistake(message, lines[-1] if lines else None)


def _line_of(error: BaseException, tree: ast.Module) -> int | None:
    """The line of the function or class that the registry's error names."""
    name = error.name if isinstance(error, registry.DefinitionError) else None
    defined = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return next((node.lineno for node in defined if node.name == name), None)
