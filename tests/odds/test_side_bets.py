"""Side bets counted over every deal: as the referee pays them, as the naive rules do, and as /analyze says."""

import json
from collections import Counter
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.support import naive, naive_cards
from tests.support.games import random_rules
from tests.support.lengths import long, long_after
from tests.support.recursion import seen_but
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.rules import Rules
from tjueen.engine.wagers.side_bets import lines_made, pay_side_bet

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())
WITH_UPCARD = ("twenty_one_plus_three", "lucky_lucky")
STAKE = 100  # large enough that nothing is rounded


def draws(shoe, gone, count):
    """Yield every way to draw so many cards from the shoe less those `gone`, with its chance."""
    if not count:
        yield (), 1.0
        return
    for cards, chance in draws(shoe, gone, count - 1):
        out = (*gone, *cards)
        left = shoe.total() - len(out)
        for card in shoe:
            if copies := shoe[card] - out.count(card):
                yield (*cards, card), chance * copies / left


def dealer_hands(shoe, rules):
    """Yield each hand that the dealer can end with, by its cards' values, and its chance."""
    values = Counter(naive.RANKS[naive.pips(card) - 1] for card in shoe.elements())
    drawing = {(): 1.0}
    while drawing:
        longer = Counter()
        for held, chance in drawing.items():
            if len(held) > 1 and not naive.dealer_draws(held, rules):
                yield held, chance
                continue
            for card, share in draws(values, held, 1):
                longer[tuple(sorted(held + card))] += chance * share
        drawing = longer


def deals(name, shoe, rules):
    """Yield the dealt cards, the dealer's, and their chance, in as much detail as the bet looks at."""
    if name == "buster":
        yield from ((("2S", "3H"), dealer, chance) for dealer, chance in dealer_hands(shoe, rules))
        return
    for dealt, chance in draws(shoe, (), 2):
        if name in WITH_UPCARD:
            if dealt[0] <= dealt[1]:  # the other order is as likely, so this one counts for both
                chance *= 1 if dealt[0] == dealt[1] else 2
                yield from ((dealt, upcard, chance * share) for upcard, share in draws(shoe, dealt, 1))
        elif name == "lucky_ladies" and all(naive_cards.rank(card) == "Q" for card in dealt):
            yield from ((dealt, dealer, chance * share) for dealer, share in draws(shoe, dealt, 2))
        else:
            yield dealt, ("9C", "9D"), chance


def edge_as_paid(name, overrides):
    """Return the house edge of the referee's own payouts, and check each deal's lines against the naive rules."""
    rules, chances = naive.DEFAULTS | overrides, Counter()
    for dealt, dealer, chance in deals(name, Counter(naive_cards.pack(rules) * rules["decks"]), rules):
        looked_at = dealt + dealer[:1] if name in WITH_UPCARD else dealt
        made = lines_made(name, *(tuple(CARDS[card] for card in cards) for cards in (looked_at, dealer)))
        assert made == set(naive.lines_made(name, dealt, dealer)), (dealt, dealer)
        chances[made] += chance
    return -sum(
        chance * float(pay_side_bet(name, Decimal(STAKE), made, Rules(**overrides)).net)
        for made, chance in chances.items()
    )


def analyzed_edges(api, rules, seen=()):
    answer = api.ok("/analyze", {"rules": rules | {"max_hands": 1}, "seen": seen})
    return {bet["name"]: float(bet["house_edge_percent"]) for bet in answer["side_bets"]}


@pytest.mark.parametrize("case", [long(one) if one["name"] in WITH_UPCARD else one for one in REFERENCE["side_bets"]])
def test_house_edges_as_paid_and_as_analyzed(api, case):
    name, rules = case["name"], case["rules"]
    assert [edge_as_paid(name, rules), analyzed_edges(api, rules)[name]] == pytest.approx(
        [case["percent"]] * 2, abs=1e-6
    )


def test_single_deck_lucky_ladies_has_the_edge_that_counting_by_hand_gives(api):
    pays = {"any_queens_and_blackjack": 250, "any_queens": 25, "paired_20": 9, "suited_20": 6, "any_20": 3}
    blackjack = 4 * 14 / 1225  # an ace and a ten, from the 50 cards that two queens leave
    # Of the 1,326 deals, 120 are two tens and 16 are A-9. Of those, 24 are pairs, and 24 + 4 are in one suit.
    deals = [6 * blackjack, 6 * (1 - blackjack), 18, 28, 136 - 24 - 28]
    won = sum(count * odds for count, odds in zip(deals, pays.values(), strict=True))
    rules = {"decks": 1, "pay_tables": {"lucky_ladies": {line: f"{odds}:1" for line, odds in pays.items()}}}
    edges = [edge_as_paid("lucky_ladies", rules), analyzed_edges(api, rules)["lucky_ladies"]]
    assert edges == pytest.approx([100 * (1326 - 136 - won) / 1326] * 2, abs=1e-6)


def naive_edges(rules, shoe):
    rules = rules | {"chip": Decimal("1e-15")}  # odds are before rounding
    return {
        name: -sum(
            chance * float(naive.side_bet_paid(name, STAKE, dealt, dealer, rules)[-1])
            for dealt, dealer, chance in deals(name, Counter(shoe), rules)
        )
        for name in naive_cards.STANDARD_TABLES
        if naive.pay_table(name, rules)
    }


SHOE = "QH QH QH KH QS AH AS AS 9H 9S 7S 7S 7S 7H 6S 8S 8D 2S 3S 3C 3C JH KD KD".split()  # noqa: SIM905


@pytest.mark.parametrize("seed", long_after(1, range(5)))
def test_a_small_shoe_under_random_rules(api, seed):
    rules = random_rules(Random(seed), decks=3)
    assert analyzed_edges(api, rules, seen_but(rules, SHOE)) == pytest.approx(naive_edges(rules, SHOE), abs=1e-6)


def test_cards_seen_without_a_suit_are_averaged_over_the_suits(api):
    rules, expected = naive.DEFAULTS | {"decks": 3}, Counter()
    seen = seen_but(rules, SHOE)
    for way, chance in naive_cards.completions(["Q", "7", "7"], 3, seen):
        shoe = [*(Counter(SHOE) - Counter(way)).elements()]
        expected.update({name: chance * edge for name, edge in naive_edges(rules, shoe).items()})
    assert analyzed_edges(api, rules, [*seen, "Q", "7", "7"]) == pytest.approx(dict(expected), abs=1e-6)
