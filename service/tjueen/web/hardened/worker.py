"""The gunicorn worker, with limits on the time and memory that one connection can take.

It uses gevent, since idle or stalled connections would tie up a sync or threaded worker.
"""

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
from werkzeug.http import http_date

from tjueen.answers.shape import encode
from tjueen.web.monitoring import new_request_id
from tjueen.web.problems import http_problem
from tjueen.web.settings import MAX_HEAD_BYTES
from tjueen.wording.language import translator

# gunicorn's errors that are not a plain 400.
STATUS_BY_ERROR = {
    errors.LimitRequestLine: 414,
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.UnsupportedTransferCoding: 501,
}
HEAD_METHOD = b"HEAD "  # how a request starts if its answer must have no body
MAX_READ_BYTES = 16 * 1024  # gunicorn alone would read a megabyte ahead, even of a body that is refused
# A broken connection leaves large buffers in a reference cycle. The garbage collector counts objects and not bytes,
# so left to itself it would free them too late.
CLOSED_CONNECTIONS_PER_GC = 50


class ClientSocket(socket.socket):
    """A client's connection, which limits the size of a request's head: its request line and headers."""

    request: Any = None  # the one that is being answered
    head_bytes = 0  # how much of the next request's head has arrived
    head_start = b""  # its first bytes, since gunicorn tells nothing of a request that it cannot read

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        """Read a piece of the body if a request is being answered, or else of the next head, up to its limit."""
        if self.request:
            return super().recv(min(size, MAX_READ_BYTES), flags)
        if self.head_bytes >= MAX_HEAD_BYTES:
            raise errors.LimitRequestHeaders("the headers are too long")
        data = super().recv(min(size, MAX_HEAD_BYTES - self.head_bytes), flags)
        self.head_start = (self.head_start + data)[: len(HEAD_METHOD)]
        self.head_bytes += len(data)
        return data


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, age: int, ppid: int, sockets: Any, app: Any, timeout: float, cfg: Any, log: Any) -> None:
        # The heartbeat is an empty file, and the master would end if its folder had been cleaned away.
        Path(cfg.worker_tmp_dir).mkdir(parents=True, exist_ok=True)
        super().__init__(age, ppid, sockets, app, timeout, cfg, log)
        self._socket_timeout = app.settings.body_seconds
        self._connections: set[ClientSocket] = set()
        self._closed_since_gc = 0
        self._quitting = False

    def notify(self) -> None:
        """Send gunicorn's heartbeat, and use its regular call to tidy up."""
        super().notify()
        if self._closed_since_gc >= CLOSED_CONNECTIONS_PER_GC:
            self._closed_since_gc = 0
            gc.collect()
        if not self.alive:
            self._close_idle_connections()

    def _close_idle_connections(self) -> None:
        """Close the connections that are between requests, so that a stopping worker need not wait for them."""
        for connection in self._connections:
            if not connection.request and not connection.head_bytes:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RD)

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Quit on the first signal only.

        Ctrl+C comes from both the terminal and the master, and a second exit would interrupt the first.
        """
        if not self._quitting:
            self._quitting = True
            super().handle_quit(sig, frame)

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        """Serve one connection as a `ClientSocket`, and keep it among the open ones meanwhile."""
        connection = ClientSocket(client.family, client.type, fileno=client.detach())
        self._connections.add(connection)
        try:
            super().handle(listener, connection, addr)
        finally:
            self._connections.remove(connection)
            self._closed_since_gc += 1

    def handle_request(self, listener_name: Any, req: Any, sock: ClientSocket, addr: Any) -> None:
        """Answer one request within the socket's timeout, and make the connection ready for the next.

        To gunicorn, `StopIteration` means that the connection is to be closed.
        """
        sock.request = req
        sock.head_bytes = 0
        req.body.reader.limit_trailer_section = MAX_HEAD_BYTES  # the headers that may follow a chunked body
        sock.settimeout(self._socket_timeout)
        try:
            super().handle_request(listener_name, req, sock, addr)
        except TimeoutError:
            raise StopIteration from None
        except StopIteration:
            self._discard_body(req)
            raise
        if not self._discard_body(req):
            raise StopIteration
        sock.request = None
        sock.head_start = b""
        sock.settimeout(None)
        # Take turns, or one busy connection would keep the worker to itself.
        gevent.sleep(0)

    def _discard_body(self, req: Any) -> bool:
        """Read and drop the rest of the request's body, and return whether its end came in time.

        Closing on an unread body would reset the connection, and the caller would never see the refusal.
        """
        deadline = monotonic() + self._socket_timeout
        with suppress(OSError, errors.ParseException):
            while not req.body.failed and monotonic() < deadline:
                if not req.body.read(8192):
                    return True
        return False

    def handle_error(self, req: Any, client: ClientSocket, addr: Any, exc: BaseException) -> None:
        """Answer an error outside Flask with problem+json. gunicorn would send HTML, and log the caller's bytes."""
        if not isinstance(exc, Exception):  # the worker is stopping
            return
        log_fields = {"request_id": new_request_id()}
        is_bad_http = type(exc).__module__ == errors.__name__  # gunicorn's HTTP errors share no base class
        if is_bad_http:
            status = STATUS_BY_ERROR.get(type(exc), 400)
            self.log.warning("unreadable HTTP request: %s", type(exc).__name__, extra=log_fields)
        else:
            status = 500
            self.log.error("request failed", exc_info=exc, extra=log_fields)
        body = encode(http_problem(translator("en"), status))
        head = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
            f"Date: {http_date()}\r\nX-Request-Id: {log_fields['request_id']}\r\n"
            f"Content-Type: application/problem+json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        if client.head_start == HEAD_METHOD:
            body = b""
        with suppress(OSError):
            client.settimeout(self._socket_timeout)
            client.sendall(head.encode() + body)
