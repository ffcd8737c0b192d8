"""A small game as people write one, for `test_slips.py` to plant slips in. It has late surrender and hits soft 17."""


def points(card):
    rank = card[:-1]
    return 11 if rank == "A" else 10 if rank in ("J", "Q", "K") else int(rank)


def count(cards):
    total, aces = sum(map(points, cards)), sum(points(card) == 11 for card in cards)
    while total > 21 and aces:
        total, aces = total - 10, aces - 1
    return total, aces > 0


def is_blackjack(cards):
    return len(cards) == 2 and count(cards)[0] == 21


def dealer_draws(cards):
    total, soft = count(cards)
    return total < 17 or (total == 17 and soft)


def plays(cards, hands):
    split_ace = len(hands) > 1 and points(cards[0]) == 11
    if count(cards)[0] >= 21 or split_ace:
        return []
    may_double = len(cards) == 2
    may_split = len(cards) == 2 and points(cards[0]) == points(cards[1]) and len(hands) < 4
    may_surrender = len(cards) == 2 and len(hands) == 1
    return ["hit", "stand"] + ["double"] * may_double + ["split"] * may_split + ["surrender"] * may_surrender


def result(cards, dealer, is_split):
    mine, theirs = count(cards)[0], count(dealer)[0]
    if mine > 21:
        return -1
    if is_blackjack(cards) and not is_split:
        return 0 if is_blackjack(dealer) else 1.5
    if theirs > 21 or mine > theirs:
        return 1
    return 0 if mine == theirs else -1


def play(shoe, bet, choose):
    """Play a round, asking `choose` at each decision, and return the net."""
    draw = iter(shoe).__next__
    first, upcard, second, hole = draw(), draw(), draw(), draw()
    hands, stakes, dealer, net = [[first, second]], [bet], [upcard, hole], 0
    if points(upcard) == 11:
        answer = choose(["insurance", *["even_money"] * is_blackjack(hands[0]), "decline"])
        if answer == "even_money":
            return bet
        if answer == "insurance":
            insurance = bet / 2
            net += 2 * insurance if is_blackjack(dealer) else -insurance
    if is_blackjack(dealer):
        return net + bet * result(hands[0], dealer, False)
    for index, cards in enumerate(hands):
        if len(cards) == 1:
            cards.append(draw())
        while (actions := plays(cards, hands)) and (action := choose(actions)) != "stand":
            if action == "surrender":
                return net - bet / 2
            if action == "split":
                hands.insert(index + 1, [cards.pop()])
                stakes.insert(index + 1, bet)
            cards.append(draw())
            if action == "double":
                stakes[index] *= 2
                break
    while dealer_draws(dealer):
        dealer.append(draw())
    return net + sum(stake * result(cards, dealer, len(hands) > 1) for cards, stake in zip(hands, stakes, strict=True))
