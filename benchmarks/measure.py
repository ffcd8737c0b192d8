"""Shared means of measuring."""

import statistics
import subprocess
import tempfile
import time
from itertools import permutations
from typing import NamedTuple

from tests.support.server import JSON
from tests.support.service import to_json

ROUND = {
    "rules": {"preset": "standard"},
    "dealer": {"cards": ["6C", "10S", "8H"]},
    "players": [{"bet": 10, "hands": [{"cards": ["6S", "5H", "KD"], "doubled": True}]}],
}

SCRIPT = """
wrk.method = "POST"
wrk.headers["Content-Type"] = "application/json"
local bodies, requests, sent = {%s}, {}, 0
function init()
  for index, body in ipairs(bodies) do requests[index] = wrk.format(nil, nil, nil, body) end
end
function request()
  sent = sent + 1
  return requests[sent %% #requests + 1]
end
function done(summary, latency)
  local e = summary.errors
  print(summary.requests, summary.duration, latency:percentile(99), e.status + e.connect + e.read + e.write + e.timeout)
end
"""


class Load(NamedTuple):
    rate: float
    p99_ms: float


def wrk(server, path, *bodies, seconds=1, connections=16):
    """Post the bodies in turn for some seconds, and return the rate and the latency."""
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        script.write(SCRIPT % ", ".join(f"[==[{to_json(body).decode()}]==]" for body in bodies))
        script.flush()
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-s", script.name]
        output = subprocess.run(["wrk", *options, server.url + path], capture_output=True, text=True, check=True)
    requests, micros, p99, errors = map(float, output.stdout.splitlines()[-1].split())
    assert not errors, output.stdout
    return Load(requests / micros * 1e6, p99 / 1000)


def post(connection, path, body):
    """The status of one request on a kept connection. The answer is read but not parsed, which would be timed too."""
    connection.request("POST", path, body, JSON)
    with connection.getresponse() as response:
        response.read()
        return response.status


def in_turns(turns, **measures):
    """The median of each measure, and under (a, b) of each ratio. They take turns, so that noise touches them alike."""
    taken = [{name: measure() for name, measure in measures.items()} for _ in range(turns)]
    ratios = {(a, b): statistics.median(turn[a] / turn[b] for turn in taken) for a, b in permutations(measures, 2)}
    return {name: statistics.median(turn[name] for turn in taken) for name in measures} | ratios


def seconds(job, clock=time.perf_counter):
    started = clock()
    job()
    return clock() - started


def report(what, figure, target=""):
    print(f"  {what:<62}{figure}{f'   (target: {target})' if target else ''}", flush=True)
