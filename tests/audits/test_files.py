"""`tjueen audit` on files as programs and spreadsheets write them."""

import csv
import gzip
import io
import itertools
import json
import os
import pty
import shlex
import subprocess
import sys
from decimal import Decimal
from random import Random

import pytest

from tests.support import naive
from tests.support.lengths import long
from tests.support.logs import HEADER, csv_row, logged_round
from tests.support.server import TJUEEN
from tests.support.service import to_json
from tjueen.audits.readers import files
from tjueen.cli import audit as audit_command

FLAGS = "--dealer dealer --hands hands --actions actions --bet bet --net net"
RULES = naive.DEFAULTS | {"blackjack_pays": "6:5", "double_after_hit": True}
RNG = Random(3)
ROUNDS = [logged_round(RNG, RULES, bets=(5, 10, "7.5")) for _ in range(150)]
ROUNDS[40][0]["players"][0]["paid_net"] += Decimal("0.25")
CLEAN = "\n".join([HEADER, *(csv_row(number, *one) for number, one in enumerate(ROUNDS))]) + "\n"
CAMEL = 2 * (
    '{"dealerCards": [10, 7], "hands": [6, 5, 9], "finalBet": 2, "initialBet": 1, '
    '"sideBets": {"win": 0}, "returned": 4}\n'
)


def sheet(delimiter=",", change=str, **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **options).writerows(
        map(change, row) for row in csv.reader(CLEAN.splitlines())
    )
    return out.getvalue()


SUITS = dict(zip("SHDC", ("spades", "hearts", "diamonds", "clubs"), strict=True))
NUMBERS = {"A": 1, "J": 11, "Q": 12, "K": 13}
WORDS = {"H": "hit", "S": "Stand", "D": "DOUBLE", "P": "split", "I": "insurance"}


def records(card=str):
    for round, actions in ROUNDS:
        [box] = round["players"]
        hands = [[card(one) for one in hand["cards"]] for hand in box["hands"]]
        final = {"Dealer": [card(one) for one in round["dealer"]["cards"]], "hands": hands}
        yield {
            "final": final,
            "moves": [WORDS[one] for hand in actions for one in hand],
            "bet": box["bet"],
            "net": box["paid_net"],
        }


def json_lines(values):
    return b"\n".join(map(to_json, values))


NESTED = "--dealer final.dealer --hands FINAL.hands --actions moves --bet bet --net net"
LAYOUTS = {
    "semicolons and decimal commas": (sheet(";", lambda cell: cell.replace(".", ",")), FLAGS),
    "quoted decimal commas": (sheet(",", lambda cell: cell.replace(".", ","), quoting=csv.QUOTE_ALL), FLAGS),
    "tabs, lower case and a byte order mark": (sheet("\t", str.lower).encode("utf-8-sig"), FLAGS),
    "a title, empty rows and upper case": (
        "My log, 2026\n,,,\n\n" + CLEAN.upper().replace("\n", "\r\n,,,,,\r\n"),
        FLAGS,
    ),
    "padding and carriage returns": (sheet(",", " {} ".format, lineterminator="\r"), FLAGS),
    "a remark over two lines": (
        "".join(f'{row},"a\nb"\n' if n else f"{row},remark\n" for n, row in enumerate(CLEAN.splitlines())),
        FLAGS,
    ),
    "UTF-16": (sheet("\t").encode("utf-16"), FLAGS),
    "Windows-1252": (sheet(";", lambda cell: cell.replace("-", "–")).encode("cp1252"), FLAGS),
    "a remark over many lines": (CLEAN.replace("\n", ',"a' + "\n" * 30 + '"\n'), FLAGS),
    "named columns": (CLEAN, ""),
    "packed": (gzip.compress(CLEAN.encode()), FLAGS),
    "our own rounds": (json_lines(round for round, _ in ROUNDS), ""),
    "our own rounds in an array": (json.dumps([round for round, _ in ROUNDS], indent=1, default=float), ""),
    "an audit's request": (json.dumps({"rounds": [round for round, _ in ROUNDS]}, indent=1, default=float), ""),
    "paths and words": (json_lines(records(lambda card: f"{card[:-1]} of {SUITS[card[-1]]}")), NESTED),
    "objects": (json_lines(records(lambda card: {"rank": card[:-1], "suit": SUITS[card[-1]]})), NESTED),
    "ranks": (to_json(list(records(lambda card: int(NUMBERS.get(card[:-1], card[:-1]))))), f"{NESTED} --numbers ranks"),
    "values": (json_lines(records(naive.pips)), NESTED),
}


def without_layout(answer):
    del answer["faults"][0]["examples"][0]["line"], answer["unread_columns"]
    return answer


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """The audit of the plain log."""
    file = tmp_path_factory.mktemp("clean") / "log"
    file.write_text(CLEAN)
    printed = subprocess.run([TJUEEN, "audit", file, *FLAGS.split(), "--json"], capture_output=True).stdout
    return without_layout(json.loads(printed, parse_float=Decimal))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_same_rounds_give_the_same_audit_in_every_notation_and_layout(audit, clean, layout):
    content, flags = LAYOUTS[layout]
    code, answer = audit(content, f"{flags} --json")
    assert (code, without_layout(answer)) == (1, clean)
    assert (answer["rounds"], answer["faulty"], answer["owed"], answer["rules"]["blackjack_pays"]) == (
        150,
        1,
        -0.25,
        "6:5",
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,10 7,10 Z,S,5,5", 'In the column hands: "Z" is not a card.'),
        ("1,,10 9,S,5,5", "In the column dealer: the cards are missing."),
        ("1,10 7,10 9,S,0,5", 'In the column bet: "0" is not a bet'),
        ('1,10 7,10 9,S,5,"1,000"', 'In the column net: "1,000" may have thousands or decimals'),
        ("1,10 7,10 9,S,7,5,7,5", "The number of cells is 8 in this row, but 6 in the header."),
        ("{1},10\0,10 9,S,5,5", "In the column dealer:"),
        ("1,10 7", "The number of cells is 2 in this row, but 6 in the header."),
    ],
    ids=range(7),
)
def test_a_bad_row_is_named_and_costs_the_others_nothing(audit, row, message):
    code, answer = audit(CLEAN.replace("\n", f"\n{row}\n", 1), f"{FLAGS} --preset standard --json")
    [example] = next(group["examples"] for group in answer["faults"] if group["code"] == "unreadable")
    assert (code, answer["rounds"], answer["unreadable"], example["line"]) == (1, 150, 1, 2)
    assert example["message"].startswith(message)


GOOD = '{"dealer": {"cards": ["10", "7"]}, "players": [{"bet": 5, "paid_net": 5, "hands": [{"cards": ["10", "9"]}]}]}'
MISSPELT = GOOD.replace("bet", "bets")


@pytest.mark.parametrize(
    ("content", "rounds", "lines", "message"),
    [
        (f"{GOOD}\n\n{MISSPELT}\n{GOOD}", 2, [3], "At /players/0/bets: there is no field"),
        (f"{GOOD}\n{GOOD[:-9]}\n[]", 1, [2, 3], "This is not JSON, from column 100"),
        (f"[{GOOD},\n7,\n{GOOD}]", 2, [2], "Write an object here"),
    ],
    ids=range(3),
)
def test_so_is_bad_json(audit, content, rounds, lines, message):
    _, answer = audit(content, "--json")
    examples = answer["faults"][0]["examples"]
    assert (answer["rounds"], [one["line"] for one in examples]) == (rounds, lines)
    assert examples[0]["message"].startswith(message)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("\n", '\n1,"10 7,10 9,S,5,5\n', 1), "A quotation mark at line 2 is not closed"),
        (CLEAN + "1," + "9" * 2**21, "The record at line 152 is longer than 1 MiB."),
        (f'[{GOOD},\n{{"a": nope}},\n{GOOD}]', "At line 2, the JSON is damaged"),
        (f"[{GOOD},\n{GOOD[:-9]}", "At line 2, the JSON is damaged"),
        (f"[{GOOD}]\n[{GOOD}]", "At line 2, the JSON is damaged"),
        (f"{GOOD[:-9]}\n{GOOD}", "At line 1, the JSON is damaged"),
        (gzip.compress(f"{GOOD}\n".encode() * 3)[:-8], "The gzip file is damaged"),
        (gzip.compress(b'{"games": [' + b"{}," * 2**20 + b"{}]}"), "This unpacks to more than 200 times its size"),
        (b"secret,\x81\xfe\n1,2", "This is not text in UTF-8"),
        ("secret,b\n1,2".encode("utf-16-le"), "This is not text in UTF-8"),
        (b"PK\x03\x04secret", "This is a damaged workbook"),
    ],
    ids=range(11),
)
def test_damage_stops_the_audit_with_a_message_and_no_verdict(audit, content, message):
    code, said = audit(content, "")
    assert (code, said.startswith(message), said.count("\n"), "secret" in said) == (3, True, 1, False), said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows_before", [0, long(75_000)], ids=["at once", "after a MiB of ASCII"])
def test_a_name_is_found_in_every_encoding(audit, encoding, rows_before):
    log = "name,dealer,hands,net\n" + "Per,10 7,K 9,1\n" * rows_before + "Åse,10 7,K 9,1\n" * 200
    _, answer = audit(log.encode(encoding), "--where name=A\u030ase --json")
    assert (answer["verdict"], answer["rounds"], answer["passed_over"]) == ("clean", 200, rows_before)


def test_suit_signs_are_read_wherever_a_block_of_the_file_ends(audit, monkeypatch):
    log = "dealer,hands\n" + "10♠ 7♥,K♦ 9♣\n" * 400
    for block in range(40, 46):
        monkeypatch.setattr(files, "BLOCK", block)
        assert audit(log, "--json")[1]["verdict"] == "clean"


SPREAD = "ID,d1,d2,d3,p1,p2,p3,stake,back,result\nr1,10,7,0,6,5,9,2,4,Won\nr2,10,9,,10,8,,1,1,push\n"
CARDS = "--dealer d1,d2,d3 --hands p1,p2,p3 --id id --stakes stake"


@pytest.mark.parametrize(
    ("paid", "owed", "message"),
    [
        (
            "--returned back",
            -1,
            "The player owes 1 to the dealer. The round was settled as a push, but should have been a loss of 1.",
        ),
        ("--outcome result", None, "The log says a push, but the player loses 1."),
    ],
)
def test_each_prints_a_line_for_each_faulty_record(audit, paid, owed, message):
    code, out = audit(SPREAD, f"{CARDS} {paid} --each")
    reason = "The dealer's 19 beats 18, so the hand loses 1."
    expected = {"line": 3, "id": "r2", "codes": ["wrong_payment"], "owed": owed, "message": f"{message} {reason}"}
    assert (code, json.loads(out.splitlines()[0])) == (1, expected)


@pytest.mark.parametrize(
    ("content", "flags", "code", "words"),
    [
        (SPREAD, CARDS, 0, "2 rounds checked: no faults."),
        (
            CLEAN,
            f'{FLAGS} --rules \'{{"blackjack_pays": "3:2"}}\'',
            1,
            "A wrong payment for a blackjack. The dealer owes",
        ),
        (CLEAN, f"{FLAGS} --language nb", 1, "Blackjack betaler 6:5 ("),
        (CLEAN, "--hands hand", 2, 'It has "round", "dealer", "hands", "actions", "bet" and "net"'),
        (CLEAN, "--dealer dealer --hands hands --net nett", 2, 'nothing called "nett"'),
        (LAYOUTS["values"][0], "", 2, "--dealer final.Dealer --hands final.hands --bet bet --actions moves --net net"),
        (LAYOUTS["values"][0], "--dealer dealer --hands final.hands", 2, 'It has "final.Dealer", "final.hands"'),
        (CLEAN, f"{FLAGS} --rules '{{\"deck\": 1}}'", 2, "`decks`"),
        (LAYOUTS["ranks"][0], NESTED, 1, "add --numbers ranks"),
        (CLEAN, FLAGS.replace("--net", "--returned"), 1, "name it with --net"),
        (CLEAN, FLAGS.replace("--bet bet", ""), 1, "name them with --bet"),
        (CLEAN, FLAGS.replace("--actions actions", ""), 1, "add --actions"),
        (SPREAD.replace("1,1,push", "1,0,lost"), f"{CARDS} --net back", 1, "name them with --returned"),
        (SPREAD.replace(",4,", ",4.0000000000001,"), f"{CARDS} --returned back", 1, "floating-point noise"),
        (SPREAD.replace("d3", "D2"), "--dealer d1,d2 --hands p1,p2", 3, 'more than one column named "d2"'),
        ("d,p,o\n10 7,K 9,Gast", "--dealer d --hands p --outcome o", 3, "--outcome-words"),
        ("d,p,o\n10 7,K 9,GÄST", "--dealer d --hands p --outcome o --outcome-words Gäst=win", 0, "no faults"),
        ("dealer;hands;bet;net\n10 7;8 K|8 Q;7,50;7,50|7,50", "", 0, "no faults"),
        (HEADER, FLAGS, 3, "No round could be read."),
        ("", "", 3, "No round could be read."),
        ("[]", "", 3, "No round could be read."),
        ("d,p,a\n10 8,10 9 2,S H", "--dealer d --hands p --actions a", 1, "A card dealt to a finished hand"),
        ("d,p,a,n\nA K,10 9,I,-1", "--dealer d --hands p --actions a --net n", 1, "Insurance wins 1"),
        ('{"d": "10 8", "p": "10 9", "n": null}', "--dealer d --hands p --net n", 3, "the amount is missing"),
        (CAMEL, "", 2, "--dealer dealerCards --hands hands --bet finalBet --returned returned"),
    ],
    ids=itertools.count(),
)
def test_exit_codes_and_what_to_do_next(audit, content, flags, code, words):
    got, said = audit(content, flags)
    assert (got, words in said) == (code, True), said


@pytest.mark.parametrize("shown", ["", "--each"])
def test_text_from_a_log_stays_text(audit, shown):
    log = SPREAD.replace("r2", "\x1b[2J\x9b\u202e").replace("r1,10", "r1,\x1b]0;x\x07")
    _, said = audit(log, f"{CARDS} --returned back {shown}")
    assert "[2J" in said
    assert not set(said) & set("\x1b\x9b\u202e\x07")


@pytest.mark.parametrize(("flags", "words"), [("--hand hands", "[--hands COLUMN]"), ("--rules decks=1", "takes JSON")])
def test_a_wrong_flag_is_met_with_the_right_ones(audit, flags, words):
    code, said = audit(CLEAN, flags)
    assert (code, words in said) == (2, True), said


def test_a_field_may_first_appear_late(audit):
    log = '{"d": [10, 7], "p": [10, 9], "net": 1}\n' * 60 + '{"d": [10, 7], "p": [6, 5, 9], "a": ["D"], "net": 2}'
    code, said = audit(log, "--dealer d --hands p --actions a --net net")
    assert (code, said.splitlines()[-1]) == (0, "61 rounds checked: no faults.")


def test_a_pipe_is_read_and_head_cuts_the_output_cleanly():
    log = HEADER + "\n1,10 7,10 9,S,5,0" * 3000
    command = f"{shlex.quote(TJUEEN)} audit {FLAGS} --each | head -1"
    done = subprocess.run(command, shell=True, input=log, capture_output=True, text=True)
    assert (json.loads(done.stdout)["line"], done.stderr) == (2, "")


def test_a_terminal_sees_progress(audit, monkeypatch):
    screen, terminal = pty.openpty()
    with os.fdopen(terminal, "w") as stderr, os.fdopen(screen, "rb", buffering=0) as seen:
        monkeypatch.setattr(sys, "stderr", stderr)
        monkeypatch.setattr(audit_command, "PROGRESS_EVERY", 100)
        audit(CLEAN, f"{FLAGS} --preset standard")
        assert seen.read(19) == b"\rChecked 100 rounds"
