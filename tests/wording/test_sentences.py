"""What is said about each kind of fault, its remedy and a whole ruling, word for word."""

from decimal import Decimal

import pytest

from tests.support.rounds import dealt_by, findings, hand, player, table

ORDER = "The order of the cards decides this, so check that it is right."
NOT_YET = "Nothing is settled until the card is dealt."
NO_SURRENDER = "The surrender does not count."
AS_MADE = "The split hands play as they were made."


def doubling(amount):
    return player(hand("6 5 9 doubled", double_amount=amount))


@pytest.mark.parametrize(
    ("round", "message"),
    [
        (
            table("KS KH", "KD KC K", decks=1),
            "This K is one too many, as the shoe holds 4: check the cards and `decks`.",
        ),
        (table("K K", "K K KC", decks=1), "This K is one too many, as the shoe holds 4: check the cards and `decks`."),
        (
            table("KS KS", "KS KS", decks=2),
            "This K♠ is one too many, as the shoe holds 2: check the suits and `decks`.",
        ),
        (table("10S 7", "K 9", pack="spanish"), "This table's packs have no 10: check the cards and `pack`."),
        (table("10 7", player("10 9", bet=3), chip=2), "3 cannot be made from chips of 2: change the stake or `chip`."),
        (
            table("10 7", player("10 9", bet=Decimal("1.005"))),
            "An amount has at most two decimals: round it before you send it.",
        ),
        (table("10 7", "10 6 surrendered stood"), "`surrendered` and `stood` rule each other out: leave one out."),
        (
            table("A 7", player("A K", insurance=5, even_money=True)),
            "`even_money` and `insurance` rule each other out: leave one out.",
        ),
        (
            table("10 7", player("A K", paid_net=15, paid_returned=25)),
            "`paid_returned` and `paid_net` rule each other out: leave one out.",
        ),
        (
            table("10 7", player(hand("6 5 9", double_amount=10))),
            "`double_amount` belongs to a double: set `doubled`, or leave it out.",
        ),
        (
            table("10 7", "6 surrendered"),
            "A hand needs two cards before it can act: add the cards, or leave out `surrendered`.",
        ),
        (
            table("10 7", player(hand("6 5 doubled", cards_at_double=3))),
            "`cards_at_double` cannot be more than the hand holds, which is 2.",
        ),
        (
            table("10 7", player("10 9", dealt=["9", "10"])),
            "`dealt` does not match the hands. Write the first card of the first hand, then the first card of a later "
            "hand.",
        ),
        (table("10 7", "10 9", min_bet=20, max_bet=5), "`min_bet` is above `max_bet`: change one of them."),
        (
            table("10 7", "10 9", player("6 5 9 doubled", bankroll=15)),
            "Player 2 would have 20 staked, with a bankroll of only 15.",
        ),
        (
            table("9", "6H 7 8", preset="spanish_21"),
            "The suit of this 7 decides what the hand pays: add it, as in 7H or 7♠.",
        ),
        (
            table("10 7", player("KS Q", side_bets={"royal_match": 1, "lucky_ladies": 1})),
            "The suit of this Q decides what Lucky Ladies pays: add it, as in QH or Q♠.",
        ),
        (
            table("10 7", player("8S K | 8H K | 8S K", side_bets={"perfect_pairs": 1})),
            "Perfect Pairs depends on the two dealt cards. The split hands do not show which they were: add `dealt`.",
        ),
    ],
)
def test_a_refusal_says_what_is_wrong_and_what_to_do(api, round, message):
    assert [error["message"] for error in api.errors("/dispute", round)] == [message]


@pytest.mark.parametrize(
    ("round", "rule", "message", "remedy"),
    [
        (
            table("10 7", "10 9", min_bet=25),
            "min_bet",
            "The player bet 10, but the smallest bet at this table is 25.",
            "The bet plays as it was made.",
        ),
        (
            table("10 7", player("10 9", name="Kari"), max_bet=4),
            "max_bet",
            "Kari bet 10, but the largest bet at this table is 4.",
            "The box plays as if the bet were 4. The rest of its stakes go back.",
        ),
        (
            table("10 7", player("10 9", side_bets={"buster": 3}), pay_tables={"buster": {}}),
            "pay_tables",
            "The player put 3 on Buster, but this table does not offer it.",
            "The side bet of 3 goes back.",
        ),
        (
            table("10 7", "9S K | 8H K"),
            None,
            "The player split 9♠ and 8♥, but only a pair can be split. "
            "Each split hand starts with its card of the pair, so check the order of the cards.",
            AS_MADE,
        ),
        (
            table("10 7", "10 9", "9 K | 9 K | 9 K", max_hands=2),
            "max_hands",
            "Player 2 split 9 and 9, but this table allows a player at most 2 hands.",
            AS_MADE,
        ),
        (
            table("10 7", "10 9 surrendered"),
            "surrender",
            "The player surrendered, but this table has no surrender.",
            NO_SURRENDER,
        ),
        (
            table("10 7", "A K surrendered"),
            None,
            "The player surrendered, but a blackjack is finished as it is dealt.",
            NO_SURRENDER,
        ),
        (
            table("10 7", "A 5 5 surrendered"),
            None,
            "The player surrendered, but that is only possible before a hand takes a card.",
            NO_SURRENDER,
        ),
        (
            table("10 7", player(hand("5 3 K doubled", double_amount=7)), double_on="hard_9_to_11"),
            "double_on",
            "The player doubled on 5 and 3, but this table doubles only on a hard total from 9 to 11.",
            "The double does not count. The 7 added for it goes back.",
        ),
        (
            table("10 7", doubling(25)),
            None,
            "The player doubled with 25, but a double adds at most the bet of 10.",
            "The double is cut to 10, and 15 goes back.",
        ),
        (
            table("10 7", doubling(4)),
            "double_for_less",
            "The player doubled with 4, but this table doubles with the whole bet of 10.",
            "The double of 4 plays as it was made.",
        ),
        (
            table("10 7", doubling(4), free_doubles=True),
            "free_doubles",
            "The player doubled with 4, but the house stakes this double in full.",
            "The house stakes 10, and the player nothing.",
        ),
        (
            table("10 7", "10 5 6 2 3"),
            None,
            "The player had 21 and took 2 and 3, but a hand is finished at 21.",
            "The 2 and 3 are void.",
        ),
        (
            table("10 7", "A 2 8 | A 9"),
            "hit_split_aces",
            "The player had soft 13 and took 8, but a split ace gets only one card at this table.",
            "The 8 is void.",
        ),
        (
            table("10 7", "6 5 2 8 doubled"),
            None,
            "The player took 8 after the one card that a double gets. If the double came later, set `cards_at_double`.",
            "The 8 is void.",
        ),
        (
            table("K 7", player("10 9", insurance=5)),
            None,
            "The player put 5 on insurance, but that is offered only when the dealer shows an ace.",
            "The insurance of 5 goes back.",
        ),
        (
            table("A 7", player("10 9", bet=11, insurance=8), chip=1),
            None,
            "The player put 8 on insurance, but half the bet in whole chips is 5.",
            "The insurance is cut to 5, and 3 goes back.",
        ),
        (
            table("A 7", player("A K", even_money=True), even_money=False),
            "even_money",
            "The player took even money, but this table does not offer even money.",
            "Even money does not count, and the hand is settled as usual.",
        ),
        (
            dealt_by("Ola", table("10 8 2 3", "10 9")),
            None,
            f"Ola had to stand on 18 but drew 2 and 3. {ORDER}",
            "The 2 and 3 are void.",
        ),
        (table("10 6 K 2", "10 9"), None, f"The dealer was bust with 26 but drew 2. {ORDER}", "The 2 is void."),
        (
            table("2 2 2 2 2 9", "10 9", charlie_cards=5, dealer_charlie=True),
            "dealer_charlie",
            "The dealer had enough cards for a Charlie but drew 9.",
            "The 9 is void.",
        ),
        (
            table("K A", "2 3 4"),
            "dealer_peeks",
            "The dealer should have peeked and shown blackjack before anyone played.",
            "Only the dealt cards and the original bets count.",
        ),
        (table("10 7", "10 9", "8"), None, "Player 2 has a hand that still needs a card.", NOT_YET),
        (table("A 4", "10 9"), None, "The dealer has soft 15 and must draw another card.", NOT_YET),
        (table("10", "K K"), None, "The dealer has only the upcard, and the result depends on the next card.", NOT_YET),
    ],
)
def test_a_finding_says_what_happened_and_what_is_done_about_it(api, round, rule, message, remedy):
    assert findings(api, round, "rule", "message", "remedy") == [(rule, message, remedy)]


@pytest.mark.parametrize(
    ("round", "language", "headline", "grounds"),
    [
        (
            table(
                "10 9",
                player("A K", name="kari", paid_net=0),
                player("10 K", paid_net=Decimal("12.5")),
                preset="home",
            ),
            "en",
            "2 players were paid wrongly.",
            "The dealer owes 15 to kari. Player 2 owes 2.50 to the dealer. kari wins 15 and player 2 wins 10.",
        ),
        (
            table("10 9", player("5 3 2 doubled", name="ola"), preset="european"),
            "en",
            "ola doubled on 5 and 3, but this table doubles only on a hard total from 9 to 11.",
            "The double does not count. The 10 added for it goes back. The dealer's 19 beats 10, so the hand loses 10. "
            "Of the 20 staked, 10 goes back.",
        ),
        (
            table("10 3", player("10 5 6 2", paid_net=10), "10 2", preset="home"),
            "en",
            "The dealer has 13 and must draw another card.",
            "Without that card, the payment cannot be checked. Player 1 had 21 and took 2, but a hand is finished at "
            "21. The 2 is void.",
        ),
        (
            dealt_by(
                "ola", table("10 7 4", player("10 6", name="eBay", bet=Decimal("1250.5"), paid_net=0), preset="home")
            ),
            "nb",
            "eBay skylder 1250,50 til ola.",
            "Runden ble gjort opp som uavgjort, men skulle vært et tap på 1250,50. ola måtte stå på 17, men trakk 4, "
            "så kortet 4 teller ikke. Dealerens 17 slår 16, så hånden taper 1250,50.",
        ),
    ],
)
def test_a_ruling_is_short_sentences_that_keep_names_as_typed(api, round, language, headline, grounds):
    ruling = api.ok("/dispute", round, language=language)
    assert (ruling["headline"], ruling["grounds"]) == (headline, grounds)
