"""The requests and their parts as TypedDicts, named as in the spec, for a type checker.

`make spec` writes this file from the schemas.
"""
# fmt: off
# ruff: noqa: E501

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Required, TypedDict

from tjueen.engine.table.rules import Rules as RulesInForce

Amount = int | float | Decimal


class BonusesOdds(TypedDict, total=False):
    suited_blackjack: str
    five_card_21: str
    six_card_21: str
    seven_card_21: str
    any_678: str
    suited_678: str
    spades_678: str
    any_777: str
    suited_777: str
    spades_777: str


class PerfectPairsOdds(TypedDict, total=False):
    same_suit: str
    same_colour: str
    any_pair: str


class TwentyOnePlusThreeOdds(TypedDict, total=False):
    suited_trips: str
    straight_flush: str
    trips: str
    straight: str
    flush: str


class LuckyLadiesOdds(TypedDict, total=False):
    queens_and_blackjack: str
    any_queens_and_blackjack: str
    queens_of_hearts: str
    any_queens: str
    matched_20: str
    paired_20: str
    suited_20: str
    any_20: str


class RoyalMatchOdds(TypedDict, total=False):
    royal: str
    suited: str


class LuckyLuckyOdds(TypedDict, total=False):
    suited_777: str
    suited_678: str
    any_777: str
    any_678: str
    suited_21: str
    any_21: str
    any_20: str
    any_19: str


class BusterOdds(TypedDict, total=False):
    eight_cards: str
    seven_cards: str
    six_cards: str
    five_cards: str
    four_cards: str
    three_cards: str


class PayTables(TypedDict, total=False):
    perfect_pairs: PerfectPairsOdds
    twenty_one_plus_three: TwentyOnePlusThreeOdds
    lucky_ladies: LuckyLadiesOdds
    royal_match: RoyalMatchOdds
    lucky_lucky: LuckyLuckyOdds
    buster: BusterOdds


class Rules(TypedDict, total=False):
    preset: Literal["standard", "home", "simple", "european", "atlantic_city", "vegas_6_to_5", "spanish_21", "free_bet"]
    decks: int
    pack: Literal["standard", "spanish"]
    dealer_hits_soft_17: bool
    dealer_stands_on: int
    dealer_chooses: bool
    dealer_22: Literal["bust", "push"]
    dealer_charlie: bool
    blackjack_pays: str
    blackjack_tie: Literal["push", "player", "dealer"]
    blackjack_beats_21: bool
    player_21_wins: bool
    hit_on_21: bool
    both_bust: Literal["lose", "push"]
    dealer_wins_ties: Sequence[int]
    charlie_cards: int | None
    charlie_pays: str
    dealer_peeks: Literal["ace_and_ten", "ace", "never"]
    dealer_blackjack_takes: Literal["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"]
    double_on: Literal["any", "none", "hard_7_to_11", "hard_8_to_11", "hard_9_to_10", "hard_9_to_11", "hard_9_to_15", "hard_10_to_11"]
    double_after_split: bool
    double_after_hit: bool
    double_for_less: bool
    double_soft_as_hard: bool
    double_rescue: bool
    free_doubles: bool
    split_on: Literal["value", "rank"]
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    blackjack_after_split: bool
    free_splits: bool
    surrender: Literal["none", "late", "early"]
    surrender_against_ace: bool
    insurance: bool
    even_money: bool
    bonuses: BonusesOdds
    pay_tables: PayTables
    chip: Amount
    rounding: Literal["down", "up"]
    min_bet: Amount | None
    max_bet: Amount | None


class Dealer(TypedDict, total=False):
    name: str
    cards: Sequence[str]
    total: int
    blackjack: bool
    bust: bool
    no_blackjack: bool


class Hand(TypedDict, total=False):
    cards: Sequence[str]
    doubled: bool
    surrendered: bool
    stood: bool
    double_amount: Amount
    cards_at_double: int
    cards_at_stand: int
    total: int
    blackjack: bool
    bust: bool


class SideBets(TypedDict, total=False):
    perfect_pairs: Amount
    twenty_one_plus_three: Amount
    lucky_ladies: Amount
    royal_match: Amount
    lucky_lucky: Amount
    buster: Amount


class Player(TypedDict, total=False):
    hands: Required[Sequence[Hand]]
    name: str
    bet: Amount
    insurance: Amount
    insured: bool
    even_money: bool
    declined: bool
    side_bets: SideBets
    dealt: Sequence[str]
    bankroll: Amount
    dead: bool


class EvaluateRequest(TypedDict, total=False):
    rules: Rules | RulesInForce
    dealer: Dealer
    players: Sequence[Player]
    shoe: Sequence[str]


class DealerWithUpcard(TypedDict, total=False):
    cards: Sequence[str]
    name: str
    total: int
    blackjack: bool
    bust: bool
    no_blackjack: bool


class BettingPlayer(TypedDict, total=False):
    bet: Required[Amount]
    hands: Required[Sequence[Hand]]
    name: str
    insurance: Amount
    insured: bool
    even_money: bool
    declined: bool
    side_bets: SideBets
    dealt: Sequence[str]
    bankroll: Amount
    dead: bool


class SettleRequest(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[BettingPlayer]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]


class BatchRound(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[BettingPlayer]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]
    id: str | int


class BatchRequest(TypedDict, total=False):
    rounds: Required[Sequence[BatchRound]]
    rules: Rules | RulesInForce


class PaidPlayer(TypedDict, total=False):
    bet: Required[Amount]
    hands: Required[Sequence[Hand]]
    name: str
    insurance: Amount
    insured: bool
    even_money: bool
    declined: bool
    side_bets: SideBets
    dealt: Sequence[str]
    bankroll: Amount
    dead: bool
    paid_net: Amount
    paid_returned: Amount
    paid_outcome: Literal["win", "lose", "push"]


class DisputeRequest(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[PaidPlayer]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]


class NamedDealer(TypedDict, total=False):
    name: Required[str]
    cards: Sequence[str]
    total: int
    blackjack: bool
    bust: bool
    no_blackjack: bool


class NamedPlayer(TypedDict, total=False):
    name: Required[str]
    bet: Amount
    hands: Sequence[Hand]
    insurance: Amount
    insured: bool
    even_money: bool
    declined: bool
    side_bets: SideBets
    dealt: Sequence[str]
    bankroll: Amount
    dead: bool
    result: Literal["win", "lose", "push", "blackjack"]
    net: Amount


class NamedRound(TypedDict, total=False):
    dealer: Required[NamedDealer]
    players: Required[Sequence[NamedPlayer]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]


class BuyIn(TypedDict, total=False):
    name: Required[str]
    amount: Required[Amount]


class TallyRequest(TypedDict, total=False):
    rounds: Required[Sequence[NamedRound]]
    rules: Rules | RulesInForce
    starting_chips: Amount
    buy_ins: Sequence[BuyIn]


class AuditedRound(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[PaidPlayer]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]
    id: str | int


class AuditRequest(TypedDict, total=False):
    rounds: Required[Sequence[AuditedRound]]
    rules: Rules | RulesInForce


class CasesRequest(TypedDict, total=False):
    rules: Rules | RulesInForce
    bet: Amount
    deal: Literal["PDPD", "PPDD", "PDDP", "DPDP", "DDPP", "DPPD", "PDP", "PPD", "DPP"]
    split_deal: Literal["in_turn", "both"]


class SeatedPlayer(TypedDict, total=False):
    bet: Required[Amount]
    name: str
    insurance: Amount
    insured: bool
    even_money: bool
    declined: bool
    hands: Sequence[Hand]
    side_bets: SideBets
    dealt: Sequence[str]
    bankroll: Amount
    dead: bool


class PlayRequest(TypedDict, total=False):
    players: Required[Sequence[SeatedPlayer]]
    shoe: Required[Sequence[str]]
    rules: Rules | RulesInForce
    dealer: Dealer
    action: str
    amount: Amount
    player: int
    hand: int


class AdviseRequest(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    rules: Rules | RulesInForce
    players: Sequence[Player]
    shoe: Sequence[str]
    seen: Sequence[str]
    player: int
    hand: int


class ReviewRequest(TypedDict, total=False):
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[Player]]
    rules: Rules | RulesInForce
    shoe: Sequence[str]
    seen: Sequence[str]


class AnalyzeRequest(TypedDict, total=False):
    rules: Rules | RulesInForce
    seen: Sequence[str]
