"""Blackjack in a terminal. It knows no rules: it shuffles, and tells the events that /play answers with.

python3 examples/terminal_game.py --preset spanish_21 --side-bet perfect_pairs
"""

import argparse
import json
import random
import urllib.error
import urllib.request
from decimal import Decimal


def ask(url, request=None):
    """Post the request, or without one get the URL, and return the answer."""
    # Amounts are read as decimals. On the way out, a float prints two decimals exactly as they were read.
    body = request and json.dumps(request, default=float).encode()
    with urllib.request.urlopen(urllib.request.Request(url, body, {"Content-Type": "application/json"})) as response:
        return json.load(response, parse_float=Decimal)


def choose_action(turn):
    actions, table = turn["actions"], turn["table"]
    hand = table["players"][0]["hands"][table["next"]["hand"]]
    costs = hand["costs"]
    priced = [
        f"{action} ({chips(costs[action]) if costs[action] else 'free'})" if action in costs else action
        for action in actions
    ]
    while True:
        typed = input(f"On {' '.join(hand['cards'])}: {', '.join(priced)}? ").strip().lower()
        matches = [action for action in actions if action.startswith(typed)]
        if typed and len(matches) == 1:
            return matches[0]
        print("Choose one of those. Its first letters will do.")


def play_round(url, round):
    """Play one round, telling each event as it comes. Return the bankroll and the shoe that are left."""
    turn = ask(f"{url}/play", round)
    while True:
        for event in turn["events"]:
            print(event["message"])
        if turn["settlement"]:
            break
        turn = ask(f"{url}/play", turn["round"] | {"action": choose_action(turn)})
    player = turn["settlement"]["players"][0]
    for wager in filter(None, [*player["hands"], player["insurance"], *player["side_bets"]]):
        print(wager["message"])
    return player["bankroll"], turn["round"]["shoe"]


def chips(amount):
    return f"{amount:.2f}".removesuffix(".00")


def main(url, preset, side_bet, seed):
    presets = {one["name"]: one for one in ask(f"{url}/presets")["presets"]}
    if preset not in presets:
        raise SystemExit(f"The presets are {', '.join(presets)}.")
    cards = presets[preset]["cards"] * presets[preset]["rules"]["decks"]
    shuffler = random.SystemRandom() if seed is None else random.Random(seed)
    bankroll, shoe = 100, []
    while bankroll and (typed := input(f"\nYou have {chips(bankroll)}. Bet, or press Enter to leave: ").strip()):
        if len(shoe) < max(len(cards) // 4, 35):  # 35 cards are enough for the longest round
            print("The dealer shuffles.")
            shoe = shuffler.sample(cards, len(cards))
        try:
            player = {"bet": Decimal(typed.replace(",", ".")), "bankroll": bankroll}
            if side_bet and (stake := Decimal(input(f"And on {side_bet}: ").replace(",", ".").strip() or 0)):
                player["side_bets"] = {side_bet: stake}
            bankroll, shoe = play_round(url, {"rules": {"preset": preset}, "players": [player], "shoe": shoe})
        except ArithmeticError:
            print("A bet is a number, such as 10 or 7.5.")
        except urllib.error.HTTPError as refusal:
            print(json.load(refusal)["detail"])
    print(f"You leave with {chips(bankroll)}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Blackjack in a terminal, refereed by Tjueen.")
    parser.add_argument("url", nargs="?", default="http://127.0.0.1:8000")
    parser.add_argument("--preset", default="home", help="the table, such as spanish_21 or free_bet")
    parser.add_argument("--side-bet", help="one to offer each round, such as perfect_pairs")
    parser.add_argument("--seed", type=int, help="for the same cards every time")
    arguments = parser.parse_args()
    try:
        main(arguments.url.rstrip("/"), arguments.preset, arguments.side_bet, arguments.seed)
    except urllib.error.URLError as error:
        parser.exit(1, f"Tjueen does not answer at {arguments.url}: {error.reason}. Start it with `make run`.\n")
    except (EOFError, KeyboardInterrupt):
        print()
