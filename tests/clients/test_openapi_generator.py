"""The TypeScript, Go and Java clients that OpenAPI Generator makes, by the commands in docs/integrating.md."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import openapi_generator_cli
import pytest

from tests.support.rounds import table
from tests.support.service import ROOT, SPEC

HERE = Path(__file__).parent
GENERATOR = str(Path(sys.executable).with_name("openapi-generator-cli"))
COMMANDS = re.findall(r"^openapi-generator-cli (.+)$", (ROOT / "docs/integrating.md").read_text(encoding="utf-8"), re.M)
# The numbers that are no money. Every other must be wide enough for it.
CHANCES = {"ev", "cost", "insurance_ev", "even_money_gain", "house_edge_percent", "even_money_gain_percent", "dealer"}


def models(folder, arguments, pattern):
    (folder / "openapi.yaml").symlink_to(ROOT / "openapi.yaml")
    only_models = ["--global-property", "models,modelDocs=false,modelTests=false"]
    subprocess.run([GENERATOR, *arguments, *only_models], cwd=folder, check=True, capture_output=True)
    return {file.stem: file.read_text(encoding="utf-8") for file in folder.rglob(pattern)}


def documented(language):
    [command] = [command for command in COMMANDS if f"-g {language} " in command]
    return shlex.split(command)


def java_fields(source):
    """By JSON name, the type and what it starts as."""
    found = re.findall(r'SERIALIZED_NAME_\w+ = "(\w+)";.*?private ([^=;]+) \w+(?: = ([^;]+))?;', source, re.S)
    return {name: (kind, start) for name, kind, start in found}


def test_go_holds_no_amount_in_32_bits(tmp_path):
    go = models(tmp_path, documented("go"), "*.go")
    fields = [field for source in go.values() for field in re.findall(r'^\t\w+ (\S+) `json:"(\w+)', source, re.M)]
    assert {("float64", "bet"), ("[]float64", "nets"), ("NullableFloat64", "max_bet")} <= set(fields)
    assert {name for kind, name in fields if "float32" in kind.lower()} <= CHANCES


@pytest.mark.parametrize(
    ("arguments", "amount"),
    [(documented("java"), "BigDecimal"), (["generate", "-i", "openapi.yaml", "-g", "java"], "Double")],
)
def test_java_has_wide_amounts_and_sends_nothing_unasked(tmp_path, arguments, amount):
    sources = models(tmp_path, arguments, "*.java")
    java = {name: java_fields(source) for name, source in sources.items()}
    assert java["Settlement"]["rules"][0] == java["SettleRequest"]["rules"][0] == "Rules"
    refuses_new_fields = {name for name, source in sources.items() if "is not defined in the" in source}
    assert refuses_new_fields & {"Rules", "Settlement", "SettleRequest"} == {"SettleRequest"}
    assert (java["BettingPlayer"]["bet"][0], java["SettledPlayer"]["net"][0]) == (amount, amount)
    assert not [kind for fields in java.values() for kind, _ in fields.values() if "Float" in kind]
    schemas = SPEC["components"]["schemas"]
    requests = {name: one for name, one in schemas.items() if one.get("additionalProperties") is False and name in java}
    requests["Rules"] = schemas["Rules"]
    assert "dealer_wins_ties" in java["Rules"]
    for name, schema in requests.items():
        set_already = {field for field, (_, start) in java[name].items() if start}
        assert set_already <= set(schema.get("required", ())), name


def run(folder, *command):
    return subprocess.check_output(command, cwd=folder, text=True)


def build_typescript(folder, request):
    run(folder, GENERATOR, *documented("typescript-fetch"))
    tsc = request.getfixturevalue("node_modules") / ".bin/tsc"
    run(folder, tsc, "--strict", "--target", "es2022", "--module", "commonjs", shutil.copy(HERE / "echo.ts", folder))
    return ["node", folder / "echo.js"]


def build_go(folder, _request):
    run(folder, GENERATOR, *documented("go"))
    (folder / "go/echo").mkdir()
    shutil.copy(HERE / "echo.go", folder / "go/echo")
    run(folder / "go", "go", "build", "-buildvcs=false", "-o", folder / "echo", "./echo")
    return [folder / "echo"]


def build_java(folder, _request):
    # Debian lacks libraries that the default client needs. This one needs only Jackson, which the generator's jar has.
    options = "library=native,openApiNullable=false,useJakartaEe=true"
    run(folder, GENERATOR, *documented("java"), "--additional-properties", options)
    jars = [*Path(openapi_generator_cli.__file__).parent.glob("*.jar"), "/usr/share/java/jakarta-annotation-api.jar"]
    classes = os.pathsep.join(map(str, [folder, *jars]))
    sources = (folder / "java/src/main").rglob("*.java")
    run(folder, "javac", "-proc:none", "-encoding", "utf-8", "-cp", classes, "-d", folder, HERE / "Echo.java", *sources)
    return ["java", "-cp", classes, "Echo"]


@pytest.fixture(scope="module", params=[build_typescript, build_go, build_java], ids=["typescript", "go", "java"])
def echo(request, tmp_path_factory):
    """The command of a compiled program that settles 6♠ 7♠ 8♠ on 10 in Spanish 21, and again by the echoed rules."""
    folder = tmp_path_factory.mktemp("client")
    shutil.copy(ROOT / "openapi.yaml", folder)
    return request.param(folder, request)


def test_the_echoed_rules_can_be_sent_back(echo, url):
    assert [float(net) for net in run(ROOT, *echo, url).split()] == [30, 30]  # 6-7-8 of spades pays 3:1


def test_a_client_reads_the_rules_of_a_later_release_and_sends_back_new_values(echo, api):
    answer = api.client.post("/settle", json=table("K 8", "6S 7S 8S", preset="spanish_21")).json
    answer["rules"] |= {"pack": "new", "decks": 9, "bonuses": {"new_21": "2:1"}, "pay_tables": {"buster": {}}}
    answer["rules"] |= {"new_rule": True}
    received = []

    class LaterRelease(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    with HTTPServer(("127.0.0.1", 0), LaterRelease) as server:
        Thread(target=server.serve_forever).start()
        try:
            run(ROOT, *echo, f"http://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()
    first, second = (request["rules"] for request in received)
    assert first == {"preset": "spanish_21"}
    assert {name: second.get(name) for name in answer["rules"]} | {"new_rule": True} == answer["rules"]
