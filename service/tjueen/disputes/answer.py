"""The answer to /dispute: the verdict, the findings, who owes what, and what other house rules would change."""

from decimal import Decimal
from typing import Annotated, Any

from tjueen.answers.findings import Assumptions, Finding, build_assumptions, build_finding
from tjueen.answers.settlement import Settlement, build_settlement
from tjueen.answers.shape import Answer, EchoedRules, Message, doc, pointer
from tjueen.disputes.ruling import Alternative, RuledDispute, Verdict
from tjueen.disputes.wording import Summary, what_if_clause
from tjueen.engine.record.round import Round
from tjueen.engine.rulings.round_check import WrongPayment
from tjueen.engine.table.money import tidy
from tjueen.wording.language import Translator, sentence, sentences
from tjueen.wording.payouts import correction_clauses


class Correction(Answer):
    """A player who was paid wrongly."""

    player: Annotated[int, doc("The index of the seat.")]
    paid_net: Annotated[Decimal, doc("The gain or loss as it was paid at the table.")]
    due_net: Annotated[Decimal, doc("The gain or loss by the rules.")]
    owed: Annotated[Decimal, doc("Above zero, the dealer owes the player this. Below zero, the player owes.")]
    message: Message


class WhatIf(Answer):
    """The round under another house rule."""

    nets: Annotated[list[Decimal] | None, doc("Each player's net, or null if the round would be unfinished.")]
    explains: Annotated[bool, doc("Whether these rules would clear every finding and correction.")]
    message: Message
    rules: Annotated[dict[str, Any], doc("The rules that differ, as an override of those in force.")]


class Ruling(Answer):
    """Whether a round was played and paid right."""

    verdict: Annotated[Verdict, doc("The ruling as a code.")]
    summary: Annotated[str, doc("The ruling in a few short sentences, to read aloud.")]
    headline: Annotated[str, doc("The first sentence of `summary`: the ruling itself.")]
    grounds: Annotated[str, doc("The rest of `summary`.")]
    told: Annotated[
        list[str],
        doc(
            "JSON pointers to the parts of this answer that `summary` already tells, "
            "so that a page need not show them twice."
        ),
    ]
    findings: Annotated[list[Finding], doc("Each irregularity, in the order of play.")]
    corrections: Annotated[list[Correction], doc("Each player who was paid wrongly.")]
    assumptions: Assumptions
    what_if: Annotated[
        list[WhatIf],
        doc("Other house rules: first those that would explain the round, then those that would change a net."),
    ]
    rare_what_if: Annotated[
        list[WhatIf],
        doc("Rare house rules that would explain the round. It is empty if a rule in `what_if` explains it."),
    ]
    settlement: Annotated[Settlement | None, doc("Who gets what after the remedies, or null if unfinished.")]
    rules: EchoedRules


def _correction(say: Translator, wrong: WrongPayment, round: Round) -> Correction:
    return Correction(
        player=wrong.player,
        paid_net=tidy(wrong.paid_net),
        due_net=tidy(wrong.due_net),
        owed=tidy(wrong.owed),
        message=sentences(correction_clauses(say, wrong, round)),
    )


def _what_if(say: Translator, case: Alternative, round: Round) -> WhatIf:
    return WhatIf(
        rules=dict(case.override),
        nets=None if case.nets is None else [tidy(net) for net in case.nets],
        explains=case.explains,
        message=sentence(what_if_clause(say, case, round)),
    )


def build_ruling(say: Translator, ruled: RuledDispute) -> Ruling:
    examined, settled, corrections = ruled.check
    round = examined.round
    summary = Summary(say, ruled)
    return Ruling(
        verdict=ruled.verdict,
        summary=f"{summary.headline} {summary.grounds}",
        headline=summary.headline,
        grounds=summary.grounds,
        told=[pointer(path) for path in summary.told],
        findings=[build_finding(say, fault, round) for fault in examined.findings],
        corrections=[_correction(say, wrong, round) for wrong in corrections],
        what_if=[_what_if(say, case, round) for case in ruled.what_if],
        rare_what_if=[_what_if(say, case, round) for case in ruled.rare_what_if],
        assumptions=build_assumptions(say, ruled.check.assumptions(), round),
        settlement=build_settlement(say, settled) if settled else None,
        rules=round.rules,
    )
