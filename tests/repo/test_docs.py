"""The manual's examples run, and its links lead somewhere. The browser's tests run its macro."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from pyrules.packs.source import read_rule

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def with_blocks(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda p: p.name
    )


@with_blocks("pycon")
def test_python_sessions(page):
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@with_blocks("python")
def test_python_listings(page):
    """Each listing runs after those above it. One that makes a rule passes the editor's check."""
    listing = {"__name__": page.stem.partition(".")[0]}
    for block in blocks(page, "python"):
        if "rule = Rule(" in block:
            read_rule(block)
        exec(block, listing)
        for name in re.findall(r"^def (test_\w+)", block, re.MULTILINE):
            listing[name]()


@with_blocks("console")
def test_shell_sessions(page):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in blocks(page, "console"):
        command, _, output = block.removeprefix("$ ").partition("\n")
        ran = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
            check=True,
        )
        assert "".join(ran.stdout.split()) == "".join(output.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_up_to_date(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "build")
    for path, text in import_module("reference").files().items():
        assert (ROOT / path).read_text("utf-8") == text, "run `make reference`"


@pytest.mark.parametrize("module", ["packs", "packs.dnd5e", "packs.nwod", "testing"])
def test_every_public_name_has_a_docstring(module, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "build")
    docstrings = import_module("docstrings")
    public = docstrings.exported(f"pyrules.{module}")
    assert [name for name, value in public.items() if not docstrings.about(name, value)] == []
