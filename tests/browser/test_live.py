"""Keeping up with a table: the keypad follows the deal, or only the score is kept."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import API, phone

# Each key, and the hand that must be in view afterwards.
THREE_PLAYERS = [
    *[("8", "1-0"), ("10", "2-0"), ("6", "dealer"), ("9", "0-0"), ("8", "1-0"), ("6", "2-0"), ("5", "0-0")],
    *[("Split", "0-0"), ("3", "0-0"), ("2", "0-0"), ("7", "0-0"), ("Stand", "0-1"), ("K", "0-1"), ("Stand", "1-0")],
    *[("9", "2-0"), ("Double:Åse", "2-0"), ("K", "dealer"), ("7", "dealer")],
]


@pytest.mark.parametrize(("size", "locale"), [((375, 667), "en"), ((360, 640), "nb"), ((390, 720), "en")])
def test_a_live_round_is_only_its_cards_and_decisions_and_the_hand_in_turn_stays_in_view(visit, size, locale):
    table = visit(**phone(*size), locale=locale)
    table.seat("Ola", Kari=50, Per=20, Åse=10)
    table.taps = 0
    for key, hand in THREE_PLAYERS:
        table.keys(key)
        in_turn = table.page.locator(f"#hand-{hand}.in-turn")
        expect(in_turn).to_be_in_viewport(ratio=1)
        box = in_turn.bounding_box()
        assert box["y"] + box["height"] <= table.page.locator(".dock").bounding_box()["y"]
    table.keys("3")
    expect(table.nets).to_have_text(["0", "−20", "+20"])  # 20 and 18, a bust and a doubled 21, against 19
    assert table.taps == len(THREE_PLAYERS) + 2  # the last card, and whose double it was


def test_taps_that_outrun_the_referee_land_in_the_right_hands(table):
    table.seat("Ola", Kari=10, Per=10)
    table.page.evaluate("document.activeElement.blur()")
    table.page.keyboard.type("t59t674t")
    expect(table.cards("0-0")).to_have_text(["10", "10", "7"])
    expect(table.cards("1-0")).to_have_text(["5", "6", "4", "10"])
    expect(table.nets).to_have_text(["−10", "−10"])


def test_offers_go_round_the_table_and_need_no_answer(table):
    table.seat("Ola", Kari=10, Per=10, Åse=10)
    table.keys("10 10 A A 9 9 K")
    expect(table.hint).to_have_text("Insurance, Kari?")
    table.tap("No thanks")
    expect(table.hint).to_have_text("Insurance, Per?")
    table.tap("Insurance")
    expect(table.hint).to_have_text("Even money, Åse?")
    table.keys("Stand Stand 7")
    expect(table.nets).to_have_text(["+10", "+5", "+15"])


@pytest.mark.parametrize(("keys", "nets"), [("10 A K 9 K", ["−10", "0"]), ("10 5 A 9 6 Insurance", ["0", "−10"])])
def test_a_dealer_who_peeks_and_has_blackjack_has_a_key(table, keys, nets):
    table.seat("Ola", Kari=10, Per=10)
    table.keys(keys.removesuffix(" Insurance"))
    if keys.endswith("Insurance"):
        table.tap("Insurance")
    expect(table.button("Dealer has blackjack")).to_be_in_viewport(ratio=1)
    table.tap("Dealer has blackjack")
    expect(table.nets).to_have_text(nets)
    table.save()
    expect(table.hint).to_have_text("Next card: Kari")


def test_a_tap_shows_as_waiting_while_the_service_hangs(table):
    table.keys("10")
    expect(table.hint).to_have_text("Next card: Dealer")
    held = []
    table.page.route(API, lambda route: held.append(route))
    table.keys("9 8")
    expect(table.hint).to_have_text("Waiting for the referee: 8")
    expect(table.notice).to_have_count(0)  # so it came before the request had timed out
    for route in held:
        route.abort()


def test_a_card_too_many_is_the_dealers_and_void(table):
    table.seat("Ola", Kari=10)
    table.keys("10 10 6 Stand 7 8")
    expect(table.page.locator("#hand-dealer .void")).to_have_text(["8"])
    expect(table.nets).to_have_text(["−10"])
    table.save()
    expect(table.notice).to_contain_text("Round 1 is saved.")


def test_a_card_dealt_after_a_stand_is_void_and_the_deal_goes_on(table):
    table.seat("Ola", Kari=10)
    table.keys("10 9 8 Stand")
    expect(table.hint).to_have_text("Next card: Ola")
    table.keys("3", to="0-0")
    table.tap("Follow the deal")
    table.keys("10")
    expect(table.page.locator(".card.void")).to_have_text("3")
    expect(table.nets).to_have_text(["−10"])


def test_a_double_tap_stands_one_player(table):
    table.seat("Ola", Kari=10, Per=10)
    table.keys("10 10 9 9 5")
    table.button("Stand").dblclick()
    table.keys("5")
    expect(table.cards("1-0")).to_have_text(["10", "5", "5"])


def test_four_players_are_scored_in_five_taps(table):
    table.seat("Ola", Kari=50, Per=20, Åse=10, Liv=30)
    table.entry_mode("Score only")
    table.taps = 0
    for seat, result in enumerate(["Won", "Lost", "Push", "Blackjack"]):
        table.touch(table.button(result, seat))
    table.save()
    assert table.taps == 5
    expect(table.hint).to_have_text("Tap each player's result.")
    table.go("Evening")
    expect(table.rounds.locator(".net")).to_have_text(["+50", "−20", "0", "+45", "−75"])


def test_a_score_takes_an_amount_and_waits_for_every_result(table):
    table.seat("Ola", Kari=50, Per=20)
    table.entry_mode("Score only")
    table.tap("More for Kari")
    table.type("result", "100")
    table.tap("Done", "Lost")
    table.save()
    expect(table.page.locator("#seat-1 .fault")).to_have_text("Tap this player's result.")
    table.touch(table.button("Won", 1))
    expect(table.nets).to_have_text(["−100", "+20"])


def test_undo_names_what_it_took_back_and_leaves_the_rules(table):
    table.keys("10 6")
    expect(table.cards("dealer")).to_have_text(["6"])
    table.choose("preset", "european")
    table.tap("Undo")
    expect(table.notice).to_contain_text("Undone: 6")
    expect(table.cards("dealer")).to_have_count(0)
    expect(table.page.locator(".in-force")).to_have_text("Rules: European")


def test_a_round_that_is_not_finished_is_not_saved_unasked(table):
    table.seat("Ola", Kari=10)
    table.keys("10 9 6")
    expect(table.hint).to_contain_text("Kari has 16")
    table.save()
    table.tap("Clear the table", "Put it back")
    expect(table.cards("0-0")).to_have_text(["10", "6"])
    assert '"rounds":[]' in table.stored()["tjueen.evening"]


def test_rounds_played_while_the_service_is_away_are_ruled_on_later(evening):
    table = evening
    table.go("Evening")
    expect(table.transfers).to_have_text(["Ola pays Kari15"])
    table.go("Round")
    table.lose_the_service()
    for keys in ("6 10 5 Double K 9", "10 10 8 Stand 9"):
        table.keys(keys)
        expect(table.hint).to_contain_text("Waiting for the referee")
        table.save()
    table.go("Evening")
    expect(table.page.get_by_text("Not counted yet: Round 2, Round 3.")).to_be_visible()
    table.page.reload()
    expect(table.notice).to_contain_text("cannot be reached")
    table.find_the_service()
    expect(table.transfers).to_have_text(["Ola pays Kari25"])
    expect(table.notice).to_have_count(0)


def test_a_failed_request_is_tried_again_ever_later_and_old_figures_are_marked(evening):
    table, page = evening, evening.page
    table.go("Evening")
    expect(table.transfers).to_have_count(1)
    page.evaluate("""() => {
        const later = setTimeout;
        window.waits = [];
        window.setTimeout = (job, ms) => (waits.push(ms), later(job, 10));
    }""")
    table.lose_the_service()
    table.type("starting-chips", "5")
    expect(page.locator(".stale")).to_contain_text("before the last change")
    page.wait_for_function("() => waits.length > 5")
    assert page.evaluate("waits.slice(0, 6)") == [500, 1000, 2000, 4000, 8000, 8000]


def test_a_stand_for_the_dealer_changes_no_players_hand(table):
    table.choose("preset", "atlantic_city")
    table.seat("Ola", Kari=10, Per=10)
    table.keys("10 10 10 9 6")
    table.lose_the_service()
    table.keys("Stand Surrender 7 Stand")
    table.tap("Add a player", "They are in this round")
    expect(table.notice.last).to_contain_text("The seats cannot change")
    table.find_the_service()
    expect(table.hint).to_have_text("“Stand” fits no hand. Check the cards.")
    table.tap("Skip it")
    expect(table.nets).to_have_text(["+10", "−5"])
    expect(table.button("Stand")).to_be_disabled()


def test_a_round_that_waits_on_a_faulty_rule_from_an_older_page_says_so(table):
    table.put({"tjueen.rules": '{"format": "tjueen-rules", "version": 2, "rules": {"blackjack_pays": "1.5"}}'})
    table.lose_the_service()
    table.seat("Ola", Kari=10)
    table.keys("A 9 K")
    table.save()
    table.find_the_service()
    table.tap("See why")
    expect(table.rounds).to_contain_text("The rule “Blackjack pays”")
