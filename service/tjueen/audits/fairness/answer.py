"""What `tjueen audit --fairness` adds to an audit: what each check saw, what was expected, and what it could miss."""

import math

from tjueen.answers.shape import Answer
from tjueen.audits.fairness.checks import LOW_CARDS, MIN_REPEATED, CheckResult
from tjueen.engine.table.cards import ACE, TEN
from tjueen.wording.language import Translator, sentences, text


class FairnessCheck(Answer):
    code: str
    p: float
    suspicious: bool
    message: str
    checked: bool  # false if the log has none of the cards that the check needs


class Fairness(Answer):
    suspicious: bool
    checks: list[FairnessCheck]


def build_fairness(say: Translator, checks: list[CheckResult]) -> Fairness:
    return Fairness(
        suspicious=any(check.suspicious for check in checks),
        checks=[_build_check(say, check) for check in checks],
    )


def _build_check(say: Translator, check: CheckResult) -> FairnessCheck:
    return FairnessCheck(
        code=check.code,
        p=float(f"{check.found.p:.3g}"),
        suspicious=check.suspicious,
        message=_message(say, check),
        checked=check.found.trials > 0,
    )


SEEN = {
    "dealt_cards": text("of the players' {trials} dealt cards, {seen} were {value}"),
    "upcards": text("of the dealer's {trials} upcards, {seen} were {value}"),
    "hole_cards": text("of {trials} hole cards, {seen} were {value}"),
    "dealer_blackjacks": text("of {trials} hole cards under an ace or a ten, {seen} made a blackjack"),
    "player_busts": text("of the players' {trials} draws on a hard 12 to 16, {seen} bust"),
    "dealer_busts": text("of the dealer's {trials} draws on a hard 12 to 16, {seen} bust"),
    "repeats": text("in {seen} of {trials} places, about four rounds in a row had come before, card for card"),
}
VALUE_NAMES = {(ACE,): text("aces"), (TEN,): text("ten-value cards"), LOW_CARDS: text("cards of 2 to 6")}
NOT_CHECKED = {
    "dealt_cards": text("the log shows no dealt cards, so they are not checked"),
    "upcards": text("the log shows no upcards, so they are not checked"),
    "hole_cards": text("the log shows too few hole cards, so they are not checked"),
    "dealer_blackjacks": text("the log shows no hole card under an ace or a ten, so those are not checked"),
    "player_busts": text("the log shows no player's draw on a hard 12 to 16, so those are not checked"),
    "dealer_busts": text("the log shows no dealer's draw on a hard 12 to 16, so those are not checked"),
    "repeats": text("the log shows too few cards to check for repeats"),
}


def _message(say: Translator, check: CheckResult) -> str:
    found = check.found
    if not found.trials:
        return sentences([say(NOT_CHECKED[check.code])])
    trials = say.format_count(found.trials)
    seen = say.format_count(found.seen)
    expected = say.format_count(round(found.expected))
    counted = say(SEEN[check.code], trials=trials, seen=seen, value=_name_of_values(say, check.values))
    clauses = [counted, say("about {expected} would be expected", expected=expected)]
    leaves_out_over_1_percent = 100 * found.unknown > found.trials
    if leaves_out_over_1_percent:
        clauses.append(say("the log leaves out others, so these may not be typical"))
    if check.suspicious:
        clauses.append(say("that is too far off to be chance"))
        if check.values == (TEN,) and found.seen < found.expected:
            clauses.append(say("if the pack is meant to have no 10s, set the rule `pack`"))
    elif check.values:
        clauses.append(say("no other value is further off"))
    return sentences([*clauses, _what_could_be_missed(say, check)])


def _name_of_values(say: Translator, values: tuple[int, ...]) -> str:
    """Return the card values in words, such as "aces" or "7s", or "" for a check that is not about values."""
    if values in VALUE_NAMES:
        return say(VALUE_NAMES[values])
    return say("{number}s", number=values[0]) if values else ""


def _what_could_be_missed(say: Translator, check: CheckResult) -> str:
    if check.code == "repeats":
        template = text("a shuffle that comes again after the log ends, or in under {percent}% of it, could be missed")
        return say(template, percent=round(100 * MIN_REPEATED))
    if check.found.could_miss >= 1:
        if check.suspicious:
            return say("a smaller bias could have been missed")
        return say("with so few, almost any bias could be missed")
    percent = math.ceil(100 * check.found.could_miss)
    return say("a count that is up to {percent}% too high or too low could be missed", percent=percent)
