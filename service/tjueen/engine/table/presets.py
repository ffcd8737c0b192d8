"""The presets, which are named sets of rules, and the rules as a request states them."""

from typing import NamedTuple

from tjueen.engine.table.pay_tables import SPANISH_BONUSES
from tjueen.engine.table.rules import RULES, STANDARD, Override, Rules, apply_override

PRESETS = {
    "standard": STANDARD,
    "home": Rules(decks=1),
    "simple": Rules(decks=1, blackjack_pays="1:1", double_on="none", max_hands=1, insurance=False),
    "european": Rules(dealer_peeks="never", double_on="hard_9_to_11", max_hands=2),
    "atlantic_city": Rules(decks=8, surrender="late"),
    "vegas_6_to_5": Rules(dealer_hits_soft_17=True, blackjack_pays="6:5", even_money=False),
    "spanish_21": Rules(
        pack="spanish",
        dealer_hits_soft_17=True,
        blackjack_tie="player",
        player_21_wins=True,
        double_after_hit=True,
        double_rescue=True,
        resplit_aces=True,
        hit_split_aces=True,
        surrender="late",
        even_money=False,
        bonuses=SPANISH_BONUSES,
    ),
    "free_bet": Rules(
        dealer_hits_soft_17=True, dealer_22="push", free_doubles=True, free_splits=True, resplit_aces=True
    ),
}
VARIANTS = ("spanish_21", "free_bet")  # the presets that are games with names of their own


class StatedRules(NamedTuple):
    """The rules that a request gave: perhaps a preset, and the rules that it named one by one."""

    preset: str | None = None
    override: Override = ()

    def in_force(self, shared: Rules = STANDARD) -> Rules:
        """Return all the rules. Those not stated come from the preset or, without one, from `shared`."""
        base = PRESETS[self.preset] if self.preset else shared
        if not self.override:
            return base
        return apply_override(base, self.override)

    def names(self) -> frozenset[str]:
        """Return the names of the rules that were stated. A preset states them all."""
        if self.preset:
            return frozenset(RULES)
        return frozenset(name for name, _ in self.override)
