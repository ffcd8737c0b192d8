"""Plays a test case by the naive rules, as a game's own tests would."""

from tests.support import naive, naive_choices

ORDER = ["hit", "stand", "double", "split", "surrender", "insurance", "even_money", "decline"]


class Differs(Exception):
    """The game offers other actions than the case does."""


def play_case(case, rules, deal, split_deal="in_turn"):
    """Return the hand at each decision, the box, and the dealer's cards, drawn to the end."""
    shoe, steps, held = iter(case["shoe"]), iter(case["steps"]), []
    first = [(to, next(shoe)) for to in deal]
    dealt, dealer = ([card for to, card in first if to == whom] for whom in "PD")
    box = {"bet": case["bet"], "hands": [{"cards": dealt}]}

    def decide(actions, hand):
        step = next(steps, {"actions": None})
        if step["actions"] != sorted(actions, key=ORDER.index):
            raise Differs
        cards = hand["cards"]
        total = naive.doubled_total(cards, rules) if hand.get("doubled") else naive.value(cards)[0]
        held.append((list(cards), total, total != sum(map(naive.pips, cards))))
        return step["action"]

    while offers := naive_choices.offers(box, dealer[0], rules):
        match decide([*offers, "decline"], box["hands"][0]):
            case "insurance":
                box["insurance"] = naive_choices.max_insurance(box, rules)
            case "even_money":
                box["even_money"] = True
            case "surrender":
                box["hands"][0]["surrendered"] = True
            case "decline":
                box["declined"] = True
    if len(dealer) == 1 and rules["dealer_peeks"] != "never":
        dealer.append(next(shoe))
    if not (naive.peeks(dealer[0], rules) and naive.is_blackjack(dealer)):
        _play_hands(box, dealer[0], shoe, rules, decide, split_deal)
    if next(steps, None):
        raise Differs
    while naive.dealer_draws(dealer, rules):
        dealer.append(next(shoe))
    return held, box, dealer


def _play_hands(box, upcard, shoe, rules, decide, split_deal):
    for index, hand in enumerate(box["hands"]):  # a split inserts the next hand
        cards = hand["cards"]
        if len(cards) == 1:
            cards.append(next(shoe))
        while choices := naive_choices.choices(box, hand, upcard, rules):
            match decide(choices, hand):
                case "split":
                    other = [cards.pop()]
                    box["hands"].insert(index + 1, {"cards": other})
                    cards.append(next(shoe))
                    other += [next(shoe)] if split_deal == "both" else []
                case "stand":
                    hand["stood"] = True
                case "surrender":
                    hand["surrendered"] = True
                case "hit":
                    cards.append(next(shoe))
                case "double":
                    hand["doubled"] = True
                    cards.append(next(shoe))


def passes(case, rules, deal):
    """Whether a game with these rules offers what the case does, and pays its net."""
    try:
        _, box, dealer = play_case(case, rules, deal)
    except Differs:
        return False
    return naive.net(box, dealer, rules) == case["net"]
