"""A log file, in any of the layouts that an audit reads."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, TextIO

from tjueen.engine.rulings.audit.log import LoggedRound, UnreadableRecord
from tjueen.readers import records
from tjueen.readers.boxes import BoxReader
from tjueen.readers.csv_logs import csv_records
from tjueen.readers.errors import BadLog, BadValue
from tjueen.readers.json_logs import json_lines, json_records
from tjueen.wording.language import text

GZIP = b"\x1f\x8b"
_ARRAY = re.compile(r"\s*\[\s*[{\]]")
_OBJECT = re.compile(r'\A\s*\{|^\{\s*"[^"]*"\s*:', re.MULTILINE)

Record = LoggedRound | UnreadableRecord


class _Unpacked(gzip.GzipFile):
    """Ends where the file is damaged, so that all before that is read."""

    damaged = False

    def read1(self, size: int = -1) -> bytes:
        try:
            return super().read1(size)
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self.damaged = True
            return b""


class LogFile:
    """Can be read again and again. Without `boxes`, the records are our own rounds."""

    def __init__(self, file: IO[bytes], boxes: BoxReader | None) -> None:
        self._file, self._boxes = file, boxes

    def __call__(self) -> Iterator[Record]:
        self._file.seek(0)
        packed = self._file.read(len(GZIP)) == GZIP
        self._file.seek(0)
        unpacked = _Unpacked(fileobj=self._file, mode="rb") if packed else None
        file = io.TextIOWrapper(unpacked or self._file, "utf-8-sig", "replace")
        try:
            record = None
            for record in self._records(file):
                yield record
            if unpacked and unpacked.damaged:
                yield BadValue(text("the packed file is damaged or cut short here")).at(
                    record.line + 1 if record else 1
                )
        finally:
            file.detach()

    def _records(self, file: TextIO) -> Iterator[Record]:
        opening = file.read(4096)
        file.seek(0)
        if opening.count("\0") > len(opening) // 10:
            raise BadLog(text("this is not UTF-8 text: save it as CSV or JSON Lines, in UTF-8"))
        if not opening.strip():
            return iter(())
        if _ARRAY.match(opening):
            return json_records(file, records.array_items, self._boxes)
        if _OBJECT.search(opening):
            return json_records(file, json_lines, self._boxes)
        return csv_records(file, self._boxes)
