"""Serves the bundle and the chosen rule packs on loopback, and nothing else."""

import contextlib
import json
import socketserver
import sys
import zlib
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

PAGE = "/table/index.html"

# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".map": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".py": "text/plain; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


class TableServer(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64
    # On Windows this option would let two tables share a port instead of reporting it.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, bundle: Path, packs: dict[str, Path]) -> None:
        super().__init__(("127.0.0.1", port), _Request)
        self.address = f"http://127.0.0.1:{self.server_address[1]}/"
        self._bundle = bundle
        self._packs = {f"packs/{name}": file for name, file in packs.items()}

    def content(self, name: str) -> bytes | None:
        if name == "packs.json":
            return json.dumps([quote(pack) for pack in self._packs]).encode()
        with contextlib.suppress(OSError, ValueError):
            if name in self._packs:
                return self._packs[name].read_bytes()
            # Checked before touching the disk, where Windows would follow a drive or a share.
            if name.startswith("/") or "\\" in name or ":" in name:
                return None
            file = (self._bundle / name).resolve()
            if file.is_relative_to(self._bundle):
                return file.read_bytes()
        return None


class _Request(BaseHTTPRequestHandler):
    server: TableServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        path, mark, query = self.path.partition("?")
        if path in ("/", "/index.html", "/table", "/table/"):
            self._answer(HTTPStatus.FOUND, {"Location": PAGE + mark + query})
        elif (body := self.server.content(unquote(path).removeprefix("/"))) is None:
            self._answer(HTTPStatus.NOT_FOUND, {})
        else:
            self._send_file(PurePosixPath(path).suffix, body)

    def do_HEAD(self) -> None:
        self.do_GET()

    def log_message(self, *_: object) -> None:
        """Log nothing, since a line for every file would bury the address."""

    def _send_file(self, suffix: str, body: bytes) -> None:
        headers = {
            "Content-Type": TYPES.get(suffix, "application/octet-stream"),
            "Cache-Control": "no-cache",
            "ETag": f'"{len(body):x}-{zlib.crc32(body):x}"',
        }
        unchanged = self.headers["If-None-Match"] == headers["ETag"]
        self._answer(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK, headers, body)

    def _answer(self, status: HTTPStatus, headers: dict[str, str], body: bytes = b"") -> None:
        self.send_response(status)
        for name, value in (headers | {"Content-Length": str(len(body))}).items():
            self.send_header(name, value)
        self.end_headers()
        if status is HTTPStatus.OK and self.command == "GET":
            self.wfile.write(body)
