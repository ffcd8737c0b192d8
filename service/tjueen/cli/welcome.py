"""Prints the greeting of `tjueen serve` at a terminal: where to open the page, with a QR code for phones."""

from collections.abc import Iterable
from ipaddress import ip_address
from typing import TextIO

import ifaddr
import segno

ALL_INTERFACES = ("0.0.0.0", "::", "[::]")
LOOPBACK = ("127.0.0.1", "localhost", "::1", "[::1]")


def own_addresses() -> list[str]:
    """Return this machine's IPv4 addresses."""
    return [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]


def _reachable_by_phones(addresses: Iterable[str]) -> list[str]:
    """Return the addresses that a phone might reach. Home networks come first, and 172.*, usually Docker's, last."""
    reachable = [ip for ip in addresses if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local)]
    return sorted(reachable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def welcome(host: str, port: int, addresses: Iterable[str], out: TextIO) -> None:
    """Print where to open the page. `addresses` are the machine's own, for when `host` is every interface."""

    def url(name: str) -> str:
        return f"http://[{name.strip('[]')}]:{port}/" if ":" in name else f"http://{name}:{port}/"

    print(
        f"Open {url('localhost' if host in ALL_INTERFACES else host)} in a browser. Ctrl+C stops the service.", file=out
    )
    if host in LOOPBACK:
        print("For phones on the same network, start it with --host 0.0.0.0, or make run HOST=0.0.0.0.", file=out)
    elif urls := [url(address) for address in (_reachable_by_phones(addresses) if host in ALL_INTERFACES else [host])]:
        print(f"On a phone on the same network, scan this, or open {' or '.join(urls)}", file=out)
        segno.make_qr(urls[0]).terminal(out, compact=True)
    out.flush()
