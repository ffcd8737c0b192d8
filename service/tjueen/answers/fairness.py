"""What `tjueen audit --fairness` adds to an audit."""

from tjueen.answers.shape import Answer
from tjueen.engine.rulings.fairness.checks import Check
from tjueen.wording.fairness import message
from tjueen.wording.language import Translator


class FairnessCheck(Answer):
    code: str
    p: float
    suspicious: bool
    message: str
    checked: bool  # false if the log has none of the cards that the check needs


class Fairness(Answer):
    suspicious: bool
    checks: list[FairnessCheck]


def fairness(say: Translator, checks: list[Check]) -> Fairness:
    return Fairness(
        suspicious=any(check.suspicious for check in checks),
        checks=[
            FairnessCheck(
                one.code, float(f"{one.found.p:.3g}"), one.suspicious, message(say, one), one.found.trials > 0
            )
            for one in checks
        ],
    )
