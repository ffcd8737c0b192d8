"""Reads a log whose records are in Tjueen's own format: rounds as the API takes them."""

from collections.abc import Iterable, Iterator
from itertools import islice, starmap
from typing import Any

from marshmallow import ValidationError

from tjueen.audits.log import MAX_RECORD, TOO_LONG, BadValue, LoggedRound, UnreadableRecord
from tjueen.audits.readers.json_logs import NOT_JSON, JsonLog
from tjueen.audits.readers.paths import OBJECTS_TO_LIST
from tjueen.audits.request import AuditedRoundSchema
from tjueen.engine.record.round import Dealer
from tjueen.schemas.document import parse_any
from tjueen.schemas.requests import RoundRequest
from tjueen.schemas.strict import errors_in

ROUND_SCHEMA = AuditedRoundSchema()


def to_logged_round(line: int, request: RoundRequest) -> LoggedRound:
    """Return a request's round as the record on this line of a log."""
    return LoggedRound(
        line, request.id, request.dealer or Dealer(), request.players, shoe=request.shoe, rules=request.rules
    )


def read_own_round(line: int, document: Any) -> LoggedRound | UnreadableRecord:
    """Return the round in a JSON text or a mapping, or the first reason why it cannot be read."""
    value: Any = None
    try:
        value = parse_any(document.rstrip() if isinstance(document, str | bytes) else document)
        return to_logged_round(line, ROUND_SCHEMA.read(value))
    except ValidationError as refusal:
        error = next(errors_in(refusal.messages))
        if error.code == "invalid_json" and "column" in error.facts:
            error = error._replace(template=NOT_JSON)
        return UnreadableRecord(line, _id_in(value), None, error)


def read_own_rounds(rounds: Iterable[Any]) -> Iterator[LoggedRound | UnreadableRecord]:
    """Yield a record for each round, given as a dict or as JSON text.

    Blank lines are skipped, so an open file of JSON Lines will do.
    """
    for line, round in enumerate(rounds, 1):
        is_text = isinstance(round, str | bytes)
        if is_text and len(round) > MAX_RECORD:
            yield BadValue(TOO_LONG, line=line).as_record(line)
        elif not is_text or round.strip():
            yield read_own_round(line, round)


def has_own_rounds(log: JsonLog) -> bool:
    """Return whether the records are meant as the API's rounds, even if they have mistakes. An empty log counts."""
    if not log.columns or any(column.startswith("players.paid_") for column in log.columns):
        return True
    first = starmap(read_own_round, islice(log.texts(), OBJECTS_TO_LIST))
    return any(isinstance(record, LoggedRound) for record in first)


def _id_in(value: Any) -> Any:
    """Return the id of an unreadable round if it has a valid one, or else None."""
    try:
        return ROUND_SCHEMA.fields["id"].deserialize(value["id"])
    except (ValidationError, TypeError, KeyError):
        return None
