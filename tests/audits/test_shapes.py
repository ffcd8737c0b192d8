"""`tjueen audit` on logs of every shape, with flags and without. The answers in shapes/ are model-labelled."""

import itertools
import json
import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.support import naive
from tests.support.logs import logged_round
from tests.support.service import to_json
from tjueen.cli.audit_flags import EXAMPLES

SHAPES = Path(__file__).parent / "shapes"
EXPECTED = json.loads((SHAPES / "expected.json").read_text(), parse_float=Decimal)


def matches(expected, got):
    """Return whether `got` has all that is expected. `$contains` asks for one such item in a list."""
    if isinstance(expected, dict):
        if "$contains" in expected:
            return any(matches(expected["$contains"], item) for item in got)
        return all(matches(value, got[name]) for name, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(got) and all(map(matches, expected, got))
    return expected == got


@pytest.mark.parametrize("entry", EXPECTED, ids=lambda entry: entry["file"])
def test_each_shape_gets_its_answer(audit, entry):
    code, said = audit((SHAPES / entry["file"]).read_bytes(), entry["flags"] + " --json" * ("expect" in entry))
    assert code in entry["exit"], said
    if "expect" in entry:
        assert matches(entry["expect"], said), said
    else:
        assert [words for words in entry["says"] if words not in said] == []


RNG = Random(5)
PLAYED = [logged_round(RNG, naive.DEFAULTS) for _ in range(120)]


def plain_records():
    """Yield the same rounds each time. One win is paid 1 too little."""
    wins = 0
    for number, (round, actions) in enumerate(PLAYED):
        [box] = round["players"]
        wins += box["paid_net"] > 0
        yield {
            "round": number,
            "dealer": round["dealer"]["cards"],
            "cards": [hand["cards"] for hand in box["hands"]],
            "moves": actions,
            "bet": box["bet"],
            "win": box["paid_net"] - (box["paid_net"] > 0 and wins == 9),
        }


def lines(records):
    return b"\n".join(map(to_json, records))


def hands_of(record):
    for index, (cards, moves) in enumerate(zip(record["cards"], record["moves"], strict=True)):
        stake = record["bet"] * (1 + ("D" in moves))
        yield {"cards": ", ".join(cards), "moves": "".join(moves), "stake": stake, "win": 0 if index else record["win"]}


def as_totals(record):
    totals = {"dealer_total": naive.value(record["dealer"])[0], "total": [naive.value(c)[0] for c in record["cards"]]}
    return {name: record[name] for name in ("moves", "bet", "win")} | totals


def with_balance(records):
    chips = 10_000
    for record in records:
        chips += record.pop("win")
        yield record | {"chips": chips}


def events(record):
    hidden = {"round": record["round"], "kind": "deal", "dealer": [record["dealer"][0], "**"]}
    return hidden, record | {"kind": "end"}


def seated(record):
    return {"dealer": record["dealer"], "players": [None, {"name": "Ida", "hands": list(hands_of(record))}]}


PLAIN = "--dealer dealer --hands cards --bet bet --actions moves --net win"
BY_HAND = "--dealer dealer --hands cards --stakes stake --actions moves --net win"
SEATED = (
    "--seats players --dealer dealer --hands hands.cards --stakes hands.stake --actions hands.moves --net hands.win"
)
LOGS = {
    "totals": (
        lines(map(as_totals, plain_records())),
        "--dealer-total dealer_total --total total --bet bet --actions moves --net win",
    ),
    "a row for each hand": (
        lines(
            {"round": one["round"], "dealer": one["dealer"]} | hand for one in plain_records() for hand in hands_of(one)
        ),
        f"--hands-by round {BY_HAND}",
    ),
    "snapshots": (lines(row for one in plain_records() for row in events(one)), f"--last-by round {PLAIN}"),
    "events": (
        lines(row | {"round": 0} for one in plain_records() for row in events(one)),
        f"--where kind=end {PLAIN}",
    ),
    "seats in a wrapper": (
        to_json({"about": "x", "games": list(map(seated, plain_records()))}),
        f"--records games {SEATED}",
    ),
    "a balance": (lines(with_balance(plain_records())), PLAIN.replace("--net win", "--balance chips")),
}


@pytest.mark.parametrize("shape", LOGS)
def test_the_one_wrong_payment_is_found_in_every_shape(audit, shape):
    content, flags = LOGS[shape]
    code, answer = audit(content, f"{flags} --json")
    assert code == 1, answer
    assert [answer[name] for name in ("rounds", "faulty", "unreadable", "owed", "inferred")] == [120, 1, 0, 1, []]
    assert answer["passed_over"] == (120 if shape in ("snapshots", "events") else 0)


@pytest.mark.parametrize("shape", LOGS)
def test_a_proposal_names_the_cards_and_never_picks_or_joins_records(audit, shape):
    content, flags = LOGS[shape]
    code, said = audit(content, "")
    [command] = re.findall(r"^  tjueen audit log (.*)", said, re.MULTILINE)
    assert (code, re.findall("--where|--hands-by|--last-by", command)) == (2, [])
    for flag in re.findall(r"--(?:records|seats|dealer|dealer-total|hands|total|actions|net) \S+", flags):
        assert flag in command


def test_a_proposal_shows_the_first_record_and_keeps_what_was_given(audit):
    log = "who,dealer_cards,player_cards,wager,amount,note\nIda,K 7,K 9,5,-5,x\n"
    code, said = audit(log, "--preset home")
    flags = "--preset home --dealer dealer_cards --hands player_cards --bet wager --net amount"
    assert (code, f"  tjueen audit log {flags}\n" in said, 'It leaves out "who" and "note".' in said) == (2, True, True)
    assert json.loads(said.splitlines()[4]) == {
        "dealer": {"cards": ["K", "7"]},
        "players": [{"hands": [{"cards": ["K", "9"]}], "bet": 5, "paid_net": -5}],
    }
    assert audit(log, f"{flags} --json")[1]["owed"] == 10


RIGHT = {"dealer": "10 7", "hands": "10 9"}


@pytest.mark.parametrize(
    ("log", "flags", "unread"),
    [
        ("dealer,hands,\n10 7,10 9,-1", "", ["#3"]),
        ("dealer,hands,net,returned\n10 7,10 9,1,0", "--net net", ["returned"]),
        (lines([RIGHT] * 60 + [RIGHT | {"paid": {"amount": -1}}]), "", ["paid.amount"]),
        (lines([RIGHT] * 60 + [RIGHT | {"net": -1}]), "", ["net"]),
        (to_json({"games": [RIGHT], "void": [RIGHT]}), "--records games", ["void"]),
        (
            lines([{"dealer": "10 7", "seats": [{"hands": "10 9"}, {"hands": "K K", "x": 1}]}] * 2),
            "--seats seats",
            ["seats.x"],
        ),
    ],
    ids=itertools.count(),
)
def test_a_column_that_nothing_reads_is_named_and_never_passes_without_flags(audit, log, flags, unread):
    assert audit(log, "")[0] == 2
    code, answer = audit(log, f"--dealer dealer --hands hands {flags} --json")
    assert (code, answer["unread_columns"]) == (0, unread)


@pytest.mark.parametrize(
    ("log", "ending"),
    [
        ("dealer,hands\n10 7,10 9", "no faults. The payments were not checked."),
        ("dealer,hands,outcome\n10 7,10 9,win", "no faults."),
        ("dealer,hands,balance\n10 7,10 9,1\n10 7,10 9,2", "no faults. The payment of 1 round was not checked."),
        ("dealer,hands,net\n10 7,6 5 9,2", "1 round is right only if a move was made that the log does not show."),
        ("dealer,hands,net\n" + "9 8,A K,1\n" * 3, """--preset standard --rules '{"blackjack_pays":"1:1"}'"""),
    ],
)
def test_the_last_line_says_what_a_pass_rests_on(audit, log, ending):
    assert audit(log, "")[1].splitlines()[-1].endswith(ending)


ROWS = [{"dealer": "10 7", "hands": "10 9", "net": 1}, {"dealer": "9 9", "hands": "10 8", "net": 0}]


@pytest.mark.parametrize(
    "frame",
    [
        dict(enumerate(ROWS)),
        {name: {index: row[name] for index, row in enumerate(ROWS)} for name in ROWS[0]},
        {name: [row[name] for row in ROWS] for name in ROWS[0]},
        {"columns": list(ROWS[0]), "index": [0, 1], "data": [list(row.values()) for row in ROWS]},
        {"schema": {}, "data": ROWS},
        [list(row.values()) for row in ROWS],
    ],
    ids=["index", "columns", "list", "split", "table", "values"],
)
def test_a_data_frame_never_passes_as_one_round(audit, frame):
    code, said = audit(json.dumps(frame), "")
    assert code in (2, 3), said
    assert any(advice in said for advice in ('orient="records"', "--records data", "Write an object")), said
    assert audit(json.dumps(frame), "--dealer dealer --hands hands --net net")[0] != 0


def test_a_balance_follows_the_player_and_not_the_place_in_the_list(audit):
    def round(**chips):
        return {"d": "10 7", "seats": [{"name": name, "p": "10 9", "chips": chips[name]} for name in chips]}

    log = lines([round(Ida=10, Per=50), round(Per=51), round(Ida=70, Per=52), round(Per=53, Ida=72)])
    _, answer = audit(log, "--seats seats --dealer d --hands p --balance chips --json")
    assert (answer["faulty"], answer["owed"], answer["faults"][0]["examples"][0]["line"]) == (1, -1, 4)


@pytest.mark.parametrize("paid", ["", "--net net", "--returned back"])
@pytest.mark.parametrize(("chips", "faulty"), [(103, 0), (101, 1)])
def test_one_persons_boxes_share_a_balance(audit, paid, chips, faulty):
    won, doubled = {"p": "10 9", "net": 1, "back": 2}, {"p": "6 5 9", "net": 2, "back": 4}
    rounds = [[won | {"chips": 100}], [doubled | {"chips": chips}, won | {"chips": chips}]]
    log = lines({"d": "10 7", "seats": [seat | {"name": "Ida"} for seat in seats]} for seats in rounds)
    _, answer = audit(log, f"--seats seats --dealer d --hands p --balance chips {paid} --json")
    assert [group["code"] for group in answer["faults"]] == ["wrong_balance"] * faulty


@pytest.mark.parametrize(
    ("dealer", "right"),
    [
        ("10 7", {"p": "6 5 9", "net": 2}),
        ("10 7", {"p": "10 6", "net": -0.5}),
        ("A 6", {"p": "10 9", "net": 0.5}),
    ],
    ids=["doubled", "surrendered", "insured"],
)
def test_a_box_that_is_right_in_some_reading_owes_nothing_beside_a_robbed_one(audit, dealer, right):
    log = lines([{"d": dealer, "seats": [right, {"p": "10 K", "net": 0}]}] * 2)
    _, answer = audit(log, "--seats seats --dealer d --hands p --net net --preset atlantic_city --json")
    assert (answer["faulty"], answer["owed"]) == (2, 2)


def test_people_whose_rows_take_turns_have_a_balance_each(audit):
    rows = [f"{name},10 7,10 9,{chips}" for name, chips in [("Ida", 10), ("Per", 50), ("Ida", 11), ("Per", 50)]]
    _, answer = audit("\n".join(["name,dealer,hands,balance", *rows]), "--json")
    assert (answer["faulty"], answer["owed"], answer["faults"][0]["examples"][0]["line"]) == (1, 1, 5)


@pytest.mark.parametrize(
    ("cards", "actions", "codes"),
    [
        ("A 5", "H", []),
        ("A 5", "", []),
        ("A 5", "S", ["miscounted"]),
        ("A 5 2", "", ["miscounted"]),
        ("A 5 2 ...", "", []),
    ],
)
def test_only_the_deal_can_fall_short_of_a_total(audit, cards, actions, codes):
    _, answer = audit(f"dealer,hands,total,actions\n10 7,{cards},24,{actions}", "--json")
    assert [group["code"] for group in answer["faults"]] == codes


def test_where_picks_one_player_from_the_seats(audit):
    flags = "--seats seats --dealer dealer --hands cards --net net"
    ida, per = {"name": "Ida", "cards": "10 9", "net": 1}, {"name": "Per", "cards": "10 6", "net": 1}
    log = lines([{"dealer": "10 7", "seats": seats} for seats in ([ida, per], [per], [per, ida], [ida])])
    _, answer = audit(log, f"{flags} --where seats.name=ida --json")
    assert (answer["rounds"], answer["faulty"], answer["passed_over"]) == (3, 0, 1)
    assert audit(log, f"{flags} --where seats.name=Liv") == (2, 'No record has "seats.name=Liv".\n')


def test_a_mistyped_column_is_named(audit):
    code, said = audit("name,dealer,hands\nIda,10 7,10 9\n", "--where player=Ida")
    assert (code, said.startswith('The log has nothing called "player".')) == (2, True)


@pytest.mark.parametrize(("indent", "line"), [(None, 3), (1, 12)])
def test_a_fault_in_an_array_on_one_line_is_found_by_its_place(audit, indent, line):
    log = json.dumps([{"d": "10 7", "p": "10 9", "net": net} for net in (1, 1, 0)], indent=indent)
    _, answer = audit(log + "\n", "--dealer d --hands p --net net --json")
    assert answer["faults"][0]["examples"][0]["line"] == line


@pytest.mark.parametrize(
    ("rows", "flags", "code"),
    [
        ("1,10 7,6 5 9,D,10,20,win", "--bet bet --actions a --net n", 0),
        ("1,10 7,6 5 9,D,20,20,win", "--bet bet --actions a --net n", 0),
        ("1,10 7,6 5 9,D,20,10,win", "--bet bet --actions a --net n", 1),
        ("1,10 7,6 5 9,D,10,20,win", "--stakes bet --actions a --net n", 1),
        ("1,10 7,8 3 9,,20,20,win\n1,10 7,8 8,,10,-10,lose", "--bet bet --net n --outcome o", 0),
        ("1,10 7,8 3 9,,20,10,win\n1,10 7,8 8,,10,-10,lose", "--bet bet --net n", 1),
        ("1,10 7,8 10,,10,10,lose\n1,10 7,8 9,,10,0,push", "--outcome o", 1),
    ],
)
def test_values_for_each_hand(audit, rows, flags, code):
    got, said = audit(f"r,d,p,a,bet,n,o\n{rows}", f"--hands-by r --dealer d --hands p {flags}")
    assert (got, "1 round checked" in said) == (code, True), said


def test_each_says_on_standard_error_what_its_lines_rest_on(audit):
    code, said = audit((SHAPES / "seven-to-five.csv").read_bytes(), "--each")
    assert (code, '{"blackjack_pays":"7:5"}' in said) == (4, True), said


@pytest.mark.parametrize("flags", re.findall(r"^    (--.*)", EXAMPLES, re.MULTILINE))
def test_the_examples_in_the_help_are_flags_that_go_together(audit, flags):
    code, said = audit('{"a": 1}', flags)
    assert (code, "has nothing called" in said) == (2, True), said
