"""The sentence on what each test case expects, and the names of the topics. The facts come from the played round."""

from tjueen.engine.play.counted import CountedHand, DealerHand
from tjueen.engine.play.dealer import count_dealer
from tjueen.engine.table.cards import Cards, common_suit
from tjueen.engine.wagers.payout import Payout
from tjueen.scenarios.stacking import PlayedScenario, Question
from tjueen.scenarios.topics import Topic
from tjueen.wording import moves, payouts
from tjueen.wording.language import SUIT_SIGNS, Translator, sentence, text
from tjueen.wording.payouts import net_result

TOPICS = {
    Topic.DEALT_HANDS: text("dealt cards"),
    Topic.HITTING: text("a hit"),
    Topic.DEALER_DRAWS: text("a dealer's draw"),
    Topic.DEALER_SOFT_17: text("a dealer's soft 17"),
    Topic.CLOSE_TOTALS: text("a tie"),
    Topic.BLACKJACK: text("a blackjack"),
    Topic.DEALER_BLACKJACK: text("a dealer blackjack"),
    Topic.DOUBLING: text("a double"),
    Topic.RESCUE: text("a rescue"),
    Topic.SPLITTING: text("a split"),
    Topic.RESPLITTING: text("a resplit"),
    Topic.SPLIT_ACES: text("split aces"),
    Topic.INSURANCE: text("insurance"),
    Topic.EVEN_MONEY: text("even money"),
    Topic.SURRENDER: text("a surrender"),
    Topic.LONG_HANDS: text("a hand of five cards"),
    Topic.BONUSES: text("a bonus hand such as 7-7-7"),
    Topic.ODD_BETS: text("a blackjack on an odd bet"),
}
RESULTS = {"win": text("{hand} wins {amount}"), "lose": text("{hand} loses {amount}"), "push": text("{hand} pushes")}


def about(say: Translator, played: PlayedScenario) -> str:
    """Return one sentence on what should happen in the case."""
    topic = played.scenario.topic
    if played.question:
        return sentence(_whether_allowed(say, played.question, played))
    if topic in (Topic.DEALT_HANDS, Topic.HITTING):
        return sentence(_count_and_choices(say, played))
    if topic in (Topic.DEALER_DRAWS, Topic.DEALER_SOFT_17):
        return sentence(_dealers_move(say, played))
    return sentence(_payment(say, played))


def _ranks(cards: Cards) -> str:
    """Return the cards as in "K-6". Their suits are shown only where they are all alike."""
    sign = SUIT_SIGNS[common_suit(cards)]
    return "-".join(card.rank + sign for card in cards)


def _total(say: Translator, hand: CountedHand | DealerHand) -> str:
    if hand.blackjack:
        return say("blackjack")
    return say("soft {total}", total=hand.total) if hand.soft else say("hard {total}", total=hand.total)


def _describe(say: Translator, hand: CountedHand) -> str:
    return say("a doubled {cards}", cards=_ranks(hand.cards)) if hand.doubled else _ranks(hand.cards)


def _whether_allowed(say: Translator, question: Question, played: PlayedScenario) -> str:
    examined = played.settled.examined
    hand = _describe(say, question.hand)
    if question.hand.split:
        hand = say("{hand} in one of {hands} split hands", hand=hand, hands=question.hands)
    facts = {"hand": hand, "upcard": played.dealer_cards[0].rank, "action": say(moves.ACTIONS[question.action])}
    if not question.why_not:
        allowed = say("with {hand} against the dealer's {upcard}, the player may {action}", **facts)
        return f"{allowed}; {_outcome(say, played)}"
    why = moves.reason(say, question.why_not, examined.round.rules)
    barred = say(
        "with {hand} against the dealer's {upcard}, the player may not {action}, since {why}", why=why, **facts
    )
    return f"{barred}; {_outcome(say, played)}"


def _count_and_choices(say: Translator, played: PlayedScenario) -> str:
    [hand] = played.settled.boxes[0].box.hands
    counted = say("{cards} is {total}", cards=_ranks(hand.cards), total=_total(say, hand))
    last_step_has_all_cards = played.steps and played.steps[-1].hand.cards == hand.cards
    if hand.bust:
        counted = say("{cards} is bust with {total}", cards=_ranks(hand.cards), total=hand.total)
    elif last_step_has_all_cards:
        choices = say.one_of([say(moves.ACTIONS[action]) for action in played.steps[-1].actions])
        counted = say("{counted}, and may {choices}", counted=counted, choices=choices)
    else:
        counted = say("{counted}, and has no choice to make", counted=counted)
    return f"{counted}; {_outcome(say, played)}"


def _outcome(say: Translator, played: PlayedScenario) -> str:
    [paid] = played.settled.boxes
    result = net_result(say, say("the player"), paid.net)
    return say("against {dealer}, {result}", dealer=_ranks(played.settled.examined.dealer.cards), result=result)


def _dealers_move(say: Translator, played: PlayedScenario) -> str:
    examined = played.settled.examined
    hand = count_dealer(played.dealer_cards, examined.round.rules)
    facts = {"cards": _ranks(hand.cards), "total": _total(say, hand)}
    if len(examined.dealer.cards) > len(hand.cards):
        return say("the dealer must draw on {cards}, which is {total}", **facts)
    if hand.bust:
        return say("the dealer is bust with {cards}, which is {total}", **facts)
    return say("the dealer must stand on {cards}, which is {total}", **facts)


def _result(say: Translator, hand: str, payout: Payout) -> str:
    amount = abs(payout.net) or say("nothing")
    return say(RESULTS[payout.outcome], hand=hand, amount=amount)


def _payment(say: Translator, played: PlayedScenario) -> str:
    """Return what the player's hands and insurance are paid, and against what."""
    examined = played.settled.examined
    [paid] = played.settled.boxes
    box = paid.box
    if len(box.hands) > 1:
        hands = say("split hands")
        results = []
        for hand, payout in zip(box.hands, paid.payouts, strict=True):
            results.append(_result(say, _describe(say, hand), payout))
        clauses = [say.all_of(results)]
    else:
        [hand] = box.hands
        [payout] = paid.payouts
        [staked] = box.staked_on_hands
        hands = _describe(say, hand)
        clauses = payouts.hand_clauses(say, payout, hand, staked, examined.dealer, examined.round.rules)
    if paid.insurance:
        clauses.append(payouts.insurance_result(say, paid.insurance))
    facts = {"hands": hands, "dealer": _dealers_cards(say, played), "result": "; ".join(clauses)}
    if played.scenario.bet == "usual":
        return say("with {hands} against {dealer}, {result}", **facts)
    return say("with {hands} against {dealer} on a bet of {bet}, {result}", bet=box.bet, **facts)


def _dealers_cards(say: Translator, played: PlayedScenario) -> str:
    """Return the dealer's cards, and any that the scenario lists but the dealer had no need to draw."""
    held = played.settled.examined.dealer.cards
    undrawn = played.dealer_cards[len(held) :]
    if not undrawn:
        return _ranks(held)
    next_cards = "-".join(card.rank for card in undrawn)
    return say("{dealer} (next in the shoe: {cards})", dealer=_ranks(held), cards=next_cards)
