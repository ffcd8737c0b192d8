// Recording what happened at the table. Nothing here asks whether a move was allowed: that may be the dispute.

import { pageData } from "../words.js";
import { DEALER, handAt, handOrDealerAt, MOVES, newHand, pointerTo, targetsIn } from "./round.js";

/**
 * The hand or the dealer that the referee says takes the next card.
 * @type {(round: Round, position: Api["Evaluation"]) => Target | undefined}
 */
export const nextCardTarget = (round, { next_card }) => targetsIn(round).find((one) => pointerTo(one) === next_card);

/** @type {(position: Api["Evaluation"]) => Target | undefined} */
export const offerTarget = ({ next }) => (next.step === "offer" ? { seat: next.player, hand: 0 } : undefined);

/**
 * Whose a tap is while the keypad follows the deal. A card too many is the dealer's, to be ruled on. So is a move while
 * no player is to decide, and the dealer's moves are not recorded.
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
 * The first two cards part, and any others stay with the first, as do the choices that went with them.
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
 * A move that is aimed at a hand is recorded after the fact, and a second tap takes it back.
 * @type {(round: Round, tap: Tap, target: Target) => void}
 */
export function recordTap(round, { key, to }, target) {
  const [recorded, hand] = [handOrDealerAt(round, target), handAt(round, target)];
  if (!MOVES.includes(key)) {
    // A hand that has lost cards since it stopped is being mended, and this one is not a card too many.
    if (hand && hand.cards.length < (hand.cards_at_stand ?? 0)) hand.cards_at_stand = null;
    if (recorded && recorded.cards.length < pageData.limits.cards) recorded.cards.push(key);
    return;
  }
  if (!hand || target.seat === null) return;
  const player = round.players[target.seat];
  const cards_at_stand = hand.cards.length < 2 ? null : hand.cards.length;
  /** @param {boolean} already */
  const toggled = (already) => !(to && already);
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
 * Records a tap, and keeps track of where the last card is.
 * @type {(editor: Editor, tap: Tap, target: Target) => void}
 */
export function recordInEditor(editor, tap, target) {
  recordTap(editor.round, tap, target);
  if (tap.key === "split") editor.trail = [];
  else if (!MOVES.includes(tap.key)) editor.trail = [...editor.trail.slice(-50), target];
}
