"""What cards count, and the bonuses and side-bet lines that they make. Part of the naive rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "SHDC"
STANDARD_TABLES = {
    "perfect_pairs": {"same_suit": "25:1", "same_colour": "12:1", "any_pair": "6:1"},
    "twenty_one_plus_three": {
        "suited_trips": "100:1",
        "straight_flush": "40:1",
        "trips": "30:1",
        "straight": "10:1",
        "flush": "5:1",
    },
    "lucky_ladies": {
        "queens_and_blackjack": "1000:1",
        "queens_of_hearts": "125:1",
        "matched_20": "19:1",
        "suited_20": "9:1",
        "any_20": "4:1",
    },
    "royal_match": {"royal": "25:1", "suited": "5:2"},
    "lucky_lucky": {
        "suited_777": "200:1",
        "suited_678": "100:1",
        "any_777": "50:1",
        "any_678": "30:1",
        "suited_21": "15:1",
        "any_21": "3:1",
        "any_20": "2:1",
        "any_19": "2:1",
    },
    "buster": {
        "eight_cards": "250:1",
        "seven_cards": "50:1",
        "six_cards": "12:1",
        "five_cards": "4:1",
        "four_cards": "2:1",
        "three_cards": "2:1",
    },
}
STRAIGHTS = [sorted([*RANKS, "A"][low : low + 3]) for low in range(12)]


@cache
def rank(card):
    return card.rstrip(SUITS)


@cache
def suit(card):
    return card[len(rank(card)) :]


def ranks_of(rules):
    return [one for one in RANKS if one != "10" or rules.get("pack") != "spanish"]


def pack(rules):
    return [one + sign for one in ranks_of(rules) for sign in SUITS]


@cache
def pips(card):
    return min(RANKS.index(rank(card)) + 1, 10)


def value(cards):
    """The total and whether it is soft, by trying every way to count the aces."""
    return _value(tuple(sorted(map(pips, cards))))


@cache
def _value(counts):
    aces, others = counts.count(1), sum(count for count in counts if count != 1)
    ways = [(others + sum(counted), 11 in counted) for counted in product((1, 11), repeat=min(aces, 3))]
    ways = [(total + max(aces - 3, 0), soft) for total, soft in ways]
    return max((way for way in ways if way[0] <= 21), default=min(ways))


def is_blackjack(cards):
    return len(cards) == 2 and value(cards)[0] == 21


@cache
def odds(text):
    return Fraction(text.replace(":", "/"))


def _suited(cards, suits=SUITS):
    return any(all(suit(card) == one for card in cards) for one in suits)


def bonuses_made(cards, split):
    """In the order in which the rules list them."""
    if value(cards)[0] != 21:
        return []
    ranks = "".join(sorted(map(rank, cards)))
    made = {
        "suited_blackjack": len(cards) == 2 and not split and _suited(cards),
        "five_card_21": len(cards) >= 5,
        "six_card_21": len(cards) >= 6,
        "seven_card_21": len(cards) >= 7,
    }
    for three in ("678", "777"):
        made[f"any_{three}"] = ranks == three
        made[f"suited_{three}"] = ranks == three and _suited(cards)
        made[f"spades_{three}"] = ranks == three and _suited(cards, "S")
    return [name for name in made if made[name]]


def lines_made(name, dealt, dealer):
    """The lines of a side bet, in the order in which the rules list them."""
    cards = [*dealt, dealer[0]] if name in ("twenty_one_plus_three", "lucky_lucky") else dealt
    ranks, total, suited = sorted(map(rank, cards)), value(cards)[0], _suited(cards)
    alike = len(set(ranks)) == 1
    match name:
        case "perfect_pairs":
            one_colour = (suit(cards[0]) in "HD") == (suit(cards[1]) in "HD")
            made = [alike and suited, alike and one_colour, alike]
        case "twenty_one_plus_three":
            made = [alike and suited, ranks in STRAIGHTS and suited, alike, ranks in STRAIGHTS, suited]
        case "lucky_ladies":
            hearts, queens, twenty = list(cards) == ["QH", "QH"], ranks == ["Q", "Q"], total == 20
            holds = {
                "queens_and_blackjack": hearts and is_blackjack(dealer),
                "any_queens_and_blackjack": queens and is_blackjack(dealer),
                "queens_of_hearts": hearts,
                "any_queens": queens,
                "matched_20": twenty and alike and suited,
                "paired_20": twenty and alike,
                "suited_20": twenty and suited,
                "any_20": twenty,
            }
            return [line for line in holds if holds[line]]
        case "royal_match":
            made = [ranks == ["K", "Q"] and suited, suited]
        case "lucky_lucky":
            sevens, run = ranks == list("777"), ranks == list("678")
            made = [sevens and suited, run and suited, sevens, run, total == 21 and suited]
            made += [total == 21, total == 20, total == 19]
        case "buster":
            made = [value(dealer)[0] >= 22 and len(dealer) >= count for count in range(8, 2, -1)]
    return [line for line, holds in zip(STANDARD_TABLES[name], made, strict=True) if holds]


def best_line(made, table):
    """The first of the best-paying lines, or None."""
    return max((line for line in made if line in table), key=lambda line: odds(table[line]), default=None)


def completions(cards, decks, known=()):
    """Each way to give these cards the suits that they lack, and its chance. `known` are gone too."""
    gone = Counter(card for card in (*cards, *known) if suit(card))
    ways = [((), 1.0, gone)]
    for card in cards:
        if suit(card):
            ways = [((*held, card), chance, gone) for held, chance, gone in ways]
            continue
        ways = [
            ((*held, card + one), chance * left / sum(decks - gone[card + other] for other in SUITS), after)
            for held, chance, gone in ways
            for one in SUITS
            if (left := decks - gone[card + one])
            for after in [gone + Counter([card + one])]
        ]
    return [(held, chance) for held, chance, _ in ways]
