"""An audit accuses only what the log proves: seeded logs under random rules, in any order and with any columns."""

import copy
import json
from decimal import Decimal
from io import BytesIO
from random import Random

import pytest

import tjueen
from tests.support import naive
from tests.support.games import legal_round, random_rules
from tests.support.lengths import long, long_after
from tests.support.logs import logged_round
from tests.support.service import to_json
from tjueen.audits.judging import counting, report, situations
from tjueen.audits.judging.records import FaultyRecord, judge
from tjueen.audits.log import Columns, UnreadableRecord
from tjueen.audits.readers.own import read_own_rounds
from tjueen.disputes.house_rules import COMMON, RARE, as_overrides
from tjueen.engine.table.presets import PRESETS, StatedRules
from tjueen.engine.table.rules import STANDARD, apply_override

HOUSE_RULES = list(as_overrides([*COMMON, *RARE], STANDARD, 8))
RANKS = ["A", "A", "2", "3", "4", "5", "6", "6", "7", "7", "8", "8", "9", "10", "K", "X"]
NO_ACTIONS = Columns(shows_doubles=False, shows_actions=False)


def wild_round(rng):
    """A round that breaks the rules as often as not, in a few ways and at a few bets, so that situations repeat."""

    def cards(first, stop):
        drawn = [first, rng.choice(RANKS)]
        while naive.value([one.replace("X", "K") for one in drawn])[0] < stop:
            drawn.append(rng.choice(RANKS))
        return [one + suit * (one != "X") for one, suit in zip(drawn, rng.choices(suits, k=len(drawn)), strict=True)]

    suits, pair = rng.choice([[""], ["S"], ["S", "H"]]), rng.choice(RANKS)
    hands = [{"cards": cards(pair, rng.choice([0, 12, 17, 22]))} for _ in range(rng.choice([1] * 9 + [2]))]
    for hand in hands:
        hand |= rng.choice(
            [{}] * 12
            + [
                {"doubled": True},
                {"surrendered": True},
                {
                    "cards": [
                        "...",
                    ],
                    "total": 21,
                },
            ]
        )
    bet = rng.choice([2, 5, 10, Decimal("2.5")])
    paid = {"paid_net": bet * rng.choice([-2, -1, -1, -1, Decimal("-0.5"), 0, 1, 1, 1, Decimal("1.5"), 2])}
    dealer = cards(rng.choice(RANKS), rng.choice([0, 15, 17, 17, 17, 18]))[: rng.choice([1] + [99] * 9)]
    extra = rng.choice([{}] * 20 + [{"insured": True}, {"even_money": True}])
    return {"dealer": {"cards": dealer}, "players": [{"bet": bet, "hands": hands, **paid, **extra}]}


def outcome(logged, rules):
    """All that a report counts of one round, with what is owed in bets."""
    judgement = judge(logged, rules)
    if isinstance(judgement, FaultyRecord):
        return {type: owed and owed / logged.players[0].bet for type, owed in judgement.owed_by_type().items()}
    return isinstance(judgement, UnreadableRecord)


def house_rules(rng, count):
    return tuple({name: value for change in rng.sample(HOUSE_RULES, count) for name, value in change}.items())


@pytest.mark.parametrize("columns", [None, Columns(), NO_ACTIONS], ids=["own", "actions", "no actions"])
@pytest.mark.parametrize(("count", "repeats"), [(600, 5), long(4000, 200)])
def test_rounds_of_one_situation_come_out_alike_and_only_the_rules_that_matter_change_that(columns, count, repeats):
    rng, first_of, compared = Random(1), {}, 0
    for logged in read_own_rounds(wild_round(rng) for _ in range(count)):
        logged = logged._replace(columns=columns)
        first = first_of.setdefault(situations.situation_of(logged, STANDARD), logged)
        rules = apply_override(STANDARD, house_rules(rng, rng.choice([0, 3, 12])))
        if first is not logged:
            compared += 1
            assert outcome(first, rules) == outcome(logged, rules), (first, logged)
        else:
            matter = situations.rules_that_matter(logged, STANDARD)
            others = tuple((name, value) for name, value in house_rules(rng, 30) if name not in matter)
            assert outcome(logged, apply_override(rules, others)) == outcome(logged, rules), (logged, others)
    assert compared > repeats


def test_whole_tables_under_any_rules_are_clean_and_a_wrong_payment_is_counted_once():
    rng = Random(2)
    rounds = [legal_round(rng, random_rules(rng)) for _ in range(60)]
    for round in rounds:
        for player, settled in zip(round["players"], tjueen.settle(round).players, strict=True):
            player["paid_net"] = settled.net
    wrong = copy.deepcopy(rounds[7])
    wrong["players"][-1]["paid_net"] -= 3
    answer = tjueen.audit([*rounds, wrong, wrong], rules={"preset": "standard"})
    assert (answer.rounds, answer.faulty, answer.owed) == (62, 2, 6)


def played(rng, rules, count):
    return [logged_round(rng, naive.DEFAULTS | rules)[0] for _ in range(count)]


def random_table(rng):
    rules = dict(house_rules(rng, rng.randint(1, 4)))
    rules.pop("dealer_chooses", None)  # it is never worked out
    return rules | ({"chip": Decimal("0.5")} if "chip" in rules else {})


def totals(answer):
    notes = [(note.code, note.rule, note.value) for note in answer.notes]
    return answer.rules, answer.faulty, answer.owed, notes, {(one.code, one.reason): one.count for one in answer.faults}


@pytest.mark.parametrize("seed", long_after(5, range(24)))
def test_a_clean_log_is_never_accused_without_a_note_that_names_a_rule_which_clears_it(seed):
    rng = Random(seed)
    rounds = played(rng, random_table(rng), rng.choice([5, 50, 300]))
    found = report.audit_log(read_own_rounds(rounds), StatedRules(), BytesIO())
    assert len(found.suggestions) == sum(note.rule is not None for note in tjueen.audit(rounds[::-1]).notes)
    for logged in read_own_rounds(rounds):
        suggested = (apply_override(found.rules, score.change) for score in found.suggestions)
        assert not all(judge(logged, rules) for rules in (found.rules, *suggested)), logged


def test_a_thousand_fair_rounds_of_spanish_21_show_its_common_rules_and_are_clean_by_its_preset():
    spanish = {name: getattr(PRESETS["spanish_21"], name) for name in naive.DEFAULTS}
    rounds = played(Random(3), spanish, 1000)
    answer = tjueen.audit(rounds)
    assert (answer.rules.player_21_wins, answer.rules.double_rescue) == (True, True)
    assert tjueen.audit(rounds, rules={"preset": "spanish_21"}).verdict == "clean"


BUGS = {
    "a blackjack is paid 1:1": {"blackjack_pays": "1:1"},
    "the dealer takes a tie": {"dealer_wins_ties": [17, 18, 19, 20, 21]},
    "22 is no bust": {"dealer_22": "push"},
}


def with_bug(rng, bug, share):
    """A log in which the bug hits a share of the rounds that it can touch, and at least one. Also what is owed."""
    rounds, touched = played(rng, {}, 500), []
    for round in rounds:
        [box] = round["players"]
        net = naive.net(box, round["dealer"]["cards"], naive.DEFAULTS | bug)
        if net != box["paid_net"]:
            touched.append((box, Decimal(net.numerator) / net.denominator))
    hit = rng.sample(touched, max(1, int(share * len(touched))))
    owed = sum(box["paid_net"] - net for box, net in hit)
    for box, net in hit:
        box["paid_net"] = net
    return rounds, len(hit), owed


@pytest.mark.parametrize("share", long_after(1, [0.52, 0, 0.3, 0.8]))
@pytest.mark.parametrize("bug", long_after(1, BUGS))
def test_a_planted_bug_is_a_fault_at_any_rate_and_in_any_order(bug, share, monkeypatch):
    rounds, hit, owed = with_bug(Random(4), BUGS[bug], share)
    answer = tjueen.audit(rounds)
    contested = [note.rule for note in answer.notes if note.code == "contested_rule"]
    assert (answer.faulty, answer.owed, answer.inferred) == (hit, owed, [])
    assert hit < 3 or contested[0] in BUGS[bug]
    monkeypatch.setattr(counting, "MAX_IN_MEMORY", 40)
    assert totals(tjueen.audit(sorted(rounds, key=lambda round: round["players"][0]["paid_net"]))) == totals(answer)


FULL_FLAGS = {"--dealer": "dealer", "--hands": "hands", "--actions": "actions", "--stakes": "stakes", "--net": "net"}
FEWER_COLUMNS = {
    "no actions": {"--actions": None},
    "no actions or stakes": {"--actions": None, "--stakes": None},
    "no payment": {"--net": None},
    "an outcome": {"--net": None, "--outcome": "outcome"},
    "an upcard and a total": {"--dealer": "upcard", "--dealer-total": "dealer_total"},
    "an upcard": {"--dealer": "upcard"},
    "totals": {"--dealer": None, "--dealer-total": "dealer_total", "--hands": None, "--total": "totals"},
    "totals alone": dict.fromkeys(["--dealer", "--hands", "--actions", "--stakes"])
    | {"--dealer-total": "dealer_total", "--total": "totals"},
}


def every_column(round, actions):
    [box], dealer = round["players"], round["dealer"]["cards"]
    hands, net = box["hands"], box["paid_net"]
    return {
        "dealer": dealer,
        "upcard": dealer[0],
        "dealer_total": naive.value(dealer)[0],
        "hands": [hand["cards"] for hand in hands],
        "totals": [naive.value(hand["cards"])[0] for hand in hands],
        "stakes": [box["bet"] * (2 if hand.get("doubled") else 1) for hand in hands],
        "actions": actions,
        "bet": box["bet"],
        "net": net,
        "outcome": "win" if net > 0 else "lose" if net else "push",
    }


@pytest.mark.parametrize("preset", long_after(1, ["standard", "european", "atlantic_city", "spanish_21", "free_bet"]))
def test_dropping_a_column_never_adds_an_accusation(audit, preset):
    rng, rules = Random(preset), {name: getattr(PRESETS[preset], name) for name in naive.DEFAULTS}
    rounds = [logged_round(rng, rules) for _ in range(200)]
    for round, _ in rounds[::50]:
        round["players"][0]["paid_net"] += 1
    log = b"\n".join(to_json(every_column(*one)) for one in rounds)

    def accused(changes):
        flags = " ".join(f"{flag} {column}" for flag, column in (FULL_FLAGS | changes).items() if column)
        _, printed = audit(log, f"{flags} --bet bet --preset {preset} --each")
        lines = (json.loads(line) for line in printed.splitlines() if line.startswith("{"))
        return {one["line"]: one["message"] for one in lines if one["codes"] != ["unreadable"]}

    assert list(accused({})) == [1, 51, 101, 151]
    added = {
        name: [why for line, why in accused(changes).items() if line % 50 != 1]
        for name, changes in FEWER_COLUMNS.items()
    }
    assert {name: whys[:2] for name, whys in added.items() if whys} == {}


def test_a_lost_tie_is_not_taken_for_insurance_and_a_stolen_win_shows_no_rescue(audit):
    ties = "mine,house,result\n" + "19,19,lose\n" + "20,19,win\n" * 2
    assert audit(ties, "--total mine --dealer-total house --outcome result --json")[1]["faulty"] == 1
    stolen = "d,p,net\n" + "Q 7,J 2 7,-1\n" * 4 + "Q 7,J 2 7,1\n" * 5
    _, answer = audit(stolen, "--dealer d --hands p --net net --json")
    assert (answer["faulty"], answer["owed"], answer["inferred"]) == (4, 8, [])


def test_lost_ties_are_no_evidence_for_a_surrender_after_insurance(audit):
    ties = "mine,house,net\n" + "20,20,-1\n" * 4 + "20,20,0\n" * 5
    _, answer = audit(ties, "--total mine --dealer-total house --net net --json")
    assert (answer["faulty"], answer["owed"], answer["inferred"]) == (4, 4, [])


@pytest.mark.parametrize("flags", ["", "--preset atlantic_city"])
def test_a_result_without_an_amount_is_no_evidence_for_a_surrender(audit, flags):
    log = "dealer,hands,outcome\n" + "10 6 K,10 6,lose\n" * 4 + "10 7,10 9,win\n" * 40
    _, answer = audit(log, f"{flags} --json")
    assert (answer["faulty"], answer["assumed"], answer["inferred"]) == (4, 0, [])
    assert "surrender" not in [note["rule"] for note in answer["notes"]]


def test_half_the_bet_is_evidence_for_a_surrender(audit):
    code, answer = audit("dealer,hands,net\n" + "10 6 K,10 6,-0.5\n" * 4, "--json")
    assert (code, answer["assumed"], answer["rules"]["surrender"]) == (4, 4, "late")


def test_a_fault_says_so_if_its_box_has_more_readings_than_are_tried(audit):
    log = "dealer,hands,net\n10 7," + "|".join(["2 3 9"] * 8) + ",0.25"
    assert "Only the first 256 ways" not in audit(log, """--rules '{"max_hands": 8}' --preset standard""")[1]
    assert (
        "Only the first 256 ways"
        in audit(log.replace("10 7", "A 7"), """--rules '{"max_hands": 8}' --preset standard""")[1]
    )
