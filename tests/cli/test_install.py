import errno
import json
from pathlib import Path

import pytest

from tests.cli.helpers import built_module, in_folder

OLDER = {"module.json": b'{"id": "pyrules", "version": "0.0.1"}', "dropped.mjs": b"//"}


def put(folder, files):
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


@pytest.fixture
def modules(tmp_path):
    folder = tmp_path / "Данные Foundry" / "Data" / "modules"
    folder.mkdir(parents=True)
    return folder


@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "AppData/Local/FoundryVTT"),
        ("darwin", "Library/Application Support/FoundryVTT"),
        ("linux", ".local/share/FoundryVTT"),
        ("linux", "FoundryVTT"),
    ],
)
def test_finds_the_usual_folder(pyrules, home, monkeypatch, platform, place):
    monkeypatch.setattr("sys.platform", platform)
    (home / place / "Data").mkdir(parents=True)
    assert pyrules("install").code == 0
    assert in_folder(home / place / "Data/modules/pyrules") == built_module()


@pytest.mark.parametrize(
    ("platform", "variable", "within"),
    [
        ("win32", "LOCALAPPDATA", "FoundryVTT"),
        ("linux", "XDG_DATA_HOME", "FoundryVTT"),
        ("darwin", "FOUNDRY_VTT_DATA_PATH", ""),
    ],
)
def test_follows_the_environment(pyrules, tmp_path, monkeypatch, platform, variable, within):
    monkeypatch.setattr("sys.platform", platform)
    monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / within / "Data").mkdir(parents=True)
    assert str(tmp_path / within / "Data/modules/pyrules") in pyrules("install").out


def test_follows_foundrys_own_options_to_a_moved_folder(pyrules, home, modules, monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    usual = home / ".local/share/FoundryVTT"
    options = json.dumps({"dataPath": str(modules.parent.parent)}, ensure_ascii=False)
    put(usual / "Config", {"options.json": options.encode()})
    (usual / "Data").mkdir()
    assert str(modules / "pyrules") in pyrules("install").out


def test_says_where_it_looked(pyrules, home):
    ran = pyrules("install")
    assert (ran.code, str(home) in ran.err, "--data" in ran.err) == (2, True, True)
    assert list(home.iterdir()) == []


@pytest.mark.parametrize("up", [0, 1, 2])
def test_takes_the_user_data_folder_or_one_inside_it(pyrules, modules, up):
    ran = pyrules("install", "--data", [modules, *modules.parents][up])
    assert (modules / "pyrules/module.json").is_file()
    assert "Check the path" not in ran.out


def test_warns_of_a_folder_that_foundry_has_never_used(pyrules, tmp_path):
    assert "Check the path" in pyrules("install", "--data", tmp_path / "typo").out


def test_replaces_an_older_copy_and_leaves_its_neighbours(pyrules, modules):
    put(modules / "pyrules", OLDER)
    put(modules / "other", {"module.json": b"{}"})
    assert pyrules("install", "--data", modules).code == 0
    assert in_folder(modules / "pyrules") == built_module()
    assert sorted(path.name for path in modules.iterdir()) == ["other", "pyrules"]


def test_replaces_a_link_and_not_what_it_points_to(pyrules, modules, tmp_path):
    put(tmp_path / "linked", OLDER)
    (modules / "pyrules").symlink_to(tmp_path / "linked")
    assert pyrules("install", "--data", modules).code == 0
    assert in_folder(modules / "pyrules") == built_module()
    assert in_folder(tmp_path / "linked") == OLDER


@pytest.mark.parametrize(
    "files", [{"notes.txt": b"mine"}, {"module.json": b'{"id": "other"}'}, OLDER | {".git": b""}]
)
def test_leaves_a_folder_that_is_not_an_installed_copy(pyrules, modules, files):
    put(modules / "pyrules", files)
    ran = pyrules("install", "--data", modules)
    assert (ran.code, "left as it is" in ran.err) == (2, True)
    assert in_folder(modules / "pyrules") == files


@pytest.mark.parametrize(
    ("step", "name"), [("write_bytes", "module.json"), ("rename", "pyrules"), ("rename", "new")]
)
def test_a_failure_at_any_step_keeps_the_older_copy(pyrules, modules, monkeypatch, step, name):
    put(modules / "pyrules", OLDER)
    working = getattr(Path, step)

    def failing(path, argument):
        if path.name == name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return working(path, argument)

    monkeypatch.setattr(Path, step, failing)
    assert pyrules("install", "--data", modules) == (2, "", "No space left on device\n")
    assert in_folder(modules) == {f"pyrules/{name}": body for name, body in OLDER.items()}
