"""A finished round is part of the evening at once, with the rules that it was played under."""

import json

import pytest
from playwright.sync_api import expect


@pytest.fixture
def finished(table):
    """Kari has a blackjack on 10 against Ola, and nobody has tapped Next round."""
    table.seat("Ola", Kari=10)
    table.keys("A 9 K")
    expect(table.nets).to_have_text(["+15"])
    return table


def add_people(table, *names):
    table.go("Evening")
    for name in names:
        table.type("new-person", name)


def test_the_last_round_counts_is_exported_and_goes_with_its_evening(finished, visit):
    table = finished
    table.go("Evening")
    expect(table.transfers).to_have_text(["Ola pays Kari15"])
    other = visit()
    other.go("Evening")
    other.pick_file(table.export().path().read_bytes())
    expect(other.transfers).to_have_text(["Ola pays Kari15"])
    table.tap("New evening", "New evening")
    expect(table.rounds).to_have_count(0)
    table.go("Round")
    expect(table.cards("0-0")).to_have_count(0)


def test_a_round_in_play_is_named_as_not_counted_and_outlasts_a_new_evening(evening):
    table = evening
    table.keys("10 9 6")
    expect(table.hint).to_contain_text("Kari has 16")
    table.go("Evening")
    expect(table.page.get_by_text("Not counted yet: Round 2.")).to_be_visible()
    expect(table.transfers).to_have_text(["Ola pays Kari15"])
    table.tap("New evening", "New evening")
    table.go("Round")
    expect(table.cards("0-0")).to_have_text(["10", "6"])


@pytest.mark.parametrize(("answer", "owed"), [("This round too", 20), ("From the next round", 25)])
def test_a_new_rule_asks_about_a_finished_round(finished, answer, owed):
    table = finished
    table.go("Rules")
    table.tap("1:1")
    expect(table.sheet).to_contain_text("This round too, or from the next?")
    table.tap(answer)
    table.go("Round")
    if answer == "This round too":
        table.save()
    table.keys("A 9 K")
    table.go("Evening")
    expect(table.transfers).to_have_text([f"Ola pays Kari{owed}"])


def test_the_next_visit_to_the_rules_asks_again(finished):
    finished.choose("dealer_hits_soft_17", "true")
    finished.go("Rules")
    finished.tap("1:1")
    expect(finished.sheet).to_contain_text("This round too, or from the next?")


def test_the_evenings_undo_puts_back_the_round_that_was_on_the_table(finished):
    finished.go("Evening")
    finished.tap("Remove round 1")
    expect(finished.notice).to_contain_text("Round 1 is removed.")
    expect(finished.rounds).to_have_count(0)
    finished.tap("Undo")
    expect(finished.transfers).to_have_text(["Ola pays Kari15"])


def test_a_first_round_among_named_people_asks_who_dealt(table):
    add_people(table, "Kari", "Per", "Åse", "Ola")
    table.go("Round")
    table.entry_mode("Score only")
    for seat in range(3):
        table.type(f"bet-{seat}", "10")
        table.touch(table.button("Won", seat))
    table.save()
    expect(table.sheet).to_contain_text("Who dealt?")
    table.tap("Ola")
    table.go("Evening")
    expect(table.page.locator(".balances .net[aria-busy=false]")).to_have_text(["+10", "+10", "+10", "−30"])


def test_the_evening_asks_who_dealt_the_round_on_the_table(table):
    table.type("name-0", "Kari")
    table.type("bet-0", "10")
    table.keys("A 9 K")
    add_people(table, "Ola")
    table.tap("Who dealt?", "Ola")
    expect(table.transfers).to_have_text(["Ola pays Kari15"])


@pytest.mark.parametrize("who", ["Kari", "Per"])
def test_someone_who_is_dealt_in_again_has_their_old_seat(table, who):
    table.seat("Ola", Kari=10, Per=10, Åse=10)
    table.go("Evening")
    for choice in ("Sit out", "Deal in"):
        table.touch(table.page.locator(".person", has_text=who))
        table.tap(choice)
    table.go("Round")
    for seat, name in enumerate(["Kari", "Per", "Åse"]):
        expect(table.page.locator(f"#name-{seat}")).to_have_value(name)


def test_a_removed_round_can_be_put_back_after_an_undo_has_failed(evening):
    table = evening
    table.go("Evening")
    table.tap("Remove round 1")
    table.touch(table.page.locator(".person", has_text="Kari"))
    table.type("rename", "Karin")
    table.tap("Done")
    table.go("Round")
    table.keys("A 9 K")
    table.save()
    table.go("Evening")
    table.tap("Undo")
    expect(table.notice).to_contain_text("Could not undo renaming Kari")
    table.tap("Undo")
    expect(table.transfers).to_have_text(["Ola pays Karin30"])


def test_a_new_name_in_somebodys_only_round_is_asked_about(evening):
    table = evening
    table.go("Evening")
    table.tap("Edit round 1")
    table.type("name-0", "Liv")
    expect(table.sheet).to_contain_text("The same person?")


def test_saving_a_payment_says_that_it_changes_no_balance(evening):
    table = evening
    table.go("Evening")
    table.tap("Edit round 1", "Lost")
    table.save()
    expect(table.notice).to_contain_text("What was paid at the table changes no balance.")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file["rounds"][0]["players"][0].update(bet="1x"), "round 1 has an amount that cannot be read"),
        (lambda file: file["seating"].update(dealer="stranger"), "it seats somebody who is not among its people"),
        (lambda file: file["rounds"][0]["dealer"].update(person="stranger"), "it seats somebody"),
    ],
)
def test_a_file_that_no_export_can_have_made_is_refused(evening, spoil, cause):
    evening.go("Evening")
    file = json.loads(evening.export().path().read_bytes())
    spoil(file)
    evening.pick_file(json.dumps(file).encode())
    expect(evening.notice).to_contain_text(cause)


def test_an_import_asks_before_it_replaces_buy_ins(table):
    add_people(table, "Kari")
    file = table.export().path().read_bytes()
    table.touch(".person")
    table.type("buy-in", "50")
    table.tap("Done")
    table.pick_file(file)
    expect(table.sheet).to_contain_text("Replace this evening?")
