"""Searches for the costliest request that a worker answers itself, and compares it with a plain /settle.

It changes a random round step by step, and keeps each change that makes the round slower to answer.
"""

import copy
import io
import time
from random import Random

from werkzeug.test import EnvironBuilder

from benchmarks.measure import ROUND, in_turns, report, seconds
from tests.support.games import values_of
from tests.support.service import Service, to_json
from tjueen.engine.record import candidates
from tjueen.engine.remembered import filling, stand_ins
from tjueen.engine.rulings import open_payouts
from tjueen.engine.table.rules import RULES
from tjueen.web.hardened.posts import MAX_INLINE_BYTES, MAX_INLINE_BYTES_BY_PATH

STARTS, STEPS = 5, 80
CACHES = (
    stand_ins._search,
    filling._fill_hands,
    candidates._find_candidates,
    open_payouts._possible_bonuses,
    open_payouts._lines_by_ranks,
)
LOW_CARDS = ["A", "A", "2", "2", "3", "4", "X"]
SIDE_BETS = ["perfect_pairs", "twenty_one_plus_three", "lucky_ladies", "royal_match", "lucky_lucky", "buster"]
LONG_HANDS = [{"cards": ["?"] * size, "total": total} for size in (15, 16, 17, 18) for total in range(25, 31)][:21]
KNOWN_CASE = {
    "dealer": {"total": 17},
    "players": [{"bet": 2, "paid_net": 3, "hands": LONG_HANDS[start : start + 8]} for start in (0, 8, 16)],
}
# After a resplit, each side bet is worked out for every card that may have been dealt second.
RESPLIT = [{"cards": [card, "X"]} for card in ("2S", "4H", "4D", "4C", "5H", "5D", "5C", "6H")]
SIDE_BET_CASE = {
    "rules": {"decks": 8},
    "dealer": {"cards": ["QH", "7"]},
    "players": [{"bet": 2, "paid_net": 3, "hands": RESPLIT, "side_bets": dict.fromkeys(SIDE_BETS, 1)}] * 6,
}


def random_hand(rng):
    size, total = rng.choice([2, 3, 4, 6, 9, 12, 15, 18]), rng.choice([21, 21, rng.randint(12, 30)])
    unknown = [rng.choice(LOW_CARDS[:4]) if rng.random() < 0.08 else "?" for _ in range(size)]
    total = max(total, size + 3)
    return rng.choice(
        [
            {"total": total},
            {"total": total, "doubled": True, "cards_at_double": size},
            {"cards": unknown, "total": total},
            {"cards": unknown, "total": total, "doubled": True, "cards_at_double": max(2, size - 1)},
            {"cards": [*unknown, "..."], "total": total},
            {"cards": rng.sample(["6", "7", "8"], 3)},
            {"cards": rng.choices(LOW_CARDS, k=min(size, 6)), "doubled": rng.random() < 0.5},
        ]
    )


def change(round, rng):
    """Change one thing in the round: a hand, a whole box, the side bets, the payment, the dealer or a rule."""
    box = rng.choice(round["players"])
    match rng.choice(["hand", "hand", "box", "box", "copy", "side_bets", "paid", "dealer", "rule"]):
        case "hand":
            box["hands"][rng.randrange(len(box["hands"]))] = random_hand(rng)
        case "box":
            box["hands"] = [random_hand(rng)] * rng.choice([1, 8])
        case "copy":  # with other totals, so that no search is shared
            hands = [hand | {"total": hand["total"] + 1} if "total" in hand else hand for hand in box["hands"]]
            round["players"][rng.randrange(len(round["players"]))] = box | {"hands": hands}
        case "side_bets":
            box["side_bets"] = dict.fromkeys(rng.sample(SIDE_BETS, rng.randint(0, 6)), 1)
        case "paid":
            box["paid_net"] = rng.randint(-9, 9)
        case "dealer":
            cards = rng.choice([["A", "6", "2"], ["A", "K"], ["X", "7"], ["K", "A"]])
            round["dealer"] = rng.choice([{"cards": cards}, {"cards": ["?"] * 8, "total": 17}, {"total": 21}])
        case "rule":
            name = rng.choice(list(RULES))
            round["rules"] = round["rules"] | {name: rng.choice(values_of(RULES[name]))}


def as_body(path, round):
    """Return the round as this route takes it, with as many hands as the worker answers itself."""
    left_out = () if path == "/dispute" else ("paid_net",)
    players = [{key: value for key, value in box.items() if key not in left_out} for box in round["players"]]
    request = round | {"players": players}
    if path == "/tally":
        request |= {"dealer": round["dealer"] | {"name": "D"}, "players": [box | {"name": "P"} for box in players]}
    while len(body := to_json({"rounds": [request]} if path == "/tally" else request)) > inline_limit(path):
        last = request["players"].pop()
        if len(last["hands"]) > 1:
            request["players"].append(last | {"hands": last["hands"][:-1]})
    return body


def inline_limit(path):
    return MAX_INLINE_BYTES_BY_PATH.get(path, MAX_INLINE_BYTES)


def cost(app, path, body, times=1):
    """Return the processor time that the application takes over a request that it has not seen."""
    environ = EnvironBuilder(path, method="POST", data=body, content_type="application/json").get_environ()
    for cached in CACHES:
        cached.cache_clear()

    def answer():
        for _ in range(times):
            b"".join(app(environ | {"wsgi.input": io.BytesIO(body)}, lambda *_: None))

    return seconds(answer, time.process_time) / times


def search(app, path, rng):
    """Return the costliest body found from one random start."""
    round = {"rules": {}, "dealer": {"total": 17}, "players": []}
    round["players"] = [{"bet": 2, "paid_net": 3, "hands": [{"total": 12 + seat}] * 8} for seat in range(7)]
    worst = 0
    for _ in range(STEPS):
        change(changed := copy.deepcopy(round), rng)
        if (taken := cost(app, path, as_body(path, changed))) > worst * 0.97:  # times are noisy
            round, worst = changed, taken
    return as_body(path, round)


def run():
    app, rng = Service().app, Random(21)

    def compare(what, path, body):
        taken = in_turns(5, plain=lambda: cost(app, "/settle", to_json(ROUND), 200), it=lambda: cost(app, path, body))
        report(f"{path}: {what}", f"{taken['it'] * 1000:.0f} ms, {taken['it', 'plain']:,.0f} times", "1,000 or less")

    compare("21 hands of 15 to 18 unknown cards", "/dispute", to_json(KNOWN_CASE))
    compare("36 side bets after resplits", "/dispute", to_json(SIDE_BET_CASE))
    misspelt = {f"dealer_hits_soft_{number}" * 3: True for number in range(200)}
    compare("refusing 200 misspelt rules", "/settle", to_json({"rules": misspelt}))
    for path in ("/dispute", "/settle", "/evaluate", "/tally"):
        bodies = [search(app, path, rng) for _ in range(STARTS)]
        compare("the worst found", path, max(bodies, key=lambda body: cost(app, path, body)))
