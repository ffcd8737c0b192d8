"""Our own rounds as the records of a log."""

import pickle
from collections.abc import Iterable, Iterator
from typing import IO, Any

from marshmallow import ValidationError

from tjueen.engine.record.round import Dealer
from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.engine.rulings.audit.report import Log
from tjueen.readers.errors import BadValue
from tjueen.readers.records import MAX_RECORD, NOT_JSON, TOO_LARGE
from tjueen.schemas.document import parse
from tjueen.schemas.python_values import as_json
from tjueen.schemas.requests import AuditedRoundSchema, RoundRequest
from tjueen.schemas.strict import errors_in
from tjueen.wording.language import text

ROUND = AuditedRoundSchema()


def logged(line: int, request: RoundRequest) -> LoggedRound:
    return LoggedRound(
        line, request.id, request.dealer or Dealer(), request.players, shoe=request.shoe, rules=request.rules
    )


def own_round(line: int, document: str | bytes) -> LoggedRound | UnreadableRecord:
    value: Any = None
    try:
        value = parse(document.rstrip())
        return logged(line, ROUND.read(value))
    except ValidationError as refusal:
        error = next(errors_in(refusal.messages))
        if error.code == "invalid_json" and "column" in error.facts:  # its line is counted within the record
            line, error = line + error.facts["line"] - 1, error._replace(template=NOT_JSON)
        return UnreadableRecord(line, _id_in(value), None, error)


def own_rounds(rounds: Iterable[Any]) -> Iterator[LoggedRound | UnreadableRecord]:
    """Each a dict or JSON text. Blank lines are passed over, so that an open file will do."""
    for line, round in enumerate(rounds, 1):
        document = round if isinstance(round, str | bytes) else as_text(round)
        if isinstance(document, BadValue):
            yield document.at(line)
        elif len(document) > MAX_RECORD:
            yield BadValue(TOO_LARGE).at(line)
        elif document.strip():
            yield own_round(line, document)


def as_text(round: Any) -> str | BadValue:
    try:
        return as_json(round).decode()
    except (TypeError, ValueError, RecursionError):
        return BadValue(text("the round holds something that JSON cannot"))


def replayed(records: Iterable[LoggedRound | UnreadableRecord], file: IO[bytes]) -> Log:
    """Working out the rules takes more than one reading, and an iterator gives only one."""
    for record in records:
        pickle.dump(record, file)
    end = file.tell()

    def log() -> Iterator[LoggedRound | UnreadableRecord]:
        file.seek(0)
        while file.tell() < end:
            yield pickle.load(file)

    return log


def _id_in(value: Any) -> Any:
    try:
        return ROUND.fields["id"].deserialize(value["id"])
    except (ValidationError, TypeError, KeyError):
        return None
