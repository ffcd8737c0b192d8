"""Opens a log for an audit: unpacks it if it is gzipped, and tells CSV, JSON and spreadsheets apart."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO, TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import json_logs
from tjueen.readers.csv_logs import CsvLog
from tjueen.readers.errors import NOT_UTF_8, REPLACEMENT_CHARACTER, BadLog, BadValue
from tjueen.readers.flags import Flags
from tjueen.readers.json_logs import JsonLog
from tjueen.readers.paths import OBJECTS_TO_LIST
from tjueen.wording.language import text

GZIP_MAGIC, ZIP_MAGIC = b"\x1f\x8b", b"PK\x03\x04"
_JSON_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_JSON_ROWS = re.compile(r"\s*\[\s*\[")
_JSON_OBJECT = re.compile(r'\A\s*\{|^\{\s*"[^"]*"\s*:', re.MULTILINE)

Log = CsvLog | JsonLog
Record = LoggedRound | UnreadableRecord


class _TolerantGzipFile(gzip.GzipFile):
    """A gzip file that ends at the first damage instead of raising, so that what comes before is still read."""

    damaged = False

    def read1(self, size: int = -1) -> bytes:
        try:
            return super().read1(size)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self.damaged = True
            return b""


class LogFile:
    """The text of a log, which can be read any number of times. Closing it closes the file."""

    def __init__(self, file: IO[bytes]) -> None:
        magic = file.read(len(ZIP_MAGIC))
        file.seek(0)
        self._gzip = _TolerantGzipFile(fileobj=file, mode="rb") if magic.startswith(GZIP_MAGIC) else None
        self._text: TextIO = (
            _sheet_as_csv(file) if magic == ZIP_MAGIC else io.TextIOWrapper(self._gzip or file, "utf-8-sig", "replace")
        )
        self._opening = self._text.read(4096)

    def close(self) -> None:
        self._text.close()

    @property
    def starts_as_text(self) -> bool:
        """Whether the opening is UTF-8. A few other bytes do no harm in a column that is not read."""
        return REPLACEMENT_CHARACTER not in self._opening and "\0" not in self._opening

    def open(self, flags: Flags) -> Log:
        """Return the log's records, by the format that its opening shows."""
        opening = self._opening
        self._text.seek(0)
        if opening.count("\0") > len(opening) // 10:  # UTF-16, or not text at all
            raise BadLog(NOT_UTF_8)
        if _JSON_ROWS.match(opening):
            raise BadLog(json_logs.NOT_RECORDS)
        if _JSON_ARRAY.match(opening):
            log = json_logs.open_array(self._text, is_one_line="\n" not in opening.strip())
        elif _JSON_OBJECT.search(opening):
            log = json_logs.open_objects(self._text, holds_records=bool(flags.records))
        elif opening.strip() and not flags.records:
            return CsvLog(self._text, flags.record_columns)
        else:
            log = JsonLog(list)
        return log.within(flags.records) if flags.records else log

    def with_damage(self, records: Iterator[Record]) -> Iterator[Record]:
        """Yield the records, and then an unreadable one if the gzip file broke off."""
        record = None
        for record in records:
            yield record
        if self._gzip and self._gzip.damaged:
            yield BadValue(text("the gzip file is damaged or cut short here")).as_record(
                record.line + 1 if record else 1
            )


def has_own_rounds(log: JsonLog) -> bool:
    """Return whether the records are meant as the API's rounds, even if they have mistakes. An empty log's are."""
    if not log.columns or any(column.startswith("players.paid_") for column in log.columns):
        return True
    first = islice(log.own_rounds(), OBJECTS_TO_LIST) if "players" in log.columns else ()
    return any(isinstance(record, LoggedRound) for record in first)


def _sheet_as_csv(file: IO[bytes]) -> TextIO:
    """Return the first sheet of an .xlsx file as CSV, with each row on the line of its own number."""
    from python_calamine import CalamineError, CalamineWorkbook  # few logs need it

    try:
        rows = CalamineWorkbook.from_filelike(file).get_sheet_by_index(0).to_python(skip_empty_area=False)
    except CalamineError:
        raise BadLog(NOT_UTF_8) from None
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_cell_as_text, row) for row in rows)
    out.seek(0)
    return out


def _cell_as_text(cell: object) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else " ".join(str(cell).splitlines())
