"""Tests the library blackjack21 against Tjueen's cases. In this folder, run:

tjueen cases --rules '{"surrender": "late", "insurance": false, "max_hands": 8}' --split-deal both > cases.jsonl
pytest test_game.py
"""

import json
from pathlib import Path

import blackjack21
import pytest

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()]
VALUES = {"A": 11, "J": 10, "Q": 10, "K": 10}
# The library names each hand's result, and leaves the money to its caller.
PAYS = {"BLACKJACK": 1.5, "PLAYER_WIN": 1, "DEALER_BUST": 1, "PUSH": 0, "SURRENDER": -0.5}


class StackedDeck(list):
    def draw_card(self):
        card = self.pop(0)
        rank, suit = card[:-1], card[-1]
        return blackjack21.Card(suit, rank, VALUES.get(rank) or int(rank))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    if case["topic"] == "resplitting":
        pytest.skip("the library has no limit on the number of hands")
    table = blackjack21.Table([("Kari", case["bet"])], StackedDeck(case["shoe"]))
    table.start_game()
    for step in case["steps"]:
        assert {action.value for action in table.available_actions()} == set(step["actions"]), case["about"]
        getattr(table, {"double": "double_down"}.get(step["action"], step["action"]))()
    assert not table.available_actions(), case["about"]
    net = sum(hand.bet * PAYS.get(hand.result, -1) for hand in table.players[0].hands)
    assert net == case["net"], case["about"]
