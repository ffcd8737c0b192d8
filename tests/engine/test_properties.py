"""Random legal rounds under random rules."""

import copy
from collections import Counter
from fractions import Fraction
from random import Random

from tests.support import naive
from tests.support.games import legal_rounds, random_rules, random_shoe

ACTIONS = ["hit", "stand", "double", "split", "surrender", "insurance", "even_money"]


def test_legal_rounds_settle_as_the_naive_rules_say_in_whole_chips(api):
    reasons = set()
    for round in legal_rounds(Random(1), 1000):
        rules, answer = round["rules"], api.ok("/settle", round)
        assert answer["dealer"]["net"] + sum(player["net"] for player in answer["players"]) == 0
        for asked, player in zip(round["players"], answer["players"], strict=True):
            assert Fraction(player["net"]) == naive.net(asked, round["dealer"]["cards"], rules), round
            wagers = [*player["hands"], *filter(None, [player["insurance"]])]
            for figure in ("staked", "net", "returned"):
                assert player[figure] == sum(wager[figure] for wager in wagers)
                assert all(wager[figure] % rules["chip"] == 0 for wager in wagers)
            assert all(wager["staked"] + wager["net"] == wager["returned"] >= 0 for wager in wagers)
            reasons |= {hand["reason"] for hand in player["hands"]}
    assert len(reasons) == 12


def without_cards(answer):
    if isinstance(answer, dict):
        return {name: without_cards(part) for name, part in answer.items() if name != "cards"}
    return list(map(without_cards, answer)) if isinstance(answer, list) else answer


def test_suits_change_nothing(api):
    rng = Random(2)
    for round in legal_rounds(rng, 150):
        suited, dealt, suits = copy.deepcopy(round), Counter(), rng.sample("SHDC", 4)
        for held in (suited["dealer"], *(hand for player in suited["players"] for hand in player["hands"])):
            for index, rank in enumerate(held["cards"]):
                held["cards"][index] += suits[dealt[rank] % 4]
                dealt[rank] += 1
        for path in ("/evaluate", "/settle"):
            assert without_cards(api.ok(path, suited)) == without_cards(api.ok(path, round))


def test_the_dealer_draws_the_same_cards_from_a_shoe(api):
    for round in legal_rounds(Random(3), 200):
        upcard, *others = round["dealer"]["cards"]
        from_shoe = api.ok("/settle", round | {"dealer": {"cards": [upcard]}, "shoe": others})
        assert from_shoe["dealer"]["cards"] == [upcard, *others[: len(from_shoe["dealer"]["drawn"])]]
        # A peek is taken to have found nothing where nothing calls for the hole card.
        if from_shoe["dealer"]["drawn"] or not naive.peeks(upcard, round["rules"]):
            nets = [player["net"] for player in api.ok("/settle", round)["players"]]
            assert [player["net"] for player in from_shoe["players"]] == nets


def after(action, player, card, chip):
    """The record once the first hand has taken an action."""
    player = copy.deepcopy(player)
    hand = player["hands"][0]
    cards = hand["cards"]
    match action:
        case "hit":
            cards.append(card)
        case "double":
            hand |= {"doubled": True, "cards_at_double": len(cards)}
        case "split":
            player["hands"].insert(1, {"cards": [cards.pop()]})
        case "surrender":
            hand["surrendered"] = True
        case "insurance":
            player["insurance"] = chip
        case "even_money":
            player["even_money"] = True
    return player


def test_an_action_is_accepted_exactly_when_it_is_called_legal(api):
    rng, seen = Random(4), set()
    for _ in range(200):
        rules = random_rules(rng)
        shoe = iter(random_shoe(rng, rules))
        round = {"rules": rules, "dealer": {"cards": [next(shoe)]}}
        player = {"bet": rules["chip"] * rng.choice([1, 10]), "hands": [{"cards": [next(shoe), next(shoe)]}]}
        while True:
            cards, hands, card = player["hands"][0]["cards"], len(player["hands"]), next(shoe)
            hand = api.ok("/evaluate", round | {"players": [player]})["players"][0]["hands"][0]
            legal = hand["legal_actions"]
            assert sorted(legal + [one["action"] for one in hand["unavailable"]]) == sorted(ACTIONS)
            assert [action for action in legal if action in ACTIONS[:4]] == naive.plays(cards, hands, rules)
            # A record has no turn order, so it cannot show a needless stand, a late split or an offer taken late.
            fresh = len(cards) == 2 and hands == 1
            for action in ["hit", "double", "surrender"] + ["split"] * (len(cards) == 2) + ACTIONS[5:] * fresh:
                status, _ = api.post("/evaluate", round | {"players": [after(action, player, card, rules["chip"])]})
                assert status == (200 if action in legal else 422), (action, round, player)
                seen.add((action, status))
            if not (moves := [action for action in ("split", "hit") if action in legal]):
                break
            player = after(moves[0], player, card, None)
            if moves[0] == "split":
                player["hands"][0]["cards"].append(card)
    assert len(seen) == 12
