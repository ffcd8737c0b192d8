"""The form for the house rules."""

import json
import re

from playwright.sync_api import expect

from tjueen.engine.table.rules import RULES


def rows(table):
    return {
        row.removeprefix("rule-").removesuffix("-row")
        for row in table.page.eval_on_selector_all(".rule[id]", "rows => rows.map(({id}) => id)")
    }


def test_only_touched_rules_are_stated_and_they_are_remembered(table):
    page = table.page
    table.go("Rules")
    expect(page.locator(".edge strong")).to_have_text("0.40%")
    page.locator("#rule-dealer_hits_soft_17").select_option(label="The dealer hits soft 17")
    table.type("rule-blackjack_pays", "6 to 5")
    expect(page.locator(".edge strong")).to_have_text("1.98%")
    with page.expect_request("**/evaluate") as sent:
        page.reload()
    assert sent.value.post_data_json["rules"] == {"dealer_hits_soft_17": True, "blackjack_pays": "6:5"}


def test_a_rule_is_out_of_the_way_until_it_can_apply_and_then_all_are_there(table):
    table.go("Rules")
    waking = {"charlie_cards": "5", "dealer_peeks": "never", "double_on": "hard_9_to_11", "surrender": "late"}
    assert not rows(table) & {"charlie_pays", "dealer_blackjack_takes", "surrender_against_ace"}
    expect(table.page.get_by_label("Five cards win")).to_be_visible()
    for rule, value in waking.items():
        table.choose(rule, value)
    table.go("Rules")
    assert rows(table) == set(RULES)


def test_a_preset_gives_that_preset_and_the_old_rules_can_come_back(table):
    table.choose("dealer_hits_soft_17", "true")
    table.go("Rules")
    table.page.locator("#preset").select_option(label="Free Bet")
    expect(table.page.locator(".edge strong")).to_have_text("1.01%")
    assert table.stored()["tjueen.rules"].endswith('"rules":{"preset":"free_bet"}}')
    table.tap("Put them back")
    expect(table.page.locator("#rule-dealer_hits_soft_17")).to_have_value("true")


def test_a_bonus_and_a_pay_table_can_be_set(table):
    table.go("Rules")
    for summary in ("Bonuses and side bets", "Buster"):
        table.touch(table.page.locator("summary", has_text=summary))
    table.type("rule-bonuses-any_777", "3 to 1")
    table.type("rule-pay_tables-buster-three_cards", "5:1")
    table.go("Round")
    table.enter("7 7 7", "10 6 K")
    table.tap("More for Player")
    table.type("side-buster", "1")
    table.tap("Done")
    expect(table.nets).to_have_text(["+35"])


def test_a_line_that_the_standard_pay_table_lacks_can_be_set_and_is_kept(table):
    table.go("Rules")
    for summary in ("Bonuses and side bets", "Lucky Ladies"):
        table.touch(table.page.locator("summary", has_text=summary))
    table.type("rule-pay_tables-lucky_ladies-any_queens", "200:1")  # above two queens of hearts, so no suit is needed
    table.go("Round")
    table.page.reload()
    table.enter("Q Q", "10 7")
    table.tap("More for Player")
    table.type("side-lucky_ladies", "1")
    table.tap("Done")
    expect(table.nets).to_have_text(["+210"])


def stated(table):
    return json.loads(table.stored().get("tjueen.rules", '{"rules": {}}'))["rules"]


def test_a_mistyped_rule_is_never_stored_and_its_error_waits_until_the_field_is_left(table):
    table.go("Rules")
    field = table.page.locator("#rule-blackjack_pays")
    field.press_sequentially("2")
    expect(table.page.locator(".edge strong")).to_have_text("0.40%")
    expect(table.page.locator(".fault")).to_have_count(0)
    field.press("Enter")
    expect(field).to_have_accessible_description(re.compile("“2” is not saved.*3:2"))
    field.fill("3")
    table.touch("nav a >> nth=0")  # the first tap only shows the new fault
    expect(field).to_have_accessible_description(re.compile("“3” is not saved"))
    table.go("Round")
    table.enter("A K", "9")
    expect(table.nets).to_have_text(["+15"])
    assert stated(table) == {}


def open_limits(table):
    table.go("Rules")
    table.touch(table.page.locator("details:has(#rule-min_bet) > summary"))


def test_a_limit_that_clashes_with_another_rule_is_marked_until_either_is_mended(table):
    open_limits(table)
    table.type("rule-min_bet", "10")
    table.type("rule-max_bet", "5")
    expect(table.page.locator("input[aria-invalid=true]")).to_have_count(1)
    table.type("rule-min_bet", "5")
    expect(table.page.locator("input[aria-invalid=true]")).to_have_count(0)


def test_each_mistyped_field_keeps_its_error(table):
    open_limits(table)
    for rule in ("blackjack_pays", "min_bet", "max_bet"):
        table.type(f"rule-{rule}", "x")
    expect(table.page.locator("input[aria-invalid=true]")).to_have_count(3)


def test_a_typed_rule_is_saved_at_once_without_the_service_and_is_what_undo_takes_back(table):
    table.choose("dealer_hits_soft_17", "true")
    table.go("Rules")
    table.lose_the_service()
    table.type("rule-blackjack_pays", "7:5")
    assert stated(table) == {"dealer_hits_soft_17": True, "blackjack_pays": "7:5"}
    table.page.locator("#rule-blackjack_pays").fill("7:4")
    table.tap("Undo")
    assert stated(table) == {"dealer_hits_soft_17": True, "blackjack_pays": "7:5"}
    expect(table.page.locator("#rule-blackjack_pays")).to_have_value("7:5")


def test_a_typed_rule_outlasts_a_change_of_language(table):
    table.go("Rules")
    table.page.locator("#rule-blackjack_pays").fill("7:5")
    table.touch("header [lang=nb]")
    expect(table.page.get_by_label("Blackjack betaler")).to_have_value("7:5")


def test_the_odds_of_a_blackjack_lost_ties_and_whole_chips_are_set_by_taps_at_the_top(table):
    table.go("Rules")
    first = table.page.eval_on_selector_all(".rule[id]", "rows => rows.slice(0, 3).map(({id}) => id)")
    assert first == ["rule-blackjack_pays-row", "rule-dealer_wins_ties-row", "rule-chip-row"]
    table.tap("6:5", "17", "Whole chips")
    assert stated(table) == {"blackjack_pays": "6:5", "dealer_wins_ties": [17], "chip": "1"}


def test_a_cleared_bonus_and_a_restored_pay_table_are_unset(table):
    table.go("Rules")
    for summary in ("Bonuses and side bets", "Buster"):
        table.touch(table.page.locator("summary", has_text=summary))
    for field, changed, restored in (
        ("bonuses-any_777", "3:1", ""),
        ("pay_tables-buster-three_cards", "5:1", "2 to 1"),
    ):
        table.type(f"rule-{field}", changed)
        table.type(f"rule-{field}", restored)
    assert stated(table) == {}


def test_the_rules_show_no_word_of_the_api_and_ties_point_to_two_blackjacks(table):
    table.choose("preset", "spanish_21")
    table.go("Rules")
    assert re.findall(r"overrid|\bnull\b|\btrue\b|\bfalse\b|\w_\w|`", table.page.locator("main").text_content()) == []
    title = table.page.locator("#rule-blackjack_tie-row .title").inner_text()
    expect(table.page.locator("#rule-dealer_wins_ties-about")).to_contain_text(title)
    expect(table.page.locator("#rule-blackjack_tie-row")).to_be_visible()
