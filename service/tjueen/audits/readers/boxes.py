"""Reads the dealer, and one player's box, from the cells of a row."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from tjueen.audits.log import BadValue, bad_value
from tjueen.audits.readers.actions import UNKNOWN_SIZE, Choices, read_actions
from tjueen.audits.readers.amounts import read_amount
from tjueen.audits.readers.cards import CardReader, join_cards
from tjueen.audits.readers.cells import ForEach, as_lists, as_words, comparable, is_empty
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


@dataclass(slots=True)
class LoggedBox:
    player: Player
    shows_doubles: bool = False  # the cells show which hands doubled
    outcome: int | None = None  # the sign of its net, if the log has a word for it


class BoxReader:
    """Reads the cells of one log. After a BadValue, `column` is the one that was being read."""

    def __init__(self, flags: Flags) -> None:
        self._flags = flags
        self._card_reader = CardReader(flags.numbers)
        self._amounts: dict[str, Decimal] = {}
        self._outcome_words = {comparable(word): meaning for word, meaning in flags.outcome_words}
        self.column = ""
        self.dropped_noise = False

    def read_dealer(self, cells: Cells) -> Dealer:
        """Return the dealer, from the cards, the total or both. Cards short of the total end in `ANY_MORE`."""
        flags = self._flags
        hands = self._read_cards(flags.dealer, cells, most=1) if flags.dealer else []
        totals = self._read_totals(flags.dealer_total, cells, hands, most=1) if flags.dealer_total else []
        if totals:
            [total] = totals
            cards = up_to_total(hands[0] if hands else (), total)
            return Dealer(cards, total=total.points, blackjack=total.blackjack and ANY_MORE in cards)
        if not hands:
            self.column = flags.dealer_columns[0]
            raise BadValue(CARDS_MISSING)
        return Dealer(hands[0])

    def read_box(self, cells: Cells) -> LoggedBox:
        """Read the hands, and then add what each further column says."""
        flags = self._flags
        player = Player(self._read_hands(cells), None, DEFAULT_BET)
        box = LoggedBox(player)
        bets: Sequence[Decimal] = ()
        if flags.bet:
            player.bet, bets = self._read_bet(self.cell(flags.bet, cells))
        if flags.actions:
            _apply_actions(box, self.cell(flags.actions, cells))
        if flags.stakes:
            stakes = self._read_stakes(self.cell(flags.stakes, cells), len(player.hands))
            if box.shows_doubles and not flags.bet:
                player.bet = _bet_behind(stakes, player.hands)
            _apply_stakes(box, stakes)
        elif flags.bet and len(bets) == len(player.hands):
            self.column = flags.bet
            _apply_bets(box, bets)
        if flags.net:
            player.paid_net = self.read_amount(self.cell(flags.net, cells))
        elif flags.returned:
            player.paid_returned = self._read_returned(self.cell(flags.returned, cells))
        if flags.outcome:
            box.outcome = self._read_outcome(player, self.cell(flags.outcome, cells))
        return box

    def cell(self, column: str, cells: Cells) -> Any:
        """Return a column's value, and remember the column in case the value turns out to be bad."""
        self.column = column
        return cells[column]

    def read_amount(self, value: Any) -> Decimal:
        """Return the amount in a cell. If it has one for each hand, they add up."""
        is_text = type(value) is str
        if is_text and value in self._amounts:
            return self._amounts[value]
        if _is_list(value):
            items = _amounts_in(value) or [None]  # an empty list is refused as a missing amount
            return sum(map(self.read_amount, items), ZERO)
        amount, was_rounded = read_amount(value, self._flags.decimal)
        if was_rounded:
            self.dropped_noise = True
        if is_text and len(self._amounts) < MAX_CACHED_AMOUNTS:
            self._amounts[value] = amount
        return amount

    def _read_hands(self, cells: Cells) -> tuple[Hand, ...]:
        flags = self._flags
        cards_by_hand = self._read_cards(flags.hands, cells, MAX_HANDS) if flags.hands else []
        totals = self._read_totals(flags.total, cells, cards_by_hand, MAX_HANDS) if flags.total else []
        if totals:
            return _hands_with_totals(cards_by_hand, totals)
        if not cards_by_hand:
            self.column = flags.player_columns[0]
            raise BadValue(CARDS_MISSING)
        return tuple(map(Hand, cards_by_hand))

    def _read_cards(self, columns: Sequence[str], cells: Cells, most: int) -> list[Cards]:
        """Return each hand's cards. One column may hold several hands, but several columns make one hand."""
        if len(columns) == 1:
            self.column = columns[0]
            hands = self._card_reader.read_hands(cells[columns[0]])
        elif most > 1 and self._has_value_for_each_hand(columns, cells):
            hands = self._join_by_hand(columns, cells)
        else:
            cards = self._join(columns, cells)
            hands = [cards] if cards else []
        if len(hands) > most:
            raise _too_many_hands(len(hands), most)
        for cards in hands:
            if len(cards) > MAX_CARDS:
                raise BadValue(text("a hand can have at most {most} cards"), most=MAX_CARDS)
        return hands

    def _has_value_for_each_hand(self, columns: Sequence[str], cells: Cells) -> bool:
        """Return whether each column holds a card for each hand, as from joined rows or paths through one JSON list."""
        if self._flags.hands_by:
            return True
        parents = {column.rpartition(".")[0] for column in columns}
        return type(cells[columns[0]]) is ForEach and len(parents) == 1

    def _join_by_hand(self, columns: Sequence[str], cells: Cells) -> list[Cards]:
        """Return the hands in columns that each hold a list, with a card for each hand."""
        filled = [column for column in columns if isinstance(cells[column], list)]
        hands = []
        for values in zip_longest(*(cells[column] for column in filled)):
            cells_of_hand = dict(zip(filled, values, strict=True))
            if cards := self._join(filled, cells_of_hand):
                hands.append(cards)
        return hands

    def _join(self, columns: Sequence[str], cells: Cells) -> Cards:
        """Return the cards in all the columns, as one hand."""
        parts = []
        for column in columns:
            parts += self._card_reader.read_hands(self.cell(column, cells), single_card=True)
        return join_cards(parts)

    def _read_totals(self, column: str, cells: Cells, hands: list[Cards], most: int) -> list[Total]:
        """Return the totals in a column: none, or at most `most`, with one for each of the `hands` that have cards."""
        value = self.cell(column, cells)
        is_short_text = type(value) is str and len(value) < 30
        totals = _read_cached_totals(value) if is_short_text else read_totals(value)
        if len(totals) > most:
            raise _too_many_hands(len(totals), most)
        if totals and hands and len(totals) != len(hands):
            template = text("the number of totals is {totals}, but the number of hands is {hands}")
            raise BadValue(template, totals=len(totals), hands=len(hands))
        return totals

    def _read_bet(self, value: Any) -> tuple[Decimal, Sequence[Decimal]]:
        """Return the bet, and each hand's bet if the cell lists those. The bet is then the smallest of them."""
        if _is_list(value):
            bets = self._read_each(value)
            bet = min(bets, default=ZERO)
        else:
            bets = []
            bet = self.read_amount(value)
        if not 0 < bet <= MAX_STAKE:
            template = text("{value} is not a bet: write one amount, above 0 and at most {most}")
            raise bad_value(template, value, most=MAX_STAKE)
        return bet, bets

    def _read_stakes(self, value: Any, hands: int) -> list[Decimal]:
        """Return what each hand staked in all, with any double."""
        # One hand's stake is not read as a list, where a decimal comma would make two stakes of it.
        is_one = hands == 1 and isinstance(value, str) and not value.lstrip().startswith(("[", "("))
        stakes = self._read_each(ForEach([value]) if is_one else value)
        if len(stakes) != hands:
            template = text("the number of stakes is {stakes}, but the number of hands is {hands}")
            raise BadValue(template, stakes=len(stakes), hands=hands)
        return stakes

    def _read_each(self, value: Any) -> list[Decimal]:
        """Return the stakes in a list. Zeros and empty items are padding, and are skipped."""
        stakes = [self.read_amount(item) for item in _amounts_in(value) if not is_empty(item)]
        return [stake for stake in stakes if stake]

    def _read_returned(self, value: Any) -> Decimal:
        amount = self.read_amount(value)
        if amount < 0:
            template = text("{value} cannot be handed back: if this is the gain or loss, name it with --net")
            raise bad_value(template, value)
        return amount

    def _read_outcome(self, player: Player, value: Any) -> int | None:
        """Return 1 for a win, 0 for a push, -1 for a loss, or None if the cell does not tell.

        It also marks the hands that the cell says were surrendered.
        """
        values = value if type(value) is ForEach else [value]
        if player.was_paid and all(map(is_empty, values)):
            return None
        outcomes = read_outcomes(value, len(player.hands), self._outcome_words)
        if len(outcomes) == len(player.hands):
            for hand, outcome in zip(player.hands, outcomes, strict=True):
                if outcome.surrendered:
                    hand.surrendered = True
        return sign_of(outcomes)


_read_cached_totals = lru_cache(maxsize=1024)(read_totals)


def _is_list(value: Any) -> bool:
    if type(value) is str:
        return "[" in value or "|" in value
    return isinstance(value, list)


def _is_one_list(value: Any) -> bool:
    return type(value) is not ForEach and len(as_lists(value)) == 1


def _amounts_in(value: Any) -> list[Any]:
    """Return the items of a list of amounts. Between bars, a comma is part of an amount, as in 7,50|15."""
    if type(value) is str and "|" in value:
        return value.split("|")
    return value if type(value) is ForEach else as_words(value)


def _too_many_hands(count: int, most: int) -> BadValue:
    return BadValue(text("this holds {count} hands, and can have at most {most}"), count=count, most=most)


def _hands_with_totals(cards_by_hand: list[Cards], totals: list[Total]) -> tuple[Hand, ...]:
    """Return a hand for each total. `cards_by_hand` is as long as `totals`, or empty if the log has no cards."""
    hands = []
    for known_cards, total in zip_longest(cards_by_hand, totals):
        cards = up_to_total(known_cards or (), total)
        # A split hand is no blackjack, and cards that are all known speak for themselves.
        blackjack = total.blackjack and len(totals) == 1 and ANY_MORE in cards
        hands.append(Hand(cards, total=total.points, blackjack=blackjack))
    return tuple(hands)


def _apply_actions(box: LoggedBox, value: Any) -> None:
    """Mark the box with what its actions show."""
    hands = box.player.hands
    sizes: tuple[int, ...] = ()
    for hand in hands:
        sizes += (UNKNOWN_SIZE if hand.cards[-1] is ANY_MORE else len(hand.cards),)
    by_hand, box.player.insured = read_actions(value, sizes)
    is_split_with_unknown_cards = len(hands) > 1 and UNKNOWN_SIZE in sizes
    if is_split_with_unknown_cards and _is_one_list(value):
        # Without the cards, one list for the box does not show where each hand's actions end.
        for hand, choices in zip(hands, by_hand, strict=True):
            hand.surrendered = choices.surrendered
        box.shows_doubles = all(choices.cards_at_double is None for choices in by_hand)
        return
    for index, choices in enumerate(by_hand):
        if choices != _NO_CHOICES:
            _apply_choices(hands[index], choices)
    box.shows_doubles = True


def _apply_choices(hand: Hand, choices: Choices) -> None:
    if choices.drew_nothing and len(hand.cards) == 3:  # the third is the `...` that stood for any drawn cards
        hand.cards = hand.cards[:2]
    hand.surrendered = choices.surrendered
    hand.stood = choices.cards_at_stand is not None
    hand.cards_at_stand = choices.cards_at_stand
    hand.doubled = choices.cards_at_double is not None
    if choices.cards_at_double != 2:  # two cards go without saying
        hand.cards_at_double = choices.cards_at_double


def _bet_behind(stakes: Sequence[Decimal], hands: Sequence[Hand]) -> Decimal:
    """Return the original bet, given each hand's whole stake and whether it doubled."""
    return min(stake / 2 if hand.doubled else stake for hand, stake in zip(hands, stakes, strict=True))


def _apply_stakes(box: LoggedBox, stakes: Sequence[Decimal]) -> None:
    """Mark the hands whose stake is more than the bet. Unless actions say when, they doubled for their last card."""
    bet = box.player.bet or DEFAULT_BET
    for hand, stake in zip(box.player.hands, stakes, strict=True):
        if stake < bet:
            raise BadValue(text("a stake of {stake} is less than the bet of {bet}"), stake=stake, bet=bet)
        if stake == bet:
            continue
        if box.shows_doubles and not hand.doubled:
            template = text("a stake of {stake} is more than the bet of {bet}, but the actions have no double")
            raise BadValue(template, stake=stake, bet=bet)
        if not hand.doubled and hand.cards[-1] is not ANY_MORE:
            hand.cards_at_double = max(len(hand.cards) - 1, 2)
        hand.doubled = True
        hand.double_amount = stake - bet
    box.shows_doubles = True


def _apply_bets(box: LoggedBox, bets: Sequence[Decimal]) -> None:
    """Work out the doubles from a bet for each hand. Where the bets differ, the larger ones have doubled."""
    hands = box.player.hands
    if len(set(bets)) > 1:
        _apply_stakes(box, bets)
    elif all(hand.doubled for hand in hands):
        # Nothing shows whether these bets are from before the double or after it, so the audit is left to try both.
        for hand in hands:
            hand.doubled = False
            hand.cards_at_double = None
        box.shows_doubles = False
