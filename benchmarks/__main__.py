"""`make bench`: prints the figures of docs/performance.md. Name parts to run only those."""

import os
import platform
import sys
from importlib import import_module

PARTS = [
    "throughput",
    "engine",
    "startup",
    "audit",
    "cases",
    "fairness",
    "review",
    "worst",
    "costliest",
    "memory",
    "peers",
    "odds",
    "contention",
    "simulation",
    "approximations",
    "mixed",
]

os.environ["OPENBLAS_NUM_THREADS"] = "1"
print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}")
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    print(f"\n{part}", flush=True)
    import_module(f"benchmarks.{part}").run()
