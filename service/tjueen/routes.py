"""The routes of the API, listed once: `web` serves them, and `spec` describes them."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tjueen.answers.evaluation import Evaluation
from tjueen.answers.settlement import Batch, Settlement
from tjueen.answers.turn import Turn
from tjueen.api import BATCH, EVALUATE, PLAY, SETTLE, evaluate, play, settle, settle_batch
from tjueen.audits.answer import Audit
from tjueen.audits.endpoint import AUDIT, audit
from tjueen.disputes.answer import Ruling
from tjueen.disputes.endpoint import DISPUTE, dispute
from tjueen.evenings.answer import Tally
from tjueen.evenings.endpoint import TALLY, tally
from tjueen.odds.answer import Advice, Analysis
from tjueen.odds.endpoint import ADVISE, ANALYZE, REVIEW, advise, analyze, review
from tjueen.odds.review_answer import Review
from tjueen.scenarios.answer import Cases
from tjueen.scenarios.endpoint import CASES, cases
from tjueen.schemas.strict import StrictSchema


class Post(NamedTuple):
    """A POST route: the function that answers it, and what the spec says about it."""

    path: str
    job: Callable[..., Any]  # takes the body, and `language`
    request: StrictSchema
    answer: type
    tag: str
    summary: str
    description: str
    examples: dict[str, dict[str, Any]]  # requests; the spec records their answers from the referee itself


class Get(NamedTuple):
    """A GET route, as the spec describes it."""

    path: str
    name: str
    summary: str
    description: str


PRESETS = Get("/presets", "list_presets", "The presets", "Each with all its rules.")
HEALTH = Get("/health", "health", "A sign of life", "For load balancers and health checks.")
METRICS = Get("/metrics", "metrics", "Metrics", "Prometheus text, added up across workers.")


def _example(dealer: str, cards: str, *, dealer_name: str = "Ola", name: str = "Kari", **player: Any) -> dict[str, Any]:
    """Return a request with one player. The cards are parted by spaces."""
    return {
        "dealer": {"name": dealer_name, "cards": dealer.split()},
        "players": [{"name": name, "bet": 10, "hands": [{"cards": cards.split()}], **player}],
    }


POSTS = [
    Post(
        "/evaluate",
        evaluate,
        EVALUATE,
        Evaluation,
        "referee",
        "Where a round stands",
        "Hand values, each hand's legal actions and why the others are unavailable, and what happens next.",
        {"eleven_against_a_six": _example("6♣", "6♠ 5♥")},
    ),
    Post(
        "/settle",
        settle,
        SETTLE,
        Settlement,
        "referee",
        "Who gets what",
        "Exact payouts, each with its reason. A round with irregular play is refused: /dispute rules on those.",
        {
            "a_double_against_a_bust": _example(
                "6♣ 10♠ 8♥", "", hands=[{"cards": ["6♠", "5♥", "K♦"], "doubled": True}]
            ),
            "blackjack_at_6_to_5": {"rules": {"preset": "vegas_6_to_5"}, **_example("9 8", "A K", bet=7)},
            "the_dealer_drew_on_17": _example("10 7 4", "10 8"),
        },
    ),
    Post(
        "/settle/batch",
        settle_batch,
        BATCH,
        Batch,
        "referee",
        "Settle many rounds",
        "Up to 1,000 rounds. One that /settle would refuse with 422 gets its own `problem`, and the others settle.",
        {"one_of_two_is_unfinished": {"rounds": [_example("10 7", "10 8"), _example("10 6", "10 5")]}},
    ),
    Post(
        "/dispute",
        dispute,
        DISPUTE,
        Ruling,
        "referee",
        "Was the round played and paid right?",
        "Every irregularity with its remedy, who owes whom, and the house rule that would change the ruling.",
        {
            "the_dealer_drew_on_17": _example("3 2 2 Q 8", "10 6", bet=50, paid_net=50),
            "a_tie_was_taken": _example("10 8", "10 8", paid_returned=0),
        },
    ),
    Post(
        "/tally",
        tally,
        TALLY,
        Tally,
        "referee",
        "Add up an evening",
        "Balances and who pays whom, over up to 1,000 rounds in which the dealer may change.",
        {
            "two_dealers": {
                "starting_chips": 100,
                "rounds": [_example("10 7", "A K"), _example("10 9", "10 8", dealer_name="Kari", name="Per")],
            }
        },
    ),
    Post(
        "/audit",
        audit,
        AUDIT,
        Audit,
        "referee",
        "Check a log",
        "Works out the rules of up to 1,000 rounds, and groups their faults. `tjueen audit` takes any number.",
        {
            "a_rule_and_a_fault": {
                "rounds": [
                    *[_example("9 8", "A K", paid_net=12)] * 3,
                    {"id": "r4", **_example("10 8", "10 9", paid_net=0)},
                ]
            }
        },
    ),
    Post(
        "/cases",
        cases,
        CASES,
        Cases,
        "game",
        "Test cases for a game",
        "Some hundreds of stacked rounds with their right answers at one table. The example shows the first two.",
        {"late_surrender": {"rules": {"surrender": "late"}, "deal": "PPDD"}},
    ),
    Post(
        "/play",
        play,
        PLAY,
        Turn,
        "game",
        "Deal, and apply an action",
        "Runs a game with no rules in the client. The caller shuffles, and posts each answer's `round` back.",
        {
            "the_deal": {"players": [{"bet": 10}], "shoe": ["6S", "6C", "5H", "10S", "KD", "8H"]},
            "a_double": {**_example("6C 10S", "6S 5H"), "shoe": ["KD", "8H"], "action": "double"},
        },
    ),
    Post(
        "/advise",
        advise,
        ADVISE,
        Advice,
        "odds",
        "The best play for a hand",
        "The expected value of each legal play, and of insurance, for the cards that are left in the shoe.",
        {"sixteen_against_a_ten": _example("10", "10 6")},
    ),
    Post(
        "/review",
        review,
        REVIEW,
        Review,
        "odds",
        "What each decision cost",
        "Replays a finished round, and sets each choice beside the best one. It judges the choice, never the luck.",
        {"standing_on_16_against_a_7": _example("7 K", "10 6")},
    ),
    Post(
        "/analyze",
        analyze,
        ANALYZE,
        Analysis,
        "odds",
        "What a table's rules cost",
        "The house edge, the strategy chart and the dealer's chances.",
        {"hit_or_stand_only": {"rules": {"preset": "simple"}}},
    ),
]
