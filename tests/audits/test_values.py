"""Cards, amounts and actions as other programs write them."""

from decimal import Decimal
from random import Random

import pytest

from tjueen.audits.log import BadValue
from tjueen.audits.readers.actions import Choices, read_actions
from tjueen.audits.readers.amounts import read_amount
from tjueen.audits.readers.cards import CardReader


def read(value, numbers="values"):
    return " | ".join(" ".join(card.text for card in hand) for hand in CardReader(numbers).read_hands(value))


@pytest.mark.parametrize(
    "value",
    [
        "AH 10S KD",
        "ah, ts, kd",
        "A♥️;10♠;K♦",
        "['AH', '0S', 'KD']",
        '("AH", "10S", "KD",)',
        "AhTsKd",
        "[('A', 'H'), (10, 'spades'), ('D', 'K')]",
        [["A", "hearts"], [10, "S"], ["K", "D"]],
        ["A of Hearts, 10 of Spades, K of Diamonds"],
        "[np.str_('AH'), np.str_('10S'), np.str_('KD'), nan]",
        "array(['AH', '10S', 'KD'], dtype='<U3')",
        "Ah10sKd",
        "HA S10 DK",
        "♥A♠10♦K",
        "Ace of Hearts, Ten of Spades, King of Diamonds",
        "ace of hearts 10 of spades KING OF DIAMONDS",
        "hearts_ace spades_10 diamonds_king",
        "A ♥, 10 spades, K-D",
        "HEART:1 SPADE:10 DIAMOND:K",
        "🂱🂪🃎",
        "[{'rank': 'A', 'suit': 'hearts'}, {'rank': 10, 'suit': 'S'}, {'rank': 'King', 'suit': '♦'}]",
        [{"text": "A", "suite": "hearts", "value": 1}, {"Value": "10", "Suit": "SPADES"}, "KD", None, "", 0],
        [["AH", "10S", "KD"], [0, 0]],
    ],
    ids=ascii,
)
def test_every_notation_gives_the_same_cards(value):
    assert read(value) == "AH 10S KD"


@pytest.mark.parametrize(
    ("value", "numbers", "cards"),
    [
        ([1, 11, 10, Decimal("9.0")], "values", "A A X 9"),
        ("1 10 11 12 13 0", "ranks", "A 10 J Q K"),
        ("HEART:13 12c", "ranks", "KH QC"),
        ("[[8, 3, 10], [8, 9]]", "values", "8 3 X | 8 9"),
        ("10 H, 9 D", "values", "10H 9D"),
        ("9 D", "values", "9 Q"),
        ("8 3 | 8 9", "values", "8 3 | 8 9"),
        ("🂽 🃛 X ?", "values", "QH JC X ?"),
        (7, "values", "7"),
        ("[ 8. 10. nan]", "values", "8 X"),
        ("('9', 'D')", "values", "9D"),
        ("['9', 'D']", "values", "9 Q"),
        ("[[('8', 'D'), ('3', 'H')], [('8', 'S'), ('9', 'D')]]", "values", "8D 3H | 8S 9D"),
        ("['K of Spades, 5 of Hearts', 'K of Clubs, 9 of Hearts']", "values", "KS 5H | KC 9H"),
        (["8 3", "9 2"], "values", "8 3 9 2"),
        ("", "values", ""),
    ],
)
def test_numbers_and_split_hands(value, numbers, cards):
    assert read(value, numbers) == cards


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("10 12", "--numbers ranks"),
        ("SPADE:13", "--numbers ranks"),
        *((bad, "not a card") for bad in ("AK", "Ah5", "14", "-1", "2.5", "🂼", "🃏", "hearts", [True], [["A"], "K"])),
        ([{"colour": "red"}], "`rank`"),
        ("[[8, 3], [8", "brackets"),
        ("[{'rank': }]", "brackets"),
        ("A " * 20_000, "too long"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_what_is_no_card_is_named(value, cause):
    with pytest.raises(BadValue) as bad:
        read(value)
    assert cause in bad.value.cause.template


@pytest.mark.parametrize(
    ("value", "amount"),
    [
        *(
            (text, "-7.5")
            for text in ("-7.5", "−7,50", " -$7.5000 ", "$-7.5", "(7.50)", "-7,5 €", "kr -7,5", "- 7.5", "-75e-1")
        ),
        *(
            (text, "1250.5")
            for text in ("+1250.5", "1,250.50", "1.250,50", "1\u00a0250,5 kr", "1'250.5", Decimal("1250.50"))
        ),
        *((text, "1000000") for text in ("1,000,000", "1.000.000", "1e+06", 1_000_000)),
        ("0,125", "0.125"),
        (Decimal("1.125"), "1.125"),
        ("50,-", "50"),
        ("-0.0", "0"),
        (" $-   ", "0"),
        ("np.float64(-1.5)", "-1.5"),
    ],
)
def test_amounts(value, amount):
    assert [str(part) for part in read_amount(value)] == [amount, "False"]


@pytest.mark.parametrize(
    ("value", "mark", "amount"), [("1.000", ".", 1), ("1.000", ",", 1000), ("1,250", ".", 1250), ("1,250", ",", 1.25)]
)
def test_the_decimal_mark_settles_what_is_ambiguous(value, mark, amount):
    assert read_amount(value, mark) == (amount, False)


@pytest.mark.parametrize(
    ("value", "amount"), [("0.30000000000000004", "0.3"), ("-1.1999999999999997", "-1.2"), ("1e-17", "0")]
)
def test_float_noise_is_dropped_and_reported(value, amount):
    assert read_amount(value) == (Decimal(amount), True)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("1,250", "--decimal"),
        ("1.000", "--decimal"),
        ("", "missing"),
        (None, "missing"),
        ("NaN", "missing"),
        ("NA", "missing"),
        ("1e999", "largest"),
        *((bad, "not an amount") for bad in ("-", "inf", "1,2,3", "10 5", "--5", "5-", "1_0", "٣", True, "9" * 99)),
    ],
    ids=ascii,
)
def test_what_is_no_amount_is_named(value, cause):
    with pytest.raises(BadValue) as bad:
        read_amount(value)
    assert cause in bad.value.cause.template


@pytest.mark.parametrize(
    ("value", "sizes", "choices", "insured"),
    [
        ("[['N', 'H', 'D']]", (4,), [(3, False)], False),
        ("insurance, double down", (3,), [(2, False)], True),
        (["SU"], (2,), [(None, True)], False),
        ("", (2, 2), [(None, False)] * 2, False),
        ([["P", "S"], ["D", "R"], []], (2, 3), [(None, False), (2, True)], False),
        ("SP H H H D", (4, 4), [(None, False), (3, False)], False),
        ("P H S P D S", (3, 3, 2), [(None, False), (2, False), (None, False)], False),
        ("P D", (2, 3), [(None, False), (2, False)], False),
        ("P D H S", (3, 3), [(2, False), (None, False)], False),
        ("H S H", (4,), [(None, False, 3)], False),
        ("S", (4,), [(None, False)], False),
        ("IHD", (4,), [(3, False)], True),
        ("SPHSD", (3, 3), [(None, False), (2, False)], False),
        ("PSPSD", (2, 2, 3), [(None, False), (None, False), (2, False)], False),
    ],
)
def test_actions_show_which_hand_doubled_and_on_how_many_cards(value, sizes, choices, insured):
    assert read_actions(value, sizes) == (tuple(Choices(*one) for one in choices), insured)


@pytest.mark.parametrize(
    ("value", "sizes"),
    [("H fold", (3,)), ([1, 0], (3,)), ([["S"], ["S"], ["S"]], (2, 2)), ("P S", (2,)), ("H H S", (3,))],
)
def test_other_actions_are_unreadable(value, sizes):
    with pytest.raises(BadValue):
        read_actions(value, sizes)


def scraps(rng, pieces):
    return ("".join(rng.choices(pieces, k=rng.randint(0, 7))) for _ in range(6000))


def test_any_text_is_cards_or_is_refused():
    pieces = [
        *"AKQJTXDSHC0123789?♠♥🂡🃏 ,;|:_-.[](){}'\"\\\0\ud800\u017f",
        "10",
        " of ",
        "ace",
        "hearts",
        "rank",
        "\ufe0f",
    ]
    read_any = refused = 0
    for text in scraps(Random(1), pieces):
        try:
            cards = read(text)
        except BadValue:
            refused += 1
        else:
            read_any += bool(cards)
            assert read(cards, "ranks") == cards, text
            assert len(cards.replace("|", "").split()) <= len(text)
    assert min(read_any, refused) > 200


def test_any_text_is_an_exact_amount_of_its_own_digits_or_is_refused():
    pieces = [*"0123456789" * 2, *"+-−.,' ()$€e\u00a0\ud800", "kr", "000"]
    read_any = refused = 0
    for text in scraps(Random(2), pieces):
        try:
            amount, noisy = read_amount(text)
        except BadValue:
            refused += 1
        else:
            read_any += 1
            assert read_amount(f"{amount:f}", ".") == (amount, False), text
            digits = ("".join(filter(str.isdigit, one)).strip("0") for one in (text, f"{amount:f}"))
            assert noisy or "e" in text or len(set(digits)) == 1, text
    assert min(read_any, refused) > 1000
