"""Writes the lines of the service's own log to standard error, without ever making a request wait."""

import os
import select
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from gevent.monkey import get_original

MAX_WAITING = 5000  # lines
PAUSE_SECONDS = 0.05  # between writes: waking for every line would cost more than the line
FLUSH_SECONDS = 1.0

# The writer needs a real thread. In one of gevent's, a blocked write would stop the whole worker.
_start_thread = get_original("_thread", "start_new_thread")
_sleep = get_original("time", "sleep")


class LogWriter:
    """A queue of lines that a thread writes out.

    If the log's reader stalls or the disk fills, lines are dropped, and `on_loss` is told how many.
    """

    def __init__(self) -> None:
        self.on_loss: Callable[[int], None] = lambda _: None
        self._lines: deque[bytes] = deque()
        self._pid: int | None = None

    def put(self, line: bytes) -> None:
        """Queue a line, or drop it if the queue is full. The first line in each process starts its thread."""
        if self._pid != os.getpid():  # a forked worker inherits its master's lines, but not its thread
            self._pid = os.getpid()
            self._lines = deque()
            _start_thread(self._write_forever, ())
        if len(self._lines) < MAX_WAITING:
            self._lines.append(line + b"\n")
        else:
            self.on_loss(1)

    def flush(self) -> None:
        """Wait until the queued lines are written, but no longer than `FLUSH_SECONDS`."""
        for _ in range(int(FLUSH_SECONDS / PAUSE_SECONDS)):
            if self._lines and self._pid == os.getpid():
                _sleep(PAUSE_SECONDS)

    def _write_forever(self) -> None:
        while True:
            while self._lines:
                self._write_batch()
            _sleep(PAUSE_SECONDS)

    def _write_batch(self) -> None:
        """Write as many of the oldest lines as fit in one write, and take them off the queue even if that fails."""
        # A pipe never mixes a write of up to PIPE_BUF bytes with another worker's.
        unwritten = self._lines[0]
        count = 1
        while count < len(self._lines) and len(unwritten) + len(self._lines[count]) <= select.PIPE_BUF:
            unwritten += self._lines[count]
            count += 1
        with suppress(OSError):
            while unwritten and sys.__stderr__:
                written = os.write(sys.__stderr__.fileno(), unwritten)
                unwritten = unwritten[written:]
        if unwritten:
            self.on_loss(unwritten.count(b"\n"))
        for _ in range(count):
            self._lines.popleft()


log_writer = LogWriter()
