"""Finds the dealer's irregular play, draws what the dealer owes, and puts that together with the examined boxes."""

from dataclasses import replace

from tjueen.engine.play.boxes import check_count, examine_box
from tjueen.engine.play.counted import Box, DealerHand, ExaminedRound
from tjueen.engine.play.dealer import count_dealer_until_stop, must_play_out, play_out
from tjueen.engine.record.faults import Fault, FaultKind, Path
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.rules import STANDARD, Rules

BETS = (FaultKind.BET_BELOW_LIMIT, FaultKind.BET_ABOVE_LIMIT, FaultKind.SIDE_BET_NOT_ALLOWED)
OFFERS = (FaultKind.INSURANCE_NOT_ALLOWED, FaultKind.INSURANCE_TOO_LARGE, FaultKind.EVEN_MONEY_NOT_ALLOWED)


def examine_boxes(round: Round) -> list[Box]:
    return [examine_box(round, seat) for seat in range(len(round.players))]


def examine_dealer(round: Round, boxes: list[Box]) -> ExaminedRound:
    """Examine the dealer's play against boxes that are already examined, and return the whole round.

    The caller examines the boxes, so that a game can try the same ones with and without the hole card.
    """
    rules = round.rules
    dealer = count_dealer_until_stop(round.dealer_cards, rules)
    if dealer.blackjack and dealer.peeked:
        boxes = [_end_at_peek(box) for box in boxes]
    findings = []
    for box in boxes:
        findings += box.findings
    finished = not any(finding.kind is FaultKind.HAND_UNFINISHED for finding in findings)
    findings += _check_recorded_cards(dealer, round)
    if finished:
        dealer = play_out(dealer, boxes, round)
        may_stop = rules.dealer_chooses and len(dealer.cards) > 1
        if dealer.owes_card and not may_stop:
            findings.append(_missing_card_fault(dealer, boxes, rules))
            finished = False
    findings = _check_peek(dealer, round) + findings
    findings.sort(key=_stage_of_play)
    return ExaminedRound(round, dealer, boxes, findings, finished)


def _check_peek(dealer: DealerHand, round: Round) -> list[Fault]:
    """Return a finding if anyone played on although the dealer's peek should have shown a blackjack."""
    if not (dealer.blackjack and dealer.peeked):
        return []
    if not any(player.played_after_peek(round.rules) for player in round.players):
        return []
    # If the record has only the upcard, the hole card was drawn from the shoe.
    hole_card: Path = ("shoe", len(dealer.drawn) - 1) if dealer.drawn else ("dealer", "cards", 1)
    return [Fault(FaultKind.MISSED_PEEK, hole_card, rule="dealer_peeks")]


def _stage_of_play(finding: Fault) -> int:
    """Return 0 for the bets, 1 for the offers and 2 for the rest. Every seat gets through one stage before the next."""
    if finding.kind in BETS:
        return 0
    return 1 if finding.kind in OFFERS else 2


def _check_recorded_cards(dealer: DealerHand, round: Round) -> list[Fault]:
    """Return the findings for cards that the dealer should not have drawn, and for a total that was miscounted."""
    findings = []
    if len(round.dealer_cards) > len(dealer.cards):
        findings.append(_extra_card_fault(dealer, round.dealer_cards, round.rules))
    if round.dealer and round.dealer.has_claim:
        findings += check_count(round.dealer, dealer.total, dealer.blackjack, ("dealer",))
    return findings


def _missing_card_fault(dealer: DealerHand, boxes: list[Box], rules: Rules) -> Fault:
    """Return the finding for a dealer who owes a card: a check for blackjack, a draw, or the hole card."""
    if not must_play_out(dealer, boxes, rules):
        kind = FaultKind.DEALER_MUST_CHECK
    elif len(dealer.cards) > 1:
        kind = FaultKind.DEALER_MUST_DRAW
    else:
        kind = FaultKind.DEALER_MUST_SHOW
    return Fault(kind, ("dealer", "cards"), {"cards": dealer.cards}, rule=_drawing_rule(dealer, rules))


def _end_at_peek(box: Box) -> Box:
    """Return the box with no hand waiting for a card, since a peeked blackjack has ended the round."""
    if not box.player.has_dealt_cards:  # the deal comes before the peek
        return box
    return replace(
        box,
        hands=[replace(hand, needs_card=False) for hand in box.hands],
        findings=[finding for finding in box.findings if finding.kind is not FaultKind.HAND_UNFINISHED],
    )


def _extra_card_fault(dealer: DealerHand, recorded: Cards, rules: Rules) -> Fault:
    """Return the finding for a dealer whose `recorded` cards go on after the hand had to stop."""
    held = len(dealer.cards)
    kind = FaultKind.DEALER_DREW_ON_BUST if dealer.bust else FaultKind.DEALER_OVERDREW
    if dealer.charlie:
        kind = FaultKind.DEALER_DREW_ON_CHARLIE
    facts = {"cards": dealer.cards, "void": recorded[held:]}
    return Fault(kind, ("dealer", "cards", held), facts, rule=_drawing_rule(dealer, rules))


def _drawing_rule(dealer: DealerHand, rules: Rules) -> str | None:
    """Return the name of the table rule, if any, that decides whether this dealer draws or stands."""
    if dealer.charlie:
        return "dealer_charlie"
    draws_here = dealer.total < rules.dealer_stands_on
    draws_at_standard_table = dealer.total < STANDARD.dealer_stands_on
    if draws_here != draws_at_standard_table:
        return "dealer_hits_soft_17" if dealer.soft and rules.dealer_hits_soft_17 else "dealer_stands_on"
    if dealer.total == 17 and dealer.soft:
        return "dealer_hits_soft_17"
    return None
