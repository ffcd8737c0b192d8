"""/settle against a bare echo, batches against /settle, and requests with rules of their own against plain ones."""

import sys
import time
from functools import partial
from random import Random

import tjueen
from benchmarks import echo
from benchmarks.measure import in_turns, report, seconds, wrk
from tests.support.games import values_of
from tests.support.server import serving
from tests.support.service import to_json
from tjueen.engine.table.rules import RULES

ROUNDS = 3000  # more than any cache holds


def varied_rounds(rng):
    """Return rounds of one player who hits to 15, with random cards and bets."""
    pack, rounds = tjueen.presets().presets[0].cards, []
    for _ in range(ROUNDS):
        bet = rng.randrange(10, 500, 10)
        game = tjueen.Game({"rules": {"insurance": False}, "players": [{"bet": bet}], "shoe": rng.sample(pack, 20)})
        while game.actions:
            game.act("hit" if game.table.players[0].hands[0].total < 15 else "stand")
        rounds.append({"dealer": game.round["dealer"], "players": game.round["players"]})
    return rounds


def with_random_rules(round, rng):
    """Return the round with four random rules under which it can be settled."""
    while True:
        request = round | {"rules": {name: rng.choice(values_of(RULES[name])) for name in rng.sample(list(RULES), 4)}}
        try:
            tjueen.settle(request)
        except tjueen.Refused:
            continue
        return request


def settle_all(bodies):
    for body in bodies:
        tjueen.to_json(tjueen.settle(body))


def run():
    rng = Random(21)
    rounds = varied_rounds(rng)
    plain = [round | {"rules": {"preset": "standard"}} for round in rounds]
    own_rules = [with_random_rules(round, rng) for round in rounds]
    jobs = {
        "plain": partial(settle_all, [*map(to_json, plain)]),
        "own": partial(settle_all, [*map(to_json, own_rules)]),
    }
    taken = in_turns(15, **{name: partial(seconds, job, time.process_time) for name, job in jobs.items()})
    report("a plain request in process, µs", f"{taken['plain'] / ROUNDS * 1e6:.0f}")
    report("one with four random rules, against that", f"{taken['own', 'plain']:.2f}", "1.6 or less; aim at 1.2")

    def batches(size):
        bodies = [{"rounds": rounds[start : start + size]} for start in range(0, ROUNDS, size)]
        return size * wrk(service, "/settle/batch", *bodies, seconds=2, connections=1).rate

    # One worker each, with logs and metrics on.
    with serving() as service, serving((sys.executable, echo.__file__)) as bare:
        rates = in_turns(
            25,
            echo=lambda: wrk(bare, "/echo", *plain).rate,
            single=lambda: wrk(service, "/settle", *plain).rate,
            hundred=partial(batches, 100),
            thousand=partial(batches, 1000),
        )
    report("bare echo, requests a second", f"{rates['echo']:,.0f}")
    report("/settle, requests a second", f"{rates['single']:,.0f}")
    report("/settle against the echo", f"{rates['single', 'echo']:.2f}", "0.68 or more; aim at 0.8")
    report("batches of 1,000, rounds a second", f"{rates['thousand']:,.0f}")
    report("batches of 1,000 against /settle", f"{rates['thousand', 'single']:.1f}", "6 or more; aim at 10")
    report("time per round, 1,000 against 100", f"{rates['hundred', 'thousand']:.2f}", "1 or less")
