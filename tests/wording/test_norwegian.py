import re
from decimal import Decimal

import pytest

from tests.support.rounds import player, table
from tjueen.audits import wording as audit
from tjueen.engine.record.faults import FaultKind
from tjueen.engine.table.moves import Action, Restriction
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.presets import PRESETS
from tjueen.engine.table.rules import RULES
from tjueen.engine.wagers.main_bet import Reason
from tjueen.wording import faults, moves, payouts
from tjueen.wording.language import translator
from tjueen.wording.rules import PRESET_WORDS, RULE_WORDS, state_rule
from tools.catalogues import SOURCES, entries, message_of, messages_in_source


@pytest.mark.parametrize("catalogue", SOURCES)
def test_no_message_is_missing_or_left_over(catalogue):
    translated = entries(catalogue).translated_entries()
    assert set(map(message_of, translated)) == set(messages_in_source(catalogue)), "run `make messages`"
    for entry in translated:
        for norwegian in entry.msgstr_plural.values() or [entry.msgstr]:
            assert set(re.findall(r"\{\w+\}", entry.msgid)) == set(re.findall(r"\{\w+\}", norwegian))


def test_every_code_and_rule_has_words():
    assert (set(faults.MESSAGES), set(moves.REASONS), set(moves.ACTIONS)) == (
        set(FaultKind),
        set(Restriction),
        set(Action),
    )
    assert (set(RULE_WORDS), list(PRESET_WORDS)) == (set(RULES), list(PRESETS))
    results = [*payouts.RESULTS, *(result for words in RULE_WORDS.values() for result in words.results)]
    assert {reason for reason, _ in results} == set(Reason)
    for name, rule in RULES.items():
        values = getattr(rule.kind, "values", ())
        assert len({state_rule(translator("nb"), name, value) for value in values}) == len(values)


@pytest.mark.parametrize(
    ("dealer", "language", "remedy"),
    [
        ("10 7 2", "en", "The 2 is void."),
        ("10 7 2 3", "en", "The 2 and 3 are void."),
        ("10 7 2", "nb", "Kortet 2 teller ikke."),
        ("10 7 2 3", "nb", "Kortene 2 og 3 teller ikke."),
    ],
)
def test_plurals_follow_the_count(api, dealer, language, remedy):
    assert api.ok("/dispute", table(dealer, "10 9"), language=language)["findings"][0]["remedy"] == remedy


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
    assert hand["message"] == "Blackjack gir 7,50 i gevinst, betalt 3:2."


@pytest.mark.parametrize(
    ("amount", "written"),
    [("1250.5", "1250.50"), ("0.05", "0.05"), ("10.00", "10"), ("1E+3", "1000"), ("7.125", "7.125")],
)
def test_an_amount_shows_both_digits_of_its_cents_or_none(amount, written):
    assert translator("en").spell(Decimal(amount)) == written
    assert translator("nb").spell(Decimal(amount)) == written.replace(".", ",")


def test_a_message_inside_another_is_translated_too(api):
    assert (
        state_rule(translator("nb"), "bonuses", FrozenDict(any_777="3:1")) == "det er bonus for tre sjuere, betalt 3:1"
    )
    [error] = api.errors("/play", table("9 8", "10 6", shoe="2") | {"action": "split"}, language="nb")
    assert error["message"].endswith("Du kan sende `hit`, `stand` eller `double`.")


@pytest.mark.parametrize("catalogue", SOURCES)
def test_no_name_runs_into_a_number(catalogue):
    # "player 2" and "10" would read as one.
    sentences = (text for entry in entries(catalogue) for text in (entry.msgid, entry.msgstr))
    assert [
        one for one in sentences if re.search(r"\{(payee|payer|who|player|dealer|name)\} \{(amount|total)", one)
    ] == []


def test_an_audit_has_words_for_every_fault_and_reason():
    of_one_job = {"illegal_action", "shoe_empty", "shoe_too_small", "no_such_hand", "blank_name", "not_your_turn"}
    of_one_job.add("player_needed")
    assert set(audit.KINDS) == {kind.code for kind in FaultKind} - of_one_job | {"unreadable", "wrong_balance"}
    assert set(audit.PAYMENTS) == {None, *Reason}
