"""/settle's p99 while other clients ask for ever-new analyses."""

import statistics
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from benchmarks.measure import ROUND, in_turns, report, wrk
from tests.support.server import serving

CLIENTS = 8
PAUSE = 0.05  # after a 503; far less than Retry-After asks for


def run():
    tables = product(range(1, 101), range(1, 101), range(1, 9))
    taken = defaultdict(list)

    def ask(done):
        while not done.is_set():
            won, staked, decks = next(tables)
            started = time.perf_counter()
            response = server.request(
                "POST", "/analyze", {"rules": {"blackjack_pays": f"{won}:{staked}", "decks": decks}}
            )
            taken[response.status].append(time.perf_counter() - started)
            done.wait(PAUSE)

    def quiet():
        return wrk(server, "/settle", ROUND, seconds=5, connections=4).p99_ms

    def busy():
        done = threading.Event()
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(ask, done) for _ in range(CLIENTS)]
            try:
                return quiet()
            finally:
                done.set()
                for client in clients:
                    client.result()

    with serving(workers=2) as server:
        p99 = in_turns(3, quiet=quiet, busy=busy)
    assert set(taken) == {200, 503}
    report("/settle's p99, quiet and busy", f"{p99['quiet']:.1f} ms, {p99['busy']:.1f} ms")
    report("busy against quiet", f"{p99['busy', 'quiet']:.1f}", "10 or less")
    report("analyses answered, and refused", f"{len(taken[200])}, {len(taken[503])}")
    report("median time to a 503", f"{statistics.median(taken[503]) * 1000:.0f} ms")
