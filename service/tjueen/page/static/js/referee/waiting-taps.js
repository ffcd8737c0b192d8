// Places the taps that were made before the API had said whose turn it is. Each answer lets one more tap go to its
// hand, even if the round has been saved in the evening meanwhile.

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

/**
 * Returns an edit that gives the round's first waiting tap to `target`, in every copy of the round that the state holds.
 * @type {(round: Round, target: Target) => (state: State) => void}
 */
const placeFirstTap = (round, target) => (state) => {
  // Rules are not compared, because the round on the table is stored without them.
  /** @param {Round} other */
  const isCopy = (other) => other.id === round.id && deepEqual({ ...other, rules: round.rules }, round);
  /** @param {Editor} editor */
  const placeIn = (editor) => {
    const tap = editor.round.waiting.shift();
    if (tap) recordInEditor(editor, tap, target);
    return editor.round;
  };
  /** @param {Round} saved */
  const withTapPlaced = (saved) => (isCopy(saved) ? placeIn(newEditor(structuredClone(saved), null)) : saved);

  for (const editor of [state.table.own, ...state.table.drafts]) {
    if (isCopy(editor.round)) placeIn(editor);
  }
  state.evening.rounds = state.evening.rounds.map(withTapPlaced);
  for (const draft of state.table.drafts) {
    if (draft.base) draft.base = withTapPlaced(draft.base);
  }
};

/**
 * Returns whether the first waiting tap is a move that no player can make. Such a tap waits for the user, because the
 * taps before it may have gone to the wrong hands.
 * @type {(round: Round, position: Api["Evaluation"] | undefined) => boolean}
 */
export function nextTapFitsNoHand(round, position) {
  const tap = round.waiting.at(0);
  if (!position || !tap || tap.to || !MOVES.includes(tap.key)) return false;
  return targetOfTap(round, tap.key, position).seat === null;
}

/** @param {Round} round */
export const fitsNoHandText = ({ waiting }) =>
  t("“{move}” fits no hand. Check the cards.", { move: keyText(waiting[0].key) });

/**
 * Returns why the round's taps cannot be placed, or undefined if they only wait for an answer.
 * @type {(round: Round) => Fault[] | undefined}
 */
export function blockingFaults(round) {
  const reply = queriesByRound.get(round.id)?.replyTo(new RequestBuilder().round(round)) ?? {};
  if (nextTapFitsNoHand(round, positionIn(reply))) return [{ pointer: "", message: fitsNoHandText(round) }];
  return positionIn(reply) ? undefined : reply.problem?.errors;
}

/**
 * Places one waiting tap, or asks the API where it goes. Placing it causes a draw, which calls this again.
 * @param {boolean} isActiveTab other tabs place nothing, or two tabs would write at once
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
