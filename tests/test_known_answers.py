import json
from decimal import Decimal
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).with_name("cases").glob("*.json"))
CASES = [case for file in FILES for case in json.loads(file.read_bytes(), parse_float=Decimal)]


def holds(answer, part):
    if isinstance(part, dict) and "$contains" in part:
        return any(holds(item, part["$contains"]) for item in answer)
    if isinstance(part, dict):
        return isinstance(answer, dict) and all(key in answer and holds(answer[key], part[key]) for key in part)
    if isinstance(part, list):
        return isinstance(answer, list) and len(answer) == len(part) and all(map(holds, answer, part))
    return answer == part and isinstance(answer, bool) == isinstance(part, bool)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(api, case):
    status, answer = api.post(case["endpoint"], case["request"])
    assert status == case["status"]
    assert holds(answer, case["expect"]), answer
