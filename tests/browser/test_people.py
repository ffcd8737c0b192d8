"""Who is who, and who sits where."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect


def seated(table):
    return table.page.locator(".sitter input").evaluate_all("fields => fields.map(({value}) => value)")


def person(table, name):
    table.touch(table.page.locator(".person", has_text=name))


def test_everyone_keeps_their_own_bet_as_the_deal_goes_round(table):
    table.seat("Ola", Kari=50, Per=20)
    table.keys("A A 9 K K")
    table.save()
    table.tap("Pass the deal")
    assert seated(table) == ["Kari", "Per", "20", "Ola", ""]
    table.type("bet-1", "5")
    table.tap("Pass the deal")
    assert seated(table) == ["Per", "Ola", "5", "Kari", "50"]


def test_a_name_mended_in_a_saved_round_is_mended_everywhere(evening):
    evening.go("Evening")
    evening.tap("Edit round 1")
    evening.type("name-0", "Karin")
    evening.touch(evening.sheet.get_by_role("button", name="Rename"))
    evening.tap("Back to my round")
    evening.keys("A 9 K")
    evening.save()
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Karin30"])
    expect(evening.page.locator(".person")).to_have_count(2)


def test_a_new_name_on_a_seat_may_be_somebody_else(evening):
    evening.type("name-0", "Per")
    evening.tap("Per takes this seat")
    evening.type("bet-0", "20")
    evening.keys("A 9 K")
    evening.save()
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Per30", "Ola pays Kari15"])


def test_people_join_buy_in_and_sit_out(evening):
    evening.go("Evening")
    evening.type("starting-chips", "100")
    evening.type("new-person", "Per")
    person(evening, "Kari")
    evening.type("buy-in", "fifty")
    expect(evening.sheet).to_contain_text("in digits")
    evening.type("buy-in", "50")
    evening.tap("Sit out")
    expect(evening.page.locator(".person", has_text="Kari")).to_have_text("Kari sits out · has 165")
    evening.go("Round")
    assert seated(evening) == ["Ola", "Per", ""]


def test_a_rename_is_not_half_undone(evening):
    evening.go("Evening")
    person(evening, "Kari")
    evening.type("rename", "Karin")
    evening.tap("Done")
    evening.go("Round")
    evening.keys("A 9 K")
    evening.save()
    evening.go("Evening")
    evening.tap("Undo")
    expect(evening.notice).to_contain_text("Could not undo")
    expect(evening.transfers).to_have_text(["Ola pays Karin30"])


def test_the_seating_and_the_bets_survive_an_export_and_an_import(table, visit):
    table.seat("Ola", Kari=50, Per=20, Åse=10)
    table.keys("A A A 9 K K K")
    table.save()
    table.tap("Pass the deal")
    table.go("Evening")
    person(table, "Per")
    table.tap("Sit out")
    table.type("new-person", "Liv")
    table.go("Round")
    table.type("bet-2", "5")
    table.go("Evening")
    friend = visit()
    friend.go("Evening")
    friend.pick_file(Path(table.export().path()).read_bytes())
    person(friend, "Per")
    friend.tap("Deal in")
    friend.go("Round")
    assert seated(friend) == ["Kari", "Per", "20", "Åse", "10", "Ola", "", "Liv", "5"]


@pytest.mark.parametrize(("field", "name"), [("name-dealer", "kari"), ("name-0", "Ola")])
def test_a_player_and_the_dealer_change_places_when_one_name_is_typed(evening, field, name):
    evening.type(field, name)
    assert seated(evening)[:2] == ["Kari", "Ola"]
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Kari15"])


def test_the_deal_passes_when_the_dealer_sits_out(table):
    table.seat("Ola", Kari=10, Per=20)
    table.go("Evening")
    person(table, "Ola")
    table.tap("Sit out")
    expect(table.notice).to_contain_text("The deal passes to Kari.")
    table.go("Round")
    assert seated(table) == ["Kari", "Per", "20"]


def test_nobody_is_invented_to_deal_once_the_evening_has_begun(evening):
    evening.type("name-dealer", "")
    evening.keys("A 9 K")
    evening.save()
    evening.tap("Somebody else")
    expect(evening.page.locator("#name-dealer")).to_be_focused()
    evening.type("name-dealer", "Ola")
    evening.save()
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Kari30"])


@pytest.mark.parametrize(("first", "again"), [("Liv", " liv"), ("Strauß", "STRAUSS"), ("O'Neil", "o\u2019neil\u200b")])
def test_two_spellings_are_one_person_with_one_start(table, first, again):
    table.seat("Ola", **{first: 10})
    table.keys("A 9 K")
    table.save()
    table.go("Evening")
    table.type("starting-chips", "100")
    table.type("new-person", again)
    person(table, first)
    table.type("buy-in", "50")
    table.tap("Done")
    expect(table.page.locator(".person")).to_have_text(["Ola deals · has 85", f"{first} has 165"])


@pytest.mark.parametrize(("button", "note"), [("Done", ""), ("Sit out", "sits out · ")])
def test_what_is_typed_is_kept_when_a_button_is_tapped_and_the_tap_counts(evening, button, note):
    evening.go("Evening")
    person(evening, "Kari")
    evening.page.locator("#buy-in").fill("50")
    evening.button("Done").tap()
    person(evening, "Kari")
    evening.page.locator("#rename").fill("Karin")
    evening.page.locator("#buy-in").fill("20")
    evening.button(button).tap()
    expect(evening.sheet).to_have_count(0)
    expect(evening.page.locator(".person").last).to_have_text(f"Karin {note}has 85")


def test_a_buy_in_that_no_chips_can_make_is_refused_at_the_field(evening):
    evening.go("Evening")
    evening.type("starting-chips", "100")
    person(evening, "Kari")
    evening.page.locator("#buy-in").fill("0.555")
    evening.tap("Done")
    expect(evening.page.locator("#buy-in")).to_have_accessible_description(re.compile("two decimals"))
    evening.tap("Done")
    expect(evening.page.locator(".person").last).to_have_text("Kari has 115")


def test_changes_of_seat_during_a_round_wait_for_the_next(table):
    table.seat("Ola", Kari=10, Per=20)
    table.keys("A A 9")
    table.go("Evening")
    table.type("new-person", "Liv")
    person(table, "Per")
    table.tap("Sit out")
    notes = ["Ola deals", "Kari", "Per sits out next round", "Liv plays next round"]
    expect(table.page.locator(".person")).to_have_text(notes)
    table.go("Round")
    table.keys("K K")
    expect(table.nets).to_have_text(["+15", "+30"])
    table.save()
    assert seated(table) == ["Ola", "Kari", "10", "Liv", ""]


def test_a_new_dealer_takes_over_from_one_without_a_name(table):
    table.seat("", Kari=10, Per=20)
    table.keys("A A 9")
    table.go("Evening")
    person(table, "Kari")
    table.tap("Make dealer")
    table.go("Round")
    table.keys("K K")
    table.save()
    table.tap("Count it for “Dealer”")
    assert seated(table) == ["Kari", "Per", "20"]


def test_a_player_who_is_added_after_the_deal_may_be_a_latecomer(evening):
    evening.keys("10 9 10")
    evening.tap("Add a player", "From the next round")
    evening.keys("Stand 9")
    expect(evening.nets).to_have_text(["+10"])
    evening.save()
    assert seated(evening) == ["Ola", "Kari", "10", "", ""]
