// The questions that the user is asked before a round is saved, or before a draft with unsaved changes is left.

import { reveal } from "../dom.js";
import { faultsBeforeSaving, roundStatus } from "../referee/round-status.js";
import { openRound } from "../route.js";
import { updateScreen } from "../screen.js";
import { currentState } from "../store/store.js";
import { currentDraft, currentEditor, isUnsaved, roundNumber } from "../table/editor.js";
import { clearTable, dropChanges, saveDraft, saveOwnRound } from "../table/evening.js";
import { t } from "../words.js";
import { askUser } from "./sheet.js";

/** Marks the round's missing and faulty fields, and scrolls to the first. */
export function showWhatIsMissing() {
  updateScreen({ showMissing: true, showRuling: false });
  reveal(document.querySelector("input[aria-invalid=true]") ? "input[aria-invalid=true]" : ".fault", "center");
}

/** @param {() => void} save */
function askWhoDealt(save) {
  askUser(t("Who dealt?"), t("The dealer has no name, so the evening does not know whose money it is."), [
    [t("Name the dealer"), () => reveal("#name-dealer", "center")],
    [t("Count it for “Dealer”"), save],
  ]);
}

/** Saves the current round in the evening. It asks first if the round is unfinished, or would replace another copy. */
export function saveRound() {
  const editor = currentEditor();
  const draft = currentDraft();
  if (faultsBeforeSaving(editor.round).length) return showWhatIsMissing();
  const saveNow = () => (draft ? saveDraft(draft) : saveOwnRound(editor.round.id));
  // Once an evening is under way, a dealer without a name would be a new person who takes the money.
  const lacksDealer =
    !editor.round.dealer.name && currentState.evening.rounds.length && !roundNumber(currentState, editor.round.id);
  const save = lacksDealer ? () => askWhoDealt(saveNow) : saveNow;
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
