// Decides which hand a tap is for, and records it there. Nothing here checks whether a move was allowed, because that
// may be the very thing that the players want a ruling on.

import { pageData } from "../page-data.js";
import { DEALER, handAt, handOrDealerAt, MOVES, newHand, pointerTo, targetsIn } from "./round.js";

const MAX_TRAIL = 50;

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

/**
 * Returns the hand that a tap is for while the keypad follows the deal. A card too many goes to the dealer, to be
 * ruled on. A move that no player can make gives the dealer too, for whom moves are not recorded.
 * @type {(round: Round, key: string, position: Api["Evaluation"]) => Target}
 */
export function targetOfTap(round, key, position) {
  const inTurn = nextCardTarget(round, position) ?? DEALER;
  if (!MOVES.includes(key)) return inTurn;
  const offered = offerTarget(position);
  const legal = offered && position.players[offered.seat ?? 0].hands[0].legal_actions;
  const answersOffer =
    ["insurance", "even_money", "decline"].includes(key) || (key === "surrender" && legal?.includes(key));
  if (offered && answersOffer) return offered;
  return offered || position.next.step === "act" ? inTurn : DEALER;
}

/**
 * Splits a hand between its first two cards. Any later cards stay with the first, and so do the moves made with them.
 * @type {(player: Player, index: number) => void}
 */
function splitHand(player, index) {
  const { hands } = player;
  const hand = hands[index];
  if (hand.cards.length < 2 || hands.length === pageData.limits.hands) return;
  if (hands.length === 1) player.second_dealt = 1;
  else if (player.second_dealt !== null && index < player.second_dealt) player.second_dealt += 1;
  const [first, second, ...later] = hand.cards;
  const played = later.length ? { ...hand, cards_at_double: Math.max(2, hand.cards_at_double - 1) } : newHand();
  hands.splice(index, 1, { ...played, cards: [first, ...later], total: null, cards_at_stand: null }, newHand([second]));
}

/**
 * Records a card or a move for `target`.
 * @type {(round: Round, tap: Tap, target: Target) => void}
 */
export function recordTap(round, tap, target) {
  if (MOVES.includes(tap.key)) recordMove(round, tap, target);
  else recordCard(round, tap.key, target);
}

/** @type {(round: Round, card: string, target: Target) => void} */
function recordCard(round, card, target) {
  const hand = handAt(round, target);
  // If the hand has lost cards since it stood, the user is correcting it, and this is not a card too many.
  if (hand && hand.cards.length < (hand.cards_at_stand ?? 0)) hand.cards_at_stand = null;
  const cards = handOrDealerAt(round, target)?.cards;
  if (cards && cards.length < pageData.limits.cards) cards.push(card);
}

/**
 * Records a move. One that is aimed at a hand works as a switch, so a second tap takes it back.
 * @type {(round: Round, tap: Tap, target: Target) => void}
 */
function recordMove(round, { key, to }, target) {
  const hand = handAt(round, target);
  if (!hand || target.seat === null) return;
  const player = round.players[target.seat];
  const cards_at_stand = hand.cards.length < 2 ? null : hand.cards.length;
  const toggled = (/** @type {boolean} */ wasOn) => (to ? !wasOn : true);
  switch (/** @type {Move} */ (key)) {
    case "stand":
      Object.assign(hand, { stood: toggled(hand.stood), surrendered: false, cards_at_stand });
      break;
    case "surrender":
      Object.assign(hand, { surrendered: toggled(hand.surrendered), stood: false, cards_at_stand });
      break;
    case "double":
      Object.assign(hand, { doubled: toggled(hand.doubled), surrendered: false, late_double: Boolean(to) });
      hand.cards_at_double = Math.max(2, hand.cards.length);
      break;
    case "split":
      splitHand(player, target.hand);
      break;
    case "insurance":
      Object.assign(player, { insurance: toggled(player.insurance !== null) ? "" : null, even_money: false });
      break;
    case "even_money":
      Object.assign(player, { even_money: toggled(player.even_money), insurance: null });
      break;
    case "decline":
      player.declined = toggled(player.declined);
  }
}

/**
 * Records a tap, and notes in the editor's `trail` which hand took the card.
 * @type {(editor: Editor, tap: Tap, target: Target) => void}
 */
export function recordInEditor(editor, tap, target) {
  recordTap(editor.round, tap, target);
  if (tap.key === "split") editor.trail = [];
  else if (!MOVES.includes(tap.key)) editor.trail = [...editor.trail.slice(-MAX_TRAIL), target];
}
