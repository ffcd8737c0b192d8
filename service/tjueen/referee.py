"""One function for each endpoint, from the request to the answer. The web and the Python API call these.

Each reads the request with its schema, asks the engine, and words the answer. It raises `Refused` if there is none.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

from marshmallow import ValidationError

from tjueen.answers import audit as audit_answers
from tjueen.answers import cases as case_answers
from tjueen.answers import evaluation, evening, odds, ruling, settlement, turn
from tjueen.answers import review as review_answers
from tjueen.answers.problem import Problem, Refused, fault_problem, request_problem
from tjueen.engine.record.faults import Fault, FaultKind, FaultyRound, Path
from tjueen.engine.record.impossible import check_cents, check_rules
from tjueen.engine.record.round import Round
from tjueen.engine.rulings import dispute as disputes
from tjueen.engine.rulings import evaluation as positions
from tjueen.engine.rulings import settlement as settlements
from tjueen.engine.rulings import tally as tallies
from tjueen.engine.rulings import turn as games
from tjueen.engine.rulings.audit import report as audits
from tjueen.engine.table.cards import count
from tjueen.engine.table.presets import StatedRules
from tjueen.engine.table.rules import Rules
from tjueen.odds import decisions
from tjueen.odds.questions import (
    HandOdds,
    HandQuestion,
    TableOdds,
    TableQuestion,
    build_table_question,
    find_hand_to_advise,
)
from tjueen.readers.own import to_logged_round
from tjueen.scenarios.stacking import play_scenarios
from tjueen.schemas import requests
from tjueen.schemas.document import MAX_BYTES, TOO_LARGE
from tjueen.schemas.python_values import parse_any
from tjueen.schemas.requests import RoundRequest, RoundsRequest
from tjueen.schemas.strict import StrictSchema, errors_in
from tjueen.wording.language import Translator

T = TypeVar("T")
Document = Mapping[str, Any] | bytes | str  # a request, as Python values or as JSON text
Question = HandQuestion | TableQuestion | decisions.ReviewQuestion

CACHED_ANALYSES = 128

EVALUATE = requests.EvaluateRequestSchema()
SETTLE = requests.SettleRequestSchema()
DISPUTE = requests.DisputeRequestSchema()
PLAY = requests.PlayRequestSchema()
BATCH = requests.BatchRequestSchema()
TALLY = requests.TallyRequestSchema()
AUDIT = requests.AuditRequestSchema()
ADVISE = requests.AdviseRequestSchema()
ANALYZE = requests.AnalyzeRequestSchema()
REVIEW = requests.ReviewRequestSchema()
CASES = requests.CasesRequestSchema()
MOVE = requests.MoveSchema()
CARDS = requests.CardsSchema()


def _read(schema: StrictSchema, document: Document, say: Translator) -> Any:
    """Return the request as the engine's values. Raise `Refused` if it is too large or does not match the schema."""
    if isinstance(document, (bytes, str)) and len(document) > MAX_BYTES:
        raise Refused(request_problem(say, 413, [TOO_LARGE]))
    try:
        return schema.read(parse_any(document))
    except ValidationError as error:
        raise Refused(request_problem(say, 400, list(errors_in(error.messages)))) from None


def _run(job: Callable[..., T], round: Round, say: Translator, *details: Any) -> T:
    """Call an engine function on the round, and turn a `FaultyRound` into `Refused`."""
    try:
        return job(round, *details)
    except FaultyRound as refusal:
        raise Refused(_round_problem(say, refusal, round)) from None


def _round_problem(say: Translator, refusal: FaultyRound, round: Round, within: Path = ()) -> Problem:
    """Return the problem of a faulty round. `within` is the round's path in the request."""
    faults = (fault.under(*within) for fault in refusal.faults)
    disputable = refusal.disputable and disputes.can_be_disputed(round)
    return fault_problem(say, FaultyRound(faults, disputable=disputable), lambda _: round)


def _refuse_if_any(faults: list[Fault], say: Translator) -> None:
    """Raise `Refused` if there are any faults. It is for those that belong to no round, such as in shared rules."""
    if faults:
        raise Refused(fault_problem(say, FaultyRound(faults), lambda _: Round()))


def evaluate(document: Document, say: Translator) -> evaluation.Evaluation:
    round = _read(EVALUATE, document, say).round()
    try:
        return evaluation.evaluation(say, positions.evaluate(round))
    except FaultyRound as refusal:
        problem = _round_problem(say, refusal, round)
        if isinstance(refusal, positions.IrregularRound):
            problem.remedied = evaluation.evaluation(say, refusal.remedied)
        raise Refused(problem) from None


def settle(document: Document, say: Translator) -> settlement.Settlement:
    return settlement.settlement(say, _run(settlements.settle, _read(SETTLE, document, say).round(), say))


def dispute(document: Document, say: Translator) -> ruling.Ruling:
    request: RoundRequest = _read(DISPUTE, document, say)
    return ruling.ruling(say, _run(disputes.dispute, request.round(), say, request.rules or StatedRules()))


def play(document: Document, say: Translator) -> turn.Turn:
    return turn.turn(say, start_game(document, say))


def start_game(document: Document, say: Translator) -> games.PlayedTurn:
    """Return the engine's turn for a /play request, from which `continue_game` can go on."""
    request: RoundRequest = _read(PLAY, document, say)
    return _run(games.play, request.round(), say, request.move())


def continue_game(played: games.PlayedTurn, move: Document, say: Translator) -> games.PlayedTurn:
    """Return the turn after a move, which has the fields of a /play request that are not its round's."""
    try:
        return games.play_on(played, _read(MOVE, move, say))
    except FaultyRound as refusal:
        raise Refused(_round_problem(say, refusal, played.game.round)) from None


def hand_value(document: Document, say: Translator) -> evaluation.HandValue:
    cards = _read(CARDS, document, say)["cards"]
    _refuse_if_any(
        [Fault(FaultKind.CARD_NEEDED_FOR_TOTAL, ("cards", at)) for at, card in enumerate(cards) if not card.value], say
    )
    total, soft = count(cards)
    return evaluation.HandValue(total=total, soft=soft, blackjack=total == 21 and len(cards) == 2, bust=total > 21)


def settle_batch(document: Document, say: Translator) -> settlement.Batch:
    request: RoundsRequest = _read(BATCH, document, say)
    shared = request.rules.in_force()
    _refuse_if_any(check_rules(shared), say)
    results = [_batch_result(one, index, shared, say) for index, one in enumerate(request.rounds)]
    return settlement.Batch(rules=shared, results=results)


def _batch_result(request: RoundRequest, index: int, shared: Rules, say: Translator) -> settlement.BatchResult:
    """Return the settlement of one round of a batch, or the problem that prevents it."""
    round = request.round(shared)
    try:
        settled = settlements.settle(round)
    except FaultyRound as refusal:
        problem = _round_problem(say, refusal, round, ("rounds", index))
        return settlement.BatchResult(settlement=None, problem=problem, id=request.id)
    answer = settlement.batch_settlement(say, settled, ("rounds", index), own_rules=request.rules is not None)
    return settlement.BatchResult(settlement=answer, problem=None, id=request.id)


def tally(document: Document, say: Translator) -> evening.Tally:
    request: RoundsRequest = _read(TALLY, document, say)
    shared = request.rules.in_force()
    _refuse_if_any(
        check_rules(shared)
        + check_cents(request.starting_chips, "starting_chips")
        + [*tallies.check_buy_ins(request.buy_ins)],
        say,
    )
    rounds = [one.round(shared) for one in request.rounds]

    def round_of(fault: Fault) -> Round:
        return rounds[int(fault.path[1])]

    try:
        return evening.tally(say, tallies.tally(rounds, request.buy_ins), shared, request.starting_chips, round_of)
    except FaultyRound as refusal:
        raise Refused(fault_problem(say, refusal, round_of)) from None


def audit(document: Document, say: Translator) -> audit_answers.Audit:
    request: RoundsRequest = _read(AUDIT, document, say)
    _refuse_if_any(check_rules(request.rules.in_force()), say)
    log = [to_logged_round(line, round) for line, round in enumerate(request.rounds, 1)]
    report = audits.audit(log, request.rules, overflow=BytesIO())  # so that nothing is written to disk
    return audit_answers.audit(say, report)


def cases(document: Document, say: Translator) -> case_answers.Cases:
    rules, dealing = _read(CASES, document, say)
    _refuse_if_any(check_rules(rules), say)
    return case_answers.cases(say, rules, _run(lambda _: play_scenarios(rules, dealing), Round(rules), say))


def stated_rules(document: Document, preset: str | None, say: Translator) -> StatedRules:
    """Read rules that are given on their own, as for a log file. `preset` replaces any preset that they name."""
    rules: StatedRules = _read(requests.RULES_SCHEMA, document, say)
    rules = rules._replace(preset=preset or rules.preset)
    _refuse_if_any(check_rules(rules.in_force()), say)
    return rules


def calculate(question: Question) -> HandOdds | TableOdds | list[list[decisions.ValuedDecision]]:
    """Work out the odds for a question, in this process."""
    # Imported here so that only those who ask for odds wait for NumPy.
    from tjueen.odds import analysis, hand

    if isinstance(question, decisions.ReviewQuestion):
        return decisions.review(question, hand.advise)
    return analysis.analyze(question) if isinstance(question, TableQuestion) else hand.advise(question)


class OddsService:
    """Answers /advise, /analyze and /review. `calculator` does the heavy work, here or in another process."""

    def __init__(self, calculator: Callable[[Any], Any] = calculate) -> None:
        self._calculate = calculator
        self._analyze = lru_cache(CACHED_ANALYSES)(calculator)

    def advise(self, document: Document, say: Translator) -> odds.Advice:
        request: RoundRequest = _read(ADVISE, document, say)
        round = request.round()
        found = _run(find_hand_to_advise, round, say, request.seen, request.player, request.hand)
        plays, even_money = (self._calculate(one) if one else HandOdds() for one in (found.question, found.even_money))
        return odds.advice(say, round.rules, found, plays, even_money)

    def analyze(self, document: Document, say: Translator) -> odds.Analysis:
        request: RoundRequest = _read(ANALYZE, document, say)
        round = request.round()
        return odds.analysis(say, round.rules, self._analyze(_run(build_table_question, round, say, request.seen)))

    def review(self, document: Document, say: Translator) -> review_answers.Review:
        request: RoundRequest = _read(REVIEW, document, say)
        round = request.round()
        boxes = self._calculate(_run(decisions.build_review_question, round, say, request.seen))
        table = build_table_question(Round(round.rules))
        return review_answers.review(say, round, boxes, lambda one: decisions.follows_chart(one, self._analyze(table)))
