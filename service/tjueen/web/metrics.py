"""Prometheus metrics. Labels come from the route table and the status, never from the caller."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        requests = Counter("tjueen_requests", "Requests answered.", ["route", "status"], registry=self._registry)
        seconds = Histogram(
            "tjueen_request_duration_seconds", "Time to answer.", ["route"], buckets=BUCKETS, registry=self._registry
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def exposition(self) -> bytes:
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        all_workers = CollectorRegistry()
        MultiProcessCollector(all_workers)  # type: ignore[no-untyped-call]
        return generate_latest(all_workers)
