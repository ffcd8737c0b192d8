"""The gunicorn worker: gevent, since idle or stalled connections would tie up a sync or threaded one."""

import gc
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from time import monotonic
from typing import Any

import gevent
from gevent import socket
from gunicorn.http import errors
from gunicorn.workers.ggevent import GeventWorker

from tjueen.answers.shape import encode
from tjueen.web.observed import new_request_id
from tjueen.web.problems import http_problem
from tjueen.wording.language import translator

TOO_LONG = {errors.LimitRequestLine: 414, errors.LimitRequestHeaders: 431}
MAX_HEAD = 24 * 1024  # gunicorn alone would keep 800 kB of headers for each connection
MAX_READ = 16 * 1024  # and read a megabyte ahead, even of a body that is refused
# A broken connection leaves its buffers in a cycle, and the collector goes by objects and not by their size.
CLOSED_BEFORE_COLLECTING = 50


class Peer(socket.socket):
    """A connection that knows whether it is idle, sending a request's head, or being answered."""

    request: Any = None
    head = 0

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        if self.request:
            return super().recv(min(size, MAX_READ), flags)
        if self.head >= MAX_HEAD:
            raise errors.LimitRequestHeaders("the headers are too long")
        data = super().recv(min(size, MAX_HEAD - self.head), flags)
        self.head += len(data)
        return data


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, age: int, ppid: int, sockets: Any, app: Any, timeout: float, cfg: Any, log: Any) -> None:
        # The heartbeat is an empty file, and the master would end if its folder had been cleaned away.
        Path(cfg.worker_tmp_dir).mkdir(parents=True, exist_ok=True)
        super().__init__(age, ppid, sockets, app, timeout, cfg, log)
        self._patience = app.settings.body_seconds
        self._peers: set[Peer] = set()
        self._closed = 0
        self._quitting = False

    def notify(self) -> None:
        """The heartbeat. While the worker stops, idle connections are closed so that it need not wait for them."""
        super().notify()
        if self._closed >= CLOSED_BEFORE_COLLECTING:
            self._closed = 0
            gc.collect()
        for peer in self._peers if not self.alive else ():
            if not peer.request and not peer.head:
                with suppress(OSError):
                    peer.shutdown(socket.SHUT_RD)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl+C comes from both the terminal and the master, and a second exit would break into the first."""
        if not self._quitting:
            self._quitting = True
            super().handle_quit(sig, frame)

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        peer = Peer(client.family, client.type, fileno=client.detach())
        self._peers.add(peer)
        try:
            super().handle(listener, peer, addr)
        finally:
            self._peers.remove(peer)
            self._closed += 1

    def handle_request(self, listener_name: Any, req: Any, sock: Peer, addr: Any) -> None:
        sock.request, sock.head = req, 0
        sock.settimeout(self._patience)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None  # gunicorn's sign to close the connection
        except StopIteration:
            self._drain(req)
            raise
        if not self._drain(req):
            raise StopIteration
        sock.request = None
        sock.settimeout(None)
        # Take turns, or one busy connection would keep the worker to itself.
        gevent.sleep(0)

    def _drain(self, req: Any) -> bool:
        """Closing on an unread body resets the connection, and the caller would never see the refusal."""
        deadline = monotonic() + self._patience
        with suppress(OSError, errors.ParseException):
            while not req.body.failed and monotonic() < deadline:
                if not req.body.read(8192):
                    return True
        return False

    def handle_error(self, req: Any, client: socket.socket, addr: Any, exc: BaseException) -> None:
        """Where gunicorn would answer in HTML, and log the offending bytes."""
        if not isinstance(exc, Exception):  # the worker is stopping
            return
        logged = {"request_id": new_request_id()}
        if type(exc).__module__ == errors.__name__:
            status = TOO_LONG.get(type(exc), 400)
            self.log.warning("unreadable HTTP request: %s", type(exc).__name__, extra=logged)
        else:
            status = 500
            self.log.error("request failed", exc_info=exc, extra=logged)
        body = encode(http_problem(translator("en"), status))
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"X-Request-Id: {logged['request_id']}\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        with suppress(OSError):
            client.settimeout(self._patience)
            client.sendall(head.encode() + body)
