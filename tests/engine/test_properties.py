"""Random legal rounds under random rules."""

import copy
from collections import Counter
from random import Random

import pytest

from tests.support import naive, naive_cards, naive_choices
from tests.support.games import legal_rounds, random_player, random_rules, random_shoe
from tests.support.lengths import long
from tests.support.rounds import pick

ACTIONS = ["hit", "stand", "double", "split", "surrender", "insurance", "even_money"]
REASONS = {
    *("even_money", "surrender", "both_blackjack", "player_blackjack", "dealer_blackjack", "stake_returned"),
    *("double_rescue", "player_bust", "both_bust", "bonus", "charlie", "player_21", "dealer_charlie", "dealer_22"),
    *("dealer_bust", "higher_total", "lower_total", "equal_total"),
}


def check_money(answer, chip):
    assert answer["dealer"]["net"] + sum(player["net"] for player in answer["players"]) == 0
    for player in answer["players"]:
        wagers = [*player["hands"], *player["side_bets"], *filter(None, [player["insurance"]])]
        for figure in ("staked", "net", "returned"):
            assert player[figure] == sum(wager[figure] for wager in wagers)
            assert all(wager[figure] % chip == 0 for wager in wagers)
        assert all(wager["staked"] + wager["net"] == wager["returned"] >= 0 for wager in wagers)


def check_settlement(round, answer):
    rules, dealer = round["rules"], round["dealer"]["cards"]
    check_money(answer, rules["chip"])
    assert answer["dealer"]["bust"] == (naive.dealer_end(dealer, rules) == "bust")
    for asked, player in zip(round["players"], answer["players"], strict=True):
        hands = [pick(hand, "net", "reason", "bonus", "free") for hand in player["hands"]]
        assert hands == naive.hands_paid(asked, dealer, rules), (asked, dealer, rules)
        side_bets = [pick(bet, "name", "line", "pays", "net") for bet in player["side_bets"]]
        assert side_bets == naive.side_bets_paid(asked, dealer, rules), (asked, dealer, rules)
        assert pick(player, "staked", "net") == (naive.staked(asked, rules), naive.net(asked, dealer, rules)), round
        assert player["bankroll"] == (asked["bankroll"] + player["net"] if "bankroll" in asked else None)


@pytest.mark.slow
def test_legal_rounds_settle_as_the_naive_rules_say_in_whole_chips(api):
    for round in legal_rounds(Random(1), 200):
        check_settlement(round, api.ok("/settle", round))


@pytest.mark.slow
@pytest.mark.long
def test_enough_legal_rounds_to_show_every_reason_settle_as_the_naive_rules_say(api):
    reasons, bonuses, winners = set(), set(), set()
    for round in legal_rounds(Random(1), 1200):
        answer = api.ok("/settle", round)
        check_settlement(round, answer)
        for player in answer["players"]:
            reasons |= {hand["reason"] for hand in player["hands"]}
            bonuses |= {hand["bonus"] for hand in player["hands"]}
            winners |= {bet["name"] for bet in player["side_bets"] if bet["line"]}
    assert (reasons, winners) == (REASONS, set(naive_cards.STANDARD_TABLES))
    assert bonuses >= {"suited_blackjack", "five_card_21", "any_678", "spades_678", "any_777", "suited_777"}


def check_limits(api, rng, round):
    """Move the limits and withdraw side bets after the round was played. Returns the findings' codes."""
    rules, players = round["rules"], round["players"]
    limit = rules["chip"] * rng.choice([1, 2, 3, 6, 500])
    withdrawn = {name: {} for name in rng.sample(list(naive_cards.STANDARD_TABLES), rng.randint(0, 2))}
    moved = rules | {"min_bet": limit, "max_bet": limit, "pay_tables": rules["pay_tables"] | withdrawn}
    ruling = api.ok("/dispute", round | {"rules": moved})
    expected = [
        "bet_above_limit" if one["bet"] > limit else "bet_below_limit" for one in players if one["bet"] != limit
    ]
    expected += ["side_bet_not_allowed" for one in players for name in one.get("side_bets", {}) if name in withdrawn]
    assert Counter(finding["code"] for finding in ruling["findings"]) == Counter(expected), (round, limit)
    check_money(ruling["settlement"], rules["chip"])
    for asked, player in zip(players, ruling["settlement"]["players"], strict=True):
        due = naive.staked(asked, rules), naive.net(asked, round["dealer"]["cards"], moved)
        assert pick(player, "staked", "net") == due, (asked, round["dealer"], moved)
    return expected


@pytest.mark.slow
@pytest.mark.parametrize("count", [12, long(60)])
def test_stakes_beyond_the_limits_or_not_offered_go_back(api, count):
    rng = Random(7)
    assert len({code for round in legal_rounds(rng, count) for code in check_limits(api, rng, round)}) == 3


@pytest.mark.slow
def test_a_bankroll_must_cover_the_players_own_stakes_and_no_more(api):
    for round in legal_rounds(Random(8), 100):
        player, rules = round["players"][0], round["rules"]
        player["bankroll"] = naive.staked(player, rules)
        assert api.ok("/settle", round)["players"][0]["bankroll"] >= 0
        if player["bankroll"] > rules["chip"]:
            player["bankroll"] -= rules["chip"]
            assert [code for code, _ in api.faults("/settle", round)] == ["beyond_bankroll"]


def piles(round):
    return [round["dealer"]["cards"], *(hand["cards"] for player in round["players"] for hand in player["hands"])]


def without_suits(round, rng, share):
    round = copy.deepcopy(round)
    dealt_second = [
        [hand["cards"][0] for hand in player["hands"]].index(player["dealt"][1], 1) if len(player["hands"]) > 2 else 0
        for player in round["players"]
    ]
    for cards in piles(round):
        cards[:] = [naive.rank(card) if rng.random() < share else card for card in cards]
    for player, place in zip(round["players"], dealt_second, strict=True):
        player.pop("dealt", None)
        if place:
            player["dealt"] = [player["hands"][at]["cards"][0] for at in (0, place)]
    return round


def suits_could_change_a_payout(round):
    rules, dealer, shown = round["rules"], round["dealer"]["cards"], Counter(sum(piles(round), []))  # noqa: RUF017

    def ways(cards):
        others = (shown - Counter(cards)).elements()
        return [list(way) for way, _ in naive_cards.completions(cards, rules["decks"], others)]

    for player in round["players"]:
        for name, stake in player.get("side_bets", {}).items():
            deals = ways([*naive.dealt(player), dealer[0]])
            if len({naive.side_bet_paid(name, stake, way[:2], way[2:] + dealer[1:], rules)[-1] for way in deals}) > 1:
                return True
        for place, hand in enumerate(player["hands"]):
            nets, hands = set(), list(player["hands"])
            for way in ways(hand["cards"]) if len(hand["cards"]) <= 3 else []:  # no longer hand has a suited bonus
                hands[place] = hand | {"cards": way}
                nets.add(naive.hands_paid(player | {"hands": hands}, dealer, rules)[place][0])
            if len(nets) > 1:
                return True
    return False


def check_missing(api, round, asked, code, matters):
    """`asked` is the round with something left out. Returns whether it was refused."""
    status, answer = api.post("/settle", asked)
    assert status == (422 if matters else 200), asked
    if matters:
        assert {error["code"] for error in answer["errors"]} == {code}
    else:
        nets = [naive.net(player, round["dealer"]["cards"], round["rules"]) for player in round["players"]]
        assert [player["net"] for player in answer["players"]] == nets, asked
    return matters


def check_suits(api, rng, round):
    round = round | {"players": [dict(rng.choice(round["players"]))]}
    player = round["players"][0]
    player["side_bets"] = dict(list(player.get("side_bets", {}).items())[: rng.randint(0, 1)])
    asked = without_suits(round, rng, rng.choice([0.4, 1]))
    return check_missing(api, round, asked, "suit_needed", suits_could_change_a_payout(asked))


@pytest.mark.slow
@pytest.mark.parametrize("count", [100, long(500)])
def test_suits_are_needed_exactly_where_they_could_change_a_payout(api, count):
    rng = Random(9)
    refused = Counter(check_suits(api, rng, round) for round in legal_rounds(rng, count))
    assert min(refused[True], refused[False]) > 0.06 * count


def check_dealt(api, round, player):
    dealer, rules = round["dealer"]["cards"], round["rules"]
    first, *others = (hand["cards"][0] for hand in player["hands"])
    paid = {
        tuple(bet[-1] for bet in naive.side_bets_paid(player | {"dealt": [first, second]}, dealer, rules))
        for second in others
    }
    asked = round | {"players": [{name: part for name, part in player.items() if name != "dealt"}]}
    return check_missing(api, round | {"players": [player]}, asked, "dealt_cards_needed", len(paid) > 1)


@pytest.mark.slow
def test_the_dealt_cards_are_needed_exactly_where_they_could_change_a_payout(api):
    rounds = legal_rounds(Random(10), 500, max_hands=8, resplit_aces=True)
    resplit = [(round, player) for round in rounds for player in round["players"] if len(player["hands"]) > 2]
    refused = Counter(check_dealt(api, round, player) for round, player in resplit)
    assert min(refused[True], refused[False]) > 10


def without_cards(answer):
    if isinstance(answer, dict):
        return {name: without_cards(part) for name, part in answer.items() if name != "cards"}
    return list(map(without_cards, answer)) if isinstance(answer, list) else answer


@pytest.mark.slow
def test_suits_change_nothing_without_bonuses_and_side_bets(api):
    rng = Random(2)
    for round in legal_rounds(rng, 80, bonuses={}, pay_tables={name: {} for name in naive_cards.STANDARD_TABLES}):
        for path in ("/evaluate", "/settle"):
            assert without_cards(api.ok(path, without_suits(round, rng, 1))) == without_cards(api.ok(path, round))


@pytest.mark.slow
@pytest.mark.parametrize("count", [40, long(200)])
def test_the_dealer_draws_the_same_cards_from_a_shoe(api, count):
    for round in legal_rounds(Random(3), count, dealer_chooses=False):
        upcard, *others = round["dealer"]["cards"]
        from_shoe = api.ok("/settle", round | {"dealer": {"cards": [upcard]}, "shoe": others})
        assert from_shoe["dealer"]["cards"] == [upcard, *others[: len(from_shoe["dealer"]["drawn"])]]
        # A peek is taken to have found nothing where nothing calls for the hole card.
        if from_shoe["dealer"]["drawn"] or not naive.peeks(upcard, round["rules"]):
            nets = [player["net"] for player in api.ok("/settle", round)["players"]]
            assert [player["net"] for player in from_shoe["players"]] == nets


def after(action, player, card, rules):
    """The record once the first hand has taken an action."""
    player = copy.deepcopy(player)
    hand = player["hands"][0]
    cards = hand["cards"]
    match action:
        case "hit":
            cards.append(card)
        case "double":
            hand |= {"doubled": True, "cards_at_double": len(cards)}
            if rules["double_for_less"] and not naive.doubles_free(cards, rules):
                hand["double_amount"] = rules["chip"]
        case "split":
            player["hands"].insert(1, {"cards": [cards.pop()]})
        case "surrender":
            hand["surrendered"] = True
        case "insurance":
            player["insurance"] = rules["chip"]
        case "even_money":
            player["even_money"] = True
    return player


@pytest.mark.slow
@pytest.mark.parametrize("count", [31, long(150)])
def test_an_action_is_accepted_exactly_when_it_is_called_legal(api, count):
    rng, seen = Random(4), set()
    for turn in range(count):
        rules = random_rules(rng, decks=rng.randint(2, 8))
        # A blackjack under an ace is too rare to leave to chance.
        shoe = iter(random_shoe(rng, rules) if turn % 15 else ["AS", "AH", "KD", *"23456789" * 2])
        upcard = next(shoe)
        round = {"rules": rules, "dealer": {"cards": [upcard]}}
        player = random_player(rng, rules) | {"hands": [{"cards": [next(shoe), next(shoe)]}]}
        while True:
            cards, hands, card = player["hands"][0]["cards"], len(player["hands"]), next(shoe)
            hand = api.ok("/evaluate", round | {"players": [player]})["players"][0]["hands"][0]
            legal, fresh = hand["legal_actions"], len(cards) == 2 and hands == 1
            assert sorted(legal + [one["action"] for one in hand["unavailable"]]) == sorted(ACTIONS)
            expected = naive_choices.choices(player, player["hands"][0], upcard, rules)
            expected += naive_choices.offers(player, upcard, rules) * fresh
            assert legal == expected, (round, player)
            # A record has no turn order, so it cannot show a needless stand, a late split or an offer taken late.
            for action in ["hit", "double", "surrender"] + ["split"] * (len(cards) == 2) + ACTIONS[5:] * fresh:
                status, _ = api.post("/evaluate", round | {"players": [after(action, player, card, rules)]})
                assert status == (200 if action in legal else 422), (action, round, player)
                seen.add((action, status))
            if not (moves := [action for action in ("split", "hit") if action in legal]):
                break
            player = after(moves[0], player, card, rules)
            if moves[0] == "split":
                player["hands"][0]["cards"].append(card)
    assert len(seen) == 12
