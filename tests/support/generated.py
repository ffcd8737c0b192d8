"""Requests that schemathesis makes from the spec."""

import copy

import schemathesis
from hypothesis import HealthCheck, Phase, settings

from tests.support.service import Service

few = settings(
    max_examples=3, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.explicit, Phase.generate]
)


def _with_strict_rules(spec):
    """Return the spec with each request's rules as `StrictRules` alone, as schemathesis does not follow `then`."""
    spec = copy.deepcopy(spec)
    for schema in spec["components"]["schemas"].values():
        if strict := schema.get("properties", {}).get("rules", {}).get("then"):
            schema["properties"]["rules"] = strict
    return spec


def generated(spec, phases):
    config = {
        "checks": {
            "enabled": True,
            "positive_data_acceptance": {"expected-statuses": [200, 422]},
            "negative_data_rejection": {"expected-statuses": [400, 405, 415]},
        },
        "generation": {"deterministic": True},
        "phases": {phase: {"enabled": phase in phases} for phase in ("examples", "coverage", "fuzzing")},
    }
    schema = schemathesis.openapi.from_dict(_with_strict_rules(spec), config=schemathesis.Config.from_dict(config))
    schema.app = Service().app
    return schema
