"""One player's round as flags, a repeated --rules, and the examples that the commands show."""

import io
import json
import shlex
import sys
from decimal import Decimal
from typing import NamedTuple

import pytest

from tests.support.rounds import hand, player, table
from tjueen.cli.main import COMMANDS, main


class Ended(NamedTuple):
    code: int
    out: str
    err: str


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(monkeypatch, capsys):
    """Run a command line at a terminal, in this process."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["tjueen", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", Terminal())
        try:
            code = main()
        except SystemExit as exit:
            code = exit.code
        return Ended(code, *capsys.readouterr())

    return run


@pytest.mark.parametrize(
    ("line", "round"),
    [
        ('evaluate --hand "A 6"', {"players": [player("A 6", bet=1)]}),
        ("evaluate --hand a, 6", {"players": [player("A 6", bet=1)]}),
        ('advise --hand "10 6" --dealer 10', table("10", player("10 6", bet=1))),
        ('review --hand 10,6,Stand --dealer "7 K" --bet 10', table("7 K", player(hand("10 6", stood=True)))),
        (
            'settle --hand "8 3 K double" --hand "8 9" --dealer "10 8" --bet 7,50',
            table("10 8", player(hand("8 3 K", doubled=True), "8 9", bet=Decimal("7.5"))),
        ),
        ('settle --hand "10 9" --dealer "A K" --bet 10 --insurance', table("A K", player("10 9", insurance=5))),
        ('settle --hand "10 9" --dealer "A K" --bet 10 --insurance 2', table("A K", player("10 9", insurance=2))),
        (
            'dispute --hand "10 8" --dealer "A 6 2" --bet 10 --paid lose',
            table("A 6 2", player("10 8", paid_outcome="lose")),
        ),
        (
            'dispute --hand "10 8" --dealer "10 8" --bet 10 --paid -7,50',
            table("10 8", player("10 8", paid_net=Decimal("-7.5"))),
        ),
        ('dispute --hand "10 8" --dealer "10 7" --bet 10 --paid 0', table("10 7", player("10 8", paid_net=0))),
        ('dispute --hand "10 6 surrender" --dealer 10 --bet 10', table("10", player(hand("10 6", surrendered=True)))),
        (
            'dispute --hand "2 3 5 double K" --dealer "10 8" --bet 10',
            table("10 8", player(hand("2 3 5 K", doubled=True, cards_at_double=3))),
        ),
        (
            'dispute --hand "10 9 stand 5" --dealer "10 8" --bet 10',
            table("10 8", player(hand("10 9 5", stood=True, cards_at_stand=2))),
        ),
    ],
)
def test_the_flags_build_the_usual_request(run, api, line, round):
    printed = json.loads(run(f"{line} --json").out, parse_float=Decimal)
    assert printed == api.ok("/" + line.split()[0], round)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ('settle --hand "8 3" --hand "8 Z" --dealer "10 8"', 3, """--hand '8 Z': "Z" is not a card"""),
        ('settle --hand "10 9" --dealer "10 6"', 4, "--dealer: The dealer has 16"),
        ('settle --hand "10 9" --dealer "10 8" --bet 0', 3, "--bet: Write an amount above 0"),
        ('settle --hand "10 9" --dealer "10 8" --bet 10 --insurance', 4, "--insurance: "),
        ('settle --hand "10 9" --dealer "10 8" --bet 1,000', 2, "--bet: write an amount such as 1000"),
        ('settle --hand "10 9" --bet 5 --hand "9 9" --bet 10', 2, "several take JSON"),
        ('settle --hand "6 5 2 9 double" --dealer "10 8"', 2, "write double where it came"),
        ('settle --hand "double 6 5 9" --dealer "10 8"', 2, "write double after the cards"),
        ('settle --hand "10 9"', 2, "as in --dealer"),
        ("settle --bet 5", 2, "as in --hand"),
        ('settle round.json --hand "10 9"', 2, "give no FILE"),
        ('dispute --hand "10 9" --dealer "10 8" --paid 50', 2, "give --bet too"),
        ("evaluate A,6", 2, "tjueen evaluate --hand"),
        ("evaluate A 6", 2, "tjueen evaluate --hand"),
        ('dispute --hand "10 9" --dealer "10 8" --paid tie', 2, "write win, lose, push or an amount"),
        ("""evaluate --hand "10 9" --rules '{"deck": 1}'""", 2, "--rules deck: "),
        ("cases --bet 0", 2, "--bet: "),
    ],
)
def test_an_error_names_the_flag(run, line, code, words):
    ended = run(line)
    assert (ended.code, ended.out) == (code, "")
    assert words in ended.err
    assert "/players" not in ended.err


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(run, command):
    assert f"tjueen {command}" in run(f"{command} --help").out.partition("example")[2]


@pytest.mark.parametrize("command", ["evaluate", "settle", "dispute", "advise", "review", "analyze"])
def test_with_no_input_a_terminal_gets_an_example_that_runs(run, command):
    ended = run(command)
    example = ended.err.splitlines()[-1].strip()
    assert (ended.code, run(example.removeprefix("tjueen ")).code) == (2, 0)


@pytest.mark.parametrize("command", ["tally", "audit"])
def test_a_command_that_needs_a_file_does_not_wait_at_a_terminal(run, command):
    assert f"tjueen {command}" in run(command).err


def test_a_repeated_rules_adds_to_the_earlier_ones(run):
    first = {"blackjack_pays": "6:5", "decks": 2, "bonuses": {"any_777": "3:1"}}
    second = {"decks": 1, "bonuses": {"any_678": "2:1"}}
    flags = f"--rules '{json.dumps(first)}' --rules '{json.dumps(second)}'"
    answer = json.loads(run(f'settle --hand "A K" --dealer "9 8" --bet 10 --json {flags}').out)
    assert (answer["players"][0]["net"], answer["rules"]["decks"]) == (12, 1)
    assert answer["rules"]["bonuses"] == {"any_777": "3:1", "any_678": "2:1"}
    assert "Blackjack wins 12 at 6:5" in run(f"cases {flags}").out.replace("blackjack wins", "Blackjack wins")


def test_a_repeated_rules_adds_up_in_an_audit_too(audit):
    flags = """--rules '{"blackjack_pays": "6:5"}' --rules '{"decks": 1}' --json"""
    code, answer = audit("dealer,hands,bet,net\n9 8,A K,10,12\n", flags)
    assert (code, answer["verdict"]) == (0, "clean")


@pytest.mark.parametrize("rules", ["", "--preset standard"])
def test_a_printed_ruling_says_each_thing_once(run, rules):
    printed = run(f'dispute --hand "10 8" --dealer "A 6 2" --bet 50 --paid lose {rules}').out
    assert [printed.count(words) for words in ("owes 100", "void", "hits soft 17", "wins 50")] == [1, 1, 1, 1]


def test_a_printed_ruling_adds_what_its_summary_leaves_out(run):
    printed = run(
        'dispute --hand "8 K 5 2" --hand "9 A 2 K double 3" --hand "8 9" --dealer "10 7 4" --preset standard'
    ).out
    assert [printed.count(words) for words in ("2 is void", "4 is void", "8 9 (17)")] == [1, 1, 1]
