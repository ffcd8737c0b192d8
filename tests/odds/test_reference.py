"""The odds against figures from independent analyzers, which reference.json holds and credits."""

import json
from pathlib import Path

import pytest

from tests.support.lengths import long_after
from tests.support.rounds import table

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_bytes())


def edge(api, **rules):
    return float(api.ok("/analyze", {"rules": rules})["house_edge_percent"])


@pytest.mark.parametrize("case", [*long_after(2, REFERENCE["edges"]), *long_after(2, REFERENCE["home_edges"])])
def test_house_edges(api, case):
    assert edge(api, **case["rules"]) == pytest.approx(case["percent"], abs=1e-6)


@pytest.mark.parametrize("case", REFERENCE["published"])
def test_published_house_edges(api, case):
    assert edge(api, **case["rules"]) == pytest.approx(case["percent"], abs=0.002)


@pytest.mark.parametrize("case", REFERENCE["published_variants"])
def test_published_house_edges_of_variants(api, case):
    ours = edge(api, **case["rules"])
    assert all(ours == pytest.approx(percent, abs=0.06) for percent in case["percent"]), ours


@pytest.mark.parametrize("case", REFERENCE["home_hands"])
def test_hands_under_home_rules(api, case):
    values = {one["action"]: float(one["ev"]) for one in api.ok("/advise", case["request"])["actions"]}
    assert values == pytest.approx(case["ev"], abs=1e-9)


@pytest.mark.parametrize("case", REFERENCE["hands"])
def test_hands(api, case):
    advice = api.ok("/advise", table(case["upcard"], case["cards"], seen=case["seen"], **case["rules"]))
    values, expected = {one["action"]: float(one["ev"]) for one in advice["actions"]}, dict(case["ev"])
    assert advice["best"] == max(expected, key=expected.get)
    if advice["best"] != "split" and "split" in expected:  # that analyzer resplits even where it costs
        assert values.pop("split") >= expected.pop("split") - 1e-9
    assert values == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", REFERENCE["dealer"])
def test_the_dealers_chances(api, case):
    chances = api.ok("/analyze", {"rules": case["rules"]})["dealer"][case["upcard"]]
    assert {end: float(chance) for end, chance in chances.items()} == pytest.approx(case["chances"], abs=1e-9)


# Wizard of Odds, mostly at second hand: what a rule gives the player with eight decks, in points. Their
# method is not stated, so this is a rough check: within 0.015 points, or 5%.
@pytest.mark.parametrize(
    ("rules", "points"),
    [
        ({"charlie_cards": 5}, 1.46),
        ({"charlie_cards": 6}, 0.16),
        ({"hit_split_aces": True}, 0.19),
        ({"double_after_hit": True}, 0.23),
        ({"dealer_peeks": "never"}, -0.11),
        ({"surrender": "early", "surrender_against_ace": False}, 0.24),
        ({"surrender": "early"}, 0.24 + 0.39),
    ],
)
def test_published_effects_of_single_rules(api, rules, points):
    assert edge(api, decks=8) - edge(api, decks=8, **rules) == pytest.approx(points, abs=0.015, rel=0.05)
