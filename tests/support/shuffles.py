"""Long logs from fair and rigged shoes. Only the cards matter to the checks for rigging, so nothing is paid."""

from dataclasses import dataclass

from tests.support import naive_cards
from tjueen.audits.fairness.checks import ShuffleCounts
from tjueen.audits.log import LoggedRound
from tjueen.engine.record.round import Dealer, Hand, Player
from tjueen.engine.table.cards import CARDS
from tjueen.engine.table.presets import StatedRules


def value(cards):
    low = sum(card.value for card in cards)
    is_soft = low <= 11 and any(card.value == 1 for card in cards)
    return low + 10 * is_soft, is_soft


@dataclass
class Casino:
    decks: int = 6  # with 0, each card is drawn from a full pack
    play: str = "good"  # or "wild", or "counting", which draws on 12 to 16 only when the shoe is poor in tens
    seats: int = 1  # each gets a row of its own
    hides_holes: bool = False  # the hole card is logged only if a hand was live, or the dealer had blackjack
    suits: bool = True
    missing_rank: str = ""
    fixed_seed: bool = False
    redraws: str = ""  # one time in ten, a card that busts the "dealer", or one that saves the "player", is drawn again
    favours_high_holes: bool = False  # one time in four, a hole card of 2 to 6 is drawn again

    def rounds(self, rng):
        """Yield rounds for ever. The shoe is dealt down to a cut card."""
        pack = [card for card in naive_cards.pack({}) if naive_cards.rank(card) != self.missing_rank]
        pack = [CARDS[card if self.suits else naive_cards.rank(card)] for card in pack]
        seed, shoe, cut = rng.random(), [], max(13 * self.decks, 8 + 6 * self.seats)

        def shuffled():
            cards = pack * self.decks if self.decks else rng.choices(pack, k=400)
            (type(rng)(seed) if self.fixed_seed else rng).shuffle(cards)
            return cards

        def draw(cards=(), by=""):
            if not shoe:
                shoe.extend(shuffled())
            if by and by == self.redraws and value(cards)[0] >= 12 and rng.random() < 0.1:
                busts = value([*cards, shoe[-1]])[0] > 21
                if busts == (by == "dealer"):
                    shoe.insert(0, shoe.pop())
            return shoe.pop()

        while True:
            if len(shoe) < cut:
                shoe[:] = shuffled()
            boxes, dealer = [[[draw(), draw()]] for _ in range(self.seats)], [draw(), draw()]
            if self.favours_high_holes and 2 <= dealer[1].value <= 6 and rng.random() < 0.25:
                dealer[1] = draw()
            has_blackjack = value(dealer)[0] == 21
            for hands in boxes if not has_blackjack else ():
                self._play(rng, hands, dealer[0].value, draw, shoe)
            is_live = any(value(cards)[0] <= 21 for hands in boxes for cards in hands)
            while is_live and value(dealer)[0] < 17:
                dealer.append(draw(dealer, "dealer"))
            shown = Dealer(tuple(dealer if is_live or not self.hides_holes else dealer[:1]))
            for hands in boxes:
                yield LoggedRound(0, None, shown, (Player(tuple(Hand(tuple(cards)) for cards in hands)),))

    def _play(self, rng, hands, upcard, draw, shoe):
        first, second = hands[0]
        if first.value == second.value and (rng.random() < 0.5 if self.play == "wild" else first.value in (1, 8)):
            hands[:] = [first, draw()], [second, draw()]
        for cards in hands:
            while (total := value(cards))[0] < 21 and self._hits(rng, *total, upcard, shoe):
                cards.append(draw(cards, "player"))

    def _hits(self, rng, total, is_soft, upcard, shoe):
        if self.play == "wild":
            return rng.random() < 0.5
        if total < 12 or total > 16 or is_soft:
            return total < 17 + is_soft
        if self.play == "counting":
            return 13 * sum(card.value == 10 for card in shoe) < 4 * len(shoe)
        return not 2 <= upcard <= 6


def checks_after(rounds, lengths, decks=None):
    """Yield the checks of a log as it reaches each of these lengths."""
    fairness, added = ShuffleCounts(StatedRules(override=(("decks", decks),) if decks else ())), 0
    for length in lengths:
        for _ in range(length - added):
            fairness.add(next(rounds))
        added = length
        yield fairness.checks()
