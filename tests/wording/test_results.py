"""What is said about each kind of result, word for word."""

from decimal import Decimal

import pytest

from tests.support.rounds import pick, player, settled, table

UNPEEKED = {"dealer_peeks": "never"}
BACK = "so it is a push and the stake goes back."


@pytest.mark.parametrize(
    ("round", "message"),
    [
        (table("10 7", "10 9"), "19 beats the dealer's 17, so the hand wins 10 at 1:1."),
        (table("10 9", "10 7"), "The dealer's 19 beats 17, so the hand loses 10."),
        (table("10 9", "10 9"), f"Both have 19, {BACK}"),
        (table("10", "10 5 8"), "The hand busts with 23 and loses 10."),
        (table("10 6 9", "10 5 8"), "The hand busts with 23 before the dealer does, so it loses 10."),
        (table("9", "A K"), "Blackjack wins 15 at 3:2."),
        (
            table("9", player("A K", bet=5), chip=1, rounding="up"),
            "Blackjack wins 8 at 3:2. The win is rounded up to whole chips of 1.",
        ),
        (table("K A", "10 9"), "The dealer has blackjack, so the hand loses 10."),
        (table("K A", "8 K | 8 9"), "The dealer's blackjack does not take this hand's stake, so it goes back."),
        (table("K A", "A K"), f"Both have blackjack, {BACK}"),
        (
            table("K A", "A K", blackjack_tie="player"),
            "Both have blackjack, and at this table the hand wins 15 at 3:2.",
        ),
        (table("K A", "A K", blackjack_tie="dealer"), "Both have blackjack, and at this table the hand loses 10."),
        (table("A", player("A K", even_money=True)), "Even money wins 10 at 1:1, whatever the dealer has."),
        (
            table("9", "10 6 surrendered", surrender="late"),
            "The hand is surrendered, so it loses 5. Of the 10 staked, 5 goes back.",
        ),
        (
            table("9", player("10 6 surrendered", bet=5), surrender="late", chip=1),
            "The hand is surrendered, so it loses 3. Of the 5 staked, 2 goes back. "
            "The refund is paid in whole chips of 1.",
        ),
        (
            table("K A", "10 6 surrendered", surrender="late"),
            "A late surrender does not escape the dealer's blackjack, so the hand loses 10.",
        ),
        (
            table("9", "2 2 3 3 4", charlie_cards=5, charlie_pays="2:1"),
            "5 cards without a bust make a Charlie, which wins 20 at 2:1.",
        ),
        (table("10 6 6", "10 9", dealer_22="push"), "The dealer's 22 pushes at this table, so the stake goes back."),
        (
            table("2 2 2 2 2 2", "10 9", charlie_cards=6, dealer_charlie=True),
            "The dealer's 6 cards without a bust make a Charlie, so the hand loses 10.",
        ),
        (
            table("7 7 7", "A K", blackjack_beats_21=False),
            "A blackjack is only 21 at this table, so it is a push and the stake goes back.",
        ),
        (table("9", "7 7 7", player_21_wins=True), "21 always wins at this table, so the hand wins 10 at 1:1."),
        (
            table("10 6 9", "10 5 8", both_bust="push"),
            "Both are bust, which is a push at this table, so the stake goes back.",
        ),
        (
            table("9", "6 5 2 doubled surrendered", double_rescue=True),
            "The double is rescued, so the hand loses its bet of 10. The 10 added for the double goes back.",
        ),
        (table("9", "6S 7S 8S", preset="spanish_21"), "The bonus for 6, 7 and 8 of spades wins 30 at 3:1."),
        (
            table("10 7", "6 5 9 doubled", free_doubles=True),
            "20 beats the dealer's 17, so the hand wins 20 at 1:1. The house had put up a free stake of 10.",
        ),
        (
            table("10 9", "8 K | 8 3 2 doubled", preset="free_bet"),
            "The dealer's 19 beats 13, so the hand loses nothing. The house had put up a free stake of 20.",
        ),
    ],
)
def test_a_hand_says_why_it_won_or_lost(api, round, message):
    assert settled(api, round, "message")[-1] == (message,)


@pytest.mark.parametrize(
    ("round", "hands"),
    [
        (table("A", player("A K", even_money=True)), [("win", "even_money", "even_money")]),
        (table("9", "10 6 surrendered", surrender="late"), [("lose", "surrender", "surrender")]),
        (
            table("K A", "8 K | 8 9"),
            [("lose", "dealer_blackjack", None), ("push", "stake_returned", "dealer_peeks")],
        ),
        (table("K A", "10 6 K", **UNPEEKED), [("lose", "player_bust", None)]),
        (table("K A", "6 5 9 doubled", **UNPEEKED), [("lose", "dealer_blackjack", "dealer_blackjack_takes")]),
        (
            table("K A", "8 7 K | 8 9", dealer_blackjack_takes="original_bet", **UNPEEKED),
            [("lose", "player_bust", "dealer_blackjack_takes"), ("push", "stake_returned", "dealer_blackjack_takes")],
        ),
    ],
)
def test_a_result_names_the_rule_that_set_its_amount(api, round, hands):
    assert settled(api, round, "outcome", "reason", "rule") == hands


@pytest.mark.parametrize(
    ("dealer", "message"),
    [
        ("A K", "Insurance wins 8 at 2:1 on the dealer's blackjack."),
        ("A 7", "Insurance loses 4, as the dealer has no blackjack."),
        ("K A", "The insurance does not count, and its stake goes back."),
    ],
)
def test_insurance_says_why(api, dealer, message):
    [seat] = api.ok("/dispute", table(dealer, player("10 9", insurance=4)))["settlement"]["players"]
    assert seat["insurance"]["message"] == message


def test_each_side_bet_says_why(api):
    stakes = {"perfect_pairs": Decimal("2.5"), "royal_match": 3, "buster": 1}
    round = table("10 7", player("9H 9D", side_bets=stakes), pay_tables={"buster": {}})
    assert [one["message"] for one in api.ok("/dispute", round)["settlement"]["players"][0]["side_bets"]] == [
        "Perfect Pairs wins 30 at 12:1 for a pair in one colour.",
        "Royal Match loses 3, as the cards make no line that pays.",
        "Buster does not count, and its stake goes back.",
    ]


def test_both_sides_show_their_cards_as_counted(api):
    answer = api.ok("/settle", table("A 7", "A K", "10 5 7", "A 2 4"))
    counted = ("total", "soft", "blackjack", "bust")
    assert pick(answer["dealer"], *counted, "net") == (18, True, False, False, 5)
    assert [pick(seat["hands"][0], *counted) for seat in answer["players"]] == [
        (21, True, True, False),
        (22, False, False, True),
        (17, True, False, False),
    ]
