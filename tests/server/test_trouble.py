"""Tests that the service keeps answering under real gunicorn, despite full disks, slow clients and stuck jobs."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.rounds import player, table
from tests.support.server import (
    JSON,
    TJUEEN,
    answer_on,
    children,
    code,
    head,
    megabytes,
    received,
    serving,
    wait_until,
)
from tjueen.web.hardened.log_writer import MAX_WAITING

ROUND = table("10 7", player("10 9", name="Kari"))
ROUND["dealer"]["name"] = "Ola"
LONG_REQUEST = json.dumps({"rounds": [ROUND] * 50}).encode()
LARGEST_BODY = 2 * 1024 * 1024


def serve_in_shell(script):
    """Return a command that runs `tjueen serve` in a shell, with `script` in front of it."""
    return ("sh", "-c", f'{script} "$0" serve', TJUEEN)


def lost_lines(server):
    return float(re.search(rb"^tjueen_log_lines_lost_total (\S+)", server.request("GET", "/metrics").body, re.M)[1])


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_a_log_that_cannot_be_written_loses_lines_and_counts_them(redirection):
    with serving(serve_in_shell(f"exec {redirection}")) as server:
        assert server.request("POST", "/settle", ROUND).status == 200
        assert wait_until(lambda: lost_lines(server) >= 5)


def test_a_log_that_nobody_reads_stops_neither_worker_nor_master():
    with serving(stderr=subprocess.PIPE) as server, server.socket() as sock:
        request = b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n"
        for _ in range(MAX_WAITING // 100 + 10):
            sock.sendall(request * 100)
            answers = b""
            while answers.count(b'{"status":"ok"}') < 100:
                answers += sock.recv(1 << 16)
        assert lost_lines(server) > 0
        os.kill(children(server.process.pid)[0], signal.SIGKILL)
        assert wait_until(server.is_up)
        server.process.terminate()
        assert server.process.wait(60) == 0


def test_metrics_and_new_workers_outlive_the_temporary_folder(tmp_path):
    with serving(serve_in_shell(f"TMPDIR={tmp_path} exec")) as server:
        server.request("POST", "/settle", ROUND)
        assert not any(tmp_path.iterdir())  # so nothing there can fill a disk either
        shutil.rmtree(tmp_path)
        os.kill(children(server.process.pid)[0], signal.SIGKILL)
        wait_until(server.is_up)
        assert b'tjueen_requests_total{route="/settle",status="200"} 1.0' in server.request("GET", "/metrics").body


def test_serve_explains_in_one_line_that_it_needs_a_temporary_folder():
    ended = subprocess.run(serve_in_shell("ulimit -f 0; exec"), capture_output=True, text=True, timeout=60)
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert "set TMPDIR" in ended.stderr


def test_stalled_uploads_are_bounded_and_small_requests_get_through():
    with serving(body_seconds=600) as server, ExitStack() as cleanup:
        socks = [cleanup.enter_context(server.socket()) for _ in range(150)]
        for sock in socks:
            sock.sendall(head("/settle", LARGEST_BODY) + b" " * (LARGEST_BODY - 1))
        refused = answer_on(socks[-1])
        assert (*code(refused), refused.headers["Retry-After"]) == (503, "busy", "1")
        assert server.request("POST", "/settle", json.dumps(ROUND).ljust(9000)).status == 200
        assert megabytes(children(server.process.pid)[0], "VmHWM") < 150
        cleanup.close()
        assert wait_until(
            lambda: server.request("POST", "/settle", json.dumps(ROUND).ljust(LARGEST_BODY)).status == 200
        )


def test_endless_headers_are_refused():
    with serving() as server, server.socket() as sock:
        sock.sendall((b"GET /health HTTP/1.1\r\n" + b"Cookie: %s\r\n" % (b"x" * 8000) * 4)[: 24 * 1024])
        assert code(answer_on(sock)) == (431, "invalid_http")


def open_stalled_readers(server, cleanup, count):
    """Return sockets that ask for more copies of the spec than the kernel's buffers hold, and never read them."""
    socks = [cleanup.enter_context(server.socket(receive_buffer=4096)) for _ in range(count)]
    for sock in socks:
        sock.sendall(b"GET /openapi.yaml HTTP/1.1\r\nHost: x\r\n\r\n" * 60)
    return socks


def is_connected(sock):
    """Return whether the service's end of the connection is still established."""
    service_end = f"0100007F:{sock.getpeername()[1]:04X} 0100007F:{sock.getsockname()[1]:04X} 01"
    return service_end in Path("/proc/net/tcp").read_text()


def test_a_client_that_stops_reading_is_dropped():
    with serving(body_seconds=1, idle_seconds=600) as server, ExitStack() as cleanup:
        [sock] = open_stalled_readers(server, cleanup, 1)
        assert is_connected(sock)
        assert wait_until(lambda: not is_connected(sock))


def test_unread_answers_are_bounded_and_small_ones_get_through():
    with serving(body_seconds=600) as server, ExitStack() as cleanup:
        open_stalled_readers(server, cleanup, 180)
        wait_until(lambda: any(event.get("status") == 503 for event in server.events()))
        assert server.request("POST", "/settle", ROUND).status == 200
        assert megabytes(children(server.process.pid)[0], "VmHWM") < 150
        cleanup.close()
        assert wait_until(lambda: server.request("GET", "/openapi.yaml").status == 200)


def pause_background_process(server, path, body):
    """Start a background process by sending this request, then pause it and return its id."""
    assert server.request("POST", path, body).status == 200
    [child] = children(children(server.process.pid)[0])
    os.kill(child, signal.SIGSTOP)
    return child


def test_long_jobs_queue_in_the_background_and_the_excess_is_refused():
    paths = ["/tally", "/audit", "/settle/batch"] * 4
    with serving(job_seconds=600) as server, ExitStack() as cleanup, ThreadPoolExecutor(len(paths)) as pool:
        child = pause_background_process(server, "/tally", LONG_REQUEST)
        connections = [cleanup.enter_context(closing(server.connection())) for _ in paths]
        for connection, path in zip(connections, paths, strict=True):
            connection.request("POST", path, LONG_REQUEST, JSON)
        answers = [pool.submit(lambda one: received(one.getresponse()), one) for one in connections]
        wait_until(lambda: sum(answer.done() for answer in answers) == 4)
        assert server.request("POST", "/settle", ROUND).status == 200
        assert server.request("POST", "/tally", {"rounds": [ROUND]}).status == 200
        os.kill(child, signal.SIGCONT)
        outcomes = [(answer.result().status, answer.result().headers["Retry-After"]) for answer in answers]
    assert sorted(outcomes) == [(200, None)] * 8 + [(503, "1")] * 4


@pytest.mark.parametrize(("path", "body"), [("/advise", table("6", "6 5")), ("/audit", {"rounds": [ROUND]})])
def test_odds_and_the_shortest_audit_have_a_deadline_and_their_process_is_replaced(path, body):
    with serving(job_seconds=3) as server:
        wait_until(lambda: server.request("POST", path, body).status == 200)
        child = pause_background_process(server, path, body)
        assert code(server.request("POST", path, body)) == (503, "busy")
        assert not Path(f"/proc/{child}").exists()
        assert wait_until(lambda: server.request("POST", path, body).status == 200)


def count_given_up(server):
    return sum(event["event"].startswith("a long job was given up") for event in server.events())


@pytest.mark.parametrize(("path", "body"), [("/advise", table("6", "6 5")), ("/audit", {"rounds": [ROUND]})])
def test_running_and_waiting_jobs_stop_when_their_callers_hang_up(path, body):
    sent = json.dumps(body).encode()
    with serving(job_seconds=600) as server:
        child = pause_background_process(server, path, body)
        for _ in range(8):
            with server.socket() as sock:
                sock.sendall(head(path, len(sent)) + sent)
        wait_until(lambda: count_given_up(server) == 8)
        assert not Path(f"/proc/{child}").exists()
        assert server.request("POST", path, body).status == 200
        assert "error" not in {event["level"] for event in server.events()}


def test_a_hang_up_spares_the_jobs_of_those_who_stay():
    sent = head("/tally", len(LONG_REQUEST)) + LONG_REQUEST
    with serving(job_seconds=600, body_seconds=1) as server, server.socket() as silent, server.socket() as eager:
        child = pause_background_process(server, "/tally", LONG_REQUEST)
        for sock in (silent, eager):
            sock.sendall(sent)
            assert server.is_up()  # so the worker has read it
        eager.sendall(b"GET /health HTTP/1.1\r\n")  # the start of its next request
        with server.socket() as gone:
            gone.sendall(sent)
        wait_until(lambda: count_given_up(server) == 1)
        os.kill(child, signal.SIGCONT)
        assert (answer_on(silent).status, answer_on(eager).status) == (200, 200)


def has_ended(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def test_a_job_stops_when_its_worker_dies(tmp_path):
    # No request is sure to last, so this stand-in for a worker starts a job that outlasts the test's patience.
    pid_file = tmp_path / "pid"
    pid_file.touch()
    job = (
        f"import os, pathlib, time; pathlib.Path({str(pid_file)!r}).write_text(str(os.getpid()))\n"
        "while time.process_time() < 90: pass"
    )
    worker = (
        "import sys; from gevent import lock, socket\n"
        "from tjueen.web.hardened.background_process import BackgroundProcess\n"
        "caller, other_end = socket.socketpair()\n"
        "BackgroundProcess(600).run(caller, lock.Semaphore(), exec, sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", worker, job]) as process:
        try:
            child = int(wait_until(pid_file.read_text))
        finally:
            process.kill()
    assert wait_until(lambda: has_ended(child))


def test_sigterm_does_not_wait_for_idle_connections():
    with serving(idle_seconds=600, shutdown_seconds=600) as server, closing(server.connection()) as kept:
        kept.request("GET", "/health")
        received(kept.getresponse())
        with server.socket():
            assert server.is_up()
            server.process.terminate()
            assert server.process.wait(60) == 0


def test_connections_stay_within_the_file_limit():
    with serving(serve_in_shell("ulimit -n 100; exec"), idle_seconds=600) as server, ExitStack() as cleanup:
        first, *_ = (cleanup.enter_context(server.socket()) for _ in range(150))
        for _ in range(200):  # the worker takes connections meanwhile
            first.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: x\r\n\r\n")
            assert answer_on(first).status == 200
        cleanup.close()
        assert server.is_up()
        assert {event["level"] for event in server.events()} == {"info"}
