"""Tests that `tjueen serve` suits where it is started: in a container, with empty settings, or from a terminal."""

import json
import os
import pty
import re
import select
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.rounds import table
from tests.support.server import PATIENCE, TJUEEN, children, hear_ctrl_c, serving, wait_until
from tests.support.service import ROOT
from tjueen.web.settings import PREFIX, Settings


def run_health_check(server):
    """Run the image's health check in the service's environment, and return its exit code."""
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
    return subprocess.run([sys.executable, *arguments], env=server.env, timeout=60).returncode


def test_the_variables_of_a_kubernetes_service_named_tjueen_are_passed_over():
    with socket.create_server(("127.0.0.1", 0)) as service:  # stands in for the Service's address
        host, port = service.getsockname()
        variables = {
            "TJUEEN_SERVICE_HOST": host,
            "TJUEEN_SERVICE_PORT": str(port),
            "TJUEEN_SERVICE_PORT_HTTP": str(port),
            "TJUEEN_PORT": f"tcp://{host}:{port}",
            f"TJUEEN_PORT_{port}_TCP": f"tcp://{host}:{port}",
            f"TJUEEN_PORT_{port}_TCP_PROTO": "tcp",
            f"TJUEEN_PORT_{port}_TCP_PORT": str(port),
            f"TJUEEN_PORT_{port}_TCP_ADDR": host,
            "PORT": "{port}",
        }
        with serving(variables=variables) as server:
            assert run_health_check(server) == 0
        assert select.select([service], [], [], 0)[0] == []  # nobody has connected


@pytest.mark.parametrize("blank", ["", " "])
def test_empty_variables_are_passed_over(blank):
    ours = [PREFIX + name.upper() for name in Settings.__struct_fields__]
    gunicorns = ["WEB_CONCURRENCY", "FORWARDED_ALLOW_IPS", "GUNICORN_PID", "LISTEN_FDS", "LISTEN_PID", "NOTIFY_SOCKET"]
    with serving(variables=dict.fromkeys(ours + gunicorns, blank) | {"PORT": "{port}"}) as server:
        assert run_health_check(server) == 0


def test_web_concurrency_need_not_be_a_number():
    with serving(variables={"WEB_CONCURRENCY": "auto"}) as server:
        assert run_health_check(server) == 0


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_the_service_needs_no_standard_stream(closed):
    with serving(("sh", "-c", f'exec "$0" serve {closed}', TJUEEN)) as server:
        assert server.request("POST", "/audit", {"rounds": [table("10 7", "10 9")]}).status == 200


def in_own_session(first_step=""):
    """Return a command that leaves the test's own terminal, runs a line of Python, and becomes `tjueen serve`."""
    script = f"import os, signal, sys; os.setsid()\n{first_step}\nos.execv(sys.argv[1], sys.argv[1:])"
    return (sys.executable, "-c", script, TJUEEN, "serve")


@pytest.fixture
def terminal():
    """Yield a terminal's window, which can be closed, and the line of Python that attaches a session to it."""
    window, device = pty.openpty()
    with os.fdopen(window, "rb") as closable, os.fdopen(device, "rb"):
        yield closable, f"os.dup2(os.open({os.ttyname(device)!r}, os.O_RDWR), 0)"


@pytest.mark.parametrize("output", ["", "; os.dup2(0, 1); os.dup2(0, 2)"], ids=["redirected", "to the terminal"])
def test_closing_its_terminal_stops_the_service(terminal, output):
    window, attach = terminal
    with serving(in_own_session(f"signal.signal(signal.SIGHUP, signal.SIG_DFL); {attach}{output}")) as server:
        window.close()
        assert server.process.wait(60) == 0
        with pytest.raises(ConnectionRefusedError):
            server.request("GET", "/health")


def test_under_nohup_the_service_outlives_its_terminal(terminal):
    window, attach = terminal
    with serving(in_own_session(f"signal.signal(signal.SIGHUP, signal.SIG_IGN); {attach}")) as server:
        window.close()
        assert wait_until(lambda: len(server.workers()) == 2 and server.is_up())


def test_without_a_terminal_sighup_replaces_the_workers():
    with serving(in_own_session("signal.signal(signal.SIGHUP, signal.SIG_DFL)")) as server:
        server.process.send_signal(signal.SIGHUP)
        assert wait_until(lambda: len(server.workers()) == 2 and server.is_up())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_command_can_be_stopped_as_the_first_process_of_a_container(stop):
    in_container = ["unshare", "--map-root-user", "--pid", "--fork"]
    if subprocess.run([*in_container, "true"]).returncode:
        pytest.skip("this machine allows no PID namespace")
    with subprocess.Popen([*in_container, TJUEEN, "settle"], stdin=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        process.stdin.write(b" " * 200_000)  # more than a pipe holds, so it is being read
        process.stdin.flush()
        [command] = children(process.pid)
        wait_until(lambda: "sleeping" in Path(f"/proc/{command}/status").read_text())
        os.kill(command, stop)
        assert process.wait(PATIENCE) == 128 + stop
