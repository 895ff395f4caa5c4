import json
import subprocess
import sys

import pytest

THREE_DIAGONALS = '{\r\n"path": [[0, 0], [3, 3]]}\r\n'


def shell(*arguments, stdin, **options):
    command = [sys.executable, "-m", "pyrules", "call", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, check=False, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_reads_a_file_as_any_editor_saves_it(pyrules, tmp_path, encoding):
    file = tmp_path / "путь героя.json"
    file.write_bytes(THREE_DIAGONALS.encode(encoding))
    ran = pyrules("call", "grid.measure", file)
    assert (ran.code, json.loads(ran.out)["distance"], ran.err) == (0, 20, "")


@pytest.mark.parametrize("file", [[], ["-"]])
def test_reads_standard_input(file):
    ran = shell("grid.measure", *file, stdin=THREE_DIAGONALS.encode("utf-16"))
    assert (ran.returncode, json.loads(ran.stdout)["distance"]) == (0, 20)


def test_answers_in_utf_8_whatever_the_console():
    names = ["Воин", "Орк", "Плут"]
    tokens = [{"id": name, "x": x, "y": 0, "side": str(x % 2)} for x, name in enumerate(names)]
    params = json.dumps({"scene": {"tokens": tokens}, "attacker": "Воин", "target": "Орк"})
    ran = shell("dnd5e.flanking", stdin=params.encode(), env={"PYTHONIOENCODING": "cp1252"})
    assert [set(pair) for pair in json.loads(ran.stdout)["pairs"]] == [{"Воин", "Плут"}]


@pytest.mark.parametrize(
    ("op", "params", "message"),
    [
        ("grid.teleport", "{}", "op: there is no call named grid.teleport"),
        ("grid.measure", "{}", "path: is required"),
        ("grid.measure", '{"path": [[0, 0], [NaN, 1]]}', "path.1.0: must be a finite number"),
        ("grid.measure", '{"path": [', "params: is not complete JSON (line 1, column 11)"),
        ("grid.measure", "", "params: is not complete JSON (line 1, column 1)"),
    ],
)
def test_bad_input_is_a_message_and_exit_2(op, params, message):
    ran = shell(op, stdin=params, text=True)
    assert (ran.returncode, ran.stdout, ran.stderr) == (2, "", f"{message}\n")


def test_names_a_file_that_is_not_there(pyrules, tmp_path):
    ran = pyrules("call", "grid.measure", tmp_path / "gone.json")
    assert (ran.code, ran.err) == (2, f"{tmp_path / 'gone.json'}: No such file or directory\n")


def test_refuses_a_file_over_the_limit(pyrules, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(101 * 2**20)
    assert pyrules("call", "grid.measure", file.name).err == "params: is larger than 100 MB\n"
