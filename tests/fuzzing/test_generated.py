import copy

from hypothesis import settings

from tests.support.generated import few, generated
from tests.support.service import SPEC


def with_only_presets(spec):
    spec = copy.deepcopy(spec)
    rules = spec["components"]["schemas"]["StrictRules"]
    rules["properties"] = {"preset": rules["properties"]["preset"]}
    spec["components"]["schemas"]["Turn"]["properties"]["round"] = {"type": "object"}  # it echoes every rule
    return spec


@generated(SPEC, ["fuzzing"]).parametrize()
@settings(few, max_examples=20)
def test_random_requests(case):
    case.call_and_validate()


# All operations share the schema of the rules, whose boundaries are most of the cases. So one operation walks those.
@generated(SPEC, ["coverage"]).include(path="/evaluate").parametrize()
@few
def test_the_boundaries_of_every_rule(case):
    case.call_and_validate()


@generated(with_only_presets(SPEC), ["coverage"]).exclude(path=["/evaluate", "/analyze", "/cases"]).parametrize()
@few
def test_the_boundaries_of_every_other_field(case):
    case.call_and_validate()
