from decimal import Decimal

import pytest

from tests.support.rounds import pick, played, player, table

HAND = "/players/0/hands/0"
PAIRS, POKER, LADIES = "perfect_pairs", "twenty_one_plus_three", "lucky_ladies"
ROYAL, LUCKY, BUSTER = "royal_match", "lucky_lucky", "buster"


def staking(name, dealer, cards, dealt=None, **rules):
    """A round with 2 on one side bet."""
    return table(dealer, player(cards, side_bets={name: 2}, **({"dealt": dealt.split()} if dealt else {})), **rules)


def side_bet(api, round, *names):
    [one] = api.ok("/settle", round)["players"][0]["side_bets"]
    return pick(one, *names)


@pytest.mark.parametrize(
    ("name", "dealer", "cards", "line", "pays", "net"),
    [
        (PAIRS, "10 7", "8S 8S", "same_suit", "25:1", 50),
        (PAIRS, "10 7", "8S 8C", "same_colour", "12:1", 24),
        (PAIRS, "10 7", "8H 8D", "same_colour", "12:1", 24),
        (PAIRS, "10 7", "8S 8D", "any_pair", "6:1", 12),
        (PAIRS, "10 7", "KS QS", None, None, -2),
        (POKER, "8S 9", "8S 8S", "suited_trips", "100:1", 200),
        (POKER, "9S 9", "8S 10S", "straight_flush", "40:1", 80),
        (POKER, "8H 9", "8S 8S", "trips", "30:1", 60),
        (POKER, "3H 10 4", "AS 2S", "straight", "10:1", 20),
        (POKER, "QH 7", "AS KS", "straight", "10:1", 20),
        (POKER, "QH 7", "10S JS", "straight", "10:1", 20),
        (POKER, "KS 7", "AS 2S", "flush", "5:1", 10),
        (POKER, "KH 7", "AS 2S", None, None, -2),
        (POKER, "KH 7", "KS QS", None, None, -2),
        (LADIES, "K A", "QH QH", "queens_and_blackjack", "1000:1", 2000),
        (LADIES, "K 5 6", "QH QH", "queens_of_hearts", "125:1", 250),
        (LADIES, "K A", "QD QD", "matched_20", "19:1", 38),
        (LADIES, "10 7", "QH KH", "suited_20", "9:1", 18),
        (LADIES, "10 7", "AH 9H", "suited_20", "9:1", 18),
        (LADIES, "10 7", "QH QD", "any_20", "4:1", 8),
        (LADIES, "10 7", "9H 9H", None, None, -2),
        (LADIES, "10 7", "AH KH", None, None, -2),
        (ROYAL, "10 7", "QC KC", "royal", "25:1", 50),
        (ROYAL, "10 7", "JC KC", "suited", "5:2", 5),
        (ROYAL, "10 7", "QC KS", None, None, -2),
        (LUCKY, "7D K", "7D 7D", "suited_777", "200:1", 400),
        (LUCKY, "7D K", "8D 6D", "suited_678", "100:1", 200),
        (LUCKY, "7H K", "7D 7D", "any_777", "50:1", 100),
        (LUCKY, "7H K", "8D 6D", "any_678", "30:1", 60),
        (LUCKY, "7D K", "AD 3D", "suited_21", "15:1", 30),
        (LUCKY, "KH 7", "AD KD", "any_21", "3:1", 6),
        (LUCKY, "7D K", "KD 3D", "any_20", "2:1", 4),
        (LUCKY, "7D K", "KD 2D", "any_19", "2:1", 4),
        (LUCKY, "7D K", "9D 2D", None, None, -2),
        (LUCKY, "7D K", "KD 5D", None, None, -2),
        (BUSTER, "10 6 6", "10 9", "three_cards", "2:1", 4),
        (BUSTER, "10 3 3 K", "10 9", "four_cards", "2:1", 4),
        (BUSTER, "7 3 3 3 K", "10 9", "five_cards", "4:1", 8),
        (BUSTER, "4 3 3 3 3 K", "10 9", "six_cards", "12:1", 24),
        (BUSTER, "2 2 3 3 3 3 K", "10 9", "seven_cards", "50:1", 100),
        (BUSTER, "2 2 2 2 2 3 3 K", "10 9", "eight_cards", "250:1", 500),
        (BUSTER, "2 2 2 2 2 2 2 2 K", "10 9", "eight_cards", "250:1", 500),
        (BUSTER, "10 6 5", "10 9", None, None, -2),
    ],
)
def test_the_standard_tables(api, name, dealer, cards, line, pays, net):
    paid = side_bet(api, staking(name, dealer, cards), "name", "line", "pays", "staked", "net", "returned")
    assert paid == (name, line, pays, 2, net, 2 + net)


@pytest.mark.parametrize(
    ("name", "dealer", "cards", "line"),
    [
        (PAIRS, "10 7", "8S 8S", "same_suit"),
        (POKER, "8S 9", "8S 8S", "suited_trips"),
        (LADIES, "K A", "QH QH", "queens_and_blackjack"),
        (LUCKY, "7D K", "7D 7D", "suited_777"),
        (BUSTER, "2 2 2 2 2 3 3 K", "10 9", "eight_cards"),
    ],
)
def test_among_equal_odds_the_first_listed_line_pays(api, name, dealer, cards, line):
    lines = api.client.get("/presets").json["pay_tables"][name]
    round = staking(name, dealer, cards, pay_tables={name: dict.fromkeys(reversed(lines), "3:1")})
    assert side_bet(api, round, "line") == (line,)


@pytest.mark.parametrize(
    ("round", "line", "net"),
    [
        (staking(PAIRS, "10 7", "8S 8S", pay_tables={PAIRS: {"same_suit": "2:1", "any_pair": "3:1"}}), "any_pair", 6),
        (staking(PAIRS, "10 7", "8S 8H", pay_tables={PAIRS: {"same_suit": "30:1"}}), None, -2),
        (staking(PAIRS, "10 7", "8S 8H", pay_tables={ROYAL: {}}), "any_pair", 12),
        (staking(PAIRS, "9", "8S 8H surrendered", surrender="late"), "any_pair", 12),
        (staking(PAIRS, "K A", "8S 8H"), "any_pair", 12),
        (staking(PAIRS, "9", "8S 8H K"), "any_pair", 12),
        (staking(PAIRS, "10 7", "8S 9S | 8C 8S"), "same_colour", 24),
        (staking(PAIRS, "10 7", "8S K | 8H K | 8S K", dealt="8S 8S"), "same_suit", 50),
        (staking(PAIRS, "10 7", "8S K | 8H K | 8S K", dealt="8S 8H"), "any_pair", 12),
        (staking(PAIRS, "10 7", "8S K | 8H K | 8D K"), "any_pair", 12),
        (staking(ROYAL, "10 7", "2S 9S", chip=2), "suited", 4),
        (staking(ROYAL, "10 7", "2S 9S", chip=2, rounding="up"), "suited", 6),
        (staking(BUSTER, "10 6 6", "10 9", dealer_22="push"), "three_cards", 4),
        (staking(BUSTER, "10 6", "A K", shoe="K"), "three_cards", 4),
        (staking(LADIES, "K", "QH QH 5", shoe="A"), "queens_and_blackjack", 2000),
        # No suit could change these.
        (staking(PAIRS, "10 7", "8 9"), None, -2),
        (staking(PAIRS, "10 7", "8 8", pay_tables={PAIRS: {"any_pair": "5:1", "same_suit": "5:1"}}), "any_pair", 10),
        (staking(POKER, "10 7", "8S 9H"), "straight", 20),
        (staking(LUCKY, "10 7", "8 2"), "any_20", 4),
        (staking(ROYAL, "K", "KS 9", shoe="9S", decks=1), None, -2),
    ],
)
def test_a_side_bet_pays_once_whatever_becomes_of_the_main_bet(api, round, line, net):
    assert side_bet(api, round, "line", "net") == (line, net)


@pytest.mark.parametrize(
    ("round", "action"),
    [
        (staking(BUSTER, "10 6", "10 6 K"), "draw"),
        (staking(PAIRS, "10", "QH QH K"), "stand"),
        (staking(LADIES, "10", "QH QH K"), "draw"),
        (staking(LADIES, "10", "QH Q K"), "draw"),
        (staking(LADIES, "10", "QH Q K", decks=1), "stand"),
        (staking(LADIES, "10", "QH QD K"), "stand"),
        (staking(LADIES, "9", "QH QH K"), "stand"),
        (staking(LADIES, "10", "QH QH K", pay_tables={LADIES: {"any_20": "4:1"}}), "stand"),
        (table("10", "10 6 K", player("QH QH K", side_bets={LADIES: 2})), "draw"),
    ],
)
def test_the_dealer_owes_the_cards_that_a_side_bet_waits_for(api, round, action):
    assert api.ok("/evaluate", round)["dealer"]["action"] == action


def single_deck_ladies(dealer, cards, **rules):
    """A round under pay table C of S.D. Admin. R. 20:18:15:30.04."""
    pays = {"any_queens_and_blackjack": "250:1", "any_queens": "25:1", "paired_20": "9:1"}
    pays |= {"suited_20": "6:1", "any_20": "3:1"}
    return staking(LADIES, dealer, cards, decks=1, pay_tables={LADIES: pays}, **rules)


@pytest.mark.parametrize(
    ("dealer", "cards", "line", "net"),
    [
        ("K A", "QS QD", "any_queens_and_blackjack", 500),
        ("K 5 6", "QS QD", "any_queens", 50),
        ("K A", "JS JD", "paired_20", 18),
        ("10 7", "10S 10D", "paired_20", 18),
        ("10 7", "KS 9 | KD 9", "paired_20", 18),
        ("10 7", "KS QS", "suited_20", 12),
        ("10 7", "KS QD", "any_20", 6),
        ("10 7", "9S 9D", None, -2),
        # No suit could change these.
        ("A K", "Q Q", "any_queens_and_blackjack", 500),
        ("10 7", "K K", "paired_20", 18),
    ],
)
def test_single_deck_lucky_ladies(api, dealer, cards, line, net):
    assert side_bet(api, single_deck_ladies(dealer, cards), "line", "net") == (line, net)


@pytest.mark.parametrize(("cards", "code"), [("K Q", "suit_needed"), ("Q X", "card_needed")])
def test_single_deck_lucky_ladies_asks_for_a_suit_or_rank_that_matters(api, cards, code):
    assert [found for found, _ in api.faults("/settle", single_deck_ladies("10 7", cards))] == [code]


@pytest.mark.parametrize(
    ("dealer", "cards", "action"),
    [("10", "QS QD K", "draw"), ("10", "Q X K", "draw"), ("10", "KS KD K", "stand"), ("9", "QS QD K", "stand")],
)
def test_any_two_queens_wait_for_the_hole_card(api, dealer, cards, action):
    assert api.ok("/evaluate", single_deck_ladies(dealer, cards))["dealer"]["action"] == action


def test_a_game_needs_no_suits_for_lines_that_go_by_rank(api):
    pays = {"any_queens_and_blackjack": "250:1", "any_queens": "25:1", "paired_20": "9:1"}
    round = table(None, player(side_bets={LADIES: 2}), shoe="Q K Q A", pay_tables={LADIES: pays})
    assert played(api, round)["settlement"]["players"][0]["side_bets"][0]["net"] == 500


def test_the_figures_of_a_player_cover_the_side_bets_which_come_in_the_order_of_the_tables(api):
    seat = player("9S 9H", side_bets={BUSTER: 1, ROYAL: 3, PAIRS: 2}, paid_returned=34)
    ruling = api.ok("/dispute", table("10 7", seat))
    [seat] = ruling["settlement"]["players"]
    assert [pick(one, "name", "net") for one in seat["side_bets"]] == [(PAIRS, 12), (ROYAL, -3), (BUSTER, -1)]
    assert (*pick(seat, "staked", "net", "returned"), ruling["verdict"]) == (16, 18, 34, "clean")


def test_a_stake_on_a_bet_that_is_not_offered_goes_back_and_keeps_nobody_waiting(api):
    round = table("10", player("9S 9H K", side_bets={PAIRS: 1, BUSTER: 2}), pay_tables={BUSTER: {}})
    assert api.faults("/settle", round) == [("side_bet_not_allowed", "/players/0/side_bets/buster")]
    [seat] = api.ok("/dispute", round)["settlement"]["players"]
    assert [pick(one, "line", "net", "returned") for one in seat["side_bets"]] == [("any_pair", 6, 7), (None, 0, 2)]
    assert pick(seat, "staked", "net") == (13, -4)


OPEN = [
    (staking(PAIRS, "10 7", "8 8"), "suit_needed", f"{HAND}/cards/0"),
    (staking(PAIRS, "10 7", "8S 8"), "suit_needed", f"{HAND}/cards/1"),
    (staking(PAIRS, "10 7", "8S K | 8 K"), "suit_needed", "/players/0/hands/1/cards/0"),
    (staking(POKER, "10 7", "8S 2S"), "suit_needed", "/dealer/cards/0"),
    (table("10 7", player("8 8", side_bets={PAIRS: 1, ROYAL: 1})), "suit_needed", f"{HAND}/cards/0"),
    (staking(PAIRS, "10 7", "8S K | 8H K | 8S K"), "dealt_cards_needed", "/players/0/dealt"),
    (staking(PAIRS, "10 7", "8S K | 8H K | 8S K", dealt="8H 8S"), "conflicting_choices", "/players/0/dealt"),
    (staking(PAIRS, "10 7", "8S K | 8H K | 8S K", dealt="8S 8D"), "conflicting_choices", "/players/0/dealt"),
    (staking(PAIRS, "10 7", "8S 9S", dealt="8S 8S"), "conflicting_choices", "/players/0/dealt"),
    (staking(PAIRS, "10 7", "8S 9S", chip=5), "not_whole_chips", "/players/0/side_bets/perfect_pairs"),
]


@pytest.mark.parametrize(("round", "code", "pointer"), OPEN)
def test_a_record_that_leaves_a_payout_open_is_refused_by_every_job_that_pays(api, round, code, pointer):
    assert api.faults("/settle", round) == api.faults("/dispute", round) == [(code, pointer)]
    round = round | {"dealer": round["dealer"] | {"name": "Ola"}, "players": [round["players"][0] | {"name": "Kari"}]}
    assert api.faults("/tally", {"rounds": [round]}) == [(code, f"/rounds/0{pointer}")]
    [result] = api.ok("/settle/batch", {"rounds": [round]})["results"]
    assert [pick(one, "code", "pointer") for one in result["problem"]["errors"]] == [(code, f"/rounds/0{pointer}")]


@pytest.mark.parametrize("cards", ["8S", "8S 9S |", "8S | 8H 9S |"])
def test_dealt_cards_are_cards_that_the_hands_show(api, cards):
    assert api.faults("/evaluate", staking(PAIRS, "10", cards, dealt="8S 8H")) == [
        ("conflicting_choices", "/players/0/dealt")
    ]


def test_a_game_notes_the_dealt_cards_before_a_resplit_hides_them(api):
    round = table(None, player(side_bets={PAIRS: Decimal("0.5")}), shoe="8S KH 8H 7H 8S KD KC QD")
    turn = played(api, round, "split", "split", "stand", "stand", "stand")
    assert turn["round"]["players"][0]["dealt"] == ["8S", "8H"]
    assert pick(turn["settlement"]["players"][0]["side_bets"][0], "line", "net") == ("any_pair", 3)


@pytest.mark.parametrize(
    ("round", "pointer", "meant"),
    [
        (table("9", player("A K", side_bets={"perfect_pair": 1})), "/players/0/side_bets/perfect_pair", PAIRS),
        (table("9", "A K", pay_tables={"royal_mach": {}}), "/rules/pay_tables/royal_mach", ROYAL),
        (
            table("9", "A K", pay_tables={PAIRS: {"same_color": "9:1"}}),
            "/rules/pay_tables/perfect_pairs/same_color",
            "same_colour",
        ),
        (table("9", "A K", bonuses={"spade_777": "3:1"}), "/rules/bonuses/spade_777", "spades_777"),
    ],
)
def test_a_misspelt_name_is_told_the_nearest(api, round, pointer, meant):
    [error] = api.errors("/settle", round, 400)
    assert pick(error, "code", "pointer") == ("unknown_field", pointer)
    assert f"write `{meant}` if that is what you meant" in error["message"]
