"""Runs long jobs in a child process at low priority, so that a worker stays free for short requests.

The child runs this module too. Jobs and results are pickled, and go through its standard input and output.
"""

import gc
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE
from typing import Any, TypeVar, cast

import gevent
from gevent import socket
from gevent.lock import Semaphore
from gevent.subprocess import Popen
from werkzeug.exceptions import ServiceUnavailable

from tjueen.web.hardened.logs import BackgroundJobError, failure_fields, logger

T = TypeVar("T")
NICENESS = 10
GRACE_SECONDS = 1  # before a hang-up counts: a short job is cheaper to finish than its child is to replace
# The time ran out, the caller hung up, or the child died or could not start.
REASONS_TO_GIVE_UP = (TimeoutError, ConnectionAbortedError, OSError, EOFError, pickle.UnpicklingError)


class BackgroundProcess:
    """A child process that runs one job at a time.

    A job may wait `timeout` seconds for its turn, and then run for as long again. The child starts with the first job,
    and is replaced if it dies, runs out of time, or works for a caller who has hung up.
    """

    def __init__(self, timeout: int) -> None:
        self._timeout = timeout
        self._child_lock = Semaphore()
        self._child: Any = None

    def run(self, caller: socket.socket, places: Semaphore, job: Callable[..., T], *arguments: Any) -> T:
        """Return `job(*arguments)`, worked out in the child. Raise a 503 if the queue is full, or the job is given up.

        `caller` is the client's connection. `places` limits how many jobs of this kind may be waiting or running.
        """
        if places.locked():
            raise ServiceUnavailable
        try:
            with places, _interrupted_by_hang_up(caller), self._sole_use_of_child():
                result = self._run_in_child(job, arguments)
        except REASONS_TO_GIVE_UP as error:
            logger.warning("a long job was given up: %s", type(error).__name__)
            raise ServiceUnavailable from None
        if isinstance(result, BackgroundJobError):
            raise result
        return cast("T", result)

    @contextmanager
    def _sole_use_of_child(self) -> Iterator[None]:
        """Wait until the jobs ahead are done, and keep later ones waiting. Raise `TimeoutError` after too long."""
        if not self._child_lock.acquire(timeout=self._timeout):
            raise TimeoutError
        try:
            yield
        finally:
            self._child_lock.release()

    def _run_in_child(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """Send the job to the child, starting one if none is alive, and return its result or `BackgroundJobError`."""
        if self._child is None or self._child.poll() is not None:
            self._stop_child()
            command = [sys.executable, "-P", "-m", __name__, str(os.getpid())]
            env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
            self._child = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=env)
        try:
            with gevent.Timeout(self._timeout, TimeoutError):
                pickle.dump((job, arguments), self._child.stdin)
                self._child.stdin.flush()
                return pickle.load(self._child.stdout)
        except BaseException:
            self._stop_child()  # or the next caller could read this one's result
            raise

    def _stop_child(self) -> None:
        child = self._child
        self._child = None
        if child:
            child.kill()
            child.communicate()


@contextmanager
def _interrupted_by_hang_up(caller: socket.socket) -> Iterator[None]:
    """Raise `ConnectionAbortedError` inside the block if the caller closes its connection."""
    watcher = gevent.spawn_later(GRACE_SECONDS, _watch_for_hang_up, caller, gevent.getcurrent())
    try:
        yield
    finally:
        watcher.kill()


def _watch_for_hang_up(caller: socket.socket, handler: Any) -> None:
    """Raise an error in the `handler` greenlet if the caller closes its connection before it sends anything more."""
    with suppress(OSError):  # a broken connection is a hang-up too
        socket.wait_read(caller.fileno())
        if caller.recv(1, socket.MSG_PEEK):
            return
    handler.throw(ConnectionAbortedError)


def _serve_jobs(worker_pid: int) -> None:
    """Be the child: run each job from standard input, and write its result to standard output."""
    os.nice(NICENESS)
    # A signal to the whole group must not cut short a request in flight.
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.SIG_IGN)
    # This process ends with its worker: between jobs its input closes, and during one it checks on a CPU timer.
    signal.signal(signal.SIGVTALRM, lambda *_: None if os.getppid() == worker_pid else sys.exit())
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.1, 0.1)
    gc.set_threshold(20_000)  # collect garbage seldom: a batch builds many objects, but few cycles
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.dump(_run_job(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _run_job(job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        return job(*arguments)
    except Exception as error:
        return BackgroundJobError(failure_fields(error))  # for the worker to raise


if __name__ == "__main__":
    _serve_jobs(int(sys.argv[1]))
