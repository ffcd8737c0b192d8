"""Starting gunicorn."""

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

from tjueen.web import logs
from tjueen.web.metrics import LOST_LINES, Counts
from tjueen.web.settings import Settings

MAX_CONNECTIONS = 1000
OTHER_FILES = 48


class JsonLogger(Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        atexit.register(logs.outlet.finish)
        logging.config.dictConfig(logs.configuration(cfg.loglevel))
        # An empty configuration lets go of the handlers. Left to Python's teardown, that takes a lock of
        # gevent's after gevent is gone, and the log ends in a traceback.
        atexit.register(logging.config.dictConfig, {"version": 1, "disable_existing_loggers": False})


def connections_allowed() -> int:
    """Each may have a static file open too. The limit on open files is raised to fit, as far as it may be."""
    soft, hard = (
        float("inf") if one == resource.RLIM_INFINITY else one for one in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    files = int(min(2 * MAX_CONNECTIONS + OTHER_FILES, hard))
    if files > soft:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    return max(1, (files - OTHER_FILES) // 2)


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, settings: Settings, scratch: str, when_ready: Callable[[], None] = lambda: None) -> None:
        self.settings, self.when_ready, self.scratch = settings, when_ready, scratch
        # A row for the master, and more than one a worker, since old and new overlap on SIGHUP.
        self.counts = Counts(rows=2 * settings.workers + 8)
        logs.outlet.on_loss = partial(self.counts.add, LOST_LINES)
        super().__init__()

    def load_config(self) -> None:
        settings = self.settings
        host = f"[{settings.host.strip('[]')}]" if ":" in settings.host else settings.host
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": "tjueen.web.worker.Worker",
            "worker_tmp_dir": self.scratch,
            "worker_connections": connections_allowed(),
            "pre_fork": self._pick_row,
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

    def _pick_row(self, arbiter: Any, worker: Any) -> None:
        taken = {other.row for other in arbiter.WORKERS.values()}
        worker.row = min(set(range(1, self.counts.rows)) - taken, default=0)

    def load(self) -> WSGIApplication:
        # Imported in the worker, after gevent has patched it.
        from tjueen.web.app import create_app
        from tjueen.web.jobs import Jobs

        app = create_app(self.settings, Jobs(self.settings.job_seconds), self.counts)
        gc.freeze()  # all that is loaded stays, so the collector need not walk it again
        gc.set_threshold(20_000)  # requests leave few cycles, which the default keeps looking for
        return app
