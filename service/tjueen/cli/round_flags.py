"""The flags that give one player's round on the command line, in place of a file. They only build the usual request."""

import argparse
import re
import shlex
from decimal import Decimal
from typing import Any

ACTIONS = {"double": "doubled", "surrender": "surrendered", "stand": "stood"}  # with the field that each one sets
RESULTS = ("win", "lose", "push")
# A mark for thousands is refused, since 1,000 and 1.000 may each mean one or a thousand.
AMOUNT = re.compile(r"[+-]?[0-9]+([.,][0-9]{1,2})?")
FLAG_BY_POINTER = {
    "/dealer": "--dealer",
    "/players/0/bet": "--bet",
    "/players/0/insur": "--insurance",
    "/players/0/paid": "--paid",
    "/rules": "--rules",
}


class _Once(argparse.Action):
    """Stores a flag's value, and refuses a second one, which would be meant for another player."""

    def __call__(self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, _: Any = None) -> None:
        if getattr(args, self.dest) is not None:
            raise argparse.ArgumentError(self, "give it once: the flags are for one player, and several take JSON")
        setattr(args, self.dest, value)


def add_arguments(parser: argparse.ArgumentParser, *, takes_payment: bool = False) -> None:
    group = parser.add_argument_group("one player's round, in place of a FILE")
    group.add_argument(
        "--hand",
        nargs="+",
        action="append",
        metavar="CARDS",
        help="the cards in the order dealt, and perhaps double, surrender or stand; a second --hand is a split",
    )
    group.add_argument("--dealer", nargs="+", action=_Once, metavar="CARDS", help="the dealer's cards, upcard first")
    group.add_argument("--bet", type=read_amount, action=_Once, metavar="AMOUNT", help="the bet (default: 1)")
    group.add_argument(
        "--insurance",
        type=read_amount,
        action=_Once,
        nargs="?",
        const=True,
        metavar="AMOUNT",
        help="the player insured for this much, or for the most allowed",
    )
    parser.set_defaults(paid=None)
    if takes_payment:
        about = "what the player won, or lost if below zero; or win, lose or push"
        group.add_argument("--paid", type=_read_payment, action=_Once, metavar="NET", help=about)


def read_amount(written: str) -> Decimal:
    """Return an amount that is written with a decimal point or a decimal comma."""
    plain = written.strip().replace("−", "-")
    if not AMOUNT.fullmatch(plain):
        raise argparse.ArgumentTypeError(f"write an amount such as 1000, 7.50 or 7,50, and not {written!r}")
    return Decimal(plain.replace(",", "."))


def _read_payment(written: str) -> dict[str, Any]:
    """Return the field of the request that says this."""
    word = written.strip().lower()
    if word in RESULTS:
        return {"paid_outcome": word}
    if word.isalpha():
        raise argparse.ArgumentTypeError(f"write win, lose, push or an amount such as -50, and not {written!r}")
    return {"paid_net": read_amount(written)}


def read_round(args: argparse.Namespace) -> dict[str, Any] | None:
    """Return the request that the flags give, or None if none of them is used. Exit if they do not make a round."""
    if all(flag is None for flag in (args.hand, args.dealer, args.bet, args.insurance, args.paid)):
        return None
    if args.file:
        args.parser.error(f"no flag takes {args.file!r}. Write an amount without spaces, and give no FILE with --hand")
    if not args.hand:
        args.parser.error('give the player\'s cards too, as in --hand "10 6"')
    if not args.dealer and args.command != "evaluate":
        args.parser.error('give the dealer\'s cards too, as in --dealer "10 8"')
    if args.bet is None and "paid_net" in (args.paid or {}):
        args.parser.error("--paid has an amount, so give --bet too")

    player = {
        "bet": 1 if args.bet is None else args.bet,
        "hands": [_read_hand(_words(given), args.parser) for given in args.hand],
    }
    if args.insurance is True:
        player["insured"] = True
    elif args.insurance is not None:
        player["insurance"] = args.insurance
    if args.paid:
        player |= args.paid
    request: dict[str, Any] = {"players": [player]}
    if args.dealer:
        request["dealer"] = {"cards": _words(args.dealer)}
    return request


def _words(given: list[str]) -> list[str]:
    return " ".join(given).replace(",", " ").split()


def _read_hand(words: list[str], parser: argparse.ArgumentParser) -> dict[str, Any]:
    """Return the hand of a request. An action that is followed by cards was taken on those before it."""
    cards: list[str] = []
    held_at = {}
    for word in words:
        if word.lower() in ACTIONS:
            held_at[word.lower()] = len(cards)
        else:
            cards.append(word)

    hand: dict[str, Any] = {"cards": cards}
    for action, held in held_at.items():
        hand[ACTIONS[action]] = True
        if held < min(2, len(cards)):
            parser.error(f"--hand: write {action} after the cards that the hand held then")
        if held < len(cards):
            hand["cards_at_double" if action == "double" else "cards_at_stand"] = held
        elif action == "double" and held > 3:
            parser.error('--hand: with four cards or more, write double where it came, as in "2 3 5 double K"')
    return hand


def name_flag(args: argparse.Namespace, pointer: str) -> str:
    """Return the flag that gave the part of the request at a JSON pointer."""
    if in_hand := re.match("/players/0/hands/([0-9]+)", pointer):
        given = " ".join(args.hand[int(in_hand[1])])
        return f"--hand {shlex.quote(given)}"
    for start, flag in FLAG_BY_POINTER.items():
        if pointer.startswith(start):
            return flag
    return "--hand"
