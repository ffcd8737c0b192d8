"""What a message calls the people at the table: by name if they have one, and otherwise by seat."""

from tjueen.engine.record.faults import Path
from tjueen.engine.record.round import Round
from tjueen.wording.language import Translator, Verbatim


def name_or_seat(say: Translator, name: str | None, seat: int, seats: int) -> str:
    """Return the name, or else "player 2", or "the player" if `seats` is 1. `seat` counts from 0."""
    if name and name.strip():
        return Verbatim(name.strip())
    return say("the player") if seats == 1 else say("player {number}", number=seat + 1)


def name_or_dealer(say: Translator, name: str | None) -> str:
    return Verbatim(name.strip()) if name and name.strip() else say("the dealer")


def player_name(say: Translator, round: Round, seat: int) -> str:
    return name_or_seat(say, round.players[seat].name, seat, len(round.players))


def hand_name(say: Translator, round: Round, seat: int, index: int | None) -> str:
    """Return the player's name, with the number of the hand if there is an `index`: "Kari (hand 2)"."""
    who = player_name(say, round, seat)
    return who if index is None else say("{who} (hand {number})", who=who, number=index + 1)


def dealer_name(say: Translator, round: Round) -> str:
    return name_or_dealer(say, round.dealer.name if round.dealer else None)


def owner_name(say: Translator, round: Round, path: Path) -> str:
    """Return the name of the player or dealer that a path in the round leads into."""
    if path[0] == "players":
        return player_name(say, round, int(path[1]))
    return dealer_name(say, round)
