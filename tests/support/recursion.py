"""Odds by plain recursion over a small shoe: deal every card, play every hand in turn, settle by the naive rules."""

from collections import Counter
from functools import cache, lru_cache

from tests.support import naive


@lru_cache(maxsize=50_000)
def draws(shoe):
    """Each next card, its chance, and the shoe without it."""
    places = {card: shoe.index(card) for card in set(shoe)}
    return [(card, shoe.count(card) / len(shoe), shoe[:at] + shoe[at + 1 :]) for card, at in sorted(places.items())]


class Recursion:
    """With `perfect`, split hands see all the cards. Otherwise each is played as the same cards would be unsplit."""

    def __init__(self, rules, upcard, *, after_peek, perfect=False):
        self.rules, self.upcard, self.perfect = naive.DEFAULTS | rules, upcard, perfect
        self.after_peek = after_peek and naive.peeks(upcard, self.rules)
        for method in ("dealer", "dealer_takes", "net", "go_on", "alone"):
            setattr(self, method, cache(getattr(self, method)))

    def values(self, cards, unseen, earlier=()):
        """The value of each play for the last of a player's hands. `earlier` are the finished ones."""
        self.earlier = len(earlier)
        shoe, cards = tuple(sorted(unseen)), tuple(cards)
        self.pair = cards[0], tuple(sorted((*unseen, cards[0])))
        counted = 1 - self.dealer((self.upcard,), shoe).get("blackjack", 0) * self.after_peek
        hands = len(earlier) + 1
        plays = naive.plays(cards, hands, self.rules)
        values = {play: self.play(play, cards, shoe, earlier, 0, None) for play in plays if play != "split"}
        if "split" in plays:
            policies = ["choose"] if self.perfect else ["always", "never"]
            values["split"] = max(self.play("split", cards, shoe, earlier, 0, resplit) for resplit in policies)
        if naive.may_surrender(cards, hands, self.upcard, self.rules):
            values["surrender"] = self.settle((naive.final(cards, 1, self.rules, surrendered=True),), 0, shoe)
        return {play: value / counted for play, value in values.items()}

    def dealer(self, cards, shoe):
        ends = {}
        for card, chance, rest in draws(shoe):
            held, end = self.dealer_takes(cards, card)
            for final, further in ({end: 1} if end else self.dealer(held, rest)).items():
                ends[final] = ends.get(final, 0) + chance * further
        return ends

    def dealer_takes(self, cards, card):
        """The dealer's cards with one more, and what they end on if the dealer stops there."""
        held = tuple(sorted((*cards, card)))
        if naive.dealer_draws(held, self.rules):
            return held, None
        return held, "blackjack" if naive.is_blackjack(held) else min(naive.value(held)[0], 22)

    def net(self, hands, first, end):
        if self.after_peek and end == "blackjack":
            return 0.0
        return float(sum(naive.results(hands, self.upcard, end, self.rules)[first:]))

    def settle(self, hands, first, shoe):
        """The expected net of the hands from `first` on."""
        return sum(chance * self.net(hands, first, end) for end, chance in self.dealer((self.upcard,), shoe).items())

    def play(self, play, cards, shoe, done, waiting, resplit):
        """`waiting` hands hold only their card of the pair. `resplit` is None until the hand has split."""
        if play == "stand":
            return self.finish(cards, 1, shoe, done, waiting, resplit)
        if play == "split":
            return self.play("hit", cards[:1], shoe, done, waiting + 1, resplit)
        total = 0.0
        for card, chance, rest in draws(shoe):
            held = (cards[0], *sorted((*cards[1:], card)))
            if play == "double":
                total += chance * self.finish(held, 2, rest, done, waiting, resplit)
            else:
                total += chance * self.go_on(held, rest, done, waiting, resplit)
        return total

    def finish(self, cards, stake, shoe, done, waiting, resplit):
        done = (*done, naive.final(cards, len(done) + 1 + waiting, self.rules, stake))
        if waiting:
            return self.play("hit", cards[:1], shoe, done, waiting - 1, resplit)
        return self.settle(done, self.earlier, shoe)

    def go_on(self, cards, shoe, done, waiting, resplit):
        plays = naive.plays(cards, len(done) + 1 + waiting, self.rules) or ["stand"]
        if resplit == "always" and "split" in plays:
            plays = ["split"]
        elif resplit in ("always", "never"):
            plays = [play for play in plays if play != "split"]
            if len(plays) > 1:
                rest = list(self.pair[1])
                for card in cards[1:]:
                    rest.remove(card)
                plays = [
                    max(
                        sorted(plays, key="stand hit double".find),
                        key=lambda p: round(self.alone(p, cards, tuple(rest)), 12),
                    )
                ]
        return max(self.play(play, cards, shoe, done, waiting, resplit) for play in plays)

    def alone(self, play, cards, shoe):
        """A split hand's value with no thought for the other hands' cards."""
        if play == "stand":
            return self.lone_net(cards, 1, shoe)
        total = 0.0
        for card, chance, rest in draws(shoe):
            held = (cards[0], *sorted((*cards[1:], card)))
            if play == "double":
                total += chance * self.lone_net(held, 2, rest)
            else:
                total += chance * max(self.alone(p, held, rest) for p in naive.plays(held, 2, self.rules) or ["stand"])
        return total

    def lone_net(self, cards, stake, shoe):
        other = naive.final(("10", "8"), 2, self.rules)
        return self.settle((other, naive.final(cards, 2, self.rules, stake)), 1, shoe)


def request(rules, upcard, hands, unseen):
    """The /advise request in which just these cards are unseen."""
    seen = Counter(naive.RANKS * 32)
    seen.subtract([upcard, *unseen, *(card for hand in hands for card in hand["cards"])])
    players = [{"hands": hands}]
    return {
        "rules": rules | {"decks": 8},
        "dealer": {"cards": [upcard]},
        "players": players,
        "seen": [*seen.elements()],
    }
