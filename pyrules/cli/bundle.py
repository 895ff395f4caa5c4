"""`pyrules bundle`: the Foundry module as a zip, ready to publish."""

import json
import re
import tempfile
import zipfile
from pathlib import Path
from urllib.parse import quote

from pyrules.cli.built import is_our_manifest, module_files
from pyrules.cli.errors import CommandError


def bundle(file: Path, base_url: str | None) -> None:
    if file.suffix.lower() != ".zip" or file.is_dir():
        raise CommandError(f"{file}: must be a file name that ends in .zip")
    files = module_files()
    manifest = file.with_name("module.json")
    if base_url is not None:
        files["module.json"] = _published(files["module.json"], base_url, file.name)
        if manifest.exists() and not is_our_manifest(manifest):
            raise CommandError(f"{manifest} belongs to something else. Choose another folder.")

    _write_zip(file, files)
    print(f"Wrote {file}")
    if base_url is not None:
        manifest.write_bytes(files["module.json"])
        print(f"Wrote {manifest}\nPublish both at {base_url}")


def _published(manifest: bytes, base_url: str, zip_name: str) -> bytes:
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", base_url, re.IGNORECASE):
        raise CommandError("--base-url: must be the http:// or https:// address of a folder")
    base = base_url.rstrip("/")
    addresses = {"manifest": f"{base}/module.json", "download": f"{base}/{quote(zip_name)}"}
    return json.dumps(json.loads(manifest) | addresses, ensure_ascii=False, indent=2).encode()


def _write_zip(file: Path, files: dict[str, bytes]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        draft = Path(scratch, file.name)
        with zipfile.ZipFile(draft, "w") as archive:
            for name, content in files.items():
                entry = zipfile.ZipInfo(name)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        draft.replace(file)
