"""The messages of an audit, written for somebody who knows the game and not the API."""

from decimal import Decimal

from tjueen.audits.judging.records import (
    MAX_READINGS,
    UNREADABLE,
    WRONG_BALANCE,
    WRONG_PAYMENT,
    FaultType,
    FaultyRecord,
)
from tjueen.audits.log import UnreadableRecord
from tjueen.engine.record.faults import Fault, FaultKind
from tjueen.engine.table.rules import Override
from tjueen.engine.wagers.main_bet import Reason
from tjueen.wording import faults, payouts
from tjueen.wording.language import Plural, Translator, sentence, sentences, text
from tjueen.wording.payouts import correction_clauses, net_result
from tjueen.wording.people import player_name
from tjueen.wording.rules import state_rule
from tjueen.wording.side_bets import side_bet_result

# The heading of each group of faults, by its code.
KINDS = {
    "too_many_copies": text("more copies of a card than the shoe holds"),
    "not_whole_chips": text("an amount that the chips cannot make"),
    "conflicting_choices": text("choices that rule each other out"),
    "impossible_total": text("a total that the cards cannot make"),
    "beyond_bankroll": text("stakes above the bankroll"),
    "card_needed": text("an unknown card that decides the result"),
    "suit_needed": text("a missing suit that decides the result"),
    "dealt_cards_needed": text("a side bet on dealt cards that are not known"),
    "bet_below_limit": text("a bet below the limit"),
    "bet_above_limit": text("a bet above the limit"),
    "side_bet_not_allowed": text("a side bet that is not offered"),
    "split_not_allowed": text("a split that is not allowed"),
    "surrender_not_allowed": text("a surrender that is not allowed"),
    "double_not_allowed": text("a double that is not allowed"),
    "double_amount_not_allowed": text("a double for the wrong amount"),
    "card_after_finish": text("a card dealt to a finished hand"),
    "miscounted": text("a miscounted hand"),
    "insurance_not_allowed": text("insurance that is not on offer"),
    "insurance_too_large": text("insurance for more than half the bet"),
    "even_money_not_allowed": text("even money that is not on offer"),
    "dealer_overdrew": text("the dealer draws a card too many"),
    "missed_peek": text("play goes on although the dealer has blackjack"),
    "hand_unfinished": text("a hand lacks a card"),
    "dealer_must_draw": text("the dealer stops too early"),
    WRONG_BALANCE: text("a balance that does not change by what was paid"),
    UNREADABLE: text("a record that cannot be read"),
}
# How the heading "a wrong payment ..." ends, by the reason for the hand's result.
PAYMENTS = {
    None: text("after a split"),
    Reason.DEAD_HAND: text("for a dead hand"),
    Reason.EVEN_MONEY: text("for even money"),
    Reason.SURRENDER: text("for a surrender"),
    Reason.BOTH_BLACKJACK: text("when both have blackjack"),
    Reason.PLAYER_BLACKJACK: text("for a blackjack"),
    Reason.DEALER_BLACKJACK: text("when the dealer has blackjack"),
    Reason.STAKE_RETURNED: text("when the dealer has blackjack"),
    Reason.DOUBLE_RESCUE: text("for a rescued double"),
    Reason.PLAYER_BUST: text("when the player busts"),
    Reason.BOTH_BUST: text("when both bust"),
    Reason.BONUS: text("for a bonus"),
    Reason.CHARLIE: text("for a Charlie"),
    Reason.PLAYER_21: text("for a player's 21"),
    Reason.DEALER_CHARLIE: text("when the dealer has a Charlie"),
    Reason.DEALER_22: text("when the dealer has 22"),
    Reason.DEALER_BUST: text("when the dealer busts"),
    Reason.HIGHER_TOTAL: text("when the player has the higher total"),
    Reason.LOWER_TOTAL: text("when the dealer has the higher total"),
    Reason.EQUAL_TOTAL: text("for a tie"),
}
OUTCOMES = {1: text("a win"), 0: text("a push"), -1: text("a loss")}
NAME_THE_COLUMNS = text(
    "name the dealer's cards with --dealer or --dealer-total, the player's with --hands or --total, and what was paid "
    'with --net. --help has an example for each shape of log. From pandas, write JSON with orient="records". '
    "The log has {columns}"
)
NOTES = {
    "probably_misread": text("most records are faulty or unreadable, so the log is probably misread. Check the flags"),
    "contested_rule": text(
        "the log is divided on whether {rules}. That would explain {cleared}, but make {spoiled} wrong. "
        "So one of the two is a bug, and the rule is not assumed"
    ),
    "possible_rule": text(
        "if the table plays that {rules}, that explains {cleared}. The log does not tell that from a bug, "
        "so state the rule if it is meant"
    ),
    "search_stopped": text(
        "the search for house rules reached its limit at line {line}, so a rule that explains some faults may be "
        "missed. State the rules that you know"
    ),
    "no_blackjack": text("the log leaves out some hole cards. It is assumed that they fit what was played and paid"),
    "float_noise": text("some amounts have more than nine decimals. Those digits are dropped as floating-point noise"),
    "dealer_chooses": text(
        "in several rounds the dealer stops or draws against the rules. If the dealer follows fixed rules, those are "
        "bugs. If the dealer may choose, set `dealer_chooses`"
    ),
    "no_payments": text("the log gives no amounts, so what is owed is not known"),
    "no_bets": text("every bet is taken to be 1. If the log has bets, name them with --bet"),
    "no_actions": text(
        "no actions are named, so a double, a surrender or insurance is assumed wherever it would fit the payment. "
        "That can hide a wrong payment, such as a double that is paid as one bet. If the log has actions, add --actions"
    ),
    "stakes_counted_in": text(
        "most of the wrong payments are too large by just the stake. "
        "If the amounts include the stake, name them with --returned (in a request, `paid_returned`)"
    ),
}


def count_rounds(say: Translator, count: int) -> str:
    return say(Plural("{number} round", "{number} rounds"), count=count, number=say.format_count(count))


def debt(say: Translator, owed: Decimal) -> str:
    """Return who owes what over many rounds. Above zero, `owed` is the dealer's debt."""
    if owed > 0:
        return say("the dealer owes {amount} in all", amount=owed)
    if owed < 0:
        return say("the players owe {amount} in all", amount=-owed)
    return say("the errors cancel out")


def kind_message(say: Translator, type: FaultType, owed: Decimal | None) -> str:
    """Return the heading of a group of faults. For wrong payments, it also says what is owed."""
    if type.code != WRONG_PAYMENT:
        return sentence(say(KINDS[type.code]))
    reason = Reason(type.reason) if type.reason else None
    clauses = [say("a wrong payment {when}", when=say(PAYMENTS[reason]))]
    if owed is not None:
        clauses.append(debt(say, owed))
    return sentences(clauses)


def unreadable_message(say: Translator, record: UnreadableRecord, pointer: str) -> str:
    """Return why a record cannot be read, with the column or the JSON pointer where it is known."""
    if isinstance(record.cause, Fault):
        if record.cause.kind is FaultKind.DEALER_MUST_SHOW:
            template = text(
                "the log has only the dealer's upcard. Name the dealer's final cards, or add --dealer-total"
            )
            return sentence(say(template))
        return sentence(say(KINDS[record.cause.kind.code]))
    cause = say(record.cause.template, **record.cause.facts)
    if record.column:
        return sentence(say("in the column {column}: {cause}", column=record.column, cause=cause))
    return sentence(say("at {pointer}: {cause}", pointer=pointer, cause=cause) if pointer else cause)


def fault_messages(say: Translator, faulty: FaultyRecord) -> dict[FaultType, str]:
    """Return a message for the first fault of each type in a round."""
    messages: dict[FaultType, str] = {}
    for fault in faulty.faults:
        happened = sentence(faults.what_happened(say, fault, faulty.round))
        messages.setdefault(FaultType(fault.kind.code), happened)
    for box in faulty.wrongly_paid:
        messages.setdefault(box.type, _wrong_payment_message(say, faulty, box.seat))
    if faulty.wrong_balances:
        wallet, net = faulty.wrong_balances[0]
        wrong = say("the balance changes by {change}, but the net is {net}", change=wallet.change, net=net)
        messages[FaultType(WRONG_BALANCE)] = sentence(wrong)
    if faulty.has_untried_readings:
        doubt = say("only the first {count} ways in which a box may have been played were tried", count=MAX_READINGS)
        return {type: f"{message} {sentence(doubt)}" for type, message in messages.items()}
    return messages


def state_change(say: Translator, change: Override) -> str:
    """Return a change of rules in words, such as "blackjack pays 6:5"."""
    return say.all_of([state_rule(say, name, value) for name, value in change])


def _wrong_payment_message(say: Translator, faulty: FaultyRecord, seat: int) -> str:
    """Return what was wrong with one player's payment, and then how each wager should have come out."""
    assert faulty.check
    dealer = faulty.check.examined.dealer
    due = faulty.due_to(seat)
    clauses = _what_was_paid(say, faulty, seat)
    for payout, hand, staked in zip(due.payouts, due.box.hands, due.box.staked_on_hands, strict=True):
        clauses += payouts.hand_clauses(say, payout, hand, staked, dealer, faulty.round.rules)
    if due.insurance:
        clauses.append(payouts.insurance_result(say, due.insurance))
    clauses += [side_bet_result(say, name, payout) for name, payout in due.side_bets.items()]
    return sentences(clauses)


def _what_was_paid(say: Translator, faulty: FaultyRecord, seat: int) -> list[str]:
    """Return clauses that set the log's amount, or else its outcome, against what was due."""
    for correction in faulty.corrections:
        if correction.player == seat:
            return correction_clauses(say, correction, faulty.round)
    assert faulty.logged.columns
    outcome = say(OUTCOMES[faulty.logged.columns.outcomes[seat] or 0])
    due = net_result(say, player_name(say, faulty.round, seat), faulty.due_to(seat).net)
    return [say("the log says {outcome}, but {due}", outcome=outcome, due=due)]
