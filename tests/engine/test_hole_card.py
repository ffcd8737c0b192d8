"""While an offer is open, /evaluate gives the hole card away nowhere but in `dealer`."""

from random import Random

import pytest

from tests.support.games import random_rules
from tests.support.lengths import long_after
from tests.support.rounds import player, table

HANDS = ["6 5", "A K", "8 8", "A A", "K Q", "10 6", "10 6 surrendered", "A K stood", "9"]
ANSWERS = [{}, {}, {}, {"declined": True}, {"insured": True}, {"insurance": 0}, {"even_money": True}, {"dead": True}]
HOLE_CARDS = [[], *([rank] for rank in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "J", "K", "X"])]


def outside_dealer(api, round, hole):
    _, answer = api.post("/evaluate", round | {"dealer": {"cards": round["dealer"]["cards"] + hole}})
    position = answer.get("remedied", answer)  # irregular play is refused, but still has a position
    return {name: value for name, value in position.items() if name != "dealer"}


def has_open_offer(round, position):
    early = round["rules"]["surrender"] == "early" and position["next"]["step"] == "offer"
    legal = {action for box in position["players"] for hand in box["hands"] for action in hand["legal_actions"]}
    return early or bool(legal & {"insurance", "even_money"})


@pytest.mark.slow
@pytest.mark.parametrize("seed", long_after(1, range(3)))
def test_nothing_outside_the_dealer_depends_on_the_hole_card(api, seed):
    rng, tried = Random(seed), 0
    while tried < 40:
        rules = random_rules(rng, decks=6, pack="standard", chip=1, min_bet=None, max_bet=None)
        players = [player(rng.choice(HANDS), **rng.choice(ANSWERS)) for _ in range(rng.randint(1, 3))]
        round = table(rng.choice("AAK"), *players, shoe="K 5 9", **rules)
        without = outside_dealer(api, round, [])
        if "next" in without and has_open_offer(round, without):
            tried += 1
            assert [hole for hole in HOLE_CARDS if outside_dealer(api, round, hole) != without] == [], round


def test_the_peek_waits_for_the_last_players_answer(api):
    declined = player("6 5", declined=True)
    waiting = api.ok("/evaluate", table("A K", declined, "9 9"))
    assert (waiting["players"][0]["hands"][0]["status"], waiting["actions"]) == ("playing", ["insurance", "decline"])
    ended = api.ok("/evaluate", table("A K", declined, player("9 9", insured=True)))
    assert (ended["players"][0]["hands"][0]["status"], ended["actions"]) == ("finished", [])
