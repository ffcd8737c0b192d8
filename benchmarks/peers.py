"""A worker's memory under a cap, while all its connections do their worst."""

import resource
import time
from contextlib import ExitStack

from benchmarks.costliest import largest
from benchmarks.measure import ROUND, report
from tests.support.server import children, head, megabytes, serving, wait_until
from tjueen.schemas.document import MAX_BYTES
from tjueen.web.hardened.byte_budget import UNCOUNTED_BYTES

CAP = 250_000_000
WAVES = 5


def _padded(length):
    """A request that stalls one byte short, with nearly all the headers that it may have."""
    return head("/settle", length)[:-2] + b"Cookie: %s\r\n" % (b"x" * 8000) * 3 + b"\r\n" + b" " * (length - 1)


def run():
    resource.setrlimit(resource.RLIMIT_NOFILE, (2048, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    path, body = largest()[0]
    unread, stalled = [head(path, len(body)) + body] * 4, [_padded(MAX_BYTES)] * 150 + [_padded(UNCOUNTED_BYTES)] * 800
    with serving(body_seconds=120, idle_seconds=120) as server:
        [worker] = server.workers()
        resource.prlimit(worker, resource.RLIMIT_DATA, (CAP, CAP))  # which its children inherit
        for wave in range(1, WAVES + 1):
            with ExitStack() as held:
                for sent in unread + stalled:
                    held.enter_context(server.socket(receive_buffer=4096)).sendall(sent)
                while sum(event.get("route") == path for event in server.events()) < wave * len(unread):
                    time.sleep(1)
                assert server.request("POST", "/settle", ROUND).status == 200
            wait_until(lambda: server.request("GET", "/openapi.yaml").status == 200)
        assert children(server.process.pid) == [worker]
        assert {event["level"] for event in server.events()} == {"info"}
        report("the worker's peak", f"{megabytes(worker, 'VmHWM'):.0f} MB", "under 250")
        report("its child's peak", f"{megabytes(children(worker)[0], 'VmHWM'):.0f} MB")
