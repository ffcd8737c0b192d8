// The questions that the user is asked before a round is saved, its rules change, or its unsaved changes are left.

import { reveal } from "../dom.js";
import { faultsBeforeSaving, mayBeFinished, roundStatus } from "../referee/round-status.js";
import { navigate, openRound, route } from "../route.js";
import { screen, updateScreen } from "../screen.js";
import { currentState } from "../store/store.js";
import { currentDraft, currentEditor, isUnsaved, roundNumber } from "../table/editor.js";
import { clearTable, dropChanges, lacksDealer, saveDraft, saveOwnRound } from "../table/evening.js";
import { everyone } from "../table/people.js";
import { seatSomeone } from "../table/seating.js";
import { t } from "../words.js";
import { askUser } from "./sheet.js";

/** Marks the round's missing and faulty fields, and scrolls to the first. */
export function showWhatIsMissing() {
  if (route.view !== "round") navigate({ view: "round" });
  updateScreen({ showMissing: true, showRuling: false });
  reveal(document.querySelector("input[aria-invalid=true]") ? "input[aria-invalid=true]" : ".fault", "center");
}

/**
 * Asks who dealt the current round, seats them, and calls `then`.
 * @param {() => void} then
 */
export function askWhoDealt(then) {
  /** @type {(label: string, name: string) => Choice} */
  const choice = (label, name) => [
    label,
    () => {
      seatSomeone(null, name);
      then();
    },
  ];
  const typeName = () => {
    navigate({ view: "round" });
    reveal("#name-dealer", "center");
  };
  const text = t("The dealer has no name, so the evening does not know whose money it is.");
  const people = everyone().map(({ name }) => choice(name, name));
  const nobody = choice(t("Count it for “Dealer”"), t("Dealer"));
  askUser(t("Who dealt?"), text, [...people, [t("Somebody else"), typeName], nobody], { hasDefault: false });
}

/**
 * Saves the current round in the evening, and then calls `then`. It asks first if the round has no dealer, is
 * unfinished, or would replace another copy.
 */
export function saveRound(then = () => {}) {
  const editor = currentEditor();
  const draft = currentDraft();
  if (lacksDealer(currentState, editor.round)) return askWhoDealt(() => saveRound(then));
  if (faultsBeforeSaving(editor.round).length) return showWhatIsMissing();
  const save = () => {
    const isSaved = draft ? saveDraft(draft) : saveOwnRound(editor.round);
    if (isSaved) then();
  };
  /** @type {Choice[]} */
  const clear = draft ? [] : [[t("Clear the table"), clearTable]];
  // A round that was opened from the evening replaces itself without a question.
  const number = draft?.id === editor.round.id ? 0 : roundNumber(currentState, editor.round.id);
  if (number) {
    const text = t("It is round {number} of the evening. The saved copy may differ from this one.", { number });
    return askUser(t("This round is saved already"), text, [...clear, [t("Replace round {number}", { number }), save]]);
  }
  const { unfinished, blocked } = roundStatus(editor);
  if (!unfinished && !blocked) return save();
  const text = t("It will count in the evening once it can be ruled on.");
  askUser(t("This round is not finished"), text, [[t("Save it as it is"), save], ...clear]);
}

/**
 * Calls `change`, which changes the rules. A finished round on the table was played under the old ones, so the user is
 * asked once whether it takes the new.
 * @param {() => void} change
 */
export function beforeRulesChange(change) {
  if (currentDraft() || screen.takesNewRules || !mayBeFinished(currentEditor())) return change();
  const thisRoundToo = () => {
    updateScreen({ takesNewRules: true });
    change();
  };
  const choices = /** @type {Choice[]} */ ([
    [t("This round too"), thisRoundToo],
    [t("From the next round"), () => saveRound(change)],
  ]);
  const text = t("The round on the table was played under the old rules. To keep them, it is saved now.");
  askUser(t("This round too, or from the next?"), text, choices, { hasDefault: false });
}

/** @param {string} id */
export function unsavedText(id) {
  const number = roundNumber(currentState, id);
  return number ? t("Round {number} has unsaved changes.", { number }) : t("Another round has unsaved changes.");
}

/**
 * Calls `then`. If the open draft has unsaved changes, the user first chooses to save or drop them, or cancels.
 * @param {() => void} then
 */
export function leaveDraft(then) {
  const draft = currentDraft();
  if (!draft || !isUnsaved(draft)) return then();
  const save = () => {
    if (faultsBeforeSaving(draft.round).length) {
      openRound(draft.id);
      showWhatIsMissing();
    } else if (saveDraft(draft)) then();
  };
  const drop = () => {
    then();
    dropChanges(draft.id);
  };
  askUser(t("Save the changes?"), unsavedText(draft.id), [
    [t("Save the changes"), save],
    [t("Drop them"), drop],
  ]);
}
