"""Requests that schemathesis makes from the spec, as it is published."""

import schemathesis
from hypothesis import HealthCheck, Phase, settings

from tests.support.service import ROOT, Service

few = settings(
    max_examples=3, deadline=None, suppress_health_check=list(HealthCheck), phases=[Phase.explicit, Phase.generate]
)


def generated(*phases):
    config = {
        "checks": {
            "enabled": True,
            "positive_data_acceptance": {"expected-statuses": [200, 422]},
            "negative_data_rejection": {"expected-statuses": [400, 405, 415]},
        },
        "generation": {"deterministic": True},
        "phases": {phase: {"enabled": phase in phases} for phase in ("examples", "coverage", "fuzzing")},
    }
    schema = schemathesis.openapi.from_path(ROOT / "openapi.yaml", config=schemathesis.Config.from_dict(config))
    schema.app = Service().app
    return schema
