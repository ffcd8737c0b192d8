"""The words for each table rule and preset. The spec, the docs, the page and rulings all take them from here."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from tjueen.engine.table.declaration import RuleGroup
from tjueen.engine.table.pay_tables import FrozenDict
from tjueen.engine.table.rules import DOUBLING_TOTALS
from tjueen.engine.wagers.main_bet import Reason
from tjueen.engine.wagers.payout import Outcome
from tjueen.wording.language import Plural, Template, Translator, text
from tjueen.wording.side_bets import LINES, TITLES


class RuleWords(NamedTuple):
    """Everything that is said about one rule."""

    title: str
    description: str
    phrases: Mapping[Any, Template]  # the rule at each value, as a clause; `...` stands for any other value
    results: Mapping[tuple[str, Outcome], str] = MappingProxyType({})  # by reason and outcome, for `payouts`


RULE_WORDS = {
    "decks": RuleWords(
        text("Packs"),
        text("How many packs are in the shoe. This sets the odds, and how often the same card can appear."),
        {...: Plural("{count} pack is used", "{count} packs are used")},
    ),
    "dealer_hits_soft_17": RuleWords(
        text("The dealer's 17 with an ace"),
        text("Whether the dealer draws on a 17 that counts an ace as 11."),
        {True: text("the dealer hits soft 17"), False: text("the dealer stands on soft 17")},
    ),
    "blackjack_pays": RuleWords(
        text("Blackjack pays"),
        text("What a blackjack wins: 3:2 is 3 for every 2 bet. At 1:1 a blackjack still beats a drawn 21."),
        {...: text("blackjack pays {value}")},
    ),
    "blackjack_tie": RuleWords(
        text("Both have blackjack"),
        text("Who wins when the player and the dealer both have blackjack. A winning player gets the usual odds."),
        {
            "push": text("two blackjacks push"),
            "player": text("the player wins when both have blackjack"),
            "dealer": text("the dealer wins when both have blackjack"),
        },
        {
            (Reason.BOTH_BLACKJACK, "push"): text("both have blackjack, so it is a push and the stake goes back"),
            (Reason.BOTH_BLACKJACK, "win"): text(
                "both have blackjack, and at this table the hand wins {amount} at {pays}"
            ),
            (Reason.BOTH_BLACKJACK, "lose"): text("both have blackjack, and at this table the hand loses {amount}"),
        },
    ),
    "dealer_wins_ties": RuleWords(
        text("The dealer wins ties on"),
        text(
            "The totals on which the dealer wins a tie. Other ties push. 17 also covers ties below 17. "
            "Two blackjacks are not covered here, but by `blackjack_tie`."
        ),
        {
            (): text("equal totals always push"),
            (17, 18, 19, 20, 21): text("the dealer wins all ties"),
            ...: text("the dealer wins ties on {value}"),
        },
        {
            (Reason.EQUAL_TOTAL, "lose"): text(
                "the dealer wins a tie on {total} at this table, so the hand loses {amount}"
            )
        },
    ),
    "dealer_peeks": RuleWords(
        text("Checking for blackjack"),
        text(
            "The upcards at which the dealer checks the hole card for blackjack, before anyone plays. "
            "In the European game there is no hole card, so the dealer never peeks."
        ),
        {
            "ace_and_ten": text("the dealer peeks under an ace or a ten"),
            "ace": text("the dealer peeks only under an ace"),
            "never": text("the dealer never peeks"),
        },
    ),
    "dealer_blackjack_takes": RuleWords(
        text("A dealer blackjack that shows late"),
        text("What doubled and split hands lose when the dealer did not peek, and turns out to have blackjack."),
        {
            "all_bets": text("a dealer blackjack takes every stake"),
            "original_bet": text("a dealer blackjack takes only the original bet"),
            "busted_plus_one": text("a dealer blackjack takes bust hands and one bet"),
            "busted_plus_one_per_hand": text("a dealer blackjack takes bust hands and one bet from each other hand"),
        },
    ),
    "double_on": RuleWords(
        text("Doubling"),
        text("Which hands may double. A range means hard totals only."),
        {
            "any": text("any total may double"),
            "none": text("there is no doubling"),
            ...: text("only hard {least} to {most} may double"),
        },
    ),
    "double_after_split": RuleWords(
        text("Double after a split"),
        text("Whether a hand may double after it has been split."),
        {True: text("a split hand may double"), False: text("a split hand may not double")},
    ),
    "double_after_hit": RuleWords(
        text("Double after a hit"),
        text("Whether a hand of three or more cards may double."),
        {True: text("a hand may double after a hit"), False: text("only two cards may double")},
    ),
    "double_for_less": RuleWords(
        text("Double for less"),
        text("Whether a double may add less than the bet."),
        {True: text("a double may add less than the bet"), False: text("a double adds the whole bet")},
    ),
    "split_on": RuleWords(
        text("What makes a pair"),
        text("Whether a pair needs the same rank, or only the same value, such as a king and a 10."),
        {"value": text("any two cards of the same value may split"), "rank": text("only the same rank may split")},
    ),
    "max_hands": RuleWords(
        text("Splitting"),
        text("How many hands a player may split into. One means no splitting."),
        {1: text("there is no splitting"), ...: text("a player may split into {value} hands")},
    ),
    "resplit_aces": RuleWords(
        text("Split aces again"),
        text("Whether a split ace that gets another ace may split again."),
        {True: text("aces may be split again"), False: text("aces are split only once")},
    ),
    "hit_split_aces": RuleWords(
        text("Hit split aces"),
        text("Whether split aces play on as other hands do. If not, each gets one card and cannot double."),
        {True: text("a split ace may take more cards"), False: text("a split ace gets only one card")},
    ),
    "blackjack_after_split": RuleWords(
        text("Blackjack after a split"),
        text("Whether a two-card 21 after a split counts as blackjack."),
        {True: text("a split hand can make blackjack"), False: text("a split hand makes only an ordinary 21")},
    ),
    "surrender": RuleWords(
        text("Surrender"),
        text(
            "Whether the two dealt cards may be given up for half the bet back. "
            "A late surrender loses the whole bet to a dealer blackjack, and an early one never does."
        ),
        {
            "none": text("there is no surrender"),
            "late": text("late surrender is allowed"),
            "early": text("early surrender is allowed"),
        },
        {
            (Reason.SURRENDER, "lose"): text("the hand is surrendered, so it loses {amount}"),
            (Reason.DEALER_BLACKJACK, "lose"): text(
                "a late surrender does not escape the dealer's blackjack, so the hand loses {amount}"
            ),
        },
    ),
    "surrender_against_ace": RuleWords(
        text("Surrender against an ace"),
        text("Whether surrender, where the table has it, is also allowed when the dealer shows an ace."),
        {True: text("a hand may surrender against an ace"), False: text("no hand may surrender against an ace")},
    ),
    "insurance": RuleWords(
        text("Insurance"),
        text(
            "Whether a player may insure for up to half the bet when the dealer shows an ace. "
            "Insurance pays 2:1 if the dealer has blackjack."
        ),
        {True: text("insurance is offered"), False: text("there is no insurance")},
    ),
    "even_money": RuleWords(
        text("Even money"),
        text(
            "Whether a player with blackjack may take 1:1 at once when the dealer shows an ace. "
            "The table must offer insurance too."
        ),
        {True: text("even money is offered"), False: text("there is no even money")},
        {(Reason.EVEN_MONEY, "win"): text("even money wins {amount} at {pays}, whatever the dealer has")},
    ),
    "charlie_cards": RuleWords(
        text("Five cards win"),
        text(
            "A hand that reaches this many cards without a bust wins, unless the dealer has blackjack. "
            "It takes no more cards. Casinos call such a hand a Charlie."
        ),
        {None: text("many cards win nothing by themselves"), ...: text("{value} cards without a bust win")},
    ),
    "charlie_pays": RuleWords(
        text("A win by many cards pays"),
        text("What a win by five or more cards pays, on the hand's whole stake."),
        {...: text("a win by many cards pays {value}")},
        {(Reason.CHARLIE, "win"): text("{cards} cards without a bust make a Charlie, which wins {amount} at {pays}")},
    ),
    "chip": RuleWords(
        text("Smallest chip"),
        text("Every stake and payout is a whole number of these. It has at most two decimals."),
        {...: text("the smallest chip is {value}")},
    ),
    "rounding": RuleWords(
        text("Rounding"),
        text(
            "Which way each hand's winnings or surrender refund is rounded to whole chips. "
            "Down favours the dealer. A surrender always costs at least one chip."
        ),
        {"down": text("odd payouts are rounded down"), "up": text("odd payouts are rounded up")},
    ),
    "pack": RuleWords(
        text("Kind of pack"),
        text("A Spanish pack has no 10s, but keeps its court cards."),
        {"standard": text("a pack has 52 cards"), "spanish": text("the packs have no 10s")},
    ),
    "dealer_stands_on": RuleWords(
        text("The dealer stands on"),
        text("The dealer draws below this total. A dealer who hits soft 17 also hits any lower soft total."),
        {...: text("the dealer stands on {value}")},
    ),
    "dealer_chooses": RuleWords(
        text("The dealer chooses"),
        text("Whether the dealer may choose to stand or draw on any total below 21, after the second card."),
        {True: text("the dealer may choose when to stop"), False: text("the dealer has no choices")},
    ),
    "dealer_22": RuleWords(
        text("The dealer's 22"),
        text("Whether a dealer's 22 is bust, or pushes against every hand that is still in play."),
        {"bust": text("the dealer's 22 is bust"), "push": text("the dealer's 22 pushes")},
        {(Reason.DEALER_22, "push"): text("the dealer's 22 pushes at this table, so the stake goes back")},
    ),
    "dealer_charlie": RuleWords(
        text("The dealer wins by many cards"),
        text("Whether the dealer can make a Charlie too. The dealer then stops at that many cards, and wins."),
        {True: text("many cards win for the dealer too"), False: text("many cards win only for players")},
        {
            (Reason.DEALER_CHARLIE, "lose"): text(
                "the dealer's {dealer_cards} cards without a bust make a Charlie, so the hand loses {amount}"
            )
        },
    ),
    "blackjack_beats_21": RuleWords(
        text("Blackjack beats 21"),
        text(
            "Whether a blackjack beats a 21 of three or more cards. If not, they tie, whoever has the blackjack. "
            "A winning blackjack still gets its odds."
        ),
        {True: text("a blackjack beats any other 21"), False: text("a blackjack is only 21")},
        {
            (Reason.EQUAL_TOTAL, "push"): text(
                "a blackjack is only 21 at this table, so it is a push and the stake goes back"
            )
        },
    ),
    "player_21_wins": RuleWords(
        text("21 always wins"),
        text("Whether a player's 21, doubled or not, wins against anything but a dealer blackjack."),
        {True: text("a player's 21 always wins"), False: text("a player's 21 can be tied")},
        {(Reason.PLAYER_21, "win"): text("21 always wins at this table, so the hand wins {amount} at {pays}")},
    ),
    "hit_on_21": RuleWords(
        text("Playing on at 21"),
        text("Whether a 21, even a blackjack, may take more cards. The hand is judged by its final cards."),
        {True: text("a hand may play on at 21"), False: text("a hand stops at 21")},
    ),
    "both_bust": RuleWords(
        text("Both bust"),
        text("Whether a bust hand loses or pushes when the dealer busts too."),
        {"lose": text("a bust hand loses whatever the dealer does"), "push": text("it is a push when both bust")},
        {(Reason.BOTH_BUST, "push"): text("both are bust, which is a push at this table, so the stake goes back")},
    ),
    "double_soft_as_hard": RuleWords(
        text("Soft hands double as hard"),
        text(
            "Whether a soft hand may count its aces as 1 to reach a total that may double. "
            "The aces then count 1 for the rest of the round."
        ),
        {
            True: text("a soft hand may double with its aces as 1"),
            False: text("a soft hand may not double as a hard one"),
        },
    ),
    "double_rescue": RuleWords(
        text("Rescuing a double"),
        text(
            "Whether a doubled hand below 21 may surrender after its card. "
            "It loses the bet, and the stake added for the double goes back."
        ),
        {True: text("a double may be rescued"), False: text("a double cannot be rescued")},
        {(Reason.DOUBLE_RESCUE, "lose"): text("the double is rescued, so the hand loses {amount}")},
    ),
    "free_doubles": RuleWords(
        text("Free doubles"),
        text("Whether the house stakes a double on a two-card hard 9, 10 or 11."),
        {True: text("doubles on hard 9 to 11 are free"), False: text("the player stakes every double")},
    ),
    "free_splits": RuleWords(
        text("Free splits"),
        text("Whether the house stakes each new hand of a split. A split of ten-value cards is never free."),
        {True: text("splits are free, except of tens"), False: text("the player stakes every split")},
    ),
    "bonuses": RuleWords(
        text("Bonuses"),
        text("The odds of each bonus that the table pays. One without odds is not paid."),
        {FrozenDict(): text("there are no bonuses"), ...: text("there is a bonus for {value}")},
        {(Reason.BONUS, "win"): text("the bonus for {bonus} wins {amount} at {pays}")},
    ),
    "pay_tables": RuleWords(
        text("Side bets"),
        text("The table's own odds for side bets. The others keep their standard odds."),
        {FrozenDict(): text("side bets pay as usual"), ...: text("the table has its own odds for {value}")},
    ),
    "min_bet": RuleWords(
        text("Smallest bet"),
        text("The least that the main bet may be."),
        {None: text("there is no smallest bet"), ...: text("the smallest bet is {value}")},
    ),
    "max_bet": RuleWords(
        text("Largest bet"),
        text("The most that the main bet may be."),
        {None: text("there is no largest bet"), ...: text("the largest bet is {value}")},
    ),
}

GROUP_TITLES = {
    RuleGroup.SHOE: text("The shoe"),
    RuleGroup.DEALER: text("The dealer"),
    RuleGroup.PAYOUTS: text("Payouts"),
    RuleGroup.DOUBLING: text("Doubling"),
    RuleGroup.SPLITTING: text("Splitting"),
    RuleGroup.OFFERS: text("Surrender and insurance"),
    RuleGroup.BONUSES: text("Bonuses and side bets"),
    RuleGroup.MONEY: text("Money"),
}

PRESET_WORDS = {
    "standard": (text("Standard"), text("Six packs, blackjack pays 3:2, and the dealer stands on soft 17.")),
    "home": (text("Home game"), text("The standard rules with one pack.")),
    "simple": (text("Simple"), text("One pack, only hit or stand, and blackjack pays 1:1.")),
    "european": (text("European"), text("No hole card, doubling on hard 9 to 11, and one split.")),
    "atlantic_city": (text("Atlantic City"), text("Eight packs and late surrender.")),
    "vegas_6_to_5": (text("Las Vegas 6:5"), text("Blackjack pays 6:5, the dealer hits soft 17, and no even money.")),
    "spanish_21": (
        text("Spanish 21"),
        text("No 10s, but 21 always wins, doubles can be rescued, and there are bonuses."),
    ),
    "free_bet": (text("Free Bet"), text("The house stakes most splits and doubles, but the dealer's 22 pushes.")),
}


def state_rule(say: Translator, rule: str, value: Any) -> str:
    """Return the clause that states a rule at one value, such as "the dealer hits soft 17"."""
    if rule == "preset":
        return say("the game is {name}", name=say(PRESET_WORDS[value][0]))
    phrases = RULE_WORDS[rule].phrases
    if value in phrases:
        return say(phrases[value])
    if rule == "bonuses":
        bonuses = [say("{line} at {pays}", line=say(LINES[name]), pays=pays) for name, pays in value.items()]
        return say(phrases[...], value=bonuses)
    if rule == "pay_tables":
        return say(phrases[...], value=[TITLES[name] for name in value])
    if value in DOUBLING_TOTALS:
        return say(phrases[...], least=DOUBLING_TOTALS[value][0], most=DOUBLING_TOTALS[value][-1])
    return say(phrases[...], value=value, count=value)
