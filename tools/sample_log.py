"""`python -m tools.sample_log`: writes examples/hands.csv, the log of a made-up game with one bug."""

from pathlib import Path
from random import Random

from tests.support import naive
from tests.support.logs import HEADER, csv_row, logged_round

RULES = naive.DEFAULTS | {"dealer_hits_soft_17": True, "blackjack_pays": "6:5"}


def rows(rng):
    yield f"{HEADER},name"
    for number in range(1, 401):
        name = "Kari" if number % 2 else "Per"
        round, actions = logged_round(rng, RULES, splits_tens=name == "Per")
        [box] = round["players"]
        if (
            len(box["hands"]) == 1
            and box["hands"][0].get("doubled")
            and box["paid_net"] > 0
            and naive.value(round["dealer"]["cards"])[0] > 24
        ):
            box["paid_net"] -= box["bet"]  # the bug: it sometimes forgets a double
        yield f"{csv_row(number, round, actions)},{name}"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "examples/hands.csv").write_text("\n".join(rows(Random(21))) + "\n", encoding="utf-8")
