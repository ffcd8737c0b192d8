// Places the taps that were made before the API had said whose turn it is. Each answer lets one more tap go to its
// hand, even if the round has been saved in the evening meanwhile.

import { deepEqual } from "../store/equal.js";
import { changeWithoutUndo, currentState } from "../store/store.js";
import { ownRound } from "../table/editor.js";
import { handOrDealerAt, newEditor } from "../table/round.js";
import { recordInEditor } from "../table/taps.js";
import { forbiddenSurrender, takersOf } from "../table/turn.js";
import { handName, keyText, t } from "../words.js";
import { RequestBuilder } from "./requests.js";
import { newEvaluationQuery, positionIn } from "./round-status.js";

/** @type {Map<string, ReturnType<typeof newEvaluationQuery>>} */
const queriesByRound = new Map();

/**
 * Returns an edit that gives the round's first waiting tap to a hand, in every copy of the round that the state holds.
 * @type {(round: Round, taker: Taker) => (state: State) => void}
 */
const placeFirstTap = (round, taker) => (state) => {
  // Rules are not compared, because the round on the table is stored without them.
  /** @param {Round} other */
  const isCopy = (other) => other.id === round.id && deepEqual({ ...other, rules: round.rules }, round);
  /** @param {Editor} editor */
  const placeIn = (editor) => {
    const tap = editor.round.waiting.shift();
    if (tap) recordInEditor(editor, tap, taker);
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
 * Returns what the user must answer before the deal can go on, if anything. Taps wait behind the question.
 * @type {(round: Round, position?: Api["Evaluation"]) => {text: string, surrendered?: Target, takers?: Taker[]} | undefined}
 */
export function questionAboutTaps(round, position) {
  const tap = round.waiting.at(0);
  if (!position || tap?.to) return undefined;
  const surrendered = forbiddenSurrender(round, position);
  if (surrendered) {
    return { surrendered, text: t("{who} may not surrender by these rules.", { who: handName(round, surrendered) }) };
  }
  const takers = tap && takersOf(round, tap.key, position);
  if (!tap || !takers || takers.length === 1) return undefined;
  const move = { move: keyText(tap.key) };
  if (!takers.length) return { takers, text: t("“{move}” fits no hand. Check the cards.", move) };
  const isOneHand = takers.every(({ target }) => deepEqual(target, takers[0].target));
  return { takers, text: isOneHand ? t("For which card was the double?") : t("Whose was “{move}”?", move) };
}

/**
 * Returns why the round's taps cannot be placed, or undefined if they only wait for an answer.
 * @type {(round: Round) => Fault[] | undefined}
 */
export function blockingFaults(round) {
  const query = queriesByRound.get(round.id) ?? queriesByRound.get("own");
  const reply = query?.replyTo(new RequestBuilder().inPlay(round)) ?? {};
  const question = questionAboutTaps(round, positionIn(reply));
  if (question) return [{ pointer: "", message: `${question.text} ${t("Edit the round to answer.")}` }];
  return positionIn(reply) ? undefined : reply.problem?.errors;
}

/**
 * Returns an edit that places one waiting tap, if the API has said where it goes. It asks about the others.
 * @returns {((state: State) => void) | undefined}
 */
function findPlacing() {
  // A draft has the id of its saved round, but may have got further.
  const all = /** @type {[string, Round][]} */ ([
    ["own", ownRound(currentState)],
    ...currentState.table.drafts.map(({ id, round }) => [`draft ${id}`, round]),
    ...currentState.evening.rounds.map((round) => [round.id, round]),
  ]);
  const rounds = new Map(all.filter(([, { waiting }]) => waiting.length));
  for (const [id, query] of queriesByRound) {
    if (rounds.has(id)) continue;
    query.ask(null);
    queriesByRound.delete(id);
  }
  for (const [id, round] of rounds) {
    const [{ key, to }] = round.waiting;
    if (to && handOrDealerAt(round, to)) return placeFirstTap(round, { target: to, late: true });
    const query = queriesByRound.get(id) ?? newEvaluationQuery();
    queriesByRound.set(id, query);
    const reply = query.ask(new RequestBuilder().inPlay(round));
    const position = !reply.stale && positionIn(reply);
    const takers = position ? takersOf(round, key, position) : [];
    if (takers.length === 1) return placeFirstTap(round, takers[0]);
  }
  return undefined;
}

// If two tabs wrote at once, one could undo the other's tap. So the tab that the user touched last goes first, and
// another takes over only if taps still wait some time later. That time differs from tab to tab.
const TAKE_OVER_MS = 1500 + 1000 * Math.random();
let goesFirst = true;
let takeOver = 0;

/** @param {boolean} isTouched whether the user is at this tab, as opposed to another that has just changed the state */
export function noteWhereUserIs(isTouched) {
  goesFirst = isTouched;
  clearTimeout(takeOver);
  takeOver = 0;
}

/** Places one waiting tap if it can. That causes a draw, which calls this again. */
export function placeWaitingTap() {
  const placing = findPlacing();
  // If the browser's storage is full, it is no use trying again at once.
  if (placing && goesFirst) goesFirst = changeWithoutUndo(placing) !== "refused";
  else if (placing && !takeOver) {
    takeOver = setTimeout(() => {
      noteWhereUserIs(true);
      placeWaitingTap();
    }, TAKE_OVER_MS);
  }
}
