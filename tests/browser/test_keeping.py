"""Links, tabs, and what the browser keeps."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SAVED = Path(__file__).with_name("saved")
DEBT = re.compile(r"Ola owes .*1\.5")


def shared_link(table):
    table.choose("preset", "vegas_6_to_5")
    table.seat("Ola", **{"Åse 李": 10})
    table.enter("A K", "9")
    table.ask()
    return table.link()


def test_a_link_carries_the_round_and_its_rules_and_stores_nothing(table, visit):
    friend = visit(shared_link(table))
    expect(friend.summary).to_contain_text("12 at 6:5")
    expect(friend.page.locator("#name-0")).to_have_value("Åse 李")
    for section in ("Rules", "Evening", "Chart"):
        friend.go(section)
        expect(friend.page.locator(".notice.aside")).to_contain_text("a separate round, with its own rules")
    assert friend.stored() == {}


def test_a_damaged_link_is_named_and_changes_nothing(table):
    link, before = shared_link(table), table.stored()
    for damaged in (link[:-9], link[:-40] + ("A" if link[-40] != "A" else "B") + link[-39:], link.split("=")[0] + "=%"):
        table.page.goto(damaged)
        table.page.reload()
        expect(table.notice).to_contain_text("The link cannot be opened: it is damaged")
        expect(table.page.locator("#name-0")).to_have_value("Åse 李")
        assert table.stored() == before


def test_changes_to_a_link_stay_beside_ones_own_round_until_they_are_dropped(table, visit):
    link, friend = shared_link(table), visit()
    friend.keys("7 7", to="0-0")
    friend.page.goto(link)
    friend.choose("decks", "2")
    friend.page.goto(link.split("#")[0])
    expect(friend.cards("0-0")).to_have_text(["7", "7"])
    expect(friend.page.locator(".in-force")).to_contain_text("none agreed")
    friend.tap("Open it")
    expect(friend.page.locator(".in-force")).to_contain_text("2 packs")
    friend.tap("Back to my round", "Drop them")
    expect(friend.page.locator(".notice.aside")).to_have_count(0)


def test_back_to_my_round_gives_the_round_as_another_tab_has_played_it(table):
    other = table.another_tab(shared_link(table))
    expect(other.summary).to_be_visible()
    table.save()
    table.keys("7 7", to="0-0")
    other.tap("Back to my round")
    for tab in (table, other):
        expect(tab.cards("0-0")).to_have_text(["7", "7"])


def test_a_round_is_saved_once_from_two_tabs_and_its_own_link(table):
    link = shared_link(table)
    # This tab never hears of the other's change, as on a phone where it sleeps.
    table.page.context.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    asleep = table.another_tab()
    expect(asleep.cards("0-0")).to_have_count(2)
    table.save()
    asleep.page.evaluate("document.querySelector('.save').click()")
    table.page.goto(link)
    table.tap("Save as round 1", "Replace round 1")
    expect(table.transfers).to_have_text(["Ola pays Åse 李12"])


def test_a_card_in_one_tab_leaves_the_rules_set_in_another(table):
    other = table.another_tab()
    table.choose("preset", "vegas_6_to_5")
    other.enter("A K", "9")
    table.page.reload()
    expect(table.nets).to_have_text(["+12"])


def test_undo_does_not_reach_what_another_tab_has_changed_since(table):
    table.keys("7", to="0-0")
    table.another_tab().keys("8")
    expect(table.cards("0-0")).to_have_count(2)
    table.tap("Undo")
    expect(table.notice).to_contain_text("Something else has changed since")
    expect(table.cards("0-0")).to_have_text(["7", "8"])


@pytest.mark.parametrize(("section", "title"), [("Evening", "Kveld"), ("Chart", "Strategi")])
def test_a_reload_and_a_change_of_language_keep_the_place_and_the_language_is_remembered(table, section, title):
    table.go(section)
    table.touch(".language")
    current = table.page.locator("nav [aria-current]")
    expect(current).to_have_text(title)
    table.page.reload()
    expect(current).to_have_text(title)
    table.page.goto(table.page.url.split("?")[0])
    expect(current).to_have_text("Runde")


def test_a_full_browser_refuses_and_the_round_stays_on_the_table(table):
    table.enter("A K", "9")
    table.page.evaluate("""() => {
        let filler = "";
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { filler = localStorage.filler = filler + "x".repeat(size); } catch {}
        }
    }""")
    table.save()
    expect(table.notice).to_contain_text("Nothing was saved, as this browser has no room")
    expect(table.cards("0-0")).to_have_text(["A", "K"])


def test_a_damaged_evening_is_not_written_over(table):
    table.put({"tjueen.evening": '{"format":'})
    expect(table.page.get_by_role("alert")).to_contain_text("The saved evening cannot be read")
    table.enter("A K", "9")
    table.save()
    expect(table.notice).to_contain_text("Nothing was saved")
    assert table.stored()["tjueen.evening"] == '{"format":'
    table.tap("Throw it away", "Throw it away")
    table.save()
    expect(table.notice).to_contain_text("Round 1 is saved.")


@pytest.mark.parametrize("file", sorted(SAVED.glob("*.json")), ids=lambda file: file.stem)
def test_what_each_format_version_saved_opens_whole(visit, server, file):
    """Users hold data like these files. Add a file for a new version, and never change an old one."""
    saved = json.loads(file.read_bytes())
    expect(visit(server.url + "/" + saved["link"]).summary).to_contain_text(DEBT)
    table = visit()
    table.put(saved["storage"])
    expect(table.ask()).to_contain_text(DEBT)
    expect(table.page.locator(".in-force")).to_contain_text("Atlantic City · Blackjack pays 6:5")
    table.go("Evening")
    # The finished round on the table is like the saved one, and counts too.
    with_both = ["Ola deals · has 80−20", "Kari has 118+18", "Per has 102+2"]
    expect(table.page.locator(".balances li")).to_have_text(with_both)
    standings = ["Ola deals · has 90−10", "Kari has 109+9", "Per has 101+1"]
    friend = visit()
    friend.go("Evening")
    friend.pick_file(saved["storage"]["tjueen.evening"].encode())
    expect(friend.page.locator(".balances li")).to_have_text(standings)


def test_version_1_keeps_both_rounds_if_it_was_left_in_the_middle_of_an_edit(table):
    storage = json.loads((SAVED / "version-1.json").read_bytes())["storage"]
    kept = json.loads(storage["tjueen.table"])
    edited = json.loads(json.dumps(kept["round"]).replace('"bet": "10"', '"bet": "20"'))
    kept |= {"round": edited, "aside": kept["round"], "correcting": "1-2"}
    table.put(storage | {"tjueen.table": json.dumps(kept)})
    expect(table.page.locator("#bet-1")).to_have_value("10")
    expect(table.page.locator(".notice.aside")).to_contain_text("Round 1 has unsaved changes")
    table.tap("Open it")
    expect(table.page.locator("#bet-1")).to_have_value("20")


def test_the_tables_copy_does_not_replace_a_saved_round_unasked(table):
    table.page.goto(shared_link(table))
    table.type("bet-0", "20")
    table.tap("Add to the evening")
    table.go("Round")
    table.save()
    expect(table.sheet).to_contain_text("It is round 1 of the evening")
    table.tap("Clear the table")
    table.go("Evening")
    expect(table.transfers).to_have_text(["Ola pays Åse 李24"])


def test_version_2_counts_two_spellings_as_one_person_with_one_start(table):
    storage = json.loads((SAVED / "version-2.json").read_bytes())["storage"]
    evening = json.loads(storage["tjueen.evening"])
    evening["people"][1]["buy_ins"] = ["20"]
    evening["people"].append({"name": "kari", "bet": "", "buy_ins": ["50"]})
    table.put(storage | {"tjueen.evening": json.dumps(evening)})
    table.go("Evening")
    expect(table.page.locator(".balances li")).to_have_text(
        ["Ola deals · has 80−20", "Kari has 188+18", "Per has 102+2"]
    )


def test_a_second_tab_places_the_taps_that_a_closed_one_left_waiting(table):
    table.seat("Ola", Kari=10)
    other = table.another_tab()
    table.lose_the_service()
    table.keys("10 10 9 Stand 7")
    expect(other.hint).to_contain_text("Waiting for the referee")
    table.page.close()
    other.find_the_service()
    expect(other.nets).to_have_text(["+10"])
    expect(other.page.locator(".face")).to_have_text(["10", "7", "10", "9"])


def test_taps_from_two_tabs_are_placed_once_when_the_service_returns(table):
    table.seat("Ola", Kari=10)
    other = table.another_tab()
    table.lose_the_service()
    table.keys("5 10 4")
    expect(other.hint).to_contain_text("4")
    other.keys("K Stand 7")
    expect(table.hint).to_contain_text("Stand, 7")
    table.find_the_service()
    for tab in (table, other):
        expect(tab.page.locator(".face")).to_have_text(["10", "7", "5", "4", "K"])
        expect(tab.nets).to_have_text(["+10"])
