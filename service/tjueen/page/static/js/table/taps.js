// Records a tap in a hand. Nothing here checks whether a move was allowed, because that may be the very thing that the
// players want a ruling on.

import { pageData } from "../page-data.js";
import { deepEqual } from "../store/equal.js";
import { handAt, handOrDealerAt, MOVES, newHand } from "./round.js";

const MAX_TRAIL = 100;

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
  const oneSooner = (/** @type {number} */ held) => Math.max(2, held - 1);
  const played = later.length ? { ...hand, total: null, more_cards: false } : newHand();
  played.cards = [first, ...later];
  played.cards_at_double = oneSooner(played.cards_at_double);
  played.cards_at_stand &&= oneSooner(played.cards_at_stand);
  hands.splice(index, 1, played, newHand([second]));
}

/**
 * Records a card or a move.
 * @type {(round: Round, tap: Tap, taker: Taker) => void}
 */
export function recordTap(round, tap, taker) {
  if (MOVES.includes(tap.key)) recordMove(round, tap, taker);
  else recordCard(round, tap.key, taker.target);
}

/** @type {(round: Round, card: string, target: Target) => void} */
function recordCard(round, card, target) {
  const cards = handOrDealerAt(round, target)?.cards;
  if (cards && cards.length < pageData.limits.cards) cards.push(card);
}

/**
 * Records a move. One that is aimed at a hand works as a switch, so a second tap takes it back.
 * @type {(round: Round, tap: Tap, taker: Taker) => void}
 */
function recordMove(round, { key, to }, { target, late }) {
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
      Object.assign(hand, { doubled: toggled(hand.doubled), surrendered: false, late_double: late });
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
 * Returns the places in the trail of a hand's cards, or undefined if the trail does not have them all.
 * @type {(editor: Editor, target: Target) => number[] | undefined}
 */
export function placesInTrail({ round, trail }, target) {
  const places = [...trail.keys()].filter((place) => deepEqual(trail[place], target));
  return places.length === handOrDealerAt(round, target)?.cards.length ? places : undefined;
}

/**
 * Records a tap, and keeps the editor's `trail` in step.
 * @type {(editor: Editor, tap: Tap, taker: Taker) => void}
 */
export function recordInEditor(editor, tap, taker) {
  const { seat, hand } = taker.target;
  const countHands = () => (seat === null ? 0 : editor.round.players[seat]?.hands.length);
  const [places, hands] = [placesInTrail(editor, taker.target), countHands()];
  recordTap(editor.round, tap, taker);
  if (!MOVES.includes(tap.key)) editor.trail = [...editor.trail.slice(-MAX_TRAIL), taker.target];
  if (countHands() === hands) return;
  // A split gives the second card a hand of its own, and moves the later hands one place on.
  editor.trail = (places ? editor.trail : []).map((one, place) =>
    one.seat === seat && (one.hand > hand || place === places?.[1]) ? { seat, hand: one.hand + 1 } : one,
  );
}
