// Exports the evening as a file, and imports one.

import { download } from "../dom.js";
import { pageData } from "../page-data.js";
import { hasMistypedAmount } from "../referee/requests.js";
import { notify } from "../screen.js";
import { deserialize, serialize, UnreadableData } from "../store/formats.js";
import { changeAndOfferUndo, currentState } from "../store/store.js";
import { t } from "../words.js";
import { ownRound } from "./editor.js";
import { dropDraft, eveningSoFar, nextEditor, swapEvening } from "./evening.js";
import { FIRST_HAND, isBlank, newEditor } from "./round.js";
import { nextSeating, seatingOf } from "./seating.js";

const MAX_FILE_BYTES = 20e6;

export function exportEvening() {
  const today = new Date().toLocaleDateString("sv"); // the local date, as 2031-12-24
  const evening = { ...eveningSoFar(), seating: nextSeating(), rules: currentState.rules.rules };
  download(`tjueen-evening-${today}.json`, serialize("evening", evening, 1));
}

/**
 * Throws `UnreadableData` if an evening has what no export can have: a mistyped amount, or a seat for a stranger.
 * @param {Evening} evening
 */
function checkImport({ rounds, people, seating }) {
  rounds.forEach((round, index) => {
    if (!hasMistypedAmount(round)) return;
    throw new UnreadableData(t("round {number} has an amount that cannot be read", { number: index + 1 }));
  });
  const seatings = [...rounds.map(seatingOf), ...(seating ? [seating] : [])];
  const seated = seatings.flatMap(({ dealer, players }) => [dealer, ...players]);
  if (seated.some((seat) => seat !== null && !people.some(({ id }) => id === seat))) {
    throw new UnreadableData(t("it seats somebody who is not among its people"));
  }
}

/**
 * Returns the evening in a file. If the file holds none, it tells the user why and returns null.
 * @param {File} file
 */
export async function readEveningFile(file) {
  try {
    if (file.size > MAX_FILE_BYTES) throw new UnreadableData(t("it is far larger than any evening"));
    const json = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    const { content, migrated } = deserialize("evening", json);
    if (!migrated) checkImport(content); // older pages took more, and their files have to open
    return content;
  } catch (error) {
    const cause = error instanceof UnreadableData ? error.message : t("it is not valid UTF-8 text");
    notify({ bad: true, text: t("The file was not imported: {cause}. Nothing has changed.", { cause }) });
    return null;
  }
}

/**
 * Replaces the evening, and goes on with its rules and its seating. A round that was on the table becomes a draft.
 * @param {Evening} evening
 */
export function importEvening(evening) {
  const last = evening.rounds.at(-1);
  const bring = (/** @type {State} */ state) => {
    const own = ownRound(state);
    // An older file has no seating, so the table is as in its last round, or else has the people that it lists.
    const listed = evening.people.slice(0, pageData.limits.players).map(({ id }) => id);
    const seating =
      evening.seating ?? (last ? seatingOf(last) : { dealer: null, players: listed.length ? listed : [null] });
    swapEvening(state, { ...structuredClone(evening), seating, rules: null });
    dropDraft(state, own.id);
    if (!isBlank(own)) state.table.drafts.push({ ...newEditor(own, FIRST_HAND), id: own.id, base: null });
    state.rules.rules = evening.rules ?? last?.rules ?? state.rules.rules;
    state.table.own = nextEditor(state);
    state.table.own.round.scored = last?.scored ?? false;
  };
  changeAndOfferUndo(
    bring,
    { scope: "evening", label: t("the import") },
    t("The evening is imported, with its rules."),
  );
}
