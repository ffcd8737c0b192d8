"""Random rules, and random legal rounds played under them by the naive rules."""

from decimal import Decimal

from tests.support import naive, naive_cards, naive_choices
from tjueen.engine.table.declaration import Amount, Choice, Flag, Odds, PayTable, PayTables, Totals, WholeNumber
from tjueen.engine.table.rules import RULES

ODDS = ["3:2", "6:5", "1:1", "2:1", "7:3", "1:100", "100:7"]
AMOUNTS = [Decimal(amount) for amount in ("0.01", "0.07", "0.5", "1", "25")]
FAVOURITES = ["", "A K", "8 A 10", "A 2 3", "K 10 5", "6 7 8", "7S 6S 8S", "7H 7S", "QH KH A", "4 5 6"]


def values_of(rule):
    """Values to try, as a request writes them."""
    match kind := rule.kind:
        case Flag() | Choice() | WholeNumber():
            return list(kind.values)
        case Totals():
            totals = list(range(kind.least, kind.most + 1))
            return [[], totals, totals[:1], totals[:3], totals[1::2]]
        case Odds():
            return ODDS
        case Amount():
            return [None] * kind.optional + AMOUNTS
        case PayTable():
            return _pay_tables(kind.lines)
        case PayTables():
            tables = {name: _pay_tables(table.lines) for name, table in kind.bets.items()}
            names, ways = list(tables), len(_pay_tables(()))
            some = [{name: tables[name][0] for name in names[::2]}, {name: tables[name][1] for name in names[1::2]}]
            return [{}, *some, *({name: tables[name][way] for name in names} for way in range(1, ways))]
    raise TypeError(kind)


def _pay_tables(lines):
    """None of the lines, some, all at equal odds written two ways, and all in falling and in rising order."""
    return [
        {},
        dict.fromkeys(lines[::2], "7:3"),
        dict.fromkeys(lines[1::3], "1:2"),
        dict.fromkeys(lines[-1:], "10000:99"),
        {line: ("2:1", "4:2")[place % 2] for place, line in enumerate(reversed(lines))},
        {line: f"{len(lines) - place}:2" for place, line in enumerate(lines)},
        {line: f"{place + 3}:2" for place, line in enumerate(lines)},
    ]


def random_rules(rng, **fixed):
    """Every declared rule, so that a new one is tested from its first day."""
    rules = {
        name: rng.choice(values_of(rule)) if rng.random() < 0.7 else naive.DEFAULTS[name]
        for name, rule in RULES.items()
    }
    # Limits are whole chips, and do not cross.
    chip = fixed.get("chip", rules["chip"])
    for name, chips in (("min_bet", [1, 2, 5]), ("max_bet", [5, 10, 1001])):
        rules[name] = rules[name] and chip * rng.choice(chips)
    return rules | fixed


def random_shoe(rng, rules):
    """A few ranks or cards drift to the top, so that pairs, blackjacks, bonuses and long hands are common."""
    favourites = rng.choice(FAVOURITES).split()
    weights = {
        card: 0.03 if card in favourites else 0.1 if naive.rank(card) in favourites else 1
        for card in naive_cards.pack(rules)
    }
    return sorted(list(weights) * rules["decks"], key=lambda card: rng.random() * weights[card])


def random_player(rng, rules):
    """A player before the deal. A bankroll is often too small for what the hand could do."""
    chip = rules["chip"]
    bet = chip * rng.choice([1, 2, 3, 5, 7, 10, 1001, 999_999])
    bet = max(bet, rules["min_bet"] or bet)
    player = {"bet": min(bet, rules["max_bet"] or bet)}
    offered = [name for name in naive_cards.STANDARD_TABLES if naive.pay_table(name, rules)]
    if offered and rng.random() < 0.6:
        names = rng.sample(offered, rng.randint(1, len(offered)))
        player["side_bets"] = {name: chip * rng.choice([1, 3, 10, 2000]) for name in names}
    if rng.random() < 0.5:
        spare = player["bet"] * rng.choice([0, 0, 1, 1, 2, 9]) + chip * rng.choice([0, 0, 1, 2])
        player["bankroll"] = player["bet"] + sum(player.get("side_bets", {}).values()) + spare
    return player


def random_players(rng, rules):
    return [random_player(rng, rules) for _ in range(rng.randint(1, 7 if rules["decks"] > 2 else 2))]


def legal_round(rng, rules):
    shoe = random_shoe(rng, rules)[::-1]
    players = [player | {"hands": [{"cards": [shoe.pop(), shoe.pop()]}]} for player in random_players(rng, rules)]
    dealer = [shoe.pop(), shoe.pop()]
    for player in players:
        _answer_offers(rng, player, dealer[0], rules)
    if not (naive.peeks(dealer[0], rules) and naive.is_blackjack(dealer)):
        for player in players:
            _play(rng, player, dealer[0], shoe, rules)
    chooses = rules["dealer_chooses"] and rng.random() < 0.6
    while naive.dealer_may_draw(dealer, rules) and rng.random() < 0.6 if chooses else naive.dealer_draws(dealer, rules):
        dealer.append(shoe.pop())
    return {"rules": rules, "dealer": {"cards": dealer}, "players": players}


def _up_to(rng, least, most, rules):
    return rules["chip"] * rng.randint(least, int(most / rules["chip"]))


def _answer_offers(rng, player, upcard, rules):
    offers = naive_choices.offers(player, upcard, rules)
    if "even_money" in offers and rng.random() < 0.4:
        player["even_money"] = True
    elif "insurance" in offers and rng.random() < 0.6:
        player["insurance"] = _up_to(rng, 0, naive_choices.max_insurance(player, rules), rules)
    if "surrender" in offers and rng.random() < 0.2:
        player["hands"][0]["surrendered"] = True


def _choose(rng, choices, cards, shoe, rules):
    likely = {"hit": 6 if naive.value(cards)[0] < 16 else 2, "stand": 2, "double": 2, "surrender": 1}
    likely["split"] = 30 if len(shoe) > 30 else 0
    likely["double"] += 8 * naive.doubles_free(cards, rules)
    return rng.choices(choices, [likely[choice] for choice in choices])[0]


def _play(rng, player, upcard, shoe, rules):
    hands, dealt = player["hands"], list(player["hands"][0]["cards"])
    for index, hand in enumerate(hands):  # a split inserts the next hand
        cards = hand["cards"]
        while True:
            if len(cards) == 1:
                cards.append(shoe.pop())
            if not (choices := naive_choices.choices(player, hand, upcard, rules)):
                break
            match _choose(rng, choices, cards, shoe, rules):
                case "split":
                    hands.insert(index + 1, {"cards": [cards.pop()]})
                case "stand":
                    hand["stood"] = True
                case "surrender":
                    hand["surrendered"] = True
                case "hit":
                    cards.append(shoe.pop())
                case "double":
                    if rules["double_for_less"] and (most := naive_choices.cost("double", player, hand, rules)):
                        hand["double_amount"] = _up_to(rng, 1, most, rules)
                    hand |= {"doubled": True, "cards_at_double": len(cards)}
                    cards.append(shoe.pop())
    if len(hands) > 2 or rng.random() < 0.1:
        player["dealt"] = dealt


def legal_rounds(rng, count, **fixed):
    return (legal_round(rng, random_rules(rng, **fixed)) for _ in range(count))
