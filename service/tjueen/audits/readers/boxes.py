"""Reads the dealer, and one player's box, from the cells of a row."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from tjueen.audits.readers.actions import Choices, read_actions
from tjueen.audits.readers.amounts import read_amount
from tjueen.audits.readers.cards import CardReader
from tjueen.audits.readers.cells import ForEach, as_lists, as_words, comparable, is_empty
from tjueen.audits.readers.errors import BadValue, bad_value
from tjueen.audits.readers.flags import Flags
from tjueen.audits.readers.results import Total, read_outcomes, read_totals, sign_of, up_to_total
from tjueen.audits.readers.steps import Cells
from tjueen.engine.record.round import Dealer, Hand, Player
from tjueen.engine.remembered.unknown_cards import ANY_MORE
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.money import ZERO
from tjueen.engine.table.rules import MAX_HANDS, MAX_STAKE
from tjueen.schemas.seats import MAX_CARDS
from tjueen.wording.language import text

DEFAULT_BET = Decimal(1)
MAX_CACHED_AMOUNTS = 4096
_NO_CHOICES = Choices()
CARDS_MISSING = text("the cards are missing")

Box = tuple[Player, int | None, bool]  # with the sign of its outcome, and whether the cells show which hands doubled


class BoxReader:
    """Reads the cells of one log. After a BadValue, `column` is the one that was being read."""

    def __init__(self, flags: Flags) -> None:
        self._flags, self._card_reader = flags, CardReader(flags.numbers)
        self._amounts: dict[str, Decimal] = {}
        self._outcome_words = {comparable(word): meaning for word, meaning in flags.outcome_words}
        self.column = ""
        self.dropped_noise = False

    def read_dealer(self, cells: Cells) -> Dealer:
        flags = self._flags
        hands = self._read_cards(flags.dealer, cells, most=1) if flags.dealer else []
        if flags.dealer_total and (totals := self._read_totals(flags.dealer_total, cells, hands, most=1)):
            cards = up_to_total(hands[0] if hands else (), totals[0])
            return Dealer(cards, total=totals[0].points, blackjack=totals[0].blackjack and ANY_MORE in cards)
        if not hands:
            self.column = flags.dealer_columns[0]
            raise BadValue(CARDS_MISSING)
        return Dealer(hands[0])

    def read_box(self, cells: Cells) -> Box:
        flags = self._flags
        hands = self._read_hands(cells)
        bet, bets = self._read_bet(self.cell(flags.bet, cells)) if flags.bet else (DEFAULT_BET, ())
        player, shows_doubles = Player(hands, None, bet), False
        if flags.actions:
            shows_doubles = _apply_actions(player, self.cell(flags.actions, cells))
        if flags.stakes:
            stakes = self._read_stakes(self.cell(flags.stakes, cells), len(hands))
            if shows_doubles and not flags.bet:
                player.bet = min(
                    stake / 2 if hand.doubled else stake for hand, stake in zip(hands, stakes, strict=True)
                )
            _apply_stakes(player, stakes, doubles_are_known=shows_doubles)
            shows_doubles = True
        elif len(bets) == len(hands):
            self.column = flags.bet or ""
            shows_doubles = _apply_bets(player, bets, doubles_are_known=shows_doubles)
        if flags.net:
            player.paid_net = self.read_amount(self.cell(flags.net, cells))
        elif flags.returned:
            player.paid_returned = self._read_returned(self.cell(flags.returned, cells))
        sign = self._read_outcome(player, self.cell(flags.outcome, cells)) if flags.outcome else None
        return player, sign, shows_doubles

    def cell(self, column: str, cells: Cells) -> Any:
        """Return a column's value, and remember the column in case the value turns out to be bad."""
        self.column = column
        return cells[column]

    def read_amount(self, value: Any) -> Decimal:
        """Return the amount in a cell. If it has one for each hand, they add up."""
        is_text = type(value) is str
        if is_text and (known := self._amounts.get(value)) is not None:
            return known
        if _is_list(value):
            return sum(map(self.read_amount, _amounts_in(value) or [None]), ZERO)
        amount, noisy = read_amount(value, self._flags.decimal)
        self.dropped_noise |= noisy
        if is_text and len(self._amounts) < MAX_CACHED_AMOUNTS:
            self._amounts[value] = amount
        return amount

    def _read_hands(self, cells: Cells) -> tuple[Hand, ...]:
        flags = self._flags
        cards = self._read_cards(flags.hands, cells, MAX_HANDS) if flags.hands else []
        if flags.total and (totals := self._read_totals(flags.total, cells, cards, MAX_HANDS)):
            hands = tuple(
                Hand(up_to_total(one, total), total=total.points)
                for one, total in zip(cards or [()] * len(totals), totals, strict=True)
            )
            hands[0].blackjack = len(hands) == 1 and totals[0].blackjack and ANY_MORE in hands[0].cards
            return hands
        if not cards:
            self.column = flags.player_columns[0]
            raise BadValue(CARDS_MISSING)
        return tuple(map(Hand, cards))

    def _read_cards(self, columns: Sequence[str], cells: Cells, most: int) -> list[Cards]:
        """Return each hand's cards. One column may hold several hands, but several columns make one hand."""
        if len(columns) == 1:
            self.column = columns[0]
            hands = self._card_reader.read_hands(cells[columns[0]])
        elif most > 1 and self._has_value_for_each_hand(columns, cells):
            filled = [column for column in columns if isinstance(cells[column], list)]
            by_hand = zip_longest(*(cells[column] for column in filled))
            hands = [one for values in by_hand if (one := self._join(filled, dict(zip(filled, values, strict=True))))]
        else:
            hands = [cards] if (cards := self._join(columns, cells)) else []
        if len(hands) > most:
            raise _too_many_hands(len(hands), most)
        for cards in hands:
            if len(cards) > MAX_CARDS:
                raise BadValue(text("a hand can have at most {most} cards"), most=MAX_CARDS)
        return hands

    def _has_value_for_each_hand(self, columns: Sequence[str], cells: Cells) -> bool:
        if self._flags.hands_by:
            return True
        return type(cells[columns[0]]) is ForEach and len({column.rpartition(".")[0] for column in columns}) == 1

    def _join(self, columns: Sequence[str], cells: Cells) -> Cards:
        read = self._card_reader.read_hands
        return sum((part for column in columns for part in read(self.cell(column, cells), single_card=True)), ())

    def _read_totals(self, column: str, cells: Cells, hands: list[Cards], most: int) -> list[Total]:
        value = self.cell(column, cells)
        totals = _read_cached_totals(value) if type(value) is str and len(value) < 30 else read_totals(value)
        if len(totals) > most:
            raise _too_many_hands(len(totals), most)
        if totals and hands and len(totals) != len(hands):
            template = text("the number of totals is {totals}, but the number of hands is {hands}")
            raise BadValue(template, totals=len(totals), hands=len(hands))
        return totals

    def _read_bet(self, value: Any) -> tuple[Decimal, Sequence[Decimal]]:
        """Return the bet, and the list that it is the smallest of if the cell has one for each hand."""
        bets = self._read_each(value) if _is_list(value) else None
        bet = self.read_amount(value) if bets is None else min(bets, default=ZERO)
        if not 0 < bet <= MAX_STAKE:
            raise bad_value(
                text("{value} is not a bet: write one amount, above 0 and at most {most}"), value, most=MAX_STAKE
            )
        return bet, bets or ()

    def _read_stakes(self, value: Any, hands: int) -> list[Decimal]:
        # One hand's stake is not read as a list, where a decimal comma would make two stakes of it.
        is_one = hands == 1 and isinstance(value, str) and not value.lstrip().startswith(("[", "("))
        stakes = self._read_each(ForEach([value]) if is_one else value)
        if len(stakes) != hands:
            template = text("the number of stakes is {stakes}, but the number of hands is {hands}")
            raise BadValue(template, stakes=len(stakes), hands=hands)
        return stakes

    def _read_each(self, value: Any) -> list[Decimal]:
        """Return the stakes in a list. Zeros and empty items are padding, and are skipped."""
        return [stake for item in _amounts_in(value) if not is_empty(item) and (stake := self.read_amount(item))]

    def _read_returned(self, value: Any) -> Decimal:
        if (amount := self.read_amount(value)) < 0:
            raise bad_value(
                text("{value} cannot be handed back: if this is the gain or loss, name it with --net"), value
            )
        return amount

    def _read_outcome(self, player: Player, value: Any) -> int | None:
        """Return the sign of the box's outcome, and mark the hands that it says were given up."""
        if player.was_paid and all(map(is_empty, value if type(value) is ForEach else [value])):
            return None
        outcomes = read_outcomes(value, len(player.hands), self._outcome_words)
        if len(outcomes) == len(player.hands):
            for hand, outcome in zip(player.hands, outcomes, strict=True):
                hand.surrendered |= outcome.surrendered
        return sign_of(outcomes)


_read_cached_totals = lru_cache(maxsize=1024)(read_totals)


def _is_list(value: Any) -> bool:
    if type(value) is str:
        return "[" in value or "|" in value
    return isinstance(value, list)


def _amounts_in(value: Any) -> list[Any]:
    """Return the items of a list of amounts. Between bars, a comma is part of an amount, as in 7,50|15."""
    if type(value) is str and "|" in value:
        return value.split("|")
    return value if type(value) is ForEach else as_words(value)


def _too_many_hands(count: int, most: int) -> BadValue:
    return BadValue(text("this holds {count} hands, and can have at most {most}"), count=count, most=most)


def _apply_actions(player: Player, value: Any) -> bool:
    """Mark the box with what its actions show, and return whether they show which hands doubled."""
    hands = player.hands
    sizes: tuple[int, ...] = ()
    for hand in hands:
        sizes += (MAX_CARDS if hand.cards[-1] is ANY_MORE else len(hand.cards),)
    choices, player.insured = read_actions(value, sizes)
    if len(hands) > 1 and MAX_CARDS in sizes and type(value) is not ForEach and len(as_lists(value)) == 1:
        # Without the cards, one list for the box does not show where each hand's actions end.
        for hand, one in zip(hands, choices, strict=True):
            hand.surrendered = one.surrendered
        return all(one.cards_at_double is None for one in choices)
    for index, one in enumerate(choices):
        if one != _NO_CHOICES:
            hand = hands[index]
            at_double, hand.surrendered, hand.cards_at_stand, kept_the_deal = one
            if kept_the_deal and len(hand.cards) == 3:  # so its total is a claim about those two cards
                hand.cards = hand.cards[:2]
            hand.doubled, hand.stood = at_double is not None, hand.cards_at_stand is not None
            hand.cards_at_double = None if at_double == 2 else at_double  # two cards go without saying
    return True


def _apply_stakes(player: Player, stakes: Sequence[Decimal], *, doubles_are_known: bool) -> None:
    """Mark the hands whose stake is more than the bet. Unless actions say when, they doubled for their last card."""
    bet = player.bet or DEFAULT_BET
    for hand, stake in zip(player.hands, stakes, strict=True):
        if stake < bet:
            raise BadValue(text("a stake of {stake} is less than the bet of {bet}"), stake=stake, bet=bet)
        if stake == bet:
            continue
        if doubles_are_known and not hand.doubled:
            template = text("a stake of {stake} is more than the bet of {bet}, but the actions have no double")
            raise BadValue(template, stake=stake, bet=bet)
        if not hand.doubled and hand.cards[-1] is not ANY_MORE:
            hand.cards_at_double = max(len(hand.cards) - 1, 2)
        hand.doubled, hand.double_amount = True, stake - bet


def _apply_bets(player: Player, bets: Sequence[Decimal], *, doubles_are_known: bool) -> bool:
    """Take a bet for each hand as its stake, and return whether it is known which hands doubled."""
    if len(set(bets)) > 1:
        _apply_stakes(player, bets, doubles_are_known=doubles_are_known)
        return True
    if not all(hand.doubled for hand in player.hands):
        return doubles_are_known
    # Nothing shows whether these bets are from before the double or after it, so the audit is left to try both.
    for hand in player.hands:
        hand.doubled, hand.cards_at_double = False, None
    return False
