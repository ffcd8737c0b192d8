// Finds the hands that a tap may be for while the keypad follows the deal. Where there are several, the user says which.

import { deepEqual } from "../store/equal.js";
import { rankOf } from "../words.js";
import { DEALER, handAt, MOVES, pointerTo, targetsIn } from "./round.js";

const OFFER_KEYS = ["insurance", "even_money", "decline"];

/**
 * Returns the hand, or the dealer, that the referee says takes the next card.
 * @type {(round: Round, position: Api["Evaluation"]) => Target | undefined}
 */
export const nextCardTarget = (round, { next_card }) => targetsIn(round).find((one) => pointerTo(one) === next_card);

/**
 * Returns the hand that is being offered insurance, even money or early surrender, if any.
 * @type {(position: Api["Evaluation"]) => Target | undefined}
 */
export const offerTarget = ({ next }) => (next.step === "offer" ? { seat: next.player, hand: 0 } : undefined);

/** @type {(position: Api["Evaluation"], target: Target) => Api["EvaluatedHand"] | undefined} */
export const evaluatedHand = ({ players }, { seat, hand }) => (seat === null ? undefined : players[seat]?.hands[hand]);

/**
 * Returns whether a doubled hand may still be rescued. The referee was told that it stood, and finds no other objection.
 * @type {(round: Round, position: Api["Evaluation"], target: Target) => boolean}
 */
export function mayRescue(round, position, target) {
  const hand = handAt(round, target);
  const objection = evaluatedHand(position, target)?.unavailable.find(({ action }) => action === "surrender");
  return Boolean(hand?.doubled && !hand.stood && objection?.code === "stood");
}

/**
 * Returns whether anything has been tapped for this hand, or the dealer, since its turn came.
 * @type {(round: Round, target: Target) => boolean}
 */
function hasBegun(round, target) {
  const hand = handAt(round, target);
  if (!hand || target.seat === null) return round.dealer.cards.length > 1;
  if (round.players[target.seat].hands.length > 1) return target.hand === 0 || hand.cards.length > 1;
  return hand.cards.length !== 2 || hand.doubled || hand.surrendered;
}

/**
 * Returns the hands that their cards have just ended, such as a 21, a double or a blackjack. Some people tap Stand for
 * those, or tap a double after its card, and others go straight on to the next hand.
 * @type {(round: Round, position: Api["Evaluation"]) => Target[]}
 */
export function handsJustEnded(round, position) {
  const inTurn = nextCardTarget(round, position) ?? DEALER;
  const all = targetsIn(round);
  const earlier = all.slice(
    0,
    all.findIndex((one) => deepEqual(one, inTurn)),
  );
  const ended = [];
  for (const target of hasBegun(round, inTurn) ? [] : earlier.reverse()) {
    const player = round.players[target.seat ?? 0];
    const hand = player.hands[target.hand];
    const isClosed = hand.stood || hand.surrendered || hand.total !== null;
    if (isClosed || evaluatedHand(position, target)?.status !== "finished") break;
    if (player.even_money || player.dead) continue;
    ended.unshift(target);
    if (player.hands.length > 1 || hand.cards.length > 2) break; // its last card came after the hands before it
  }
  return ended;
}

/**
 * Returns the hand that has surrendered although the rules forbid it. Until the user says whether that stands, nobody
 * knows whose turn it is.
 * @type {(round: Round, position: Api["Evaluation"]) => Target | undefined}
 */
export function forbiddenSurrender(round, position) {
  const inTurn = nextCardTarget(round, position);
  return inTurn && handAt(round, inTurn)?.surrendered ? inTurn : undefined;
}

/**
 * Returns each way to take a tap, in the order of play. A card too many goes to the dealer, to be ruled on.
 * @type {(round: Round, key: string, position: Api["Evaluation"]) => Taker[]}
 */
export function takersOf(round, key, position) {
  if (forbiddenSurrender(round, position)) return [];
  const inTurn = nextCardTarget(round, position) ?? DEALER;
  if (!MOVES.includes(key)) return [{ target: inTurn, late: false }];
  const offered = offerTarget(position);
  const isOffered = offered && evaluatedHand(position, offered)?.legal_actions.some((action) => action === key);
  if (offered && (OFFER_KEYS.includes(key) || (key === "surrender" && isOffered))) {
    return [{ target: offered, late: false }];
  }
  const takers = handsJustEnded(round, position)
    .filter((target) => fitsEndedHand(round, key, position, target))
    .map((target) => ({ target, late: true }));
  const hand = handAt(round, inTurn);
  if (!hand || !(offered || position.next.step === "act")) return takers;
  // A double after a card may have been for that card, or be for the next one.
  if (key === "double" && hand.cards.length > 2 && !hand.doubled) takers.push({ target: inTurn, late: true });
  return [...takers, { target: inTurn, late: false }];
}

/**
 * Returns whether a move may have been meant for a hand that its cards have just ended.
 * @type {(round: Round, move: string, position: Api["Evaluation"], target: Target) => boolean}
 */
function fitsEndedHand(round, move, position, target) {
  const { cards = [], doubled } = handAt(round, target) ?? {};
  if (move === "surrender") return mayRescue(round, position, target);
  if (move === "double") return !doubled && (position.rules.double_after_hit ? cards.length > 2 : cards.length === 3);
  if (move === "split") return cards.length > 2 && valueOf(cards[0]) === valueOf(cards[1]);
  return move === "stand";
}

/** @param {string} card */
const valueOf = (card) => rankOf(card).replace(/[JQK]/, "10");

/**
 * Returns whether the dealer's peek may be about to show a blackjack: the deal is done, and nobody has played.
 * @type {(round: Round, position: Api["Evaluation"]) => boolean}
 */
export function isPeekDue({ dealer, players }, position) {
  const peekedUnder = { ace_and_ten: ["A", "10"], ace: ["A"], never: [""] }[position.rules.dealer_peeks ?? "never"];
  const isPeeked = dealer.cards.length === 1 && dealer.total === null && peekedUnder.includes(valueOf(dealer.cards[0]));
  /** @param {Hand} hand */
  const isAsDealt = ({ cards, stood, doubled }) => cards.length === 2 && !stood && !doubled;
  return isPeeked && players.every(({ hands }) => hands.length === 1 && isAsDealt(hands[0]));
}
