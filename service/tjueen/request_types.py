"""The requests and their parts as TypedDicts, named as in the spec, for a type checker.

`make spec` writes this file from the schemas.
"""
# fmt: off
# ruff: noqa: E501

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Required, TypedDict

from tjueen.engine.table.rules import Rules as EchoedRules

Amount = int | float | Decimal


class BonusesOdds(TypedDict, total=False):
    suited_blackjack: str | None
    five_card_21: str | None
    six_card_21: str | None
    seven_card_21: str | None
    any_678: str | None
    suited_678: str | None
    spades_678: str | None
    any_777: str | None
    suited_777: str | None
    spades_777: str | None


class PerfectPairsOdds(TypedDict, total=False):
    same_suit: str | None
    same_colour: str | None
    any_pair: str | None


class TwentyOnePlusThreeOdds(TypedDict, total=False):
    suited_trips: str | None
    straight_flush: str | None
    trips: str | None
    straight: str | None
    flush: str | None


class LuckyLadiesOdds(TypedDict, total=False):
    queens_and_blackjack: str | None
    any_queens_and_blackjack: str | None
    queens_of_hearts: str | None
    any_queens: str | None
    matched_20: str | None
    paired_20: str | None
    suited_20: str | None
    any_20: str | None


class RoyalMatchOdds(TypedDict, total=False):
    royal: str | None
    suited: str | None


class LuckyLuckyOdds(TypedDict, total=False):
    suited_777: str | None
    suited_678: str | None
    any_777: str | None
    any_678: str | None
    suited_21: str | None
    any_21: str | None
    any_20: str | None
    any_19: str | None


class BusterOdds(TypedDict, total=False):
    eight_cards: str | None
    seven_cards: str | None
    six_cards: str | None
    five_cards: str | None
    four_cards: str | None
    three_cards: str | None


class PayTables(TypedDict, total=False):
    perfect_pairs: PerfectPairsOdds | None
    twenty_one_plus_three: TwentyOnePlusThreeOdds | None
    lucky_ladies: LuckyLadiesOdds | None
    royal_match: RoyalMatchOdds | None
    lucky_lucky: LuckyLuckyOdds | None
    buster: BusterOdds | None


class Rules(TypedDict, total=False):
    preset: Literal["standard", "home", "simple", "european", "atlantic_city", "vegas_6_to_5", "spanish_21", "free_bet"] | None
    decks: int | None
    pack: Literal["standard", "spanish"] | None
    dealer_hits_soft_17: bool | None
    dealer_stands_on: int | None
    dealer_chooses: bool | None
    dealer_22: Literal["bust", "push"] | None
    dealer_charlie: bool | None
    blackjack_pays: str | None
    blackjack_tie: Literal["push", "player", "dealer"] | None
    blackjack_beats_21: bool | None
    player_21_wins: bool | None
    hit_on_21: bool | None
    both_bust: Literal["lose", "push"] | None
    dealer_wins_ties: Sequence[int] | None
    charlie_cards: int | None
    charlie_pays: str | None
    dealer_peeks: Literal["ace_and_ten", "ace", "never"] | None
    dealer_blackjack_takes: Literal["all_bets", "original_bet", "busted_plus_one", "busted_plus_one_per_hand"] | None
    double_on: Literal["any", "none", "hard_7_to_11", "hard_8_to_11", "hard_9_to_10", "hard_9_to_11", "hard_9_to_15", "hard_10_to_11"] | None
    double_after_split: bool | None
    double_after_hit: bool | None
    double_for_less: bool | None
    double_soft_as_hard: bool | None
    double_rescue: bool | None
    free_doubles: bool | None
    split_on: Literal["value", "rank"] | None
    max_hands: int | None
    resplit_aces: bool | None
    hit_split_aces: bool | None
    blackjack_after_split: bool | None
    free_splits: bool | None
    surrender: Literal["none", "late", "early"] | None
    surrender_against_ace: bool | None
    insurance: bool | None
    even_money: bool | None
    bonuses: BonusesOdds | None
    pay_tables: PayTables | None
    chip: Amount | None
    rounding: Literal["down", "up"] | None
    min_bet: Amount | None
    max_bet: Amount | None


class Dealer(TypedDict, total=False):
    name: str | None
    cards: Sequence[str] | None
    total: int | None
    blackjack: bool | None
    bust: bool | None
    no_blackjack: bool | None


class Hand(TypedDict, total=False):
    cards: Sequence[str] | None
    doubled: bool | None
    surrendered: bool | None
    stood: bool | None
    double_amount: Amount | None
    cards_at_double: int | None
    cards_at_stand: int | None
    total: int | None
    blackjack: bool | None
    bust: bool | None


class SideBets(TypedDict, total=False):
    perfect_pairs: Amount | None
    twenty_one_plus_three: Amount | None
    lucky_ladies: Amount | None
    royal_match: Amount | None
    lucky_lucky: Amount | None
    buster: Amount | None


class Player(TypedDict, total=False):
    name: str | None
    bet: Amount | None
    insurance: Amount | None
    insured: bool | None
    even_money: bool | None
    declined: bool | None
    hands: Required[Sequence[Hand]]
    side_bets: SideBets | None
    dealt: Sequence[str] | None
    bankroll: Amount | None
    dead: bool | None


class EvaluateRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Dealer | None
    players: Sequence[Player] | None
    shoe: Sequence[str] | None


class DealerWithUpcard(TypedDict, total=False):
    name: str | None
    cards: Sequence[str] | None
    total: int | None
    blackjack: bool | None
    bust: bool | None
    no_blackjack: bool | None


class BettingPlayer(TypedDict, total=False):
    name: str | None
    bet: Required[Amount]
    insurance: Amount | None
    insured: bool | None
    even_money: bool | None
    declined: bool | None
    hands: Required[Sequence[Hand]]
    side_bets: SideBets | None
    dealt: Sequence[str] | None
    bankroll: Amount | None
    dead: bool | None


class SettleRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[BettingPlayer]]
    shoe: Sequence[str] | None


class BatchRound(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[BettingPlayer]]
    shoe: Sequence[str] | None
    id: str | int | None


class BatchRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    rounds: Required[Sequence[BatchRound]]


class PaidPlayer(TypedDict, total=False):
    name: str | None
    bet: Required[Amount]
    insurance: Amount | None
    insured: bool | None
    even_money: bool | None
    declined: bool | None
    hands: Required[Sequence[Hand]]
    side_bets: SideBets | None
    dealt: Sequence[str] | None
    bankroll: Amount | None
    dead: bool | None
    paid_net: Amount | None
    paid_returned: Amount | None
    paid_outcome: Literal["win", "lose", "push"] | None


class DisputeRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[PaidPlayer]]
    shoe: Sequence[str] | None


class NamedDealer(TypedDict, total=False):
    name: Required[str]
    cards: Sequence[str] | None
    total: int | None
    blackjack: bool | None
    bust: bool | None
    no_blackjack: bool | None


class NamedPlayer(TypedDict, total=False):
    name: Required[str]
    bet: Amount | None
    insurance: Amount | None
    insured: bool | None
    even_money: bool | None
    declined: bool | None
    hands: Sequence[Hand] | None
    side_bets: SideBets | None
    dealt: Sequence[str] | None
    bankroll: Amount | None
    dead: bool | None
    result: Literal["win", "lose", "push", "blackjack"] | None
    net: Amount | None


class NamedRound(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[NamedDealer]
    players: Required[Sequence[NamedPlayer]]
    shoe: Sequence[str] | None


class BuyIn(TypedDict, total=False):
    name: Required[str]
    amount: Required[Amount]


class TallyRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    rounds: Required[Sequence[NamedRound]]
    starting_chips: Amount | None
    buy_ins: Sequence[BuyIn] | None


class AuditedRound(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[PaidPlayer]]
    shoe: Sequence[str] | None
    id: str | int | None


class AuditRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    rounds: Required[Sequence[AuditedRound]]


class CasesRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    bet: Amount | None
    deal: Literal["PDPD", "PPDD", "PDDP", "DPDP", "DDPP", "DPPD", "PDP", "PPD", "DPP", "DHPP", "DPHP", "DPPH", "HDPP", "HPDP", "HPPD", "PDHP", "PDPH", "PHDP", "PHPD", "PPDH", "PPHD"] | None
    split_deal: Literal["in_turn", "both"] | None


class SeatedPlayer(TypedDict, total=False):
    name: str | None
    bet: Required[Amount]
    insurance: Amount | None
    insured: bool | None
    even_money: bool | None
    declined: bool | None
    hands: Sequence[Hand] | None
    side_bets: SideBets | None
    dealt: Sequence[str] | None
    bankroll: Amount | None
    dead: bool | None


class PlayRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Dealer | None
    players: Required[Sequence[SeatedPlayer]]
    shoe: Required[Sequence[str]]
    action: str | None
    amount: Amount | None
    player: int | None
    hand: int | None


class AdviseRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Sequence[Player] | None
    shoe: Sequence[str] | None
    seen: Sequence[str] | None
    player: int | None
    hand: int | None


class ReviewRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    dealer: Required[DealerWithUpcard]
    players: Required[Sequence[Player]]
    shoe: Sequence[str] | None
    seen: Sequence[str] | None


class AnalyzeRequest(TypedDict, total=False):
    rules: Rules | EchoedRules | None
    seen: Sequence[str] | None
