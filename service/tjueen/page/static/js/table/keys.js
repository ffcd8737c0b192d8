// What the keypad's keys do to the current round. views/keypad.js draws them.

import { knownPosition } from "../referee/round-status.js";
import { deepEqual } from "../store/equal.js";
import { MAX_WAITING_TAPS } from "../store/formats.js";
import { changeState, RefusedChange } from "../store/store.js";
import { handName, keyText, t } from "../words.js";
import { currentDraft, currentEditor, editRound, inEditor } from "./editor.js";
import { cardsAtDouble, DEALER, FIRST_HAND, handAt, handOrDealerAt, targetsIn } from "./round.js";
import { recordInEditor } from "./taps.js";
import { takersOf } from "./turn.js";

/**
 * Returns the hand after `target` in the order of play. The dealer comes last, and stays last.
 * @type {(round: Round, target: Target) => Target}
 */
export function nextTarget(round, target) {
  const all = targetsIn(round);
  return all[all.findIndex((one) => deepEqual(one, target)) + 1] ?? DEALER;
}

/**
 * Returns how a key is taken now, or undefined if the tap must wait: for the referee, behind other taps, or for the
 * user to say whose it is.
 * @type {(editor: Editor, key: string) => Taker | undefined}
 */
function takerOf({ round, aim }, key) {
  if (round.waiting.length) return undefined;
  if (aim) return { target: aim, late: true };
  const position = knownPosition(round);
  const takers = position ? takersOf(round, key, position) : [];
  return takers.length === 1 ? takers[0] : undefined;
}

/** @type {(round: Round, key: string, taker?: Taker) => string} */
const tapLabel = (round, key, taker) =>
  taker ? t("{what} for {who}", { what: keyText(key), who: handName(round, taker.target) }) : keyText(key);

/**
 * Records a card or a move, or queues it if its hand is not known yet.
 * @type {(key: string) => void}
 */
export function pressKey(key) {
  const shown = currentEditor();
  editRound(tapLabel(shown.round, key, takerOf(shown, key)), (editor) => {
    const { round, aim } = editor;
    const tap = { key, to: aim };
    const taker = takerOf(editor, key);
    if (taker) recordInEditor(editor, tap, taker);
    else if (round.waiting.length < MAX_WAITING_TAPS) round.waiting.push(tap);
    else throw new RefusedChange(t("Too many taps are waiting for the referee."));
    if (!aim) return;
    // The aim moves on after a stand, and after a split whose first hand already has its cards.
    const hand = handAt(round, aim);
    const stood = key === "stand" && (hand?.stood || !taker);
    const playedOut = key === "split" && taker && hand && hand.cards.length > (hand.doubled ? cardsAtDouble(hand) : 1);
    if (stood || playedOut) editor.aim = nextTarget(round, aim);
  });
}

/**
 * Returns the cards of the hand that is aimed at, or else of the hand that took the last card. The erase key takes
 * the last of them.
 * @type {(editor: Editor) => string[] | undefined}
 */
function lastDealtCards({ round, aim, trail }) {
  const target = aim ?? trail.at(-1);
  const cards = target && handOrDealerAt(round, target)?.cards;
  return cards?.length ? cards : undefined;
}

/** Removes the last waiting tap, or else the last card. The hand keeps its moves. */
export function eraseLastCard() {
  const shown = currentEditor();
  const key = shown.round.waiting.at(-1)?.key ?? lastDealtCards(shown)?.at(-1);
  if (!key) return;
  editRound(t("removing {what}", { what: keyText(key) }), (editor) => {
    if (editor.round.waiting.pop()) return;
    lastDealtCards(editor)?.pop();
    if (!editor.aim || deepEqual(editor.aim, editor.trail.at(-1))) editor.trail.pop();
  });
}

/**
 * Sends the next cards to `target`, or follows the deal if it is null.
 * @param {Target | null} target
 */
export function aimAt(target) {
  changeState(inEditor((editor) => (editor.aim = target)));
}

/** @param {"dealt" | "hands" | "score"} mode */
export function setEntryMode(mode) {
  const scored = mode === "score";
  editRound(scored ? t("switching to score only") : t("switching to cards"), ({ round }) => (round.scored = scored));
  if (scored) return;
  aimAt(mode === "hands" ? (currentEditor().aim ?? FIRST_HAND) : null);
  if (!currentDraft()) changeState(({ table }) => (table.by_hand = mode === "hands"));
}

export function skipWaitingTap() {
  editRound(t("skipping a tap"), ({ round }) => round.waiting.shift());
}

/**
 * Gives the first waiting tap to the hand that the user says it was for.
 * @type {(tap: Tap, taker: Taker) => void}
 */
export function giveWaitingTap(tap, taker) {
  const shown = currentEditor().round;
  editRound(tapLabel(shown, tap.key, taker), (editor) => {
    if (!deepEqual(editor.round, shown)) return; // another tab has answered
    editor.round.waiting.shift();
    recordInEditor(editor, tap, taker);
  });
}
