"""The `tjueen serve` command: declares its flags, and starts the server to suit its environment and its terminal."""

import argparse
import os
import signal
import sys
import tempfile

from tjueen.cli.output import ExitCode, exit_with_error


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on (default: TJUEEN_HOST, or 127.0.0.1)")
    parser.add_argument("--port", help="the port (default: TJUEEN_PORT, PORT, or 8000)")
    parser.add_argument("--workers", help="how many worker processes (default: TJUEEN_WORKERS, or 2)")


def run(args: argparse.Namespace) -> int:
    """Serve until a signal stops it, and return the exit code."""
    if sys.platform == "win32":
        exit_with_error("serve needs Linux or macOS, as gunicorn does: on Windows, use WSL or the Docker image")
    _drop_unusable_variables()
    # Imported here so that the other commands start without the server.
    from tjueen.cli.welcome import own_addresses, welcome
    from tjueen.web.hardened.server import Server
    from tjueen.web.settings import read_settings

    try:
        settings = read_settings(vars(args))
    except ValueError as error:
        exit_with_error(str(error))
    try:
        temp_dir = tempfile.gettempdir()
    except OSError:
        exit_with_error("serve needs a temporary folder that it can write in: set TMPDIR to one")
    stops_with_terminal = _has_terminal() and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN  # as nohup sets it

    def when_ready() -> None:
        if stops_with_terminal:  # gunicorn has just set its own handler, which reloads
            signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
        if sys.stdout and sys.stdout.isatty():
            welcome(settings.host, settings.port, own_addresses(), sys.stdout)

    Server(settings, temp_dir, when_ready).run()
    return ExitCode.ANSWERED


def _drop_unusable_variables() -> None:
    """Remove the environment variables that gunicorn would fail on, some as early as its import.

    Those are the blank ones, and WEB_CONCURRENCY, which has no say in the number of workers but must be a number.
    """
    for name, value in list(os.environ.items()):
        if not value.strip() or name == "WEB_CONCURRENCY":
            del os.environ[name]


def _has_terminal() -> bool:
    """Return whether this process belongs to a terminal, wherever its standard streams lead."""
    try:
        os.close(os.open(os.ctermid(), os.O_RDONLY))
    except OSError:
        return False
    return True
