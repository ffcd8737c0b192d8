import io
import json
import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support.rounds import player, table
from tests.support.server import TJUEEN, hear_ctrl_c, serving
from tests.support.service import ROOT
from tjueen import __version__
from tjueen.cli.main import COMMANDS, main

ONE_REQUEST = [name for name in COMMANDS if name not in ("serve", "cases", "audit")]
READERS = [*ONE_REQUEST, "audit"]

WON = table("10♠ 7", player("10 9", name="Kari"))


@pytest.fixture
def run(monkeypatch, capsys):
    """Return a function that runs a command in this process. `closed` names a stream that the command lacks."""

    def run_here(*arguments, given=None, closed=None):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["tjueen", *arguments])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(given).encode() if given else b"")))
            if closed:
                patch.setattr(sys, closed, None)
            try:
                code = main()
            except SystemExit as stop:
                code = stop.code
        return subprocess.CompletedProcess(arguments, code, *capsys.readouterr())

    return run_here


def in_shell(script, **variables):
    env = os.environ | variables
    return subprocess.run(["sh", "-c", script, TJUEEN], input=json.dumps(WON).encode(), capture_output=True, env=env)


def test_a_file_is_settled_for_a_person_to_read(run, tmp_path):
    file = tmp_path / "round.json"
    file.write_text(json.dumps(WON, indent=2, ensure_ascii=False), encoding="utf-8-sig", newline="\r\n")
    assert run("settle", str(file)).stdout.splitlines() == [
        "The dealer: 10♠ 7 (17)",
        "Kari wins 10: 10 staked, 20 handed back.",
        "  10 9 (19): 19 beats the dealer's 17, so the hand wins 10 at 1:1.",
    ]


def test_json_is_what_the_service_answers(api):
    assert in_shell('"$0" settle - --json').stdout.strip() == api.client.post("/settle", json=WON).data


@pytest.mark.parametrize(
    ("arguments", "given", "status", "words"),
    [
        (["evaluate"], table("A", "8 8"), 0, "May hit, stand, double, split or take insurance."),
        (["dispute"], WON, 0, "The round was played right."),
        (["dispute", "--language", "nb"], table("10 7 8", player("10 6", paid_net=10)), 0, "skylder 20 til dealeren"),
        (
            ["tally"],
            {"rounds": [WON | {"dealer": {"name": "Ola", "cards": ["9", "9", "2"]}}]},
            0,
            "Ola pays 10 to Kari.",
        ),
        (["advise"], table("6", "6 5"), 0, "is to double"),
        (["analyze", "--preset", "simple"], None, 0, "promises no win"),
        (["settle", "nowhere.json"], None, 2, "cannot read 'nowhere.json'"),
        (["settle"], table("10 Z", "10 9"), 3, "/dealer/cards/1"),
        (["settle"], table("10 7 8", "10 9"), 4, "tjueen dispute"),
    ],
)
def test_exit_codes_and_what_is_said(run, arguments, given, status, words):
    result = run(*arguments, given=given)
    assert result.returncode == status
    assert words in (result.stdout if status < 2 else result.stderr)


def test_serve_refuses_a_port_that_is_no_number():
    ended = in_shell('"$0" serve --port eighty')
    assert ended.returncode == 2
    assert b"--port cannot be 'eighty'" in ended.stderr


def test_a_name_cannot_steer_the_terminal(run):
    output = run("settle", given=table("10 7", player("10 9", name="a\x1b[2J\nb\u202e"))).stdout
    assert r"a\x1b[2J\nb\u202e wins 10" in output


def test_the_example_game_plays_spanish_21_with_a_side_bet():
    with serving() as server:
        options = ["--preset", "spanish_21", "--side-bet", "perfect_pairs", "--seed", "3"]
        command = [sys.executable, ROOT / "examples/terminal_game.py", server.url, *options]
        answers = "ten\n200\n\n7,5\n2\nfold\nstand\n10\n\nstand\n\n"
        lines = subprocess.run(command, input=answers, capture_output=True, text=True, check=True).stdout
    for words in (
        "A bet is a number",
        "a bankroll of only 100",
        "Choose one of",
        "The dealer turns over",
        "Perfect Pairs loses 2",
    ):
        assert words in lines
    assert lines.count("The dealer shuffles") == 1
    assert re.findall(r"loses ([\d.]+\d|\d)", lines) == ["7.50", "2", "10"]
    assert lines.rstrip().endswith("You leave with 80.50.")


def test_a_chart_shows_the_rows_that_differ_by_number_of_cards(run):
    lines = run("analyze", given={"rules": {"charlie_cards": 5, "max_hands": 1}}).stdout
    four_cards = lines.partition("With 4 cards, these rows differ:")[2].partition("Soft")[2]
    assert "20    " + "H    " * 9 + "H" in four_cards
    assert "Perfect Pairs    6.11" in lines


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("script", ['"$0" settle >/dev/full', 'ulimit -f 1; "$0" settle --json >"$FILE"'])
def test_output_that_is_cut_short_fails_in_a_sentence(tmp_path, script, unbuffered):
    ended = in_shell(script, PYTHONUNBUFFERED=unbuffered, FILE=str(tmp_path / "out"))
    assert ended.returncode == 2
    assert re.fullmatch(rb"tjueen: stopped before the end: (No space left on device|File too large)\n", ended.stderr)


@pytest.mark.parametrize(("end", "status"), [("its reader goes", 141), ("Ctrl+C", -signal.SIGINT)])
def test_a_command_ends_quietly(end, status):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([TJUEEN, "settle"], preexec_fn=hear_ctrl_c, **pipes) as process:
        process.stdin.write(json.dumps(WON).ljust(200_000).encode())  # more than a pipe holds, so it is being read
        process.stdin.flush()
        process.send_signal(signal.SIGINT) if end == "Ctrl+C" else process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def test_suits_are_letters_where_the_output_has_no_signs():
    assert in_shell('"$0" settle', PYTHONIOENCODING="cp1252").stdout.startswith(b"The dealer: 10S 7")


def test_serve_on_windows_says_what_it_needs(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["tjueen", "serve"])
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "needs Linux or macOS" in capsys.readouterr().err


def test_the_version_is_the_packages(run):
    assert run("--version").stdout == f"tjueen {__version__}\n"


BLACKJACK = table("9 8", player("A K", name="Kari", bet=10))
BLACKJACK["dealer"]["name"] = "Ola"
REQUESTS = {
    "evaluate": WON,
    "settle": WON,
    "dispute": WON,
    "tally": {"rounds": [BLACKJACK]},
    "advise": table("6", "6 5"),
    "review": WON,
    "analyze": {"rules": {"preset": "simple"}},
}
NO_INPUT = "tjueen: there is no standard input to read from: give a FILE\n"
NO_OUTPUT = "tjueen: there is no standard output to print to\n"


def outcome(ended):
    """Return the exit code, whether anything was printed, and what was said on standard error."""
    return ended.returncode, bool(ended.stdout), os.fsdecode(ended.stderr)


@pytest.fixture
def request_file(tmp_path, command):
    file = tmp_path / "request.json"
    file.write_text(json.dumps(REQUESTS.get(command, WON)))
    return str(file)


@pytest.mark.parametrize("command", READERS)
def test_a_command_with_a_file_needs_no_stream_but_its_output(command, request_file):
    assert outcome(in_shell(f'"$0" {command} "$FILE" <&- 2>&-', FILE=request_file)) == (0, True, "")


@pytest.mark.parametrize("command", READERS)
def test_a_command_names_the_closed_stream_that_it_needs(run, command, request_file):
    assert outcome(run(command, closed="stdin")) == (2, False, NO_INPUT)
    assert outcome(run(command, "-", closed="stdin")) == (2, False, NO_INPUT)
    assert outcome(run(command, request_file, closed="stdout")) == (2, False, NO_OUTPUT)


@pytest.mark.parametrize("command", READERS)
def test_a_missing_or_empty_input_is_refused_off_standard_output(run, command):
    assert outcome(run(command, "nowhere.json"))[:2] == (2, False)
    assert outcome(run(command))[:2] == (3, command == "audit")  # which reports on an empty log


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("settle <&-", (2, False, NO_INPUT)),
        ("settle >&-", (2, False, NO_OUTPUT)),
        ("settle nowhere.json 2>&-", (2, False, "")),
        ("settle </dev/null 2>&-", (3, False, "")),
        ("audit </dev/null 2>&-", (3, True, "")),
    ],
)
def test_a_refusal_survives_a_stream_that_the_shell_closed(arguments, expected):
    assert outcome(in_shell(f'"$0" {arguments}')) == expected


@pytest.fixture
def answer(run, tmp_path):
    """Return a function that runs a command with --json in this process, and gives its exit code and its answer."""

    def run_here(command, request, *flags):
        file = tmp_path / "request.json"
        file.write_text(request if isinstance(request, str) else json.dumps(request))
        result = run(command, str(file), "--json", *flags)
        return result.returncode, json.loads(result.stdout)

    return run_here


@pytest.mark.parametrize("command", ONE_REQUEST)
def test_the_flags_beat_the_requests_rules_one_by_one(answer, tmp_path, command):
    file = tmp_path / "rules.json"
    file.write_text('{"preset": "standard", "decks": 2}', encoding="utf-8-sig")
    request = REQUESTS[command] | {"rules": {"preset": "spanish_21", "decks": 8, "blackjack_pays": "2:1"}}
    expected = answer(command, request | {"rules": {"preset": "simple", "decks": 2, "blackjack_pays": "2:1"}})
    assert expected[0] == 0
    assert answer(command, request, "--preset", "simple", "--rules", str(file)) == expected
    assert answer(command, request, "--rules", '{"preset": "simple", "decks": 2}') == expected


@pytest.mark.parametrize(
    ("shared", "own", "flags", "won"),
    [
        ({}, {}, ["--preset", "vegas_6_to_5"], 12),
        ({}, {"preset": "standard"}, ["--preset", "vegas_6_to_5"], 12),
        ({}, {"blackjack_pays": "2:1"}, ["--rules", '{"blackjack_pays": "1:1"}'], 10),
        ({"blackjack_pays": "2:1"}, {"decks": 1}, ["--preset", "vegas_6_to_5"], 20),
    ],
)
def test_the_flags_reach_a_rounds_own_rules(answer, shared, own, flags, won):
    _, evening = answer("tally", {"rules": shared, "rounds": [BLACKJACK | {"rules": own}]}, *flags)
    assert evening["transfers"] == [{"payer": "Ola", "payee": "Kari", "amount": won}]


@pytest.mark.parametrize(
    "request_text",
    [
        json.dumps(BLACKJACK).replace('"bet": 10', '"bet": 10.000000000000000000000000000001'),
        json.dumps(BLACKJACK).replace('"bet": 10', '"bet": 10, "bet": 10'),
        json.dumps(BLACKJACK).replace('"bet": 10', '"bet": NaN'),
        '{"rules": {"decks": 6, "decks": 6}}',
        '{"rules": {}, "rules": {}}',
        '{"rules": []}',
        '{"\\ud800": 1}',
        '{"rules": ',
        "[]",
        "[" * 100_000,
        "{}".ljust(3 << 20),
    ],
    ids=lambda text: text[:30],
)
def test_the_flags_hide_no_fault_in_the_request(answer, request_text):
    refused = answer("settle", request_text)
    assert refused[0] >= 3
    assert answer("settle", request_text, "--rules", '{"decks": 6}') == refused


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('{"deck": 1}', "`decks`"),
        ('{"decks": 1, "decks": 2}', "--rules decks"),
        ("{", "not JSON"),
        ("decks=1", "takes JSON"),
    ],
)
def test_malformed_rules_are_bad_arguments(run, rules, words):
    result = run("settle", "--rules", rules, given=WON)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(("source", "decks"), [([], 6), (["-"], 2)])
def test_analyze_with_flags_reads_standard_input_only_if_told_to(run, source, decks):
    result = run("analyze", *source, "--json", "--rules", '{"max_hands": 1}', given={"rules": {"decks": 2}})
    rules = json.loads(result.stdout)["rules"]
    assert (rules["decks"], rules["max_hands"]) == (decks, 1)


@pytest.mark.parametrize(
    ("flags", "deal"),
    [
        ([], "PDPH: the player, the upcard, the player, the hole card."),
        (["--deal", "phpd"], "PHPD: the player, the hole card, the player, the upcard."),
        (["--rules", '{"dealer_peeks": "never"}'], "PDP: the player, the upcard, the player. There is no hole card."),
    ],
)
def test_the_cases_say_how_they_deal_and_keep_that_out_of_the_file(run, flags, deal):
    done = run("cases", *flags)
    assert f"{deal} If your game deals otherwise, say so with --deal" in done.stderr
    assert all(json.loads(line)["shoe"] for line in done.stdout.splitlines())
