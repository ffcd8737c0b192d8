"""Counts requests across all the workers, for Prometheus to read at /metrics.

Labels come from the list of routes and from the status, never from the caller.
"""

import mmap
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from itertools import accumulate, product

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.utils import floatToGoString

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, float("inf"))
COLUMNS = 2048
BYTES_PER_FLOAT = 8
NO_FILE = -1
LOST_LINES_COLUMN = 0  # the one column that belongs to no route


class Counts:
    """A matrix of counters in memory that the master and its workers share. A full disk cannot affect it.

    Each process adds to its own `row`, and so needs no lock. A new worker takes over the row of a dead one.
    """

    def __init__(self, rows: int = 1) -> None:
        self.rows = rows
        self.row = 0
        shared_memory = mmap.mmap(NO_FILE, rows * COLUMNS * BYTES_PER_FLOAT)
        self._cells = memoryview(shared_memory).cast("d")

    def add(self, column: int, amount: float = 1) -> None:
        self._cells[self.row * COLUMNS + column] += amount

    def total(self, column: int) -> float:
        """Return a counter's sum over all the processes."""
        return sum(self._cells[column::COLUMNS])


class Metrics:
    """Gives each metric a column of `Counts`, and reads the totals back as a Prometheus collector."""

    def __init__(self, counts: Counts, routes: Iterable[str]) -> None:
        self._counts = counts
        self.routes = {*routes, "other"}
        # Each route has a column for each status, one for each bucket of duration, and one for its total seconds.
        keys = product(sorted(self.routes), [*map(int, HTTPStatus), *BUCKETS, "seconds"])
        self._columns = {key: column for column, key in enumerate(keys, LOST_LINES_COLUMN + 1)}
        if len(self._columns) >= COLUMNS:
            raise ValueError("there are too many routes for the metrics: raise COLUMNS")

    def count_request(self, route: str, status: int, seconds: float) -> None:
        bucket = BUCKETS[bisect_left(BUCKETS, seconds)]
        self._counts.add(self._columns[route, status])
        self._counts.add(self._columns[route, bucket])
        self._counts.add(self._columns[route, "seconds"], seconds)

    def collect(self) -> Iterator[Metric]:
        """Yield the requests by route and status, their durations by route, and the lost log lines."""
        totals = {key: self._counts.total(column) for key, column in self._columns.items()}
        requests = CounterMetricFamily("tjueen_requests", "Requests answered.", labels=["route", "status"])
        seconds = HistogramMetricFamily("tjueen_request_duration_seconds", "Time to answer.", labels=["route"])
        for route in sorted(self.routes):
            for status in HTTPStatus:
                if totals[route, status]:
                    requests.add_metric([route, str(status.value)], totals[route, status])
            cumulative = list(accumulate(totals[route, bucket] for bucket in BUCKETS))
            if cumulative[-1]:
                buckets = list(zip(map(floatToGoString, BUCKETS), cumulative, strict=True))
                seconds.add_metric([route], buckets, totals[route, "seconds"])
        yield from (requests, seconds)
        lost = self._counts.total(LOST_LINES_COLUMN)
        yield CounterMetricFamily("tjueen_log_lines_lost", "Log lines that could not be written.", lost)
