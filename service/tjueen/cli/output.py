"""What all the commands share: exit codes, examples, opening the input, and printing that is safe for a terminal."""

import argparse
import io
import sys
import unicodedata
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path
from typing import IO, NoReturn, TextIO, get_args

from tjueen.answers.shape import encode
from tjueen.wording.language import SUIT_SIGNS, Language

# The Unicode categories and bidirectional classes of characters that are printed as escapes. With these, a player's
# name could start a line of its own, control the terminal, or reverse the text after it.
UNSAFE_CLASSES = {"Cc", "Zl", "Zp", "LRE", "RLE", "LRO", "RLO", "LRI", "RLI", "FSI"}


EXIT_CODES = """\
exit codes: 0 answered; 2 bad arguments, or a file that cannot be read or written;
3 a malformed request; 4 a round that the command cannot rule on"""


class ExitCode(IntEnum):
    ANSWERED = 0
    FAULTS_FOUND = 1
    USAGE = 2
    MALFORMED = 3
    FAULTY_ROUND = 4
    BROKEN_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def exit_with_error(message: str) -> NoReturn:
    print(f"tjueen: {message}", file=sys.stderr)
    sys.exit(ExitCode.USAGE)


def add_example(parser: argparse.ArgumentParser, example: str, after: str = "") -> None:
    """Show a command line at the end of --help, and in place of waiting for input at a terminal."""
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = f"example:\n  {example}\n\n{after}"
    parser.set_defaults(example=example)


def open_input(args: argparse.Namespace) -> IO[bytes]:
    """Open the command's FILE, or else standard input. If that fails, exit with a message."""
    if args.file not in (None, "-"):
        return open_or_exit(args.file, advice=f"\nHere is an example, and --help says more:\n  {args.example}")
    if not sys.stdin:
        exit_with_error("there is no standard input to read from: give a FILE")
    if args.file is None and sys.stdin.isatty():
        exit_with_error(f"there is nothing to read. Here is an example, and --help says more:\n  {args.example}")
    return sys.stdin.buffer


def open_or_exit(name: str, advice: str = "") -> IO[bytes]:
    try:
        return Path(name).open("rb")
    except OSError as error:
        exit_with_error(f"cannot read {name!r}: {error.strerror}{advice}")


def print_json(answer: object) -> None:
    """Print an answer as one line of JSON. Unsafe characters are escaped, even those that JSON allows."""
    written = encode(answer).decode()
    if not written.isascii():
        written = "".join(_escape_for_json(character) for character in written)
    sys.stdout.buffer.write(written.encode() + b"\n")


def print_lines(lines: Iterable[str], stream: TextIO) -> None:
    """Print the lines, escaping characters that are unsafe or that the stream cannot encode."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    # Where the output has no suit signs, as in a Windows code page, the suits get their letters.
    letters = {}
    for suit, sign in SUIT_SIGNS.items():
        if sign and not sign.encode(stream.encoding, "ignore"):
            letters[ord(sign)] = suit
    for line in lines:
        escaped = "".join(_escape(character) for character in line.translate(letters))
        print(escaped.rstrip(), file=stream)


def _escape(character: str) -> str:
    return ascii(character).strip("'") if _is_unsafe(character) else character


def _escape_for_json(character: str) -> str:
    return f"\\u{ord(character):04x}" if _is_unsafe(character) else character


def _is_unsafe(character: str) -> bool:
    return not UNSAFE_CLASSES.isdisjoint((unicodedata.category(character), unicodedata.bidirectional(character)))


def add_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=get_args(Language), default="en", help="the language of the messages (default: en)"
    )
