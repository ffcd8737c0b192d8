"""Each refusal of a record that cannot have happened names its fields, cards and amounts."""

from decimal import Decimal

import pytest

from tests.support.rounds import hand, pick, player, table

AT_HAND, AT_BOX = "/players/0/hands/0", "/players/0"
TENS = " ".join(["10", "J", "Q", "K"] * 4)


def with_dealer(**dealer):
    return table("K", "10 9") | {"dealer": dealer}


def evening(**box):
    return {
        "rounds": [{"dealer": {"name": "Ola", "cards": ["K", "8"]}, "players": [{"name": "Kari", "bet": 2, **box}]}]
    }


@pytest.mark.parametrize(
    ("path", "round", "pointer", "words"),
    [
        ("/settle", with_dealer(blackjack=True, total=20), "/dealer/blackjack", "`blackjack` and `total`"),
        ("/settle", with_dealer(cards=["A", "K", "5"], no_blackjack=True), "/dealer/no_blackjack", "make a blackjack"),
        (
            "/settle",
            table("K 8", player(hand("A K", blackjack=True, total=20))),
            f"{AT_HAND}/blackjack",
            "`blackjack` and `total`",
        ),
        ("/settle", table("K 8", "9 7 surrendered stood"), f"{AT_HAND}/surrendered", "`surrendered` and `stood`"),
        ("/settle", table("K 8", "9 2 5 surrendered doubled"), f"{AT_HAND}/surrendered", "`surrendered` and `doubled`"),
        ("/settle", table("K 8", "9 doubled"), f"{AT_HAND}/doubled", "`doubled`"),
        ("/settle", table("K 8", "9 stood"), f"{AT_HAND}/stood", "`stood`"),
        ("/settle", table("K 8", "9 surrendered"), f"{AT_HAND}/surrendered", "`surrendered`"),
        ("/settle", table("K 8", player(hand("9 2", double_amount=5))), f"{AT_HAND}/double_amount", "`double_amount`"),
        (
            "/settle",
            table("K 8", player(hand("9 2", cards_at_double=2))),
            f"{AT_HAND}/cards_at_double",
            "`cards_at_double`",
        ),
        ("/settle", table("K 8", player(hand("9 2 5 doubled", cards_at_double=4))), f"{AT_HAND}/cards_at_double", "3"),
        ("/settle", table("K 8", player(hand("9 2", cards_at_stand=2))), f"{AT_HAND}/cards_at_stand", "`stood`"),
        ("/settle", table("K 8", player(hand("9 2 stood", cards_at_stand=3))), f"{AT_HAND}/cards_at_stand", "2"),
        (
            "/settle",
            table("K 8", player(hand("9 2 5 doubled", double_amount=7)), chip=5),
            f"{AT_HAND}/double_amount",
            "7 cannot be made from chips of 5",
        ),
        (
            "/settle",
            table("A 8", player("A K", even_money=True, insurance=5)),
            f"{AT_BOX}/even_money",
            "`even_money` and `insurance`",
        ),
        ("/settle", table("A 8", player("9 K", insurance=3), chip=5), f"{AT_BOX}/insurance", "3 cannot"),
        (
            "/settle",
            table("K 8", player("9S KH", side_bets={"buster": 3}), chip=5),
            f"{AT_BOX}/side_bets/buster",
            "3 cannot",
        ),
        ("/settle", table("K 8", player("9 K", bankroll=Decimal("50.001"))), f"{AT_BOX}/bankroll", "two decimals"),
        ("/settle", table("K 8", player("9 K", dealt=["9", "8"])), f"{AT_BOX}/dealt", "`dealt`"),
        ("/settle", table("K 8", "9 K", chip=5, min_bet=7), "/rules/min_bet", "7 cannot"),
        ("/settle", table("K 8", "9 K", chip=5, max_bet=17), "/rules/max_bet", "17 cannot"),
        ("/settle", table("K 8", "9 K", min_bet=11, max_bet=10), "/rules/min_bet", "`max_bet`"),
        (
            "/dispute",
            table("K 8", player("9 K", paid_net=1, paid_returned=1)),
            f"{AT_BOX}/paid_returned",
            "`paid_returned` and `paid_net`",
        ),
        (
            "/dispute",
            table("K 8", player("9 K", paid_returned=1, paid_outcome="win")),
            f"{AT_BOX}/paid_outcome",
            "`paid_outcome` and `paid_returned`",
        ),
        (
            "/dispute",
            table("K 8", player("9 K", paid_returned=Decimal("1.001"))),
            f"{AT_BOX}/paid_returned",
            "two decimals",
        ),
        ("/tally", evening(result="win", net=1), f"/rounds/0{AT_BOX}/result", "`result` and `net`"),
        ("/tally", evening(net=1, hands=[hand("9 K")]), f"/rounds/0{AT_BOX}/net", "`net` and `hands`"),
        ("/tally", evening(net=1, insurance=1), f"/rounds/0{AT_BOX}/net", "`net` and `insurance`"),
        ("/tally", evening(net=1, even_money=True), f"/rounds/0{AT_BOX}/net", "`net` and `even_money`"),
        ("/tally", evening(net=1, side_bets={"buster": 1}), f"/rounds/0{AT_BOX}/net", "`net` and `side_bets`"),
        ("/tally", evening(net=1, dead=True), f"/rounds/0{AT_BOX}/net", "`net` and `dead`"),
        ("/tally", evening(net=Decimal("0.001")), f"/rounds/0{AT_BOX}/net", "two decimals"),
        ("/settle", table("KS 8", "KS 9", decks=1), f"{AT_HAND}/cards/0", "K♠ is one too many, as the shoe holds 1"),
        (
            "/settle",
            table("2 2S 2 K 5", "2 2H 9", decks=1),
            f"{AT_HAND}/cards/1",
            "2 is one too many, as the shoe holds 4",
        ),
        ("/settle", table("K 10H", "9 10", pack="spanish"), "/dealer/cards/1", "have no 10:"),
        ("/analyze", {"rules": {"decks": 1}, "seen": f"{TENS} X X".split()}, "/seen/16", "holds 16"),
        ("/play", table("K", player("9 K", dead=True), shoe="9"), f"{AT_BOX}/dead", "`dead`:"),
        ("/play", table("K", player(hand("A K", blackjack=True)), shoe="9"), f"{AT_HAND}/blackjack", "`blackjack`:"),
        ("/play", table("K", player(hand("9 K", total=19)), shoe="9"), f"{AT_HAND}/total", "`total`:"),
        (
            "/play",
            with_dealer(cards=["K"], no_blackjack=True) | {"shoe": []},
            "/dealer/no_blackjack",
            "`no_blackjack`:",
        ),
        ("/play", table("K", "9 K", shoe="9 X"), "/shoe/1", "`X`:"),
        (
            "/settle",
            table("K 8", player(hand("? ?", total=20), side_bets={"royal_match": 1})),
            f"{AT_HAND}/cards/0",
            "Royal Match",
        ),
        (
            "/settle",
            table("K 8", player("KS X", side_bets={"perfect_pairs": 1})),
            f"{AT_HAND}/cards/1",
            "Perfect Pairs",
        ),
        ("/settle", table("K 8", player(hand("5 ?", total=25))), f"{AT_HAND}/total", "25"),
    ],
)
def test_a_refusal_names_what_is_wrong(api, path, round, pointer, words):
    [(at, message)] = (pick(error, "pointer", "message") for error in api.errors(path, round))
    assert (at, words in message) == (pointer, True), message


@pytest.mark.parametrize(
    "round",
    [
        with_dealer(cards=["A", "5", "5"], no_blackjack=True),
        with_dealer(cards=["A", "K"], blackjack=True, total=21),
        table("K 8", player(hand("A K", blackjack=True, total=21))),
        table("K 8", player(hand("9 2 stood", cards_at_stand=2))),
        table("K 8", "9 K", min_bet=10, max_bet=10),
        table("2 2 K 5", "2 2 K", decks=1),
        table("K", player("9 K", side_bets={"buster": 1})) | {"dealer": {"cards": ["5", "..."], "total": 21}},
    ],
)
def test_what_is_just_possible_is_settled(api, round):
    assert api.post("/settle", round)[0] == 200


def test_too_many_copies_are_found_after_an_unknown_card_and_told_once(api):
    assert api.faults("/settle", table("K 8", player(hand("? 2S 2S", total=14)), decks=1)) == [
        ("too_many_copies", f"{AT_HAND}/cards/2")
    ]
    seen = f"K K K K K {'10 J Q ' * 4}".split()
    assert len(api.faults("/analyze", {"rules": {"decks": 1}, "seen": seen})) == 1


def test_a_third_decimal_is_not_blamed_on_the_chip(api):
    [error] = api.errors("/settle", table("K 8", player("9 K", bet=Decimal("1.001"))))
    assert "two decimals" in error["message"]


def test_where_suits_change_only_the_name_of_the_bonus_it_is_the_one_that_needs_none(api):
    round = table("K 8", player("6 7 8", bet=1), chip=1, bonuses={"any_678": "3:2", "suited_678": "7:4"})
    assert pick(api.ok("/settle", round)["players"][0]["hands"][0], "bonus", "net") == ("any_678", 1)
