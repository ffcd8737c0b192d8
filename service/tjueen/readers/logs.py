"""Opens a log for an audit: unpacks it if it is gzipped, tells CSV from JSON, and passes it to the right reader."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import splitting
from tjueen.readers.boxes import BoxReader
from tjueen.readers.csv_logs import csv_records
from tjueen.readers.errors import BadLog, BadValue
from tjueen.readers.json_logs import json_records, split_json_lines
from tjueen.wording.language import text

GZIP_MAGIC = b"\x1f\x8b"
_JSON_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_JSON_OBJECT = re.compile(r'\A\s*\{|^\{\s*"[^"]*"\s*:', re.MULTILINE)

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
    """A log that yields its records from the start each time it is called.

    Without `boxes`, the records must be rounds as the API takes them.
    """

    def __init__(self, file: IO[bytes], boxes: BoxReader | None) -> None:
        self._file, self._boxes = file, boxes

    def __call__(self) -> Iterator[Record]:
        self._file.seek(0)
        is_gzip = self._file.read(len(GZIP_MAGIC)) == GZIP_MAGIC
        self._file.seek(0)
        gzip_file = _TolerantGzipFile(fileobj=self._file, mode="rb") if is_gzip else None
        file = io.TextIOWrapper(gzip_file or self._file, "utf-8-sig", "replace")
        try:
            record = None
            for record in self._read_records(file):
                yield record
            if gzip_file and gzip_file.damaged:
                line = record.line + 1 if record else 1
                yield BadValue(text("the gzip file is damaged or cut short here")).as_record(line)
        finally:
            file.detach()  # or the wrapper would close the file, which may be read again

    def _read_records(self, file: TextIO) -> Iterator[Record]:
        opening = file.read(4096)
        file.seek(0)
        if opening.count("\0") > len(opening) // 10:  # UTF-16, or not text at all
            raise BadLog(text("this is not UTF-8 text: save it as CSV or JSON Lines, in UTF-8"))
        if not opening.strip():
            return iter(())
        if _JSON_ARRAY.match(opening):
            return json_records(file, splitting.json_array_items, self._boxes)
        if _JSON_OBJECT.search(opening):
            return json_records(file, split_json_lines, self._boxes)
        return csv_records(file, self._boxes)
