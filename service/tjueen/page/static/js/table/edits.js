// The user's edits to a round that has been entered: changing, moving and removing cards and hands. A hand keeps its
// moves, such as a double, whatever happens to its cards.

import { pageData } from "../page-data.js";
import { deepEqual } from "../store/equal.js";
import { changeAndOfferUndo, RefusedChange } from "../store/store.js";
import { handName, keyText, seatName, t } from "../words.js";
import { currentEditor, editRound, inEditor, storeDraft, undoScope } from "./editor.js";
import { nextTarget } from "./keys.js";
import { handAt, handOrDealerAt, newHand } from "./round.js";
import { placesInTrail } from "./taps.js";

/**
 * Returns the round, or throws if taps are waiting. They would go to the wrong hands if the seats changed.
 * @param {Round} round
 */
export function refuseWhileTapsWait(round) {
  if (round.waiting.length)
    throw new RefusedChange(t("The seats cannot change while taps are waiting for the referee."));
  return round;
}

/**
 * Edits the current round, and shows `text` in a notice with a button that undoes it.
 * @type {(label: string, text: string, edit: (editor: Editor, state: State) => void) => void}
 */
export function removeAndOfferUndo(label, text, edit) {
  storeDraft();
  changeAndOfferUndo(inEditor(edit), { scope: undoScope(), label }, text);
}

/**
 * Returns a card as the `{what}` of a message.
 * @type {(target: Target, index: number) => {what: string}}
 */
const cardFacts = (target, index) => ({
  what: keyText(handOrDealerAt(currentEditor().round, target)?.cards[index] ?? ""),
});

/** @type {(target: Target, index: number, card: string) => void} */
export function replaceCard(target, index, card) {
  editRound(t("changing {what}", cardFacts(target, index)), ({ round }) => {
    handOrDealerAt(round, target)?.cards.splice(index, 1, card);
  });
}

/** @type {(target: Target, index: number) => void} */
export function removeCard(target, index) {
  const card = cardFacts(target, index);
  removeAndOfferUndo(t("removing {what}", card), t("{what} is removed.", card), (editor) => {
    const places = placesInTrail(editor, target);
    editor.trail = places ? editor.trail.filter((_, place) => place !== places[index]) : [];
    takeOut(editor.round, target, index);
  });
}

/**
 * Takes a card out of a hand for good, and returns it in a list. Unlike after the erase key, no other is due: a stand
 * or a double that came after the card now comes one card sooner.
 * @type {(round: Round, target: Target, index: number) => string[]}
 */
function takeOut(round, target, index) {
  const hand = handAt(round, target);
  if (hand?.cards_at_stand && index < hand.cards_at_stand) hand.cards_at_stand = Math.max(2, hand.cards_at_stand - 1);
  if (hand && index < hand.cards_at_double) hand.cards_at_double = Math.max(2, hand.cards_at_double - 1);
  return handOrDealerAt(round, target)?.cards.splice(index, 1) ?? [];
}

/**
 * Returns how many of another hand's cards were dealt before this card, or undefined if that order is not known.
 * @type {(editor: Editor, from: Target, index: number, to: Target) => number | undefined}
 */
export function placeInDealtOrder(editor, from, index, to) {
  const dealtAt = placesInTrail(editor, from)?.[index];
  // Hand by hand, the order of the taps is not that of the deal.
  if (editor.aim || dealtAt === undefined) return undefined;
  return placesInTrail(editor, to)?.filter((place) => place < dealtAt).length;
}

/** @param {Hand | undefined} hand */
export const hasStopped = (hand) =>
  Boolean(hand && (hand.stood || hand.surrendered) && hand.cards.length >= (hand.cards_at_stand ?? 2));

/**
 * Moves a card to a place in another hand, or within its own. With `isVoid`, it came after that hand had stood.
 * @type {(from: Target, index: number, to: Target, place: number, isVoid?: boolean) => void}
 */
export function moveCard(from, index, to, place, isVoid = false) {
  editRound(t("moving {what}", cardFacts(from, index)), (editor) => {
    const destination = handOrDealerAt(editor.round, to)?.cards;
    if (!destination || destination.length >= pageData.limits.cards) return;
    const isOwnHand = deepEqual(from, to);
    const dealtAt = placesInTrail(editor, from)?.[index];
    const keepsOrder = !isOwnHand && placeInDealtOrder(editor, from, index, to) === place;
    editor.trail = keepsOrder ? editor.trail.map((one, at) => (at === dealtAt ? to : one)) : [];
    const hand = handAt(editor.round, to);
    if (hand && hasStopped(hand) && !isOwnHand) {
      hand.cards_at_stand = (hand.cards_at_stand ?? destination.length) + (isVoid ? 0 : 1);
    }
    destination.splice(place, 0, ...(isOwnHand ? destination.splice(index, 1) : takeOut(editor.round, from, index)));
    // If the latest card was really the next hand's, this one had stood, and only the tap was forgotten.
    const source = handAt(editor.round, from);
    const wasLatest = keepsOrder && dealtAt === editor.trail.length - 1 && index >= 2;
    if (source && wasLatest && !source.doubled && deepEqual(nextTarget(editor.round, from), to)) {
      Object.assign(source, { stood: true, cards_at_stand: source.cards.length });
    }
  });
}

/**
 * Sets a hand's remembered total, or with null removes it. If the keypad is aimed, it moves on to the next hand.
 * @type {(target: Target, total: RecordedCards["total"], moreCards?: boolean) => void}
 */
export function setTotal(target, total, moreCards = false) {
  editRound(t("the total for {who}", { who: handName(currentEditor().round, target) }), (editor) => {
    Object.assign(handOrDealerAt(editor.round, target) ?? {}, { total, more_cards: moreCards });
    // The deal can be followed past a hand that has cards, but not past one that was never dealt any.
    const followsDeal = !editor.aim && handOrDealerAt(editor.round, target)?.cards.length;
    if (!followsDeal) editor.aim = total === null ? target : nextTarget(editor.round, target);
  });
}

/** @type {(target: Target) => void} */
export function addUnknownCard(target) {
  editRound(t("{what} for {who}", { what: "?", who: handName(currentEditor().round, target) }), ({ round }) => {
    const cards = handOrDealerAt(round, target)?.cards;
    if (cards && cards.length < pageData.limits.cards) cards.push("?");
  });
}

/**
 * Edits one player in the current round. `what` names the change for undo, and `field` is as in `UndoStep`.
 * @type {(seat: number, what: string, edit: (player: Player, round: Round) => void, field?: string) => void}
 */
export function editPlayer(seat, what, edit, field) {
  const label = t("{what} for {who}", { what, who: seatName(currentEditor().round, seat) });
  editRound(label, ({ round }) => round.players[seat] && edit(round.players[seat], round), field);
}

/** @type {(target: Target, what: string, changes: Partial<Hand>, field?: string) => void} */
export const editHand = (target, what, changes, field) =>
  editPlayer(target.seat ?? 0, what, (_, round) => Object.assign(handAt(round, target) ?? {}, changes), field);

/** @param {number} seat */
export function addHand(seat) {
  editPlayer(seat, t("a split hand"), ({ hands }) => {
    if (hands.length < pageData.limits.hands) hands.push(newHand());
  });
}

/** @type {(seat: number, hand: number) => void} */
export function removeHand(seat, hand) {
  const what = { what: handName(currentEditor().round, { seat, hand }) };
  removeAndOfferUndo(t("removing {what}", what), t("{what} is removed.", what), (editor) => {
    const player = refuseWhileTapsWait(editor.round).players[seat];
    if (player?.hands.length > 1) player.hands.splice(hand, 1);
    if (player) player.second_dealt = null;
    Object.assign(editor, { aim: editor.aim && { seat, hand: 0 }, trail: [] });
  });
}
