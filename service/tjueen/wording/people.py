"""What to call the people at the table."""

from tjueen.engine.record.round import Round
from tjueen.wording.language import Translator, Verbatim


def name_or_seat(say: Translator, name: str | None, seat: int, seats: int) -> str:
    if name and name.strip():
        return Verbatim(name.strip())
    return say("the player") if seats == 1 else say("player {number}", number=seat + 1)


def name_or_dealer(say: Translator, name: str | None) -> str:
    return Verbatim(name.strip()) if name and name.strip() else say("the dealer")


def player_name(say: Translator, round: Round, seat: int) -> str:
    return name_or_seat(say, round.players[seat].name, seat, len(round.players))


def dealer_name(say: Translator, round: Round) -> str:
    return name_or_dealer(say, round.dealer.name if round.dealer else None)
