"""`tjueen audit` on logs of every shape, with flags and without. The answers in shapes/ are model-labelled."""

import doctest
import json
import re
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest

from tests.support import naive
from tests.support.logs import logged_round
from tests.support.service import ROOT, to_json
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
        assert entry["says"] in said
        assert "tjueen audit log" not in said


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


@pytest.mark.parametrize("given", [True, False], ids=["flags", "guessed"])
@pytest.mark.parametrize("shape", LOGS)
def test_the_one_wrong_payment_is_found_in_every_shape(audit, shape, given):
    content, flags = LOGS[shape]
    code, answer = audit(content, f"{flags * given} --json")
    assert code == 1, answer
    assert [answer[name] for name in ("rounds", "faulty", "unreadable", "owed", "inferred")] == [120, 1, 0, 1, []]
    guesses = [note["message"].partition(": ")[2] for note in answer["notes"] if note["code"] == "flags_guessed"]
    assert guesses == ([] if given else [f"{flags}."])


def changed(change):
    return lines(record | change(record) for record in plain_records())


@pytest.mark.parametrize(
    "content",
    [
        changed(lambda one: {"win": one["win"] * (2 if one["win"] > 0 else 1)}),
        changed(lambda one: {"payout": max(one["win"], 0) * 3}),
        changed(lambda one: {"result": "win"}),
        changed(lambda one: {"ending": "won" if one["round"] % 2 else "lost"}),
        changed(lambda one: {"win": None, "x": one["win"] + (one["round"] % 5 == 0)}),
        changed(lambda one: {"chips": 1000 + one["round"]}),
        changed(lambda one: {"round": one["round"] // 2, "win": one["win"] + (one["round"] % 2 == 0)}),
        to_json(next(plain_records())),
    ],
    ids=range(8),
)
def test_no_reading_is_guessed_or_suggested_by_leaving_out_what_is_wrong(audit, content):
    for flags in ("", "--hands nope --dealer dealer"):
        code, said = audit(content, flags)
        assert (code, "Its columns: round, dealer" in said, "tjueen audit" in said) == (2, True, False), said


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
    for flags in ("", "--dealer dealer --hands hands --net net"):
        code, said = audit(json.dumps(frame), flags)
        assert (code, 'orient="records"' in said) == (3, True), said


@pytest.mark.parametrize("content", [b"secret,\xff\xfe\n1,2", b"PK\x03\x04secret", "secret,b\n1,2".encode("utf-16")])
def test_nothing_is_printed_of_a_file_that_is_not_text(audit, content):
    assert audit(content, "") == (3, "This is not UTF-8 text: save it as CSV or JSON Lines, in UTF-8.\n")


def test_a_balance_follows_the_player_and_not_the_place_in_the_list(audit):
    def round(**chips):
        return {"d": "10 7", "seats": [{"name": name, "p": "10 9", "chips": chips[name]} for name in chips]}

    log = lines([round(Ida=10, Per=50), round(Per=51), round(Ida=70, Per=52), round(Per=53, Ida=72)])
    _, answer = audit(log, "--seats seats --dealer d --hands p --balance chips --json")
    assert (answer["faulty"], answer["owed"], answer["faults"][0]["examples"][0]["line"]) == (1, -1, 4)


@pytest.mark.parametrize("flags", ["", "--seats seats --dealer dealer --hands cards --net net"])
def test_where_picks_one_player_from_the_seats(audit, flags):
    ida, per = {"name": "Ida", "cards": "10 9", "net": 1}, {"name": "Per", "cards": "10 6", "net": 1}
    log = lines([{"dealer": "10 7", "seats": seats} for seats in ([ida, per], [per], [per, ida], [ida])])
    _, answer = audit(log, f"{flags} --where seats.name=ida --json")
    assert (answer["rounds"], answer["faulty"]) == (3, 0)
    assert audit(log, f"{flags} --where seats.name=Liv") == (3, 'No record has "seats.name=Liv".\n')


def test_a_mistyped_column_is_named_even_where_the_rest_is_to_be_guessed(audit):
    code, said = audit("name,dealer,hands\nIda,10 7,10 9\n", "--where player=Ida")
    assert (code, said.splitlines()[0]) == (2, 'The log has nothing called "player".')


def test_a_game_with_a_common_fault_is_told_why_nothing_is_guessed(audit):
    code, said = audit("dealer,hands,net\n" + "10 7,10 9,1\n10 7,10 9,0\n" * 10, "")
    assert (code, "the game has a common fault" in said) == (2, True)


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
    assert (code, "--bet bet --net net" in said, '{"blackjack_pays":"7:5"}' in said) == (0, True, True), said


@pytest.mark.parametrize("flags", re.findall(r"^    (--.*)", EXAMPLES, re.MULTILINE))
def test_the_examples_in_the_help_are_flags_that_go_together(audit, flags):
    code, said = audit('{"a": 1}', flags)
    assert (code, "has nothing called" in said) == (2, True), said


def test_the_python_for_other_shapes_prints_what_is_shown():
    results = doctest.testfile(str(ROOT / "docs/audit.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 0) == (0, True)
