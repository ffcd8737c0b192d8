"""Configures and starts gunicorn, for `tjueen serve`."""

import atexit
import gc
import logging.config
import resource
from collections.abc import Callable
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger

from tjueen.web.hardened.log_writer import log_writer
from tjueen.web.hardened.logs import log_request, logging_config
from tjueen.web.metrics import LOST_LINES_COLUMN, Counts
from tjueen.web.settings import MAX_HEAD_BYTES, Settings

MASTER_ROW = 0  # of the metrics' counters
MAX_CONNECTIONS = 1000
OTHER_FILES = 48  # open files that a worker needs besides its connections
FILES_PER_CONNECTION = 2  # its socket, and perhaps a static file


class JsonLogger(Logger):  # type: ignore[misc]
    """Makes gunicorn log in JSON, through our log writer."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        atexit.register(log_writer.flush)
        logging.config.dictConfig(logging_config(cfg.loglevel))
        # Drop the handlers at exit, with an empty configuration. Python's own teardown would do it too late:
        # it would take one of gevent's locks after gevent is gone, and end the log with a traceback.
        atexit.register(logging.config.dictConfig, {"version": 1, "disable_existing_loggers": False})


def _raise_open_file_limit(wanted: int) -> int:
    """Raise the limit on open files towards `wanted`, and return how many of those the system allows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and allowed > soft:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


class Server(BaseApplication):  # type: ignore[misc]
    """The gunicorn application. `run()` serves until a signal stops it."""

    def __init__(self, settings: Settings, temp_dir: str, when_ready: Callable[[], None] = lambda: None) -> None:
        self.settings = settings
        self.when_ready = when_ready
        self.temp_dir = temp_dir
        # The master needs a row too, and on SIGHUP the old and the new workers run side by side.
        self.counts = Counts(rows=2 * settings.workers + 8)
        log_writer.on_loss = partial(self.counts.add, LOST_LINES_COLUMN)
        super().__init__()

    def load_config(self) -> None:
        settings = self.settings
        host = f"[{settings.host.strip('[]')}]" if ":" in settings.host else settings.host
        files = _raise_open_file_limit(FILES_PER_CONNECTION * MAX_CONNECTIONS + OTHER_FILES)
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": "tjueen.web.hardened.worker.Worker",
            "worker_tmp_dir": self.temp_dir,
            "worker_connections": max(1, (files - OTHER_FILES) // FILES_PER_CONNECTION),
            "limit_request_field_size": MAX_HEAD_BYTES,
            "pre_fork": self._assign_metrics_row,
            "post_fork": lambda _, worker: setattr(self.counts, "row", worker.row),
            "keepalive": settings.idle_seconds,
            "graceful_timeout": settings.shutdown_seconds,
            "logger_class": JsonLogger,
            "loglevel": settings.log_level,
            "when_ready": lambda _: self.when_ready(),
            "control_socket_disable": True,
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def _assign_metrics_row(self, arbiter: Any, worker: Any) -> None:
        """Give a new worker the first row of `counts` that no live worker has, or the master's if all are taken."""
        taken = {other.row for other in arbiter.WORKERS.values()}
        worker.row = min(set(range(MASTER_ROW + 1, self.counts.rows)) - taken, default=MASTER_ROW)

    def load(self) -> WSGIApplication:
        # Imported in the worker, after gevent has patched it.
        from tjueen.web.app import build_app, spec_as_json
        from tjueen.web.hardened.byte_budget import budget_responses
        from tjueen.web.hardened.posts import Dispatcher

        app = build_app(Dispatcher(self.settings), self.counts, log_request)
        budget_responses(app)
        spec_as_json()  # now, so that no request waits for it
        gc.freeze()  # what is loaded by now is never freed, so the garbage collector can skip it
        gc.set_threshold(20_000)  # collect garbage seldom: requests leave few cycles
        return app
