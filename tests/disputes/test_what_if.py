"""Which house rules a dispute tries, and in what order it lists them."""

from decimal import Decimal

import pytest

from tests.support.rounds import pick, player, table

ALL_TIES = [17, 18, 19, 20, 21]
TAKES = ["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"]


def what_if(api, round, *names):
    return [pick(case, *names) for case in api.ok("/dispute", round)["what_if"]]


def explaining(api, round):
    return [rules for rules, explains in what_if(api, round, "rules", "explains") if explains]


def test_what_explains_a_missed_peek_comes_first_and_the_smaller_overrides_before_the_larger(api):
    round = table("K A", player("A K", bet=1), "8 7 K | 8 3 K doubled")
    assert [rules for (rules,) in what_if(api, round, "rules")] == [
        {"dealer_peeks": "ace"},
        {"dealer_peeks": "never"},
        {"dealer_peeks": "never", "dealer_blackjack_takes": "original_bet"},
        {"dealer_peeks": "never", "dealer_blackjack_takes": "busted_plus_one"},
        {"dealer_peeks": "never", "dealer_blackjack_takes": "busted_plus_one_per_hand"},
        {"blackjack_tie": "player"},
        {"blackjack_tie": "dealer"},
    ]


def test_what_nobody_stated_comes_first_among_those_that_explain(api):
    round = table("10 9", player("A K", bet=1, paid_net=2), blackjack_pays="3:2")
    assert explaining(api, round) == [{"chip": 1, "rounding": "up"}, {"blackjack_pays": "2:1"}]
    assert api.ok("/dispute", round)["verdict"] == "depends_on_rules"


@pytest.mark.parametrize(
    ("round", "rules"),
    [
        (table("10 7", player("A K", paid_net=12), "10 6 surrendered", surrender="none"), []),
        (
            table("10 7", player("A K", paid_net=12), "9 K | 9 K | 9 K | 9 K | 9 K"),
            [{"blackjack_pays": "6:5", "max_hands": 5}],
        ),
        # A stated rule that would explain it all does not end the search among the others.
        (
            table("10 9", player("A K", bet=1, paid_net=1), player("A K", bet=10, paid_net=10), blackjack_pays="3:2"),
            [{"blackjack_pays": "1:1"}],
        ),
        (table("10 7", player("A K", paid_net=12), "9 K | 9 K | 9 K | 9 K | 9 K", "10 6 surrendered"), []),
    ],
)
def test_two_unspoken_rules_may_explain_a_round_together_but_not_three(api, round, rules):
    assert explaining(api, round) == rules


@pytest.mark.parametrize(
    ("round", "rules"),
    [
        # Chips of 1 could not have made this bet.
        (table("9", player("A K", bet=Decimal("1.5"), paid_net=1)), []),
        # The dealer would draw a second 4♠ from a single pack.
        (table("A 6", player("10 4S 4", paid_net=-10), shoe="4S", decks=1), []),
        (table("A 6", player("10 4S 4", paid_net=-10), shoe="4H", decks=1), [{"dealer_hits_soft_17": True}]),
    ],
)
def test_a_rule_under_which_the_round_cannot_have_happened_explains_nothing(api, round, rules):
    assert [one for one in explaining(api, round) if "dealer_wins_ties" not in one] == rules


def test_a_double_that_only_the_house_could_afford_is_not_undone(api):
    def tried(bankroll):
        round = table("10 7", player("6 5 9 doubled", bankroll=bankroll), free_doubles=True)
        return ({"double_on": "none"},) in what_if(api, round, "rules")

    assert (tried(10), tried(20)) == (False, True)


@pytest.mark.parametrize(
    ("round", "verdict"),
    [
        (table("10 7 4", "10 9"), "irregular"),
        (table("10 7 4", player("10 9", paid_net=-10)), "money_owed"),
        (table("10 6", "10 9"), "unfinished"),
        (table("10 7", player("10 9", paid_net=10)), "clean"),
        # The rules that came later are never the unspoken ones.
        (table("10 6 6", player("10 9", paid_net=0)), "money_owed"),
    ],
)
def test_the_verdict(api, round, verdict):
    assert api.ok("/dispute", round)["verdict"] == verdict


def test_numbers_come_before_named_values_together(api):
    round = table("K A 5", player("10 6 surrendered", bet=5), "8 7 K | 8 3 K doubled", surrender="early")
    assert [rules for (rules,) in what_if(api, round, "rules") if len(rules) == 2] == [
        {"chip": 1, "rounding": "up"},
        *({"dealer_peeks": "never", "dealer_blackjack_takes": takes} for takes in TAKES[2:]),
    ]


def test_the_rule_that_explains_most_is_paired_first(api):
    round = table("10 7", "10 6 surrendered", "10 6 surrendered", player("10 7", paid_net=-10))
    assert explaining(api, round) == [
        {"dealer_wins_ties": ties, "surrender": surrender}
        for surrender in ("late", "early")
        for ties in (ALL_TIES, [17, 18, 19], [17])
    ]


def test_rules_are_paired_only_if_one_of_them_explains_something_alone(api):
    # A tie that the player wins at 6:5 would do, but neither rule alone removes an objection.
    assert explaining(api, table("K A", player("A K", paid_net=12))) == []
