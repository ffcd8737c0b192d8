"""Runs long jobs in a child process at low priority, so that a worker stays free for short requests.

The child runs this module too. Jobs and results are pickled, and go through its standard input and output.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, TypeVar, cast

import gevent
from werkzeug.exceptions import ServiceUnavailable

from tjueen.web.logs import BackgroundJobError, failure_fields, logger

T = TypeVar("T")

NICENESS = 10


def busy_error() -> ServiceUnavailable:
    """Return a 503 that asks the caller to try again in a second."""
    return ServiceUnavailable(retry_after=1)


class BackgroundProcess:
    """A child process that runs one job at a time.

    A job may wait `timeout` seconds for its turn, and then run for as long again. The child starts with the first job,
    and is replaced if it dies or runs out of time.
    """

    def __init__(self, timeout: int) -> None:
        self._timeout = timeout
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def make_queue(self, capacity: int) -> Callable[..., Any]:
        """Return a function that runs `job(*arguments)` in the child and returns the result.

        At most `capacity` of its calls may be running or waiting. Any more raise a 503 at once.
        """
        free_places = threading.Semaphore(capacity)

        def run(job: Callable[..., T], *arguments: Any) -> T:
            if not free_places.acquire(blocking=False):
                raise busy_error()
            try:
                return self._run_when_free(job, arguments)
            finally:
                free_places.release()

        return run

    def _run_when_free(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if not self._lock.acquire(timeout=self._timeout):
            raise busy_error()
        try:
            with gevent.Timeout(self._timeout, TimeoutError):
                result = self._run_in_child(job, arguments)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            logger.warning("a long job was given up: %s", type(error).__name__)
            raise busy_error() from None
        finally:
            self._lock.release()
        if isinstance(result, BackgroundJobError):
            raise result
        return cast("T", result)

    def _run_in_child(self, job: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        jobs, results = cast("IO[bytes]", self._child.stdin), cast("IO[bytes]", self._child.stdout)
        try:
            pickle.dump((job, arguments), jobs)
            jobs.flush()
            return pickle.load(results)
        except BaseException:
            self.close()  # or the next caller could read this one's result
            raise

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.kill()
            child.communicate()


def _run_next_job() -> Any:
    """Read a job from the worker and run it. An exception is returned, for the worker to raise."""
    job, arguments = pickle.load(sys.stdin.buffer)
    try:
        return job(*arguments)
    except Exception as error:
        return BackgroundJobError(failure_fields(error))


def _serve_jobs() -> None:
    os.nice(NICENESS)
    # A signal to the whole group must not cut short a request in flight. This process ends when its worker does.
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop_signal, signal.SIG_IGN)
    gc.set_threshold(20_000)  # collect garbage seldom: a batch builds many objects, but few cycles
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.dump(_run_next_job(), sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve_jobs()
