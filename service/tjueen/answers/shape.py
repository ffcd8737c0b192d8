"""What all answers share: the base class, the JSON encoder, and the fields that many of them have."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated

import msgspec

from tjueen.engine.record.faults import Path
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.moves import Action
from tjueen.engine.table.rules import Rules

encode = msgspec.json.Encoder(decimal_format="number").encode


class Answer(msgspec.Struct, gc=False):
    pass


def doc(description: str, values: Iterable[str] = ()) -> msgspec.Meta:
    """Return a field's description for the spec, with the values that the field can have.

    They are listed in the text, so that a generated client survives new values. A complete set is an enum instead.
    """
    listed = ", ".join(f"`{value}`" for value in dict.fromkeys(values))
    return msgspec.Meta(description=f"{description} One of {listed}; more may come." if listed else description)


def spell_cards(cards: Cards) -> list[str]:
    """Return the cards as an answer writes them. A card that the engine only filled in has no text, and is left out."""
    return [card.text for card in cards if card.text]


ActionName = Annotated[str, msgspec.Meta(extra_json_schema={"enum": [str(action) for action in Action]})]
EchoedRules = Annotated[Rules, doc("The rules in force. They can be sent back as `rules`.")]
PersonName = Annotated[str | None, doc("The name as it was given, or null.")]
HeldCards = Annotated[
    list[str], doc("The cards, spelt as `AS`, `10H`, `K`, `X`, `?` or `...`. Void cards are left out.")
]
Drawn = Annotated[list[str], doc("The cards taken from `shoe`. `cards` includes them.")]
Total = Annotated[int, doc("The best total, or 0 if it is not known, as for a hand that is remembered only as bust.")]
Soft = Annotated[bool, doc("Whether an ace counts 11 in the total.")]
Blackjack = Annotated[bool, doc("Whether the hand is a blackjack.")]
Bust = Annotated[bool, doc("Whether the hand is bust. A dealer's 22 that pushes is not.")]
RuleName = Annotated[str | None, doc("The name of the table rule behind this, or null if there is none.")]
Message = Annotated[str, doc("This in plain words, in the language of `Accept-Language`. Its wording may change.")]
Pointer = Annotated[str, doc("A JSON pointer into the request: to the field, or to the first offending card.")]
RoundId = Annotated[str | int | None, doc("The round's `id`, or null.")]
Staked = Annotated[Decimal, doc("What was put down.")]
Net = Annotated[Decimal, doc("The gain, or the loss if below zero.")]
Returned = Annotated[Decimal, doc("What is handed back: `staked` plus `net`.")]


def pointer(path: Path) -> str:
    """Return a path as a JSON pointer, such as `/players/0/bet`."""
    steps = "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)
    return steps.encode(errors="backslashreplace").decode()  # an unknown key may hold a lone surrogate
