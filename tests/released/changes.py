"""The answers that differ from the last release's on purpose, by their headings in CHANGELOG.md."""

from typing import Any, NamedTuple


class Difference(NamedTuple):
    path: str
    request: Any
    old: dict
    new: dict
    at: tuple  # where the two answers differ


def _has_new_null(value, name=None):
    if isinstance(value, dict):
        return any(_has_new_null(part, key) for key, part in value.items())
    if isinstance(value, list):
        return any(_has_new_null(part) for part in value if part is not None)
    return value is None and name not in ("charlie_cards", "min_bet", "max_bet")


def _lacks_player(one):
    request = one.request
    return one.path == "/play" and "action" in request and "player" not in request and len(request["players"]) > 1


def _showed_blackjack_before_the_peek(one):
    position = one.old.get("json", one.old)
    position = position.get("refused", position)
    position = position.get("remedied", position)
    return (
        one.path == "/evaluate"
        and bool({"status", "legal_actions", "unavailable", "costs", "next_card"} & set(one.at))
        and "next" in position
        and position["next"]["step"] in ("offer", "deal")
        and bool(position["dealer"] and position["dealer"]["blackjack"])
    )


def _took_the_hole_card_as_drawn(one):
    if one.path != "/evaluate" or one.at[-1] != "next_card":
        return False
    old, new = (answer.get("json", answer) for answer in (one.old, one.new))
    return (old["next"]["step"], old["next_card"], new["next_card"]) == ("offer", None, "/dealer")


def _may_earn_a_newly_common_payout(one):
    """Return whether a dispute differs in its house rules, and now lists a Charlie's odds or a bonus among them."""
    if one.path != "/dispute" or not {"what_if", "rare_what_if", "verdict", "told"} & set(one.at):
        return False
    ruling = one.new.get("json", one.new)
    return any("charlie_pays" in case["rules"] or "bonuses" in case["rules"] for case in ruling["what_if"])


def _tells_more(one):
    if one.path != "/dispute" or "told" not in one.at:
        return False
    old, new = (answer.get("json", answer) for answer in (one.old, one.new))
    return set(old["told"]) <= set(new["told"])


def _only_adds_cases_or_moves_a_resplit(one):
    if one.path != "/cases" or "cases" not in one.at:
        return False
    old, new = (answer.get("json", answer)["cases"] for answer in (one.old, one.new))
    by_id = {case["id"]: case | {"about": ""} for case in new}
    kept = [case for case in old if not case["id"].startswith("resplit-")]
    return all(case["id"] in by_id for case in old) and all(by_id[case["id"]] == case | {"about": ""} for case in kept)


def _adopts_fewer_rules(one):
    """Return whether an audit has stopped adopting or suggesting a rule, and so may have other findings."""
    old, new = (answer.get("json", answer) for answer in (one.old, one.new))
    if one.path != "/audit" or "inferred" not in old or {"rounds", "unreadable"} & set(one.at):
        return False
    adopted_before, adopted_now = ({rule["rule"] for rule in answer["inferred"]} for answer in (old, new))
    return not adopted_before <= adopted_now or "notes" in one.at


CHANGES = {
    "An action says whose it is.": _lacks_player,
    "Null is the same as left out.": lambda one: _has_new_null(one.request),
    "The hole card stays hidden during offers.": _showed_blackjack_before_the_peek,
    "The hole card is still to come during an offer.": _took_the_hole_card_as_drawn,
    "More house rules count as common.": _may_earn_a_newly_common_payout,
    "`told` points to more.": _tells_more,
    "There are more cases.": _only_adds_cases_or_moves_a_resplit,
    "A rule takes more evidence.": _adopts_fewer_rules,
}
