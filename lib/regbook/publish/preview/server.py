"""Serving the preview on loopback, and telling open pages when to reload or show an error."""

import asyncio
import json
import logging
import threading
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler, StaticFileHandler
from tornado.websocket import WebSocketHandler

from regbook.publish.messages.problems import BookError, Problem

# Any other name in a request is a web page reaching for this server through DNS.
_LOOPBACK_NAMES = r"(localhost|127\.0\.0\.1)"
_CLIENT = Path(__file__).with_name("client.js")
_WAITING_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>Preview</title>'
    '<link rel="icon" href="data:,"><body><p>{}</p>'
)


class Server:
    def __init__(self, site: Path, port: int) -> None:
        self.site = site
        self.version = 0  # of the last good site
        self.errors = ""
        self.readers: set[WebSocketHandler] = set()
        try:
            self._sockets = bind_sockets(port, "127.0.0.1")
        except OSError as error:
            raise BookError.at(
                "", f"port {port} cannot be used ({error.strerror}); choose another with --port"
            ) from error
        self.address = f"http://127.0.0.1:{self._sockets[0].getsockname()[1]}/"
        self._loop = asyncio.SelectorEventLoop()
        self._loop.call_soon(self._listen)
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def announce(self, problems: list[Problem]) -> None:
        self._loop.call_soon_threadsafe(
            self._announce, "\n\n".join(str(p) for p in problems if p.fatal)
        )

    @property
    def state(self) -> str:
        return json.dumps({"version": self.version, "errors": self.errors})

    def _announce(self, errors: str) -> None:
        self.errors = errors
        self.version += not errors
        for reader in self.readers:
            reader.write_message(self.state)

    def _listen(self) -> None:
        logging.getLogger("tornado.access").disabled = True
        application = Application()
        routes: list[Any] = [
            (r"/_preview/socket", _Reader, {"server": self}),
            (r"/_preview/(client\.js)", _File, {"path": _CLIENT.parent}),
            (r"/(|.*\.html)", _Page, {"server": self}),
            (r"/(.*)", _File, {"path": self.site}),
        ]
        application.add_handlers(_LOOPBACK_NAMES, routes)
        HTTPServer(application).add_sockets(self._sockets)


class _File(StaticFileHandler):
    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")

    def compute_etag(self) -> None:
        """Tornado would remember a file's first hash for good; the modified time serves instead."""


class _Page(RequestHandler):
    def initialize(self, server: Server) -> None:
        self._server = server

    def get(self, name: str) -> None:
        server = self._server
        file = (server.site / (name or "index.html")).resolve()
        if file.is_relative_to(server.site) and file.is_file():
            page = file.read_text(encoding="utf-8")
        else:
            self.set_status(404 if server.version else 503)
            page = _WAITING_PAGE.format("There is no such page." if server.version else "Building…")
        self.set_header("Cache-Control", "no-store")
        self.write(
            f'{page}<script src="/_preview/client.js" data-version="{server.version}"></script>'
        )


class _Reader(WebSocketHandler):
    def initialize(self, server: Server) -> None:
        self._server = server

    def open(self, *args: str, **kwargs: str) -> None:
        self._server.readers.add(self)
        self.write_message(self._server.state)

    def on_close(self) -> None:
        self._server.readers.discard(self)
