"""`tjueen serve`: starts the server to suit its environment and, at a terminal, says where to open the page."""

import argparse
import os
import signal
import sys
import tempfile
from collections.abc import Iterable
from ipaddress import ip_address
from typing import TextIO

import ifaddr
import segno

from tjueen.cli.output import ExitCode, add_example, exit_with_error

ALL_INTERFACES = ("0.0.0.0", "::", "[::]")
LOOPBACK = ("127.0.0.1", "localhost", "::1", "[::1]")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_example(parser, "tjueen serve --host 0.0.0.0 --port 8080")
    parser.add_argument("--host", help="the address to listen on (default: TJUEEN_HOST, or 127.0.0.1)")
    parser.add_argument("--port", help="the port (default: TJUEEN_PORT, PORT, or 8000)")
    parser.add_argument("--workers", help="how many worker processes (default: TJUEEN_WORKERS, or 2)")


def run(args: argparse.Namespace) -> int:
    """Serve until a signal stops it, and return the exit code."""
    if sys.platform == "win32":
        exit_with_error("serve needs Linux or macOS, as gunicorn does: on Windows, use WSL or the Docker image")
    _drop_unusable_variables()
    # Imported only now, since gunicorn reads the environment as it loads, and does not load on Windows.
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


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses."""
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def _reachable_by_phones(addresses: Iterable[str]) -> list[str]:
    """Return the addresses that a phone might reach. Home networks come first, and 172.*, usually Docker's, last."""
    reachable = [ip for ip in addresses if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return sorted(reachable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def welcome(host: str, port: int, addresses: Iterable[str], out: TextIO) -> None:
    """Print where to open the page. `addresses` are the machine's own, for when `host` is every interface."""
    here = host
    for_phones = [host]
    if host in ALL_INTERFACES:
        here = "localhost"
        for_phones = _reachable_by_phones(addresses)
    print(f"Open {_url(here, port)} in a browser. Ctrl+C stops the service.", file=out)
    if host in LOOPBACK:
        print("For phones on the same network, start it with --host 0.0.0.0, or make run HOST=0.0.0.0.", file=out)
    elif for_phones:
        urls = [_url(address, port) for address in for_phones]
        print(f"On a phone on the same network, scan this, or open {' or '.join(urls)}", file=out)
        segno.make_qr(urls[0]).terminal(out, compact=True)
    out.flush()


def _url(host: str, port: int) -> str:
    if ":" in host:
        host = f"[{host.strip('[]')}]"
    return f"http://{host}:{port}/"
