import json
from importlib.metadata import version

import pytest

from pyrules.cli.built import bundle_folder
from tests.cli.helpers import built_module, in_zip

HOME = "https://example.org/someone/fork"
TAG = f"v{version('pyrules')}"


def test_the_manifest_names_this_release_and_follows_the_latest(build, tmp_path):
    build("release").gather(bundle_folder().parent, tmp_path, f"{HOME}/", TAG)
    published = (tmp_path / "files/module.json").read_bytes()
    manifest = json.loads(published)
    assert manifest["manifest"] == f"{HOME}/releases/latest/download/module.json"
    assert manifest["download"] == f"{HOME}/releases/download/{TAG}/pyrules.zip"
    assert in_zip(tmp_path / "files/pyrules.zip") == built_module() | {"module.json": published}
    assert (tmp_path / "site/index.html").is_file()


def test_a_tag_that_is_not_the_version_releases_nothing(build, tmp_path):
    with pytest.raises(SystemExit, match=r"The tag is v99\.0"):
        build("release").gather(bundle_folder().parent, tmp_path / "out", HOME, "v99.0")
    assert not (tmp_path / "out").exists()
