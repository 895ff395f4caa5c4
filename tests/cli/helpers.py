import contextlib
import http.client
import zipfile

from pyrules.cli.built import bundle_folder


def get(port, path, method="GET", headers=None):
    """The response and its body, for a path sent exactly as written."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


def in_zip(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def in_folder(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def built_module():
    return in_zip(bundle_folder().with_suffix(".zip"))
