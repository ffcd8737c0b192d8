"""A round entered hand by hand, mended, and ruled on."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("locale", "won", "words"),
    [
        ("en-GB", "Won", ["8 is void", "17 beats 16", "owes 100"]),
        ("nb-NO", "Vant", ["8 teller ikke", "17 slår 16", "skylder 100"]),
    ],
)
def test_the_overdrawn_dealer_in_twelve_taps(visit, locale, won, words):
    table = visit(locale=locale)
    table.enter("10 6", "3 2 2 Q 8", bet="50")
    table.ask()
    table.tap(won)
    for part in words:
        expect(table.summary).to_contain_text(part)
    assert table.taps == 12
    expect(table.page.locator(".card.void")).to_have_text("8")


@pytest.mark.parametrize(
    ("first", "again", "net"), [("6 4 Double K", "5 K", "+100"), ("10 6 Surrender", "10 5", "−25")]
)
def test_a_hand_keeps_its_choices_while_its_cards_are_erased(table, first, again, net):
    table.choose("preset", "atlantic_city")
    table.enter(first, "10 8", bet="50")
    table.keys("", to="0-0")
    table.tap("Remove the last card", "Remove the last card")
    table.keys(again)
    expect(table.nets).to_have_text([net])


def test_a_stray_card_after_a_late_double_leaves_the_double_legal(table):
    table.keys("6 5 K Double 10", to="0-0")
    table.tap("Remove the last card")
    table.enter("", "10 8", bet="50")
    expect(table.ask()).to_contain_text("wins 100")
    expect(table.verdict).to_have_text("All in order")
    expect(table.page.locator(".results")).to_contain_text("Doubled.")


def test_a_card_after_the_double_key_is_the_doubles_card(table):
    table.enter("5 4 2 Double K", "10 9")
    expect(table.ask()).to_contain_text("double after a hit")


@pytest.mark.parametrize(("keys", "paid"), [("A K", "Won"), ("10 6 Surrender", "Lost")])
def test_an_outcome_without_an_amount_invents_no_debt(table, keys, paid):
    table.choose("preset", "atlantic_city")
    table.enter(keys, "9 9", bet="50")
    table.ask()
    table.tap(paid)
    expect(table.button(paid)).to_have_attribute("aria-pressed", "true")
    expect(table.verdict).to_have_text("All in order")


def test_a_loss_where_a_push_was_due_is_a_debt(table):
    table.enter("10 8", "10 8", bet="50")
    table.ask()
    table.tap("Lost")
    expect(table.summary).to_contain_text("dealer owes 50")


def test_winnings_are_not_carried_over_as_chips_handed_back(table):
    table.enter("10 9", "10 7")
    table.ask()
    table.tap("Won")
    table.type("paid-0", "10")
    table.tap("Got back")
    expect(table.page.locator("#paid-0")).to_have_value("")
    table.type("paid-0", "10")
    expect(table.summary).to_contain_text("dealer owes 10")


@pytest.mark.parametrize(("keys", "first"), [("8 8 3", ["8", "3"]), ("8 8", ["8"])])
def test_a_split_parts_the_pair_once_however_often_it_is_tapped(table, keys, first):
    table.keys(keys, to="0-0")
    table.button("Split").dblclick()
    table.keys("Split")
    expect(table.page.locator("#seat-0 .hand")).to_have_count(2)
    expect(table.cards("0-0")).to_have_text(first)
    expect(table.cards("0-1")).to_have_text(["8"])


def test_any_card_can_be_replaced_moved_or_removed(table):
    table.enter("6 4 Double 2 9", "10 8 K", bet="50")
    table.tap("4", "5")
    table.tap("2", "Remove the card")
    table.tap("King, void", "To Player", "6 5 9 K")
    table.touch(table.cards("0-0").last)
    table.tap("Earlier")
    table.touch(table.cards("0-0").last)
    table.tap("To Dealer", "10 8 9")
    expect(table.cards("0-0")).to_have_text(["6", "5", "K"])
    expect(table.page.locator("#hand-dealer .void")).to_have_text(["9"])
    expect(table.nets).to_have_text(["+100"])


def test_hands_can_be_totals_and_the_ruling_says_what_it_assumed(table):
    table.type("bet-0", "10")
    table.tap("Only a total", "19", "Only a total", "18")
    expect(table.ask()).to_contain_text("19 beats the dealer's 18")
    expect(table.page.locator("#ruling")).to_contain_text("assume")


def test_a_card_dealt_after_a_stand_is_void(table):
    table.enter("10 8 5 Stand", "10 7")
    table.tap("More for Player")
    table.page.get_by_label("Stopped after").select_option("2")
    table.tap("Done")
    expect(table.page.locator(".card.void")).to_have_text("5")
    expect(table.nets).to_have_text(["+10"])


def test_a_side_bet_is_paid_and_a_dead_hand_is_returned(table):
    table.enter("9 9", "10 7")
    table.tap("More for Player")
    table.type("side-perfect_pairs", "5")
    table.tap("Done", "Hearts")
    expect(table.button("9, in question")).to_be_visible()
    expect(table.page.locator("#hand-0-0 .card").last).to_have_accessible_name("9, in question")
    table.tap("Spades")
    expect(table.nets).to_have_text(["+40"])  # 10, and 6:1 for a mixed pair
    table.tap("More for Player", "Dead hand", "Done")
    expect(table.nets).to_have_text(["0"])


def test_insurance_is_half_of_whatever_the_bet_turns_out_to_be(table):
    table.enter("10 9", "A 7", bet="10")
    table.keys("", to="0-0")
    table.tap("Insurance")
    expect(table.nets).to_have_text(["+5"])
    table.type("bet-0", "50")
    expect(table.nets).to_have_text(["+25"])


def test_an_illegal_move_is_recorded_and_one_tap_adopts_the_rule_that_explains_it(table):
    table.enter("10 6 Surrender", "10 9")
    expect(table.ask()).to_contain_text("surrender is allowed")
    table.tap("We play that")
    expect(table.summary).to_contain_text("loses 5")
    table.tap("Change them back")
    expect(table.verdict).to_have_text("It depends on your rules")


def test_a_rare_rule_is_offered_where_nothing_else_explains_the_round(table):
    table.enter("10 9", "10 2 K")
    table.ask()
    table.tap("Push")
    expect(table.summary).to_contain_text("22 pushes")
    table.tap("We play that")
    expect(table.verdict).to_have_text("All in order")


def test_a_double_tap_removes_one_player_who_can_come_back(table):
    table.seat("Ola", Kari=1, Per=2, Åse=3)
    table.tap("More for Kari")
    table.button("Remove Kari").dblclick()
    expect(table.page.locator(".bet")).to_have_count(2)
    expect(table.page.locator(".card")).to_have_count(0)
    table.tap("Put it back")
    expect(table.page.locator("#name-0")).to_have_value("Kari")


def test_amounts_as_people_type_them(table):
    table.enter("A K", "9")
    typed = {"7,5": "11.25", "1 000": "1500", " 07.50 ": "11.25", "50,-": "75", "999999999,98": "1499999999.97"}
    for bet, won in typed.items():
        table.type("bet-0", bet)
        expect(table.nets).to_have_text([f"+{won}"])


@pytest.mark.parametrize(("locale", "amount"), [("en", "1250.50"), ("nb", "1250,50")])
def test_an_amount_with_cents_shows_both_digits(visit, locale, amount):
    table = visit(locale=locale)
    table.enter("10 9", "10 8", bet="1250.5")
    expect(table.nets).to_have_text([f"+{amount}"])
    table.ask()
    expect(table.page.locator(".results .quiet").first).to_contain_text(amount)
    table.save()
    table.go("Evening")
    expect(table.transfers.locator("strong")).to_have_text([amount])
    expect(table.rounds.locator(".quiet").first).to_contain_text(f"{amount}: 10 9")


def test_a_fault_appears_at_its_field(table):
    table.enter("A K", "9", bet="")
    table.ask()
    advice = {
        "": "Enter the",
        "ten": "digits",
        "-5": "no sign",
        "1,000": "two ways",
        "0": "above 0",
        "0,005": "decimals",
    }
    for bet, words in advice.items():
        table.type("bet-0", bet)
        expect(table.page.locator("#bet-0")).to_have_accessible_description(re.compile(words))


def test_a_late_split_keeps_the_double(table):
    table.enter("8 8 3 K Double Split 10", "10 9")
    expect(table.nets).to_have_text(["+10"])  # a doubled 21, and 18


def test_a_dealer_who_shows_6_and_is_remembered_as_20_is_ruled_on(table):
    table.seat("Ola", Kari=10)
    table.keys("10 6 9 Stand")
    table.tap("Total of Ola: 6", "20")
    expect(table.ask()).to_contain_text("20 beats 19")
    expect(table.page.locator("#hand-dealer .cards")).to_have_text("6…")


@pytest.mark.parametrize(
    ("answer", "verdict"), [("More cards followed", "All in order"), ("These are all the cards", "Irregular play")]
)
def test_a_total_that_the_cards_do_not_make_is_asked_about(table, answer, verdict):
    table.enter("10 4", "10 7")
    table.tap("Total of Player: 14", "18", answer)
    table.ask()
    expect(table.verdict).to_have_text(verdict)


def test_a_hand_that_is_remembered_as_bust_needs_no_number(table):
    table.seat("Ola", Kari=10, Per=10)
    table.keys("10 10 6 6 5")
    table.tap("Total of Kari: 16", "Bust")
    table.keys("Stand")
    table.tap("Total of Ola: 6", "Bust")
    expect(table.nets).to_have_text(["−10", "+10"])
    table.ask()
    expect(table.page.locator("#ruling")).to_contain_text("The dealer busts with more than 21")
    expect(table.page.locator("main")).not_to_contain_text(re.compile("2[23]"))


def test_a_loss_beside_a_side_bet_that_won_says_what_it_assumed(table):
    table.enter("8 8", "10 8")
    table.tap("More for Player")
    table.type("side-lucky_ladies", "1")
    table.tap("Done")
    table.ask()
    table.tap("Lost")
    expect(table.summary).to_contain_text("This assumes that the player was paid right for insurance and side bets.")


def test_a_request_for_a_suit_marks_the_card_and_a_new_rank_keeps_its_suit(table):
    table.enter("9 9", "10 7")
    table.tap("More for Player")
    table.type("side-perfect_pairs", "5")
    table.tap("Done")
    expect(table.page.locator("#seat-0 .fault")).to_contain_text("The suit of the marked card")
    table.tap("9, in question", "Hearts", "8")
    expect(table.button("8 of Hearts")).to_be_visible()


def test_a_finished_round_tells_how_it_was_played(table):
    table.seat("Ola", Kari=10)
    table.keys("10 7 6 Stand K")
    table.ask()
    table.tap("How was it played?")
    expect(table.sheet).to_contain_text("Standing on 16 against a 7 costs 6.8 for every 100 bet. Hitting is best.")


def test_a_void_card_is_told_once(table):
    table.enter("10 6", "3 2 2 Q 8", bet="50")
    expect(table.ask()).to_contain_text("void")
    assert table.page.locator("main").inner_text().count("void") == 1


def test_a_bust_is_ruled_on_without_its_cards_or_the_dealers(table):
    table.type("bet-0", "10")
    table.tap("Only a total", "Bust")
    table.keys("9", to="dealer")
    expect(table.ask()).to_contain_text("loses 10")


def test_a_won_blackjack_without_an_amount_is_not_called_paid_right(table):
    table.enter("A K", "9 9")
    table.ask()
    table.tap("Won")
    expect(table.summary).to_contain_text("15")
    expect(table.page.locator("#ruling")).to_contain_text("assume")
    expect(table.summary).not_to_contain_text("paid right")
