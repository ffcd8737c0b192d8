"""A game at tables with side bets, bonuses and bankrolls, and what it says when it refuses."""

import pytest

from tests.support.rounds import dealt_by, pick, played, player, table

LESS = {"double_for_less": True}


def game(shoe, *seats, **rules):
    return table(None, *(seats or [player()]), shoe=shoe, **rules)


def staking(name):
    return player(side_bets={name: 1})


@pytest.mark.parametrize(
    "round",
    [
        *(
            game("2S 3S 4S 5S 6 7", bonuses={name: "2:1"})
            for name in ("suited_blackjack", "suited_678", "spades_678", "suited_777", "spades_777")
        ),
        game("2S 3S 4S 5S 6 7", staking("royal_match")),
        game("2S 3S 4S 5S 6 7", player(), staking("perfect_pairs")),
    ],
)
def test_a_game_that_can_turn_on_suits_asks_for_them_before_it_deals(api, round):
    message = "A bonus or side bet here can depend on suits: give every card in `shoe` its suit."
    assert api.errors("/play", round) == [{"code": "suit_needed", "pointer": "/shoe/4", "message": message}]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("perfect_pairs", ["any_pair"]),
        ("twenty_one_plus_three", ["trips", "straight"]),
        ("lucky_ladies", ["any_20"]),
        ("lucky_lucky", ["any_777", "any_678", "any_21", "any_20", "any_19"]),
        ("buster", ["three_cards", "eight_cards"]),
    ],
)
def test_any_other_game_needs_no_suits(api, name, lines):
    rules = {"pay_tables": {name: dict.fromkeys(lines, "2:1")}, "bonuses": {"any_777": "2:1", "five_card_21": "2:1"}}
    assert played(api, game("2 3 4 5", staking(name), **rules))["actions"] == ["hit", "stand", "double"]


@pytest.mark.parametrize(
    ("round", "moves", "hands"),
    [
        (game("6 10 5 7 9"), ["double"], [{"cards": ["6", "5", "9"], "doubled": True}]),
        (game("6 10 5 7 9", **LESS), ["double 1"], [{"cards": ["6", "5", "9"], "doubled": True, "double_amount": 1}]),
        (
            game("2 10 3 7 4 9", double_after_hit=True),
            ["hit", "double"],
            [{"cards": ["2", "3", "4", "9"], "doubled": True, "cards_at_double": 3}],
        ),
        (
            game("6 10 5 7 2", double_rescue=True),
            ["double", "surrender"],
            [{"cards": ["6", "5", "2"], "doubled": True, "surrendered": True}],
        ),
        (game("A 10 K 7 5", hit_on_21=True), ["hit", "stand"], [{"cards": ["A", "K", "5"], "stood": True}]),
        (game("A 10 A 7 5 6"), ["split"], [{"cards": ["A", "5"]}, {"cards": ["A", "6"]}]),
    ],
)
def test_a_finished_game_is_written_down_as_it_was_played(api, round, moves, hands):
    turn = played(api, round, *moves)
    assert (turn["round"]["players"][0]["hands"], turn["table"]["next"]["step"]) == (hands, "settle")


def test_the_dealer_keeps_the_name_and_shows_the_hole_card_last(api):
    round = dealt_by("Ola", table("", player(), shoe="10 6 9 5 2 4 K"))
    assert pick(played(api, round)["table"]["dealer"], "name", "cards") == ("Ola", ["6"])
    turn = played(api, round, "stand")
    assert (turn["round"]["dealer"], turn["round"]["shoe"]) == ({"name": "Ola", "cards": ["6", "5", "2", "4"]}, ["K"])


def test_a_peek_that_finds_blackjack_ends_the_game(api):
    turn = played(api, game("10 K 9 A 5"))
    assert (turn["table"]["dealer"]["cards"], turn["settlement"]["players"][0]["net"]) == (["K", "A"], -10)


@pytest.mark.parametrize(("hole", "actions"), [("K", []), ("7", ["hit", "stand", "double"])])
def test_the_hole_card_stays_down_through_the_offers_and_the_peek_follows_them(api, hole, actions):
    round = game(f"10 A 9 {hole}")
    assert pick(played(api, round)["table"]["dealer"], "cards", "blackjack") == (["A"], False)
    turn = played(api, round, "decline")
    assert (turn["round"]["players"][0]["declined"], turn["actions"]) == (True, actions)
    assert turn["table"]["dealer"]["cards"] == (["A"] if actions else ["A", "K"])


def test_a_blackjack_that_is_not_peeked_stays_down_while_the_players_act(api):
    assert played(api, game("10 K 9 A", dealer_peeks="ace"))["table"]["dealer"]["cards"] == ["K"]


@pytest.mark.parametrize(("hands", "dealt"), [("8S 8D | 8H", ["8S", "8H"]), ("8S 8D | 8C | 8H", None)])
def test_a_game_that_is_taken_up_after_a_split_notes_the_dealt_cards_only_while_the_hands_show_them(api, hands, dealt):
    assert played(api, table("6 10", hands, shoe="2"), "split")["round"]["players"][0].get("dealt") == dealt


def test_the_peek_waits_until_everyone_is_dealt_in(api):
    assert played(api, table("K A", "10 9", "5", shoe=""))["table"]["dealer"]["cards"] == ["K"]


def test_a_stake_on_insurance_before_the_upcard_is_refused(api):
    round = game("10 A 9 7", player(insurance=5))
    assert api.faults("/play", round) == [("insurance_not_allowed", "/players/0/insurance")]


@pytest.mark.parametrize(
    ("round", "move", "code", "message"),
    [
        (
            game("10 A 9 7"),
            {"action": "hit"},
            "illegal_action",
            "It is not possible to hit now: the offers must be answered first. You may send `insurance` or `decline`.",
        ),
        (
            game("10 6 9 7"),
            {"action": "decline"},
            "illegal_action",
            "It is not possible to decline now: no offer is open. You may send `hit`, `stand` or `double`.",
        ),
        (
            game("10 6"),
            {"action": "decline"},
            "illegal_action",
            "It is not possible to decline now: the hand is waiting for a card. No action can be sent.",
        ),
        (
            game("A 6 K 7"),
            {"action": "stand"},
            "illegal_action",
            "It is not possible to stand now: every hand is finished. No action can be sent.",
        ),
        (
            game("6 6 5 7", player(bankroll=15)),
            {"action": "double"},
            "illegal_action",
            "It is not possible to double now: the chips that are left do not cover the stake. You may send `hit` or "
            "`stand`.",
        ),
        (
            game("6 6 5 7"),
            {"action": "hit"},
            "shoe_empty",
            "The shoe has no card for this hit: add cards to `shoe` and send it again.",
        ),
    ],
)
def test_a_move_that_cannot_be_made_is_told_why(api, round, move, code, message):
    assert [pick(one, "code", "message") for one in api.errors("/play", round | move)] == [(code, message)]


@pytest.mark.parametrize(
    ("action", "amount", "rules", "code", "message"),
    [
        ("hit", 5, {}, "conflicting_choices", "`amount` is only for insurance or a double: leave it out."),
        (
            "double",
            0,
            {},
            "double_amount_not_allowed",
            "A double adds at least one chip: raise `amount`, or leave it out.",
        ),
        ("double", 3, {"chip": 2}, "not_whole_chips", "3 cannot be made from chips of 2: change the stake or `chip`."),
        (
            "double",
            11,
            {},
            "double_amount_not_allowed",
            "Player 2 doubled with 11, but a double adds at most the bet of 10.",
        ),
        (
            "double",
            4,
            {"free_doubles": True},
            "double_amount_not_allowed",
            "Player 2 doubled with 4, but the house stakes this double in full. "
            "If the table plays otherwise, change the rule `free_doubles`.",
        ),
        ("double", 8, {}, "beyond_bankroll", "Player 2 would have 18 staked, with a bankroll of only 16."),
    ],
)
def test_a_stake_that_cannot_be_made_is_the_fault_of_the_amount(api, action, amount, rules, code, message):
    round = table("6 10", "10 9 stood", player("6 5", bankroll=16), shoe="9", **LESS, **rules)
    errors = api.errors("/play", round | {"action": action, "amount": amount, "player": 1})
    assert errors == [{"code": code, "pointer": "/amount", "message": message}]
