// Taps that came before the referee had said who is next. They are placed one by one as it answers, also in a round
// that has joined the evening meanwhile.

import { deepEqual } from "../store/equal.js";
import { changeWithoutUndo, currentState } from "../store/store.js";
import { ownRound } from "../table/editor.js";
import { handOrDealerAt, MOVES, newEditor } from "../table/round.js";
import { recordInEditor, targetOfTap } from "../table/taps.js";
import { keyText, t } from "../words.js";
import { RequestBuilder } from "./requests.js";
import { newEvaluationQuery, positionIn } from "./round-status.js";

/** @type {Map<string, ReturnType<typeof newEvaluationQuery>>} */
const queriesByRound = new Map();

/** @type {(round: Round, target: Target) => (state: State) => void} */
const placeFirstTap = (round, target) => (state) => {
  const isIt = (/** @type {Round} */ other) =>
    other.id === round.id && deepEqual({ ...other, rules: round.rules }, round);
  const place = (/** @type {Editor} */ editor) => {
    const tap = editor.round.waiting.shift();
    if (tap) recordInEditor(editor, tap, target);
    return editor.round;
  };
  [state.table.own, ...state.table.drafts].filter((editor) => isIt(editor.round)).forEach(place);
  const placed = (/** @type {Round} */ one) => (isIt(one) ? place(newEditor(structuredClone(one), null)) : one);
  state.evening.rounds = state.evening.rounds.map(placed);
  for (const draft of state.table.drafts) draft.base &&= placed(draft.base);
};

/**
 * A move that no hand can make. It stays where it is, as the taps before it may have gone astray.
 * @type {(round: Round, position: Api["Evaluation"] | undefined) => boolean}
 */
export function nextTapFitsNoHand(round, position) {
  const [{ key = "", to = null } = {}] = round.waiting;
  return Boolean(position && !to && MOVES.includes(key) && targetOfTap(round, key, position).seat === null);
}

/** @param {Round} round */
export const fitsNoHandText = ({ waiting }) =>
  t("“{move}” fits no hand. Check the cards.", { move: keyText(waiting[0].key) });

/**
 * Why this round's taps cannot be placed.
 * @type {(round: Round) => Fault[] | undefined}
 */
export function blockingFaults(round) {
  const reply = queriesByRound.get(round.id)?.replyTo(new RequestBuilder().round(round)) ?? {};
  if (nextTapFitsNoHand(round, positionIn(reply))) return [{ pointer: "", message: fitsNoHandText(round) }];
  return positionIn(reply) ? undefined : reply.problem?.errors;
}

/**
 * @param {boolean} isActiveTab only the tab that was last used places taps, or two would write at once
 * @returns {ChangeResult}
 */
export function placeWaitingTap(isActiveTab) {
  const all = [
    ownRound(currentState),
    ...currentState.table.drafts.map(({ round }) => round),
    ...currentState.evening.rounds,
  ];
  const rounds = new Map(all.filter(({ waiting }) => isActiveTab && waiting.length).map((round) => [round.id, round]));
  for (const [id, query] of queriesByRound) {
    if (rounds.has(id)) continue;
    query.ask(null);
    queriesByRound.delete(id);
  }
  for (const [id, round] of rounds) {
    const [{ key, to }] = round.waiting;
    if (to && handOrDealerAt(round, to)) return changeWithoutUndo(placeFirstTap(round, to));
    const query = queriesByRound.get(id) ?? newEvaluationQuery();
    queriesByRound.set(id, query);
    const reply = query.ask(new RequestBuilder().round(round));
    const position = !reply.stale && positionIn(reply);
    if (position && !nextTapFitsNoHand(round, position))
      return changeWithoutUndo(placeFirstTap(round, targetOfTap(round, key, position)));
  }
  return "same";
}
