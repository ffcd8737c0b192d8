"""One walk round the table: each box, then the dealer. Every job starts here."""

from dataclasses import replace

from tjueen.engine.play.counted import Box, DealerHand, ExaminedRound
from tjueen.engine.play.dealer import dealer_hand, must_draw, play_out, plays_out
from tjueen.engine.play.irregularities import examine_box, miscount
from tjueen.engine.play.remembered import fill_in_unknown_cards
from tjueen.engine.record.faults import UNFINISHED, Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import find_impossible
from tjueen.engine.record.round import Round
from tjueen.engine.table.cards import Cards
from tjueen.engine.table.money import is_whole_cents
from tjueen.engine.table.rules import STANDARD, Rules

# Every seat bets, and then answers the offers, before the first seat plays.
BETS = (FaultKind.BET_BELOW_LIMIT, FaultKind.BET_ABOVE_LIMIT, FaultKind.SIDE_BET_NOT_ALLOWED)
OFFERS = (FaultKind.INSURANCE_NOT_ALLOWED, FaultKind.INSURANCE_TOO_LARGE, FaultKind.EVEN_MONEY_NOT_ALLOWED)


def examine_boxes(round: Round) -> list[Box]:
    boxes = []
    for seat in range(len(round.players)):
        boxes.append(examine_box(round, seat))
    return boxes


def examine(round: Round) -> ExaminedRound:
    """The round after every remedy, with hands that could still act taken as stood and the dealer played out."""
    round = fill_in_unknown_cards(round)
    return against_dealer(round, examine_boxes(round))


def beyond_bankrolls(examined: ExaminedRound) -> list[Fault]:
    """Only an examination tells which stakes are the player's own."""
    faults = []
    for seat, box in enumerate(examined.boxes):
        if box.player.bankroll is not None and is_whole_cents(box.player.bankroll) and (box.chips_left or 0) < 0:
            facts = {"staked": box.staked, "bankroll": box.player.bankroll}
            faults.append(Fault(FaultKind.BEYOND_BANKROLL, ("players", seat, "bankroll"), facts))
    return faults


def cannot_have_happened(examined: ExaminedRound, seen: Cards = ()) -> list[Fault]:
    return find_impossible(examined.round, examined.dealer.drawn, seen) + beyond_bankrolls(examined)


def refuse_impossible(examined: ExaminedRound, seen: Cards = ()) -> ExaminedRound:
    if faults := cannot_have_happened(examined, seen):
        raise FaultyRound(faults)
    return examined


def irregular_play(examined: ExaminedRound, *, in_play: bool) -> list[Fault]:
    """A missed peek needs no mending, and a round in play is naturally unfinished."""
    tolerated = (FaultKind.MISSED_PEEK, *UNFINISHED) if in_play else (FaultKind.MISSED_PEEK,)
    return [finding for finding in examined.findings if finding.kind not in tolerated]


def refuse_irregular(examined: ExaminedRound, *, in_play: bool = False) -> None:
    """For the jobs that mend nothing."""
    if faults := irregular_play(examined, in_play=in_play):
        raise FaultyRound(faults, disputable=True)


def against_dealer(round: Round, boxes: list[Box]) -> ExaminedRound:
    """The table with boxes that are already examined, which lets a job look at it with and without the hole card."""
    rules, shown = round.rules, round.dealer_cards
    dealer = dealer_hand(shown, rules)
    if dealer.blackjack and dealer.peeked:
        boxes = [_closed_by_peek(box) if box.player.has_dealt_cards else box for box in boxes]
    findings: list[Fault] = []
    for box in boxes:
        findings += box.findings
    finished = not findings or all(finding.kind is not FaultKind.HAND_UNFINISHED for finding in findings)
    if len(shown) > len(dealer.cards):
        findings.append(_overdraw(dealer, shown, rules))
    if round.dealer and (round.dealer.total or round.dealer.blackjack):
        findings += miscount(round.dealer, dealer.total, dealer.blackjack, ("dealer",))
    if finished and must_draw(dealer.total, dealer.soft, len(dealer.cards), rules):
        dealer = play_out(dealer, boxes, round)
        if dealer.owes_card and not (rules.dealer_chooses and len(dealer.cards) > 1):
            kind = FaultKind.DEALER_MUST_DRAW if len(dealer.cards) > 1 else FaultKind.DEALER_MUST_SHOW
            if not plays_out(dealer, boxes, rules):
                kind = FaultKind.DEALER_MUST_CHECK
            findings.append(
                Fault(kind, ("dealer", "cards"), {"cards": dealer.cards}, rule=_drawing_rule(dealer, rules))
            )
            finished = False
    if dealer.blackjack and dealer.peeked and any(player.played_after_peek(rules) for player in round.players):
        hole: Path = ("shoe", len(dealer.drawn) - 1) if dealer.drawn else ("dealer", "cards", 1)
        findings.insert(0, Fault(FaultKind.MISSED_PEEK, hole, rule="dealer_peeks"))
    if findings:
        findings.sort(key=lambda finding: (finding.kind not in BETS, finding.kind not in OFFERS))
    return ExaminedRound(round, dealer, boxes, findings, finished)


def _closed_by_peek(box: Box) -> Box:
    """The round is over, so no hand waits for a card."""
    return replace(
        box,
        hands=[replace(hand, needs_card=False) for hand in box.hands],
        findings=[finding for finding in box.findings if finding.kind is not FaultKind.HAND_UNFINISHED],
    )


def _overdraw(dealer: DealerHand, shown: Cards, rules: Rules) -> Fault:
    held = len(dealer.cards)
    kind = FaultKind.DEALER_DREW_ON_BUST if dealer.bust else FaultKind.DEALER_OVERDREW
    if dealer.charlie:
        kind = FaultKind.DEALER_DREW_ON_CHARLIE
    facts = {"cards": dealer.cards, "void": shown[held:]}
    return Fault(kind, ("dealer", "cards", held), facts, rule=_drawing_rule(dealer, rules))


def _drawing_rule(dealer: DealerHand, rules: Rules) -> str | None:
    """The rule, if any, that sets this dealer's duty apart from another's."""
    if dealer.charlie:
        return "dealer_charlie"
    if (dealer.total < rules.dealer_stands_on) != (dealer.total < STANDARD.dealer_stands_on):
        return "dealer_hits_soft_17" if dealer.soft and rules.dealer_hits_soft_17 else "dealer_stands_on"
    return "dealer_hits_soft_17" if dealer.total == 17 and dealer.soft else None
