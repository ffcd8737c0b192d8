// The page's state (the house rules, the table and the evening), with undo and redo. Each change starts from what the browser's
// storage holds now and writes only the items that it changed, so tabs do not overwrite each other.

import { draw, notify, screen } from "../screen.js";
import { t } from "../words.js";
import { deepEqual } from "./equal.js";
import { ChangedSince, revert } from "./revert.js";
import { storedItems } from "./storage.js";

/**
 * Describes a change that can be undone.
 * @typedef {object} UndoStep
 * @property {string} scope which Undo button takes it back
 * @property {string} label what to call it, such as "the bet for Kari"
 * @property {string} [field] consecutive changes to the same field, as in typing, are undone as one
 * @property {keyof State} [dependsOn] it can be undone only if this part of the state has not changed since
 */

const MAX_UNDO_STEPS = 200;

/** An edit throws this to cancel its change. The message is shown to the user. */
export class RefusedChange extends Error {}

/**
 * The changes that can be undone, and the undoings that can be taken back in turn.
 * @type {Record<"undo" | "redo", (UndoStep & {before: State, after: State})[]>}
 */
const steps = { undo: [], redo: [] };

/** @returns {State} */
function load() {
  const rules = storedItems.rules.load();
  return { rules, table: storedItems.table.load(rules.rules), evening: storedItems.evening.load() };
}

/** The state as last loaded. Change it only through `changeState` and its siblings. */
export let currentState = load();

export function refreshFromStorage() {
  currentState = load();
  draw();
}

/**
 * Returns a copy of the state that `edit` has changed. For speed the evening's rounds are not copied, so `edit` must
 * replace them and never change them in place.
 * @type {(state: State, edit: (state: State) => void) => State}
 */
function editedCopy(state, edit) {
  const copy = structuredClone({ ...state, evening: { ...state.evening, rounds: [] } });
  const next = { ...copy, evening: { ...copy.evening, rounds: state.evening.rounds } };
  edit(next);
  return next;
}

/**
 * Writes the items that have changed. Throws `RefusedChange` if the evening cannot be saved.
 * @param {State} next
 */
function save(next) {
  // The evening goes first: if it finds no room, the round has to stay on the table.
  if (!deepEqual(next.evening, currentState.evening) && !storedItems.evening.save(next.evening)) {
    throw new RefusedChange(
      storedItems.evening.damage
        ? t("Nothing was saved, as the saved evening cannot be read.")
        : t("Nothing was saved, as this browser has no room. Export the evening, and start a new one."),
    );
  }
  // Migrating a table depends on the house rules, so a migrated table is saved before they can change.
  if (!deepEqual(next.table, currentState.table) || storedItems.table.migrated)
    storedItems.table.saveOrKeepInMemory(next.table);
  if (!deepEqual(next.rules, currentState.rules)) storedItems.rules.saveOrKeepInMemory(next.rules);
  currentState = load();
}

/**
 * Saves the state that `next` returns, and redraws the page. A refusal becomes a notice.
 * @type {(next: (state: State) => State, step?: UndoStep) => ChangeResult}
 */
function commit(next, step) {
  currentState = load();
  const before = currentState;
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
  const last = steps.undo.at(-1);
  const sameField = step.field && last?.field === step.field && last.scope === step.scope;
  if (sameField && deepEqual(last.after, before)) last.after = currentState;
  else steps.undo = [...steps.undo, { ...step, before, after: currentState }].slice(-MAX_UNDO_STEPS);
  steps.redo = steps.redo.filter(({ scope }) => scope !== step.scope);
  screen.notice = null;
}

/**
 * Lets `edit` change a copy of the state, then saves it and redraws. With a `step`, the change can be undone.
 * @type {(edit: (state: State) => void, step?: UndoStep) => ChangeResult}
 */
export const changeState = (edit, step) => commit((state) => editedCopy(state, edit), step);

/**
 * Makes a change that the page decided on by itself. The undo steps get the same edit, or undo would mistake it for
 * another tab's change.
 * @param {(state: State) => void} edit
 */
export function changeWithoutUndo(edit) {
  const outcome = changeState(edit);
  if (outcome === "refused") return outcome;
  for (const step of [...steps.undo, ...steps.redo]) {
    Object.assign(step, { before: editedCopy(step.before, edit), after: editedCopy(step.after, edit) });
  }
  return outcome;
}

/** @type {(way: "undo" | "redo", scope: string) => (typeof steps.undo)[number] | undefined} */
export const lastStep = (way, scope) => steps[way].findLast((step) => step.scope === scope);

/**
 * Undoes or redoes the last step in this scope. If a later change is in the way, it says so and forgets that step.
 * @type {(way: "undo" | "redo", scope: string) => void}
 */
export function takeBack(way, scope) {
  const step = lastStep(way, scope);
  if (!step) return;
  const [before, what] = [load(), { what: step.label }];
  try {
    if (step.dependsOn && !deepEqual(before[step.dependsOn], step.after[step.dependsOn])) throw new ChangedSince();
    if (commit((state) => revert(state, step.after, step.before)) === "refused") return;
  } catch (error) {
    if (!(error instanceof ChangedSince)) throw error;
    steps[way] = steps[way].filter((other) => other !== step);
    const failed = way === "undo" ? t("Could not undo {what}.", what) : t("Could not redo {what}.", what);
    return notify({ bad: true, text: `${failed} ${t("Something else has changed since.")}` });
  }
  steps[way] = steps[way].filter((other) => other !== step);
  steps[way === "undo" ? "redo" : "undo"].push({ ...step, field: undefined, before, after: currentState });
  const text = way === "undo" ? t("Undone: {what}.", what) : t("Redone: {what}.", what);
  notify({ text, action: lastStep("redo", scope) && [t("Redo"), () => takeBack("redo", scope)] });
}

/** @param {string} scope */
export const undo = (scope) => takeBack("undo", scope);

/**
 * Makes a change, and shows `text` in a notice with a button that undoes it.
 * @type {(edit: (state: State) => void, step: UndoStep, text: string) => void}
 */
export function changeAndOfferUndo(edit, step, text) {
  if (changeState(edit, step) === "changed") notify({ text, action: [t("Put it back"), () => undo(step.scope)] });
}
