import json
import logging
import re
from decimal import localcontext
from urllib.parse import urljoin

import pytest

from tests.support.rounds import table
from tests.support.service import ROOT, SPEC, Service
from tjueen.web.hardened.logs import JsonLines
from tjueen.web.settings import PREFIX, Settings, read_settings


@pytest.mark.parametrize(
    ("method", "path", "status", "code"),
    [
        ("GET", "/nothing", 404, "not_found"),
        ("GET", "/docs/x.js", 404, "not_found"),
        ("GET", "/settle", 405, "method_not_allowed"),
    ],
)
def test_http_errors_are_problems(api, method, path, status, code):
    response = api.client.open(path, method=method)
    assert (response.status_code, response.content_type) == (status, "application/problem+json")
    assert response.json["errors"][0]["code"] == code
    assert ("POST" in response.allow) == (status == 405)


def test_a_failure_is_a_problem_and_its_log_quotes_nothing(api, monkeypatch, caplog):
    def fail(round):
        raise ValueError(round.dealer.name)

    monkeypatch.setattr("tjueen.api.settle_round", fail)
    with caplog.at_level(logging.ERROR):
        assert api.faults("/settle", table("9", "A K") | {"dealer": {"name": "Kari", "cards": ["9"]}}, 500) == [
            ("internal_error", "")
        ]
    line = JsonLines().format(caplog.records[0])
    assert (json.loads(line)["exception"], "request_id" in line, "Kari" in line) == ("ValueError", True, False)


def test_the_decimal_settings_of_an_application_around_it_do_not_reach_the_money(api):
    round = table("9", "A K")
    round["players"][0]["bet"] = 12345
    with localcontext(prec=3):
        assert api.client.post("/settle", json=round).json["players"][0]["net"] == 18517.5


def test_the_spec_is_served_in_both_forms(api):
    assert api.client.get("/openapi.yaml").data == (ROOT / "openapi.yaml").read_bytes()
    assert api.client.get("/openapi.json").json == SPEC


@pytest.mark.parametrize("path", ["/docs", "/docs/", "/"])
def test_a_page_loads_only_from_the_service(api, path):
    addresses = re.findall(r'(?:src|href)="([^"]+)"', api.client.get(path).text)
    assert len(addresses) >= 3
    for address in addresses:
        host, _, in_service = urljoin(f"http://host/prefix{path}", address).partition("/prefix")
        with api.client.get(in_service) as response:
            assert (host, response.status_code) == ("http://host", 200)


@pytest.mark.parametrize(("sent", "kept"), [("abc-123", True), ("two words", False), ("x" * 129, False)])
def test_a_plain_request_id_is_kept(api, sent, kept):
    assert (api.client.get("/health", headers={"X-Request-Id": sent}).headers["X-Request-Id"] == sent) == kept


@pytest.mark.parametrize(
    ("setting", "allowed"),
    [
        ("", None),
        ("*", "*"),
        ("https://b.example, https://A.example/", "https://a.example"),
        ("https://b.example", None),
    ],
)
def test_cors_follows_its_setting(monkeypatch, setting, allowed):
    monkeypatch.setenv("TJUEEN_CORS_ORIGINS", setting)
    client, origin = Service().client, {"Origin": "https://a.example"}
    preflight, refusal = client.options("/settle", headers=origin), client.post("/settle", headers=origin)
    assert preflight.access_control_allow_origin == refusal.access_control_allow_origin == allowed
    assert ("Content-Type" in preflight.headers.get("Access-Control-Allow-Headers", "")) == bool(allowed)


def test_a_flag_beats_the_environment_and_nonsense_is_named(monkeypatch):
    monkeypatch.setenv("TJUEEN_PORT", "9000")
    assert (read_settings().port, read_settings({"port": "9001"}).port) == (9000, 9001)
    monkeypatch.setenv("TJUEEN_WORKERS", "many")
    with pytest.raises(ValueError, match="TJUEEN_WORKERS cannot be 'many'"):
        read_settings()


def test_port_comes_after_tjueen_port_and_the_flag(monkeypatch):
    monkeypatch.setenv("PORT", "1")
    monkeypatch.delenv("TJUEEN_PORT", raising=False)
    assert read_settings().port == 1
    monkeypatch.setenv("TJUEEN_PORT", "2")
    assert [read_settings({"port": flag}).port for flag in (None, "", " ", "3")] == [2, 2, 2, 3]


@pytest.mark.parametrize("port", ["", " ", "tcp://10.0.0.11:80", "udp://10.0.0.11:80", "sctp://[fd00::11]:80"])
def test_empty_settings_and_the_address_of_a_kubernetes_service_leave_the_defaults(monkeypatch, port):
    for name in Settings.__struct_fields__:
        monkeypatch.setenv(PREFIX + name.upper(), port if name == "port" else "")
    monkeypatch.setenv("PORT", "")
    assert read_settings() == Settings()


@pytest.mark.parametrize(
    ("method", "path", "route", "status"),
    [
        ("POST", "/evaluate/", "/evaluate", 200),
        ("POST", "//evaluate", "/evaluate", 200),
        ("GET", "/evaluate/", "/evaluate", 405),
        ("GET", "/health/", "/health", 200),
        ("GET", "/docs/", "/docs", 200),
        ("GET", "/", "/", 200),
        ("POST", "/evaluate/x", "other", 404),
    ],
)
def test_a_request_is_counted_under_the_route_that_answered_it(method, path, route, status):
    client = Service().client
    client.open(method=method, json={}, environ_overrides={"PATH_INFO": path})
    assert f'tjueen_requests_total{{route="{route}",status="{status}"}} 1.0' in client.get("/metrics").text
