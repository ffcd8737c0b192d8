"""The flags of `tjueen audit` that say how to read a log, and what to tell the user when they do not fit it."""

import argparse
import shlex
from collections.abc import Iterator
from typing import Any, get_args

from tjueen.readers.cards import Numbers
from tjueen.readers.errors import NoSuchColumn
from tjueen.readers.flags import Flags
from tjueen.schemas.document import quoted
from tjueen.wording.language import Translator, capitalised, sentence

MAX_LISTED = 60
EXAMPLES = """\
examples, one for each shape of log (in JSON, a column is a dotted path such as final.hands):
  a row for each box:
    --dealer dealer --hands cards --bet bet --actions moves --net win
  a column for each card:
    --dealer d1,d2,d3,d4 --hands p1,p2,p3,p4 --outcome result
  only totals:
    --dealer-total house --total mine --outcome result
  the dealer as an upcard and a total:
    --dealer upcard --dealer-total dealer_total --hands cards --net win
  a row for each split hand:
    --hands-by round,seat --dealer dealer --hands cards --bet bet --net win
  a row for each decision, or snapshots:
    --last-by round --dealer dealer --hands cards --net reward
  events of many kinds:
    --where kind=end --dealer data.dealer --hands data.cards --outcome data.winner
  several players in each record, as in {"dealer": ..., "players": [{"hands": [{"cards": ...}]}]}:
    --seats players --dealer dealer --hands hands.cards --bet hands.bet --net hands.win
  one object around the records, as in {"about": ..., "games": [...]}:
    --records games --dealer dealer --hands cards --net win
  a running balance:
    --dealer dealer --hands cards --bet bet --balance chips
For prose, joined tables or a database, make the rounds in Python and pass them to tjueen.audit."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(group: Any, flag: str, help: str, metavar: str = "COLUMN", **options: Any) -> None:
        group.add_argument(flag, metavar=metavar, help=help, **options)

    cards = parser.add_argument_group("the cards (name cards, a total or both, for the dealer and for the player)")
    add(cards, "--dealer", "the dealer's cards, upcard first; write a,b,c if they take several columns")
    add(cards, "--dealer-total", "the dealer's final total")
    add(cards, "--hands", "the player's cards, with a list for each hand after a split; a,b,c works here too")
    add(cards, "--total", "the player's final total, or one for each hand, as in 19|17")
    numbers = "how to read numbers as cards: as values (default), 1 and 11 are aces; as ranks, 11-13 are J, Q and K"
    cards.add_argument("--numbers", choices=get_args(Numbers), default="values", help=numbers)

    play = parser.add_argument_group("the play and the payment")
    add(play, "--bet", "the original bet (default: every bet is 1)")
    add(play, "--stakes", "each hand's whole stake; a stake above the bet means a double")
    add(
        play,
        "--actions",
        "the player's actions, as words or as H (hit), S (stand), D (double), P (split), R (surrender), "
        "I (insurance) and N (no insurance)",
    )
    paid = play.add_mutually_exclusive_group()
    add(paid, "--net", "the player's gain or loss")
    add(paid, "--returned", "all the chips handed back, stakes included")
    add(play, "--outcome", "a word such as win, lose, push, bust, surrender or 'dealer wins'")
    add(play, "--balance", "the player's chips after the round")

    records = parser.add_argument_group("the records (the first five apply in this order)")
    add(records, "--records", "the records are this list, inside one JSON object", "PATH")
    where = "pass over the records with another value here, or the seats, as in players.name=Kari; may be repeated"
    add(records, "--where", where, "COLUMN=VALUE", type=_condition, action="append")
    add(records, "--last-by", "of neighbouring records that agree in these, only the last counts", "COLUMNS")
    seats = "each record has several boxes in this list or object, and the player's flags are paths within one"
    add(records, "--seats", seats, "PATH")
    add(records, "--hands-by", "neighbouring records that agree in these are the split hands of one box", "COLUMNS")
    add(records, "--id", "an id to show beside each line number")


def _condition(written: str) -> tuple[str, str]:
    column, equals, value = written.partition("=")
    if not (column.strip() and equals):
        raise argparse.ArgumentTypeError("write a column and its value, such as kind=end")
    return column.strip(), value


def read_flags(args: argparse.Namespace) -> Flags:
    given: dict[str, Any] = {name: value for name in Flags._fields if (value := getattr(args, name))}
    given |= {name: (given[name],) for name in ("dealer", "hands", "last_by", "hands_by") if name in given}
    return Flags(**given)._replace(where=tuple(args.where or ()))


def explain_columns(say: Translator, missing: NoSuchColumn, file: str | None, fitting: Flags | None) -> Iterator[str]:
    """Yield lines that say what is missing and which columns the log has, and a command if some flags are `fitting`."""
    if missing.column is None:
        yield sentence(
            say(
                "name the dealer's cards with --dealer or --dealer-total, the player's with --hands or --total, "
                "and what was paid with --net. --help has an example for each shape of log"
            )
        )
    else:
        yield sentence(say("the log has nothing called {column}", column=quoted(missing.column)))
    columns = ", ".join(name[:80] for name in missing.available[:MAX_LISTED])
    yield capitalised(say("its columns: {columns}", columns=columns or say("no header")))
    if fitting:
        yield capitalised(say("the rounds make sense when they are read like this:"))
        yield f"  tjueen audit {shlex.quote(file or '-')} {fitting.as_text()}"
