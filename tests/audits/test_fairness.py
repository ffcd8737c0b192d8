"""The checks for rigging flag rigged shoes, and leave fair ones alone."""

from fractions import Fraction
from itertools import chain, islice
from math import comb
from random import Random

import pytest

from tests.support import logs, naive
from tests.support.lengths import long, long_after
from tests.support.shuffles import Casino, checks_after, value
from tjueen.audits.fairness import repeats
from tjueen.audits.fairness.shares import binomial_tail
from tjueen.audits.log import UnreadableRecord
from tjueen.engine.record.round import Dealer, Hand, Player
from tjueen.engine.table.cards import ACE, TEN, cards_of
from tjueen.engine.table.presets import StatedRules

FLAGS = "--dealer dealer --hands hands --actions actions --bet bet --net net --fairness"


def flagged(rounds, length, decks=None):
    [checks] = checks_after(iter(rounds), [length], decks)
    return {check.code for check in checks if check.suspicious}


# From the usual printed tables of the cumulative binomial distribution, which give the chance of `most` or fewer.
@pytest.mark.parametrize(
    ("most", "trials", "chance", "printed"),
    [(2, 10, 0.5, 0.0547), (5, 20, 0.3, 0.4164), (3, 15, 0.1, 0.9444), (10, 25, 0.4, 0.5858), (60, 100, 0.5, 0.9824)],
)
def test_the_binomial_tail_matches_the_printed_tables(most, trials, chance, printed):
    assert 1 - binomial_tail(most + 1, trials, chance) == pytest.approx(printed, abs=5e-5)


@pytest.mark.parametrize("least", [-1, 0, 1, 30, 77, 130, 400, 1000, 1001])
def test_the_binomial_tail_matches_exact_arithmetic_far_out(least):
    exact = Fraction(sum(comb(1000, hits) * 12 ** (1000 - hits) for hits in range(max(least, 0), 1001)), 13**1000)
    assert binomial_tail(least, 1000, 1 / 13) == pytest.approx(float(exact), rel=1e-9, abs=1e-300)


@pytest.mark.parametrize(
    "casino",
    [
        Casino(1),
        Casino(1, "wild", hides_holes=True, suits=False),
        Casino(1, "counting", hides_holes=True),
        Casino(0, "wild"),
        Casino(8, seats=7, hides_holes=True),
    ],
    ids=str,
)
@pytest.mark.parametrize("lengths", [(1, 30, 1000), long((20_000,))], ids=str)
def test_a_fair_game_is_not_even_close_to_suspicious(casino, lengths):
    for checks in checks_after(casino.rounds(Random(1)), lengths):
        assert min(check.found.p for check in checks) > 0.001


@pytest.mark.parametrize(
    ("casino", "length", "codes"),
    [
        (Casino(missing_rank="A"), 400, {"dealt_cards", "upcards", "hole_cards"}),
        (Casino(missing_rank="K"), 1500, {"dealt_cards"}),
        (Casino(fixed_seed=True), 100, {"repeats"}),
        (Casino(1, fixed_seed=True, suits=False), 30, {"repeats"}),
        long(Casino(favours_high_holes=True), 30_000, {"hole_cards"}),
        long(Casino(redraws="dealer"), 40_000, {"dealer_busts"}),
        long(Casino(redraws="player"), 120_000, {"player_busts"}),
    ],
)
def test_a_rigged_game_fails_the_check_for_it(casino, length, codes):
    assert codes <= flagged(casino.rounds(Random(1)), length, casino.decks)


def test_a_ten_slipped_under_each_third_ace_is_found():
    def rig(number, logged):
        is_rigged = number % 3 == 0 and logged.dealer.cards[0].value == ACE
        return logged._replace(dealer=Dealer(cards_of("AS KS"))) if is_rigged else logged

    rounds = (rig(*one) for one in enumerate(Casino().rounds(Random(1))))
    assert flagged(rounds, 10_000) == {"dealer_blackjacks"}


def test_cards_that_the_log_leaves_out_are_not_taken_to_be_missing_from_the_shoe():
    def hide_aces(logged):
        [player] = logged.players
        if logged.dealer.cards[0].value == ACE:
            return UnreadableRecord(0, None, None, None)
        has_ten = player.hands[0].cards[0].value == TEN
        return logged._replace(players=(Player((Hand(total=20),)),)) if has_ten else logged

    assert flagged(map(hide_aces, Casino().rounds(Random(1))), 5000) == set()


def test_a_dealer_who_always_gets_the_same_hand_is_not_taken_for_one_round():
    rounds = (logged._replace(dealer=Dealer(cards_of("K Q"))) for logged in Casino().rounds(Random(1)))
    assert {"upcards", "hole_cards"} <= flagged(rounds, 300)


def test_bust_hands_that_are_logged_only_by_their_total_are_not_missed_busts():
    def hide_busts(logged):
        [player] = logged.players
        hands = tuple(Hand(total=25) if value(hand.cards)[0] > 21 else hand for hand in player.hands)
        return logged._replace(players=(Player(hands),))

    assert flagged(map(hide_busts, Casino().rounds(Random(1))), 5000) == set()


@pytest.mark.parametrize("seed", long_after(2, range(20)))
def test_seats_of_two_tables_whose_rows_alternate_are_not_suspicious(seed):
    tables = (Casino(8, "wild", seats=7, suits=seed % 2).rounds(Random(f"{seed} {table}")) for table in "ab")
    assert flagged(chain.from_iterable(zip(*tables, strict=True)), 700) == set()


def test_a_round_is_compared_with_the_pack_that_it_states():
    spanish = StatedRules("spanish_21")
    assert flagged((one._replace(rules=spanish) for one in Casino(missing_rank="10").rounds(Random(1))), 5000) == set()


def test_a_few_rounds_that_were_logged_twice_are_not_a_fixed_seed():
    rounds = list(islice(Casino().rounds(Random(1)), 3000))
    assert flagged(rounds + rounds[-20:], 3020) == set()


def test_a_restart_with_the_same_seed_is_found_after_more_runs_than_are_remembered(monkeypatch):
    monkeypatch.setattr(repeats, "MAX_RUNS", 200)
    rounds = list(islice(Casino().rounds(Random(1)), 1000))
    assert flagged(rounds + rounds[:50], 1050) == {"repeats"}


def csv_log(rounds, rules=naive.DEFAULTS, seed_every=None):
    rng, rows = Random(1), [logs.HEADER]
    for number in range(rounds):
        if seed_every and number % seed_every == 0:
            rng.seed(1)
        rows.append(logs.csv_row(number, *logs.logged_round(rng, rules)))
    return "\n".join(rows)


def test_a_fair_log_exits_0_and_is_never_called_fair(audit):
    code, said = audit(csv_log(500), FLAGS)
    assert (code, said.count("would be expected"), said.count("could be missed")) == (0, 7, 7)
    assert said.endswith("500 rounds checked: no faults. These checks show no sign of rigging.\n")
    assert "fair" not in said


def test_a_log_without_faults_exits_1_if_it_is_suspicious(audit):
    code, answer = audit(csv_log(100, seed_every=40), f"{FLAGS} --json")
    assert (code, answer["faulty"], answer["fairness"]["suspicious"]) == (1, 0, True)
    assert [check["code"] for check in answer["fairness"]["checks"] if check["suspicious"]] == ["repeats"]
    assert "fairness" not in audit(csv_log(100, seed_every=40), FLAGS.replace("fairness", "json"))[1]


def test_a_spanish_pack_is_suspicious_only_until_it_is_stated(audit):
    log = csv_log(3000, naive.DEFAULTS | {"pack": "spanish"})
    code, said = audit(log, FLAGS)
    assert (code, "If the pack is meant to have no 10s, set the rule `pack`." in said) == (1, True)
    assert audit(log, f"""{FLAGS} --rules '{{"pack": "spanish"}}'""")[0] == 0


def test_a_log_of_totals_says_that_nothing_was_checked(audit):
    code, said = audit(
        "dealer,player,net\n20,19,-1\n18,19,1", "--dealer-total dealer --total player --net net --fairness"
    )
    assert (code, said.count("not checked")) == (0, 6)
    assert said.endswith("The log lacks the cards to check the shuffle.\n")


def test_an_audit_names_the_topics_that_the_table_has_and_the_log_does_not_show(audit):
    log = f"{logs.HEADER}\n1,10 7,8 3 K | 8 9,P D | S,10,20\n2,A 6,A K,,5,7.5\n3,K A,10 9,,10,-10"
    flags = FLAGS.replace("fairness", "preset")
    missing = [
        "hitting",
        "dealer_draws",
        "resplitting",
        "split_aces",
        "insurance",
        "even_money",
        "long_hands",
        "bonuses",
    ]
    assert audit(log, f"{flags} standard --json")[1]["not_seen"] == missing
    assert "surrender" in audit(log, f"{flags} atlantic_city --json")[1]["not_seen"]
    assert (
        "The log shows no round with a hit, a dealer's draw, a resplit, split aces,"
        in audit(log, f"{flags} standard")[1]
    )


def test_a_long_log_shows_every_topic_but_those_that_its_player_never_takes(audit):
    rules = naive.DEFAULTS | {"surrender": "late"}
    assert audit(csv_log(5000, rules), FLAGS.replace("fairness", "json"))[1]["not_seen"] == ["even_money"]
