"""The names of the side bets and of the lines of their pay tables, and what a side bet won or lost."""

from tjueen.engine.wagers.payout import Payout
from tjueen.wording.language import Translator, text

# Names of games, the same in every language.
TITLES = {
    "perfect_pairs": "Perfect Pairs",
    "twenty_one_plus_three": "21+3",
    "lucky_ladies": "Lucky Ladies",
    "royal_match": "Royal Match",
    "lucky_lucky": "Lucky Lucky",
    "buster": "Buster",
}

LINES = {
    "suited_blackjack": text("a blackjack in one suit"),
    "five_card_21": text("21 in five or more cards"),
    "six_card_21": text("21 in six or more cards"),
    "seven_card_21": text("21 in seven or more cards"),
    "any_678": text("6, 7 and 8"),
    "suited_678": text("6, 7 and 8 in one suit"),
    "spades_678": text("6, 7 and 8 of spades"),
    "any_777": text("three 7s"),
    "suited_777": text("three 7s in one suit"),
    "spades_777": text("three 7s of spades"),
    "same_suit": text("a pair in one suit"),
    "same_colour": text("a pair in one colour"),
    "any_pair": text("a pair"),
    "suited_trips": text("three of a kind in one suit"),
    "straight_flush": text("a straight flush"),
    "trips": text("three of a kind"),
    "straight": text("a straight"),
    "flush": text("a flush"),
    "queens_and_blackjack": text("two queens of hearts against a dealer blackjack"),
    "any_queens_and_blackjack": text("two queens against a dealer blackjack"),
    "queens_of_hearts": text("two queens of hearts"),
    "any_queens": text("two queens"),
    "matched_20": text("20 in two identical cards"),
    "paired_20": text("20 in two cards of one rank"),
    "suited_20": text("20 in one suit"),
    "any_20": text("a total of 20"),
    "royal": text("a king and queen in one suit"),
    "suited": text("two cards in one suit"),
    "suited_21": text("21 in one suit"),
    "any_21": text("a total of 21"),
    "any_19": text("a total of 19"),
    "three_cards": text("a dealer over 21 in three or more cards"),
    "four_cards": text("a dealer over 21 in four or more cards"),
    "five_cards": text("a dealer over 21 in five or more cards"),
    "six_cards": text("a dealer over 21 in six or more cards"),
    "seven_cards": text("a dealer over 21 in seven or more cards"),
    "eight_cards": text("a dealer over 21 in eight or more cards"),
}


def side_bet_result(say: Translator, name: str, payout: Payout | None) -> str:
    """Return what a side bet won or lost. `payout` is None if a remedy cancelled it."""
    bet = TITLES[name]
    if payout is None:
        return say("{bet} does not count, and its stake goes back", bet=bet)
    if payout.line:
        line = say(LINES[payout.line])
        return say("{bet} wins {amount} at {pays} for {line}", bet=bet, amount=payout.net, pays=payout.pays, line=line)
    return say("{bet} loses {amount}, as the cards make no line that pays", bet=bet, amount=-payout.net)
