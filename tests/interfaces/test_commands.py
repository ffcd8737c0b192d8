import json
import os
import re
import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.support.rounds import player, table
from tests.support.server import TJUEEN, serving
from tests.support.service import ROOT
from tjueen.cli.main import main

WON = table("10♠ 7", player("10 9", name="Kari"))


def run(*arguments, given=None):
    return subprocess.run([TJUEEN, *arguments], input=json.dumps(given), capture_output=True, encoding="utf-8")


def test_a_file_is_settled_for_a_person_to_read(tmp_path):
    file = tmp_path / "round.json"
    file.write_text(json.dumps(WON, indent=2, ensure_ascii=False), encoding="utf-8-sig", newline="\r\n")
    assert run("settle", str(file)).stdout.splitlines() == [
        "The dealer: 10♠ 7 (17)",
        "Kari wins 10: 10 staked, 20 handed back.",
        "  10 9 (19): 19 beats the dealer's 17, so the hand wins 10 at 1:1.",
    ]


def test_json_is_what_the_service_answers(api):
    assert run("settle", "-", "--json", given=WON).stdout.encode().strip() == api.client.post("/settle", json=WON).data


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
        (["serve", "--port", "eighty"], None, 2, "--port cannot be 'eighty'"),
        (["settle"], table("10 Z", "10 9"), 3, "/dealer/cards/1"),
        (["settle"], table("10 7 8", "10 9"), 4, "tjueen dispute"),
    ],
)
def test_exit_codes_and_what_is_said(arguments, given, status, words):
    result = run(*arguments, given=given)
    assert result.returncode == status
    assert words in (result.stdout if status < 2 else result.stderr)


def test_a_name_cannot_steer_the_terminal():
    output = run("settle", given=table("10 7", player("10 9", name="a\x1b[2J\nb\u202e"))).stdout
    assert r"a\x1b[2J\nb\u202e wins 10" in output


def test_the_example_game_plays_spanish_21_with_a_side_bet():
    with serving() as server:
        options = ["--preset", "spanish_21", "--side-bet", "perfect_pairs", "--seed", "3"]
        command = [sys.executable, ROOT / "examples/terminal_game.py", server.url, *options]
        answers = "ten\n200\n\n7,5\n2\nfold\nstand\n10\n\nstand\n\n"
        lines = subprocess.run(command, input=answers, capture_output=True, text=True, check=True).stdout
    for words in ("A bet is a number", "a bankroll of only 100", "Choose one of", "Perfect Pairs loses 2"):
        assert words in lines
    assert lines.count("The dealer shuffles") == 1
    assert re.findall(r"loses ([\d.]+\d|\d)", lines) == ["7.50", "2", "10"]
    assert lines.rstrip().endswith("You leave with 80.5.")


def test_a_chart_shows_the_rows_that_differ_by_number_of_cards():
    lines = run("analyze", given={"rules": {"charlie_cards": 5, "max_hands": 1}}).stdout
    four_cards = lines.partition("With 4 cards, these rows differ:")[2].partition("Soft")[2]
    assert "20    " + "H    " * 9 + "H" in four_cards
    assert "Perfect Pairs    6.11" in lines


def in_shell(script, **variables):
    env = os.environ | variables
    return subprocess.run(["sh", "-c", script, TJUEEN], input=json.dumps(WON).encode(), capture_output=True, env=env)


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("script", ['"$0" settle >/dev/full', 'ulimit -f 1; "$0" settle --json >"$FILE"'])
def test_output_that_is_cut_short_fails_in_a_sentence(tmp_path, script, unbuffered):
    ended = in_shell(script, PYTHONUNBUFFERED=unbuffered, FILE=str(tmp_path / "out"))
    assert ended.returncode == 2
    assert re.fullmatch(rb"tjueen: stopped before the end: (No space left on device|File too large)\n", ended.stderr)


@pytest.mark.parametrize(("end", "status"), [("its reader goes", 141), ("Ctrl+C", -signal.SIGINT)])
def test_a_command_ends_quietly(end, status):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    as_on_a_terminal = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([TJUEEN, "settle"], preexec_fn=as_on_a_terminal, **pipes) as process:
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
