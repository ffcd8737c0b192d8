"""Odds by plain recursion over a small shoe, to check the real odds against.

It deals every card, plays every hand in turn, and settles by the rules in `naive`. A shoe is a sorted tuple of cards.
"""

from collections import Counter
from functools import cache, lru_cache, partial

from tests.support import naive, naive_cards, naive_choices


@lru_cache(maxsize=50_000)
def next_cards(shoe):
    """Return each card that can come next, with its chance and the shoe without it."""
    places = {card: shoe.index(card) for card in set(shoe)}
    return [(card, shoe.count(card) / len(shoe), shoe[:at] + shoe[at + 1 :]) for card, at in sorted(places.items())]


@lru_cache(maxsize=50_000)
def without_suits(shoe):
    return tuple(sorted(map(naive.rank, shoe)))


def with_card(cards, card):
    """Return the hand with one more card. The first stays first, for a split, and the rest are sorted for the cache."""
    return cards[0], *sorted((*cards[1:], card))


class Recursion:
    """Expected nets, in bets, against one upcard under these rules.

    With `perfect`, split hands see all the cards. Otherwise each is played as the same cards would be unsplit.
    Cards have suits throughout, or none has. Without them, a finished hand gets its suits by chance from full packs.
    A pair is split as two of its first card.

    The methods that play a box share these arguments:
    - `done`: the finished hands, each a `naive.final`.
    - `waiting`: how many hands hold only their card of the pair.
    - `resplit`: None before a split, and then "always", "never", or "choose" for perfect play.
    - `added`: the bets that a double added, 0 or 1.
    """

    def __init__(self, rules, upcard, *, after_peek, perfect=False):
        self.rules, self.upcard, self.perfect = naive.DEFAULTS | rules | {"decks": 8}, upcard, perfect
        self.after_peek = after_peek and naive.peeks(upcard, self.rules)
        for method in ("dealer_outcomes", "dealer_takes", "net", "play_on", "play_alone", "finals"):
            setattr(self, method, cache(getattr(self, method)))

    def play_values(self, cards, unseen, earlier=(), *, doubled=False):
        """Return the value of each play for the last of a player's hands. `earlier` are the finished ones."""
        shoe, cards = tuple(sorted(unseen)), tuple(cards)
        self.earlier_hands = len(earlier)
        self.shoe_with_other_card = tuple(sorted((*unseen, cards[0])))
        goes_on = 1 - self.peek_finds_blackjack(shoe)
        hands = len(earlier) + 1
        if doubled:
            return {
                play: self.finish(cards, 1, play == "surrender", shoe, earlier, 0, None) / goes_on
                for play in ("stand", "surrender")
            }
        plays = naive_choices.plays(cards, hands, self.rules)
        values = {play: self.play(play, cards, shoe, earlier, 0, None) for play in plays if play != "split"}
        if "split" in plays:
            policies = ["choose"] if self.perfect else ["always", "never"]
            values["split"] = max(self.play("split", cards, shoe, earlier, 0, resplit) for resplit in policies)
        if naive_choices.may_surrender(cards, hands, self.upcard, self.rules):
            values["surrender"] = self.settle((naive.final(cards, 0, 1, self.rules, surrendered=True),), 0, shoe)
        return {play: value / goes_on for play, value in values.items()}

    def dealt_value(self, cards, unseen):
        """Return what two dealt cards are worth before any peek, played best and without even money."""
        shoe = tuple(sorted(unseen))
        risk = self.peek_finds_blackjack(shoe)
        held = naive.final(cards, 0, 1, self.rules)
        [(at_the_peek, _)] = naive.results([held], self.upcard, "blackjack", self.rules)
        if risk > 1 - 1e-12:
            played = 0.0
        else:
            values = self.play_values(cards, unseen).values()
            played = max(values) * (1 - risk) if values else self.finish(tuple(cards), 0, False, shoe, (), 0, None)
        early = self.rules["surrender"] == "early" and naive_choices.may_surrender(cards, 1, self.upcard, self.rules)
        worth = risk * float(at_the_peek) + played
        return max(worth, -0.5) if early else worth

    def peek_finds_blackjack(self, shoe):
        """Return the chance that the peek ends the round before the choice that is being valued."""
        return self.dealer_outcomes((self.upcard,), without_suits(shoe)).get("blackjack", 0) if self.after_peek else 0

    def dealer_outcomes(self, cards, shoe):
        """Return the chance of each outcome, for a dealer who holds these cards and must draw."""
        outcomes = {}
        for card, chance, rest in next_cards(shoe):
            held, end = self.dealer_takes(cards, card)
            further = {end: 1} if end else self.dealer_outcomes(held, rest)
            for outcome, share in further.items():
                outcomes[outcome] = outcomes.get(outcome, 0) + chance * share
        return outcomes

    def dealer_takes(self, cards, card):
        """Return the dealer's cards with one more, and the outcome, which is None if the dealer draws on."""
        held = tuple(sorted((*cards, card)))
        if naive.dealer_draws(held, self.rules):
            return held, None
        return held, naive.dealer_end(held, self.rules)

    def net(self, hands, first, outcome):
        """Return the net of the hands from `first` on. A blackjack that the peek would have found counts as zero."""
        if self.after_peek and outcome == "blackjack":
            return 0.0
        return float(sum(net for net, _ in naive.results(hands, self.upcard, outcome, self.rules)[first:]))

    def settle(self, hands, first, shoe):
        """Return the expected net of the hands from `first` on."""
        outcomes = self.dealer_outcomes((self.upcard,), without_suits(shoe))
        return sum(chance * self.net(hands, first, outcome) for outcome, chance in outcomes.items())

    def finals(self, cards, place, hands, added, rescued):
        """Return each `naive.final` that the cards may be, with its chance. Only suits can make more than one."""
        suits_matter = self.rules["bonuses"] and len(cards) <= 3 and naive.value(cards)[0] == 21
        ways = naive_cards.completions(cards, self.rules["decks"]) if suits_matter else [(cards, 1.0)]
        finals = Counter()
        for way, chance in ways:
            finals[naive.final(way, place, hands, self.rules, added, rescued)] += chance
        return finals.items()

    def rescue_options(self, cards):
        return (False, True) if naive_choices.may_rescue(cards, self.rules) else (False,)

    def play(self, play, cards, shoe, done, waiting, resplit):
        """Return the box's expected net if the hand makes this play."""
        if play == "stand":
            return self.finish(cards, 0, False, shoe, done, waiting, resplit)
        if play == "split":
            return self.play("hit", cards[:1], shoe, done, waiting + 1, resplit)
        total = 0.0
        for card, chance, rest in next_cards(shoe):
            if play == "hit":
                total += chance * self.play_on(with_card(cards, card), rest, done, waiting, resplit)
                continue
            held = (*cards, card)
            rescues = self.rescue_options(held)
            if resplit in ("always", "never") and len(rescues) > 1:
                rescues = [self.choose_alone(rescues, partial(self.settle_alone, held, 1), held, done)]
            total += chance * max(self.finish(held, 1, rescued, rest, done, waiting, resplit) for rescued in rescues)
        return total

    def finish(self, cards, added, rescued, shoe, done, waiting, resplit):
        """Return the box's expected net if the hand ends on these cards. A waiting hand plays next, or the dealer."""
        total = 0.0
        for final, chance in self.finals(cards, len(done), len(done) + 1 + waiting, added, rescued):
            if waiting:
                total += chance * self.play("hit", cards[:1], shoe, (*done, final), waiting - 1, resplit)
            else:
                total += chance * self.settle((*done, final), self.earlier_hands, shoe)
        return total

    def play_on(self, cards, shoe, done, waiting, resplit):
        """Return the box's expected net if the hand makes the best play that its way of playing allows."""
        plays = naive_choices.plays(cards, len(done) + 1 + waiting, self.rules) or ["stand"]
        if resplit == "always" and "split" in plays:
            plays = ["split"]
        elif resplit in ("always", "never"):
            plays = [play for play in ("stand", "hit", "double") if play in plays]
            if len(plays) > 1:
                plays = [self.choose_alone(plays, partial(self.play_alone, cards), cards, done)]
        return max(self.play(play, cards, shoe, done, waiting, resplit) for play in plays)

    def choose_alone(self, options, value_of, cards, done):
        """Return the first of the best options, for a split hand that knows of no player's cards but its own."""
        shoe = list(self.shoe_with_other_card)
        for card in cards[1:]:
            shoe.remove(card)
        place = 1 if done else 0  # all later hands are alike
        return max(options, key=lambda option: round(value_of(option, tuple(shoe), place), 12))

    def play_alone(self, cards, play, shoe, place):
        """Return a split hand's own expected net from this play, as if no other hand drew."""
        if play == "stand":
            return self.settle_alone(cards, 0, False, shoe, place)
        total = 0.0
        for card, chance, rest in next_cards(shoe):
            if play == "double":
                held = (*cards, card)
                rescues = self.rescue_options(held)
                total += chance * max(self.settle_alone(held, 1, rescued, rest, place) for rescued in rescues)
            else:
                held = with_card(cards, card)
                plays = [one for one in naive_choices.plays(held, 2, self.rules) if one != "split"] or ["stand"]
                total += chance * max(self.play_alone(held, one, rest, place) for one in plays)
        return total

    def settle_alone(self, cards, added, rescued, shoe, place):
        """Return a finished split hand's own expected net, if another hand loses the original bet where one can."""
        finals = self.finals(cards, place, 2, added, rescued)
        if place == 0 and naive.splits_free(cards, self.rules):  # no other hand has a bet to lose in its stead
            free = naive.final(("8", "K", "K"), 1, 2, self.rules)
            return sum(chance * self.settle((final, free), 0, shoe) for final, chance in finals)
        other = naive.final(("K", "8"), 0, 2, self.rules)
        return sum(chance * self.settle((other, final), 1, shoe) for final, chance in finals)


def seen_but(rules, cards):
    """Return the whole shoe but these cards, with suits if these have them."""
    pack = naive_cards.pack(rules)
    if not naive_cards.suit(cards[0]):
        pack = [naive.rank(card) for card in pack]
    seen = Counter(pack * rules["decks"])
    seen.subtract(cards)
    return [*seen.elements()]


def advise_request(rules, upcard, hands, unseen):
    """Return the /advise request in which just these cards are unseen."""
    rules = rules | {"decks": 8}
    seen = seen_but(rules, [upcard, *unseen, *(card for hand in hands for card in hand["cards"])])
    return {"rules": rules, "dealer": {"cards": [upcard]}, "players": [{"hands": hands}], "seen": seen}
