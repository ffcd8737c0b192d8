"""The messages about a faulty round: what happened, the remedy for it, and what was assumed."""

from typing import Any

from tjueen.engine.record.faults import Fault, FaultKind
from tjueen.engine.record.round import RecordedCards, Round
from tjueen.engine.remembered.assumptions import Assumed
from tjueen.engine.table.cards import count
from tjueen.engine.table.moves import Restriction
from tjueen.wording import moves
from tjueen.wording.language import Plural, Template, Translator, sentence, sentences, text
from tjueen.wording.payouts import OVER_21
from tjueen.wording.people import dealer_name, owner_name, player_name
from tjueen.wording.side_bets import TITLES

MESSAGES = {
    FaultKind.TOO_MANY_OF_RANK: text(
        "this {card} is one too many, as the shoe holds {most}: check the cards and `decks`"
    ),
    FaultKind.TOO_MANY_OF_CARD: text(
        "this {card} is one too many, as the shoe holds {most}: check the suits and `decks`"
    ),
    FaultKind.NOT_WHOLE_CHIPS: text("{amount} cannot be made from chips of {chip}: change the stake or `chip`"),
    FaultKind.NOT_WHOLE_CENTS: text("an amount has at most two decimals: round it before you send it"),
    FaultKind.BOTH_CHOICES: text("`{field}` and `{other}` rule each other out: leave one out"),
    FaultKind.CHOICE_MISSING: text("`{field}` belongs to a double: set `doubled`, or leave it out"),
    FaultKind.CHOICE_TOO_EARLY: text("a hand needs two cards before it can act: add the cards, or leave out `{field}`"),
    FaultKind.DOUBLE_BEYOND_CARDS: text("`cards_at_double` cannot be more than the hand holds, which is {held}"),
    FaultKind.AMOUNT_WITHOUT_STAKE: text("`amount` is only for insurance or a double: leave it out"),
    FaultKind.HAND_WITHOUT_PLAYER: text("`hand` counts the hands of one player: add `player`"),
    FaultKind.PLAYER_NEEDED: text(
        "with several players, an action must say whose it is: add `player`, the seat counted from 0"
    ),
    FaultKind.OTHER_PLAYERS_TURN: text("it is not that player's turn, as {player} is next, whose `player` is {seat}"),
    FaultKind.OTHER_HANDS_TURN: text("it is not that hand's turn, as {player} is playing hand {number}"),
    FaultKind.NOBODYS_TURN: text("it is nobody's turn, as every hand is finished"),
    FaultKind.CARD_NEEDED_FOR_TOTAL: text("an unknown card cannot be counted: give the card"),
    FaultKind.DOTS_NOT_LAST: text(
        "`...` can only be the last card: write `?` for each unknown card before a known one"
    ),
    FaultKind.TOO_MANY_TENS: text("this ten-value card is one too many, as the shoe holds {most}: check `decks`"),
    FaultKind.STAND_MISSING: text("`cards_at_stand` needs `stood` or `surrendered`: set one, or leave it out"),
    FaultKind.STAND_BEYOND_CARDS: text("`cards_at_stand` cannot be more than the hand holds, which is {held}"),
    FaultKind.HAS_BLACKJACK: text("the dealer's cards make a blackjack: check them, or leave out `no_blackjack`"),
    FaultKind.IMPOSSIBLE_TOTAL: text("this hand cannot have {claim}, whatever its unknown cards are: check the total"),
    FaultKind.CARD_NEEDED: text("nothing shows what this unknown card was: give the card, or the hand's `total`"),
    FaultKind.CARD_NEEDED_FOR_PLAY: text(
        "this hand drew too many cards. Which of them count depends on this unknown card: give it"
    ),
    FaultKind.CARD_NEEDED_FOR_STAKE: text("this card decides whether the house staked the hand: give it"),
    FaultKind.CARD_NEEDED_FOR_BET: text("what {wager} pays depends on a card that is not known: give it"),
    FaultKind.TAKES_ONLY_CARDS: text("play cannot go on from {what}: give the cards themselves"),
    FaultKind.CARD_AFTER_STAND: text("{player} had stopped on {total} and was dealt {void}"),
    FaultKind.MISCOUNTED: text("the count was {claim}, but the total of {cards} is {total}"),
    FaultKind.NO_BLACKJACK: text("the count was a blackjack, but there is none in {cards}"),
    FaultKind.DEALER_MUST_CHECK: text("{dealer} has only the upcard, and a blackjack would change the result"),
    FaultKind.NOT_IN_PACK: text("this table's packs have no {card}: check the cards and `pack`"),
    FaultKind.DEALT_CARDS_DIFFER: text(
        "`dealt` does not match the hands. Write the first card of the first hand, then the first card of a later hand"
    ),
    FaultKind.LIMITS_CROSS: text("`min_bet` is above `max_bet`: change one of them"),
    FaultKind.BEYOND_BANKROLL: text("{player} would have {staked} staked, with a bankroll of only {bankroll}"),
    FaultKind.SUIT_NEEDED: text("the suit of this {card} decides what {wager} pays: add it, as in {card}H or {card}♠"),
    FaultKind.DEALT_CARDS_NEEDED: text(
        "{wager} depends on the two dealt cards. The split hands do not show which they were: add `dealt`"
    ),
    FaultKind.SHOE_WITHOUT_SUITS: text(
        "a bonus or side bet here can depend on suits: give every card in `shoe` its suit"
    ),
    FaultKind.NO_SUCH_HAND: text("the round has no such player or hand: they are counted from 0"),
    FaultKind.BET_BELOW_LIMIT: text("{player} bet {amount}, but the smallest bet at this table is {limit}"),
    FaultKind.BET_ABOVE_LIMIT: text("{player} bet {amount}, but the largest bet at this table is {limit}"),
    FaultKind.SIDE_BET_NOT_ALLOWED: text("{player} put {amount} on {wager}, but this table does not offer it"),
    FaultKind.FREE_DOUBLE_SIZED: text("{player} doubled with {amount}, but the house stakes this double in full"),
    FaultKind.DEALER_DREW_ON_CHARLIE: text("{dealer} had enough cards for a Charlie but drew {void}"),
    FaultKind.SPLIT_NOT_ALLOWED: text("{player} split {cards}, but {why}"),
    FaultKind.SURRENDER_NOT_ALLOWED: text("{player} surrendered, but {why}"),
    FaultKind.DOUBLE_NOT_ALLOWED: text("{player} doubled on {cards}, but {why}"),
    FaultKind.DOUBLE_TOO_LARGE: text("{player} doubled with {amount}, but a double adds at most the bet of {bet}"),
    FaultKind.DOUBLE_TOO_SMALL: text(
        "{player} doubled with {amount}, but this table doubles with the whole bet of {bet}"
    ),
    FaultKind.CARD_AFTER_FINISH: text("{player} had {total} and took {void}, but {why}"),
    FaultKind.CARD_AFTER_DOUBLE: text("{player} took {void} after the one card that a double gets"),
    FaultKind.INSURANCE_NOT_ALLOWED: text("{player} put {amount} on insurance, but {why}"),
    FaultKind.INSURANCE_TOO_LARGE: text(
        "{player} put {amount} on insurance, but half the bet in whole chips is {most}"
    ),
    FaultKind.EVEN_MONEY_NOT_ALLOWED: text("{player} took even money, but {why}"),
    FaultKind.DEALER_OVERDREW: text("{dealer} had to stand on {total} but drew {void}"),
    FaultKind.DEALER_DREW_ON_BUST: text("{dealer} was bust with {total} but drew {void}"),
    FaultKind.MISSED_PEEK: text("{dealer} should have peeked and shown blackjack before anyone played"),
    FaultKind.HAND_UNFINISHED: text("{player} has a hand that still needs a card"),
    FaultKind.DEALER_MUST_DRAW: text("{dealer} has {total} and must draw another card"),
    FaultKind.DEALER_MUST_SHOW: text("{dealer} has only the upcard, and the result depends on the next card"),
    FaultKind.ILLEGAL_ACTION: text("it is not possible to {action} now: {why}"),
    FaultKind.SPLIT_WITHOUT_CARD: text("a split hand starts with its card of the pair: add it"),
    FaultKind.DOUBLE_OF_NOTHING: text("a double adds at least one chip: raise `amount`, or leave it out"),
    FaultKind.SHOE_EMPTY: text("the shoe has no card for this hit: add cards to `shoe` and send it again"),
    FaultKind.SHOE_TOO_SMALL: text("odds need at least {least} unseen cards, and the shoe has {left}: check `decks`"),
    FaultKind.BET_OUTSIDE_LIMITS: text("this table takes bets from {least} to {most}: change the bet or the limits"),
    FaultKind.NO_CARD_TO_PEEK_AT: text(
        "a dealer who peeks needs a hole card: add an H to the deal, or set the rule `dealer_peeks` to `never`"
    ),
    FaultKind.BLANK_NAME: text(
        "a name of only spaces or invisible characters cannot be told from another: write a name"
    ),
}

# Advice for the faults that may lie in how the round was written down, and not in the play.
_CHECK_ORDER = text("the order of the cards decides this, so check that it is right")
HINTS = {
    FaultKind.CARD_AFTER_DOUBLE: text("if the double came later, set `cards_at_double`"),
    FaultKind.DEALER_MUST_CHECK: text("give the hole card, or set `no_blackjack` if it made none"),
    FaultKind.DEALER_OVERDREW: _CHECK_ORDER,
    FaultKind.DEALER_DREW_ON_BUST: _CHECK_ORDER,
}

VOID = Plural("the {void} is void", "the {void} are void")
_CARDS_DECIDE = text("the cards decide")
_NO_SETTLEMENT = text("nothing is settled until the card is dealt")

REMEDIES: dict[FaultKind, Template] = {
    FaultKind.BET_BELOW_LIMIT: text("the bet plays as it was made"),
    FaultKind.BET_ABOVE_LIMIT: text("the box plays as if the bet were {limit}. The rest of its stakes go back"),
    FaultKind.SIDE_BET_NOT_ALLOWED: text("the side bet of {amount} goes back"),
    FaultKind.FREE_DOUBLE_SIZED: text("the house stakes {bet}, and the player nothing"),
    FaultKind.DEALER_DREW_ON_CHARLIE: VOID,
    FaultKind.SPLIT_NOT_ALLOWED: text("the split hands play as they were made"),
    FaultKind.SURRENDER_NOT_ALLOWED: text("the surrender does not count"),
    FaultKind.DOUBLE_NOT_ALLOWED: text("the double does not count. The {amount} added for it goes back"),
    FaultKind.DOUBLE_TOO_LARGE: text("the double is cut to {bet}, and {back} goes back"),
    FaultKind.DOUBLE_TOO_SMALL: text("the double of {amount} plays as it was made"),
    FaultKind.CARD_AFTER_FINISH: VOID,
    FaultKind.CARD_AFTER_DOUBLE: VOID,
    FaultKind.INSURANCE_NOT_ALLOWED: text("the insurance of {amount} goes back"),
    FaultKind.INSURANCE_TOO_LARGE: text("the insurance is cut to {most}, and {back} goes back"),
    FaultKind.EVEN_MONEY_NOT_ALLOWED: text("even money does not count, and the hand is settled as usual"),
    FaultKind.DEALER_OVERDREW: VOID,
    FaultKind.DEALER_DREW_ON_BUST: VOID,
    FaultKind.MISSED_PEEK: text("only the dealt cards and the original bets count"),
    FaultKind.HAND_UNFINISHED: _NO_SETTLEMENT,
    FaultKind.DEALER_MUST_DRAW: _NO_SETTLEMENT,
    FaultKind.DEALER_MUST_SHOW: _NO_SETTLEMENT,
    FaultKind.DEALER_MUST_CHECK: _NO_SETTLEMENT,
    FaultKind.CARD_AFTER_STAND: VOID,
    FaultKind.MISCOUNTED: _CARDS_DECIDE,
    FaultKind.NO_BLACKJACK: _CARDS_DECIDE,
}
ASSUMPTIONS = {
    "total_on_trust": text("not all the cards are known. It is assumed that {who} had {total} and played by the rules"),
    "no_blackjack_on_trust": text("the hole card is not given. It is assumed that {who} had no blackjack"),
    "payment_on_trust": text("the amount is not given. It is assumed that {who} won or lost at 1:1"),
    "amount_on_trust": text(
        "the result is right, but the amount is not given. It is assumed that {who} won or lost what was due"
    ),
    "other_wagers_on_trust": text(
        "one result does not show how insurance or a side bet was paid. "
        "It is assumed that {who} got what was due on those"
    ),
    "no_blackjack_assumed": text(
        "the 21 may have been two cards. It is assumed that {who} had no blackjack. If it was one, set `blackjack`"
    ),
    "no_bonus_assumed": text(
        "the unknown cards could have made a bonus or a Charlie. It is assumed that {who} had none"
    ),
    # Only in a review
    "upcard_not_known": text("the upcard is not known, so no decision is reviewed"),
    "hand_not_known": text("{who} has a hand whose cards are not all known, so its decisions are not reviewed"),
    "turn_not_known": text(
        "a dealer blackjack may have ended the round before {who} had a turn, so no stand is assumed"
    ),
    "dead_box": text("{who} has a dead hand, which is not reviewed"),
    "offer_declined": text("the record shows no answer to the offer. It is assumed that {who} said no"),
    "resplit_order": text("the record does not show when {who} split again. It is assumed that the splits came first"),
    "double_in_full": text("{who} may have doubled for less than the bet. The choice is valued as a full double"),
}


def what_happened(say: Translator, fault: Fault, round: Round) -> str:
    """Return the fault as one clause, without hints or the remedy."""
    facts: dict[str, Any] = {**fault.facts, "dealer": dealer_name(say, round)}
    if "players" in fault.path:
        facts["seat"] = fault.path[fault.path.index("players") + 1]
    if "seat" in facts:
        facts["player"] = player_name(say, round, facts["seat"])
    if fault.restriction:
        facts["why"] = moves.reason(say, fault.restriction, round.rules)
    if "cards" in facts:
        total, soft = count(facts["cards"])
        facts["total"] = say("soft {total}", total=total) if soft and total < 21 else total
    if facts.get("bust"):
        facts["claim"] = say(OVER_21)
    if "side_bet" in facts:
        facts["wager"] = TITLES[facts["side_bet"]] if facts["side_bet"] else say("the hand")
    if "action" in facts:
        facts["action"] = say(moves.ACTIONS[facts["action"]])
    return say(MESSAGES[fault.kind], **facts)


def message(say: Translator, fault: Fault, round: Round) -> str:
    """Return the fault's whole message: what happened, and then any hint on what to send instead."""
    clauses = [what_happened(say, fault, round)]
    if fault.kind in HINTS:
        clauses.append(say(HINTS[fault.kind]))
    elif fault.kind is FaultKind.SPLIT_NOT_ALLOWED and fault.restriction is Restriction.NOT_A_PAIR:
        clauses.append(say("each split hand starts with its card of the pair, so check the order of the cards"))
    elif fault.kind is FaultKind.CARD_NEEDED and "dealer" in fault.path:
        clauses.append(say("if only a blackjack matters, and the dealer had none, set `no_blackjack`"))
    elif fault.kind in (FaultKind.MISCOUNTED, FaultKind.IMPOSSIBLE_TOTAL) and len(fault.facts["cards"]) == 1:
        clauses.append(say("if more cards followed, write `...` after this one"))
    elif fault.kind is FaultKind.ILLEGAL_ACTION:
        legal = [f"`{action}`" for action in fault.facts["legal"]]
        advice = say("you may send {actions}", actions=say.one_of(legal)) if legal else say("no action can be sent")
        clauses.append(advice)
    return sentences(clauses)


def refusal_message(say: Translator, fault: Fault, round: Round) -> str:
    """Return the fault's message for a program, which also names any table rule that would allow the play."""
    told = message(say, fault, round)
    if not fault.rule:
        return told
    hint = say("if the table plays otherwise, change the rule `{rule}`", rule=fault.rule)
    return f"{told} {sentence(hint)}"


def remedy(say: Translator, fault: Fault) -> str:
    """Return the clause that says what is done about a finding."""
    return say(REMEDIES[fault.kind], count=len(fault.facts.get("void", ())), **fault.facts)


def assumption_message(say: Translator, assumed: Assumed, round: Round) -> str:
    """Return what was assumed about a player or the dealer."""
    who = owner_name(say, round, assumed.path)
    total = _claim(say, assumed.holder) if assumed.holder else None
    return sentence(say(ASSUMPTIONS[assumed.code], who=who, total=total))


def _claim(say: Translator, holder: RecordedCards) -> str | int:
    if holder.blackjack:
        return say("blackjack")
    return holder.total or say(OVER_21)
