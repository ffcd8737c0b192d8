"""Opens a log: unpacks it, decodes it, and tells CSV, JSON and workbooks apart."""

import gzip
import io
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryFile
from typing import IO

from charset_normalizer import from_bytes

from tjueen.audits.log import BadLog
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.json_logs import JsonLog, find_records
from tjueen.audits.readers.tables import Table, open_csv, open_sheet
from tjueen.wording.language import text

GZIP_MAGIC = b"\x1f\x8b"
ZIP_MAGIC = b"PK\x03\x04"
BLOCK = 1024 * 1024
MAX_PACKING = 200  # how many times its own size a file may unpack to. Real logs stay under 50.
MIN_UNPACKED = 256 * 1024  # what any file may unpack to, since a short log of alike rounds packs very well
ENCODINGS = {"utf_8": "utf-8-sig", "utf_16": "utf-16", "cp1252": "cp1252"}  # the first that fits is taken
NOT_TEXT = text("this is not text in UTF-8, UTF-16 or Windows-1252: save it as CSV or JSON Lines")
_NOT_ASCII = bytes(range(128, 256))
_JSON = re.compile(r"\s*(\{|\[\s*[][{]|$)")

Log = Table | JsonLog


@contextmanager
def open_log(file: IO[bytes], flags: Flags) -> Iterator[Log]:
    """Open the log so that it can be read any number of times. Reading it raises `BadLog` at any damage."""
    with ExitStack() as cleanup:
        if not file.seekable() or file.tell():  # such as a pipe
            copy = cleanup.enter_context(TemporaryFile())
            shutil.copyfileobj(file, copy)
            file = copy
        size = file.seek(0, io.SEEK_END)
        most = max(MIN_UNPACKED, MAX_PACKING * size)
        if _starts_with(file, GZIP_MAGIC):
            unpacked = cleanup.enter_context(TemporaryFile())
            _unpack(file, unpacked, most)
            file = unpacked
        if _starts_with(file, ZIP_MAGIC):
            yield open_sheet(file, flags.record_columns, most)
            return
        try:
            decoded = cleanup.enter_context(io.TextIOWrapper(file, _encoding_of(file)))
            yield _open_text(decoded, flags)
        except UnicodeDecodeError:
            raise BadLog(NOT_TEXT) from None


def _starts_with(file: IO[bytes], magic: bytes) -> bool:
    file.seek(0)
    start = file.read(len(magic))
    file.seek(0)
    return start == magic


def _unpack(packed: IO[bytes], unpacked: IO[bytes], most: int) -> None:
    try:
        with gzip.open(packed) as stream:
            while block := stream.read(BLOCK):
                unpacked.write(block)
                if unpacked.tell() > most:
                    template = text("this unpacks to more than {times} times its size: unpack it first")
                    raise BadLog(template, times=MAX_PACKING)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise BadLog(text("the gzip file is damaged or cut short")) from None


def _encoding_of(file: IO[bytes]) -> str:
    """Return the file's encoding, from its first block that is not plain ASCII. A log may be too large to hold."""
    sample = file.read(BLOCK)
    while sample and sample.isascii():
        sample = file.read(BLOCK)
    sample += file.read(4096).rstrip(_NOT_ASCII)  # so that it ends between two characters
    # A log is no prose, so no amount of odd characters rules an encoding out.
    fitting = from_bytes(sample, cp_isolation=list(ENCODINGS), threshold=100, preemptive_behaviour=False)
    if not fitting:
        raise BadLog(NOT_TEXT)
    names = [match.encoding for match in fitting]
    first = min(names, key=list(ENCODINGS).index)
    return ENCODINGS[first]


def _open_text(file: IO[str], flags: Flags) -> Log:
    """Open the text as JSON or CSV. In JSON, the list of records is searched for unless the flags say what to read."""
    file.seek(0)
    opening = file.read(4096)
    is_binary = opening.count("\0") > len(opening) // 10
    if is_binary:
        raise BadLog(NOT_TEXT)
    if _JSON.match(opening) or flags.records:
        is_stated = flags.records or flags.names_both_sides
        return JsonLog(file, flags.records if is_stated else find_records(file))
    return open_csv(file, flags.record_columns)
