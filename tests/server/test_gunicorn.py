"""Tests the service under real gunicorn: HTTP, logs, metrics and signals."""

import gzip
import json
import os
import re
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from tests.support.rounds import player, table
from tests.support.server import JSON, answer_on, code, head, received, serving, wait_until

ROUND = table("10 7", player("10 9", name="Kari"))
BODY = json.dumps(ROUND).encode()
HEAD = head("/settle", len(BODY))


@pytest.fixture(scope="module")
def server():
    with serving(body_seconds=1, idle_seconds=1) as running:
        yield running


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_large_body_is_refused_chunked_or_not(server, chunked, connection):
    body = BODY.ljust(6 << 20)
    response = server.request("POST", "/settle", iter([body]) if chunked else body, JSON | {"Connection": connection})
    assert code(response) == (413, "body_too_large")


def test_a_chunked_body_within_the_limit_is_read(server):
    assert server.request("POST", "/settle", iter([BODY[:9], BODY[9:]])).json["players"][0]["net"] == 10


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b'{"name": "Kari"}\r\n\r\n', 400),
        (b"GET /" + b"x" * 5000 + b" HTTP/1.1\r\n\r\n", 414),
        (
            HEAD.partition(b"Content-Length")[0] + b"Transfer-Encoding: chunked\r\n\r\nKari\r\n",
            400,
        ),
        (b"POST /settle HTTP/1.1\r\nHost: x\r\nExpect: Kari\r\n\r\n", 417),
        (b"POST /settle HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: Kari\r\n\r\n", 501),
    ],
    ids=["no request line", "a long path", "a bad chunk", "an odd Expect", "an odd Transfer-Encoding"],
)
def test_broken_http_is_refused_with_problem_json(server, sent, status):
    with server.socket() as sock:
        sock.sendall(sent)
        answer = answer_on(sock)
    assert (*code(answer), answer.json["type"]) == (status, "invalid_http", "urn:tjueen:problem:malformed")
    assert answer.headers["Date"].endswith(" GMT")
    wait_until(lambda: answer.headers["X-Request-Id"] in server.log.read_text())
    assert "Kari" not in server.log.read_text()


@pytest.mark.parametrize(
    ("path", "header", "status"),
    [("/health", "Expect: x", 417), ("/" + "x" * 5000, "A: b", 414), ("/nothing", "Connection: close", 404)],
    ids=["417", "414", "404"],
)
def test_an_error_for_a_head_has_no_body(server, path, header, status):
    with server.socket() as sock, sock.makefile("rb") as answer:
        sock.sendall(f"HEAD {path} HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
        headers, _, body = answer.read().partition(b"\r\n\r\n")
    assert (int(headers.split()[1]), body) == (status, b"")


def test_one_header_may_take_all_of_the_24_kib(server):
    with server.socket() as sock:
        sock.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\nCookie: ".ljust(24 * 1024 - 4, b"x") + b"\r\n\r\n")
        assert answer_on(sock).status == 200


@pytest.mark.parametrize(("count", "status"), [(100, 200), (101, 431)])
def test_a_request_may_have_100_headers(server, count, status):
    with server.socket() as sock:
        sock.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\n" + b"A: b\r\n" * (count - 1) + b"\r\n")
        assert answer_on(sock).status == status


def test_headers_after_a_chunked_body_are_limited_too():
    chunked = HEAD.partition(b"Content-Length")[0] + b"Transfer-Encoding: chunked\r\n\r\n"
    with serving(body_seconds=600) as server, server.socket() as sock:
        sock.sendall(chunked + b"2\r\n{}\r\n0\r\n" + b"A: ".ljust(24 * 1024 + 1, b"x"))
        assert code(answer_on(sock)) == (400, "invalid_http")


def test_a_stalled_body_is_dropped(server):
    with server.socket() as sock:
        sock.sendall(HEAD + BODY[:10])
        answer = answer_on(sock)
        assert (*code(answer), answer.headers["Connection"]) == (408, "request_timeout", "close")
        assert sock.recv(1) == b""


def test_a_body_shorter_than_its_length_is_refused(server):
    with server.socket() as sock:
        sock.sendall(head("/settle", len(BODY) + 1) + BODY)
        sock.shutdown(socket.SHUT_WR)
        assert code(answer_on(sock)) == (400, "invalid_http")


def test_a_compressed_body_is_named_and_the_connection_goes_on(server):
    with closing(server.connection()) as connection:
        connection.request("POST", "/settle", gzip.compress(BODY), JSON | {"Content-Encoding": "GZIP"})
        answer = received(connection.getresponse())
        assert (*code(answer), answer.headers["Accept-Encoding"]) == (415, "unsupported_encoding", "identity")
        assert "gzip" in answer.json["detail"]
        assert answer.json["title"] == "The request is not sent as plain JSON"
        connection.request("POST", "/settle", BODY, JSON | {"Content-Encoding": "utf-8"})
        assert received(connection.getresponse()).status == 200


@pytest.mark.parametrize(("bet", "status"), [(10, 200), (-1, 400)])
def test_a_background_process_gives_the_same_answer_as_the_worker(server, bet, status):
    body = json.dumps(table("10 7", player("10 9", bet=bet)))
    norwegian = JSON | {"Accept-Language": "nb"}
    inline, background = (server.request("POST", "/dispute", sent, norwegian) for sent in (body, body.ljust(50_000)))
    assert (inline.status, inline.body) == (background.status, background.body)
    assert inline.status == status


def test_stalled_headers_are_dropped(server):
    with server.socket() as sock:
        sock.sendall(HEAD[:30])
        assert sock.recv(1) == b""


def test_logs_are_json_with_the_request_id_and_no_names(server):
    request_id = server.request("POST", "/settle?name=Kari", ROUND).headers["X-Request-Id"]
    last = server.request("GET", "/Kari").headers["X-Request-Id"]
    wait_until(lambda: last in server.log.read_text())
    [event] = [event for event in server.events() if event.get("request_id") == request_id]
    assert (event["method"], event["route"], event["status"]) == ("POST", "/settle", 200)
    assert "Kari" not in server.log.read_text()


def test_idle_and_stalled_connections_hold_up_nobody():
    with serving(idle_seconds=600, body_seconds=600) as server, ExitStack() as cleanup:
        socks = [cleanup.enter_context(server.socket()) for _ in range(150)]
        for sock, sent in zip(socks, [b"", HEAD[:30], HEAD + BODY[:10]] * 50, strict=True):
            sock.sendall(sent)
        assert server.request("POST", "/settle", ROUND).status == 200
        socks[2].sendall(BODY[10:])  # it was still being waited for
        assert answer_on(socks[2]).status == 200


def test_metrics_add_up_across_workers_and_outlive_a_killed_one():
    def settled():
        text = server.request("GET", "/metrics").body.decode()
        assert set(re.findall('route="([^"]*)"', text)) <= {"/health", "/metrics", "/settle", "other"}
        return float(re.search(r'tjueen_requests_total\{route="/settle",status="200"\} (\S+)', text)[1])

    with serving(workers=2) as server:
        for number in range(20):
            server.request("POST", "/settle", ROUND)
            server.request("GET", f"/nothing/{number}")
        assert settled() == 20
        wait_until(lambda: len(server.workers()) == 2)
        for worker in server.workers():
            os.kill(worker, signal.SIGKILL)
        wait_until(lambda: len(server.workers()) == 4 and server.is_up())
        server.request("POST", "/settle", ROUND)
        assert settled() == 21


def test_sigterm_finishes_the_request_in_flight():
    def refuses_connections():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", server.port)) != 0

    with serving(shutdown_seconds=60, body_seconds=60) as server:
        with server.socket() as sock:
            sock.sendall(HEAD + BODY[:10])
            assert server.is_up()  # so the worker has taken the earlier connection too
            server.process.terminate()
            wait_until(refuses_connections)
            sock.sendall(BODY[10:])
            assert answer_on(sock).json["players"][0]["net"] == 10
        assert server.process.wait(60) == 0


def test_sigterm_waits_no_longer_than_the_shutdown_time():
    with serving(shutdown_seconds=1, body_seconds=600) as server, server.socket() as sock:
        sock.sendall(HEAD + BODY[:10])
        assert server.is_up()
        server.process.terminate()
        assert server.process.wait(60) == 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_log_is_json_to_its_last_line(stop):
    with serving() as server:
        assert server.request("POST", "/advise", table("6", "6 5")).status == 200
        for pid in (*server.workers(), server.process.pid):  # as a terminal or a service manager does
            os.kill(pid, stop)
        assert server.process.wait(60) == 0
        assert {event["level"] for event in server.events()} == {"info"}


def test_excess_analyses_get_503_while_the_referee_goes_on(server):
    requests = [{"rules": {"blackjack_pays": f"{won}:1"}} for won in range(1, 9)]
    with ExitStack() as cleanup, ThreadPoolExecutor(len(requests)) as pool:
        connections = [cleanup.enter_context(closing(server.connection())) for _ in requests]
        for connection, body in zip(connections, requests, strict=True):
            connection.request("POST", "/analyze", json.dumps(body), JSON)
        assert server.request("POST", "/settle", ROUND).status == 200
        responses = list(pool.map(lambda connection: received(connection.getresponse()), connections))
    busy = [response for response in responses if response.status != 200]
    assert 0 < len(busy) < len(requests)
    assert {(*code(response), response.headers["Retry-After"]) for response in busy} == {(503, "busy", "1")}
    assert server.request("POST", "/advise", table("6", "6 5")).json["best"] == "double"
