import decimal
import json
import pickle
import subprocess
import sys
from collections import ChainMap, UserDict, UserList, deque
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType

import numpy as np
import pytest

import tjueen
from tests.support.rounds import player, table
from tests.support.service import SPEC
from tools import request_types

ROUND = table("9", player("A K", bet=Decimal("123456.78")))


def test_the_public_names():
    names = {"evaluate", "settle", "dispute", "tally", "play", "advise", "analyze", "audit", "to_json", "create_app"}
    names |= {
        "Evaluation",
        "Settlement",
        "Ruling",
        "Tally",
        "Turn",
        "Advice",
        "Analysis",
        "Audit",
        "Problem",
        "Refused",
    }
    names |= {"Game", "Event", "hand_value", "HandValue", "presets", "Presets", "cases", "Cases", "review", "Review"}
    requests = set(request_schemas())
    assert set(tjueen.__all__) - {"__version__"} == names | requests
    assert [name for name in names | requests if getattr(tjueen, name).__name__ != name] == []


def request_schemas():
    """Return the spec's closed objects. The limits of a request's `Rules` are in `StrictRules`."""
    schemas = SPEC["components"]["schemas"].items()
    return {name.removeprefix("Strict"): one for name, one in schemas if one.get("additionalProperties") is False}


def test_the_typed_requests_follow_the_schemas():
    assert request_types.FILE.read_text(encoding="utf-8") == request_types.source(), "run `make spec`"
    for name, schema in request_schemas().items():
        typed = getattr(tjueen, name)
        assert typed.__annotations__.keys() == schema["properties"].keys()
        assert typed.__required_keys__ == set(schema.get("required", ()))


@pytest.mark.parametrize(
    ("cards", "value"),
    [
        ("A 6", (17, True, False, False)),
        (" a♠,kh ", (21, True, True, False)),
        (("7", "7", "7"), (21, False, False, False)),
        (["X", "Q", "2"], (22, False, False, True)),
        ("", (0, False, False, False)),
    ],
)
def test_hand_value(cards, value):
    counted = tjueen.hand_value(cards)
    assert (counted.total, counted.soft, counted.blackjack, counted.bust) == value


@pytest.mark.parametrize(
    ("cards", "fault"),
    [("A ?", ("card_needed", "/cards/1")), ("A 1", ("invalid_card", "/cards/1")), (None, ("wrong_type", "/cards"))],
)
def test_hand_value_refuses_what_it_cannot_count(cards, fault):
    assert refusal_of(tjueen.hand_value, cards) == [fault]


def test_the_presets_are_the_services(api):
    assert json.loads(tjueen.to_json(tjueen.presets())) == api.client.get("/presets").json


def refusal_of(function, request):
    with pytest.raises(tjueen.Refused) as refusal:
        function(request)
    return [(error.code, error.pointer) for error in refusal.value.problem.errors]


def test_any_mapping_or_sequence_will_do():
    box = ChainMap({"bet": 10}, {"hands": deque([UserDict(cards=UserList(["A", "K"]))]), "paid_net": 0})
    round = MappingProxyType({"dealer": {"cards": ("9",)}, "players": (box,)})
    assert tjueen.dispute(round).corrections[0].owed == 15
    assert tjueen.audit([round], rules=MappingProxyType({"preset": "home"})).owed == 15
    assert tjueen.audit(MappingProxyType({"rounds": [round]})).owed == 15


@pytest.mark.parametrize("junk", [object(), Fraction(1, 3), 1j, iter("AK"), len, np.array([1, 2])], ids=type)
def test_anything_else_is_refused_at_its_field(junk):
    for function in (tjueen.evaluate, tjueen.settle, tjueen.tally, tjueen.analyze, tjueen.Game):
        assert refusal_of(function, junk) == [("wrong_type", "")]
    faults = refusal_of(tjueen.evaluate, {"players": [{"bet": junk, "hands": [{"cards": junk}]}], (1, 2): 3})
    assert [pointer for _, pointer in faults] == ["/players/0/bet", "/players/0/hands/0/cards", "/(1, 2)"]


def test_a_request_that_holds_itself_or_is_nothing_is_refused():
    request = {}
    request["dealer"] = request
    assert refusal_of(tjueen.evaluate, request) == [("invalid_json", "")]
    assert refusal_of(tjueen.audit, None) == [("wrong_type", "")]


@pytest.mark.parametrize("request_", [ROUND, tjueen.to_json(ROUND), tjueen.to_json(ROUND).encode("utf-16")])
def test_it_answers_as_the_service_does(api, request_):
    assert json.loads(tjueen.to_json(tjueen.settle(request_)), parse_float=Decimal) == api.ok("/settle", ROUND)


def test_the_callers_decimal_context_does_not_reach_the_money():
    with decimal.localcontext(prec=3, rounding=decimal.ROUND_FLOOR):
        assert tjueen.settle(ROUND).players[0].net == Decimal("185185.17")


def test_a_float_is_read_as_it_prints_and_never_rounded():
    assert tjueen.settle(table("10 7", player("10 9", bet=0.07))).players[0].net == Decimal("0.07")
    with pytest.raises(tjueen.Refused, match="/players/0/bet: An amount has at most two decimals"):
        tjueen.settle(table("10 7", player("10 9", bet=0.1 + 0.2)))


def test_answers_can_be_sent_back():
    turn = tjueen.play({"rules": {"preset": "home"}, "players": [{"bet": 10}], "shoe": ["10", "10", "9", "7"]})
    assert tjueen.play(turn.round | {"action": "stand"}).settlement.players[0].net == 10
    assert tjueen.evaluate({"rules": turn.table.rules}).rules.decks == 1


def test_a_refusal_carries_its_problem_across_processes():
    with pytest.raises(tjueen.Refused) as refusal:
        tjueen.settle(table("10 6", player("10 9", name="\ud800")), language="nb")
    problem = pickle.loads(pickle.dumps(refusal.value)).problem
    assert (problem.status, problem.title) == (400, "Forespørselen har feil form")


def test_changing_an_analysis_does_not_change_the_next():
    tjueen.analyze({"rules": {"preset": "simple"}}).chart.hard["20"]["6"].clear()
    assert tjueen.analyze({"rules": {"preset": "simple"}}).chart.hard["20"]["6"] == ["stand"]


@pytest.mark.parametrize(
    ("program", "unwanted"),
    [
        ("import tjueen.cli.main; tjueen.evaluate({})", {"flask", "gevent", "numpy"}),
        ("import tjueen; tjueen.create_app()", {"gevent", "gunicorn", "numpy"}),
        ("import tjueen.web.app, tjueen.web.hardened.posts", {"numpy"}),
    ],
)
def test_nothing_heavy_is_loaded_until_it_is_needed(program, unwanted):
    loaded = subprocess.check_output([sys.executable, "-c", f"{program}; import sys; print(*sys.modules)"], text=True)
    assert "tjueen.referee" in loaded.split()
    assert not unwanted & set(loaded.split())


def test_counting_a_hand_loads_no_job():
    program = "import sys, tjueen; tjueen.hand_value('A 6'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    ours = [name for name in loaded if name.startswith("tjueen.")]
    assert {name.split(".")[1] for name in ours} == {"answers", "api", "engine", "referee", "schemas", "wording"}
    assert len(ours) < 70


@pytest.mark.parametrize(
    ("bet", "net"), [(np.int64(10), "15"), (np.uint8(4), "6"), (np.float64(7.1), "10.65"), (np.float32(7.1), "10.65")]
)
def test_numpy_numbers_are_taken_by_their_digits(bet, net):
    round = {"dealer": {"cards": ["9"]}, "players": [{"bet": bet, "hands": [{"cards": ["A", "K"]}], "paid_net": 0}]}
    assert tjueen.dispute(round).settlement.players[0].net == Decimal(net)
    assert tjueen.audit([round], rules={"preset": "standard"}).faults[0].owed == Decimal(net)


@pytest.mark.parametrize("number", [float("nan"), float("-inf"), np.float32("nan"), Decimal("-NaN"), Decimal("sNaN")])
def test_what_is_not_a_number_is_refused_at_its_field(number):
    with pytest.raises(tjueen.Refused) as refusal:
        tjueen.evaluate(
            {"rules": {"max_bet": number, "charlie_cards": number}, "players": [{"hands": [{"cards": []}]}]}
        )
    assert [error.pointer for error in refusal.value.problem.errors] == ["/rules/max_bet", "/rules/charlie_cards"]
