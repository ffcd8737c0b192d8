"""Saved rounds, and the evening as a file."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect


def second_round(table):
    table.keys("10 10 9 Stand 7")
    table.save()
    table.go("Evening")
    expect(table.transfers).to_have_text(["Ola pays Kari25"])


def test_every_round_shows_its_result_from_one_request(evening):
    second_round(evening)
    asked = []
    evening.page.on(
        "request", lambda request: request.url.endswith(("/tally", "/dispute")) and asked.append(request.url)
    )
    evening.page.reload()
    expect(evening.rounds.locator(".net")).to_have_text(["+10", "−10", "+15", "−15"])
    assert len(asked) == 1


def test_a_double_tap_removes_one_round_which_can_come_back(evening):
    second_round(evening)
    evening.button("Remove round 2").dblclick()
    expect(evening.transfers).to_have_text(["Ola pays Kari15"])
    evening.tap("Put it back")
    expect(evening.transfers).to_have_text(["Ola pays Kari25"])


def test_the_round_in_progress_waits_while_an_old_one_is_edited(evening):
    evening.keys("7 9 7")
    evening.go("Evening")
    evening.tap("Edit round 1")
    evening.type("bet-0", "20")
    evening.page.reload()
    evening.tap("Save as round 1")
    expect(evening.transfers).to_have_text(["Ola pays Kari30"])
    evening.go("Round")
    expect(evening.cards("0-0")).to_have_text(["7", "7"])
    expect(evening.page.locator("#bet-0")).to_have_value("10")


def test_leaving_a_changed_round_asks_first(evening):
    second_round(evening)
    evening.tap("Edit round 1")
    evening.type("bet-0", "20")
    evening.go("Evening")
    evening.tap("New evening")
    expect(evening.sheet).to_contain_text("Round 1 has unsaved changes.")
    evening.tap("Cancel", "Edit round 2", "Save the changes")
    expect(evening.page.locator(".notice.aside")).to_contain_text("Round 2 of the evening is open")
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Kari40"])


def test_a_new_evening_closes_the_old_round_and_can_be_taken_back(evening):
    evening.go("Evening")
    evening.tap("Edit round 1")
    evening.go("Evening")
    evening.tap("New evening", "New evening")
    expect(evening.page.locator(".notice.aside, .rounds")).to_have_count(0)
    evening.tap("Put it back")
    expect(evening.transfers).to_have_text(["Ola pays Kari15"])


def test_rules_changed_in_an_old_round_are_that_rounds_own(evening):
    evening.go("Evening")
    evening.tap("Edit round 1")
    evening.choose("preset", "simple")
    evening.tap("Back to my round", "Save the changes")
    expect(evening.page.locator(".in-force")).to_contain_text("none agreed")
    evening.go("Evening")
    expect(evening.transfers).to_have_text(["Ola pays Kari10"])


def test_an_export_carries_the_rules_and_the_people_however_it_was_saved(table, visit):
    table.choose("preset", "simple")
    table.seat("Ola", Åse=10)
    table.keys("A 9 K")
    table.save()
    table.go("Evening")
    download = table.export()
    assert re.fullmatch(r"tjueen-evening-\d{4}-\d\d-\d\d\.json", download.suggested_filename)
    friend = visit()
    friend.go("Evening")
    friend.pick_file(b"\xef\xbb\xbf" + Path(download.path()).read_bytes().replace(b"\n", b"\r\n"))
    expect(friend.transfers).to_have_text(["Ola pays Åse10"])
    friend.go("Round")
    friend.keys("A 9 K")
    friend.save()
    friend.go("Evening")
    expect(friend.transfers).to_have_text(["Ola pays Åse20"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"]}", b"", "it is damaged"),
        (b'"K"', b'"X"', "it is damaged"),
        (b'"version":3', b'"version":4', "newer version"),
        (b"tjueen-evening", b"a-recipe", "something else"),
        (b"Kari", b"K\xe5ri", "not valid UTF-8"),
    ],
)
def test_a_damaged_file_is_not_imported(evening, old, new, cause):
    evening.go("Evening")
    expect(evening.transfers).to_have_count(1)
    before = evening.stored()
    evening.pick_file(before["tjueen.evening"].encode().replace(old, new, 1))
    expect(evening.notice).to_contain_text(cause)
    assert evening.stored() == before


def test_a_round_that_cannot_be_ruled_on_costs_the_others_nothing(evening):
    evening.enter("10 9", "10")
    evening.ask()
    expect(evening.verdict).to_have_text("Not finished")
    evening.save()
    evening.tap("Save it as it is")
    evening.tap("See why")
    expect(evening.transfers).to_have_text(["Ola pays Kari15"])
    expect(evening.rounds.first.locator(".fault")).to_contain_text("upcard")


def test_undo_says_that_it_will_take_the_import_and_can_be_redone(evening, visit):
    friend = visit()
    friend.go("Evening")
    friend.pick_file(evening.stored()["tjueen.evening"].encode())
    friend.go("Round")
    friend.keys("A 9 K")
    friend.save()
    friend.go("Evening")
    expect(friend.transfers).to_have_text(["Ola pays Kari30"])
    expect(friend.button("Undo")).to_have_text("Undothe import")
    friend.tap("Undo")
    expect(friend.rounds).to_have_count(1)
    friend.go("Round")
    friend.go("Evening")
    friend.tap("Redo")
    expect(friend.transfers).to_have_text(["Ola pays Kari30"])


def test_a_removed_round_comes_back_with_its_unsaved_changes(evening):
    evening.go("Evening")
    evening.tap("Edit round 1")
    evening.type("bet-0", "20")
    evening.go("Evening")
    evening.tap("Remove round 1")
    expect(evening.page.locator(".notice.aside, .rounds")).to_have_count(0)
    evening.tap("Put it back")
    expect(evening.transfers).to_have_text(["Ola pays Kari15"])
    expect(evening.page.locator(".notice.aside")).to_contain_text("It has unsaved changes.")
