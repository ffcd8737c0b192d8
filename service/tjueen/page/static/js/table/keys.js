// What the keypad's keys do.

import { knownPosition } from "../referee/round-status.js";
import { deepEqual } from "../store/equal.js";
import { MAX_WAITING_TAPS } from "../store/formats.js";
import { changeState, RefusedChange } from "../store/store.js";
import { handName, keyText, rankOf, t } from "../words.js";
import { currentDraft, currentEditor, editRound, inEditor } from "./editor.js";
import { DEALER, FIRST_HAND, handAt, handOrDealerAt, isBlank, MOVES, targetsIn } from "./round.js";
import { recordInEditor, targetOfTap } from "./taps.js";

/** @type {(round: Round, target: Target) => Target} */
export function nextTarget(round, target) {
  const all = targetsIn(round);
  return all[all.findIndex((one) => deepEqual(one, target)) + 1] ?? DEALER;
}

/**
 * Nothing, if the tap has to wait for the referee or behind another.
 * @type {(editor: Editor, key: string) => Target | undefined}
 */
function targetOf({ round, aim }, key) {
  if (round.waiting.length) return undefined;
  const position = aim ? undefined : knownPosition(round);
  return aim ?? (position && targetOfTap(round, key, position));
}

/** @param {string} key a card or a move */
export function pressKey(key) {
  const shown = currentEditor();
  const taker = targetOf(shown, key);
  const label = taker ? t("{what} for {who}", { what: keyText(key), who: handName(shown.round, taker) }) : keyText(key);
  editRound(label, (editor) => {
    const { round, aim } = editor;
    const [tap, target] = [{ key, to: aim }, targetOf(editor, key)];
    if (target) recordInEditor(editor, tap, target);
    else if (round.waiting.push(tap) > MAX_WAITING_TAPS)
      throw new RefusedChange(t("Too many taps are waiting for the referee."));
    const hand = aim && handAt(round, aim);
    const stands = key === "stand" && (hand?.stood || !target);
    const playedOut = key === "split" && target && hand && hand.cards.length > 1;
    if (aim && (stands || playedOut)) editor.aim = nextTarget(round, aim);
  });
}

/**
 * The cards whose last one the suit keys and the erase key change.
 * @type {(editor: Editor) => string[] | undefined}
 */
export function lastDealtCards({ round, aim, trail }) {
  const target = aim ?? trail.at(-1);
  const cards = target && handOrDealerAt(round, target)?.cards;
  return cards?.length ? cards : undefined;
}

/** @type {(card: string, suit: string) => string} */
export const toggleSuit = (card, suit) => (card.endsWith(suit) || card === "?" ? rankOf(card) : rankOf(card) + suit);

/** @param {string} suit */
export function setSuit(suit) {
  editRound(t("a suit"), (editor) => {
    const waiting = editor.round.waiting.findLast(({ key }) => !MOVES.includes(key));
    const cards = lastDealtCards(editor);
    if (waiting) waiting.key = toggleSuit(waiting.key, suit);
    else cards?.push(toggleSuit(cards.pop() ?? "", suit));
  });
}

/** The hand keeps its choices. */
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
 * Whoever aims before the first card enters hand by hand, and will want to in the next round too.
 * @param {Target | null} target
 */
export function aimAt(target) {
  changeState(
    inEditor((editor, state) => {
      if (!currentDraft(state) && (isBlank(editor.round) || !target)) state.table.by_hand = Boolean(target);
      editor.aim = target;
    }),
  );
}

/** @param {"dealt" | "hands" | "score"} mode */
export function setEntryMode(mode) {
  const scored = mode === "score";
  editRound(scored ? t("keeping only the score") : t("going by the cards"), ({ round }) => (round.scored = scored));
  if (!scored) aimAt(mode === "hands" ? (currentEditor().aim ?? FIRST_HAND) : null);
}

export function skipWaitingTap() {
  editRound(t("skipping a tap"), ({ round }) => round.waiting.shift());
}
