// Chooses the line of text above the keypad, which tells the user what to do next.

import { questionAboutTaps } from "../referee/waiting-taps.js";
import { handOrDealerAt, pointerTo, targetsIn } from "../table/round.js";
import { evaluatedHand, handsJustEnded, mayRescue, offerTarget } from "../table/turn.js";
import { ACTIONS, handName, keyText, rankOf, t } from "../words.js";
import { targetInTurn, valueText } from "./hands.js";
import { VERDICTS } from "./ruling.js";

/** @type {Move[]} */
const OFFERS = ["even_money", "insurance", "surrender"];

/**
 * Returns what the user must answer before the deal can go on. Hand by hand, that matters only if taps wait.
 * @param {ShownRound} shown
 */
export const openQuestion = ({ round, aim, position, stale }) =>
  stale || (aim && !round.waiting.length) ? undefined : questionAboutTaps(round, position);

/**
 * Returns the card whose suit the referee last asked for, since a payout depends on it.
 * @param {ShownRound} shown
 */
export function cardLackingSuit({ round, ruling }) {
  const pointer = ruling.problem?.errors.find(({ code }) => code === "suit_needed")?.pointer ?? "";
  const [hand, index] = pointer.split("/cards/");
  const target = targetsIn(round).find((one) => pointerTo(one) === hand);
  const card = target && handOrDealerAt(round, target)?.cards[Number(index)];
  return target && card ? { target, index: Number(index), card } : undefined;
}

/**
 * Returns the offer that a player has yet to answer, and that player's seat, if there is one.
 * @param {ShownRound} shown
 */
export function openOffer({ position }) {
  const seat = (position && offerTarget(position))?.seat ?? -1;
  const move = OFFERS.find((one) => position?.players[seat]?.hands[0].legal_actions.includes(one));
  return move && { move, seat };
}

/**
 * Returns a sentence about the hand that its cards have just ended, or nothing if there is none.
 * @type {(round: Round, position: Api["Evaluation"]) => string}
 */
function endedText(round, position) {
  const target = handsJustEnded(round, position).at(-1);
  const evaluated = target && evaluatedHand(position, target);
  if (!target || !evaluated) return "";
  const facts = { who: handName(round, target), value: valueText(evaluated).toLowerCase() };
  if (mayRescue(round, position, target)) return `${t("{who} has {value}, and may rescue the double.", facts)} `;
  return `${evaluated.bust ? t("{who} is bust.", facts) : t("{who} has {value} and is done.", facts)} `;
}

/** @type {(shown: ShownRound, target: Target) => string} */
function turnText(shown, target) {
  const { round, position } = shown;
  const who = handName(round, target);
  const evaluated = position && evaluatedHand(position, target);
  const offer = openOffer(shown);
  if (offer) return t("{offer}, {who}?", { offer: ACTIONS[offer.move], who });
  const ended = position ? endedText(round, position) : "";
  if (position?.next.step !== "act" || !evaluated) return ended + t("Next card: {who}", { who });
  const has = t("{who} has {value}.", { who, value: valueText(evaluated).toLowerCase() });
  if (ended) return ended + has;
  return `${has} ${evaluated.legal_actions.includes("hit") ? t("Tap a card or a move.") : t("Tap a move.")}`;
}

/** @param {ShownRound} shown */
export function hintText(shown) {
  const { round, aim, over, stale, ruling, blocked } = shown;
  if (round.scored) return over ? t("Every result is in.") : t("Tap each player's result.");
  const question = openQuestion(shown);
  const taps = round.waiting.map(({ key }) => keyText(key));
  const later = taps.slice(question?.takers ? 1 : 0).join(", ");
  if (question) return later ? `${question.text} ${t("These wait: {taps}", { taps: later })}` : question.text;
  if (later) return t("Waiting for the referee: {taps}", { taps: later });
  const lacking = cardLackingSuit(shown);
  if (lacking)
    return t("{who}: the suit of the {card}?", { who: handName(round, lacking.target), card: rankOf(lacking.card) });
  if (aim) return t("Cards go to {who}", { who: handName(round, aim) });
  const target = targetInTurn(shown);
  // The position may be from before a player left.
  if (target && (target.seat === null || round.players[target.seat])) return turnText(shown, target);
  if (blocked) return t("Something above needs correcting.");
  return over && ruling.answer && !ruling.stale && !stale ? VERDICTS[ruling.answer.verdict] : "…";
}
