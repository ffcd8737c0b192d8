"""A review gives back the actions that were taken, at the costs that /advise gave at the time."""

import json
from decimal import Decimal
from functools import cache
from random import Random

import pytest

import tjueen
from tests.support import games, logs, naive
from tests.support.lengths import long, long_after
from tests.support.rounds import hand, pick, player, table


@cache
def random_table(seed):
    return games.random_rules(Random(seed), dealer_chooses=False)


def deal(rng, rules, players):
    return tjueen.Game({"rules": rules, "players": players, "shoe": games.random_shoe(rng, rules)[:120]})


def as_seen_by(game, seat):
    round = game.round
    return {
        "rules": round["rules"],
        "dealer": {"cards": round["dealer"]["cards"][:1]},
        "players": [round["players"][seat]],
    }


def advised_costs(game, seen):
    """What /advise says that each action open to the player in turn costs."""
    seat = game.next.player
    advice = tjueen.advise(as_seen_by(game, seat) | {"seen": seen})
    worth = {one.action: one.ev for one in advice.actions}
    if "decline" in game.actions:
        surrender = worth.pop("surrender") - max(worth.values()) if "surrender" in game.actions else 0
        most = (game.table.players[seat].max_insurance or 0) / game.round["players"][seat]["bet"]
        insurance = (advice.insurance_ev or 0) * float(most) + max(surrender, 0)
        worth = {"decline": 0, "surrender": surrender, "insurance": insurance, "even_money": advice.even_money_gain}
    best = max(worth[action] for action in game.actions)
    return {action: best - worth[action] for action in game.actions}


def finished(game):
    return {name: value for name, value in game.round.items() if name != "shoe"}


@pytest.mark.parametrize("seed", long_after(1, range(8)))
def test_a_review_of_a_game_has_its_actions_and_the_advice_of_the_time(seed):
    rng, rules, compared = Random(seed), random_table(seed), 0
    for _ in range(25):
        game, taken = deal(rng, rules, games.random_players(rng, rules)[:2]), []
        seen = game.round["shoe"][-rng.randint(1, 4) :]
        while game.actions:
            seat, index = game.next.player, game.next.hand
            [action] = rng.choices(game.actions, [8 if action == "split" else 1 for action in game.actions])
            cards = game.table.players[seat].hands[index].cards
            taken.append((seat, index, cards, action, pytest.approx(advised_costs(game, seen)[action], abs=1e-9)))
            game.act(action, player=game.next.player)
        review = tjueen.review(finished(game) | {"seen": seen})
        reviewed = [(one.player, one.hand, one.cards, one.action, one.cost) for one in review.decisions]
        if any(action == "split" and index for _, index, _, action, _ in taken):  # the record cannot show that order
            assert "resplit_order" in [one.code for one in review.assumptions]
            assert [one[3] for one in reviewed].count("split") == [one[3] for one in taken].count("split")
        else:
            assert reviewed == taken
            compared += len(taken)
    assert compared > 15


def chart_action(analysis, game):
    """The play that the docs of /analyze say to take from its chart."""
    held = game.table.players[0].hands[game.next.hand]
    recorded, chart = game.round["players"][0]["hands"][game.next.hand], analysis.chart

    def name(card):
        return "A" if naive.pips(card) == 1 else str(naive.pips(card))

    if "even_money" in game.actions and analysis.even_money_gain_percent > 0:
        return "even_money"
    if "decline" in game.actions and "surrender" not in game.actions:
        return "decline"
    if recorded.get("doubled"):
        if naive.doubles_free(held.cards[:-1], naive.DEFAULTS | game.round["rules"]):
            return "stand"
        rows = chart.rescue[str(held.total)]
    elif "split" in held.legal_actions:
        rows = chart.pairs[name(held.cards[0])]
    else:
        is_free = game.next.hand and naive.splits_free(held.cards, game.round["rules"])
        totals = chart.free_hands if is_free else (chart.by_cards or {}).get(str(len(held.cards)), chart)
        rows = (totals.soft if held.soft else totals.hard)[str(held.total)]
    cell = rows[name(game.round["dealer"]["cards"][0])]
    if "decline" in game.actions:
        return "surrender" if cell[0] == "surrender" else "decline"
    return next((action for action in cell if action in game.actions), "stand")


@pytest.mark.parametrize(
    "rules",
    [{"preset": "spanish_21"}, {"preset": "free_bet"}, {"decks": 1, "surrender": "early", "blackjack_pays": "6:5"}],
    ids=["spanish_21", "free_bet", "early"],
)
@pytest.mark.parametrize("count", [10, long(200)])
def test_play_by_the_chart_has_no_mistakes(rules, count):
    rng, analysis, costs = Random(1), tjueen.analyze({"rules": rules}), []
    in_force = json.loads(tjueen.to_json(analysis.rules), parse_float=Decimal)
    for _ in range(count):
        game = deal(rng, in_force, [{"bet": 10}])
        while game.actions:
            game.act(chart_action(analysis, game))
        review = tjueen.review(finished(game))
        if not review.assumptions:
            assert [one for one in review.decisions if one.mistake] == []
            costs += [one.cost for one in review.decisions]
    assert len(costs) > 0.75 * count


def decisions(api, round, *names):
    return [pick(one, *names) for one in api.ok("/review", round)["decisions"]]


def test_the_message_judges_the_choice_and_not_the_luck(api):
    message = "Standing on 16 against a 7 costs 6.8 for every 100 bet. Hitting is best."
    for dealer in ("7 K", "7 9 K"):
        assert decisions(api, table(dealer, player("10 6", bet=None)), "best", "mistake", "message") == [
            ("hit", True, message)
        ]


def test_a_play_by_the_chart_can_cost_something_and_is_no_mistake(api):
    hit_on_12, hit_on_16 = decisions(api, table("10 9", "8 4 4 10"), "cost", "mistake", "message")
    assert hit_on_12 == (0, False, "Hitting 12 against a 10 is best.")
    assert (hit_on_16[0] > 0, hit_on_16[1]) == (True, False)
    assert hit_on_16[2].endswith("It follows the chart, but with these very cards standing is best.")


def test_other_players_cards_and_later_cards_play_no_part(api):
    alone = decisions(api, table("10 9", "10 6", decks=1), "cost")
    assert decisions(api, table("10 4 5", "10 6", "5 5 5 4", decks=1), "cost")[:1] == alone


@pytest.mark.parametrize(("insurance", "cost"), [(5, 0.5), (2, 0.2)])
def test_insurance_costs_in_proportion_to_its_stake(api, insurance, cost):
    # 16 of the 49 unseen cards are tens, so each unit loses 1 - 3 × 16/49.
    offer, _ = decisions(api, table("A 8", player("9 9", insurance=insurance), decks=1), "action", "best", "cost")
    assert (*offer[:2], float(offer[2])) == ("insurance", "decline", pytest.approx(cost / 49))


def test_declining_a_good_insurance_costs_something_but_follows_the_chart(api):
    round = table("A 8", player("9 9", declined=True), seen="2 3 4 5 6 7", decks=1)
    (best, cost, mistake), _ = decisions(api, round, "best", "cost", "mistake")
    assert (best, float(cost), mistake) == ("insurance", pytest.approx((3 * 16 / 43 - 1) / 2), False)


def test_offers_come_first_and_a_peeked_blackjack_leaves_only_those(api):
    players = player("10 6", insurance=5), player("A K", even_money=True)
    assert decisions(api, table("A 7", *players), "player", "action") == [
        (0, "insurance"),
        (1, "even_money"),
        (0, "stand"),
    ]
    assert decisions(api, table("A K", *players), "player", "action") == [(0, "insurance"), (1, "even_money")]


@pytest.mark.parametrize(
    ("round", "actions", "assumed"),
    [
        (table("9 8", player({"total": 19})), [], ("hand_not_known", "/players/0/hands/0")),
        (table("9 8", player(hand("10 6 ?", total=19))), [], ("hand_not_known", "/players/0/hands/0")),
        (table("9 8", player({"total": 19}, "8 K")), ["split", "stand"], ("hand_not_known", "/players/0/hands/0")),
        (table("9 8", "10 9") | {"dealer": {"total": 17}}, [], ("upcard_not_known", "/dealer")),
        (table("9 8", player("10 9", dead=True)), [], ("dead_box", "/players/0")),
        (table("K A", "10 2 5", "5 4"), ["hit", "stand"], ("turn_not_known", "/players/1")),
        (table("", "5 4") | {"dealer": hand("K ...", total=21)}, [], ("turn_not_known", "/players/0")),
        (table("A 8", "10 9"), ["decline", "stand"], ("offer_declined", "/players/0")),
        (table("6 K 9", "8 K | 8 9 | 8 J"), ["split"] * 2 + ["stand"] * 3, ("resplit_order", "/players/0/hands")),
        (
            table("9 8", player(hand("6 5 9 doubled", double_amount=4)), double_for_less=True),
            ["double"],
            ("double_in_full", "/players/0/hands/0/double_amount"),
        ),
    ],
)
def test_what_the_record_does_not_show_is_said(api, round, actions, assumed):
    answer = api.ok("/review", round)
    assert [one["action"] for one in answer["decisions"]] == actions
    assert [pick(one, "code", "pointer") for one in answer["assumptions"]] == [assumed]


@pytest.mark.parametrize("round", [table("10 7 4", "10 8"), table("10 6", "10 8"), table("9 8", "A A A A A", decks=1)])
def test_a_round_is_refused_as_by_settle(api, round):
    assert api.errors("/review", round) == api.errors("/settle", round)


def test_seen_cards_must_fit_the_shoe_and_leave_enough_of_it(api):
    assert api.faults("/review", table("9 8", "5 K", seen="5 5 5 5", decks=1)) == [("too_many_copies", "/seen/3")]
    nearly_all = table("9 8", "Q K", seen="A 2 3 4 5 6 7 J " * 4, decks=1)
    assert api.faults("/review", nearly_all) == [("shoe_too_small", "/seen")]


def test_the_rescue_chart_is_the_published_one_for_spanish_21(api):
    # Wizard of Odds: rescue 12 to 16 against an 8 to an ace, and 17 against an ace.
    rescue = api.ok("/analyze", {"rules": {"preset": "spanish_21"}})["chart"]["rescue"]
    rescued = {
        (total, up) for total in range(12, 21) for up, cell in rescue[str(total)].items() if cell[0] == "surrender"
    }
    assert rescued == {(total, up) for total in range(12, 17) for up in ("8", "9", "10", "A")} | {(17, "A")}


FLAGS = "--dealer dealer --hands hands --actions actions --bet bet --net net --review"


@pytest.mark.parametrize(
    "stated",
    [
        {"surrender": "late", "free_splits": True},
        {
            "dealer_peeks": "never",
            "dealer_blackjack_takes": "busted_plus_one",
            "split_on": "rank",
            "double_rescue": True,
        },
    ],
)
@pytest.mark.parametrize("count", [40, long(300)])
def test_a_log_is_reviewed_as_its_rounds_are_one_by_one(audit, stated, count):
    rng, rules = Random(2), naive.DEFAULTS | stated
    played = [logs.logged_round(rng, rules) for _ in range(count)]
    log = "\n".join([logs.HEADER, *(logs.csv_row(number, *one) for number, one in enumerate(played))])
    code, answer = audit(log, f"{FLAGS} --json --rules '{json.dumps(stated)}'")
    for round, _ in played:
        del round["players"][0]["paid_net"]
    each = [tjueen.review(round | {"rules": stated}).players[0] for round, _ in played]
    review = answer["review"]
    assert (code, review["decisions"], review["mistakes"]) == (
        0,
        sum(one.decisions for one in each),
        sum(one.mistakes for one in each),
    )
    assert float(review["cost"]) == pytest.approx(sum(one.cost for one in each), abs=1e-6)
    costs = [habit["cost"] for habit in review["costliest"]]
    assert (len(costs), costs) == (10, sorted(costs, reverse=True))


def test_a_habit_is_counted_and_an_irregular_box_is_passed_over(audit):
    log = f"{logs.HEADER}\n1,7 K,10 6,S,10,-10\n2,7 Q,K 6,S,50,-50\n3,7 K,10 9,S,10,10\n4,7 K,10 9 A,S H,10,10"
    code, answer = audit(log, f"{FLAGS} --preset standard --json")
    [habit] = answer["review"]["costliest"]
    assert pick(habit, "hand", "upcard", "action", "best", "count") == ("hard 16", "7", "stand", "hit", 2)
    assert (code, *pick(answer["review"], "boxes", "passed_over", "decisions", "mistakes")) == (1, 3, 1, 3, 2)
    assert "  2 × Standing on 16 against a 7 cost 0.14 bets in all. Hitting is best.\n" in audit(log, FLAGS)[1]


def test_a_log_without_actions_is_not_reviewed(audit):
    code, said = audit(f"{logs.HEADER}\n1,7 K,6 5 9,D,10,20", FLAGS.replace("--actions actions", ""))
    assert (code, "--review needs --actions" in said) == (2, True), said


@pytest.mark.parametrize(
    "round",
    [
        table("", "5 4") | {"dealer": hand("K ?", total=21)},
        table("K", "5 4", shoe="A"),
        table("7 K", player("6 5 9", bankroll=25, side_bets={"buster": 10})),
        table("A 7", player("10 9", bet=5), chip=5),
    ],
)
def test_a_log_of_one_round_gets_that_rounds_review(api, audit, round):
    [alone] = api.ok("/review", round)["players"]
    review = audit(json.dumps(round), "--review --preset standard --json")[1]["review"]
    assert pick(review, "decisions", "mistakes") == (alone["decisions"], 0)


def test_early_surrender_is_named_and_insurance_is_judged_on_its_own(api):
    [(declined,), _] = decisions(api, table("K 9", "10 6", surrender="early"), "message")
    assert declined.startswith("Not surrendering 16 against a 10 costs")
    insured = table("A 9", player("10 6 surrendered", insurance=5), surrender="early")
    assert decisions(api, insured, "action", "best") == [("insurance", "decline"), ("surrender", "surrender")]


def test_a_name_that_no_record_has_is_refused(audit):
    code, said = audit(f"{logs.HEADER},name\n1,7 K,10 6,S,10,-10,Kari", "--where name=Dan --review")
    assert (code, said) == (2, 'No record has "name=Dan".\n')
