"""The entry point of the `tjueen` command. It keeps Ctrl+C and unusable streams from ending in a traceback."""

import io
import os
import signal
import sys
from contextlib import suppress


def start() -> int:
    """Run the command, and return its exit code."""
    _end_quietly_on_signals()  # before the imports, which take most of a short command's time
    _fill_closed_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the odds' matrices are too small to gain from more
    from tjueen.cli.main import main
    from tjueen.cli.output import ExitCode

    # Without a buffer, as under `python -u`, a write that is cut short would raise no error.
    if sys.stdout and isinstance(sys.stdout.buffer, io.RawIOBase):
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.buffer), sys.stdout.encoding, line_buffering=True)
    try:
        try:
            return main()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has what it wants
        code = ExitCode.BROKEN_PIPE
    except OSError as error:
        code = ExitCode.USAGE
        with suppress(OSError):
            print(f"tjueen: stopped before the end: {error.strerror}", file=sys.stderr, flush=True)
    # Discard what is unwritten. Python would otherwise try to flush it at exit, and print another error.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    return code


def _end_quietly_on_signals() -> None:
    """Let Ctrl+C end the process without a traceback, unless whoever started it has that signal ignored."""
    if os.getpid() == 1:  # as in a container, where the kernel drops every signal that has no handler
        for stop_signal in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop_signal, lambda number, _: os._exit(128 + number))
    elif signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Open the null device in place of each closed standard stream, or the next file opened would get its number.

    Messages for a closed standard error are dropped. `sys.stdin` and `sys.stdout` stay None, for a command to refuse.
    """
    descriptor = os.open(os.devnull, os.O_RDWR)
    while descriptor <= 2:
        descriptor = os.open(os.devnull, os.O_RDWR)
    if sys.stderr:
        os.close(descriptor)
    else:
        sys.stderr = os.fdopen(descriptor, "w", errors="backslashreplace")
