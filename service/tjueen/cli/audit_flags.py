"""The flags of `tjueen audit` that say how to read a log, and the proposal for a log that came without them."""

import argparse
import shlex
import sys
from collections.abc import Iterator
from typing import Any, get_args

from msgspec import json

from tjueen.answers.shape import encode
from tjueen.answers.turn import round_as_request
from tjueen.audits import wording as words
from tjueen.audits.log import Record, UnreadableRecord
from tjueen.audits.readers.cards import Numbers
from tjueen.audits.readers.files import Log
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.json_logs import JsonLog
from tjueen.audits.readers.proposal import propose
from tjueen.audits.readers.results import OUTCOMES
from tjueen.audits.readers.rounds import RoundReader
from tjueen.engine.record.round import Round
from tjueen.schemas.document import quoted
from tjueen.wording.language import Translator, capitalised, sentence

MAX_LISTED = 60
OUTCOME_BY_SIGN = {1: "win", 0: "push", -1: "lose", None: None}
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
    own_words = "what the log's own words for an outcome mean, as in Gast=win,Kasino=lose,Remis=push"
    add(play, "--outcome-words", own_words, "WORD=MEANING,...", type=_outcome_words, action="extend")
    play.add_argument(
        "--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark, if 1.000 or 1,250 occurs"
    )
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


def _outcome_words(written: str) -> list[tuple[str, str]]:
    pairs = []
    for pair in written.split(","):
        word, _, meaning = pair.partition("=")
        if not word.strip() or meaning.strip().lower() not in OUTCOMES:
            raise argparse.ArgumentTypeError("write each word with win, lose, push or surrender, such as Gast=win")
        pairs.append((word, meaning))
    return pairs


def read_flags(args: argparse.Namespace) -> Flags:
    return Flags().filled_in({flag: getattr(args, flag) for flag in Flags._fields})


def proposal(say: Translator, log: Log, given: Flags) -> Iterator[str]:
    """Yield the lines for a log whose reading is not stated: a command to paste, and how it would read the log."""
    yield sentence(say("nothing was checked, as it is not stated what each column holds"))
    flags = propose(given, log)
    if not flags.names_both_sides or (isinstance(log, JsonLog) and log.is_one_object):
        yield sentence(say(words.NAME_THE_COLUMNS, columns=list(map(quoted, log.columns[:MAX_LISTED]))))
        return
    reader = RoundReader(log, flags._replace(where=()))
    yield capitalised(say("run this command if it reads the log as you mean it:"))
    yield "  " + shlex.join(["tjueen", *sys.argv[1:], *flags.words_beyond(given)])
    if first := next(reader.records(), None):
        yield capitalised(say("it reads line {line} like this:", line=first.line))
        yield "  " + _describe(say, first)
    if flags.bet:
        yield sentence(say("if {bet} includes a double's stake, write --stakes for --bet", bet=quoted(flags.bet)))
    if unread := reader.unread_columns():
        yield sentence(say("it leaves out {columns}", columns=list(map(quoted, unread))))


def _describe(say: Translator, record: Record) -> str:
    """Return the record as one of our own rounds in JSON, or why it cannot be read."""
    if isinstance(record, UnreadableRecord):
        return words.unreadable_message(say, record, "")
    round = round_as_request(Round(dealer=record.dealer, players=record.players))
    outcomes = record.columns.outcomes if record.columns else ()
    for player, sign in zip(round["players"], outcomes, strict=False):
        player["paid_outcome"] = OUTCOME_BY_SIGN[sign]
    compact = encode({"dealer": round["dealer"], "players": round["players"]})
    return json.format(compact, indent=0).decode()
