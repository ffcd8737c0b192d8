// The one store: the house rules, the table and the evening. Every change starts from what the browser holds now, and
// writes only what it changed, so tabs never undo each other.

import { draw, notify, screen } from "../screen.js";
import { t } from "../words.js";
import { deepEqual } from "./equal.js";
import { ChangedSince, revert } from "./revert.js";
import { storedItems } from "./storage.js";

/**
 * A change that can be undone, from the screen that `scope` names. Those to one `field` in a row count as one.
 * It can be undone only while the part that it `restsOn` is as it left it.
 * @typedef {{scope: string, label: string, field?: string, dependsOn?: keyof State}} UndoStep
 */

const MAX_UNDO_STEPS = 200;

/** A change that is not made. Its message is for the user. */
export class RefusedChange extends Error {}

/** @type {(UndoStep & {before: State, after: State})[]} */
let undoSteps = [];

/** @returns {State} */
function load() {
  const rules = storedItems.rules.load();
  return { rules, table: storedItems.table.load(rules.rules), evening: storedItems.evening.load() };
}

export let currentState = load();

export function refreshFromStorage() {
  currentState = load();
  draw();
}

/**
 * The evening's rounds are replaced and never changed, so that a tap need not copy them.
 * @type {(state: State, edit: (state: State) => void) => State}
 */
function editedCopy(state, edit) {
  const copy = structuredClone({ ...state, evening: { ...state.evening, rounds: [] } });
  const next = { ...copy, evening: { ...copy.evening, rounds: state.evening.rounds } };
  edit(next);
  return next;
}

/** @param {State} next */
function save(next) {
  // The evening goes first: if it finds no room, the round has to stay on the table.
  if (!deepEqual(next.evening, currentState.evening) && !storedItems.evening.save(next.evening)) {
    throw new RefusedChange(
      storedItems.evening.damage
        ? t("Nothing was saved, as the saved evening cannot be read.")
        : t("Nothing was saved, as this browser has no room. Export the evening, and start a new one."),
    );
  }
  // How an old table is read depends on the house rules, so it is saved before they change.
  if (!deepEqual(next.table, currentState.table) || storedItems.table.migrated)
    storedItems.table.saveOrKeepInMemory(next.table);
  if (!deepEqual(next.rules, currentState.rules)) storedItems.rules.saveOrKeepInMemory(next.rules);
  currentState = load();
}

/** @type {(next: (state: State) => State, step?: UndoStep) => ChangeResult} */
function commit(next, step) {
  const before = (currentState = load());
  try {
    const after = next(before);
    if (deepEqual(after, before)) return "same";
    save(after);
    if (step) rememberStep(step, before);
    return "changed";
  } catch (error) {
    if (!(error instanceof RefusedChange)) throw error;
    Object.assign(screen, { notice: { bad: true, text: error.message }, sheet: null });
    return "refused";
  } finally {
    draw();
  }
}

/** @type {(step: UndoStep, before: State) => void} */
function rememberStep(step, before) {
  const last = undoSteps.at(-1);
  if (step.field && last?.field === step.field && last.scope === step.scope && deepEqual(last.after, before)) {
    last.after = currentState;
  } else undoSteps = [...undoSteps.slice(1 - MAX_UNDO_STEPS), { ...step, before, after: currentState }];
  screen.notice = null;
}

/** @type {(edit: (state: State) => void, step?: UndoStep) => ChangeResult} */
export const changeState = (edit, step) => commit((state) => editedCopy(state, edit), step);

/**
 * A change that nobody tapped. What is there to undo gets it too, or it would look like another tab's.
 * @param {(state: State) => void} edit
 */
export function changeWithoutUndo(edit) {
  const outcome = changeState(edit);
  if (outcome === "refused") return outcome;
  undoSteps = undoSteps.map((step) => ({
    ...step,
    before: editedCopy(step.before, edit),
    after: editedCopy(step.after, edit),
  }));
  return outcome;
}

/** @param {string} scope */
export const lastUndoStep = (scope) => undoSteps.findLast((step) => step.scope === scope);

/** @param {string} scope */
export function undo(scope) {
  const step = lastUndoStep(scope);
  if (!step) return;
  try {
    if (step.dependsOn && !deepEqual(load()[step.dependsOn], step.after[step.dependsOn])) throw new ChangedSince();
    if (commit((state) => revert(state, step.after, step.before)) === "refused") return;
    undoSteps = undoSteps.filter((other) => other !== step);
    notify({ text: t("Taken back: {what}.", { what: step.label }) });
  } catch (error) {
    if (!(error instanceof ChangedSince)) throw error;
    undoSteps = undoSteps.filter((other) => other.scope !== scope);
    notify({ bad: true, text: t("Not taken back, as more has changed since: {what}.", { what: step.label }) });
  }
}

/**
 * A change that takes something away says so, and offers to put it back.
 * @type {(edit: (state: State) => void, step: UndoStep, text: string) => void}
 */
export function changeAndOfferUndo(edit, step, text) {
  if (changeState(edit, step) === "changed") notify({ text, action: [t("Put it back"), () => undo(step.scope)] });
}
