"""The clients that OpenAPI Generator makes with its default options."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openapi_generator_cli

from tests.support.service import ROOT, SPEC

HERE = Path(__file__).parent
GENERATOR = str(Path(sys.executable).with_name("openapi-generator-cli"))
# The numbers that are no money. Every other must be wide enough for it.
CHANCES = {"ev", "cost", "insurance_ev", "even_money_gain", "house_edge_percent", "even_money_gain_percent", "dealer"}
SPADES_678_TWICE = [30, 30]  # on 10 in Spanish 21, by the preset and then by the echoed rules


def run(folder, *command):
    return subprocess.check_output(command, cwd=folder, text=True)


def generate(folder, language, *options):
    run(folder, GENERATOR, "generate", "-i", ROOT / "openapi.yaml", "-g", language, "-o", "client", *options)
    return folder / "client"


def amounts(folder, *command):
    return [float(amount) for amount in run(folder, *command).split()]


def java_fields(source):
    """By JSON name, the type and what it starts as."""
    found = re.findall(r'SERIALIZED_NAME_\w+ = "(\w+)";.*?private ([^=;]+) \w+(?: = ([^;]+))?;', source, re.S)
    return {name: (kind, start) for name, kind, start in found}


def test_python_on_every_route(tmp_path, url):
    client = generate(tmp_path, "python")
    program = Path(shutil.copy(HERE / "every_route.py", client))
    operations = [operation["operationId"] for item in SPEC["paths"].values() for operation in item.values()]
    assert [name for name in operations if f".{name}(" not in program.read_text(encoding="utf-8")] == []
    assert run(client, sys.executable, program, url).splitlines() == [
        "stand",
        "9 7.5 -7.5",  # a blackjack at 6:5, a 20 and a 16, against 18
        "settle",
        "clean",
        "1",  # standing on 16 against a 9
        "1 two",
        "-9",
        "0",
        "3:1",
        "spanish",
        "ok True",
        "dealer_overdrew",
    ]


def test_typescript(tmp_path, url, node_modules):
    generate(tmp_path, "typescript-fetch")
    program = shutil.copy(HERE / "echo.ts", tmp_path)
    run(tmp_path, node_modules / ".bin/tsc", "--strict", "--target", "es2022", "--module", "commonjs", program)
    assert amounts(tmp_path, "node", "echo.js", url) == [*SPADES_678_TWICE, 15, 10, -10]


def test_go(tmp_path, url):
    client = generate(tmp_path, "go")
    sources = "".join(file.read_text(encoding="utf-8") for file in client.glob("model_*.go"))
    fields = re.findall(r'^\t\w+ (\S+) `json:"(\w+)', sources, re.M)
    assert {("float64", "bet"), ("[]float64", "nets"), ("NullableFloat64", "max_bet")} <= set(fields)
    assert {name for kind, name in fields if "float32" in kind.lower()} <= CHANCES
    (client / "echo").mkdir()
    shutil.copy(HERE / "echo.go", client / "echo")
    assert amounts(client, "go", "run", "-buildvcs=false", "./echo", url) == SPADES_678_TWICE


def test_java_has_wide_amounts_and_sends_nothing_unasked(tmp_path):
    sources = {file.stem: file.read_text(encoding="utf-8") for file in generate(tmp_path, "java").rglob("model/*.java")}
    java = {name: java_fields(source) for name, source in sources.items()}
    assert java["Settlement"]["rules"][0] == java["SettleRequest"]["rules"][0] == "Rules"
    refuses_new_fields = {name for name, source in sources.items() if "is not defined in the" in source}
    assert refuses_new_fields & {"Settlement", "SettleRequest"} == {"SettleRequest"}
    assert java["BettingPlayer"]["bet"][0] == java["SettledPlayer"]["net"][0] == "Double"
    assert not [kind for fields in java.values() for kind, _ in fields.values() if "Float" in kind]
    assert "dealer_wins_ties" in java["Rules"]
    for name, schema in SPEC["components"]["schemas"].items():
        if schema.get("additionalProperties") is False:
            set_already = {field for field, (_, start) in java[name].items() if start}
            assert set_already <= set(schema.get("required", ())), name


def test_java_runs(tmp_path, url):
    # Debian lacks libraries that the default client needs. This one needs only Jackson, which the generator's jar has.
    options = "library=native,openApiNullable=false,useJakartaEe=true"
    sources = (generate(tmp_path, "java", "--additional-properties", options) / "src/main").rglob("*.java")
    jars = [*Path(openapi_generator_cli.__file__).parent.glob("*.jar"), "/usr/share/java/jakarta-annotation-api.jar"]
    classes = os.pathsep.join(map(str, [tmp_path, *jars]))
    run(tmp_path, "javac", "-proc:none", "-encoding", "utf-8", "-cp", classes, "-d", ".", HERE / "Echo.java", *sources)
    assert amounts(tmp_path, "java", "-cp", classes, "Echo", url) == SPADES_678_TWICE
