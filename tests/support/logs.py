"""Logs as another program would write them, of rounds that the naive rules play and pay."""

from decimal import Decimal

from tests.support import naive, naive_cards, naive_choices


def logged_round(rng, rules, bets=(5, 10, 20, 25, 50, 100), splits_tens=True):
    """One box of sensible but varied play, with its `actions` by hand and its `paid_net`."""
    shoe = rng.sample(_shoe(rules), 40)
    box, dealer = {"bet": Decimal(rng.choice(bets)), "hands": [{"cards": [shoe.pop(), shoe.pop()]}]}, shoe[-2:]
    del shoe[-2:]
    actions = [[]]
    if "insurance" in naive_choices.offers(box, dealer[0], rules) and rng.random() < 0.2:
        box["insurance"] = naive_choices.max_insurance(box, rules)
        actions[0].append("I")
    if not (naive.peeks(dealer[0], rules) and naive.is_blackjack(dealer)):
        _play(rng, box, dealer[0], shoe, rules, actions, splits_tens)
    while naive.dealer_draws(dealer, rules):
        dealer.append(shoe.pop())
    net = naive.net(box, dealer, rules)
    return {
        "dealer": {"cards": dealer},
        "players": [box | {"paid_net": Decimal(net.numerator) / net.denominator}],
    }, actions


_SHOES = {}


def _shoe(rules):
    return _SHOES.get(key := (rules["pack"], rules["decks"])) or _SHOES.setdefault(
        key, naive_cards.pack(rules) * key[1]
    )


def _play(rng, box, upcard, shoe, rules, actions, splits_tens):
    for index, hand in enumerate(box["hands"]):  # a split inserts the next hand
        cards = hand["cards"]
        while True:
            if len(cards) == 1:
                cards.append(shoe.pop())
            if not (choices := naive_choices.choices(box, hand, upcard, rules)):
                break
            total = naive.value(cards)[0]
            likely = {
                "hit": 20 if total < 12 else 5 if total < 17 else 0.2,
                "stand": 0.01 if total < 12 else 5,
                "double": 30 if 9 <= total <= 11 else 0.3,
                "split": 20 * (len(shoe) > 20) * (splits_tens or total != 20),
                "surrender": 3 if total in (15, 16) else 0.01,
            }
            [action] = rng.choices(choices, [likely[choice] for choice in choices])
            actions[index].append({"split": "P", "surrender": "R"}.get(action, action[0].upper()))
            if action == "split":
                box["hands"].insert(index + 1, {"cards": [cards.pop()]})
                actions.insert(index + 1, [])
            elif action in ("stand", "surrender"):
                hand["stood" if action == "stand" else "surrendered"] = True
            else:
                hand |= {"doubled": True, "cards_at_double": len(cards)} if action == "double" else {}
                cards.append(shoe.pop())


HEADER = "round,dealer,hands,actions,bet,net"


def csv_row(number, round, actions):
    [box] = round["players"]
    hands = " | ".join(" ".join(hand["cards"]) for hand in box["hands"])
    moves = " | ".join(map(" ".join, actions))
    return f"{number},{' '.join(round['dealer']['cards'])},{hands},{moves},{box['bet']},{box['paid_net']}"
