"""Blackjack in a terminal. It knows no rules: it shuffles, shows the table, and asks /play for the rest.

python3 examples/terminal_game.py http://127.0.0.1:8000
"""

import argparse
import json
import random
import urllib.error
import urllib.request
from decimal import Decimal

PACK = [rank + suit for rank in ["A", *map(str, range(2, 11)), "J", "Q", "K"] for suit in "SHDC"]


def play(url, round):
    # Amounts are read as decimals. On the way out, a float prints two decimals exactly as they were read.
    body = json.dumps(round, default=float).encode()
    request = urllib.request.Request(f"{url}/play", body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        return json.load(response, parse_float=Decimal)


def show(table):
    print(f"Dealer: {' '.join(table['dealer']['cards'])} ({table['dealer']['total']})")
    for index, hand in enumerate(table["players"][0]["hands"]):
        print(f"You:    {' '.join(hand['cards'])} ({hand['total']})", "<" * (index == table["next"]["hand"]))


def choose(actions):
    while True:
        typed = input(f"{', '.join(actions)}? ").strip().lower()
        if len(meant := [action for action in actions if typed and action.startswith(typed)]) == 1:
            return meant[0]
        print("Choose one of those. Its first letters will do.")


def play_round(url, bet, shoe):
    turn = play(url, {"rules": {"preset": "home"}, "players": [{"bet": bet}], "shoe": shoe})
    while not turn["settlement"]:
        show(turn["table"])
        turn = play(url, turn["round"] | {"action": choose(turn["actions"])})
    show(turn["table"])
    player = turn["settlement"]["players"][0]
    for wager in filter(None, [*player["hands"], player["insurance"]]):
        print(wager["message"])
    return player["net"]


def main(url, seed):
    shuffler = random.SystemRandom() if seed is None else random.Random(seed)
    chips = Decimal(100)
    while bet := input(f"\nYou have {chips}. Bet, or press Enter to leave: ").strip():
        try:
            chips += play_round(url, Decimal(bet.replace(",", ".")), shuffler.sample(PACK, len(PACK)))
        except ArithmeticError:
            print("A bet is a number, such as 10 or 7.5.")
        except urllib.error.HTTPError as refusal:
            print(json.load(refusal)["detail"])
    print(f"You leave with {chips}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Blackjack in a terminal, refereed by Tjueen.")
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--seed", type=int, help="for the same cards every time")
    arguments = parser.parse_args()
    try:
        main(arguments.url.rstrip("/"), arguments.seed)
    except urllib.error.URLError as error:
        parser.exit(1, f"Tjueen does not answer at {arguments.url}: {error.reason}. Start it with `make run`.\n")
    except (EOFError, KeyboardInterrupt):
        print()
