"""/cases and `tjueen.cases`: the request, and the way from it to the test cases."""

from typing import Any

from tjueen.engine.record.impossible import check_rules
from tjueen.engine.record.round import Round
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import MAX_STAKE, Rules
from tjueen.referee import Request, answering, read_request, refuse_if_any, refusing_faults
from tjueen.scenarios.answer import Cases, build_cases
from tjueen.scenarios.stacking import DEALS, SPLIT_DEALS, Dealing, play_scenarios
from tjueen.schemas.fields import AmountField, ChoiceField
from tjueen.schemas.requests import rules_field
from tjueen.schemas.strict import StrictSchema
from tjueen.wording.language import Language


class CasesRequestSchema(StrictSchema):
    """A table to write test cases for, and how the game that is tested deals."""

    rules = rules_field()
    bet = AmountField("The bet. If absent it is 10, or the nearest that the table allows.", 0, MAX_STAKE, above=True)
    deal = ChoiceField(
        "The order of the first cards: `P` is to the player, `D` is the upcard, and `H` or a second `D` is the hole "
        "card. If absent it is `PDPH`, or `PDP` for a dealer who never peeks.",
        DEALS,
    )
    split_deal = ChoiceField(
        "Whether a split hand gets its second card in its turn, as it does if absent, or both get theirs at once.",
        SPLIT_DEALS,
    )

    def make(self, values: dict[str, Any]) -> tuple[Rules, Dealing]:
        stated = values.pop("rules", StatedRules())
        return stated.in_force(), Dealing(**values)


CASES = CasesRequestSchema()


def cases(request: Request, *, language: Language = "en") -> Cases:
    """Return test cases for a game of your own: stacked rounds with their right answers at one table.

    >>> by_id = {case.id: case for case in cases({"rules": {"dealer_hits_soft_17": True}}).cases}
    >>> by_id["dealer-soft-17-3-aces-first"].about
    'The dealer must draw on A-A-A-4, which is soft 17.'
    """
    with answering(language) as say:
        rules, dealing = read_request(CASES, request, say)
        refuse_if_any(check_rules(rules), say)
        with refusing_faults(Round(rules), say):
            played = play_scenarios(rules, dealing)
        return build_cases(say, rules, played)
