"""What a blackjack game can get wrong, with the simplest things first. `Scenario` explains the notation.

Tens are written as court cards, since a Spanish pack has no 10s.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations_with_replacement

from tjueen.engine.table.rules import MAX_HANDS
from tjueen.scenarios.dealer_hands import dealer_totals
from tjueen.scenarios.scenario import Scenario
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
}
USUAL = ("19", "20", "21", "22", "bust", "blackjack")
UNDER_AN_ACE = ("ace-19", "ace-20", "ace-blackjack")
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
    yield from _each(Topic.DEALT_HANDS, {f"dealt-{pair.replace(' ', '-')}": pair for pair in pairs})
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


def _totals() -> Iterator[Scenario]:
    def make(total: int, ten: str) -> str:
        return {20: f"{ten} {ten}", 21: f"{ten} 4 7", 22: f"{ten} 4 8"}.get(total, f"{ten} {total - 10}")

    for dealer in range(15, 22):
        for total in (dealer - 1, dealer, dealer + 1):
            play = _hitting(make(total, "K"))
            yield Scenario(Topic.CLOSE_TOTALS, f"{total}-against-{dealer}", play, make(dealer, "J"))
    hands = {"soft-19": "A 8", "low-total": "K 2", "drawn-21": "K 5 hit 6", "bust": "K 6 hit 8"}
    yield from _each(Topic.CLOSE_TOTALS, hands, ("19", "21", "22", "bust"))


def _blackjacks() -> Iterator[Scenario]:
    yield from _each(Topic.BLACKJACK, {"blackjack": "A K"}, USUAL + UNDER_AN_ACE)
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
    yield from _each(Topic.RESCUE, {"rescue": "6 4 double 3 surrender"}, ("19", "bust", "blackjack"))


def _splits() -> Iterator[Scenario]:
    questions = {
        "split-a-pair": "8 8 split? K 9",
        "split-unlike-tens": "K J split? 9 8",
        "split-no-pair": "8 9 split? K 7",
        "split-after-a-hit": "4 4 hit 4 split?",
        "double-after-a-split": "8 8 split 2 double? K 9",
        "hit-a-split-21": "K K split A hit? 9 8",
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
    yield from _each(Topic.SPLITTING, {"split-both-bust": "K K split 6 hit 8 5 hit 9"}, ("bust", "blackjack"))

    yield from _each(Topic.SPLIT_ACES, {"hit-a-split-ace": "A A split 2 hit? 5 7"})
    yield from _each(Topic.SPLIT_ACES, {"double-a-split-ace": "A A split 9 double? K 7"})
    yield from _each(Topic.SPLIT_ACES, {"split-aces-21-and-19": "A A split K 8"}, USUAL)
    yield from _each(Topic.SPLIT_ACES, {"resplit-aces": "A A split A split? 9 8 7"})

    for hands in range(3, MAX_HANDS + 2):
        # One pack has only four eights, but enough tens.
        for name, ranks in (("eights", "8" * hands), ("tens", "KKKKJJJJQ"[:hands])):
            play = f"{ranks[0]} {' split '.join(ranks[1:])} split? 9 7 6 5 4 3 2 9 7"
            yield Scenario(Topic.RESPLITTING, f"resplit-{name}-to-{hands}-hands", play)
    yield from _each(Topic.RESPLITTING, {"resplit-the-second-hand": "8 8 split K 8 split? 9 A"})
    yield from _each(Topic.RESPLITTING, {"resplit-20-19-and-18": "9 9 split 9 split A K 9"}, USUAL)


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
    yield Scenario(Topic.INSURANCE, "insured-20-against-drawn-21", "K J insurance", "A 3 7")

    yield from _each(Topic.EVEN_MONEY, {"ask-for-even-money": "A K even_money?"}, ("20", "ace-20"))
    yield from _each(Topic.EVEN_MONEY, {"even-money": "A K even_money"}, ("ace-19", "ace-blackjack"))

    yield from _each(Topic.SURRENDER, {"ask-to-surrender": "K 6 surrender?"}, ("19", "20", "ace-20"))
    questions = {"surrender-after-a-hit": "K 2 hit 4 surrender?", "surrender-after-a-split": "8 8 split 7 surrender? 9"}
    yield from _each(Topic.SURRENDER, questions)
    yield from _each(Topic.SURRENDER, {"surrendered-19": "K 9 surrender"}, (*USUAL, "ace-blackjack"))
    yield from _each(Topic.SURRENDER, {"insured-surrender": "K 6 insurance surrender"}, ("ace-20",))


def _special_hands() -> Iterator[Scenario]:
    for size, cards in LONG_19.items():
        yield from _each(Topic.LONG_HANDS, {f"{size}-cards": _hitting(cards)}, ("20", "blackjack"))
        yield from _each(Topic.LONG_HANDS, {f"hit-on-{size}-cards": f"{_hitting(cards)} hit? K"})
        yield Scenario(Topic.LONG_HANDS, f"20-against-{size}-cards", "K J", cards)
    plays = {"fifth-card-busts": _hitting("2 3 4 5 K"), "doubled-fifth-card": "2 2 hit 3 hit 3 double 8"}
    yield from _each(Topic.LONG_HANDS, plays, ("20",))

    yield from _each(Topic.BONUSES, {name: _hitting(cards) for name, cards in BONUS_HANDS.items()}, ("21",))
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
    at_odds = {"blackjack": "A K"} | {f"{size}-cards": cards for size, cards in LONG_19.items()} | BONUS_HANDS
    for one in halved:
        yield one._replace(id=f"odd-bet-{one.id}", bet="odd")
    large = [
        *_each(Topic.ODD_BETS, {name: _hitting(cards) for name, cards in at_odds.items()}),
        *_each(Topic.ODD_BETS, {"blackjack": "A K"}, ("21", "blackjack")),
    ]
    for one in large:
        yield one._replace(id=f"large-bet-{one.id}", bet="large")


@cache
def all_scenarios() -> tuple[Scenario, ...]:
    parts = _counting, dealer_totals, _totals, _blackjacks, _doubles, _splits, _offers, _special_hands, _other_bets
    return tuple(scenario for part in parts for scenario in part())
