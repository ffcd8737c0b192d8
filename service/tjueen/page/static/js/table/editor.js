// The round that this tab works on: the table's own, or one that is open beside it.

import { route } from "../route.js";
import { deepEqual } from "../store/equal.js";
import { changeState, currentState } from "../store/store.js";
import { FIRST_HAND, handOrDealerAt, isBlank, newEditor, newId } from "./round.js";

/** @param {Draft} draft */
export const isUnsaved = ({ round, base }) => !deepEqual(round, base);

/** @type {(state: State, id: string | null) => number} */
export const roundNumber = ({ evening }, id) => evening.rounds.findIndex((round) => round.id === id) + 1;

/**
 * Null if nothing is open beside the table's round, or if it has gone from the evening.
 * @type {(state?: State) => Draft | null}
 */
export function currentDraft(state = currentState) {
  const id = route.draftId;
  if (id === null) return null;
  const stored = state.table.drafts.find((one) => one.id === id);
  const base = route.link?.round ?? state.evening.rounds.find((round) => round.id === id);
  if (stored && (isUnsaved(stored) || deepEqual(stored.base, base))) return stored;
  return base ? { ...newEditor(base, FIRST_HAND), id, base } : null;
}

/** @type {(state: State) => Round} */
export const ownRound = ({ table, rules }) => ({ ...table.own.round, rules: rules.rules });

/** @type {(state?: State) => Editor} */
export function currentEditor(state = currentState) {
  const { round, aim, trail } = currentDraft(state) ?? { ...state.table.own, round: ownRound(state) };
  return { round, aim: aim && !handOrDealerAt(round, aim) ? FIRST_HAND : aim, trail };
}

/** Each round has its own steps to undo, and so have its rules. */
export const undoScope = (section = "round") => `${section} ${currentDraft()?.id ?? ""}`;

/**
 * Lets `edit` change the desk within a copy of the state.
 * @type {(edit: (editor: Editor, state: State) => void) => (state: State) => void}
 */
export const inEditor = (edit) => (state) => {
  const [draft, editor] = [currentDraft(state), structuredClone(currentEditor(state))];
  const wasBlank = isBlank(editor.round);
  edit(editor, state);
  if (draft) {
    const others = state.table.drafts.filter((stored) => stored.id !== draft.id && isUnsaved(stored));
    state.table.drafts = [...others, { ...draft, ...editor }];
    return;
  }
  if (wasBlank && !isBlank(editor.round)) editor.round.id = newId();
  state.rules.rules = editor.round.rules;
  state.table.own = { ...editor, round: { ...editor.round, rules: {} } };
};

/** A round that is only looked at is not stored. Its first change must have something to go back to. */
export function storeDraft() {
  const draft = currentDraft();
  if (draft && !currentState.table.drafts.includes(draft)) changeState(inEditor(() => {}));
}

/** @type {(label: string, edit: (editor: Editor, state: State) => void, field?: string) => void} */
export function editRound(label, edit, field) {
  storeDraft();
  changeState(inEditor(edit), { scope: undoScope(), label, field });
}

/**
 * The house rules, or the own rules of a round that is open beside the table's.
 * @type {(label: string, edit: (rules: StatedRules) => StatedRules, field?: string) => ChangeResult}
 */
export function editRules(label, edit, field) {
  storeDraft();
  const replace = inEditor(({ round }) => (round.rules = edit(round.rules)));
  return changeState(replace, { scope: undoScope("rules"), label, field });
}
