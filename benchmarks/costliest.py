"""The costliest request found for each endpoint, within the limits."""

from functools import partial
from itertools import count, cycle, islice

from benchmarks.measure import in_turns, report, seconds
from tests.support.rounds import hand, player, table
from tests.support.server import children, megabytes, serving
from tests.support.service import to_json
from tjueen.schemas.document import MAX_BYTES
from tjueen.web.hardened.posts import MAX_INLINE_BYTES_BY_PATH

SLOWEST_RULES = {
    "decks": 8,
    "dealer_hits_soft_17": True,
    "dealer_wins_ties": [17, 18, 19, 20, 21],
    "dealer_peeks": "never",
    "dealer_blackjack_takes": "busted_plus_one",
    "double_after_hit": True,
    "split_on": "rank",
    "max_hands": 8,
    "resplit_aces": True,
    "hit_split_aces": True,
    "charlie_cards": 8,
    "charlie_pays": "100:1",
    "dealer_stands_on": 18,
    "dealer_22": "push",
    "both_bust": "push",
    "hit_on_21": True,
    "double_rescue": True,
    "free_doubles": True,
    "free_splits": True,
}
RULES = {"decks": 8, "max_hands": 8}


def full_table(extra_cards, **flags):
    """Seven players with eight hands each."""
    cards = cycle(["9", "10", "J", "Q", "K", "A"])
    seats = [
        player(*(hand(" ".join([rank, *islice(cards, extra_cards)]), **flags) for _ in range(8)), name=f"P{rank}")
        for rank in "2345678"
    ]
    return {"dealer": {"name": "D", "cards": ["10", "7"]}, "players": seats}


def filled(round):
    """As many copies of a round as fit in a request."""
    return {"rules": RULES, "rounds": [round] * min(1000, (MAX_BYTES - 100) // (len(to_json(round)) + 1))}


def largest():
    body = filled(full_table(3, doubled=True, double_amount=99))
    return [(path, to_json(body)) for path in ("/settle/batch", "/tally")] + [
        ("/audit", to_json(body | {"rules": {"decks": 8}}))
    ]


def within(size, round):
    """As many of a round's hands as a worker takes on itself."""
    while len(to_json(round)) > size:
        *others, last = round["players"]
        round = round | {"players": others + [last | {"hands": last["hands"][:-1]}] * (len(last["hands"]) > 1)}
    return round


def requests():
    legal = full_table(1)
    irregular = full_table(3, doubled=True, double_amount=99)
    disputed = irregular | {"rules": {"decks": 8}, "players": [one | {"paid_net": 1} for one in irregular["players"]]}
    totals = [hand("? " * (3 + at), total=21 - at % 3, doubled=True, cards_at_double=2 + at) for at in range(8)]
    remembered = legal | {"players": [one | {"hands": totals} for one in legal["players"]]}
    vague = {"dealer": {"total": 17}, "players": [player(*[hand("? " * 12, total=21)] * 8, paid_net=3)] * 7}
    dealing = table("10 7", *["A | A | A | A"] * 7, shoe="9 10 J Q K " * 30, resplit_aces=True, **RULES)
    yield "/evaluate", "56 hands", legal | {"rules": RULES}, 200
    yield "/settle", "56 hands", legal | {"rules": RULES}, 200
    yield "/dispute", "56 hands, all irregular", disputed, 200
    yield "/play", "28 split aces dealt at once", dealing, 200
    yield "/settle/batch", "2 MiB of full tables", filled(legal), 200
    yield "/settle/batch", "2 MiB of irregular ones", filled(irregular), 200
    yield "/tally", "2 MiB of irregular tables", filled(irregular), 200
    yield "/audit", "2 MiB of irregular tables", filled(irregular) | {"rules": {"decks": 8}}, 200
    yield "/dispute", "56 long doubles of unknown cards", remembered | {"rules": {"decks": 8}}, 200
    yield "/evaluate", "the same", remembered | {"rules": {"decks": 8}}, 422
    yield "/dispute", "56 hands of 12 unknown cards, wrongly paid", vague, 200
    yield "/dispute", "as many of those as the worker answers", within(MAX_INLINE_BYTES_BY_PATH["/dispute"], vague), 200
    yield "/audit", "three rounds of a few such hands", {"rounds": [within(600, vague)] * 3}, 200
    yield "/tally", "2 MiB of unknown cards", filled(remembered), 200
    yield "/advise", "a pair of aces, slowest rules", table("2", "A A", **SLOWEST_RULES), 200
    # Low pairs leave the most to work out, and each split is a position of its own.
    draws = cycle(["A 9", "9 2", "3 K", "4 Q", "5 J", "6 10", "7", "8"])
    resplit = [player(*(f"{rank} {next(draws)}" for _ in range(8))) for rank in "A234567"]
    reviewed = table("2 K 8", *resplit, **SLOWEST_RULES)
    yield "/review", "seven players who split to eight hands", reviewed, 200
    yield "/cases", "the slowest rules", {"rules": SLOWEST_RULES}, 200
    yield "/settle/batch", "refusing 2 MiB for its last field", filled(legal) | {"typo": 1}, 400
    yield "/settle", "refusing 2 MiB of unknown fields", {f"{key:x}": 1 for key in range(MAX_BYTES // 10)}, 400
    yield "/settle", "refusing 2 MiB of numbers", {"shoe": [1] * (MAX_BYTES // 2 - 10)}, 400
    yield "/settle", "refusing 2 MiB of objects", {"shoe": [{}] * (MAX_BYTES // 3 - 10)}, 400
    yield (
        "/settle",
        "refusing 2 MiB of repeated keys",
        b"[%s]" % b",".join([b'{"":1,"":1}'] * (MAX_BYTES // 12 - 1)),
        400,
    )


def run():
    def timed(path, body, status):
        def send():
            response = server.request("POST", path, body)
            assert response.status == status, response.body[:500]

        return seconds(send)

    with serving() as server:
        for path, what, body, status in requests():
            taken = in_turns(3, it=partial(timed, path, body if type(body) is bytes else to_json(body), status))["it"]
            report(f"{path}: {what}", f"{taken * 1000:,.0f} ms")
        tables = ({"rules": SLOWEST_RULES | {"blackjack_pays": f"{won}:2"}} for won in count(3))
        taken = in_turns(3, it=lambda: timed("/analyze", next(tables), 200))["it"]
        report("/analyze: slowest rules", f"{taken * 1000:,.0f} ms")
        [worker] = server.workers()
        peaks = ", ".join(f"{megabytes(pid, 'VmHWM'):.0f}" for pid in (worker, *children(worker)))
        report("peak MB of the worker, and of its two children", peaks)
