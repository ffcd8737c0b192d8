"""A record of another program's log as one betting box."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tjueen.engine.record.round import Dealer, Hand, Player
from tjueen.engine.rulings.audit.log import Id, LoggedRound, UnreadableRecord
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.rules import MAX_HANDS, MAX_STAKE
from tjueen.readers.actions import Choices, read_actions
from tjueen.readers.amounts import read_amount
from tjueen.readers.cards import CardReader, Numbers
from tjueen.readers.errors import BadValue, bad_value
from tjueen.readers.lists import as_lists
from tjueen.schemas.requests import MAX_ID
from tjueen.schemas.seats import MAX_CARDS
from tjueen.wording.language import text

ONE = Decimal(1)
OUTCOMES = {"win": 1, "won": 1, "lose": -1, "loss": -1, "lost": -1, "push": 0, "tie": 0, "draw": 0}


class Layout(NamedTuple):
    """The columns, or the paths, that hold each part of a box. Only cards may be spread over several."""

    dealer: Sequence[str]
    hands: Sequence[str]
    bet: str | None = None
    net: str | None = None
    returned: str | None = None
    outcome: str | None = None
    actions: str | None = None
    stakes: str | None = None
    id: str | None = None

    @property
    def columns(self) -> list[str]:
        others = self.bet, self.net, self.returned, self.outcome, self.actions, self.stakes, self.id
        return [*self.dealer, *self.hands, *filter(None, others)]


class BoxReader:
    def __init__(self, layout: Layout, numbers: Numbers) -> None:
        self.layout, self._cards = layout, CardReader(numbers)
        self._column = ""  # the one being read
        self._dropped_noise = False

    def assumed(self) -> list[str]:
        """The codes of the notes on what the reading has taken for granted."""
        layout = self.layout
        applies = {
            "no_bets": not layout.bet and (layout.net or layout.returned),
            "no_actions": not (layout.actions or layout.stakes),
            "float_noise": self._dropped_noise,
        }
        return [code for code, does in applies.items() if does]

    def spread(self, exists: Callable[[str], bool]) -> None:
        """`a,b,c` names several columns, unless one has that very name."""

        def parts(flag: Sequence[str]) -> list[str]:
            return [part.strip() for name in flag for part in ([name] if exists(name) else name.split(","))]

        self.layout = self.layout._replace(dealer=parts(self.layout.dealer), hands=parts(self.layout.hands))

    def read(self, line: int, cells: dict[str, Any]) -> LoggedRound | UnreadableRecord:
        layout = self.layout
        id = _id(cells[layout.id]) if layout.id else None
        try:
            dealer = self._pile(layout.dealer, cells, most=1)[0]
            piles = self._pile(layout.hands, cells, most=MAX_HANDS)
            bet = self._stake(self._cell(layout.bet, cells)) if layout.bet else ONE
            hands, insured = self._hands(piles, bet, cells)
            net = self._amount(self._cell(layout.net, cells)) if layout.net else None
            returned = self._returned(self._cell(layout.returned, cells)) if layout.returned else None
            outcome = _outcome(self._cell(layout.outcome, cells)) if layout.outcome else None
        except BadValue as bad:
            return UnreadableRecord(line, id, self._column, bad.cause)
        player = Player(hands, bet=bet, paid_net=net, paid_returned=returned, insured=insured)
        return LoggedRound(line, id, Dealer(dealer), (player,), outcome)

    def _cell(self, column: str, cells: dict[str, Any]) -> Any:
        self._column = column
        return cells[column]

    def _pile(self, columns: Sequence[str], cells: dict[str, Any], most: int) -> list[Cards]:
        if len(columns) == 1:
            hands = self._cards.hands(self._cell(columns[0], cells))
        else:
            parts = (part for column in columns for part in self._cards.hands(self._cell(column, cells), apart=True))
            hands = [cards] if (cards := sum(parts, ())) else []
        if not hands:
            self._column = columns[0]
            raise BadValue(text("the cards are missing"))
        if len(hands) > most:
            raise BadValue(text("this holds {count} hands, and can have at most {most}"), count=len(hands), most=most)
        if max(map(len, hands)) > MAX_CARDS:
            raise BadValue(text("a hand can have at most {most} cards"), most=MAX_CARDS)
        return hands

    def _hands(self, piles: list[Cards], bet: Decimal, cells: dict[str, Any]) -> tuple[tuple[Hand, ...], bool]:
        if column := self.layout.actions:
            choices, insured = read_actions(self._cell(column, cells), tuple(map(len, piles)))
            return tuple(map(_chosen, piles, choices)), insured
        if column := self.layout.stakes:
            stakes = self._stakes(self._cell(column, cells), len(piles))
            return tuple(_staked(cards, stake, bet) for cards, stake in zip(piles, stakes, strict=True)), False
        return tuple(map(Hand, piles)), False

    def _stakes(self, value: Any, hands: int) -> list[Decimal]:
        # One hand's stake may have a decimal comma, which in a list would part two stakes.
        listed = hands > 1 or not isinstance(value, str) or value.lstrip().startswith(("[", "("))
        items = (
            [word for items in as_lists(value) for item in items for word in str(item).split()] if listed else [value]
        )
        stakes = [stake for stake in map(self._amount, items) if stake]
        if len(stakes) != hands:
            raise BadValue(
                text("the stakes do not match the hands: {stakes} against {hands}"), stakes=len(stakes), hands=hands
            )
        return stakes

    def _amount(self, value: Any) -> Decimal:
        if type(value) is list and value:  # one for each hand
            return sum(map(self._amount, value), Decimal(0))
        amount, noisy = read_amount(value)
        self._dropped_noise |= noisy
        return amount

    def _stake(self, value: Any) -> Decimal:
        if type(value) is list or not 0 < (stake := self._amount(value)) <= MAX_STAKE:
            raise bad_value(
                text("{value} is no bet: that is one amount, above 0 and at most {most}"), value, most=MAX_STAKE
            )
        return stake

    def _returned(self, value: Any) -> Decimal:
        if (amount := self._amount(value)) < 0:
            raise bad_value(
                text("{value} cannot be handed back: if this is the gain or loss, name it with --net"), value
            )
        return amount


def _chosen(cards: Cards, choices: Choices) -> Hand:
    at_double, surrendered, at_stand = choices
    hand = Hand(cards, bool(at_double), surrendered, bool(at_stand), cards_at_stand=at_stand)
    hand.cards_at_double = at_double if at_double != 2 else None
    return hand


def _staked(cards: Cards, stake: Decimal, bet: Decimal) -> Hand:
    if stake < bet:
        raise BadValue(text("a stake of {stake} is less than the bet of {bet}"), stake=stake, bet=bet)
    if stake == bet:
        return Hand(cards)
    return Hand(cards, doubled=True, double_amount=stake - bet, cards_at_double=max(len(cards) - 1, 2))


def _outcome(value: Any) -> int:
    if (sign := OUTCOMES.get(str(value).strip().lower())) is None:
        template = text("{value} is not an outcome: write win, lose or push, or name an amount with --net")
        raise bad_value(template, value)
    return sign


def _id(value: Any) -> Id:
    if type(value) is int and abs(value) < 2**63:
        return value
    written = "" if value is None else str(value).strip()[:MAX_ID]
    return written.encode(errors="backslashreplace").decode() or None
