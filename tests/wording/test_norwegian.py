import re
from decimal import Decimal

import pytest

from tests.support.rounds import player, table
from tjueen.engine.faults import Flaw
from tjueen.engine.legality import Action, Why
from tjueen.engine.rules import PRESETS, RULES
from tjueen.wording import faults, moves
from tjueen.wording.language import catalogue, speaker
from tjueen.wording.rules import PRESET_WORDS, RULE_WORDS, phrase
from tools.catalogues import messages_in_source


@pytest.mark.parametrize("domain", ["messages", "page"])
def test_no_message_is_missing_or_left_over(domain):
    translations = catalogue(domain, "nb")
    assert set(translations) == set(messages_in_source(domain)), "run `make messages`"
    for english, norwegian in translations.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", norwegian))


def test_every_code_and_rule_has_words():
    assert (set(faults.MESSAGES), set(moves.REASONS), set(moves.ACTIONS)) == (set(Flaw), set(Why), set(Action))
    assert (list(RULE_WORDS), list(PRESET_WORDS)) == (list(RULES), list(PRESETS))
    for name, rule in RULES.items():
        assert len({phrase(speaker("nb"), name, value) for value in rule.choices}) == len(rule.choices)


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("nb", "nb"),
        ("nn-NO", "nb"),
        ("NO", "nb"),
        ("sv, nb;q=0.8, en;q=0.5", "nb"),
        ("en;q=0.5, no;q=0.9", "nb"),
        ("en-GB, nb;q=0.9", "en"),
        ("nb;q=0", "en"),
        ("nl", "en"),
        (";;q=,", "en"),
    ],
)
def test_the_preferred_language_is_spoken(api, header, language):
    assert api.client.get("/presets", headers={"Accept-Language": header}).headers["Content-Language"] == language


def test_norwegian_amounts_take_a_decimal_comma_and_codes_stay(api):
    hand = api.ok("/settle", table("9", player("A K", bet=5)), language="nb")["players"][0]["hands"][0]
    assert (hand["reason"], hand["net"]) == ("player_blackjack", Decimal("7.5"))
    assert hand["message"] == "Blackjack gir 7,5 i gevinst, betalt 3:2."
