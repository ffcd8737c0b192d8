// Finds and edits the current round. That is the round on the table, unless this tab has opened a draft: a saved round
// or one from a link. Other modules edit through here, and need not know which it is.

import { route } from "../route.js";
import { deepEqual } from "../store/equal.js";
import { changeState, currentState } from "../store/store.js";
import { FIRST_HAND, handOrDealerAt, isBlank, newEditor, newId } from "./round.js";

/** @param {Draft} draft */
export const isUnsaved = ({ round, base }) => !deepEqual(round, base);

/**
 * Returns a round's number in the evening, counted from 1, or 0 if it is not there.
 * @type {(state: State, id: string | null) => number}
 */
export const roundNumber = ({ evening }, id) => evening.rounds.findIndex((round) => round.id === id) + 1;

/**
 * Returns the draft that this tab has open, or null if there is none or its round has left the evening. A draft
 * without changes follows the saved round.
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

/**
 * Returns the round on the table, with the house rules filled in.
 * @type {(state: State) => Round}
 */
export const ownRound = ({ table, rules }) => ({ ...table.own.round, rules: rules.rules });

/** @type {(state: State) => Editor} */
export const ownEditor = (state) => ({ ...state.table.own, round: ownRound(state) });

/**
 * Returns the open draft's editor, or else the table's. An aim at a hand that is gone moves to the first hand.
 * @type {(state?: State) => Editor}
 */
export function currentEditor(state = currentState) {
  const { round, aim, trail } = currentDraft(state) ?? ownEditor(state);
  return { round, aim: aim && !handOrDealerAt(round, aim) ? FIRST_HAND : aim, trail };
}

/** Returns the undo scope of a section for the current round. Each round has its own steps, and so have its rules. */
export const undoScope = (section = "round") => `${section} ${currentDraft()?.id ?? ""}`;

/**
 * Turns an edit of the current editor into an edit of the state, for `changeState`.
 * @type {(edit: (editor: Editor, state: State) => void) => (state: State) => void}
 */
export const inEditor = (edit) => (state) => {
  const draft = currentDraft(state);
  const editor = structuredClone(currentEditor(state));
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

/** Stores the open draft if it is not stored yet. Call it before an edit, so that undo has a draft to go back to. */
export function storeDraft() {
  const draft = currentDraft();
  if (draft && !currentState.table.drafts.includes(draft)) changeState(inEditor(() => {}));
}

/**
 * Edits the current round as one undo step. `label` and `field` are as in `UndoStep`.
 * @type {(label: string, edit: (editor: Editor, state: State) => void, field?: string) => void}
 */
export function editRound(label, edit, field) {
  storeDraft();
  changeState(inEditor(edit), { scope: undoScope(), label, field });
}

/**
 * Replaces the current round's rules with what `edit` returns. For the round on the table, they are the house rules.
 * @type {(label: string, edit: (rules: StatedRules) => StatedRules) => ChangeResult}
 */
export function editRules(label, edit) {
  storeDraft();
  const replace = inEditor(({ round }) => (round.rules = edit(round.rules)));
  return changeState(replace, { scope: undoScope("rules"), label });
}
