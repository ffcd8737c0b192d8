"""The side bets and insurance: which cards each looks at, which lines they make, and what that pays."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Literal, NamedTuple

from tjueen.engine.table.cards import RED, VALUES, Cards, common_suit, count, is_six_seven_eight, is_three_sevens
from tjueen.engine.table.pay_tables import SIDE_BET_LINES, STANDARD_PAY_TABLES
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.payout import Payout, best_paying, lose, win_at

Lines = dict[str, bool]  # for each line of a pay table, whether the cards make it

_RANKS = [*VALUES, "A"]  # an ace is low or high
STRAIGHTS = [set(_RANKS[low : low + 3]) for low in range(len(_RANKS) - 2)]


class SideBet(NamedTuple):
    """How one side bet is decided."""

    lines: Callable[[Cards, Cards], Lines]  # takes the suited cards that the bet looks at, and the dealer's cards
    looks_at: Literal["dealt", "dealt_and_upcard", "dealer"]
    suitless: frozenset[str] = frozenset()  # the lines that no suit can change
    blackjack_lines: frozenset[str] = frozenset()  # the lines that need a dealer blackjack


def _perfect_pairs(cards: Cards, _dealer: Cards) -> Lines:
    first, second = cards
    pair = first.rank == second.rank
    return {
        "same_suit": pair and first.suit == second.suit,
        "same_colour": pair and (first.suit in RED) == (second.suit in RED),
        "any_pair": pair,
    }


def _twenty_one_plus_three(cards: Cards, _dealer: Cards) -> Lines:
    ranks = {card.rank for card in cards}
    trips = len(ranks) == 1
    straight = ranks in STRAIGHTS
    flush = bool(common_suit(cards))
    return {
        "suited_trips": trips and flush,
        "straight_flush": straight and flush,
        "trips": trips,
        "straight": straight,
        "flush": flush,
    }


def _lucky_ladies(cards: Cards, dealer: Cards) -> Lines:
    first, second = cards
    twenty = count(cards)[0] == 20
    queens = first.rank == second.rank == "Q"
    queens_of_hearts = first.text == second.text == "QH"
    blackjack = count(dealer[:2])[0] == 21
    return {
        "queens_and_blackjack": queens_of_hearts and blackjack,
        "any_queens_and_blackjack": queens and blackjack,
        "queens_of_hearts": queens_of_hearts,
        "any_queens": queens,
        "matched_20": twenty and first is second,  # the same rank and suit
        "paired_20": twenty and first.rank == second.rank,
        "suited_20": twenty and first.suit == second.suit,
        "any_20": twenty,
    }


def _royal_match(cards: Cards, _dealer: Cards) -> Lines:
    suited = bool(common_suit(cards))
    return {"royal": suited and {card.rank for card in cards} == {"K", "Q"}, "suited": suited}


def _lucky_lucky(cards: Cards, _dealer: Cards) -> Lines:
    total, _ = count(cards)
    suited = bool(common_suit(cards))
    sevens = is_three_sevens(cards)
    run = is_six_seven_eight(cards)
    return {
        "suited_777": sevens and suited,
        "suited_678": run and suited,
        "any_777": sevens,
        "any_678": run,
        "suited_21": total == 21 and suited,
        "any_21": total == 21,
        "any_20": total == 20,
        "any_19": total == 19,
    }


def _buster(_cards: Cards, dealer: Cards) -> Lines:
    bust_with = len(dealer) if count(dealer)[0] > 21 else 0
    return {
        "eight_cards": bust_with >= 8,
        "seven_cards": bust_with >= 7,
        "six_cards": bust_with >= 6,
        "five_cards": bust_with >= 5,
        "four_cards": bust_with >= 4,
        "three_cards": bust_with >= 3,
    }


SIDE_BETS = {
    "perfect_pairs": SideBet(_perfect_pairs, "dealt", frozenset({"any_pair"})),
    "twenty_one_plus_three": SideBet(_twenty_one_plus_three, "dealt_and_upcard", frozenset({"trips", "straight"})),
    "lucky_ladies": SideBet(
        _lucky_ladies,
        "dealt",
        frozenset({"any_queens_and_blackjack", "any_queens", "paired_20", "any_20"}),
        blackjack_lines=frozenset({"queens_and_blackjack", "any_queens_and_blackjack"}),
    ),
    "royal_match": SideBet(_royal_match, "dealt"),
    "lucky_lucky": SideBet(
        _lucky_lucky, "dealt_and_upcard", frozenset({"any_777", "any_678", "any_21", "any_20", "any_19"})
    ),
    "buster": SideBet(_buster, "dealer", frozenset(STANDARD_PAY_TABLES["buster"])),
}


def pay_table(name: str, rules: Rules) -> Mapping[str, str]:
    """Return the odds for each line of a side bet. It is empty if the table does not offer the bet."""
    return rules.pay_tables.get(name, STANDARD_PAY_TABLES[name])


def depends_on_suits(name: str, rules: Rules) -> bool:
    return not SIDE_BETS[name].suitless.issuperset(pay_table(name, rules))


def lines_made(name: str, cards: Cards, dealer: Cards) -> frozenset[str]:
    """Return every line of the side bet that the cards make, whether or not the table pays it."""
    return frozenset(line for line, made in SIDE_BETS[name].lines(cards, dealer).items() if made)


def pay_side_bet(name: str, stake: Decimal, made: frozenset[str], rules: Rules) -> Payout:
    """Return the win on the best-paying line among those `made`, or the loss of the stake."""
    odds = pay_table(name, rules)
    if line := best_paying(made, odds, SIDE_BET_LINES[name]):
        return win_at(odds[line], stake, rules, name, line=line)
    return lose(stake, name)


def pay_insurance(stake: Decimal, dealer_blackjack: bool, rules: Rules) -> Payout:
    if dealer_blackjack:
        return win_at("2:1", stake, rules, "dealer_blackjack")
    return lose(stake, "no_blackjack")
