"""The page never guesses whose tap it was."""

import math
from random import Random

import pytest
from playwright.sync_api import expect

import tjueen
from tests.support import games, naive
from tests.support.browser import MOVES, RANKS


@pytest.mark.parametrize(
    ("keys", "net"),
    [
        ("5 10 10 9 6 2 8 K Stand:Anna 7 Stand Stand 9", "+20"),
        ("5 10 10 9 6 2 8 K 7 Stand Stand 9", "+20"),
        ("5 10 10 9 6 2 8 Double K Stand:Anna 7 Stand Stand 9", "+40"),
        ("A 10 10 9 K 2 8 Stand:Anna 7 Stand Stand 9", "+30"),
    ],
)
def test_a_stand_by_habit_is_not_the_next_players(table, keys, net):
    table.seat("Ola", Anna=20, Bjørn=10, Carl=40)
    table.keys(keys)
    expect(table.nets).to_have_text([net, "+10", "0"])


def test_a_stand_that_could_be_for_two_hands_is_asked_about_and_later_taps_wait(table):
    table.seat("Ola", Anna=20, Bjørn=10, Carl=40)
    table.keys("5 10 10 9 6 2 8")
    expect(table.page.locator(".moves small")).to_have_text(["Anna"] * 4)
    table.keys("K")
    expect(table.hint).to_have_text("Anna has 21 and is done. Bjørn has 12.")
    table.keys("Stand 7 Stand Stand 9")
    expect(table.hint).to_have_text("Whose was “Stand”? These wait: 7, Stand, Stand, 9")
    expect(table.nets).to_have_count(0)
    table.tap("Anna")
    expect(table.nets).to_have_text(["+20", "+10", "0"])


def test_a_double_after_a_hit_can_be_for_the_next_card(table):
    table.seat("Ola", Anna=50)
    table.keys("5 10 3 3 Double:next 10 8")
    expect(table.cards("0-0")).to_have_text(["5", "3", "3", "10"])
    expect(table.nets).to_have_text(["+50"])
    expect(table.ask()).to_contain_text("a hand may double after a hit")


@pytest.mark.parametrize("aimed", [False, True])
def test_a_doubled_hand_gets_its_card_after_a_late_split(table, aimed):
    table.seat("Ola", Anna=10, Bjørn=10)
    table.keys("8 10 9 8 9 3 Double:next")
    if aimed:
        table.entry_mode("Hand by hand")
    table.keys("Split 10")
    expect(table.cards("0-0")).to_have_text(["8", "3", "10"])
    expect(table.cards("0-1")).to_have_text(["8"])


@pytest.mark.parametrize("how", ["Remove the card", "To Ola"])
def test_a_hand_that_has_lost_a_card_has_still_stood(table, how):
    table.seat("Ola", Anna=10)
    table.keys("10 9 2 2 6 Stand")
    expect(table.hint).to_have_text("Next card: Ola")
    table.touch("#hand-0-0 .card >> nth=2")
    table.tap(how)
    table.keys("5", to="0-0")
    expect(table.page.locator("#hand-0-0 .void")).to_have_text(["5"])


def test_the_plus_of_the_hand_in_turn_leaves_the_deal_to_be_followed(table):
    table.touch("#hand-0-0 .slot")
    table.keys("10 9 8")
    expect(table.cards("0-0")).to_have_text(["10", "8"])
    expect(table.page.locator(".ways [aria-pressed=true]")).to_have_text("As dealt")


def test_suit_keys_come_only_when_a_payout_needs_them_and_mark_those_cards_in_turn(table):
    table.seat("Ola", Anna=10)
    table.tap("More for Anna")
    table.type("side-twenty_one_plus_three", "5")
    table.tap("Done")
    table.keys("K 9 7 Stand")
    expect(table.page.locator(".keypad .suit")).to_have_count(0)
    table.keys("9")
    for asked in ("Anna: the suit of the K?", "Anna: the suit of the 7?", "Ola: the suit of the 9?"):
        expect(table.hint).to_have_text(asked)
        table.tap("Hearts")
    expect(table.nets).to_have_text(["+15"])  # 17 loses 10 to 18, and the flush wins 25
    expect(table.page.locator(".keypad .suit")).to_have_count(0)


@pytest.mark.parametrize(
    ("keys", "net"),
    [
        ("8 10 9 8 9 10 Split:Anna Stand A Stand Stand 8", "+20"),
        ("5 10 9 6 9 K Double:Anna Stand:Bjørn 8", "+20"),
        ("5 10 9 6 9 9 Double:for_the_9 Stand:Bjørn 8", "+20"),
    ],
)
def test_a_split_or_a_double_may_be_tapped_after_its_card(table, keys, net):
    table.seat("Ola", Anna=10, Bjørn=10)
    table.keys(keys)
    expect(table.nets).to_have_text([net, "+10"])
    expect(table.hint).to_have_text("All in order")


def test_a_forbidden_surrender_is_offered_as_a_rule_and_the_next_tap_waits(table):
    table.seat("Ola", Anna=10, Bjørn=10)
    table.keys("10 10 9 6 9 Surrender Stand")
    expect(table.hint).to_have_text("Anna may not surrender by these rules. These wait: Stand")
    table.tap("We play late surrender")
    table.keys("8")
    expect(table.nets).to_have_text(["−5", "+10"])


def test_a_forbidden_surrender_can_be_taken_back(table):
    table.seat("Ola", Anna=10)
    table.keys("10 9 6 Surrender")
    table.tap("Play on")
    table.keys("4 Stand 8")
    expect(table.nets).to_have_text(["+10"])


def test_a_tap_that_waited_for_the_service_and_fits_two_hands_is_asked_about(table):
    table.seat("Ola", Anna=20, Bjørn=10, Carl=40)
    table.lose_the_service()
    table.keys("5 10 10 9 6 2 8 K Stand 7 Stand Stand 9")
    table.save()
    table.find_the_service()
    table.tap("See why")
    expect(table.rounds).to_contain_text("Whose was “Stand”?")
    table.tap("Edit round 1", "Anna")
    expect(table.nets).to_have_text(["+20", "+10", "0"])


def test_a_card_that_is_moved_takes_its_place_in_the_order_dealt(table):
    table.seat("Ola", Anna=10, Bjørn=10)
    table.keys("5 A 9 6 K")
    table.tap("6", "To Bjørn")
    expect(table.cards("1-0")).to_have_text(["A", "6", "K"])


@pytest.mark.parametrize(
    ("answer", "verdict", "net"),
    [("It came after the stand, and is void", "Irregular play", "+10"), ("10 9 5", "All in order", "−10")],
)
def test_a_card_that_is_moved_to_a_hand_that_has_stood_is_asked_about(table, answer, verdict, net):
    table.seat("Ola", Anna=10, Bjørn=10)
    table.keys("10 10 9 9 2 Stand 5")
    table.tap("5", "To Anna", answer)
    table.keys("Stand 8")
    expect(table.nets).to_have_text([net, "−10"])
    expect(table.hint).to_have_text(verdict)


@pytest.mark.parametrize(
    ("keys", "nets"),
    [
        ("Surrender:Bjørn 9", ["+40", "−5"]),
        ("Stand:Anna Surrender 9", ["+40", "−5"]),
        ("Surrender:Anna Stand 9", ["−20", "−10"]),
        ("4 Stand 9", ["+40", "+10"]),
    ],
)
def test_a_double_that_may_be_rescued_needs_no_stand(table, keys, nets):
    table.choose("preset", "spanish_21")
    table.seat("Ola", Anna=20, Bjørn=10)
    table.keys("5 K K 6 6 Double 9")
    expect(table.hint).to_have_text("Anna has 20, and may rescue the double. Bjørn has 16.")
    table.tap("Best play?")
    expect(table.sheet.locator(".bars")).to_contain_text("Rescue")
    table.tap("Done")
    table.keys(keys)
    expect(table.nets).to_have_text(nets)


def test_a_card_that_is_erased_after_a_stand_is_replaced_in_the_same_hand(table):
    table.seat("Ola", Anna=20, Bjørn=10)
    table.keys("10 10 9 4 8 5 Stand")
    table.tap("Remove the last card")
    table.keys("6 Stand 9")
    expect(table.nets).to_have_text(["+20", "0"])


def test_moving_the_latest_card_on_mends_a_forgotten_stand(table):
    table.seat("Ola", Anna=20, Bjørn=10)
    table.keys("10 10 6 9 7 Stand Q")
    table.tap("Queen", "To Ola")
    table.keys("K")
    expect(table.nets).to_have_text(["+20", "+10"])


NAMES = ["Anna", "Bjørn", "Carl"]


def taps_of_a_game(rng, tapper):
    """Deal a round, and return its nets and its taps. A move comes with the name of the hand that makes it."""
    rules = naive.DEFAULTS | {"insurance": False}
    shoe = [naive.rank(card) for card in games.random_shoe(rng, rules)[:80]]
    game = tjueen.Game({"rules": rules, "players": [{"name": name, "bet": 10} for name in NAMES], "shoe": shoe})
    events = game.events
    while game.actions:
        total = game.table.players[game.next.player].hands[game.next.hand].total
        likely = {"hit": 6 if total < 17 else 0.5, "stand": 2, "double": 3 if total < 13 else 0.3, "split": 8}
        game.act(*rng.choices(game.actions, [likely[action] for action in game.actions]), player=game.next.player)
        events += game.events
    if game.settlement.dealer.blackjack:  # it is entered out of turn
        return taps_of_a_game(rng, tapper)

    hands, taps, late = [[[]] for _ in NAMES], [], None

    def move(key, seat, index):
        return key, f"{NAMES[seat]}, hand {index + 1}" if len(hands[seat]) > 1 else NAMES[seat]

    def stand_on_blackjacks(seats):
        dealt = (seat for seat in seats if len(hands[seat]) == 1 and naive.is_blackjack(hands[seat][0]))
        return [move("stand", seat, 0) for seat in dealt] if tapper == "stands" else []

    doubled, turn = False, 0
    for event in events:
        if event.action or event.type == "reveal":
            seat = len(NAMES) if event.player is None else event.player
            taps, turn = taps + stand_on_blackjacks(range(turn, seat)), seat
        if event.action in ("stand", "double", "split"):
            key, doubled = move(event.action, event.player, event.hand), event.action == "double"
            if doubled and tapper == "doubles late":
                late = key
            else:
                taps.append(key)
            if event.action == "split":
                hands[event.player].insert(event.hand + 1, [hands[event.player][event.hand].pop()])
        elif event.card:
            taps += [event.card, *[late] * bool(late)]
            if event.player is not None:
                cards = hands[event.player][event.hand]
                cards.append(event.card)
                is_split = len(hands[event.player]) > 1
                has_ended = doubled or naive.value(cards)[0] >= 21 or (is_split and cards[0] == "A")
                if tapper == "stands" and has_ended and (is_split or len(cards) > 2):
                    taps.append(move("stand", event.player, event.hand))
            doubled, late = False, None
    return [player.net for player in game.settlement.players], taps


def key_spots(page):
    """Return the middle of each card key and decision key, by its label, as a thumb learns them."""
    spots = {}
    for name, key in zip([*MOVES, *RANKS], page.locator(".moves .named, .ranks .key").all(), strict=True):
        box = key.bounding_box()
        spots[name.lower()] = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return spots


def answer_if_asked(table, who):
    table.page.wait_for_function("() => !document.querySelector('.hint p').textContent.startsWith('Waiting')")
    answers = table.page.locator(".whose")
    if answers.count():
        table.touch(answers.filter(has_text=who).first)


@pytest.mark.parametrize("tapper", ["taps only choices", "stands", "doubles late"])
def test_each_kind_of_tapper_gets_the_round_that_was_dealt_with_a_thumb_that_never_looks(table, tapper):
    rng = Random(tapper)
    table.seat("Ola", **dict.fromkeys(NAMES, 10))
    spots = key_spots(table.page)
    for _ in range(10):
        nets, taps = taps_of_a_game(rng, tapper)
        for tap in taps:
            key, who = (tap, None) if isinstance(tap, str) else tap
            table.page.mouse.click(*spots[key.lower()])
            if who:
                answer_if_asked(table, who)
        expect(table.hint).to_have_text("All in order")
        expect(table.nets).to_have_text([f"{net:+}".replace("-", "−") if net else "0" for net in nets])
        assert all(math.dist(spot, spots[key]) < 1 for key, spot in key_spots(table.page).items())
        table.save()
