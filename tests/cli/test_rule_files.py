"""`pyrules new`, `pyrules check` and `pyrules play --pack FILE.py`."""

import json
import subprocess
import sys
import zipfile

import pytest

from tests.cli.helpers import get

RULE = 'from pyrules.packs import Rule\nrule = Rule("own", "dnd5e", name="Своё")\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    (tmp_path / "rules").mkdir()
    monkeypatch.chdir(tmp_path / "rules")
    return tmp_path / "rules"


@pytest.mark.parametrize("game", ["dnd5e", "nwod"])
@pytest.mark.parametrize("name", ["lucky_shot", "удача"])
def test_new_writes_a_rule_that_checks_and_a_test_that_passes(pyrules, here, game, name):
    assert pyrules("new", name, "--game", game).code == 0
    assert sorted(path.name for path in here.iterdir()) == sorted([f"{name}.py", f"test_{name}.py"])
    assert pyrules("check", f"{name}.py").out == f"{name}.py: the {game} rule {name} loads.\n"
    assert "1 passed" in subprocess.check_output([sys.executable, "-m", "pytest", "-q"], text=True)


@pytest.mark.parametrize("name", ["lucky shot", "../up", "class", "random", "high_ground", "core"])
def test_new_refuses_a_name_that_would_not_work(pyrules, here, name):
    ran = pyrules("new", name, "--game", "dnd5e")
    assert (ran.code, ran.err[:5], [*here.iterdir()]) == (2, "NAME:", [])


def test_new_overwrites_nothing(pyrules, here):
    (here / "test_own.py").write_text("mine")
    assert pyrules("new", "own", "--game", "dnd5e").code == 2
    assert [path.read_text() for path in here.iterdir()] == ["mine"]


def test_check_names_a_mistake_with_its_line(pyrules, here):
    (here / "own.py").write_text(f"{RULE}1 / 0\n", "utf-8")
    assert pyrules("check", "own.py") == (
        2,
        "",
        "own.py, line 3: ZeroDivisionError: division by zero\n",
    )


@pytest.mark.parametrize(("encoding", "code"), [("utf-8-sig", 0), ("cp1251", 2), ("utf-16", 2)])
def test_check_reads_a_file_as_notepad_saves_it(pyrules, here, encoding, code):
    (here / "own.py").write_text(RULE, encoding, newline="\r\n")
    ran = pyrules("check", "own.py")
    assert (ran.code, "Save it as UTF-8" in ran.err) == (code, bool(code))


def write_wheel(folder, module, source):
    file = folder / f"{module}-1.0-py3-none-any.whl"
    with zipfile.ZipFile(file, "w") as wheel:
        wheel.writestr(f"{module}.py", source)
        wheel.writestr(f"{module}-1.0.dist-info/METADATA", f"Name: {module}\nVersion: 1.0")
        entry = f"[pyrules.packs]\nown = {module}:rule"
        wheel.writestr(f"{module}-1.0.dist-info/entry_points.txt", entry)
    return file


def test_check_loads_a_wheel(pyrules, here):
    assert "the dnd5e rule own loads" in pyrules("check", write_wheel(here, "sound", RULE)).out
    for module, line in {"failing": "1 / 0", "torn": "def ("}.items():
        ran = pyrules("check", write_wheel(here, module, RULE + line))
        assert (ran.code, f"{module}.py, line 3: " in ran.err) == (2, True)


def test_check_refuses_what_is_no_rule(pyrules, here):
    (here / "notes.txt").write_text("")
    assert "there is no file" in pyrules("check", "gone.py").err
    assert "nor a .py file" in pyrules("check", "notes.txt").err


def test_play_serves_a_rule_as_it_is_on_disk_now(table, here):
    (here / "своё.py").write_text("")
    port = table("--pack", "своё.py")
    (here / "своё.py").write_text(RULE, "utf-8")
    [address] = json.loads(get(port, "/packs.json")[1])
    assert get(port, f"/{address}")[1].decode() == RULE
