"""The manual's examples run, and its links lead somewhere. The browser's tests run its macro."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])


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
    listing = {"__name__": page.stem}
    exec("\n".join(blocks(page, "python")), listing)
    tests = [value for name, value in listing.items() if name.startswith("test_")]
    assert tests
    for test in tests:
        test()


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


def test_the_names_promised_to_packs_are_those_that_are_exported():
    page = (ROOT / "docs/rule-packs.md").read_text("utf-8")
    rows = re.findall(r"^\| `(pyrules\.[\w.]+)` \| (.+) \|$", page, re.MULTILINE)
    assert rows
    for module, names in rows:
        assert set(re.findall(r"`(\w+)`", names)) == set(import_module(module).__all__)
