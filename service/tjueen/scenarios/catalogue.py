"""What a blackjack game can get wrong, as scenarios to try at any table, with the simplest things first.

A scenario says what is dealt and done, and never what should come of it. Tens are written as court cards, since a
Spanish pack has no 10s.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Literal, NamedTuple

from tjueen.engine.table.cards import cards_of, count
from tjueen.engine.table.rules import MAX_HANDS
from tjueen.scenarios.topics import Topic

# The ways in which the dealer's hand can end. No dealer stops short of these.
DEALERS = {
    "19": "9 Q",
    "20": "J Q",
    "21": "J 4 7",
    "22": "J 2 Q",
    "bust": "J 4 Q",
    "blackjack": "Q A",
    "ace-19": "A 8",
    "ace-20": "A 9",
    "ace-blackjack": "A Q",
    "ace-21": "A 3 7",
    "ace-bust": "A 2 Q J",
    "six-21": "6 5 Q",
    "six-bust": "6 7 Q",
}
USUAL = ("19", "20", "21", "22", "bust", "blackjack")
UNDER_AN_ACE = ("ace-19", "ace-20", "ace-blackjack")
# For a round that may end before the dealer draws. A game that plays on meets a 21 in one case and a bust in one.
DRAWING = ("21", "bust")
DRAWING_UNDER_AN_ACE = ("ace-21", "ace-bust")
SECOND_CARDS = "97654329765"  # for split hands that are to stand. None of them pairs an eight, a ten or an ace.
NOT_ACES = "23456789K"
LOW_TOTAL = 14  # every dealer draws on this, and a king busts it
LONG_19 = {5: "2 3 4 5 5", 6: "2 2 3 3 4 5", 7: "2 2 2 2 3 3 5", 8: "2 2 2 2 3 A A 6"}
BONUS_HANDS = {
    "suited-blackjack": "AH KH",
    "five-card-21": "2 3 4 5 7",
    "six-card-21": "2 2 3 3 5 6",
    "seven-card-21": "2 2 2 2 3 4 6",
    "eight-card-21": "2 2 2 2 3 A A 8",
    "mixed-678": "6H 7C 8H",
    "hearts-678": "8H 6H 7H",
    "spades-678": "6S 7S 8S",
    "mixed-777": "7H 7C 7D",
    "hearts-777": "7H 7H 7H",
    "spades-777": "7S 7S 7S",
}


class Scenario(NamedTuple):
    """One thing that a game can get wrong. Its `id` lasts from release to release.

    `play` has the player's cards and actions in order, as in "8 8 split 3 double K 9". Where it names no action, the
    player declines or stands. The scenario is left out at a table that does not allow one of its actions, unless that
    action ends in a question mark. Then the case is about whether it is allowed.

    `dealer` has the upcard, the hole card and the draws. `then` are the cards that a dealer who draws again would get.
    """

    topic: Topic
    id: str
    play: str
    dealer: str = "9 Q"
    then: str = ""
    bet: Literal["usual", "odd", "large"] = "usual"


@cache
def all_scenarios() -> tuple[Scenario, ...]:
    return (
        *_counting(),
        *_dealer_totals(),
        *_totals(),
        *_blackjacks(),
        *_doubles(),
        *_splits(),
        *_resplits(),
        *_offers(),
        *_special_hands(),
        *_other_bets(),
    )


def _each(topic: Topic, plays: dict[str, str], dealers: Iterable[str] = ()) -> Iterator[Scenario]:
    """Yield a scenario for each play against each of the `DEALERS` named, or else against a 19."""
    for name, play in plays.items():
        if not dealers:
            yield Scenario(topic, name, play)
        for dealer in dealers:
            yield Scenario(topic, f"{name}-against-{dealer}", play, DEALERS[dealer])


def _hitting(cards: str) -> str:
    """Return the play that gets these cards by hitting."""
    first, *later = cards.split()
    return f"{first} {' hit '.join(later)}"


def _counting() -> Iterator[Scenario]:
    pairs = [" ".join(pair) for pair in combinations_with_replacement("A23456789K", 2)]
    pairs += [f"{rank} A" for rank in "23456789K"] + ["10 10", "10 J", "J Q", "Q Q", "Q K", "A 10", "A J", "A Q"]
    for pair in pairs:
        yield Scenario(Topic.DEALT_HANDS, "dealt-" + pair.replace(" ", "-"), pair)
    hands = {
        "hard-20": "K 4 6",
        "hard-21": "K 5 6",
        "bust-with-22": "K 5 7",
        "bust-with-30": "K Q J",
        "soft-stays-soft": "A 2 4",
        "soft-21": "A 4 6",
        "soft-turns-hard": "A 6 K",
        "soft-turns-hard-21": "A 5 8 7",
        "soft-turns-hard-and-busts": "A 5 8 8",
        "drawn-ace-counts-11": "3 4 A",
        "drawn-ace-makes-21": "6 4 A",
        "drawn-ace-counts-1": "6 5 A",
        "drawn-ace-on-20": "K Q A",
        "two-aces-and-a-ten": "A A K",
        "two-aces-make-21": "A 9 A",
        "three-aces": "A A A",
        "three-aces-and-a-nine": "A A A 9",
        "four-aces": "A A A A",
    }
    yield from _each(Topic.HITTING, {name: _hitting(cards) for name, cards in hands.items()})
    yield from _each(Topic.HITTING, {"hit-on-21": "K 5 hit 6 hit? 2", "hit-on-soft-21": "A 4 hit 6 hit? 2"})


class _DealerTotal(NamedTuple):
    """A total that the dealer can have, and how the aces come in it."""

    total: int
    soft: bool
    aces: int
    aces_come: str  # "first" or "last", or empty if the hand has no aces or only aces

    @property
    def scenario_id(self) -> str:
        words = ["dealer", "soft" if self.soft else "hard", str(self.total)]
        if self.aces:
            words += [str(self.aces), "ace" if self.aces == 1 else "aces"]
        if self.aces_come:
            words.append(self.aces_come)
        return "-".join(words)


def _dealer_totals() -> Iterator[Scenario]:
    """Yield a scenario for each total of the dealer's, hard and soft, with the aces first and with the aces last.

    The player has 12, and the next cards bust the dealer. So a wrong draw or a wrong stand changes the net.
    """
    hands_by_total = _list_dealer_hands()
    for made in sorted(hands_by_total):
        ranks = min(hands_by_total[made], key=_highest_on_the_way)
        topic = Topic.DEALER_SOFT_17 if made.soft and made.total == 17 else Topic.DEALER_DRAWS
        then = ""
        if made.soft and made.total > LOW_TOTAL:
            then = str(LOW_TOTAL + 10 - made.total)  # the card that turns it into a hard LOW_TOTAL
        yield Scenario(topic, made.scenario_id, "J 2", " ".join(ranks), then)


def _list_dealer_hands() -> dict[_DealerTotal, list[str]]:
    """Return the hands of up to four aces and three other cards, by what they make. Blackjack is left out."""
    hands: dict[_DealerTotal, list[str]] = {}
    for size, aces in product(range(4), range(5)):
        for others in product(NOT_ACES, repeat=size):
            for aces_come, ranks in _place_aces(aces, "".join(others)).items():
                total, soft = _count(ranks)
                is_blackjack = total == 21 and len(ranks) == 2
                if len(ranks) >= 2 and total <= 26 and not is_blackjack:
                    hands.setdefault(_DealerTotal(total, soft, aces, aces_come), []).append(ranks)
    return hands


def _place_aces(aces: int, others: str) -> dict[str, str]:
    """Return the ranks of a hand with so many aces, by where they come."""
    if aces and others:
        return {"first": "A" * aces + others, "last": others + "A" * aces}
    return {"": others + "A" * aces}


def _count(ranks: str) -> tuple[int, bool]:
    return count(cards_of(" ".join(ranks)))


def _highest_on_the_way(ranks: str) -> int:
    """Return the highest total before the last card. The lower it is, the more dealers get as far as that card."""
    highest = LOW_TOTAL
    for held in range(2, len(ranks)):
        total, _ = _count(ranks[:held])
        highest = max(highest, total)
    return highest


def _cards_for(total: int, ten: str) -> str:
    """Return cards that make the total, starting with this ten-value card."""
    rest = {20: ten, 21: "4 7", 22: "4 8"}.get(total, str(total - 10))
    return f"{ten} {rest}"


def _totals() -> Iterator[Scenario]:
    for dealer in range(15, 22):
        for total in (dealer - 1, dealer, dealer + 1):
            play = _hitting(_cards_for(total, "K"))
            yield Scenario(Topic.CLOSE_TOTALS, f"{total}-against-{dealer}", play, _cards_for(dealer, "J"))
    hands = {"soft-19": "A 8", "low-total": "K 2", "drawn-21": "K 5 hit 6", "bust": "K 6 hit 8"}
    yield from _each(Topic.CLOSE_TOTALS, hands, ("19", "21", "22", "bust"))
    yield from _each(Topic.CLOSE_TOTALS, {"bust": hands["bust"]}, DRAWING_UNDER_AN_ACE)


def _blackjacks() -> Iterator[Scenario]:
    yield from _each(Topic.BLACKJACK, {"blackjack": "A K"}, USUAL + UNDER_AN_ACE)
    yield from _each(Topic.BLACKJACK, {"blackjack": "A K"}, (*DRAWING_UNDER_AN_ACE, "six-21", "six-bust"))
    yield from _each(Topic.BLACKJACK, {"hit-on-blackjack": "A K hit? 5", "double-on-blackjack": "A K double? 9"})
    for ten in ("10", "J", "Q", "K"):
        yield Scenario(Topic.DEALER_BLACKJACK, f"20-against-blackjack-under-{ten}", "K J", f"{ten} A")
        yield Scenario(Topic.DEALER_BLACKJACK, f"20-against-blackjack-with-{ten}-in-the-hole", "K J", f"A {ten}")
    plays = {
        "drawn-21": "K 5 hit 6",
        "bust": "K 6 hit 8",
        "hit": "K 2 hit? 5",
        "double": "6 5 double? 9",
        "split": "9 9 split? K 8",
        "surrender": "K 6 surrender?",
    }
    yield from _each(Topic.DEALER_BLACKJACK, plays, ("blackjack", "ace-blackjack"))


def _doubles() -> Iterator[Scenario]:
    questions = {
        "double-on-8": "5 3 double? K",
        "double-on-9": "5 4 double? K",
        "double-on-11": "6 5 double? K",
        "double-on-12": "K 2 double? 8",
        "double-on-soft-18": "A 7 double? 2",
        "double-on-soft-20": "A 9 double? 2",
        "double-after-a-hit": "2 3 hit 5 double? K",
        "hit-after-a-double": "6 4 double 2 hit? 5",
        "rescue-a-double": "6 4 double 3 surrender?",
        "rescue-a-21": "6 4 double A surrender?",
    }
    yield from _each(Topic.DOUBLING, questions)
    yield from _each(Topic.DOUBLING, {"doubled-20": "6 4 double K"}, (*USUAL, "ace-blackjack"))
    plays = {
        "doubled-21": "6 4 double A",
        "doubled-8": "5 3 double K",
        "doubled-soft-hand": "A 9 double 9",
        "doubled-hit-hand": "2 3 hit 5 double 8",
        "doubled-bust": "K 3 double K",
    }
    yield from _each(Topic.DOUBLING, plays, ("21", "bust", "blackjack"))
    yield from _each(Topic.RESCUE, {"rescue": "6 4 double 3 surrender"}, ("19", *DRAWING, "blackjack"))


def _splits() -> Iterator[Scenario]:
    questions = {
        "split-a-pair": "8 8 split? K 9",
        "split-unlike-tens": "K J split? 9 8",
        "split-no-pair": "8 9 split? K 7",
        "split-after-a-hit": "4 4 hit 4 split?",
        "double-after-a-split": "8 8 split 2 double? K 9",
        "hit-a-split-21": "K K split A hit? 9 8",
        "double-the-second-split-hand": "8 8 split K 2 double? 9",
        "hit-21-on-the-second-split-hand": "K K split 9 A hit? 8",
    }
    yield from _each(Topic.SPLITTING, questions)
    plays = {
        "split-20-and-18": "8 8 split 4 hit 8 K",
        "split-bust-and-20": "9 9 split 5 hit K A",
        "split-20-and-bust": "K K split J 5 hit 9",
        "split-21-and-19": "K K split A 9",
        "split-and-double": "7 7 split 3 double K 3 double 8",
    }
    yield from _each(Topic.SPLITTING, plays, USUAL)
    yield from _each(Topic.SPLITTING, {"split-both-bust": "K K split 6 hit 8 5 hit 9"}, (*DRAWING, "blackjack"))

    questions = {
        "hit-a-split-ace": "A A split 2 hit? 5 7",
        "double-a-split-ace": "A A split 9 double? K 7",
        "hit-the-second-split-ace": "A A split 7 2 hit? 5",
        "double-the-second-split-ace": "A A split 7 9 double? K",
    }
    yield from _each(Topic.SPLIT_ACES, questions)
    yield from _each(Topic.SPLIT_ACES, {"split-aces-21-and-19": "A A split K 8"}, USUAL)


def _resplits() -> Iterator[Scenario]:
    """Yield the resplits, and a question for each number of hands.

    Some games put a resplit's new hand next, and some last. Both agree when the last hand is split, so most scenarios
    split that. Those named "first" give the hands that may change places the same values.
    """
    questions = {"resplit-aces": "A A split 9 A split? 8 7", "resplit-the-first-ace": "A A split A split? 9 8 8"}
    yield from _each(Topic.SPLIT_ACES, questions)
    yield Scenario(Topic.RESPLITTING, "resplit-the-first-hand", "8 8 split 8 split? 9 7 7")
    for hands in range(3, MAX_HANDS + 2):
        # One pack has only four eights, but enough tens.
        ranks_by_name = {"eights": "8" * 10, "tens": "KKKKJJJJQQ", "aces": "A" * 10}
        for name, ranks in ranks_by_name.items():
            play = f"{ranks[0]} {ranks[1]} {_splitting_the_last_hand(ranks[2:hands])}"
            yield Scenario(Topic.RESPLITTING, f"resplit-{name}-to-{hands}-hands", play)
            if hands > 3:
                # The second hand is a pair too, and stands. The limit is for the box, and not for each hand.
                start = "{} {} split {} split 2 {} {}".format(*ranks)
                play = f"{start} {_splitting_the_last_hand(ranks[5 : hands + 1])}"
                yield Scenario(Topic.RESPLITTING, f"resplit-first-and-last-{name}-to-{hands}-hands", play)
    questions = {
        "resplit-the-second-hand": "8 8 split K 8 split? 9 A",
        "double-after-a-resplit": "8 8 split K 8 split 9 2 double? K",
    }
    yield from _each(Topic.RESPLITTING, questions)
    yield from _each(Topic.RESPLITTING, {"resplit-20-19-and-18": "9 9 split A 9 split K 9"}, USUAL)


def _splitting_the_last_hand(pairing_ranks: str) -> str:
    """Return the play in which the last hand splits, and again for each of these ranks. The last split is a question.

    >>> _splitting_the_last_hand("8")
    'split 9 8 split? 7 6'
    """
    second_cards = iter(SECOND_CARDS)
    play = ""
    for rank in pairing_ranks:
        play += f"split {next(second_cards)} {rank} "
    return f"{play}split? {next(second_cards)} {next(second_cards)}"


def _offers() -> Iterator[Scenario]:
    yield from _each(Topic.INSURANCE, {"insure": "K 9 insurance?"}, ("20", "ace-20"))
    plays = {
        "insured-19": "K 9 insurance",
        "insured-20": "K J insurance",
        "insured-blackjack": "A K insurance",
        "insured-bust": "K 6 insurance hit 8",
        "insured-double": "6 4 insurance double K",
        "insured-split": "8 8 insurance split K 9",
    }
    yield from _each(Topic.INSURANCE, plays, UNDER_AN_ACE)
    ending_early = {name: plays[name] for name in ("insured-blackjack", "insured-bust")}
    yield from _each(Topic.INSURANCE, ending_early, DRAWING_UNDER_AN_ACE)
    yield Scenario(Topic.INSURANCE, "insured-20-against-drawn-21", "K J insurance", "A 3 7")

    yield from _each(Topic.EVEN_MONEY, {"ask-for-even-money": "A K even_money?"}, ("20", "ace-20"))
    dealers = ("ace-19", "ace-blackjack", *DRAWING_UNDER_AN_ACE)
    yield from _each(Topic.EVEN_MONEY, {"even-money": "A K even_money"}, dealers)

    yield from _each(Topic.SURRENDER, {"ask-to-surrender": "K 6 surrender?"}, ("19", "20", "ace-20"))
    questions = {
        "surrender-after-a-hit": "K 2 hit 4 surrender?",
        "surrender-after-a-split": "8 8 split 7 surrender? 9",
        "surrender-the-second-split-hand": "8 8 split 9 7 surrender?",
    }
    yield from _each(Topic.SURRENDER, questions)
    yield from _each(
        Topic.SURRENDER, {"surrendered-19": "K 9 surrender"}, (*USUAL, "ace-blackjack", *DRAWING_UNDER_AN_ACE)
    )
    yield from _each(
        Topic.SURRENDER, {"insured-surrender": "K 6 insurance surrender"}, ("ace-20", *DRAWING_UNDER_AN_ACE)
    )


def _special_hands() -> Iterator[Scenario]:
    for size, cards in LONG_19.items():
        yield from _each(Topic.LONG_HANDS, {f"{size}-cards": _hitting(cards)}, ("20", "blackjack", *DRAWING))
        yield from _each(Topic.LONG_HANDS, {f"hit-on-{size}-cards": f"{_hitting(cards)} hit? K"})
        yield Scenario(Topic.LONG_HANDS, f"20-against-{size}-cards", "K J", cards)
    plays = {"fifth-card-busts": _hitting("2 3 4 5 K"), "doubled-fifth-card": "2 2 hit 3 hit 3 double 8"}
    yield from _each(Topic.LONG_HANDS, plays, ("20",))

    yield from _each(Topic.BONUSES, {name: _hitting(cards) for name, cards in BONUS_HANDS.items()}, DRAWING)
    plays = {
        "doubled-678": "6H 7C double 8H",
        "split-777": "7H 7C split 7D hit 7S K",
        "split-suited-21": "AH AS split KH 8",
    }
    yield from _each(Topic.BONUSES, plays, ("19",))


def _other_bets() -> Iterator[Scenario]:
    """Yield the rounds that halve a bet, with an odd one. A large bet then tells close odds apart."""
    halved = [
        *_each(Topic.ODD_BETS, {"blackjack": "A K"}, ("19",)),
        *_each(Topic.ODD_BETS, {"insured-19": "K 9 insurance"}, ("ace-20", "ace-blackjack")),
        *_each(Topic.ODD_BETS, {"surrendered-16": "K 6 surrender"}, ("19", "blackjack")),
    ]
    for one in halved:
        yield one._replace(id=f"odd-bet-{one.id}", bet="odd")

    long_hands = {f"{size}-cards": cards for size, cards in LONG_19.items()}
    at_odds = {"blackjack": "A K"} | long_hands | BONUS_HANDS
    large = [
        *_each(Topic.ODD_BETS, {name: _hitting(cards) for name, cards in at_odds.items()}),
        *_each(Topic.ODD_BETS, {"blackjack": "A K"}, ("21", "blackjack")),
    ]
    for one in large:
        yield one._replace(id=f"large-bet-{one.id}", bet="large")
