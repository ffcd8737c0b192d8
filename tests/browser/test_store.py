"""Any sequence of entries, corrections, seatings, imports, undos, reloads, tabs and outages fits a plain model."""

import json
import random
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

STEPS = 60
RANKS = ["9", "10", "K"]
BLACKJACK_WINS = {None: 1.5, "simple": 1, "vegas_6_to_5": 1.2}
IDS = count(1)


@dataclass(frozen=True)
class Round:
    id: int = 0
    player: tuple = ()
    dealer: tuple = ()
    stood: bool = False
    bet: str = "10"
    preset: str | None = None
    seats: tuple = ()  # of a saved round: the dealer's name, and the player's

    @classmethod
    def stored(cls, kept):
        (player,), dealer = kept["players"], tuple(kept["dealer"]["cards"])
        (hand,) = player["hands"]
        preset, seats = kept["rules"].get("preset"), (kept["dealer"]["name"], player["name"])
        return cls(0, tuple(hand["cards"]), dealer, hand["stood"], player["bet"], preset, seats)

    def net(self):
        """Return the player's net, or None unless both have two cards and the result is plain."""
        if self.player == ("A", "K") and self.dealer == ("9", "K"):
            return int(self.bet) * BLACKJACK_WINS[self.preset]
        if len(self.player) != 2 or len(self.dealer) != 2 or "A" in self.player + self.dealer:
            return None
        nines = self.dealer.count("9") - self.player.count("9")
        return int(self.bet) * ((nines > 0) - (nines < 0))


class Night:
    """Two tabs of one browser, and the model: one round, one preset, two people, and the saved rounds by id."""

    def __init__(self, table, chance):
        table.seat("Ola", Kari=10)
        table.tap("Pass the deal")
        table.type("bet-0", "10")
        table.page.reload()
        self.seats = self.next_seats = ("Kari", "Ola")
        self.tabs, self.chance = [table, table.another_tab()], chance
        self.round, self.preset, self.saved = Round(), None, {}
        self.undoable = {tab: [] for tab in self.tabs}
        self.alone = dict.fromkeys(self.tabs, 0)  # how many steps a tab has made since the other was used
        self.away = False

    def did(self, tab, saved=None, **changes):
        before = self.round
        self.round = Round() if saved else replace(before, **changes)
        if not saved and not (before.player or before.dealer):
            self.round = replace(self.round, id=next(IDS))
        self.undoable[tab].append((before, self.round, saved))
        self.alone[tab] += 1

    def is_blank(self):
        return not (self.round.player or self.round.dealer)

    def start_afresh(self):
        """Reload both tabs. The model does not follow an undo across a change of people."""
        for tab in self.tabs:
            self.reload(tab)

    def change_dealer(self, tab):
        if not self.away:
            self.next_seats = self.next_seats[::-1]
            tab.go("Evening")
            tab.touch(tab.page.locator(".person", has_text=self.next_seats[0]))
            tab.tap("Make dealer")
            self.seats = self.next_seats if self.is_blank() else self.seats
            tab.go("Round")
            self.start_afresh()

    def rename(self, tab):
        if not self.away:
            old, new = self.chance.choice(self.seats), f"Name {next(IDS)}."
            tab.go("Evening")
            tab.touch(tab.page.locator(".person", has_text=old))
            tab.type("rename", new)
            tab.tap("Done")
            tab.go("Round")

            def renamed(seats):
                return tuple(new if name == old else name for name in seats)

            self.seats, self.next_seats = renamed(self.seats), renamed(self.next_seats)
            self.saved = {id: replace(one, seats=renamed(one.seats)) for id, one in self.saved.items()}
            self.start_afresh()

    def export_and_import(self, tab):
        """Export the evening, start a new one, and import the file. Undoing and redoing that changes nothing."""
        if self.saved and self.is_blank() and self.seats == self.next_seats and not (self.away or self.round.stood):
            tab.go("Evening")
            file = Path(tab.export().path()).read_bytes()
            tab.tap("New evening", "New evening")
            tab.pick_file(file)
            expect(tab.rounds).to_have_count(len(self.saved))
            tab.tap("Undo")
            expect(tab.rounds).to_have_count(0)
            tab.tap("Redo")
            tab.go("Round")
            self.start_afresh()

    def add_card(self, tab):
        hand, rank = self.chance.choice(["player", "dealer"]), self.chance.choice(RANKS)
        tab.keys(rank, to="0-0" if hand == "player" else hand)
        self.did(tab, **{hand: (*getattr(self.round, hand), rank)})

    def deal(self, tab):
        if self.round.player or self.round.dealer or self.round.stood:
            return self.save(tab)
        first, second = self.chance.choice([("A", "K"), ("9", "10"), ("K", "10"), ("9", "9")])
        taps = [(first, {"player": (first,)}), ("9", {"dealer": ("9",)}), (second, {"player": (first, second)})]
        taps += [("Stand", {"stood": True})] * (first != "A") + [("K", {"dealer": ("9", "K")})]
        tab.entry_mode("As dealt")
        for key, changes in taps:
            tab.keys(key)
            self.did(tab, **changes)
        return self.save(tab) if self.chance.random() < 0.5 else None

    def mend(self, tab):
        cards = list(self.round.player)
        if cards and not self.away:
            index = self.chance.randrange(len(cards))
            tab.touch(tab.cards("0-0").nth(index))
            new = self.chance.choice([[], ["9" if cards[index] != "9" else "10"]])
            tab.tap(*new or ["Remove the card"])
            cards[index : index + 1] = new
            self.did(tab, player=tuple(cards))

    def save(self, tab):
        if self.round.dealer:
            tab.save()
            if tab.sheet.count():
                tab.tap("Save it as it is")
            self.saved[self.round.id] = replace(self.round, preset=self.preset, seats=self.seats)
            self.did(tab, saved=self.saved[self.round.id])
            if self.seats != self.next_seats:
                self.seats = self.next_seats
                self.start_afresh()

    def undo(self, tab):
        if not self.undoable[tab]:
            return expect(tab.button("Undo")).to_be_disabled()
        before, after, saved = self.undoable[tab].pop()
        tab.tap("Undo")
        if "Could not undo" in tab.notice.last.inner_text():
            assert not self.alone[tab] or (saved and saved.preset != self.preset)
            return self.undoable[tab].clear()
        assert self.round == after
        assert not saved or self.saved.pop(saved.id) == replace(before, preset=self.preset, seats=self.seats)
        self.round, self.alone[tab] = before, max(0, self.alone[tab] - 1)
        if self.chance.random() < 0.3:
            tab.tap("Redo")
            self.round, self.alone[tab] = after, self.alone[tab] + 1
            self.saved |= {saved.id: saved} if saved else {}
            self.undoable[tab].append((before, after, saved))
        return None

    def change_rules(self, tab):
        self.preset = self.chance.choice([one for one in BLACKJACK_WINS if one != self.preset])
        tab.choose("preset", self.preset or "undefined")

    def edit_saved(self, tab):
        if self.saved and not self.away:
            number = self.chance.randrange(len(self.saved))
            old, bet = list(self.saved.values())[number], str(10 * next(IDS))
            tab.go("Evening")
            tab.tap(f"Edit round {number + 1}")
            tab.type("bet-0", bet)
            tab.page.reload()
            self.undoable[tab].clear()
            tab.save()
            if tab.sheet.count():
                tab.tap("Save it as it is")
            tab.go("Round")
            self.saved[old.id] = replace(old, bet=bet)

    def reload(self, tab):
        tab.page.reload()
        self.undoable[tab].clear()

    def outage(self, tab):
        self.away = not self.away
        if self.away:
            return tab.lose_the_service()
        tab.find_the_service()
        return tab.page.evaluate("dispatchEvent(new Event('focus')), dispatchEvent(new Event('online'))")

    def check(self, tab):
        """Check that both tabs show the model's round and that its evening is stored, once no taps wait."""
        if not self.away:
            tab.page.wait_for_function("""() => !Object.values(localStorage).join().includes('"waiting":[{')""")
            for one in self.tabs:
                expect(one.cards("0-0")).to_have_text(list(self.round.player))
                for field, name in zip(("#name-dealer", "#name-0"), self.seats, strict=True):
                    expect(one.page.locator(field)).to_have_value(name)
                expect(one.cards("dealer")).to_have_text(list(self.round.dealer))
            rounds = json.loads(tab.stored().get("tjueen.evening", "{}")).get("rounds", [])
            assert [Round.stored(kept) for kept in rounds] == [replace(one, id=0) for one in self.saved.values()]
        # A change takes a moment to reach the other tab. A person could not switch tabs sooner.
        same = "kept => Object.keys(kept).every((key) => localStorage[key] === kept[key])"
        for other in self.tabs:
            other.page.wait_for_function(same, arg=tab.stored())


@pytest.mark.parametrize("seed", range(3))
def test_two_tabs_leave_what_the_model_says(table, seed):
    chance = random.Random(seed)
    night, tab = Night(table, chance), table
    acts = [night.add_card, night.deal, night.undo] * 3 + [night.mend, night.save] * 2
    acts += [night.change_rules, night.edit_saved, night.reload, night.outage]
    acts += [night.change_dealer, night.rename, night.export_and_import, night.export_and_import]
    for _ in range(STEPS):
        if chance.random() < 0.25:
            night.alone[tab] = 0
            tab = chance.choice(night.tabs)
        chance.choice(acts)(tab)
        night.check(tab)
    if night.away:
        night.outage(tab)
    night.check(tab)
    for _ in range(STEPS):  # play on until there is a net to compare
        if any(one.net() is not None for one in night.saved.values()):
            break
        chance.choice([night.deal, night.deal, night.add_card])(tab)
        night.check(tab)
    tab.go("Evening")
    on_table = 1 if night.round.player else 0  # it is listed first
    newest_first = enumerate(reversed(night.saved.values()), start=on_table)
    plain = {place: one.net() for place, one in newest_first if one.net() is not None}
    assert plain
    expect(tab.rounds).to_have_count(on_table + len(night.saved))
    for place, net in plain.items():
        expect(tab.rounds.nth(place).locator(".net").first).to_have_text(f"{net:+g}".replace("-", "−") if net else "0")
