"""The messages that say where the odds are not exact, and what they leave out."""

from tjueen.odds.questions import Caveat
from tjueen.wording.language import text

ONLY_UPCARD = text("the advice goes by the dealer's first card. The second, and any after it, are not looked at")

CAVEATS = {
    Caveat.SPLIT_STRATEGY: text(
        "each split hand is played by its own cards alone. A player who watches the other hands gains a little more"
    ),
    Caveat.SHARED_LOSS: text(
        "a dealer blackjack takes the bet from only one of the split hands. That part of the value is estimated"
    ),
    Caveat.SHOE_MAY_RUN_OUT: text("the shoe could run out before the round ends. That is counted as a dealer bust"),
    Caveat.DEALER_CHOOSES: text(
        "the dealer may choose when to stop. The odds assume that the dealer stands on the table's usual total"
    ),
    Caveat.SUITS_IGNORED: text(
        "a bonus in one suit is counted by its average chance. A player who watches the suits gains a little more"
    ),
    Caveat.BANKROLL_IGNORED: text("the odds assume full stakes on doubles and splits. The bankroll may not cover them"),
    Caveat.EVEN_MONEY_DECLINED: text(
        "even money is worth taking at this table. The house edge is for a player who declines it"
    ),
}
