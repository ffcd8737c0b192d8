// Chooses the line of text above the keypad, which tells the user what to do next.

import { isOffline } from "../referee/api.js";
import { fitsNoHandText, nextTapFitsNoHand } from "../referee/waiting-taps.js";
import { pointerTo } from "../table/round.js";
import { offerTarget } from "../table/taps.js";
import { ACTIONS, handName, keyText, t } from "../words.js";
import { evaluatedAt, targetInTurn, valueText } from "./hands.js";
import { VERDICTS } from "./ruling.js";

/** @type {Move[]} */
const OFFERS = ["even_money", "insurance", "surrender"];

/** @param {ShownRound} shown */
export const showsUnfitTap = ({ round, position, stale }) => !stale && nextTapFitsNoHand(round, position);

/**
 * Returns the offer that a player has yet to answer, and that player's seat, if there is one.
 * @param {ShownRound} shown
 */
export function openOffer({ position }) {
  const seat = (position && offerTarget(position))?.seat ?? -1;
  const move = OFFERS.find((one) => position?.players[seat]?.hands[0].legal_actions.includes(one));
  return move && { move, seat };
}

/** @type {(shown: ShownRound, target: Target) => string} */
function turnText(shown, target) {
  const who = handName(shown.round, target);
  const evaluated = evaluatedAt(shown, target);
  const offer = openOffer(shown);
  const forbidden = shown.faults.some(({ pointer }) => pointer === `${pointerTo(target)}/surrendered`);
  if (forbidden) return t("{who} may not surrender. Play on, or tap “Ruling”.", { who });
  if (offer) return t("{offer}, {who}?", { offer: ACTIONS[offer.move], who });
  if (shown.position?.next.step !== "act" || !evaluated) return t("Next card: {who}", { who });
  return t("{who} has {value}. Tap a card or a move.", { who, value: valueText(evaluated).toLowerCase() });
}

/** @param {ShownRound} shown */
export function hintText(shown) {
  const { round, aim, position, over, stale, ruling, blocked } = shown;
  if (round.scored) return over ? t("Every result is in.") : t("Tap each player's result.");
  if (showsUnfitTap(shown)) return fitsNoHandText(round);
  if (round.waiting.length && (isOffline() || !position)) {
    return t("Waiting for the referee: {taps}", { taps: round.waiting.map(({ key }) => keyText(key)).join(", ") });
  }
  if (aim) return t("Cards go to {who}", { who: handName(round, aim) });
  const target = targetInTurn(shown);
  // The position may be from before a player left.
  if (target && (target.seat === null || round.players[target.seat])) return turnText(shown, target);
  if (blocked) return t("Something above needs correcting.");
  return over && ruling.answer && !ruling.stale && !stale ? VERDICTS[ruling.answer.verdict] : "…";
}
