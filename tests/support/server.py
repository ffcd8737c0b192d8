"""A real server on a free loopback port."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path

from tests.support import mounted

TJUEEN = str(Path(sys.executable).with_name("tjueen"))
JSON = {"Content-Type": "application/json"}
PATIENCE = 60  # seconds; only there so that a broken test ends


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, process, port, log, env, prefix):
        self.process, self.port, self.log, self.env, self.prefix = process, port, log, env, prefix
        self.url = f"http://127.0.0.1:{port}{prefix}"

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def socket(self, receive_buffer=None):
        sock = socket.socket()
        if receive_buffer:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        sock.settimeout(PATIENCE)
        sock.connect(("127.0.0.1", self.port))
        return sock

    def request(self, method, path, body=None, headers=JSON):
        with closing(self.connection()) as connection:
            sent = json.dumps(body) if isinstance(body, dict) else body
            connection.request(method, self.prefix + path, sent, headers)
            return received(connection.getresponse())

    def is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.request("GET", "/health").status == 200
        except ConnectionError:
            return False

    def events(self):
        return [json.loads(line) for line in self.log.read_text().split("\n")[:-1]]

    def workers(self):
        """All that there have been. The log is written a moment after the fact."""
        return wait_until(lambda: [one["pid"] for one in self.events() if one["event"].startswith("Booting worker")])


def received(response):
    response.body = response.read()
    if "json" in response.headers.get("Content-Type", ""):
        response.json = json.loads(response.body, parse_float=Decimal)
    return response


def code(response):
    assert response.headers["Content-Type"] == "application/problem+json"
    return response.status, response.json["errors"][0]["code"]


def head(path, length):
    lines = [f"POST {path} HTTP/1.1", "Host: x", "Content-Type: application/json", f"Content-Length: {length}"]
    return "\r\n".join([*lines, "", ""]).encode()


def answer_on(sock):
    response = http.client.HTTPResponse(sock)
    response.begin()
    return received(response)


def hear_ctrl_c():
    """Undo what a shell does to a job in the background, which hands an ignored SIGINT on to its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@contextmanager
def serving(command=(TJUEEN, "serve"), stderr=None, variables=None, prefix="", **settings):
    """Yield a running service. `variables` go into its environment last. "{port}", there or in `command`, is set."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("TJUEEN_")}
    settings = {"port": port, "workers": 1, "shutdown_seconds": 5, **settings}
    env = inherited | {f"TJUEEN_{name.upper()}": str(value) for name, value in settings.items()}
    env |= {name: value.format(port=port) for name, value in (variables or {}).items()}
    command = [str(part).replace("{port}", str(port)) for part in command]
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with (
            log.open("wb") as file,
            subprocess.Popen(command, env=env, stderr=stderr or file, cwd=folder, preexec_fn=hear_ctrl_c) as process,
        ):
            try:
                server = Server(process, port, log, env, prefix)
                wait_until(server.is_up)
                yield server
            finally:
                process.send_signal(signal.SIGINT)  # which does not wait for the next heartbeat


def serving_mounted():
    return serving((sys.executable, "-P", mounted.__file__), prefix=mounted.PREFIX)


def megabytes(pid, field="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def children(pid):
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]
