"""`tjueen.Game`, and what /play gains for apps: whose turn it is, and the events."""

import json
import pickle
from decimal import Decimal, localcontext
from random import Random

import pytest

import tjueen
from tests.support.lengths import long_after
from tests.support.rounds import pick

SEATS = [{"name": "Kari", "bet": 10}, {"name": "Per", "bet": 10}]


def deal(shoe, players=SEATS, **rules):
    return {"rules": rules, "players": players, "shoe": shoe.split()}


def messages(turn):
    return [event["message"] for event in turn["events"]]


def test_a_second_tap_after_a_bust_does_not_hit_the_next_players_20(api):
    hit = {"action": "hit", "player": 0}
    turn = api.ok("/play", deal("K K 9 6 Q 8 J 5") | hit)
    [error] = api.errors("/play", turn["round"] | hit)
    assert pick(error, "code", "pointer") == ("not_your_turn", "/player")
    assert error["message"] == "It is not that player's turn, as Per is next, whose `player` is 1."
    over = api.ok("/play", turn["round"] | {"action": "stand", "player": 1})
    assert api.faults("/play", over["round"] | hit) == [("not_your_turn", "/player")]


def test_a_second_tap_does_not_hit_the_next_split_hand(api):
    hit = {"action": "hit", "player": 0, "hand": 0}
    turn = api.ok("/play", deal("8 9 8 8 K Q J 5", SEATS[:1]) | {"action": "split"})
    turn = api.ok("/play", turn["round"] | hit)
    assert api.faults("/play", turn["round"] | hit) == [("not_your_turn", "/hand")]
    assert api.faults("/play", turn["round"] | {"action": "hit", "hand": 1}) == [("conflicting_choices", "/hand")]
    assert messages(api.ok("/play", turn["round"] | hit | {"hand": 1}))[:2] == [
        "Kari (hand 2) hits.",
        "Kari (hand 2) gets 5 and busts with 23.",
    ]


def test_the_events_of_a_round(api):
    turn = api.ok("/play", deal("6S 6C 5H 10S KD 8H", SEATS[:1]))
    fields = ("type", "player", "hand", "card", "action", "message")
    assert [pick(event, *fields) for event in turn["events"]] == [
        ("card", 0, 0, "6S", None, "Kari gets 6♠."),
        ("card", None, None, "6C", None, "The dealer gets 6♣."),
        ("card", 0, 0, "5H", None, "Kari gets 5♥ and has 11."),
        ("card", None, None, None, None, "The dealer takes a card face down."),
    ]
    assert api.ok("/play", turn["round"])["events"] == []
    turn = api.ok("/play", turn["round"] | {"action": "double"})
    assert [pick(event, *fields) for event in turn["events"]] == [
        ("action", 0, 0, None, "double", "Kari doubles."),
        ("card", 0, 0, "KD", None, "Kari gets K♦ and has 21."),
        ("reveal", None, None, "10S", None, "The dealer turns over 10♠ and has 16."),
        ("card", None, None, "8H", None, "The dealer gets 8♥ and busts with 24."),
    ]
    assert api.ok("/play", turn["round"])["events"] == []


def test_the_hole_card_stays_down_until_the_offers_are_answered(api):
    turns = [api.ok("/play", deal(f"9 A 9 {hole} 5", SEATS[:1])) for hole in ("K", "7")]
    assert turns[0]["events"] == turns[1]["events"]
    assert [messages(api.ok("/play", turn["round"] | {"action": "decline"})) for turn in turns] == [
        ["Kari says no to the offer.", "The dealer turns over K and has blackjack."],
        ["Kari says no to the offer."],
    ]


def test_a_dealer_without_a_hole_card_turns_nothing_over(api):
    turn = api.ok(
        "/play", deal("K A Q 6", SEATS[:1], dealer_peeks="never", insurance=False) | {"action": "stand"}, language="nb"
    )
    assert messages(turn)[-2:] == ["Kari står.", "Dealeren får 6 og har myk 17."]


def as_json(answer):
    return json.loads(tjueen.to_json(answer), parse_float=Decimal)


def follow(shown, events):
    """Keep the cards on the table from the events alone."""
    for event in events:
        if event.action == "split":
            hands = shown[event.player]
            hands[event.hand : event.hand + 1] = [[card] for card in hands[event.hand]]
        elif event.card:
            shown[event.player][event.hand or 0].append(event.card)


@pytest.mark.parametrize("preset", long_after(2, tjueen.presets().presets), ids=lambda preset: preset.name)
def test_a_game_is_play_without_the_json_and_its_events_tell_the_whole_table(preset):
    rng = Random(preset.name)
    for _ in range(20):
        shoe = rng.sample(preset.cards, 48)
        request = {"rules": {"preset": preset.name}, "players": SEATS, "shoe": shoe}
        game, turn = tjueen.Game(request), tjueen.play(request)
        shown = {seat: [[]] for seat in (None, 0, 1)}
        while True:
            assert as_json({name: getattr(game, name) for name in turn.__struct_fields__}) == as_json(turn)
            follow(shown, game.events)
            table = game.table
            assert shown == {None: [table.dealer.cards]} | {
                seat: [hand.cards for hand in player.hands] for seat, player in enumerate(table.players)
            }
            if game.settlement:
                break
            action = "split" if "split" in game.actions else rng.choice(game.actions)
            turn = tjueen.play(turn.round | {"action": action, "player": turn.table.next.player})
            game.act(action, player=game.next.player, hand=game.next.hand)


@pytest.mark.parametrize(
    ("action", "details", "code"),
    [
        ("split", {}, "illegal_action"),
        ("hitt", {}, "invalid_value"),
        (None, {}, "wrong_type"),
        ("hit", {"player": 1}, "not_your_turn"),
        ("hit", {"player": None}, "player_needed"),
        ("hit", {"player": "Kari"}, "wrong_type"),
        ("hit", {"amount": 5}, "conflicting_choices"),
        ("double", {"amount": 50}, "double_amount_not_allowed"),
        ("hit", {}, "too_many_copies"),
    ],
)
def test_a_refused_action_changes_nothing(action, details, code):
    game = tjueen.Game(deal("5S K 9 6H Q 8 5S 2", decks=1))
    before = as_json([game.round, game.events, game.table])
    with pytest.raises(tjueen.Refused) as refusal:
        game.act(action, **{"player": 0} | details)
    assert (refusal.value.problem.errors[0].code, as_json([game.round, game.events, game.table])) == (code, before)
    game.act("stand", player=0)
    game.act("stand", player=1)
    assert [player.net for player in game.settlement.players] == [-10, 10]


def test_a_game_can_be_stored_and_keeps_its_money_exact():
    game = tjueen.Game(deal("K 9 Q 8", [{"bet": Decimal("123456.78")}]))
    for stored in (pickle.loads(pickle.dumps(game)), tjueen.Game(tjueen.to_json(game.round))):
        with localcontext(prec=3):
            stored.act("stand")
            assert stored.settlement.players[0].returned == Decimal("246913.56")
    assert game.settlement is None
