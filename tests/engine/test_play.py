import copy
from collections import Counter
from random import Random

import pytest

from tests.support import naive, naive_choices
from tests.support.games import random_players, random_rules, random_shoe
from tests.support.lengths import long_after
from tests.support.rounds import pick
from tjueen.engine.play import boxes, whole_round
from tjueen.engine.rulings import game as dealing

ACTIONS = ["hit", "stand", "double", "split", "surrender", "insurance", "even_money", "decline"]


def game(api, shoe, *actions, seats=1, **rules):
    turn = api.ok("/play", {"rules": rules, "players": [{"bet": 10}] * seats, "shoe": shoe.split()})
    for action in actions:
        turn = api.ok("/play", turn["round"] | (action if isinstance(action, dict) else {"action": action}))
    return turn


def hands(turn):
    return [" ".join(hand["cards"]) for player in turn["round"]["players"] for hand in player["hands"]]


def test_the_dealing_order(api):
    turn = game(api, "2 3 4 5 6 7 8", seats=2)
    assert (hands(turn), turn["round"]["dealer"]["cards"], turn["round"]["shoe"]) == (["2 5", "3 6"], ["4", "7"], ["8"])
    assert turn["table"]["dealer"]["cards"] == ["4"]


def test_a_table_that_never_peeks_deals_no_hole_card(api):
    assert game(api, "2 3 4 5", dealer_peeks="never")["round"]["dealer"]["cards"] == ["3"]


def test_a_split_hand_is_finished_before_the_next_gets_its_card(api):
    assert hands(game(api, "8S 6 8H 10 8D 2 9 3", "split", "split", "hit")) == ["8S 2 9", "8D", "8H"]


def test_the_peek_comes_after_the_offers(api):
    offered = game(api, "10 A 6 K", surrender="early")
    assert (offered["actions"], offered["settlement"]) == (["surrender", "insurance", "decline"], None)
    ended = game(api, "10 A 6 K", "insurance", "surrender", surrender="early")
    assert (ended["actions"], ended["settlement"]["players"][0]["net"]) == ([], 5)


@pytest.mark.parametrize(("shoe", "step"), [("", "deal"), ("10 6", "deal"), ("10 6 A 5", "settle"), ("7 6 7 5", "act")])
def test_dealing_stops_where_the_shoe_does(api, shoe, step):
    assert game(api, shoe)["table"]["next"]["step"] == step


def test_a_game_goes_on_when_the_shoe_is_filled(api):
    waiting = game(api, "10 6 9 5", "stand")
    assert (waiting["table"]["next"]["step"], waiting["actions"], waiting["settlement"]) == ("dealer_draw", [], None)
    assert api.ok("/play", waiting["round"] | {"shoe": ["7"]})["settlement"]["players"][0]["net"] == 10


def test_amount_sizes_an_insurance_or_a_double(api):
    moves = {"action": "insurance", "amount": 2}, {"action": "double", "amount": 4}
    settlement = game(api, "6 A 5 7 9", *moves, double_for_less=True)["settlement"]
    assert pick(settlement["players"][0], "staked", "net") == (16, 12)


@pytest.mark.parametrize(
    ("shoe", "move", "fault"),
    [
        ("6 A 5 7 9", {"action": "hit"}, ("illegal_action", "/action")),
        ("6 A 5 7 9", {"action": "insurance", "amount": 6}, ("insurance_too_large", "/amount")),
        ("6 A 5 7 9", {"action": "insurance", "amount": 0.001}, ("not_whole_chips", "/amount")),
        ("6 6 5 7 9", {"action": "double", "amount": 4}, ("double_amount_not_allowed", "/amount")),
        ("6 6 5 7 9", {"action": "double", "amount": 0}, ("double_amount_not_allowed", "/amount")),
        ("6 6 5 7 9", {"action": "hit", "amount": 4}, ("conflicting_choices", "/amount")),
        ("6 6 5 7", {"action": "hit"}, ("shoe_empty", "/shoe")),
        ("A 6 K 7", {"action": "stand"}, ("illegal_action", "/action")),
        ("6 6 5 7S 2 7S", {"action": "stand"}, ("too_many_copies", "/shoe/1")),
    ],
)
def test_refusals(api, shoe, move, fault):
    assert api.faults("/play", game(api, shoe, decks=1)["round"] | move) == [fault]


def test_a_split_hand_cannot_be_dealt_its_card_of_the_pair(api):
    round = {"players": [{"bet": 10, "hands": [{"cards": ["8", "K"]}, {"cards": []}]}], "shoe": ["8"]}
    assert api.faults("/play", round) == [("conflicting_choices", "/players/0/hands/1/cards")]


def test_an_illegal_action_says_why_and_what_is_legal(api):
    [error] = api.errors("/play", game(api, "6 6 5 7")["round"] | {"action": "split"})
    expected = "It is not possible to split now: only a pair can be split. You may send `hit`, `stand` or `double`."
    assert error["message"] == expected


def all_cards(round):
    held = [round["dealer"], *(hand for player in round["players"] for hand in player["hands"])]
    return Counter(round["shoe"] + [card for one in held for card in one["cards"]])


def with_another_hole_card(turn, rng):
    """The same game, but for a hole card that has not ended the round either."""
    round = copy.deepcopy(turn["round"])
    dealer, shoe = round["dealer"]["cards"], round["shoe"]
    peeked = turn["table"]["next"]["step"] != "offer" and naive.peeks(dealer[0], round["rules"])
    places = [place for place, card in enumerate(shoe) if not (peeked and naive.is_blackjack([dealer[0], card]))]
    if len(dealer) == 2 and places:
        place = rng.choice(places[:8])
        dealer[1], shoe[place] = shoe[place], dealer[1]
    return round


def next_decision(round, rules):
    """By the naive rules: the seat, the hand and the actions, or None if the players are done."""
    dealer, players = round["dealer"]["cards"], round["players"]
    hands = [hand for player in players for hand in player["hands"]]
    begun = len(hands) > len(players) or any(len(hand["cards"]) > 2 or hand.get("stood") for hand in hands)
    for seat, player in enumerate(players):
        if not begun and (offers := naive_choices.offers(player, dealer[0], rules)):
            return seat, 0, [*offers, "decline"]
    if not (naive.peeks(dealer[0], rules) and naive.is_blackjack(dealer[:2])):
        for seat, player in enumerate(players):
            for place, hand in enumerate(player["hands"]):
                if choices := naive_choices.choices(player, hand, dealer[0], rules):
                    return seat, place, choices
    return None


def take_a_turn(api, rng, turn, rules):
    """Send a legal action, and hold the table's choices and money to the naive rules."""
    seat, place, actions = next_decision(turn["round"], rules)
    assert (*pick(turn["table"]["next"], "player", "hand"), turn["actions"]) == (seat, place, actions), turn["round"]
    player, shown = turn["round"]["players"][seat], turn["table"]["players"][seat]
    costs = {one: naive_choices.cost(one, player, player["hands"][place], rules) for one in actions}
    assert {one: shown["hands"][place]["costs"].get(one) for one in actions} == costs, turn["round"]
    action = "split" if "split" in actions else rng.choice(actions)
    after = api.ok("/play", turn["round"] | {"action": action, "player": turn["table"]["next"]["player"]})
    assert after["table"]["players"][seat]["staked"] == shown["staked"] + (costs[action] or 0)
    for player, shown in zip(after["round"]["players"], after["table"]["players"], strict=True):
        assert shown["staked"] == naive.staked(player, rules)
        assert shown["chips_left"] == (player["bankroll"] - shown["staked"] if "bankroll" in player else None)
        assert (shown["chips_left"] or 0) >= 0
    return after


def check_hole_card_is_hidden(api, rng, turn):
    other = with_another_hole_card(turn, rng)
    assert pick(api.ok("/play", other), "table", "actions") == pick(turn, "table", "actions")
    assert len(turn["table"]["dealer"]["cards"]) == 1
    illegal = {"action": rng.choice([action for action in ACTIONS if action not in turn["actions"]])}
    illegal["player"] = turn["table"]["next"]["player"]
    refusal = api.errors("/play", turn["round"] | illegal)
    assert (refusal[0]["code"], refusal) == ("illegal_action", api.errors("/play", other | illegal))


def check_game(api, rng):
    rules = random_rules(rng, decks=rng.randint(4, 8))
    shoe, players = random_shoe(rng, rules)[:190], random_players(rng, rules)
    turn = api.ok("/play", {"rules": rules, "players": players, "shoe": shoe})
    while not turn["settlement"]:
        if rng.random() < 0.4:
            check_hole_card_is_hidden(api, rng, turn)
        turn = take_a_turn(api, rng, turn, rules)
        assert all_cards(turn["round"]) == Counter(shoe)
    round = turn["round"]
    assert next_decision(round, rules) is None, round
    assert (turn["settlement"], turn["table"]) == (api.ok("/settle", round), api.ok("/evaluate", round))
    # The dealer plays on here, so a card that was owed and not drawn shows in the nets.
    dealer, rest = list(round["dealer"]["cards"]), iter(round["shoe"])
    assert all(naive.dealer_draws(dealer[:held], rules) for held in range(1, len(dealer)))
    while naive.dealer_draws(dealer, rules):
        dealer.append(next(rest))
    for seat, (player, settled) in enumerate(zip(round["players"], turn["settlement"]["players"], strict=True)):
        dealt = [shoe[seat], shoe[len(players) + 1 + seat]]
        assert settled["net"] == naive.net(player | {"dealt": dealt}, dealer, rules), round
        assert (settled["bankroll"] or 0) >= 0
    return turn


@pytest.mark.parametrize("seed", long_after(1, range(4)))
@pytest.mark.slow
def test_random_games_keep_their_cards_hide_the_hole_and_go_by_the_naive_rules(api, seed):
    rng = Random(seed)
    for _ in range(20):
        check_game(api, rng)


@pytest.mark.parametrize("action", ["hit", "stand", "double", "split", "surrender"])
def test_a_step_examines_each_box_once_and_the_one_that_acted_twice(api, monkeypatch, action):
    round, seats = game(api, "4 9 6 4 9 K 2 9", seats=2, surrender="late")["round"], []
    examine = boxes.examine_box
    for module in (whole_round, dealing):
        monkeypatch.setattr(module, "examine_box", lambda round, seat: seats.append(seat) or examine(round, seat))
    api.ok("/play", round | {"action": action, "player": 0})
    assert seats == [0, 1, 0]


def test_even_money_is_recorded_and_paid(api):
    turn = game(api, "A A K K", "even_money")
    assert (turn["round"]["players"][0]["even_money"], turn["settlement"]["players"][0]["net"]) == (True, 10)
