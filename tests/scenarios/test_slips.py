"""The cases catch the slips that real games have, even where only the offers and the net are compared."""

from functools import cache
from pathlib import Path

import pytest

import tjueen
from tests.support.service import ROOT

SOURCE = Path(__file__).with_name("small_game.py").read_text(encoding="utf-8")
GUIDE = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
SOFT_17 = "(total == 17 and soft)"
PLAY_ON = "        dealer.append(draw())\n"
INSURED = PLAY_ON + "    if net and is_blackjack(hands[0]) and "
AS_21 = ":\n        return net + bet * result(hands[0], dealer, True)\n"
# Each replaces a piece of the small game's source.
SLIPS = {
    "each hand counts its own splits": ("len(hands) < 4", "len(hands) - hands.index(cards) < 4"),
    "an insured blackjack plays on, and wins 1:1 from a bust": (PLAY_ON, INSURED + "count(dealer)[0] > 21" + AS_21),
    "an insured blackjack plays on, and ties a drawn 21": (PLAY_ON, INSURED + "count(dealer)[0] == 21" + AS_21),
    "an ace is always 11": ("while total > 21 and aces:", "while False:"),
    "only one ace can fall to 1": ("while total > 21 and aces:", "if total > 21 and aces:"),
    "all aces fall at once": ("total - 10, aces - 1", "total - 10 * aces, 0"),
    "an ace falls at 21": ("while total > 21 and aces:", "while total >= 21 and aces and len(cards) > 2:"),
    "only three aces are counted": (
        "sum(points(card) == 11 for card in cards)",
        "min(3, sum(c[0] == 'A' for c in cards))",
    ),
    "a 10 is read by its first digit": ("else int(rank)", "else int(rank[0])"),
    "a jack is 11": ('rank == "A" else', 'rank in ("A", "J") else'),
    "any hand with an ace is soft": ("return total, aces > 0", "return total, any(c[0] == 'A' for c in cards)"),
    "any 21 is a blackjack": ("return len(cards) == 2 and count", "return count"),
    "a blackjack needs a court card": ("== 2 and count(cards)", "== 2 and '10' not in str(cards) and count(cards)"),
    "the dealer stands on soft 17": (SOFT_17, "False"),
    "the dealer hits every 17": (SOFT_17, "total == 17"),
    "the dealer hits a 17 that ends in an ace": (SOFT_17, "(total == 17 and (soft or cards[-1][0] == 'A'))"),
    "only two cards are a soft 17": (SOFT_17, "(total == 17 and soft and len(cards) == 2)"),
    "a soft 17 has at most two aces": (SOFT_17, "(total == 17 and soft and str(cards).count('A') < 3)"),
    "the dealer hits soft 18": (SOFT_17, "(total <= 18 and soft)"),
    "the dealer stands on 16": ("return total < 17 or", "return total < 16 or"),
    "the dealer draws only once": ("while dealer_draws(dealer):", "if dealer_draws(dealer):"),
    "the dealer stops at five cards": (
        "while dealer_draws(dealer):",
        "while dealer_draws(dealer) and len(dealer) < 5:",
    ),
    "the dealer stops when ahead": (
        "while dealer_draws(dealer):",
        "while dealer_draws(dealer) and count(dealer) <= count(hands[0]):",
    ),
    "the dealer chases the player": (
        "while dealer_draws(dealer):",
        "while dealer_draws(dealer) or count(dealer)[0] < count(hands[0])[0] <= 21:",
    ),
    "the dealer stays put if the last hand busts": (
        "while dealer_draws(dealer):",
        "while dealer_draws(dealer) and count(hands[-1])[0] <= 21:",
    ),
    "the dealer stays put if the first hand busts": (
        "while dealer_draws(dealer):",
        "while dealer_draws(dealer) and count(hands[0])[0] <= 21:",
    ),
    "a 21 may hit": ("count(cards)[0] >= 21 or", "count(cards)[0] > 21 or is_blackjack(cards) or"),
    "split aces may hit": (" or split_ace:", ":"),
    "a double after a hit": ("may_double = len(cards) == 2", "may_double = True"),
    "no double after a split": ("may_double = len(cards) == 2", "may_double = len(cards) == 2 and len(hands) == 1"),
    "no soft doubles": ("may_double = len(cards) == 2", "may_double = len(cards) == 2 and not count(cards)[1]"),
    "a doubled hand plays on": ("*= 2\n                break", "*= 2"),
    "a double keeps its stake": ("stakes[index] *= 2", "pass"),
    "a double goes on the first hand": ("stakes[index] *= 2", "stakes[0] *= 2"),
    "only equal ranks split": ("points(cards[0]) == points(cards[1])", "cards[0][:-1] == cards[1][:-1]"),
    "a split after a hit": ("may_split = len(cards) == 2 and", "may_split ="),
    "a fifth hand": ("len(hands) < 4", "len(hands) <= 4"),
    "a split hand is free": ("stakes.insert(index + 1, bet)", "stakes.insert(index + 1, 0)"),
    "a split 21 is a blackjack": (" and not is_split:", ":"),
    "a surrender after a hit": ("may_surrender = len(cards) == 2 and", "may_surrender ="),
    "a surrender after a split": ("== 2 and len(hands) == 1", "== 2"),
    "a surrender is rounded": ("net - bet / 2", "net - bet // 2"),
    "a surrender forgets the insurance": ("return net - bet / 2", "return -bet / 2"),
    "a push when both bust": ("return -1\n    if is_", "return 0 if theirs > 21 else -1\n    if is_"),
    "a player's 22 is not bust": ("if mine > 21:", "if mine > 22:"),
    "a dealer's 22 is not bust": ("if theirs > 21 or", "if theirs > 22 or"),
    "the dealer wins ties": ("0 if mine == theirs else -1", "-1"),
    "the player wins ties": ("mine > theirs:", "mine >= theirs:"),
    "a blackjack pays 1:1": ("else 1.5", "else 1"),
    "a blackjack is rounded": (
        "sum(stake * result(cards, dealer, len(hands) > 1)",
        "sum(stake * result(cards, dealer, len(hands) > 1) // 1",
    ),
    "a blackjack beats a blackjack": ("0 if is_blackjack(dealer) else 1.5", "1.5"),
    "a drawn 21 ties a blackjack": ("0 if is_blackjack(dealer) else 1.5", "0 if theirs == 21 else 1.5"),
    "no peek under a ten": ("    if is_blackjack(dealer):\n", "    if is_blackjack(dealer) and upcard[0] == 'A':\n"),
    "no peek under a 10": ("    if is_blackjack(dealer):\n", "    if is_blackjack(dealer) and upcard[0] != '1':\n"),
    "insurance under a ten": ("if points(upcard) == 11:", "if points(upcard) >= 10:"),
    "insurance pays 1:1": ("2 * insurance", "insurance"),
    "insurance is rounded": ("insurance = bet / 2", "insurance = bet // 2"),
    "lost insurance is handed back": ("else -insurance", "else 0"),
    "even money pays 3:2": ("return bet\n", "return 1.5 * bet\n"),
}


@cache
def cases(deal=None, split_deal=None, **rules):
    table = {"surrender": "late", "dealer_hits_soft_17": True} | rules
    return tjueen.cases({"rules": table, "deal": deal, "split_deal": split_deal}).cases


def passes(play, case):
    steps, offered = iter(case.steps), []

    def choose(actions):
        offered.append(actions)
        step = next(steps, None)
        return step.action if step and step.action in actions else "stand"

    return play(case.shoe, float(case.bet), choose) == case.net and offered == [step.actions for step in case.steps]


def first_failure(source, **settings):
    game = {}
    exec(source, game)
    return next((case.id for case in cases(**settings) if not passes(game["play"], case)), None)


def rewritten(*changes):
    source = SOURCE
    for old, new in changes:
        assert source.count(old) == 1
        source = source.replace(old, new)
    return source


def test_the_game_without_a_slip_passes():
    assert first_failure(SOURCE) is None


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_fails_a_case(slip):
    right, wrong = SLIPS[slip]
    assert SOURCE.count(right) == 1
    assert first_failure(SOURCE.replace(right, wrong))


DEAL = "first, upcard, second, hole ="
HOLE_FIRST = (DEAL, "first, hole, second, upcard =")
NO_PEEK = ("    if is_blackjack(dealer):\n        return net + bet * result(hands[0], dealer, False)\n", "")
LATE_BLACKJACK = ("    if theirs > 21 or", "    if is_blackjack(dealer):\n        return -1\n    if theirs > 21 or")
LATE_SURRENDER = ("return net - bet / 2", "return net - (bet if is_blackjack(dealer) else bet / 2)")
BOTH_AT_ONCE = (
    '            if action == "double":',
    "            if action == 'split':\n                new.append(draw())\n            if action == \"double\":",
)
SPLIT_OFF = "hands.insert(index + 1, [cards.pop()])"
NEW_HAND_NEXT = (SPLIT_OFF, "hands.insert(index + 1, new := [cards.pop()])")
NEW_HAND_LAST = (SPLIT_OFF, "hands.append(new := [cards.pop()])")
NEW_STAKE_LAST = ("stakes.insert(index + 1, bet)", "stakes.append(bet)")
ASKS_ON_21 = ("if count(cards)[0] >= 21 or", "if count(cards)[0] > 21 or")
BLACKJACK_CANNOT_SURRENDER = (
    "may_surrender = len(cards) == 2",
    "may_surrender = count(cards)[0] < 21 and len(cards) == 2",
)
NEVER_PEEKS = [NO_PEEK, LATE_BLACKJACK, LATE_SURRENDER]


@pytest.mark.parametrize(
    ("changes", "settings"),
    [
        ([NEW_HAND_LAST, NEW_STAKE_LAST], {}),
        ([NEW_HAND_LAST, NEW_STAKE_LAST, BOTH_AT_ONCE], {"split_deal": "both"}),
        ([HOLE_FIRST, *NEVER_PEEKS], {"deal": "PHPD", "dealer_peeks": "never"}),
    ],
)
def test_a_right_game_with_other_habits_passes(changes, settings):
    assert first_failure(rewritten(*changes), **settings) is None


@pytest.mark.parametrize(
    ("changes", "settings"),
    [
        ([(DEAL, "first, second, upcard, hole =")], {"deal": "PPDH"}),
        ([HOLE_FIRST], {"deal": "PHPD"}),
        ([ASKS_ON_21, BLACKJACK_CANNOT_SURRENDER], {"hit_on_21": True}),
        ([(SOFT_17, "False")], {"dealer_hits_soft_17": False}),
        (NEVER_PEEKS, {"dealer_peeks": "never", "deal": "PDPH"}),
        ([NEW_HAND_NEXT, BOTH_AT_ONCE], {"split_deal": "both"}),
    ],
)
def test_the_guide_leads_from_a_first_failure_to_what_mends_it(changes, settings):
    source = rewritten(*changes)
    failure = first_failure(source)
    [row] = [line for line in GUIDE.splitlines() if line.startswith("|") and f"`{failure}`" in line]
    assert next(iter(settings)).replace("split_deal", "split-deal") in row
    assert first_failure(source, **settings) is None


def test_the_guide_names_the_first_failure_of_a_game_that_asks_on_a_drawn_21():
    asks = ("if count(cards)[0] >= 21 or", "if count(cards)[0] > 21 or (is_blackjack(cards) and len(hands) == 1) or")
    assert f"| `{first_failure(rewritten(asks))}` | Ask for a decision on a drawn 21" in GUIDE
